"""Joining fronts, and the cells that touch no clue, under the total number of traps."""

from collections.abc import Sequence
from itertools import combinations
from math import comb, perm

from game.solver.counting.budget import Budget, OverBudget
from game.solver.counting.fronts import Front, Rule, split

# Longer integers are slow to work with, and of no use to anyone as a printed fraction.
_MOST_BITS = 2000


class Tally:
    """The exact chance of a trap in each cell, as its weight out of `total`.

    `total` is 0 if no layout fits.
    """

    def __init__(self, rules: Sequence[Rule], cells: int, traps: int, budget: Budget) -> None:
        self.traps = traps
        self.fronts = split(rules)
        self.loose = cells  # how many cells touch no clue
        self.weights: dict[int, int] = {}  # for the cells that touch one
        self.loose_weight = 0
        self.total = 0

        # Before each front, and after the last: the layouts so far by their number of traps.
        self._so_far = [{0: 1}]
        for front in self.fronts:
            self.loose -= front.size
            self._so_far.append(self._join(self._so_far[-1], front.count(budget), budget))
        worth = self._loose_worth()
        for used, value in worth.items():
            weight = self._so_far[-1][used] * value
            self.total += weight
            if self.loose:
                self.loose_weight += weight * (traps - used) // self.loose
        if self.total.bit_length() > _MOST_BITS:
            raise OverBudget
        if self.total:
            for number in reversed(range(len(self.fronts))):
                worth = self._weigh_front(self.fronts[number], self._so_far[number], worth)

    def layout_count(self) -> int:
        return sum(
            ways * comb(self.loose, self.traps - used) for used, ways in self._so_far[-1].items()
        )

    def _join(self, before: dict[int, int], ways: dict[int, int], budget: Budget) -> dict[int, int]:
        budget.spend(len(before) * len(ways))
        joined: dict[int, int] = {}
        for used, layouts in before.items():
            for more, times in ways.items():
                if used + more <= self.traps:
                    joined[used + more] = joined.get(used + more, 0) + layouts * times
        return joined

    def _loose_worth(self) -> dict[int, int]:
        """By the traps on the fronts, a number in proportion to the ways to place the rest.

        The binomials themselves run to thousands of digits on a large board.
        """
        loose, traps = self.loose, self.traps
        counts = [traps - used for used in self._so_far[-1] if traps - used <= loose]
        if not counts:
            return {}
        fewest, most = min(counts), max(counts)
        scale = loose or 1  # so that one loose cell's share is a whole number
        return {
            traps - count: scale * perm(loose - fewest, count - fewest) * perm(most, most - count)
            for count in counts
        }

    def _weigh_front(
        self, front: Front, before: dict[int, int], worth_after: dict[int, int]
    ) -> dict[int, int]:
        """Weigh one front's cells. Returns the worth of each count of traps before it."""
        own_worth = dict.fromkeys(front.ways, 0)
        worth_before = dict.fromkeys(before, 0)
        for used, layouts in before.items():
            for more, times in front.ways.items():
                if value := worth_after.get(used + more):
                    own_worth[more] += layouts * value
                    worth_before[used] += times * value
        front.weigh_cells(own_worth, self.weights)
        return worth_before

    def layouts(self, loose_cells: Sequence[int]) -> list[tuple[int, ...]]:
        """Every layout that fits, as the cells that hold its traps. Ask only if they are few."""
        partial = [
            some
            for used in self._so_far[-1]
            for some in combinations(loose_cells, self.traps - used)
        ]
        for number in reversed(range(len(self.fronts))):
            front, before = self.fronts[number], self._so_far[number]
            partial = [
                placed + some
                for placed in partial
                for more in front.ways
                if self.traps - len(placed) - more in before
                for some in front.layouts(more)
            ]
        return partial
