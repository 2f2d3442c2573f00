"""Looking after the game being played: its autosave, its record, and moving on to another.

The storage modules load when first needed, which is after the first frame.
"""

from __future__ import annotations

import os

from game.model.errors import InputError, printable
from game.model.position import PLAYING, WON
from game.origin import Origin, daily_origin, today
from game.session import Session
from game.storage.folder import store_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from game.storage.catalog import ShippedBoard
    from game.storage.database import Database
    from game.storage.saved_games import Slot

    T = TypeVar("T")

# Once a save has failed, later ones must not hold up every key.
_SHORT_PATIENCE = 0.02


class Keeper:
    def __init__(self, origin: Origin, *, autosave: bool, record_path: str | None = None) -> None:
        self.session = Session(origin)
        self.autosave = autosave
        self.record_path = record_path
        self.saved = False  # the store holds the game as of its last move
        self._slot: Slot | None = None
        self._database: Database | None = None
        self._moves_seen = 0
        self._recorded = False
        self._notices: list[str] = []
        self._warned = False

    @property
    def database(self) -> Database:
        if self._database is None:
            from game.storage.database import Database

            self._database = Database(store_path(), self._notices.append)
        return self._database

    @property
    def stored_id(self) -> int:
        return self._slot.game if self._slot else 0

    def take_notices(self) -> list[str]:
        notices, self._notices[:] = self._notices[:], []
        return notices

    def ask(self, query: Callable[[Database], T], default: T) -> T:
        """Read from the store. Trouble there is told once, and never stops the game."""
        try:
            return query(self.database)
        except (OSError, ImportError) as error:
            self._warn(error)
            return default

    def keep_up(self) -> None:
        """Save the moves played since the last call. At the end, write the record too."""
        if self._moves_seen == len(self.session.log):
            return
        self._moves_seen = len(self.session.log)
        self._save()
        if self.session.position.over:
            self._record_or_tell()

    def start(self, origin: Origin) -> None:
        self._switch(Session(origin), None)

    def retry(self) -> None:
        left = self.session
        if left.origin.board and not left.position.over:
            self._give_away()
        self.start(left.origin.retry())

    def start_daily(self) -> None:
        """Today's first try: begin it, or go on with it. Once it is over, play for practice."""
        from game.storage.saved_games import first_daily

        self.keep_up()
        day = today()
        tried = self.ask(lambda database: first_daily(database, day), None)
        if tried and tried[1] == PLAYING:
            self.resume(tried[0])
        else:
            self.start(daily_origin(day, first_try=not tried))

    def unfinished(self) -> int | None:
        """The latest unfinished game in the store, other than this one."""
        if not os.path.exists(store_path()):
            return None

        def find(database: Database) -> int | None:
            from game.storage.saved_games import UNFINISHED, latest

            return latest(database, UNFINISHED, besides=self.stored_id)

        return self.ask(find, None)

    def resume(self, game: int) -> None:
        from game.storage.saved_games import load

        if game != self.stored_id:
            self._switch(*load(self.database, game))
            self.session.pause(False)

    def resume_latest(self) -> None:
        from game.storage.database import NewerStore
        from game.storage.saved_games import UNFINISHED, latest

        try:
            game = latest(self.database, UNFINISHED)
        except NewerStore as error:
            raise InputError(str(error)) from None
        if game is None:
            raise InputError(
                " ".join([*self.take_notices(), "There is no unfinished game to resume."])
            )
        self.resume(game)

    def next_lesson(self) -> ShippedBoard | None:
        """What follows, if this game is a lesson that has been won."""
        if not (self.session.origin.name and self.session.position.status == WON):
            return None
        from game.storage.catalog import lesson_and_next

        return lesson_and_next(self.session.origin.name)[1]

    def go_on(self) -> None:
        """Move on to the next lesson, or else to the latest unfinished game."""
        if lesson := self.next_lesson():
            self.start(lesson.origin())
        elif game := self.unfinished():
            try:
                self.resume(game)
            except OSError as error:
                raise InputError(str(error)) from None
        else:
            raise InputError("there is no other game to continue")

    def close(self) -> None:
        """The last save and the record. Raises OSError if the record cannot be written."""
        try:
            self._leave(closing=True)
            if self.session.changes or not self._recorded:
                self._record()
        finally:
            if self._database:
                self._database.close()

    def _switch(self, session: Session, slot: Slot | None) -> None:
        self._leave()
        if self.session.changes:
            self._record_or_tell()
        self.session, self._slot, self._moves_seen = session, slot, len(session.log)
        self.saved = slot is not None

    def _leave(self, *, closing: bool = False) -> None:
        session = self.session
        session.pause(True)
        unfinished = not session.position.over
        if (
            self.record_path
            and unfinished
            and (session.changes or (closing and not self._recorded))
        ):
            self._give_away()
        if self._database:
            self._database.be_patient()
        if unfinished or not self.saved or self._moves_seen != len(session.log):
            self._save()

    def _give_away(self) -> None:
        """The layout of this unfinished game is about to be shown."""
        if self.stored_id and not self.autosave and not self.session.origin.known:
            from game.storage.saved_games import mark_assisted

            self.ask(lambda database: mark_assisted(database, self.stored_id), None)
        self.session.assisted = True

    def _save(self) -> None:
        session, origin = self.session, self.session.origin
        # A first try at the daily is spent as soon as anything about it has been given away.
        spent_daily = origin.daily and session.assisted and not origin.known
        if not self.autosave or not (session.changes or spent_daily or self._slot):
            return
        try:
            from game.storage.saved_games import Slot, save

            self._slot = save(self.database, session, self._slot or Slot())
            self.saved = True
        except (OSError, ImportError) as error:
            self.saved = False
            self._warn(error)
            if self._database:
                self._database.be_patient(_SHORT_PATIENCE)

    def _record(self) -> None:
        if self.record_path:
            from game.storage.record_writer import format_record
            from game.storage.text import write_whole

            write_whole(self.record_path, format_record(self.session))
            self._recorded = True

    def _record_or_tell(self) -> None:
        try:
            if self.record_path and (
                os.path.isfile(self.record_path) or not os.path.exists(self.record_path)
            ):
                self._record()
        except (OSError, InputError) as error:
            self._notices.append(f"Cannot write the record: {printable(str(error))}.")

    def _warn(self, error: Exception) -> None:
        if not self._warned:
            self._warned = True
            self._notices.append(f"Cannot save, but you can play on: {error}.")
