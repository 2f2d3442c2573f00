"""Turning sets of cells into constraints and odds, and counting each cell's neighbours in a set.

The graders keep a set of cells as an int with one bit a cell (see cellsets.py). The code that
counts layouts takes *constraints* instead. A constraint is a pair `(load, indexes)`, and says that
the cells at those indexes hold that load between them. A *load* is a count of traps, or in a hunt
the counts of traps and treasures packed in one int (see solver/counting/loads.py).
"""

from collections.abc import Sequence

from game.solver.counting.fronts import Constraint
from game.solver.grading.cellsets import CellSets
from game.solver.odds import Odds, odds_from_constraints


def odds_of(sets: CellSets, opened: int, safe_left: int, traps_left: int) -> Odds:
    """Return the odds of the cells not yet proved, from all the clues together.

    `safe_left` and `traps_left` are the safe cells and the traps that are not yet proved.
    """
    undecided = safe_left | traps_left
    traps_around = counts_around(sets, traps_left)
    constraints = constraints_of(sets, opened, undecided, traps_around)
    return odds_from_constraints(constraints, sets.members(undecided), traps_left.bit_count())


def constraints_of(
    sets: CellSets, opened: int, undecided: int, loads: Sequence[int]
) -> list[Constraint]:
    """Return one constraint for each open cell that has undecided neighbours.

    `opened` is the set of open cells, and `undecided` the set of covered cells that are not yet
    proved. `loads[index]` is the load in the undecided neighbours of the open cell at `index`.
    """
    is_undecided = sets.flags(undecided)
    offsets = sets.grid.offsets  # from a cell's index to those of its neighbours
    beside_undecided = opened & sets.grow(undecided)
    constraints: list[Constraint] = []
    for index in sets.members(beside_undecided):
        cells = [index + offset for offset in offsets if is_undecided[index + offset]]
        constraints.append((loads[index], tuple(cells)))
    return constraints


def counts_around(sets: CellSets, cells: int) -> bytes:
    """Return an array that has, at each cell's index, how many of its neighbours are in `cells`."""
    return sets.grid.count_around(sets.flags(cells))
