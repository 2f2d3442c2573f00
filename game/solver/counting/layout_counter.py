"""Counting the layouts of a whole board, given its constraints and its total load.

A covered cell in no constraint is *loose*. Only the board's total ties the fronts and the loose
cells to each other: whatever the fronts do not hold, the loose cells must.

Say that this board has 2 traps, and the letters are covered:

    1 a 1 d g       a to f are a front, which has 2 layouts with one trap (a or b)
    c b e f h       and 3 with two traps (c, and one of d, e and f). g and h are loose.

A layout of the front with one trap leaves a trap for g or h, so it stands for 2 layouts of the
board: that is its *worth*. A layout with two traps has a worth of 1. The *total* is therefore
2 * 2 + 3 * 1 = 7. A cell's *weight* is the part of the total in which it is a trap: 2 for a, and
3 for c. So their chances of a trap are 2/7 and 3/7.

On a large board the true worths run to thousands of digits. Only their ratios matter, so smaller
integers in the same ratios are used. The total and the weights are then in proportion to the
counts of layouts, and not equal to them.

When that is too hard
---------------------
The estimate counts each front alone, and lets the average density of traps stand in for the total.
It cuts a front that is too hard into overlapping *pieces*, of a few constraints each.

Each shortcut only ignores some of what is known. It may let in a layout that does not really fit,
but it never rules out a layout that does. So a cell that the estimate calls certain really is
certain, though the estimate may miss other certain cells.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from math import comb, perm

from game.model.errors import ImpossiblePosition
from game.solver.counting import Budget, OverBudget
from game.solver.counting.fronts import (
    TRAP_LOAD,
    TRAPS_ONLY,
    TREASURE_LOAD,
    Constraint,
    CountingTables,
    Front,
    split_into_fronts,
    unpack,
)

# A longer total counts as over budget: it is slow to work with, and useless as a printed fraction.
_MOST_BITS = 2000

# An estimated chance is a whole number out of SCALE. Only a certainty is 0 or SCALE.
SCALE = 1000

_CONSTRAINTS_PER_PIECE = 12


class LayoutCounter:
    """The layouts of `cell_count` cells that meet the constraints and hold `load` in all.

    Making one does the counting. `total` is 0 if no layout fits.
    """

    def __init__(
        self,
        constraints: Sequence[Constraint],
        cell_count: int,
        load: int,
        budget: Budget,
        tables: CountingTables = TRAPS_ONLY,
    ) -> None:
        self.load = load
        self._loose_count = cell_count  # the loop subtracts each front's cells

        # `ways` says how many layouts the fronts so far have between them, for each load.
        ways = {0: 1}
        self._fronts = []  # each front, with `ways` for the fronts before it
        for front in split_into_fronts(constraints):
            self._loose_count -= front.size
            self._fronts.append((front, ways))
            ways = self._join(ways, front.count(budget, tables), budget)
        self._ways = ways  # by `on_fronts`, the load that all the fronts hold between them
        self._weigh_loose_cells()
        if self.total.bit_length() > _MOST_BITS:
            raise OverBudget

    def weigh(self, cells: Iterable[int], content: int = TRAP_LOAD) -> dict[int, int]:
        """Return the weights of these cells, and of every cell in a front.

        A front can weigh its own cells once it knows the worth of each of its loads: the ways to
        fill all the other fronts and the loose cells. `ways_before` has the ways for the earlier
        fronts. Going from the last front to the first builds up the ways for all the other cells.
        """
        weights = dict.fromkeys(cells, self._loose_weights[content])
        if not self.total:
            return weights
        # For each load on the fronts up to this one, the ways to fill all the other cells.
        worth_after = self._worth
        for front, ways_before in reversed(self._fronts):
            own_worth = dict.fromkeys(front.ways, 0)  # by the load on this front
            next_worth_after = dict.fromkeys(ways_before, 0)  # by the load on the earlier fronts
            for earlier_load, earlier_ways in ways_before.items():
                for own_load, own_ways in front.ways.items():
                    worth = worth_after.get(earlier_load + own_load)
                    if worth:
                        own_worth[own_load] += earlier_ways * worth
                        next_worth_after[earlier_load] += own_ways * worth
            weights.update(front.weigh_cells(own_worth, content))
            worth_after = next_worth_after
        return weights

    def trap_weights(self) -> list[int]:
        """Return the weight of a trap in each cell, without saying which cell is which."""
        loose = [self._loose_weights[TRAP_LOAD]] * self._loose_count
        return [*self.weigh(cells=()).values(), *loose]

    def layout_count(self) -> int:
        """Return the true count of the layouts that fit. This is only for TRAPS_ONLY."""
        return sum(
            ways * comb(self._loose_count, self.load - on_fronts)
            for on_fronts, ways in self._ways.items()
        )

    def layouts(self, loose_cells: Sequence[int]) -> list[tuple[int, ...]]:
        """Return every layout that fits, as the cells that hold its traps.

        This is only for TRAPS_ONLY, and only when `layout_count` is small. It fills the loose
        cells, and then each front from last to first. A front is given a count of traps only if the
        fronts before it can hold exactly the traps that would remain.
        """
        layouts: list[tuple[int, ...]] = []
        for on_fronts in self._ways:
            layouts.extend(combinations(loose_cells, self.load - on_fronts))
        for front, ways_before in reversed(self._fronts):
            longer: list[tuple[int, ...]] = []
            for placed in layouts:
                for traps in front.ways:
                    if self.load - len(placed) - traps in ways_before:
                        longer.extend(placed + own for own in front.layouts(traps))
            layouts = longer
        return layouts

    def _join(
        self, first: dict[int, int], second: dict[int, int], budget: Budget
    ) -> dict[int, int]:
        """Given the ways by load for two separate sets of cells, return those for their union."""
        budget.spend(len(first) * len(second))
        joined: dict[int, int] = {}
        for first_load, first_ways in first.items():
            for second_load, second_ways in second.items():
                load = first_load + second_load
                if load <= self.load:  # a quick sieve: the loose cells make the exact test
                    joined[load] = joined.get(load, 0) + first_ways * second_ways
        return joined

    def _weigh_loose_cells(self) -> None:
        """Find the worth of each load on the fronts, and from those the total and loose weights.

        The true worth is `loose! / (traps! * empty! * treasures!)`. We divide it by `loose!`, and
        multiply it by `most_traps! * most_empty! * most_treasures!`. Neither factor depends on the
        load, so the ratios do not change. (`most_traps` is the most traps that any load leaves for
        the loose cells, and so on.) That leaves short products such as `most_traps! / traps!`,
        which `perm` gives.
        """
        loose = self._loose_count
        left_over = []
        most_traps = most_empty = most_treasures = 0
        for on_fronts in self._ways:
            traps, empty, treasures = unpack(self.load - on_fronts, loose)
            # If the fronts have too many traps, the subtraction borrows from the treasures. That
            # makes `traps` huge, and so `empty` negative, as it is when the loose cells lack room.
            if empty >= 0:
                left_over.append((on_fronts, traps, empty, treasures))
                if traps > most_traps:
                    most_traps = traps
                if empty > most_empty:
                    most_empty = empty
                if treasures > most_treasures:
                    most_treasures = treasures

        self.total = 0
        self._worth = {}
        self._loose_weights = {TRAP_LOAD: 0, TREASURE_LOAD: 0}  # the same for every loose cell
        shares = loose or 1  # a factor that makes one loose cell's share of a worth a whole number
        for on_fronts, traps, empty, treasures in left_over:
            share = (
                perm(most_traps, most_traps - traps)
                * perm(most_empty, most_empty - empty)
                * perm(most_treasures, most_treasures - treasures)
            )
            self._worth[on_fronts] = shares * share
            part = self._ways[on_fronts] * share
            self.total += part * shares
            self._loose_weights[TRAP_LOAD] += part * traps
            self._loose_weights[TREASURE_LOAD] += part * treasures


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
