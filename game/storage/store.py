"""A game's link to the store. Trouble there is told once, and never stops the game.

The storage modules load when first needed, which is after the first frame.
"""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TypeVar

from game.engine.session import Session
from game.model.errors import InputError
from game.storage.database import Database
from game.storage.folder import store_path
from game.storage.games import Slot, load, mark_assisted, save, unfinished

T = TypeVar("T")

# Once a save has failed, later ones must not hold up every key.
_SHORT_PATIENCE = 0.02


class Autosave:
    def __init__(self, tell: Callable[[str], object], *, enabled: bool) -> None:
        self.enabled = enabled  # if not, a game that is loaded is played as a copy
        self.slot: Slot | None = None
        self.up_to_date = False
        self._tell = tell
        self._database: Database | None = None
        self._warned = False

    @property
    def database(self) -> Database:
        if self._database is None:
            self._database = Database(store_path(), self._tell)
        return self._database

    @property
    def game_id(self) -> int:
        return self.slot.game if self.slot else 0

    def attempt(self, work: Callable[[Database], T], default: T) -> T:
        try:
            return work(self.database)
        except (OSError, ImportError) as error:
            if not self._warned:
                self._warned = True
                self._tell(f"Cannot save, but you can play on: {error}.")
            if self._database:
                self._database.be_patient(_SHORT_PATIENCE)
            return default

    def save(self, session: Session, *, last_chance: bool = False, left: bool = False) -> None:
        # A first try at the daily is spent as soon as anything about it has been given away.
        spent_daily = session.origin.daily and session.assisted and not session.origin.known
        if not self.enabled or not (session.changes or spent_daily or self.slot):
            return

        def write(database: Database) -> Slot:
            if last_chance:
                database.be_patient()
            return save(database, session, self.slot or Slot(), left=left)

        slot = self.attempt(write, None)
        self.slot, self.up_to_date = slot or self.slot, slot is not None

    def give_away(self, session: Session) -> None:
        """The layout of this unfinished game is about to be shown, so it sets no record."""
        session.assisted = True
        if self.slot and not self.enabled and not session.origin.known:
            self.mark_assisted(self.game_id)

    def mark_assisted(self, game: int) -> None:
        self.attempt(lambda database: mark_assisted(database, game), None)

    def unfinished(self) -> list[int]:
        """The other unfinished games, in the order in which to offer them."""
        if not os.path.exists(store_path()):
            return []
        games = unfinished(self.database)
        if self.game_id not in games:
            return games
        # Going on from one saved game to the next must come round to each in turn.
        others = set(games) - {self.game_id}
        return sorted(others, key=lambda game: (game > self.game_id, -game))

    def load_first(self, games: list[int]) -> tuple[Session, Slot] | None:
        """The first of these games that can be read. A damaged one stays in the store."""
        for game in games:
            try:
                return load(self.database, game)
            except OSError:
                raise  # the whole store is out of reach, not just this game
            except InputError as error:
                self._tell(f"A saved game cannot be read, and was passed over: {error}.")
        return None

    def close(self) -> None:
        if self._database:
            self._database.close()
