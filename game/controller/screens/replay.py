"""Stepping through the digs of a finished game."""

from __future__ import annotations

from itertools import count, islice

from game.controller.playback import Playback
from game.controller.screens.base import Mode
from game.controller.screens.commands import ARROWS, MORE, QUIT, Binding, hints
from game.controller.screens.play import PlayMode
from game.engine.review import FORCED, GAMBLE, ReviewedDig, review
from game.view.reports import dig_report
from game.view.screen.frame import Frame, Size
from game.view.screen.game import GameScreen
from game.view.screen.scene import Scene


class ReviewMode(Mode):
    BINDINGS = (
        Binding("left right up down h j k l space enter home end", "step", "Arrows", "step"),
        Binding("tab", "next_risk", "Tab", "next risk"),
        Binding("escape v", "close", "Esc", "back"),
        MORE,
        QUIT,
    )

    def __init__(self, game: PlayMode) -> None:
        super().__init__()
        self.game = game
        self._screen = GameScreen(game.glyphs)
        self._playback = Playback(game.session)
        self._unjudged = review(game.session)  # judged on demand: a huge game takes a while
        self._digs: list[ReviewedDig] = []
        self._page = 0
        self._shown = self._reach(0)

    def _reach(self, wanted: int) -> int:
        """The nearest dig to the one wanted that there is."""
        self._digs += islice(self._unjudged, max(0, wanted + 2 - len(self._digs)))
        return max(0, min(wanted, len(self._digs) - 1))

    def compose(self, size: Size) -> Frame:
        dig = self._digs[self._shown]
        judgement, session = dig.judgement, self._playback.before(dig.number)
        which = f"dig {self._shown + 1}" + " (the last)" * (dig is self._digs[-1])
        keys = hints(self.BINDINGS, "step next_risk close quit")
        scene = Scene(
            session.position, [f"review: {which}", judgement.verdict], dig_report(dig), keys
        )
        scene.page = self._page
        if better := judgement.better:
            grid = session.position.grid
            scene.spotlight = set(map(grid.index, better.spotlight))
            scene.proved_traps = set(map(grid.index, better.traps))
            scene.safe_cell = grid.index(better.cell)
        seconds = self.game.session.log[dig.number][1]
        return self._screen.compose(scene, judgement.move.cell or session.cursor, seconds, size)

    def step(self, key: str) -> None:
        far = len(self.game.session.log)
        steps = {"left": -1, "up": -1, "home": -far, "end": far}
        self._shown, self._page = self._reach(self._shown + steps.get(ARROWS.get(key, key), 1)), 0

    def next_risk(self, _key: str) -> None:
        for wanted in count(self._shown + 1):
            self._shown, self._page = self._reach(wanted), 0
            if self._shown < wanted or self._digs[wanted].judgement.verdict in (GAMBLE, FORCED):
                break

    def more(self, _key: str) -> None:
        self._page += 1

    def close(self, _key: str) -> None:
        self.next = self.game
