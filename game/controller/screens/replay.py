"""Any record, stepped through or played back, with the verdict on each dig."""

import time
from functools import partial

from game.controller.screens.base import Leave, Navigation, ScreenContext
from game.controller.screens.commands import Command
from game.controller.screens.scene_screen import ProofSteps, SceneScreen
from game.engine.playback import Playback
from game.engine.record import Record
from game.engine.review import in_words, judge, review
from game.formats.record import format_record
from game.model.errors import printable
from game.model.grid import Cell
from game.model.position import Status
from game.model.words import duration
from game.storage.files import write_whole
from game.storage.recorder import free_path
from game.view import figures
from game.view.screen.scene import Scene, game_figures

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 64)
_UNTIMED_PACE = 0.6
_SHORTEST_WAIT, _LONGEST_WAIT = 0.15, 3.0


class ReplayScreen(SceneScreen):
    """It shows the board as it stood before a move, which is what the move is judged by."""

    def __init__(
        self, context: ScreenContext, record: Record, *, watching: bool = False, unfinished: int = 0
    ) -> None:
        """`unfinished` is the game's id in the store, if it can still be played on."""
        super().__init__(context)
        self._record, self._log, self._unfinished = record, record.log, unfinished
        self._playback = Playback(record)
        self._speed = _SPEEDS.index(1)
        self._watching = self._running = watching
        self._show(0)
        self.handlers |= {
            Command.LEFT: partial(self._step, -1),
            Command.RIGHT: partial(self._step, 1),
            Command.UP: partial(self._step, -1),
            Command.DOWN: partial(self._step, 1),
            Command.FAR_LEFT: partial(self._step, -10),
            Command.FAR_RIGHT: partial(self._step, 10),
            Command.HOME: partial(self._step, -len(self._log)),
            Command.END: partial(self._step, len(self._log)),
            Command.DIG: self._toggle,
            Command.PAUSE: self._toggle,
            Command.NEXT: self._next_notable,
            Command.HINT: partial(self.step_proof, 1),
            Command.FASTER: partial(self._change_speed, 1),
            Command.SLOWER: partial(self._change_speed, -1),
            Command.EXPORT: self._export,
        }
        if not watching:
            self.handlers |= {Command.RETRY: self._retry, Command.REVIEW: lambda: Leave.CLOSE}

    @property
    def cursor(self) -> Cell:
        upcoming = self._log[self._number].move.cell if self._number < len(self._log) else None
        return upcoming or self._playback.session.cursor

    @property
    def _number(self) -> int:
        """How many moves have been played."""
        return len(self._playback.session.log)

    @property
    def _gives_verdicts(self) -> bool:
        """They would be free hints to a game that can still set a record."""
        return self._record.assisted or not self._unfinished

    def clock(self) -> str:
        return duration(self._playback.session.clock.seconds)

    def own_scene(self) -> Scene:
        position, hint = self._playback.session.position, self.key_hint
        state = f"speed {_SPEEDS[self._speed]:g}x" if self._running else "paused"
        keys = [
            *self.proof_keys(),
            hint(Command.RIGHT, "next"),
            hint(Command.LEFT, "previous"),
            hint(Command.NEXT, "next risk"),
            hint(Command.DIG, "pause" if self._running else "play"),
            *([hint(Command.FASTER), hint(Command.SLOWER)] if self._running else []),
            *([] if self._watching else [hint(Command.RETRY)]),
            hint(Command.EXPORT),
            hint(Command.CLOSE, "back"),
            hint(Command.QUIT),
        ]
        tags = [f"move {self._number} of {len(self._log)}", state]
        return Scene(
            position,
            tags,
            game_figures(position, self.look),
            self.message,
            keys,
            hint(Command.MORE),
        )

    def complain(self, message: str) -> None:
        self._running = False
        super().complain(message)

    def seconds_until_redraw(self) -> float:
        if not self._running:
            return super().seconds_until_redraw()
        wait = _UNTIMED_PACE
        if self._log[-1].seconds and self._number:
            gap = self._log[self._number].seconds - self._log[self._number - 1].seconds
            wait = min(_LONGEST_WAIT, max(_SHORTEST_WAIT, gap))
        return max(0.001, self._shown_at + wait / _SPEEDS[self._speed] - time.monotonic())

    def tick(self) -> bool:
        if self._running and self.seconds_until_redraw() < 0.002:
            self._show(self._number + 1)
        return False

    def _show(self, number: int) -> None:
        session = self._playback.before(max(0, min(number, len(self._log))))
        position = session.position
        if self._number == len(self._log):
            self._running = False
            verdict = "You win!" if position.status is Status.WON else "You lose."
            self.say(
                f"{verdict} {figures.score_sum(position)}"
                if position.is_over
                else "The game was left here."
            )
        else:
            move = self._log[self._number].move
            self.say(f"Next: '{move}'.")
            if self._gives_verdicts and (judgement := judge(session, move)):
                title = f"'{move}' ({'miss' if judgement.miss else judgement.verdict})"
                self.show_proof(ProofSteps(title, in_words(position, judgement), position))
        self._shown_at = time.monotonic()

    def _toggle(self) -> None:
        self._running = not self._running and self._number < len(self._log)
        self.refresh()

    def _step(self, moves: int) -> None:
        self._running = False
        self._show(self._number + moves)

    def _next_notable(self) -> None:
        digs = (
            review(self._record, explain=False, start=self._number + 1)
            if self._gives_verdicts
            else ()
        )
        notable = (dig.number for dig in digs if dig.judgement.is_notable)
        self._step(next(notable, len(self._log)) - self._number)

    def _change_speed(self, step: int) -> None:
        self._speed = max(0, min(len(_SPEEDS) - 1, self._speed + step))
        self.refresh()

    def _retry(self) -> Navigation:
        self.manager.retry_stored(self._record.origin, self._unfinished)
        return Leave.TO_GAME

    def _export(self) -> None:
        record, path, spoilt = (
            self._record,
            free_path(time.strftime("trapsweeper-%Y-%m-%d.txt")),
            "",
        )
        try:
            write_whole(
                path,
                format_record(record._replace(assisted=record.assisted or bool(self._unfinished))),
            )
        except OSError as error:
            self.complain(f"Cannot write {printable(path)}: {error.strerror}.")
            return
        if not self._gives_verdicts:
            self.manager.store.mark_assisted(self._unfinished)
            spoilt = " It shows the layout, so this unfinished game is now assisted."
        self._running = False
        self.say(f"Written to {path}, in the folder where you started the game.{spoilt}")
