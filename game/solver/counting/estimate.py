"""Estimated odds, for a position that is too hard to count exactly.

The estimate counts each front alone, and lets the average density of traps stand in for the total.
It cuts a front that is too hard into overlapping *pieces*, of a few constraints each.

Each shortcut only ignores some of what is known. It may let in a layout that does not really fit,
but it never rules out a layout that does. So a cell that the estimate calls certain really is
certain, though the estimate may miss other certain cells.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from game.model.errors import ImpossiblePosition
from game.solver.counting.budget import Budget, OverBudget
from game.solver.counting.fronts import Constraint, Front, split_into_fronts

# An estimated chance is a whole number out of SCALE. Only a certainty is 0 or SCALE.
SCALE = 1000

_CONSTRAINTS_PER_PIECE = 12


def estimate(
    constraints: Sequence[Constraint], cells: Sequence[int], traps: int, steps: int
) -> dict[int, int]:
    """Return each cell's chance of a trap, out of SCALE, when `cells` hold `traps` in all."""
    if traps == 0:
        return dict.fromkeys(cells, 0)
    if traps == len(cells):
        return dict.fromkeys(cells, SCALE)

    # Start with the roughest figure: each constraint's traps, spread evenly over its cells.
    chances: dict[int, int] = {}
    for its_traps, its_cells in constraints:
        _set_chances(chances, dict.fromkeys(its_cells, its_traps), len(its_cells))

    # Improve those figures by counting, from the smallest front up, while the budget lasts.
    density = _scaled(traps, len(cells))
    budget = Budget(steps)
    with suppress(OverBudget):
        for front in sorted(split_into_fronts(constraints), key=lambda front: front.size):
            for piece in counted_pieces(front, budget):
                weights, total = _weigh_alone(piece, density)
                _set_chances(chances, weights, total)

    # The cells in no constraint share the traps that the others are not expected to hold.
    loose = [cell for cell in cells if cell not in chances]
    if loose:
        left_over = traps * SCALE - sum(chances.values())
        chances.update(dict.fromkeys(loose, _short_of_certain(left_over // len(loose))))
    return {cell: chances[cell] for cell in cells}


def counted_pieces(front: Front, budget: Budget) -> Iterator[Front]:
    """Count a front and yield it or, if that takes over a quarter of the budget, pieces of it."""
    quarter = budget.steps // 4
    allowance = Budget(quarter)
    try:
        front.count(allowance)
    except OverBudget:
        budget.spend(quarter)
    else:
        budget.spend(quarter - allowance.steps)
        yield front
        return

    for start in range(0, len(front.constraints), _CONSTRAINTS_PER_PIECE // 2):
        stretch = front.constraints[start : start + _CONSTRAINTS_PER_PIECE]
        for piece in split_into_fronts(stretch):
            piece.count(budget)
            yield piece


def _weigh_alone(front: Front, density: int) -> tuple[dict[int, int], int]:
    """Return a weight for each cell of a counted front, and the total that they are out of.

    Suppose that each cell, independently, were a trap with the chance `density` out of SCALE.
    Then each further trap multiplies a layout's worth by `density / (SCALE - density)`.
    """
    if not front.ways:
        raise ImpossiblePosition("no layout fits these numbers")
    fewest = min(front.ways)
    most = max(front.ways)
    worth = {
        traps: density ** (traps - fewest) * (SCALE - density) ** (most - traps)
        for traps in front.ways
    }
    total = sum(ways * worth[traps] for traps, ways in front.ways.items())
    return front.weigh_cells(worth), total


def _set_chances(chances: dict[int, int], weights: dict[int, int], total: int) -> None:
    """Set each cell's chance to its weight out of `total`, unless it is already certain."""
    for cell, weight in weights.items():
        if chances.get(cell) not in (0, SCALE):
            chances[cell] = _scaled(weight, total)


def _scaled(part: int, whole: int) -> int:
    """Return a fraction as a chance out of SCALE, never rounding it to 0 or to SCALE."""
    if part == 0:
        return 0
    if part == whole:
        return SCALE
    return _short_of_certain(part * SCALE // whole)


def _short_of_certain(chance: int) -> int:
    return min(SCALE - 1, max(1, chance))
