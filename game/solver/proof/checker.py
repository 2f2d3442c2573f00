"""Checks whether some clues prove a fact, and finds a small set of clues that does.

To check that a cell is no trap, we suppose that it is one, and see whether any layout still fits.
The answer is a bare yes or no, with no reasoning to show to a player.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from game.solver.counting.budget import Budget, OverBudget
from game.solver.counting.fronts import Constraint, Front, split_into_fronts
from game.solver.counting.loads import TRAPS_ONLY, TREASURE_LOAD, CountingTables, unpack
from game.solver.counting.survey_counter import SurveyCounter
from game.solver.proof.clues import TOTAL, Cells, Clue, Fact, clues_by_cell, numbers_and_total

CHECKING_STEPS = 150_000
_STEPS_PER_CLUE = 4  # what one check costs for each of its clues, on top of the counting


class ProofChecker:
    """Checks facts, and charges all of the work to one budget of its own."""

    def __init__(self, tables: CountingTables = TRAPS_ONLY, steps: int = CHECKING_STEPS) -> None:
        self._budget = Budget(steps)
        self._tables = tables
        self._loads_by_front: dict[frozenset[Constraint], list[int]] = {}

    def proves(self, clues: Sequence[Clue], fact: Fact) -> bool:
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
        """Return a few numbers near a fact's cell that prove it, if numbers alone do."""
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
        """Return whether any layout that meets all these clues has this content in this cell."""
        numbers = [(content, Cells([cell]))]
        numbers += [(clue.need, clue.cells) for clue in clues if clue.is_number]
        lines = [(clue.need // TREASURE_LOAD, clue.cells) for clue in clues if clue.is_line]
        total = next(((clue.need, clue.cells) for clue in clues if clue.at == TOTAL), None)
        self._budget.spend(_STEPS_PER_CLUE * (1 + len(clues)))
        if lines:
            return SurveyCounter(numbers, lines, total, self._budget).total > 0
        fronts = split_into_fronts(numbers)
        if not all(self._loads_of(front) for front in fronts):
            return False
        if total is None:
            return True
        loads = {0}  # every load that the fronts so far can hold between them
        for front in fronts:
            front_loads = self._loads_of(front)
            loads = {load + more for load in loads for more in front_loads}
        total_load, cells = total
        loose = len(cells) - sum(front.size for front in fronts)
        return any(min(unpack(total_load - load, loose)) >= 0 for load in loads)

    def _loads_of(self, front: Front) -> list[int]:
        """Return every load that a front can hold. There is none if its numbers conflict."""
        key = frozenset(front.constraints)
        if key not in self._loads_by_front:
            self._loads_by_front[key] = list(front.count(self._budget, self._tables))
        return self._loads_by_front[key]


def _widening_rings(
    numbers: Sequence[Clue], cell: int, first: Sequence[Clue] = ()
) -> Iterator[list[Clue]]:
    """Yield ever longer lists of numbers, spreading outwards one ring at a time.

    The first list is `first` or, if that is empty, the numbers that touch the cell. Each later
    list adds the numbers that share a covered cell with a number in the list before it.
    """
    touching = clues_by_cell(numbers)
    chosen: dict[int, Clue] = {}
    ring = list(first) if first else touching.get(cell, [])
    while ring:
        chosen |= {number.at: number for number in ring}
        yield list(chosen.values())
        edge = sorted({index for number in ring for index in number.cells})
        ring = [number for index in edge for number in touching[index] if number.at not in chosen]
