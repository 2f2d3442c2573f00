"""The store, as the rest of the game uses it.

What a player asks for outright raises StoreError if it cannot be had. Anything else
tells of the trouble and carries on, so that a game is never stopped by it.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from game.engine.coach import GAMES_STUDIED, CoachReport, study
from game.engine.drill import DrillAttempt
from game.engine.origin import Origin
from game.engine.record import Record
from game.engine.standings import (
    Bests,
    DailyStanding,
    PlayedGame,
    Scores,
    category_of,
    daily_standing,
)
from game.formats.record import read_record
from game.formats.source import Source
from game.model.errors import InputError
from game.model.setup import Rules, Setup
from game.model.words import counted
from game.solver.proof.patterns import Pattern
from game.storage import games, scores
from game.storage.errors import StoreError
from game.storage.folders import store_path
from game.storage.games import Save, StoreSlot

if TYPE_CHECKING:
    from sqlite3 import Connection

    from game.storage.database import Database

T = TypeVar("T")

# Once a save has failed, later ones must not hold up every key.
_SHORT_PATIENCE = 0.02

_DRILLS_STUDIED = 300


class Store:
    def __init__(self, tell: Callable[[str], object]) -> None:
        self.path = store_path()
        self._tell = tell
        self._database: Database | None = None
        self._failing = False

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

    def close(self) -> None:
        if self._database:
            self._database.close()

    def save(self, game: Save, *, last_chance: bool = False) -> StoreSlot | None:
        """None if it failed."""
        if last_chance and self._database:
            self._database.be_patient()
        return self._write(lambda store: games.save(store, game))

    def mark_assisted(self, game: int) -> None:
        self._write(lambda store: games.mark_assisted(store, game))

    def unfinished(self) -> list[int]:
        return self._read(games.unfinished, [])

    def last_finished(self, count: int = 1) -> list[int]:
        return self._read(lambda store: games.last_finished(store, count), [])

    def load(self, game: int) -> tuple[Record, StoreSlot]:
        token, text = self._read(lambda store: games.fetch(store, game), ("", ""))
        record = read_record(Source.of_text(text, f"{self.path} (game {game})"))
        return record, StoreSlot(game, token, len(record.log), record.origin.board is not None)

    def load_each(self, candidates: Iterable[int]) -> Iterator[tuple[Record, StoreSlot]]:
        """Those of these games that can be read. A damaged one stays in the store."""
        for game in candidates:
            try:
                yield self.load(game)
            except StoreError:
                raise  # the whole store is out of reach, not just this game
            except InputError as error:
                self._tell(f"A saved game cannot be read, and was passed over: {error}.")

    def scores(self, today: str) -> Scores:
        if damaged := self._read(scores.count_damaged, 0):
            self._tell(f"Left out as damaged: {counted(damaged, 'saved game')}.")
        return Scores(
            self.played(),
            self._read(scores.outcomes, {}),
            {rules: self.daily_standing(today, rules) for rules in Rules},
        )

    def first_daily(self, day: str, rules: Rules) -> tuple[int, bool]:
        return self._glance(lambda store: games.first_daily(store, day, rules), (0, False))

    def daily_standing(self, today: str, rules: Rules) -> DailyStanding:
        days: set[str] = self._glance(lambda store: scores.dailies_won(store, rules), set())
        return daily_standing(days, today)

    def bests(self, origin: Origin, besides: int) -> Bests:
        return self._glance(
            lambda store: scores.bests(store, category_of(origin), besides), Bests()
        )

    def boards_won(self) -> set[str]:
        return self._glance(scores.shipped_boards_won, set())

    def played(self) -> list[PlayedGame]:
        return self._read(scores.played, [])

    def coach_report(self) -> CoachReport:
        latest = self.last_finished(GAMES_STUDIED)
        drills: list[DrillAttempt] = self._read(
            lambda store: scores.latest_drills(store, _DRILLS_STUDIED), []
        )
        return study((record for record, _ in self.load_each(latest)), drills)

    def weakest_pattern(self) -> Pattern:
        """Drills need no store: without one, it is as if nothing had been played."""
        with suppress(StoreError):
            return self.coach_report().weakest
        return study((), ()).weakest

    def add_drill(self, attempt: DrillAttempt) -> None:
        self._write(lambda store: scores.add_drill(store, attempt))

    def remember_choice(self, setup: Setup) -> None:
        self._write(lambda store: games.remember_choice(store, setup))

    def last_choice(self) -> Setup | None:
        return self._glance(games.last_choice, None)

    @property
    def is_new(self) -> bool:
        return not os.path.exists(self.path)

    def _read(self, query: Callable[[Connection], T], if_empty: T) -> T:
        return self.database.read(query, if_empty)

    def _glance(self, query: Callable[[Connection], T], otherwise: T) -> T:
        """Read what the game can do without. If the store is out of reach, a save will say so."""
        if not self.is_new:
            with suppress(StoreError):
                return self._read(query, otherwise)
        return otherwise

    def _write(self, change: Callable[[Connection], T]) -> T | None:
        try:
            result = self.database.write(change)
        except StoreError as error:
            if not self._failing:
                self._tell(f"Cannot save, but you can play on: {error}.")
            self._failing = True
            if self._database:
                self._database.be_patient(_SHORT_PATIENCE)
            return None
        if self._failing:
            self._tell("Saving works again.")
        self._failing = False
        return result
