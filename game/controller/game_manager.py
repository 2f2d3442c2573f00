"""The game being played: keeping it safe, and moving on from it to another."""

from game.controller.interrupts import uninterrupted
from game.controller.tutor import lesson_of
from game.engine.event import Event
from game.engine.origin import Origin, daily_origin, today
from game.engine.playback import restore
from game.engine.session import Session
from game.model.errors import InputError, printable
from game.model.move import QUESTIONS, Move
from game.model.position import Status
from game.model.setup import Rules
from game.model.words import counted
from game.storage.catalog import ShippedBoard, lesson_after
from game.storage.errors import StoreError
from game.storage.games import Save, StoreSlot
from game.storage.recorder import Recorder
from game.storage.store import Store


class GameManager:
    """A session's clock stands still until whoever shows it calls `pause(False)`."""

    def __init__(self, origin: Origin, *, autosave: bool, record_path: str | None = None) -> None:
        self.session = Session(origin, paused=True)
        self.slot = StoreSlot()
        self.is_saved = False
        self._autosave = autosave  # if not, a game that is loaded is played as a copy
        self._notices: list[str] = []
        self.store = Store(self._notices.append)
        self._recorder = None
        if record_path:
            self._recorder = Recorder(record_path, self._notices.append, by_person=autosave)
        self._recorded = False  # this game has been written to the record file
        self._moves_kept = self._changes_kept = 0
        self._unsaved: list[Save] = []  # games that were left while saving failed
        self._repeated = 0  # the unfinished game that this one retries, while it is unspoilt
        self.dailies: dict[tuple[str, Rules], Session] = {}  # finished ones met in this run

    def take_notices(self) -> list[str]:
        notices = self._notices.copy()
        self._notices.clear()
        return notices

    def play(self, move: Move) -> Event:
        with uninterrupted:
            return self.session.play(move)

    def save_new_moves(self) -> None:
        """At the end of the game, this writes the record too."""
        if self._moves_kept != len(self.session.log):
            with uninterrupted:
                self._save()
                if self.session.position.is_over:
                    self._record_or_tell()

    def start(self, origin: Origin) -> None:
        self._switch(Session(origin, paused=True), StoreSlot())

    def retry(self) -> None:
        """A slip of the finger costs nothing: the game left is assisted once the retry is used."""
        self.save_new_moves()
        session, repeated = self.session, self._repeated
        if session.origin.board and not session.position.is_over and not repeated:
            if self.is_saved:
                repeated = self.slot.game
            else:
                self._give_away()
        self.start(session.origin.retry())
        self._repeated = repeated

    def retry_stored(self, origin: Origin, unfinished: int) -> None:
        """`unfinished` is the id of the stored game, if that can still be played on."""
        self.start(origin.retry())
        self._repeated = unfinished if origin.board else 0

    def start_daily(self, rules: Rules = Rules.CLASSIC) -> None:
        """Today's first try: begin it, or go on with it. Once it is over, play for practice."""
        self.save_new_moves()
        game, is_unfinished = self.store.first_daily(day := today(), rules)
        if game and not is_unfinished:
            for record, _ in self.store.load_each([game]):
                self.dailies[day, rules] = restore(record)
        if not (is_unfinished and (game == self.slot.game or self._resume([game]))):
            self.start(daily_origin(day, rules, first_try=not game))
            self._save()

    def has_saved_game(self) -> bool:
        try:
            return bool(self._other_unfinished_games())
        except StoreError:
            return False  # the first save will say why

    @property
    def can_be_resumed(self) -> bool:
        return (
            self._autosave
            and self.is_saved
            and bool(self.session.log)
            and not self.session.position.is_over
        )

    def resume_saved_game(self) -> None:
        if not self._resume(self._other_unfinished_games()):
            cause = "There is no unfinished game to resume."
            raise InputError(" ".join([*self.take_notices(), cause]))

    def next_lesson(self) -> ShippedBoard | None:
        """What follows, if this game is a lesson that has been won."""
        lesson, won = lesson_of(self.session), self.session.position.status is Status.WON
        return lesson_after(lesson) if lesson and won else None

    def continue_elsewhere(self) -> None:
        """Move on to the next lesson, or else to an unfinished game."""
        if lesson := self.next_lesson():
            self.start(lesson.origin())
        else:
            self.resume_saved_game()

    def close(self) -> None:
        """The last save and the record. Raises OSError if the record cannot be written."""
        with uninterrupted:
            try:
                self._leave(closing=True)
                if unsaved := len(self._unsaved):
                    self._notices.append(f"{counted(unsaved, 'game')} could not be saved.")
                self._record(closing=True)
                if self._recorder:
                    self._recorder.finish()
            finally:
                self.store.close()

    def _other_unfinished_games(self) -> list[int]:
        games, current = self.store.unfinished(), self.slot.game
        if current not in games:
            return games
        # Going on from one saved game to the next must come round to each in turn.
        return sorted(set(games) - {current}, key=lambda game: (game > current, -game))

    def _resume(self, games: list[int]) -> bool:
        if loaded := next(self.store.load_each(games), None):
            record, slot = loaded
            self._switch(restore(record), slot)
        return loaded is not None

    def _switch(self, session: Session, slot: StoreSlot) -> None:
        with uninterrupted:
            self._leave(closing=False)
            self._record_or_tell()
            self.session, self.slot, self.is_saved = session, slot, bool(slot.game)
            self._moves_kept, self._changes_kept = len(session.log), session.changes
            self._repeated, self._recorded = 0, False

    def _leave(self, *, closing: bool) -> None:
        session = self.session
        session.pause(True)
        unfinished = not session.position.is_over
        if session.origin.daily and not unfinished:
            self.dailies.setdefault((session.origin.daily, session.position.rules), session)
        if unfinished and self._wants_record(closing=closing):
            self._give_away()
        if unfinished or not self.is_saved or self._moves_kept != len(session.log):
            self._save(leaving=True, for_another=not closing)
        if closing:
            self._catch_up(last_chance=True)

    def _save(self, *, leaving: bool = False, for_another: bool = False) -> None:
        session = self.session
        self._moves_kept = len(session.log)
        self._spoil_repeated()
        # The first try at a daily is stored unplayed, or its clock could be begun again.
        first_try = session.origin.daily and not session.origin.layout_known
        if not self._autosave or not (session.changes or first_try or self.slot.game):
            return
        played_on = session.changes != self._changes_kept
        save = Save(
            session.record(),
            session.position,
            self.slot,
            session.counts_for_streak,
            played_on,
            for_another,
        )
        slot = self.store.save(save, last_chance=leaving) if self._catch_up(leaving) else None
        self.is_saved = slot is not None
        if slot:
            self.slot, self._changes_kept = slot, session.changes
            if slot.seen_elsewhere:
                session.mark_assisted()
        elif leaving:
            self._unsaved.append(save)

    def _catch_up(self, last_chance: bool) -> bool:
        """Save the games that could not be saved before, in their order. True if none is left."""
        while self._unsaved and self.store.save(self._unsaved[0], last_chance=last_chance):
            del self._unsaved[0]
        return not self._unsaved

    def _give_away(self) -> None:
        """The layout of this unfinished game is about to be shown, so it sets no record."""
        self.session.mark_assisted()
        if self.slot.game and not self._autosave and not self.session.origin.layout_known:
            self.store.mark_assisted(self.slot.game)

    def _spoil_repeated(self) -> None:
        session = self.session
        if self._repeated and (
            session.changes or any(move.action in QUESTIONS for move, _ in session.log)
        ):
            self.store.mark_assisted(self._repeated)
            self._repeated = 0

    def _wants_record(self, *, closing: bool) -> bool:
        has_moves = bool(self.session.changes)
        return self._recorder is not None and self._recorder.wants(has_moves, closing)

    def _record(self, *, closing: bool) -> None:
        if self._recorder and self._wants_record(closing=closing):
            self._recorder.write(self.session.record(), again=self._recorded)
            self._recorded = True

    def _record_or_tell(self) -> None:
        try:
            self._record(closing=False)
        except (OSError, InputError) as error:
            self._notices.append(f"Cannot write the record: {printable(str(error))}.")
