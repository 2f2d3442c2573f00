"""The store of games, scores and drills, as the rest of the game uses it.

Trouble with the store must never stop a game. So a failed write only tells the player, and a
failed read of something optional returns a default. Only a read of something that the player
asked for, such as the scores or a saved game, raises StoreError.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING, Any, TypeVar

from game.engine.campaigns import stage_of
from game.engine.origin import Origin, Record
from game.engine.standings import Bests, DailyStanding, Scores, category_of, daily_standing
from game.formats.record import read_record
from game.formats.source import Source
from game.model.errors import InputError, StoreError
from game.model.position import Status
from game.model.setup import Grade, Rules, Setup, make_setup
from game.model.words import counted
from game.storage import games as game_sql
from game.storage import scores as score_sql
from game.storage.catalog import lesson_names
from game.storage.files import store_path
from game.storage.games import FirstTry, Save, StoreSlot, stored_path
from game.storage.scores import IS_DATE, STAR_COUNTS

if TYPE_CHECKING:
    from sqlite3 import Connection

    from game.engine.coach import CoachReport
    from game.engine.drill import DrillAttempt
    from game.solver.proof.patterns import Pattern
    from game.storage.database import Database

T = TypeVar("T")

# The seconds to wait for a lock after a failed write. The usual wait would stall every key press.
_SHORT_LOCK_TIMEOUT = 0.02

QUICK_STARS_AREA = 256  # up to this many cells, a game's stars are quick to work out
_DRILLS_STUDIED = 300
_NOT_CHOSEN = "-"  # in the `choice` table, an option that was left to its default


class Store:
    """`tell` is called with each message for the player."""

    def __init__(self, tell: Callable[[str], object]) -> None:
        self.path = store_path()
        self._tell = tell
        self._database: Database | None = None
        self._last_write_failed = False

    @property
    def database(self) -> Database:
        if self._database is None:
            try:
                from game.storage.database import Database
            except ImportError:
                raise StoreError(
                    "this Python has no sqlite3 module, so it stores no games"
                ) from None
            self._database = Database(self.path, self._tell)
        return self._database

    @property
    def is_new(self) -> bool:
        return not os.path.exists(self.path)

    def close(self) -> None:
        if self._database:
            self._database.close()

    # Writes. After a write fails, later writes wait only briefly for a lock. `last_chance` restores
    # the full wait, for a write that will not soon be tried again.

    def save(self, game: Save, *, last_chance: bool = False) -> StoreSlot | None:
        return self._write(lambda db: game_sql.save(db, game), last_chance=last_chance)

    def mark_assisted(self, game_id: int, *, last_chance: bool = False) -> bool:
        """Make a stored game assisted, unless it is over. Return False if the write failed."""
        self._write(
            lambda db: game_sql.mark_assisted_if_unfinished(db, game_id), last_chance=last_chance
        )
        return not self._last_write_failed

    def fill_in_stars(self) -> None:
        """Store the stars of recent small wins that have none, as in a store of version 2."""
        from game.engine.review import stars_of

        wins = self._column(
            "SELECT id FROM (SELECT * FROM games ORDER BY turn DESC LIMIT 50)"
            " WHERE status = 'won' AND stars IS NULL AND treasures AND rows * cols <= ?",
            QUICK_STARS_AREA,
        )
        for record, slot in self.load_each(wins):
            self._write(partial(game_sql.set_stars, slot=slot, stars=stars_of(record).earned))
            if self._last_write_failed:
                return

    def add_drill(self, attempt: DrillAttempt) -> None:
        insert = "INSERT INTO drills (pattern, solved, seconds, played) VALUES (?, ?, ?, ?)"
        values = (attempt.pattern, attempt.solved, attempt.seconds, time.time())
        self._write(lambda db: db.execute(insert, values))

    def remember_choice(self, setup: Setup) -> None:
        size = f"{setup.grid.rows} {setup.grid.cols}"
        kind = f"{setup.deal or _NOT_CHOSEN} {setup.logic or _NOT_CHOSEN} {setup.rules}"
        options = f"{size} {kind} {setup.traps} {setup.treasures}"
        self._write(lambda db: db.execute("REPLACE INTO choice VALUES (1, ?)", (options,)))

    # Reads that raise StoreError.

    def unfinished(self, record_file: str | None = None) -> list[int]:
        """Return the ids of the games that can be resumed: any of that file, then the latest."""
        query = (
            "SELECT id FROM games WHERE status = 'playing' AND moves"
            " ORDER BY ifnull(record_file = ?, 0) DESC, turn DESC"
        )
        return [game_id for (game_id,) in self._rows(query, stored_path(record_file))]

    def last_finished(self, count: int = 1, besides: Collection[str] = ()) -> list[int]:
        """Return the ids of finished games, latest first, but none on a board in `besides`."""
        placeholders = ", ".join("?" for _ in besides)
        query = (
            "SELECT id FROM games WHERE status != 'playing'"
            f" AND ifnull(name, '') NOT IN ({placeholders}) ORDER BY turn DESC LIMIT ?"
        )
        return [game_id for (game_id,) in self._rows(query, *besides, count)]

    def load(self, game_id: int) -> tuple[Record, StoreSlot]:
        """Raise InputError if the game is damaged or missing."""
        text, slot = self._read(lambda db: game_sql.fetch(db, game_id), default=("", StoreSlot()))
        record = read_record(Source.of_text(text, f"{self.path} (game {game_id})"))
        return record, slot._replace(moves=len(record.log), dealt=record.origin.board is not None)

    def load_each(self, ids: Iterable[int]) -> Iterator[tuple[Record, StoreSlot]]:
        """A damaged game is reported and skipped, and stays stored."""
        for game_id in ids:
            try:
                yield self.load(game_id)
            except StoreError:
                raise  # caught first, since one kind, NewerStore, is an InputError too
            except InputError as error:
                self._tell(f"A saved game cannot be read, and was passed over: {error}.")

    def scores(self, today: str) -> Scores:
        results = self._read(score_sql.results, score_sql.Results([], {}, damaged=0))
        if results.damaged:
            self._tell(f"Left out as damaged: {counted(results.damaged, 'saved game')}.")
        dailies = {rules: self.daily_standing(today, rules) for rules in Rules}
        stars = self.campaign_stars()
        return Scores(results.played, results.outcomes, dailies, stars, lesson_names())

    def coach_report(self) -> CoachReport:
        from game.engine.coach import GAMES_STUDIED, study
        from game.engine.drill import DrillAttempt
        from game.solver.proof.patterns import Pattern

        query = "SELECT pattern, solved, seconds FROM drills WHERE seconds BETWEEN 0 AND 1e12"
        drills = [
            DrillAttempt(Pattern(name), bool(solved), seconds)
            for name, solved, seconds in self._rows(
                f"{query} ORDER BY rowid DESC LIMIT ?", _DRILLS_STUDIED
            )
            if name in tuple(Pattern)
        ]
        games = self.load_each(self.last_finished(GAMES_STUDIED, besides=lesson_names()))
        return study((record for record, _ in games), drills)

    # Reads that fall back to what an empty store would give.

    def weakest_pattern(self) -> Pattern:
        from game.engine.coach import study

        try:
            report = self.coach_report()
        except StoreError:
            report = study(records=(), drills=())
        return report.weakest

    def first_daily(self, day: str, rules: Rules) -> FirstTry:
        return self._read_or_default(lambda db: game_sql.first_daily(db, day, rules), FirstTry())

    def daily_standing(self, today: str, rules: Rules) -> DailyStanding:
        first_try = "FROM games WHERE daily = ? AND rules = ? ORDER BY id LIMIT 1"
        can_win = all(
            self._column(f"SELECT status = 'playing' AND NOT assisted {first_try}", today, rules)
        )
        return daily_standing(self.days_won(rules), today, can_win_today=can_win)

    def days_won(self, rules: Rules) -> set[str]:
        return self._days(rules, "status = 'won' AND NOT assisted")

    def days_tried(self, rules: Rules) -> set[str]:
        return self._days(rules, "moves")

    def _days(self, rules: Rules, condition: str) -> set[str]:
        query = f"SELECT daily FROM games WHERE daily NOT NULL AND {IS_DATE} AND rules = ?"
        return set(self._column(f"{query} AND {condition}", rules))

    def unfinished_try(self, name: str, rules: Rules) -> int:
        """Return the id of the latest try at a shipped board if it is unfinished, or else 0."""
        query = "SELECT id * (status = 'playing') FROM games WHERE name = ? AND rules = ?"
        return sum(self._column(f"{query} ORDER BY turn DESC LIMIT 1", name, rules))

    def last_played(self) -> tuple[str | None, Status] | None:
        """Return the shipped board's name, if any, and the status of the game last played."""
        query = "SELECT CAST(name AS TEXT), status FROM games ORDER BY turn DESC LIMIT 1"
        for name, status in self._optional_rows(query):
            if status in tuple(Status):
                return name, Status(status)
        return None

    def campaign_stars(self) -> dict[str, int]:
        """Return the best stars of each campaign's board that has been won, by the board's name."""
        # The inner max gives a win at least one star, in case the program ended before its stars
        # were stored. The outer max takes the best of the tries at each board.
        query = f"""
            SELECT name, rules, max(max(best_stars, status = 'won')) FROM games
            WHERE name IS NOT NULL AND best_stars IN {STAR_COUNTS}
            GROUP BY name, rules
        """
        stars_by_name = {}
        for name, rules, stars in self._optional_rows(query):
            stage = stage_of(name)
            if stars and stage and stage.campaign.rules == rules:
                stars_by_name[name] = stars
        return stars_by_name

    def clean_wins_in_a_row(self, setup: Setup) -> int:
        """Return how many of the latest finished games of this setup, in a row, had 2 or 3 stars.

        Dailies, fixed boards and retries are passed over: their first dig is not the player's.
        """
        query = """
            SELECT stars IN (2, 3) FROM games
            WHERE (rows, cols, traps, treasures, rules, logic) IS (?, ?, ?, ?, ?, ?)
                AND status != 'playing' AND header LIKE '%first-dig player%'
            ORDER BY turn DESC LIMIT 1000
        """
        grid = setup.grid
        kind = (grid.rows, grid.cols, setup.traps, setup.treasures, setup.rules, setup.logic)
        return sum(takewhile(bool, self._column(query, *kind)))

    def bests(self, origin: Origin, besides: int) -> Bests:
        category = category_of(origin)
        return self._read_or_default(lambda db: score_sql.bests(db, category, besides), Bests())

    def wins(self, rules: Rules) -> int:
        """Count no further than 100, so that a start stays quick."""
        return sum(
            self._column("SELECT 1 FROM games WHERE status = 'won' AND rules = ? LIMIT 100", rules)
        )

    def boards_won(self) -> set[str]:
        return set(self._column("SELECT name FROM games WHERE name IS NOT NULL AND status = 'won'"))

    def starting_logic(self) -> Grade | None:
        query = "SELECT 1 FROM games WHERE deal != 'fixed' AND daily IS NULL LIMIT 1"
        return None if self._column(query) else Grade.EASY

    def last_choice(self) -> Setup | None:
        options = self._column("SELECT options FROM choice")
        try:
            rows, cols, deal, logic, rules, traps, treasures = "".join(map(str, options)).split()
            return make_setup(
                size=(int(rows), int(cols)),
                traps=int(traps),
                treasures=int(treasures),
                deal=None if deal == _NOT_CHOSEN else deal,
                logic=None if logic == _NOT_CHOSEN else logic,
                rules=rules,
            )
        except ValueError:  # there is none, or it is damaged
            return None

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._read(lambda db: db.execute(query, values).fetchall(), [])

    def _optional_rows(self, query: str, *values: object) -> list[Any]:
        return self._read_or_default(lambda db: db.execute(query, values).fetchall(), [])

    def _column(self, query: str, *values: object) -> list[Any]:
        return [value for (value,) in self._optional_rows(query, *values)]

    def _read(self, query: Callable[[Connection], T], default: T) -> T:
        return default if self.is_new else self.database.read(query)

    def _read_or_default(self, query: Callable[[Connection], T], default: T) -> T:
        try:
            return self._read(query, default)
        except StoreError:
            return default  # the next save will tell the player

    def _write(self, change: Callable[[Connection], T], *, last_chance: bool = False) -> T | None:
        """Return the change's result, or None if it failed."""
        if last_chance and self._database:
            self._database.set_lock_timeout()
        try:
            result = self.database.write(change)
        except StoreError as error:
            if not self._last_write_failed:
                self._tell(f"Cannot save, but you can play on: {error}.")
            self._last_write_failed = True
            if self._database:
                self._database.set_lock_timeout(_SHORT_LOCK_TIMEOUT)
            return None
        if self._last_write_failed:
            self._tell("Saving works again.")
            self._last_write_failed = False
            self.database.set_lock_timeout()
        return result
