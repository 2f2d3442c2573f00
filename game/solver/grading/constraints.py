"""Handing a grader's position to the exact solver, which takes constraints and not sets."""

from collections.abc import Sequence

from game.solver.counting.fronts import Constraint
from game.solver.grading.cellsets import CellSets


def constraints_of(
    sets: CellSets, opened: int, undecided: int, loads: Sequence[int]
) -> list[Constraint]:
    """Return, for each open cell that touches undecided cells, their load and their indexes.

    `opened` and `undecided` are sets with one bit a cell. `loads` gives, by an open cell's index,
    what its undecided neighbours hold.
    """
    is_undecided = sets.flags(undecided)
    offsets = sets.grid.offsets
    constraints: list[Constraint] = []
    for index in sets.members(opened & sets.grow(undecided)):
        cells = [index + offset for offset in offsets if is_undecided[index + offset]]
        constraints.append((loads[index], tuple(cells)))
    return constraints


def counts_around(sets: CellSets, cells: int) -> bytes:
    """Return, by index, how many of each cell's neighbours are in the set."""
    return sets.grid.count_around(sets.flags(cells))
