"""Brief animations after a dig. They only recolour cells, and the next key ends them."""

import time
from collections.abc import Callable
from typing import NamedTuple

from game.engine.event import Event
from game.model.position import Position, Status
from game.view.screen.frame import Style
from game.view.screen.theme import Colours
from game.view.screen.tiles import Highlight

FRAME_SECONDS = 0.05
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
    grid = position.grid
    dug = set(event.dug)
    found = position.found & dug
    centre_row, centre_col = grid.cell(event.dug[0])
    is_flawless = position.rules.miss_points and not position.misses
    laps = 2 if is_flawless else 1

    def distance(index: int) -> int:
        row, col = grid.cell(index)
        return max(abs(row - centre_row), abs(col - centre_col))

    def depth_in_wave(index: int, progress: float, radius: int, width: int) -> int | None:
        """Return how far a cell is behind the front of a ring that spreads from the dig."""
        depth = int(progress * (min(radius, _MAX_RADIUS) + width + 1)) - distance(index)
        return depth if 0 <= depth < width else None

    def confetti(index: int, progress: float) -> Style | None:
        depth = depth_in_wave(index, progress * laps % 1, max(grid.rows, grid.cols), width=3)
        if depth is None:
            return None
        # The colours begin with the golds. Adding the index brings in the rest.
        return colours.confetti[(depth + index if is_flawless else depth) % len(colours.confetti)]

    def blast(index: int, progress: float) -> Style | None:
        depth = depth_in_wave(index, progress, max(grid.rows, grid.cols), width=2)
        return colours.blast if depth is not None and distance(index) else None

    def miss(index: int, progress: float) -> Style | None:
        if index not in dug:
            return None
        return colours.blast if _is_lit(progress, blinks=2) else colours.dug_trap

    def uncover(index: int, progress: float) -> Style | None:
        if index in found:
            return colours.glint if _is_lit(progress, blinks=3) else None
        if index not in dug or len(dug) == 1:
            return None
        depth = depth_in_wave(index, progress, distance(event.dug[-1]), width=2)
        return None if depth is None else colours.ripple

    now = time.monotonic()
    if position.status is Status.WON:
        return Effect(confetti, 1.2 * laps, now)
    if position.status is Status.LOST:
        return Effect(blast, 0.6, now)
    if position.misses & dug:
        return Effect(miss, 0.6, now)
    return Effect(uncover, 0.6 if found else 0.35, now)


def _is_lit(progress: float, blinks: int) -> bool:
    return progress * blinks % 1 < 0.5
