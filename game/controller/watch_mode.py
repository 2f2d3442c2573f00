"""Playing a record or a script back on screen."""

from __future__ import annotations

import time

from game.controller.playback import Playback
from game.controller.screens.base import Mode
from game.controller.screens.commands import MORE, QUIT, Binding, hints
from game.engine.session import Session
from game.view import figures
from game.view.glyphs import Glyphs
from game.view.screen.frame import Frame, Size
from game.view.screen.game import GameScreen
from game.view.screen.scene import Scene

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16, 64)
_UNTIMED_PACE = 0.6
_SHORTEST_WAIT, _LONGEST_WAIT = 0.15, 3.0


class WatchMode(Mode):
    BINDINGS = (
        Binding("space p", "pause", "Space", "pause/play"),
        Binding("right left l h . , enter home end", "step", "Left/Right", "step"),
        Binding("+ = - up down", "change_speed", "+/-", "speed"),
        MORE,
        QUIT,
    )

    def __init__(self, game: Session, glyphs: Glyphs) -> None:
        super().__init__()
        self._log = game.log
        self._screen = GameScreen(glyphs)
        self._playback = Playback(game)
        self._speed = _SPEEDS.index(1)
        self._paused = False
        self._show(0)

    def _show(self, played: int) -> None:
        self._played = max(0, min(played, len(self._log)))
        self._session = self._playback.before(max(0, self._played - 1))
        self._message, self._page = "The board before the first move.", 0
        if self._played:
            move, seconds = self._log[self._played - 1]
            self._session.clock.set(seconds)
            self._message = f"{move}: {self._session.play(move).message}"
        if (position := self._session.position).over:
            legend = self._screen.glyphs.ending_legend(position)
            self._message = f"{self._message}\n{figures.score_sum(position)}\n{legend}".rstrip()
        self._shown_at = time.monotonic()

    @property
    def _running(self) -> bool:
        return not self._paused and self._played < len(self._log)

    def compose(self, size: Size) -> Frame:
        session = self._session
        state = f"speed {_SPEEDS[self._speed]:g}x" + ", paused" * self._paused
        tags = [
            f"move {self._played} of {len(self._log)}",
            "the end" if self._played == len(self._log) else state,
        ]
        scene = Scene(
            session.position,
            tags,
            self._message,
            hints(self.BINDINGS, "pause step change_speed quit"),
        )
        scene.page = self._page
        return self._screen.compose(scene, session.cursor, session.clock.seconds, size)

    def patience(self) -> float:
        if not self._running:
            return super().patience()
        wait = _UNTIMED_PACE
        if self._log[-1][1] and self._played:
            gap = self._log[self._played][1] - self._log[self._played - 1][1]
            wait = min(_LONGEST_WAIT, max(_SHORTEST_WAIT, gap))
        return max(0.001, self._shown_at + wait / _SPEEDS[self._speed] - time.monotonic())

    def tick(self) -> None:
        if self._running and self.patience() < 0.002:
            self._show(self._played + 1)

    def pause(self, _key: str) -> None:
        self._paused = not self._paused

    def step(self, key: str) -> None:
        self._paused = True
        steps = {"left": -1, "h": -1, ",": -1, "home": -len(self._log), "end": len(self._log)}
        self._show(self._played + steps.get(key, 1))

    def change_speed(self, key: str) -> None:
        self._speed = max(
            0, min(len(_SPEEDS) - 1, self._speed + (-1 if key in ("-", "down") else 1))
        )

    def more(self, _key: str) -> None:
        self._page += 1
