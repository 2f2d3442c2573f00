"""Odds for a position that is too hard to count whole.

Everything here reasons from some of the clues, so what it finds certain is certain.
"""

from collections.abc import Iterable, Sequence

from game.model.errors import ImpossiblePosition
from game.solver.counting.budget import Budget, OverBudget
from game.solver.counting.fronts import Constraint, Front, split_into_fronts

SCALE = 1000

# A front that is too hard is cut into pieces of this many neighbouring clues.
_PIECE = 12


def estimate(
    rules: Sequence[Constraint], cells: Sequence[int], traps: int, steps: int
) -> dict[int, int]:
    """Each cell's chance of a trap, out of SCALE."""
    if traps in (0, len(cells)):
        return dict.fromkeys(cells, SCALE if traps else 0)
    weights: dict[int, int] = {}
    for need, around in rules:  # the roughest figure, for cells that the budget does not reach
        _merge(weights, dict.fromkeys(around, need), len(around))

    density = _share(traps, len(cells))
    budget = Budget(steps)
    try:
        for front in sorted(split_into_fronts(rules), key=lambda front: front.size):
            for piece in counted_pieces(front, budget):
                _merge(weights, *_weigh_alone(piece, density))
    except OverBudget:
        pass

    loose = len(cells) - len(weights)
    left = traps * SCALE - sum(weights.values())
    loose_weight = min(SCALE - 1, max(1, left // loose)) if loose else 0
    return dict.fromkeys(cells, loose_weight) | weights


def counted_pieces(front: Front, budget: Budget) -> Iterable[Front]:
    """The front itself if a share of the budget can count it, else overlapping pieces of it."""
    allowance = Budget(share := budget.steps // 4)
    try:
        front.count(allowance)
    except OverBudget:
        budget.spend(share)
    else:
        budget.spend(share - allowance.steps)
        return [front]

    def counted(piece: Front) -> Front:
        piece.count(budget)
        return piece

    starts = range(0, len(front.rules), _PIECE // 2)
    return map(
        counted,
        (piece for at in starts for piece in split_into_fronts(front.rules[at : at + _PIECE])),
    )


def _weigh_alone(front: Front, density: int) -> tuple[dict[int, int], int]:
    """Weigh a front as if every cell were a trap with the same chance, whatever the others hold."""
    if not front.ways:
        raise ImpossiblePosition("no layout fits these numbers")
    fewest, most = min(front.ways), max(front.ways)
    worth = {
        traps: density ** (traps - fewest) * (SCALE - density) ** (most - traps)
        for traps in front.ways
    }
    weights: dict[int, int] = {}
    front.weigh_cells(worth, weights)
    return weights, sum(ways * worth[traps] for traps, ways in front.ways.items())


def _merge(weights: dict[int, int], better: dict[int, int], total: int) -> None:
    for cell, weight in better.items():
        if weights.get(cell) not in (0, SCALE):
            weights[cell] = _share(weight, total)


def _share(part: int, whole: int) -> int:
    if part in (0, whole):
        return SCALE if part else 0
    return min(SCALE - 1, max(1, part * SCALE // whole))
