"""What the searches for fair boards share: their result, and the limits on the first dig.

A board is *fair* if it can be won from its first dig with no guess. Cells are given here by their
indexes in the board's flat array (see model/grid.py).
"""

from functools import lru_cache
from typing import NamedTuple

from game.model.grid import Grid
from game.model.setup import Grade
from game.solver.grading.cellsets import CellSets

_CELLS_OF_A_SMALL_OPENING = 9  # a 0 and its neighbours


class FairLayout(NamedTuple):
    traps: list[int]  # as indexes
    treasures: list[int]
    grade: Grade | None  # the easiest logic that wins


def room_for_traps(sets: CellSets, start: int) -> list[int]:
    """Return the indexes of the cells that may hold a trap if the start is to show 0."""
    return list(_cells_away_from(sets, start))  # a new list, since `SeededDraws.some` reorders it


@lru_cache(maxsize=8)
def _cells_away_from(sets: CellSets, start: int) -> tuple[int, ...]:
    """Return every index but those of `start` and its neighbours."""
    # A set of cells is an int with one bit a cell, and `grow` adds the cells' neighbours.
    return tuple(sets.members(sets.everything & ~sets.grow(1 << start)))


def largest_opening(grid: Grid) -> int:
    """Return the most cells that the first dig may open on a fair board for the hunt rules."""
    return max(_CELLS_OF_A_SMALL_OPENING, grid.area // 3)
