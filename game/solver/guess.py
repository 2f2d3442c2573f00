"""Choosing a cell to dig when none is provably safe.

The safest cell is not always the best, since a slightly riskier one may show a number that saves a
later guess. We use the first of these methods that applies and gives an answer:

1. If few layouts remain, we search every way that the game can go.
2. Otherwise we look one dig ahead, from each of the cells that are nearly the safest.
3. Failing that, we take one of the safest cells.

All three aim to clear the board. None reckons with the last treasure ending the game sooner.

The endgame
-----------
Each layout is equally likely, so the best dig is the one that goes on to win in the most of them.

A dig loses in the layouts that have a trap there. It splits the others into *parts*, by the number
that the cell would show, and the player learns which part the true layout is in. So a dig's wins
are the sum of its parts' wins, and a part's wins are those of its own best dig. A part with only
one layout is won, because the player then knows where every trap is.

Say that three layouts remain, and a cell is a trap in the first. If it shows 1 in the second and 2
in the third, digging it wins in two layouts. If it shows 1 in both, the dig tells nothing, and
another guess is still needed.

A set of layouts is an int here: bit N is set if the Nth layout is a member.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from game.model.position import Position
from game.solver.counting import Budget, OverBudget
from game.solver.counting.layout_counter import LayoutCounter
from game.solver.odds import COUNTING_BUDGET_STEPS, Odds, undecided_part

_MOST_COVERED_CELLS = 2500  # with more, methods 1 and 2 are not tried

_MOST_ENDGAME_LAYOUTS = 1000
_ENDGAME_STEPS = 60_000

_LOOKAHEAD_STEPS = 60_000
_STEPS_PER_CONSTRAINT = 4  # charged for setting up a LayoutCounter, on top of its counting

_NEARLY_SAFEST = 0.9  # if the safest cell is 80% safe, a candidate must be at least 72% safe
_LOOSE_CANDIDATES = 10  # cells that touch no number are all equally safe, and many
_CORNER_BONUS = 1.02  # a loose corner wins a little more often than one dig's look-ahead shows


def best_guess(position: Position, odds: Odds) -> int:
    weights = odds.weights
    least = min(weights.values())
    safest = [cell for cell, weight in weights.items() if weight == least]
    if position.rules.counts_treasure:  # methods 1 and 2 cannot read treasure numbers
        return min(odds.richest(safest))

    only_traps_left = least == odds.total
    if odds.exact and not only_traps_left and len(weights) <= _MOST_COVERED_CELLS:
        with suppress(OverBudget):
            choice = _Guesser(position, odds).choose()
            if choice is not None:
                return choice

    def unknown_neighbours(cell: int) -> int:
        covered = [other for other in position.grid.neighbours(cell) if other in weights]
        return sum(1 for other in covered if weights[other] < odds.total)

    # The fewer unknown neighbours a cell has, the likelier its number is to settle them.
    return min(safest, key=lambda cell: (unknown_neighbours(cell), cell))


class _Guesser:
    """Chooses by method 1 or 2, among the *undecided* cells, which may be traps or not."""

    def __init__(self, position: Position, odds: Odds) -> None:
        self.grid = position.grid
        self.constraints, self.cells, self.traps = undecided_part(position, odds)
        self.constrained = {cell for _, cells in self.constraints for cell in cells}
        self.loose = [cell for cell in self.cells if cell not in self.constrained]
        self.counter = LayoutCounter(
            self.constraints, len(self.cells), self.traps, Budget(COUNTING_BUDGET_STEPS)
        )
        self.layout_count = self.counter.layout_count()
        # For each undecided cell, in how many of the layouts it is safe.
        self.safe_in = {
            cell: self.layout_count * (odds.total - odds.weights[cell]) // odds.total
            for cell in self.cells
        }

    def choose(self) -> int | None:
        """Return the best cell, or None if no dig was found that tells anything."""
        if self.layout_count <= _MOST_ENDGAME_LAYOUTS:
            with suppress(OverBudget):
                layouts = self.counter.layouts(self.loose)
                return best_dig(layouts, self.cells, self.grid.offsets, Budget(_ENDGAME_STEPS))
        return self._look_ahead()

    def _look_ahead(self) -> int | None:
        """Return the candidate with the most promise, of those that the budget reaches."""
        budget = Budget(_LOOKAHEAD_STEPS)
        most_promise = 0.0
        choice = None
        with suppress(OverBudget):
            for cell in self._candidates():
                promise = self._promise(cell, most_promise, budget)
                if promise > most_promise:
                    most_promise = promise
                    choice = cell
        return choice

    def _candidates(self) -> list[int]:
        """Return the cells to look ahead from, the safest first.

        Of the loose cells we take those with the fewest loose neighbours, such as cells in corners
        or close to the numbers, because what they show is likeliest to prove something.
        """

        def remoteness(cell: int) -> tuple[int, int]:
            around = self._undecided_neighbours(cell)
            loose = [other for other in around if other not in self.constrained]
            return len(loose), len(around)

        cells = [*self.constrained, *sorted(self.loose, key=remoteness)[:_LOOSE_CANDIDATES]]
        highest = max(self.safe_in.values())
        nearly_safest = [cell for cell in cells if self.safe_in[cell] / highest >= _NEARLY_SAFEST]
        return sorted(nearly_safest, key=lambda cell: (-self.safe_in[cell], cell))

    def _promise(self, cell: int, to_beat: float, budget: Budget) -> float:
        """Return a cell's *promise*: roughly, the chance to survive both this dig and the next.

        It starts as the chance to survive this dig. Each number that the cell can show then takes
        off its chance times the next risk, so we can stop once the promise is down to `to_beat`.
        """
        is_corner = len(self.grid.neighbours(cell)) == 3
        bonus = _CORNER_BONUS if is_corner and cell not in self.constrained else 1
        promise = bonus * (self.safe_in[cell] / self.layout_count)
        if promise <= to_beat:
            return promise
        for layout_count, after in self._outcomes(cell, budget):
            if layout_count == self.safe_in[cell]:
                return 0  # it can show only one number, so it tells nothing
            promise -= bonus * (layout_count / self.layout_count) * _next_risk(after)
            if promise <= to_beat:
                break
        return promise

    def _outcomes(self, cell: int, budget: Budget) -> Iterator[tuple[int, LayoutCounter]]:
        """For each number that the cell can show, yield how many layouts give it, and them."""
        around = self._undecided_neighbours(cell)
        if not around:  # its number is already known
            yield self.safe_in[cell], self.counter
            return
        once_dug = [
            (need, [other for other in cells if other != cell]) for need, cells in self.constraints
        ]
        layouts_left = self.safe_in[cell]
        for traps_around in range(len(around) + 1):
            budget.spend(_STEPS_PER_CONSTRAINT * len(once_dug))
            constraints = [*once_dug, (traps_around, around)]
            after = LayoutCounter(constraints, len(self.cells) - 1, self.traps, budget)
            if after.total:  # some layout gives this number
                layout_count = after.layout_count()
                yield layout_count, after
                layouts_left -= layout_count
                if layouts_left == 0:  # no higher number is possible
                    return

    def _undecided_neighbours(self, cell: int) -> list[int]:
        return [other for other in self.grid.neighbours(cell) if other in self.safe_in]


def _next_risk(after: LayoutCounter) -> float:
    """Return the lowest risk on offer, blended with the second: two safe digs are worth more."""
    weights = sorted(weight for weight in after.trap_weights() if weight < after.total)
    lowest, second, *_ = *weights, 0, 0  # with only traps left, the game is won
    return (3 * lowest + second) / (4 * after.total)


class _Dig(NamedTuple):
    cell: int
    safe_in: int  # a set of layouts
    parts: list[int]  # for each number that it can show, the set of layouts in which it does


def best_dig(
    layouts: Sequence[Sequence[int]], cells: Sequence[int], offsets: Sequence[int], budget: Budget
) -> int | None:
    """Return the cell whose dig wins in the most layouts, or None if no dig wins in two or more.

    `cells` are those still in doubt, and each layout lists which of them are traps.
    """
    all_layouts = (1 << len(layouts)) - 1
    trap_in = dict.fromkeys(cells, 0)  # for each cell, the set of layouts in which it is a trap
    for bit, traps in enumerate(layouts):
        layout = 1 << bit
        for cell in traps:
            trap_in[cell] |= layout

    digs = []
    for cell in cells:
        safe_in = all_layouts & ~trap_in[cell]
        neighbours = [cell + offset for offset in offsets if cell + offset in trap_in]
        parts = _split_by_number(safe_in, [trap_in[neighbour] for neighbour in neighbours])
        digs.append(_Dig(cell, safe_in, parts))
    _, choice = _Search(budget).best(all_layouts, digs)
    return choice


def _split_by_number(layouts: int, trap_in_by_neighbour: list[int]) -> list[int]:
    """Split a set of layouts by how many of a cell's neighbours are traps."""
    by_number = [layouts]  # entry N has the layouts with N traps among the neighbours so far
    for trap_in in trap_in_by_neighbour:
        with_neighbour = [0] * (len(by_number) + 1)
        for number, part in enumerate(by_number):
            with_neighbour[number] |= part & ~trap_in
            with_neighbour[number + 1] |= part & trap_in
        by_number = with_neighbour
    return [part for part in by_number if part]


