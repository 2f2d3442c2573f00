"""Brief lights that play over the board. They never hide a glyph, and the next key ends them."""

import time
from collections.abc import Callable, Collection
from typing import NamedTuple

from game.engine.event import Event
from game.model.position import Position, Status
from game.view.screen.theme import Colours
from game.view.screen.tiles import Highlight

FRAME_SECONDS = 0.05

_RIPPLE_SECONDS, _GLINT_SECONDS, _BLAST_SECONDS, _WIN_SECONDS = 0.35, 0.6, 0.6, 1.2
_FARTHEST = 40  # a wave takes no longer on a larger board

# A cell's light, by its index and by how much of the effect has passed, from 0 to 1.
_Painter = Callable[[int, float], Highlight | None]


class Effect(NamedTuple):
    paint: _Painter
    seconds: float
    began: float

    @property
    def finished(self) -> bool:
        return time.monotonic() >= self.began + self.seconds

    def now(self) -> Callable[[int], Highlight | None]:
        passed = (time.monotonic() - self.began) / self.seconds
        return lambda index: self.paint(index, passed)


def effect_of(event: Event, position: Position, colours: Colours) -> Effect | None:
    if not event.dug:
        return None
    grid, dug = position.grid, set(event.dug)
    row, col = grid.cell(event.dug[0])
    found = position.found & dug

    def distance(index: int) -> int:
        other_row, other_col = grid.cell(index)
        return max(abs(other_row - row), abs(other_col - col))

    def wave(cells: Collection[int] | None, passed: float, index: int, reach: int) -> bool:
        """Whether a ring that spreads from the dig is passing over a cell."""
        inside = cells is None or index in cells
        return inside and 0 <= passed * (reach + 2) - distance(index) < 2

    whole = min(_FARTHEST, max(grid.rows, grid.cols))
    reach = min(_FARTHEST, distance(event.dug[-1]))
    is_perfect = bool(position.rules.miss_points) and not position.misses
    laps = 2 if is_perfect else 1

    def celebrate(index: int, passed: float) -> Highlight | None:
        behind = int(passed * laps % 1 * (whole + 4)) - distance(index)
        shades = colours.confetti if is_perfect else colours.confetti[:3]
        return (
            Highlight(shades[(behind + index * is_perfect) % len(shades)])
            if 0 <= behind < 3
            else None
        )

    def blast(index: int, passed: float) -> Highlight | None:
        return (
            Highlight(colours.blast)
            if distance(index) and wave(None, passed, index, whole)
            else None
        )

    def sting(index: int, passed: float) -> Highlight | None:
        return (
            Highlight(colours.sprung if int(passed * 4) % 2 else colours.blast)
            if index in dug
            else None
        )

    def uncover(index: int, passed: float) -> Highlight | None:
        if index in found:
            return Highlight(colours.glint) if int(passed * 6) % 2 == 0 else None
        return (
            Highlight(colours.ripple) if len(dug) > 1 and wave(dug, passed, index, reach) else None
        )

    if position.status is Status.WON:
        paint, seconds = celebrate, _WIN_SECONDS * laps
    elif position.status is Status.LOST:
        paint, seconds = blast, _BLAST_SECONDS
    else:
        paint = uncover if position.misses.isdisjoint(dug) else sting
        seconds = _GLINT_SECONDS if found or paint is sting else _RIPPLE_SECONDS
    return Effect(paint, seconds, time.monotonic())
