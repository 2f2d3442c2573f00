"""Joining fronts, and the cells that touch no clue, under the total load."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import comb, perm

from game.solver.counting.budget import Budget, OverBudget
from game.solver.counting.fronts import Constraint, split_into_fronts
from game.solver.counting.loads import TRAP_LOAD, TRAPS_ONLY, TREASURE_LOAD, Contents, unpack

# Longer integers are slow to work with, and of no use to anyone as a printed fraction.
_MOST_BITS = 2000


class LayoutCounter:
    """Counts the layouts that fit, in proportion. `total` is 0 if none does."""

    def __init__(
        self,
        rules: Sequence[Constraint],
        cells: int,
        load: int,
        budget: Budget,
        contents: Contents = TRAPS_ONLY,
    ) -> None:
        self.load = load
        self.fronts = split_into_fronts(rules)
        self.loose = cells  # how many cells touch no clue

        # Before each front, and after the last: the layouts so far by their load.
        self._so_far = [{0: 1}]
        for front in self.fronts:
            self.loose -= front.size
            self._so_far.append(self._join(self._so_far[-1], front.count(budget, contents), budget))
        self._worth = self._loose_worth()
        self.total = 0
        self._loose_weights = {TRAP_LOAD: 0, TREASURE_LOAD: 0}
        for used, value in self._worth.items():
            weight = self._so_far[-1][used] * value
            self.total += weight
            if self.loose:
                treasures, traps = divmod(load - used, TREASURE_LOAD)
                self._loose_weights[TRAP_LOAD] += weight * traps // self.loose
                self._loose_weights[TREASURE_LOAD] += weight * treasures // self.loose
        if self.total.bit_length() > _MOST_BITS:
            raise OverBudget

    def weigh(self, cells: Iterable[int], kind: int = TRAP_LOAD) -> dict[int, int]:
        """The chance, out of `total`, that each of these cells and each cell of a front is of
        this kind."""
        weights = dict.fromkeys(cells, self._loose_weights[kind])
        worth_after = self._worth
        for number in reversed(range(len(self.fronts) if self.total else 0)):
            front, before = self.fronts[number], self._so_far[number]
            own_worth = dict.fromkeys(front.ways, 0)
            worth_before = dict.fromkeys(before, 0)
            for used, layouts in before.items():
                for more, times in front.ways.items():
                    if value := worth_after.get(used + more):
                        own_worth[more] += layouts * value
                        worth_before[used] += times * value
            front.weigh_cells(own_worth, weights, kind)
            worth_after = worth_before
        return weights

    def least_weight(self) -> int:
        """That of the cell least likely to be a trap."""
        loose = [self._loose_weights[TRAP_LOAD]] if self.loose else []
        return min([*self.weigh(()).values(), *loose])

    def layout_count(self) -> int:
        """Of traps alone."""
        return sum(
            ways * comb(self.loose, self.load - used) for used, ways in self._so_far[-1].items()
        )

    def _join(self, before: dict[int, int], ways: dict[int, int], budget: Budget) -> dict[int, int]:
        budget.spend(len(before) * len(ways))
        joined: dict[int, int] = {}
        for used, layouts in before.items():
            for more, times in ways.items():
                if used + more <= self.load:
                    joined[used + more] = joined.get(used + more, 0) + layouts * times
        return joined

    def _loose_worth(self) -> dict[int, int]:
        """By the load on the fronts, a number in proportion to the ways to place the rest.

        The multinomials themselves run to thousands of digits on a large board.
        """
        rests = {}
        for used in self._so_far[-1]:
            if (rest := unpack(self.load - used, self.loose))[1] >= 0:
                rests[used] = rest
        if not rests:
            return {}
        most_traps, most_empty, most_treasures = map(max, zip(*rests.values(), strict=True))
        return {
            used: (self.loose or 1)  # so that one loose cell's share is a whole number
            * perm(most_traps, most_traps - traps)
            * perm(most_empty, most_empty - empty)
            * perm(most_treasures, most_treasures - treasures)
            for used, (traps, empty, treasures) in rests.items()
        }

    def layouts(self, loose_cells: Sequence[int]) -> list[tuple[int, ...]]:
        """Every layout that fits, as the cells that hold its traps. Ask only if they are few."""
        partial = [
            some
            for used in self._so_far[-1]
            for some in combinations(loose_cells, self.load - used)
        ]
        for number in reversed(range(len(self.fronts))):
            front, before = self.fronts[number], self._so_far[number]
            partial = [
                placed + some
                for placed in partial
                for more in front.ways
                if self.load - len(placed) - more in before
                for some in front.layouts(more)
            ]
        return partial
