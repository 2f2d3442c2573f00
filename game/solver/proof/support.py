"""Checks whether some clues prove a cell, and finds a set of them with none to spare.

The check gives no reasons. To see whether clues prove a cell safe, it adds the clue "this cell is
a trap" and counts the layouts that fit. If there are none, the cell is safe. Throughout,
`otherwise` lists the kinds that the cell would be if the claim were false: [TRAP_LOAD] for a safe
cell, or [TRAP_LOAD, EMPTY_LOAD] for a treasure.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from game.solver.counting.budget import Budget, OverBudget
from game.solver.counting.fronts import Constraint, Front, split_into_fronts
from game.solver.counting.loads import TRAPS_ONLY, Contents, unpack
from game.solver.proof.steps import Cells, Clue, clues_by_cell, numbers_and_total

PROOF_BUDGET = 150_000

_STEPS_PER_CLUE = 4  # what it costs the budget to sort one clue into its front


class ProofChecker:
    def __init__(self, budget: Budget, contents: Contents = TRAPS_ONLY) -> None:
        self._budget = budget
        self._contents = contents
        self._loads_by_front: dict[frozenset[Constraint], list[int]] = {}

    def proves(self, clues: Sequence[Clue], cell: int, otherwise: Sequence[int]) -> bool:
        """Return whether these clues leave the cell none of the kinds in `otherwise`."""
        return not any(self._fits([Clue(cell, kind, Cells([cell])), *clues]) for kind in otherwise)

    def trimmed(self, clues: Sequence[Clue], cell: int, otherwise: Sequence[int]) -> list[Clue]:
        """Return the clues without each one that the proof can do without, trying the last first.

        If the budget runs out, the untried clues are kept, so the result still proves the cell.
        """
        kept = list(clues)
        with suppress(OverBudget):
            for spare in reversed(range(len(kept))):
                fewer = kept[:spare] + kept[spare + 1 :]
                if self.proves(fewer, cell, otherwise):
                    kept = fewer
        return kept

    def nearby_support(
        self, numbers: Sequence[Clue], cell: int, otherwise: Sequence[int]
    ) -> list[Clue] | None:
        """Return a few numbers around the cell that prove it, or None if numbers alone do not."""
        for nearby in _widening_rings(numbers, [], cell):
            if self.proves(nearby, cell, otherwise):
                return self.trimmed(nearby, cell, otherwise)
        return None

    def completed(
        self, likely: Sequence[Clue], clues: Sequence[Clue], cell: int, otherwise: Sequence[int]
    ) -> list[Clue]:
        """Return clues that prove the cell, none spare, by adding to some likely ones.

        All the `clues` together must prove it.
        """
        numbers, total = numbers_and_total(clues)
        likely_numbers, likely_total = numbers_and_total(likely)
        with suppress(OverBudget):
            for nearby in _widening_rings(numbers, likely_numbers, cell):
                if self.proves(likely_total + nearby, cell, otherwise):
                    return self.trimmed(likely_total + nearby, cell, otherwise)
        others = [number for number in numbers if number not in likely_numbers]
        return self.trimmed(total + likely_numbers + others, cell, otherwise)

    def _fits(self, clues: Sequence[Clue]) -> bool:
        """Return whether any layout meets all these clues.

        A front is a set of cells tied together by numbers, and a load is what they hold in all.
        Fronts affect each other only through the total. It is met if the fronts can take loads
        that leave an amount which the loose cells, those in no front, can hold.
        """
        self._budget.spend(_STEPS_PER_CLUE * len(clues))
        numbers, totals = numbers_and_total(clues)
        fronts = split_into_fronts([(number.need, number.cells) for number in numbers])
        if not all(self._loads_of(front) for front in fronts):
            return False
        if not totals:
            return True
        (total,) = totals
        loads = {0}
        for front in fronts:
            front_loads = self._loads_of(front)
            loads = {load + more for load in loads for more in front_loads}
        loose = len(total.cells) - sum(front.size for front in fronts)
        return any(min(unpack(total.need - load, loose)) >= 0 for load in loads)

    def _loads_of(self, front: Front) -> list[int]:
        """Return every load that a front can hold. There is none if its numbers conflict."""
        key = frozenset(front.constraints)
        if key not in self._loads_by_front:
            self._loads_by_front[key] = list(front.count(self._budget, self._contents))
        return self._loads_by_front[key]


def _widening_rings(
    numbers: Sequence[Clue], first: Sequence[Clue], cell: int
) -> Iterator[list[Clue]]:
    """Yield ever longer lists of numbers, each adding those that share a cell with the last.

    The lists begin with `first`, or if that is empty with the numbers that touch the cell.
    """
    touching = clues_by_cell(numbers)
    chosen: dict[int, Clue] = {}
    ring = list(first) if first else touching.get(cell, [])
    while ring:
        chosen |= {number.at: number for number in ring}
        yield list(chosen.values())
        edge = sorted({each for number in ring for each in number.cells})
        ring = [number for each in edge for number in touching[each] if number.at not in chosen]
