"""What the dealers share: their random draws, their result, and the limits on the first dig.

A seed must give the same board for ever. So no dealer's order of draws, limits or points may
change, and nor may what the graders can prove.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from game.model.grid import Grid, Line
from game.model.setup import Grade
from game.solver.grading.cellsets import CellSets


class SeededDraws:
    """Random choices that a seed fixes. Streams with different labels are unrelated.

    They use only `Random.random`, the one method whose sequence Python promises to keep.
    """

    def __init__(self, seed: int, label: str = "") -> None:
        # `Random` would treat -7 as 7. To keep them apart, map 0, -1, 1, -2, 2 to 0, 1, 2, 3, 4.
        natural = 2 * seed if seed >= 0 else -2 * seed - 1
        full_seed = f"{label} {natural:x}" if label else natural
        self._random = Random(full_seed).random

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def one(self, choices: Sequence[int]) -> int:
        return choices[self.below(len(choices))]

    def some(self, cells: list[int], count: int) -> list[int]:
        """Return `count` of the cells. This reorders `cells`, and later draws depend on that."""
        random = self._random
        size = len(cells)
        for drawn in range(count):  # the first `count` swaps of a Fisher-Yates shuffle
            other = drawn + int(random() * (size - drawn))
            cells[drawn], cells[other] = cells[other], cells[drawn]
        return cells[:count]


class Layout(NamedTuple):
    traps: int  # a bit set, as are the dealers' other sets of cells
    treasures: int
    grade: Grade | None = None  # if it is fair
    lines: tuple[Line, ...] = ()  # those that are surveyed


def room_for_traps(sets: CellSets, start: int) -> list[int]:
    """Return the indexes of the cells that may hold a trap if the start is to show 0."""
    return list(_cells_away_from(sets, start))  # a new list, since `SeededDraws.some` reorders it


@lru_cache(maxsize=8)
def _cells_away_from(sets: CellSets, start: int) -> tuple[int, ...]:
    return tuple(sets.members(sets.everything & ~sets.grow(1 << start)))


def largest_opening(grid: Grid) -> int:
    """Return the most cells that the first dig of a fair hunt may open."""
    return max(9, grid.area // 3)


def some_lines(grid: Grid, draws: SeededDraws) -> tuple[Line, ...]:
    """Choose the lines to survey: from a third to a half of them, and nearer a half."""
    lines = grid.lines
    count = max(len(lines) // 2 - draws.below(2), math.ceil(len(lines) / 3))
    return tuple(lines[rank] for rank in sorted(draws.some(list(range(len(lines))), count)))
