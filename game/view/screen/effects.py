"""Brief animations after a dig. They only recolour cells, and the next key ends them.

Cells are named by their index in the board's flat array. A *cascade* is the cells that open by
themselves around a 0. A *hunt* is a game in which a safe dig with no treasure is a costly *miss*.
"""

import time
from collections.abc import Callable
from typing import NamedTuple

from game.engine.event import Event
from game.model.position import Position, Status
from game.view.screen.theme import Colours
from game.view.screen.tiles import Highlight
from game.view.variants import variant_of

FRAME_SECONDS = 0.05

_RIPPLE_SECONDS = 0.35
_BLINK_SECONDS = 0.6
_BLAST_SECONDS = 0.6
_WIN_SECONDS = 1.2

_MAX_RADIUS = 40  # the farthest that a wave travels, in cells
_WAVE_WIDTH = 2  # in cells
_CONFETTI_WIDTH = 3  # in cells
_TREASURE_BLINKS = 3
_MISS_BLINKS = 2
_LAPS_WITHOUT_MISS = 2  # waves of confetti for a hunt that is won with no miss

# Gives a cell's highlight, from its index and the effect's progress, from 0 to 1.
_Animation = Callable[[int, float], Highlight | None]


class Effect(NamedTuple):
    """An animation that is playing."""

    animation: _Animation
    seconds: float
    began: float  # by time.monotonic()

    @property
    def finished(self) -> bool:
        return time.monotonic() >= self.began + self.seconds

    def highlights_now(self) -> Callable[[int], Highlight | None]:
        """Return a function that gives the highlight of a cell, by index, at this moment."""
        progress = (time.monotonic() - self.began) / self.seconds
        return lambda index: self.animation(index, progress)


def effect_of(event: Event, position: Position, colours: Colours) -> Effect | None:
    """Start the animation for an event. Return None if the event dug nothing."""
    if not event.dug:
        return None
    animations = _Animations(event, position, colours)
    now = time.monotonic()
    if position.status is Status.WON:
        return Effect(animations.confetti, _WIN_SECONDS * animations.laps, now)
    if position.status is Status.LOST:
        return Effect(animations.blast, _BLAST_SECONDS, now)
    if position.misses.intersection(event.dug):
        return Effect(animations.miss, _BLINK_SECONDS, now)
    seconds = _BLINK_SECONDS if animations.found else _RIPPLE_SECONDS
    return Effect(animations.uncover, seconds, now)


class _Animations:
    """The animations that can follow one dig. Each public method is an `_Animation`."""

    def __init__(self, event: Event, position: Position, colours: Colours) -> None:
        self._colours = colours
        self._grid = position.grid
        self._centre = self._grid.cell(event.dug[0])
        self._dug = set(event.dug)
        self._board_radius = min(_MAX_RADIUS, max(self._grid.rows, self._grid.cols))
        last_opened = event.dug[-1]
        self._dug_radius = min(_MAX_RADIUS, self._distance(last_opened))
        is_hunt = variant_of(position.rules).counts_misses
        self._is_hunt_without_miss = is_hunt and not position.misses
        self.laps = _LAPS_WITHOUT_MISS if self._is_hunt_without_miss else 1
        self.found = position.found & self._dug  # the treasures that this dig found

    def confetti(self, index: int, progress: float) -> Highlight | None:
        """Spread a band over the board. It is gold, or multicoloured after a hunt with no miss."""
        lap_progress = (progress * self.laps) % 1
        leading_edge = int(lap_progress * (self._board_radius + _CONFETTI_WIDTH + 1))
        behind = leading_edge - self._distance(index)
        if not 0 <= behind < _CONFETTI_WIDTH:
            return None
        styles = self._colours.confetti
        # The list of colours begins with the golds. Adding the index brings in the rest of it.
        choice = behind + index if self._is_hunt_without_miss else behind
        return Highlight(styles[choice % len(styles)])

    def blast(self, index: int, progress: float) -> Highlight | None:
        """Spread a ring from the trap over the whole board."""
        if self._distance(index) > 0 and self._is_in_wave(index, progress, self._board_radius):
            return Highlight(self._colours.blast)
        return None

    def miss(self, index: int, progress: float) -> Highlight | None:
        """Blink the cells that a miss opened."""
        if index not in self._dug:
            return None
        is_on = _is_on(progress, _MISS_BLINKS)
        return Highlight(self._colours.blast if is_on else self._colours.dug_trap)

    def uncover(self, index: int, progress: float) -> Highlight | None:
        """Blink the treasures that were found, and spread a ring over a cascade."""
        if index in self.found:
            return Highlight(self._colours.glint) if _is_on(progress, _TREASURE_BLINKS) else None
        is_in_cascade = len(self._dug) > 1 and index in self._dug
        if is_in_cascade and self._is_in_wave(index, progress, self._dug_radius):
            return Highlight(self._colours.ripple)
        return None

    def _distance(self, index: int) -> int:
        """Return how many steps this cell is from the dig. A diagonal step counts as one."""
        row, col = self._grid.cell(index)
        return max(abs(row - self._centre[0]), abs(col - self._centre[1]))

    def _is_in_wave(self, index: int, progress: float, radius: int) -> bool:
        """Say whether a ring that spreads from the dig out to `radius` is over this cell."""
        leading_edge = progress * (radius + _WAVE_WIDTH)
        return 0 <= leading_edge - self._distance(index) < _WAVE_WIDTH


def _is_on(progress: float, blinks: int) -> bool:
    """Say whether something that blinks this many times is in the first half of a blink."""
    return (progress * blinks) % 1 < 0.5
