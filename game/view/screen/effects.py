"""Brief animations after a dig. They only recolour cells, and the next key ends them."""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.engine.event import Event
from game.model.position import Position, Status
from game.view.screen.frame import Style
from game.view.screen.theme import Colours
from game.view.screen.tiles import Highlight

_MAX_RADIUS = 40  # the farthest that a wave travels, in cells


class Effect(NamedTuple):
    style_at: Callable[[int, float], Style | None]  # given a cell's index, and progress up to 1
    seconds: float
    began: float  # by time.monotonic()

    @property
    def finished(self) -> bool:
        return time.monotonic() >= self.began + self.seconds

    def highlights_now(self) -> Callable[[int], Highlight | None]:
        progress = (time.monotonic() - self.began) / self.seconds

        def highlight(index: int) -> Highlight | None:
            style = self.style_at(index, progress)
            return Highlight(style) if style else None

        return highlight


def effect_of(event: Event, position: Position, colours: Colours) -> Effect | None:
    """Start the animation for an event, if it dug anything."""
    if not event.dug:
        return None
    dig = _Dig(event.dug, position, colours)
    now = time.monotonic()
    if position.status is Status.WON:
        return Effect(dig.confetti, 1.2 * dig.laps, now)
    if position.status is Status.LOST:
        return Effect(dig.blast, 0.6, now)
    if position.misses.intersection(event.dug):
        return Effect(dig.miss, 0.6, now)
    return Effect(dig.uncover, 0.6 if dig.found else 0.35, now)


class _Dig:
    """The animations that can follow one dig."""

    def __init__(self, dug: Sequence[int], position: Position, colours: Colours) -> None:
        self._colours = colours
        self._grid = position.grid
        self._centre = self._grid.cell(dug[0])
        self._dug = set(dug)
        self._dug_radius = self._distance(dug[-1])
        self._board_radius = max(self._grid.rows, self._grid.cols)
        self._is_flawless = position.rules.miss_points and not position.misses
        self.laps = 2 if self._is_flawless else 1
        self.found = position.found & self._dug

    def confetti(self, index: int, progress: float) -> Style | None:
        depth = self._depth_in_ring(index, progress * self.laps % 1, self._board_radius, width=3)
        if depth is None:
            return None
        styles = self._colours.confetti  # the golds come first; adding the index brings in the rest
        return styles[(depth + index if self._is_flawless else depth) % len(styles)]

    def blast(self, index: int, progress: float) -> Style | None:
        depth = self._depth_in_ring(index, progress, self._board_radius, width=2)
        return self._colours.blast if depth is not None and self._distance(index) else None

    def miss(self, index: int, progress: float) -> Style | None:
        if index not in self._dug:
            return None
        return self._colours.blast if _is_lit(progress, blinks=2) else self._colours.dug_trap

    def uncover(self, index: int, progress: float) -> Style | None:
        if index in self.found:
            return self._colours.glint if _is_lit(progress, blinks=3) else None
        if index not in self._dug or len(self._dug) == 1:
            return None
        depth = self._depth_in_ring(index, progress, self._dug_radius, width=2)
        return None if depth is None else self._colours.ripple

    def _distance(self, index: int) -> int:
        row, col = self._grid.cell(index)
        return max(abs(row - self._centre[0]), abs(col - self._centre[1]))

    def _depth_in_ring(self, index: int, progress: float, radius: int, width: int) -> int | None:
        """Return how far a cell is behind the front of a spreading ring, if it is in the ring."""
        depth = int(progress * (min(radius, _MAX_RADIUS) + width + 1)) - self._distance(index)
        return depth if 0 <= depth < width else None


def _is_lit(progress: float, blinks: int) -> bool:
    return progress * blinks % 1 < 0.5