class _Search:
    """The search, which remembers each set of layouts that it has solved."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._known_wins: dict[int, int] = {}

    def best(self, layouts: int, digs: list[_Dig]) -> tuple[int, int | None]:
        """Return in how many of these layouts perfect play wins, and the cell that it digs first.

        A dig that can show only one number tells nothing, now or later, so it is dropped. A dig
        that tells something at no risk cannot be bettered, so it is taken at once.
        """
        self._budget.spend(len(digs))
        risky = []
        for dig in digs:
            safe_in = layouts & dig.safe_in
            if not _can_show_two_numbers(dig, safe_in):
                continue
            if safe_in == layouts:
                parts = (part & layouts for part in dig.parts)
                return sum(self._wins(part, digs) for part in parts if part), dig.cell
            risky.append(dig)
        risky.sort(key=lambda dig: (-(layouts & dig.safe_in).bit_count(), dig.cell))
        return self._best_risk(layouts, risky)

    def _best_risk(self, layouts: int, digs: list[_Dig]) -> tuple[int, int | None]:
        """Return the same as `best`, given digs that all carry some risk, the safest first.

        We start by supposing that a dig wins wherever it is safe, and take off its losses one part
        at a time. A dig is given up as soon as it cannot beat the best dig so far.
        """
        most_wins = 1  # any one layout can be won, by playing as if it were the true one
        choice = None
        for dig in digs:
            wins = (layouts & dig.safe_in).bit_count()
            for whole_part in dig.parts:
                if wins <= most_wins:
                    break
                part = whole_part & layouts
                if part:
                    losses = part.bit_count() - self._wins(part, digs)
                    wins -= losses
            if wins > most_wins:
                most_wins = wins
                choice = dig.cell
        return most_wins, choice

    def _wins(self, layouts: int, digs: list[_Dig]) -> int:
        if layouts.bit_count() == 1:
            return 1
        if layouts not in self._known_wins:
            wins, _ = self.best(layouts, digs)
            self._known_wins[layouts] = wins
        return self._known_wins[layouts]


def _can_show_two_numbers(dig: _Dig, layouts: int) -> bool:
    """Return whether these layouts, in all of which the dig is safe, span more than one part."""
    for part in dig.parts:
        shared = part & layouts
        if shared:
            return shared != layouts
    return False
