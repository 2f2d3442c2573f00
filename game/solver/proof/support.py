"""Checks whether some clues prove a fact about a cell, and finds a small set of clues that does.

A *fact* says that a cell has, or lacks, a *content*: it is a trap, a treasure or empty. To check
that a cell is no trap, we suppose that it is one, and see whether any *layout* (a way to fill the
cells) still fits the clues. The answer is a bare yes or no, with no reasoning to show to a player.

A *clue* is a *number*, which an open cell shows, or the *total*, which counts for the whole board.
Its `need` is the *load* that its `cells` hold between them. A load is a count of traps. Under the
*hunt* rules, where numbers count treasures too, that count is packed into the same int. A content
is the load of a single cell: 0 for an empty one, and 1 for a trap.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from game.solver.counting.budget import Budget, OverBudget
from game.solver.counting.fronts import Constraint, Front, split_into_fronts
from game.solver.counting.loads import TRAPS_ONLY, CountingTables, unpack
from game.solver.proof.layers import Fact
from game.solver.proof.steps import Cells, Clue, clues_by_cell, numbers_and_total

_BUDGET_STEPS = 150_000  # for all the checks of one ProofChecker
_STEPS_PER_CLUE = 4  # what one check costs for each of its clues, on top of the counting


class ProofChecker:
    """Checks facts, and charges all of the work to one budget of its own.

    `tables` says what the clues count: TRAPS_ONLY, or WITH_TREASURES in a hunt.
    """

    def __init__(self, tables: CountingTables = TRAPS_ONLY) -> None:
        self._budget = Budget(_BUDGET_STEPS)
        self._tables = tables
        self._loads_by_front: dict[frozenset[Constraint], list[int]] = {}

    def proves(self, clues: Sequence[Clue], fact: Fact) -> bool:
        """Return whether these clues prove the fact. Raise OverBudget if the budget runs out."""
        if fact.has_content:
            to_rule_out = [content for content in self._tables.contents if content != fact.content]
        else:
            to_rule_out = [fact.content]
        return not any(self._could_hold(fact.cell, content, clues) for content in to_rule_out)

    def trimmed(self, clues: Sequence[Clue], fact: Fact) -> list[Clue]:
        """Given clues that prove the fact, return those of them that are needed.

        Each clue, from last to first, is dropped if the rest still prove the fact. If the budget
        runs out, the clues not yet tried are all kept.
        """
        kept = list(clues)
        with suppress(OverBudget):
            for dropped in reversed(range(len(kept))):
                fewer = kept[:dropped] + kept[dropped + 1 :]
                if self.proves(fewer, fact):
                    kept = fewer
        return kept

    def nearby_support(self, numbers: Sequence[Clue], fact: Fact) -> list[Clue] | None:
        """Return a few numbers near a fact's cell that prove it, or None if numbers alone do not.

        Raise OverBudget if the budget runs out before any such numbers are found.
        """
        for nearby in _widening_rings(numbers, fact.cell):
            if self.proves(nearby, fact):
                return self.trimmed(nearby, fact)
        return None

    def extended_to_proof(
        self, starting_clues: Sequence[Clue], all_clues: Sequence[Clue], fact: Fact
    ) -> list[Clue]:
        """Add numbers to `starting_clues` until they prove the fact, and return them `trimmed`.

        If that fails, or the budget runs out, trim `all_clues` instead. The caller must know that
        `all_clues` prove the fact.
        """
        # Each list of totals has one clue or none.
        numbers, totals = numbers_and_total(all_clues)
        starting_numbers, starting_totals = numbers_and_total(starting_clues)
        with suppress(OverBudget):
            for nearby in _widening_rings(numbers, fact.cell, first=starting_numbers):
                if self.proves(starting_totals + nearby, fact):
                    return self.trimmed(starting_totals + nearby, fact)
        others = [number for number in numbers if number not in starting_numbers]
        # The others go last, so that they are the first to be dropped.
        return self.trimmed(totals + starting_numbers + others, fact)

    def _could_hold(self, cell: int, content: int, clues: Sequence[Clue]) -> bool:
        """Return whether any layout that meets all these clues has this content in this cell.

        A *front* is a set of cells that numbers tie together, and a cell in no front is *loose*.
        Fronts affect each other only through the total: the loose cells must hold whatever part of
        its load the fronts do not.
        """
        numbers, totals = numbers_and_total(clues)
        supposition = (content, Cells([cell]))  # a constraint is a load and the cells that hold it
        constraints = [supposition, *((number.need, number.cells) for number in numbers)]
        self._budget.spend(_STEPS_PER_CLUE * (len(constraints) + len(totals)))
        fronts = split_into_fronts(constraints)
        if not all(self._loads_of(front) for front in fronts):
            return False
        if not totals:
            return True
        (total,) = totals
        loads = {0}  # every load that the fronts so far can hold between them
        for front in fronts:
            front_loads = self._loads_of(front)
            loads = {load + more for load in loads for more in front_loads}
        loose = len(total.cells) - sum(front.size for front in fronts)
        return any(_have_room_for(loose, total.need - load) for load in loads)

    def _loads_of(self, front: Front) -> list[int]:
        """Return every load that a front can hold. There is none if its numbers conflict."""
        key = frozenset(front.constraints)
        if key not in self._loads_by_front:
            self._loads_by_front[key] = list(front.count(self._budget, self._tables))
        return self._loads_by_front[key]


def _have_room_for(cell_count: int, load: int) -> bool:
    """Return whether `cell_count` cells can hold exactly this load."""
    traps, empty, treasures = unpack(load, cell_count)
    return traps >= 0 and empty >= 0 and treasures >= 0


def _widening_rings(
    numbers: Sequence[Clue], cell: int, first: Sequence[Clue] = ()
) -> Iterator[list[Clue]]:
    """Yield ever longer lists of numbers, spreading outwards one ring at a time.

    The first list is `first` or, if that is empty, the numbers that touch the cell. Each later
    list adds the numbers that share a covered cell with a number in the list before it.
    """
    touching = clues_by_cell(numbers)
    chosen: dict[int, Clue] = {}  # by `at`, the index of the open cell that shows the number
    ring = list(first) if first else touching.get(cell, [])
    while ring:
        chosen |= {number.at: number for number in ring}
        yield list(chosen.values())
        edge = sorted({index for number in ring for index in number.cells})
        ring = [number for index in edge for number in touching[index] if number.at not in chosen]
