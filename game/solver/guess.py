"""Choosing a cell when none is provably safe. The safest is not always the best."""

from collections.abc import Iterator

from game.model.position import Position
from game.solver.counting.budget import Budget, OverBudget
from game.solver.counting.layout_counter import LayoutCounter
from game.solver.endgame import best_dig
from game.solver.odds import COUNTING_BUDGET, Odds, undecided_part

_ENDGAME_LAYOUTS = 1000
_ENDGAME_STEPS = 60_000
_LOOKAHEAD_STEPS = 60_000
_LOOKAHEAD_CELLS = 2500

# A cell is a candidate if it is this safe, as a share of the safest.
_NEARLY_SAFEST = 0.9
_LOOSE_CANDIDATES = 10

# What it is worth, on top of survival, that a dig leads to a provably safe one.
_PROGRESS = 1.02


def best_guess(position: Position, odds: Odds) -> int:
    weights = odds.weights
    least = min(weights.values())
    if odds.treasure_weights is not None:  # looking ahead knows nothing of treasure
        return min(odds.richest([cell for cell, weight in weights.items() if weight == least]))
    if odds.exact and least < odds.total and len(weights) <= _LOOKAHEAD_CELLS:
        try:
            if choice := _Guesser(position, odds).choose():
                return choice
        except OverBudget:
            pass

    def unknown_neighbours(cell: int) -> int:
        return sum(
            weights.get(cell + step, odds.total) < odds.total for step in position.grid.offsets
        )

    # Of the safest cells, the one with the fewest unknown neighbours is likeliest to settle them.
    safest = (cell for cell, weight in weights.items() if weight == least)
    return min(safest, key=lambda cell: (unknown_neighbours(cell), cell))


class _Guesser:
    def __init__(self, position: Position, odds: Odds) -> None:
        self.offsets = position.grid.offsets
        self.rules, self.cells, self.traps = undecided_part(position, odds)
        self.tally = LayoutCounter(self.rules, len(self.cells), self.traps, Budget(COUNTING_BUDGET))
        self.front = {cell for _, cells in self.rules for cell in cells}
        self.loose = [cell for cell in self.cells if cell not in self.front]
        self.layouts = self.tally.layout_count()
        self.safe_in = {  # in how many of the layouts
            cell: self.layouts * (odds.total - odds.weights[cell]) // odds.total
            for cell in self.cells
        }

    def choose(self) -> int | None:
        """None if no dig can tell anything, so that only the risk matters."""
        if self.layouts <= _ENDGAME_LAYOUTS:
            try:
                layouts = self.tally.layouts(self.loose)
                return best_dig(layouts, self.cells, self.offsets, Budget(_ENDGAME_STEPS))
            except OverBudget:
                pass
        budget = Budget(_LOOKAHEAD_STEPS)
        best, choice = 0.0, None
        try:
            for cell in self._candidates():
                if (promise := self._promise(cell, best, budget)) > best:
                    best, choice = promise, cell
        except OverBudget:
            pass
        return choice

    def _around(self, cell: int) -> list[int]:
        return [cell + step for step in self.offsets if cell + step in self.safe_in]

    def _candidates(self) -> list[int]:
        """The safest first. Of the cells off the fronts, only those in corners or near a front."""
        front = self.front

        def remoteness(cell: int) -> tuple[int, int]:
            around = self._around(cell)
            return sum(near not in front for near in around), len(around)

        cells = [*front, *sorted(self.loose, key=remoteness)[:_LOOSE_CANDIDATES]]
        safest = max(self.safe_in.values())
        cells = [cell for cell in cells if self.safe_in[cell] / safest >= _NEARLY_SAFEST]
        return sorted(cells, key=lambda cell: (-self.safe_in[cell], cell))

    def _promise(self, cell: int, to_beat: float, budget: Budget) -> float:
        """The chance to survive this dig and the next. It stops once it cannot beat the best."""
        hope = self.safe_in[cell] / self.layouts * _PROGRESS
        outcomes = self._outcomes(cell, budget)
        while hope > to_beat and (outcome := next(outcomes, None)):
            layouts, after = outcome
            if layouts == self.safe_in[cell]:
                return 0  # it can show only one number, so it tells nothing
            hope -= layouts / self.layouts * (_PROGRESS - _outlook(after))
        return hope

    def _outcomes(self, cell: int, budget: Budget) -> Iterator[tuple[int, LayoutCounter]]:
        """For each number that the cell can show: in how many layouts, and the odds then."""
        around = self._around(cell)
        unexplained = self.safe_in[cell]
        if not around:
            yield unexplained, self.tally
            return
        rules = [
            (need, [other for other in cells if other != cell] if cell in cells else cells)
            for need, cells in self.rules
        ]
        for number in range(len(around) + 1):
            budget.spend(4 * len(rules))
            after = LayoutCounter(
                [*rules, (number, around)], len(self.cells) - 1, self.traps, budget
            )
            if after.total:
                layouts = after.layout_count()
                yield layouts, after
                unexplained -= layouts
                if not unexplained:
                    return


def _outlook(after: LayoutCounter) -> float:
    """The chance that the safest dig survives, or more than 1 if no guess is needed."""
    least = after.least_weight()
    return 1 - least / after.total if 0 < least < after.total else _PROGRESS
