"""The replay: a recorded game, stepped through or played back, with a verdict on each dig."""

import time
from bisect import bisect_right
from functools import partial
from itertools import chain, takewhile

from game.controller.commentary import keeps_score, lesson_of
from game.controller.screens.base import Leave, Navigation, ScreenContext
from game.controller.screens.board_screen import ProofSteps, SceneScreen
from game.controller.screens.commands import Command
from game.controller.screens.pages import clamp
from game.engine.origin import Record
from game.engine.playback import Playback, restore
from game.engine.review import (
    Shortfall,
    Stars,
    explain_shortfall,
    in_words,
    judge,
    review,
    stars_of,
)
from game.engine.session import Session
from game.formats.record import format_record
from game.model.errors import printable
from game.model.grid import Cell
from game.model.move import Action, Move
from game.model.position import Status
from game.model.words import duration
from game.storage.files import write_whole
from game.storage.recorder import free_path
from game.view.screen.bars import KeyHint
from game.view.screen.frame import Frame, Size
from game.view.screen.scene import Scene, game_figures

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 64)
_FAR_MOVES = 10
_UNTIMED_WAIT = 0.6  # seconds before the first move, and between moves that have no times

_ENDINGS = {Status.WON: "You win!", Status.LOST: "You lose."}


class ReplayScreen(SceneScreen):
    """Shows the board as it stood before each move, since a move is judged by what was known."""

    def __init__(
        self,
        context: ScreenContext,
        record: Record,
        *,
        watching: bool = False,
        unfinished_id: int = 0,
    ) -> None:
        """With `watching`, the replay runs from the start, and has no game to go back to.

        `unfinished_id` is the game's id in the store if it can still be played on.
        """
        super().__init__(context)
        self._record = record
        self._log = record.log
        self._watching = watching
        self._unfinished_id = unfinished_id
        # A verdict would be help, so none is shown while the game could still set a record.
        self._still_counts = bool(unfinished_id) and not record.assisted
        self._playback = Playback(record)
        self._stars: Stars | None = None

        # Each move is due at its recorded time, by a clock that runs at the chosen speed. So the
        # time that it takes to judge and draw moves does not add up.
        self._is_timed = any(logged.seconds for logged in self._log)
        self._times = [
            logged.seconds if self._is_timed else index * _UNTIMED_WAIT
            for index, logged in enumerate(self._log)
        ]
        self._speed_index = _SPEEDS.index(1)
        self._is_running = watching
        self._seconds = 0.0  # by that clock
        self._clock_read_at = 0.0  # by `time.monotonic`
        self._is_frame_stale = False

        self._go_to(0 if watching else self._move_that_went_wrong(restore(record)))
        if self.show_notices():
            self._is_running = False  # or the next move would wipe them
        self.handlers |= {
            Command.LEFT: partial(self._step, -1),
            Command.RIGHT: partial(self._step, 1),
            Command.UP: partial(self._step, -1),
            Command.DOWN: partial(self._step, 1),
            Command.FAR_LEFT: partial(self._step, -_FAR_MOVES),
            Command.FAR_RIGHT: partial(self._step, _FAR_MOVES),
            Command.HOME: partial(self._step, -len(self._log)),
            Command.END: partial(self._step, len(self._log)),
            Command.DIG: self._play_or_pause,
            Command.PAUSE: self._play_or_pause,
            Command.NEXT: self._go_to_next_notable_dig,
            Command.HINT: partial(self.step_proof, 1),
            Command.FASTER: partial(self._change_speed, 1),
            Command.SLOWER: partial(self._change_speed, -1),
            Command.EXPORT: self._export,
        }
        if not watching:
            self.handlers |= {Command.RETRY: self._retry, Command.REVIEW: lambda: Leave.CLOSE}

    def _move_that_went_wrong(self, game: Session) -> int:
        """Return the index of the move that lost the game or cost a star, or else 0."""
        if game.position.status is Status.WON:
            self._stars = stars_of(self._record)
            return self._stars.moves_before
        if game.position.status is Status.PLAYING:
            return 0
        losing = game.last_dig.move if game.last_dig and not game.resigned else Move(Action.RESIGN)
        played = self._log[: game.last_change + 1]  # a script may repeat it after the end
        return max(index for index, logged in enumerate(played) if logged.move == losing)

    @property
    def _moves_played(self) -> int:
        return len(self._playback.session.log)

    @property
    def _at_end(self) -> bool:
        return self._moves_played == len(self._log)

    # What is shown.

    @property
    def cursor(self) -> Cell:
        next_cell = None if self._at_end else self._log[self._moves_played].move.cell
        return next_cell or self._playback.session.cursor

    @property
    def shows_cursor(self) -> bool:
        return not self._at_end

    def clock_text(self) -> str:
        has_clock = self._is_timed and not lesson_of(self._playback.session)
        return duration(max(0, self._seconds)) if has_clock else ""

    def base_scene(self) -> Scene:
        session = self._playback.session
        state = f"speed {_SPEEDS[self._speed_index]:g}x" if self._is_running else "paused"
        return Scene(
            position=session.position,
            tags=[f"Review: move {self._moves_played} of {len(self._log)}", state],
            figures=game_figures(session.position, self.look, with_score=keeps_score(session)),
            message=self.state.message,
            keys=self._keys(),
            next_page_key=self.key_hint(Command.MORE),
            stage=session.origin.stage,
        )

    def _keys(self) -> list[KeyHint]:
        key = self.key_hint
        way_out = key(Command.QUIT) if self._watching else key(Command.CLOSE)
        if self._is_running:
            return [key(Command.FASTER), key(Command.SLOWER), key(Command.DIG, "pause"), way_out]
        back = key(Command.LEFT, "back")
        next_risk = key(Command.NEXT, "next risk")
        if self._at_end:
            retry = [] if self._watching else [key(Command.RETRY)]
            return [*retry, next_risk, key(Command.EXPORT), back, way_out]
        why = [key(Command.HINT, "why")] if self.proof and not self.proof.at_end else []
        return [
            *why,
            back,
            next_risk,
            key(Command.DIG, "play"),
            key(Command.RIGHT, "next"),
            way_out,
        ]

    def complain(self, message: str) -> None:
        self._is_running = False
        super().complain(message)

    def _describe_next_move(self) -> None:
        session = self._playback.session
        move = self._log[self._moves_played].move
        self.say(f"Next: '{move}'.")
        if self._still_counts:
            return
        title = str(move).capitalize()
        stars = self._stars
        if stars and stars.moves_before == self._moves_played:
            if stars.shortfall in (Shortfall.HELP, Shortfall.UNDO):
                self.say(f"Next: '{move}'. It cost the second star.")
            elif stars.unmarked_traps and (shown := explain_shortfall(self._record, stars)):
                position, steps = shown
                self.show_proof(ProofSteps(f"{title}: a trap left unmarked", steps, position))
                return
        judgement = judge(session, move)
        if judgement:
            steps = in_words(session.position, judgement)
            self.show_proof(ProofSteps(f"{title}: {judgement.label}", steps, session.position))

    # Playing by itself.

    def compose(self, size: Size) -> Frame:
        self._is_frame_stale = False
        return super().compose(size)

    def seconds_until_redraw(self) -> float:
        if self._is_frame_stale:
            return 0.001  # the terminal cannot wait for less
        if not self._is_running or self._at_end:
            return super().seconds_until_redraw()
        next_change = min(self._times[self._moves_played], self._seconds // 1 + 1)
        return (next_change - self._seconds) / _SPEEDS[self._speed_index] + 0.001

    def tick(self) -> bool:
        """Play the moves that are due. Asking to redraw at once would skip the keys."""
        now = time.monotonic()
        elapsed = now - self._clock_read_at
        self._clock_read_at = now
        if self._is_running:
            before = self._seconds
            self._seconds += elapsed * _SPEEDS[self._speed_index]
            due = bisect_right(self._times, self._seconds)
            self._is_frame_stale = due > self._moves_played or before // 1 != self._seconds // 1
            if due > self._moves_played:
                self._show(due)
        return False

    def _show(self, index: int) -> None:
        session = self._playback.before(index)
        if self._at_end:
            self._is_running = False
            self._seconds = self._times[-1] if self._times else 0
            self.say(_ENDINGS.get(session.position.status, "The game was left here."))
        else:
            self._describe_next_move()

    # What keys do.

    def _go_to(self, index: int) -> None:
        self._show(index)
        self._seconds = self._times[index - 1] if index else -_UNTIMED_WAIT
        self._clock_read_at = time.monotonic()

    def _step(self, moves: int) -> None:
        self._is_running = False
        self._go_to(clamp(self._moves_played + moves, 0, len(self._log)))

    def _play_or_pause(self) -> None:
        self.tick()
        self._is_running = not self._is_running and not self._at_end
        self.refresh()

    def _change_speed(self, step: int) -> None:
        self.tick()
        self._speed_index = clamp(self._speed_index + step, 0, len(_SPEEDS) - 1)
        self.refresh()

    def _go_to_next_notable_dig(self) -> None:
        """Go to the next guess, miss or lucky find, wrapping round, or else to the end."""
        here = self._moves_played
        index = len(self._log)
        if not self._still_counts:
            # `review` is lazy, so no dig is judged beyond the first that is notable.
            later = review(self._record, explain=False, start=here + 1)
            from_start = review(self._record, explain=False)
            digs = chain(later, takewhile(lambda dig: dig.moves_before <= here, from_start))
            index = next((dig.moves_before for dig in digs if dig.judgement.is_notable), index)
        self._step(index - here)

    def _retry(self) -> Navigation:
        self.manager.retry_stored(self._record.origin, self._unfinished_id)
        return Leave.TO_GAME

    def _export(self) -> None:
        self._is_running = False
        caveat = ""
        if self._still_counts:
            if not self.manager.store.mark_assisted(self._unfinished_id):
                self.complain("Not written: this unfinished game could not be marked as assisted.")
                return
            self._still_counts = False
            self._record = self._record._replace(assisted=True)
            caveat = " It shows the layout, so this unfinished game is now assisted."
        path = free_path(time.strftime("trapsweeper-%Y-%m-%d.txt"))
        try:
            write_whole(path, format_record(self._record))
        except OSError as error:
            self.complain(f"Cannot write {printable(path)}: {error.strerror}.")
            return
        self.say(f"Written to {path}, in the folder where you started the game.{caveat}")
