"""The store of games, scores and drills, as the rest of the game uses it.

Trouble with the store must never stop a game. So a failed write only tells the player, and a
failed read of something optional returns a default. Only a read of something that the player
asked for, such as the scores or a saved game, raises StoreError.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from game.engine.origin import Origin, Record
from game.engine.standings import Bests, DailyStanding, Scores, category_of, daily_standing
from game.formats.record import read_record
from game.formats.source import Source
from game.model.errors import InputError, StoreError
from game.model.position import Status
from game.model.setup import Grade, Rules, Setup
from game.model.words import counted
from game.storage import games as game_sql
from game.storage import scores as score_sql
from game.storage.catalog import lesson_names
from game.storage.folders import store_path
from game.storage.games import FirstTry, Save, StoreSlot

if TYPE_CHECKING:
    from sqlite3 import Connection

    from game.engine.coach import CoachReport
    from game.engine.drill import DrillAttempt
    from game.solver.proof.patterns import Pattern
    from game.storage.database import Database

T = TypeVar("T")

# The seconds to wait for a lock after a failed write. The usual wait would stall every key press.
_SHORT_LOCK_TIMEOUT = 0.02

_DRILLS_STUDIED = 300


class Store:
    """Reads and writes the store. `tell` is called with each message for the player."""

    def __init__(self, tell: Callable[[str], object]) -> None:
        self.path = store_path()
        self._tell = tell
        self._database: Database | None = None
        self._last_write_failed = False

    @property
    def database(self) -> Database:
        """The SQLite file. Its module is imported here, because some Pythons lack sqlite3."""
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
        """Close the file. The next read or write opens it again."""
        if self._database:
            self._database.close()

    # Writes. After a write fails, later writes wait only briefly for a lock. `last_chance` restores
    # the full wait, for a write that will not soon be tried again.

    def save(self, game: Save, *, last_chance: bool = False) -> StoreSlot | None:
        """Save a game and return its new slot, or None if that failed."""
        return self._write(lambda db: game_sql.save(db, game), last_chance=last_chance)

    def mark_assisted(self, game_id: int, *, last_chance: bool = False) -> bool:
        """Make a stored game assisted, unless it is over. Return False if the write failed."""
        self._write(
            lambda db: game_sql.mark_assisted_if_unfinished(db, game_id), last_chance=last_chance
        )
        return not self._last_write_failed

    def fill_in_stars(self) -> None:
        """Store the stars of recent small wins that have none, as in a store of version 2."""
        from game.engine.stars import stars_of

        wins: list[int] = self._read_or_default(game_sql.recent_wins_without_stars, [])
        for record, slot in self.load_each(wins):
            self._write(partial(game_sql.set_stars, slot=slot, stars=stars_of(record).earned))
            if self._last_write_failed:
                return

    def add_drill(self, attempt: DrillAttempt) -> None:
        self._write(lambda db: score_sql.add_drill(db, attempt))

    def remember_choice(self, setup: Setup) -> None:
        self._write(lambda db: game_sql.remember_choice(db, setup))

    # Reads that raise StoreError. The SQL's functions say what each read returns.

    def unfinished(self) -> list[int]:
        return self._read(game_sql.unfinished, [])

    def last_finished(self, count: int = 1) -> list[int]:
        return self._read(lambda db: game_sql.last_finished(db, count), [])

    def load(self, game_id: int) -> tuple[Record, StoreSlot]:
        """Return a stored game's record and slot. Raise InputError if it is damaged or missing."""
        token, text = self._read(lambda db: game_sql.fetch(db, game_id), default=("", ""))
        record = read_record(Source.of_text(text, f"{self.path} (game {game_id})"))
        slot = StoreSlot(
            game_id, token, moves=len(record.log), dealt=record.origin.board is not None
        )
        return record, slot

    def load_each(self, ids: Iterable[int]) -> Iterator[tuple[Record, StoreSlot]]:
        """Load these games in turn. A damaged one is reported and skipped, and stays stored."""
        for game_id in ids:
            try:
                yield self.load(game_id)
            except StoreError:
                raise  # caught first, since one kind, NewerStore, is an InputError too
            except InputError as error:
                self._tell(f"A saved game cannot be read, and was passed over: {error}.")

    def scores(self, today: str) -> Scores:
        """Return all the player's statistics. Tell the player if damaged games are left out."""
        results = self._read(score_sql.results, score_sql.Results([], {}, damaged=0))
        if results.damaged:
            self._tell(f"Left out as damaged: {counted(results.damaged, 'saved game')}.")
        dailies = {rules: self.daily_standing(today, rules) for rules in Rules}
        stars = self.expedition_stars()
        return Scores(results.played, results.outcomes, dailies, stars, lesson_names())

    def coach_report(self) -> CoachReport:
        """Return the coach's report on the latest games and drills. Lessons are left out."""
        from game.engine.coach import GAMES_STUDIED, study

        latest_games: list[int] = self._read(
            lambda db: game_sql.last_finished(db, GAMES_STUDIED, besides=lesson_names()), []
        )
        drills: list[DrillAttempt] = self._read(
            lambda db: score_sql.latest_drills(db, _DRILLS_STUDIED), []
        )
        records = (record for record, _ in self.load_each(latest_games))
        return study(records, drills)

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
        can_win = self._read_or_default(
            lambda db: score_sql.can_win_daily(db, today, rules), default=True
        )
        return daily_standing(self.days_won(rules), today, can_win_today=can_win)

    def days_won(self, rules: Rules) -> set[str]:
        return self._read_or_default(lambda db: score_sql.dailies_won(db, rules), set())

    def days_tried(self, rules: Rules) -> set[str]:
        return self._read_or_default(lambda db: score_sql.dailies_tried(db, rules), set())

    def unfinished_try(self, name: str, rules: Rules) -> int:
        return self._read_or_default(lambda db: game_sql.unfinished_try(db, name, rules), 0)

    def last_played(self) -> tuple[str | None, Status] | None:
        return self._read_or_default(game_sql.last_played, None)

    def campaign_stars(self) -> dict[str, int]:
        return self._read_or_default(score_sql.campaign_stars, {})

    def expedition_stars(self) -> dict[int, int]:
        """Return the best stars of each hunt of the expedition that has been won, by its number."""
        return {int(name[-2:]): n for name, n in self.campaign_stars().items() if name[0] == "e"}

    def clean_wins_in_a_row(self, setup: Setup) -> int:
        return self._read_or_default(lambda db: score_sql.clean_wins_in_a_row(db, setup), 0)

    def bests(self, origin: Origin, besides: int) -> Bests:
        """Return the best results of games like this one, leaving out the game of id `besides`."""
        category = category_of(origin)
        return self._read_or_default(lambda db: score_sql.bests(db, category, besides), Bests())

    def wins(self, rules: Rules) -> int:
        return self._read_or_default(lambda db: score_sql.wins(db, rules), 0)

    def boards_won(self) -> set[str]:
        return self._read_or_default(score_sql.shipped_boards_won, set())

    def starting_logic(self) -> Grade | None:
        """Return the default difficulty: easy for the player's first random board, then None."""
        has_dealt_game = self._read_or_default(game_sql.has_dealt_game, default=False)
        return None if has_dealt_game else Grade.EASY

    def last_choice(self) -> Setup | None:
        return self._read_or_default(game_sql.last_choice, None)

    def _read(self, query: Callable[[Connection], T], default: T) -> T:
        return default if self.is_new else self.database.read(query)

    def _read_or_default(self, query: Callable[[Connection], T], default: T) -> T:
        try:
            return self._read(query, default)
        except StoreError:
            return default  # the next save will tell the player

    def _write(self, change: Callable[[Connection], T], *, last_chance: bool = False) -> T | None:
        """Make a change and return its result, or None if it failed.

        The player is told when writes begin to fail, and when they work again.
        """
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
