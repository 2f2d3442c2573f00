"""The game being played: keeping it safe, and moving on from it to another."""

from __future__ import annotations

from game.controller.interrupts import uninterrupted
from game.engine.origin import Origin, daily_origin, today
from game.engine.session import QUESTIONS, Event, Session
from game.model.errors import InputError, printable
from game.model.move import Move
from game.model.position import PLAYING, WON
from game.storage.catalog import ShippedBoard, lesson_after
from game.storage.games import Slot, first_daily
from game.storage.recorder import Recorder
from game.storage.store import Autosave


class Keeper:
    def __init__(self, origin: Origin, *, autosave: bool, record_path: str | None = None) -> None:
        self.session = Session(origin)
        self._notices: list[str] = []
        self.store = Autosave(self._notices.append, enabled=autosave)
        self._recorder = None
        if record_path:
            self._recorder = Recorder(record_path, self._notices.append)
        self._moves_kept = 0
        self._repeated = 0  # the unfinished game that this one retries, while it is unspoilt

    def take_notices(self) -> list[str]:
        notices, self._notices[:] = self._notices[:], []
        return notices

    def play(self, move: Move) -> Event:
        with uninterrupted:
            return self.session.play(move)

    def save_new_moves(self) -> None:
        """At the end of the game, this writes the record too."""
        if self._moves_kept != len(self.session.log):
            with uninterrupted:
                self._moves_kept = len(self.session.log)
                self._spoil_repeated()
                self.store.save(self.session)
                if self.session.position.over:
                    self._record_or_tell()

    def start(self, origin: Origin) -> None:
        self._switch(Session(origin), None)

    def retry(self) -> None:
        """A slip of the finger costs nothing: the game left is assisted once the retry is used."""
        self.save_new_moves()
        session, repeated = self.session, self._repeated
        if session.origin.board and not session.position.over and not repeated:
            if self.store.up_to_date:
                repeated = self.store.game_id
            else:
                self.store.give_away(session)
        self.start(session.origin.retry())
        self._repeated = repeated

    def start_daily(self) -> None:
        """Today's first try: begin it, or go on with it. Once it is over, play for practice."""
        self.save_new_moves()
        day = today()
        game, status = self.store.attempt(lambda store: first_daily(store, day), None) or (0, "")
        if status == PLAYING and (game == self.store.game_id or self._resume([game])):
            return
        self.start(daily_origin(day, first_try=not game))

    def has_saved_game(self) -> bool:
        try:
            return bool(self.store.unfinished())
        except (OSError, ImportError):
            return False  # the first save will say why

    @property
    def can_be_resumed(self) -> bool:
        return self.store.enabled and self.store.up_to_date and not self.session.position.over

    def resume_saved_game(self) -> None:
        if not self._resume(self.store.unfinished()):
            cause = "There is no unfinished game to resume."
            raise InputError(" ".join([*self.take_notices(), cause]))

    def next_lesson(self) -> ShippedBoard | None:
        """What follows, if this game is a lesson that has been won."""
        if not (self.session.origin.name and self.session.position.status == WON):
            return None
        return lesson_after(self.session.origin.name)

    def continue_elsewhere(self) -> None:
        """Move on to the next lesson, or else to an unfinished game."""
        try:
            if lesson := self.next_lesson():
                self.start(lesson.origin())
            else:
                self.resume_saved_game()
        except (OSError, ImportError) as error:
            raise InputError(f"the saved games cannot be read: {error}") from None

    def close(self) -> None:
        """The last save and the record. Raises OSError if the record cannot be written."""
        with uninterrupted:
            try:
                self._leave(closing=True)
                if self._recorder and self._recorder.wants(self.session, closing=True):
                    self._recorder.write(self.session)
            finally:
                self.store.close()

    def _spoil_repeated(self) -> None:
        session = self.session
        if self._repeated and (
            session.changes or any(move.action in QUESTIONS for move, _ in session.log)
        ):
            self.store.mark_assisted(self._repeated)
            self._repeated = 0

    def _resume(self, games: list[int]) -> bool:
        if loaded := self.store.load_first(games):
            self._switch(*loaded)
            self.session.pause(False)
        return loaded is not None

    def _switch(self, session: Session, slot: Slot | None) -> None:
        with uninterrupted:
            self._leave(closing=False)
            self._record_or_tell()
            self.session, self._moves_kept, self._repeated = session, len(session.log), 0
            self.store.slot, self.store.up_to_date = slot, slot is not None

    def _leave(self, *, closing: bool) -> None:
        session = self.session
        session.pause(True)
        self._spoil_repeated()
        unfinished = not session.position.over
        if unfinished and self._recorder and self._recorder.wants(session, closing=closing):
            self.store.give_away(session)
        if unfinished or not self.store.up_to_date or self._moves_kept != len(session.log):
            self.store.save(session, last_chance=True, left=not closing)

    def _record_or_tell(self) -> None:
        try:
            if self._recorder and self._recorder.wants(self.session, closing=False):
                self._recorder.write(self.session)
        except (OSError, InputError) as error:
            self._notices.append(f"Cannot write the record: {printable(str(error))}.")
