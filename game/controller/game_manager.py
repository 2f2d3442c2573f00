"""The game manager, through which every way of playing saves, records and changes games.

To *save* a game is to put it in the store. To *record* it is to write it to the --record file.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from game.controller.interrupts import uninterrupted
from game.engine.event import Event
from game.engine.origin import Origin, daily_origin, fresh_origin, local_today
from game.engine.playback import restore
from game.engine.session import Session
from game.model.errors import InputError, printable
from game.model.move import QUESTIONS, Move
from game.model.position import Status
from game.model.setup import Deal, Rules, Setup, make_setup
from game.model.words import counted
from game.storage.catalog import ShippedBoard
from game.storage.games import Save, StoreSlot
from game.storage.store import QUICK_STARS_AREA, Store

if TYPE_CHECKING:
    from game.engine.review import Stars
    from game.storage.recorder import Recorder


class GameManager:
    """Each game starts paused, so whoever shows it must call `session.unpause()`.

    Without `autosave`, as for a script, no game is saved, and a resumed game is only a copy.
    """

    def __init__(self, origin: Origin, *, autosave: bool, record_path: str | None = None) -> None:
        self._autosave = autosave
        self._notices: list[str] = []
        self.store = Store(self._notices.append)
        self._records_every_game = bool(record_path)
        self._recorder: Recorder | None = None
        if record_path:
            from game.storage.recorder import Recorder

            self._recorder = Recorder(record_path, self._notices.append, by_person=autosave)
        # The finished dailies that this run has seen, by day and rules, to be shared on quitting.
        self.finished_dailies: dict[tuple[str, Rules], Session] = {}

        # Writes to the store that are still to be made, perhaps because they failed.
        self._pending_saves: list[Save] = []  # of games that have been left, oldest first
        self._pending_assisted: list[int] = []  # ids of games whose layout has been revealed

        self._set_current(Session(origin, paused=True), StoreSlot())

    def _set_current(self, session: Session, slot: StoreSlot) -> None:
        self.session = session
        self.slot = slot  # `slot.game` is the game's id in the store, or 0 before its first save
        self.is_saved = bool(slot.game)  # whether the game is stored, and its last save worked
        # `session.log` has every move; `change_count` counts only those that changed the board.
        self._moves_at_last_save_attempt = len(session.log)
        self._changes_at_last_save = session.change_count
        self._stars: Stars | None = None
        self._changes_when_rated = 0  # `session.change_count` when `_stars` was worked out
        # The id of the unfinished game that this one retries, until it is made assisted; else 0.
        self._retried_id = 0

    @property
    def record_path(self) -> str | None:
        return self._recorder.path if self._recorder else None

    def tell(self, notice: str) -> None:
        self._notices.append(notice)

    def take_notices(self) -> list[str]:
        notices = self._notices.copy()
        self._notices.clear()
        return notices

    def play(self, move: Move) -> Event:
        with uninterrupted:
            return self.session.play(move)

    def play_by_hand(self, move: Move) -> Event:
        with uninterrupted:
            return self.session.play_by_hand(move)

    def save_new_moves(self) -> None:
        """This waits for the disk, so show the moves first."""
        if not self._has_new_moves():
            return
        position = self.session.position
        with uninterrupted:
            self._save()
            if position.is_over:
                self._write_record_or_warn()
        is_quick_win = position.status is Status.WON and position.grid.area <= QUICK_STARS_AREA
        if self._autosave and is_quick_win:
            self.stars()

    def stars(self) -> Stars:
        """A win is rated once, and saved with its stars. On a large board that is slow."""
        from game.engine.review import Shortfall, Stars, stars_of

        session = self.session
        if session.position.status is not Status.WON:
            return Stars(0, Shortfall.NOT_WON)
        if self._stars is None or self._changes_when_rated != session.change_count:
            self._stars = stars_of(session.record())
            self._changes_when_rated = session.change_count
            with uninterrupted:
                self._save()
        return self._stars

    def start(self, origin: Origin) -> None:
        self._switch_to(Session(origin, paused=True), StoreSlot())

    def retry(self) -> None:
        """Start the current board again.

        If the old game is unfinished, the retry could reveal its layout. So the old game becomes
        assisted, but only once the retry is played: pressing the key by mistake costs nothing.
        An old game that is not saved becomes assisted at once.
        """
        self.save_new_moves()
        session = self.session
        retried_id = self._retried_id  # a retry of a retry still reveals the first game
        is_dealt_and_unfinished = session.origin.board is not None and not session.position.is_over
        if is_dealt_and_unfinished and not retried_id:
            if self.is_saved:
                retried_id = self.slot.game
            else:
                self._mark_layout_revealed()  # the store has no up-to-date copy to mark later
        self.start(session.origin.retry())
        self._retried_id = retried_id

    def retry_stored(self, origin: Origin, unfinished_id: int) -> None:
        """Start a stored game's board again. As in `retry`, the old game may become assisted.

        `unfinished_id` is the stored game's id if it is unfinished, and 0 if it is over.
        """
        self.start(origin.retry())
        if origin.board:  # otherwise it was never dealt, and has no layout to reveal
            self._retried_id = unfinished_id

    def setup_to_deal(self) -> Setup:
        """Return this game's setup or, if its board was not dealt for the player, the usual one."""
        origin = self.session.origin
        if origin.deal is Deal.FIXED or origin.daily:
            return self.usual_setup(origin.setup.rules)
        return origin.setup

    def usual_setup(self, rules: Rules = Rules.CLASSIC) -> Setup:
        store = self.store
        return store.last_choice() or make_setup(logic=store.starting_logic(), rules=rules)

    def start_another(self) -> None:
        self.start(fresh_origin(self.setup_to_deal()))

    def start_shipped(self, name: str) -> None:
        """Start a shipped board, or resume its latest try if that is unfinished."""
        self.save_new_moves()
        board = ShippedBoard(name)
        if not self._resume_if_stored(self.store.unfinished_try(name, board.rules)):
            self.start(board.origin())

    def start_daily(self, rules: Rules = Rules.CLASSIC, day: str | None = None) -> None:
        """Open the daily of a day, given as YYYY-MM-DD, or today's.

        A first try that was begun goes on, whatever the date is now. Today's opens on its result
        once it is finished. Any other try is practice.
        """
        self.save_new_moves()
        today = local_today()
        day = day or today
        first_try = self.store.first_daily(day, rules)
        goes_back = first_try.is_unfinished or day == today
        if not (goes_back and self._resume_if_stored(first_try.game)):
            if day > today:
                raise InputError(f"the daily of {day} is still to come: today is {today}")
            self.start(daily_origin(day, rules, first_try=day == today and not first_try.game))
            self._save()  # at once, so that quitting cannot restart its clock
        self._keep_finished_daily()

    @property
    def can_be_resumed(self) -> bool:
        return (
            self._autosave
            and self.is_saved
            and bool(self.session.log)
            and not self.session.position.is_over
        )

    def resume_saved_game(self) -> None:
        """Switch to another unfinished game. Raise InputError if there is none."""
        self.save_new_moves()
        if not self._resume_first_readable(self._other_unfinished_games()):
            cause = "There is no unfinished game to resume."
            raise InputError(" ".join([*self.take_notices(), cause]))

    def close(self) -> None:
        """End the run. Raise OSError if the record cannot be written."""
        with uninterrupted:
            try:
                self._leave_current(closing=True, for_another=False)
                if not self._write_pending(last_chance=True):
                    unsaved = len(self._pending_saves) + len(self._pending_assisted)
                    self._notices.append(f"{counted(unsaved, 'game')} could not be saved.")
                self._write_record(closing=True)
                if self._recorder:
                    self._recorder.finish()
            finally:
                self.store.close()

    # Switching games.

    def _other_unfinished_games(self) -> list[int]:
        """Return the ids of the other unfinished games, in the order in which to offer them."""
        games = self.store.unfinished(self.record_path if self._autosave else None)
        current = self.slot.game
        if current not in games:
            return games
        # Order them by id, which playing does not change. If the last played came first, resuming
        # again and again would swap between two games, and never reach the rest.
        older = sorted((game for game in games if game < current), reverse=True)
        newer = sorted((game for game in games if game > current), reverse=True)
        return older + newer

    def _resume_if_stored(self, game_id: int) -> bool:
        """Make a stored game the current one. Return False if its id is 0, or it is unreadable."""
        if not game_id:
            return False
        return game_id == self.slot.game or self._resume_first_readable([game_id])

    def _resume_first_readable(self, game_ids: list[int]) -> bool:
        for record, slot in self.store.load_each(game_ids):
            self._switch_to(restore(record), slot)
            return True
        return False

    def _switch_to(self, session: Session, slot: StoreSlot) -> None:
        with uninterrupted:
            # Switching to a finished game only shows its result, so it abandons nothing.
            self._leave_current(closing=False, for_another=not session.position.is_over)
            self._write_record_or_warn()
            self._turn_recorder_to(session, slot.record_file if self._autosave else None)
            self._set_current(session, slot)

    def _leave_current(self, *, closing: bool, for_another: bool) -> None:
        """`closing` ends the run. `for_another` abandons the game, which can end the streak."""
        session = self.session
        session.pause()
        is_over = session.position.is_over
        self._keep_finished_daily()
        if not is_over and self._wants_record(closing=closing):
            self._mark_layout_revealed()  # a record includes the layout
        # An unfinished game is saved even with no new move, since its clock has run on.
        if not is_over or not self.is_saved or self._has_new_moves():
            self._save(leaving=True, for_another=for_another)

    def _keep_finished_daily(self) -> None:
        session = self.session
        if session.origin.daily and session.position.is_over:
            self.finished_dailies.setdefault(
                (session.origin.daily, session.position.rules), session
            )

    # Saving.

    def _has_new_moves(self) -> bool:
        return len(self.session.log) != self._moves_at_last_save_attempt

    def _is_worth_saving(self) -> bool:
        session = self.session
        # The first try at a daily is stored even unplayed, or its clock could be restarted.
        is_first_daily = session.origin.daily and not session.origin.layout_known
        return bool(session.change_count or is_first_daily or self.slot.game)

    def _save(self, *, leaving: bool = False, for_another: bool = False) -> None:
        session = self.session
        self._moves_at_last_save_attempt = len(session.log)
        self._mark_retried_game_assisted()
        if not self._autosave or not self._is_worth_saving():
            return
        is_rated = self._changes_when_rated == session.change_count
        save = Save(
            session.record(),
            session.position,
            self.slot,
            counts_for_streak=session.counts_for_streak,
            board_changed=session.change_count != self._changes_at_last_save,
            left_for_another=for_another,
            stars=self._stars.earned if self._stars and is_rated else None,
            record_file=self.record_path if self._wants_record(closing=False) else None,
        )
        slot = None
        if self._write_pending(last_chance=leaving):  # first, since streaks depend on the order
            slot = self.store.save(save, last_chance=leaving)
        self.is_saved = slot is not None
        if slot is not None:
            self.slot = slot
            self._changes_at_last_save = session.change_count
            if slot.assisted:  # the store may know more, as when another window played this game
                session.mark_assisted()
        elif leaving:
            self._pending_saves.append(save)

    def _write_pending(self, *, last_chance: bool = False) -> bool:
        """Make the pending writes in order, until one fails. Return whether all are done."""
        while self._pending_saves:
            if self.store.save(self._pending_saves[0], last_chance=last_chance) is None:
                return False
            del self._pending_saves[0]
        while self._pending_assisted:
            if not self.store.mark_assisted(self._pending_assisted[0], last_chance=last_chance):
                return False
            del self._pending_assisted[0]
        return True

    def _mark_stored_game_assisted(self, game_id: int) -> None:
        self._pending_assisted.append(game_id)
        self._write_pending()

    def _mark_layout_revealed(self) -> None:
        self.session.mark_assisted()
        is_copy = self.slot.game and not self._autosave  # resumed from the store, never saved back
        if is_copy and not self.session.origin.layout_known:
            self._mark_stored_game_assisted(self.slot.game)  # so mark the original directly

    def _mark_retried_game_assisted(self) -> None:
        if not self._retried_id:
            return
        session = self.session
        if session.change_count or any(logged.move.action in QUESTIONS for logged in session.log):
            self._mark_stored_game_assisted(self._retried_id)
            self._retried_id = 0

    # The --record file.

    def _turn_recorder_to(self, session: Session, earlier_path: str | None) -> None:
        """Even with no --record, a game that was being recorded still is, and so is its retry."""
        board = session.origin.board
        is_retry = board is not None and board == self.session.origin.board
        if not self._records_every_game and not is_retry:
            self._recorder = None
        if earlier_path and not os.path.isdir(os.path.dirname(earlier_path)):
            earlier_path = os.path.basename(earlier_path)  # its folder was moved, perhaps to here
        if earlier_path and not self._recorder:
            from game.storage.recorder import Recorder

            self._recorder = Recorder(earlier_path, self.tell, by_person=True, asked=False)
        if self._recorder:
            self._recorder.turn_to(session.record(), earlier_path)

    def _wants_record(self, *, closing: bool) -> bool:
        if self._recorder is None:
            return False
        return self._recorder.wants(has_moves=self.session.change_count > 0, closing=closing)

    def _write_record(self, *, closing: bool) -> None:
        if self._recorder and self._wants_record(closing=closing):
            self._recorder.write(self.session.record())

    def _write_record_or_warn(self) -> None:
        try:
            self._write_record(closing=False)
        except (OSError, InputError) as error:
            self._notices.append(f"Cannot write the record: {printable(str(error))}.")
