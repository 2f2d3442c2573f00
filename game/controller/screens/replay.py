"""Any record, stepped through or played back, with the verdict on each dig."""

import time
from functools import partial

from game.controller.screens.base import Context, Screen
from game.controller.screens.commands import Command
from game.engine.playback import Playback
from game.engine.record import Record
from game.engine.review import Verdict, in_words, judge, review
from game.solver.proof.sentences import Role, joined
from game.view import figures
from game.view.screen.frame import Frame, Size
from game.view.screen.game import GameScreen
from game.view.screen.scene import Scene

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 64)
_UNTIMED_PACE = 0.6
_SHORTEST_WAIT, _LONGEST_WAIT = 0.15, 3.0


class ReplayScreen(Screen):
    """It shows the board as it stood before a move, which is what the move is judged by."""

    def __init__(self, context: Context, record: Record, *, running: bool = False) -> None:
        super().__init__(context)
        self._record, self._log = record, record.log
        self._view = GameScreen(context.glyphs)
        self._playback = Playback(record)
        self._speed = _SPEEDS.index(1)
        self._running = running
        self._show(0)
        self.handlers |= {
            Command.LEFT: partial(self._step, -1),
            Command.RIGHT: partial(self._step, 1),
            Command.UP: partial(self._step, -1),
            Command.DOWN: partial(self._step, 1),
            Command.HOME: partial(self._step, -len(self._log)),
            Command.END: partial(self._step, len(self._log)),
            Command.DIG: self._toggle,
            Command.PAUSE: self._toggle,
            Command.NEXT: self._next_risk,
            Command.FASTER: partial(self._change_speed, 1),
            Command.SLOWER: partial(self._change_speed, -1),
            Command.MORE: self._more,
            Command.REVIEW: self.handlers[Command.CLOSE],
        }

    def _show(self, number: int) -> None:
        self._number = number = max(0, min(number, len(self._log)))
        self._session = session = self._playback.before(number)
        position, hint = session.position, self.keymap.hint
        keys = [
            hint(Command.RIGHT, "step"),
            hint(Command.NEXT, "next risk"),
            hint(Command.DIG, "play/pause"),
            hint(Command.FASTER),
            hint(Command.CLOSE, "back"),
            hint(Command.QUIT),
        ]
        scene = Scene(position, [], "The end.", keys)
        self._cursor = session.cursor
        if number < len(self._log):
            move = self._log[number].move
            self._cursor = move.cell or session.cursor
            judgement = judge(session, move)
            scene = scene._replace(
                message=joined(in_words(position, judgement)) if judgement else f"'{move}'"
            )
            if judgement and (better := judgement.better):
                scene = scene._replace(
                    spotlight=set(map(position.grid.index, better.because)),
                    proved_traps=set(map(position.grid.index, better.steps[0].proves(Role.TRAP))),
                    safe_cell=position.grid.index(better.cell),
                )
        elif position.over:
            legend = self.context.glyphs.ending_legend(position)
            scene = scene._replace(message=f"{figures.score_sum(position)}\n{legend}".rstrip())
        self._scene, self._shown_at = scene, time.monotonic()
        self._running &= number < len(self._log)

    def compose(self, size: Size) -> Frame:
        state = f"speed {_SPEEDS[self._speed]:g}x" if self._running else "paused"
        scene = self._scene._replace(tags=[f"move {self._number} of {len(self._log)}", state])
        return self._view.compose(scene, self._cursor, self._session.clock.seconds, size)

    def patience(self) -> float:
        if not self._running:
            return super().patience()
        wait = _UNTIMED_PACE
        if self._log[-1].seconds and self._number:
            gap = self._log[self._number].seconds - self._log[self._number - 1].seconds
            wait = min(_LONGEST_WAIT, max(_SHORTEST_WAIT, gap))
        return max(0.001, self._shown_at + wait / _SPEEDS[self._speed] - time.monotonic())

    def tick(self) -> bool:
        if due := self._running and self.patience() < 0.002:
            self._show(self._number + 1)
        return due

    def _toggle(self) -> None:
        self._running = not self._running and self._number < len(self._log)

    def _step(self, moves: int) -> None:
        self._running = False
        self._show(self._number + moves)

    def _next_risk(self) -> None:
        risks = (
            dig.number
            for dig in review(self._record, explain=False, start=self._number + 1)
            if dig.judgement.verdict in (Verdict.GAMBLE, Verdict.FORCED)
        )
        self._step(next(risks, len(self._log)) - self._number)

    def _change_speed(self, step: int) -> None:
        self._speed = max(0, min(len(_SPEEDS) - 1, self._speed + step))

    def _more(self) -> None:
        self._scene = self._scene._replace(page=self._scene.page + 1)
