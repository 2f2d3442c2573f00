"""Checking whether some clues prove a claim about a cell, and finding few clues that do.

A *clue* says that some covered cells hold a certain *load* between them, which is the clue's
`need`. A load is a count of traps, or in a hunt of traps and treasures packed in one int, so one
cell's load is EMPTY_LOAD, TRAP_LOAD or TREASURE_LOAD (see counting/loads.py). A clue is either a
*number*, which an open cell shows, or the *total*, which counts for the whole board.

A claim is given as a cell's index and `to_rule_out`, the loads that the cell must be shown not to
have: [TRAP_LOAD] to prove it safe, or [TRAP_LOAD, EMPTY_LOAD] to prove it a treasure. To rule out
a trap, we add the clue "this cell is a trap", and check that no layout then fits. That gives a yes
or a no, and no reasoning to show to a player.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from game.solver.counting.budget import Budget, OverBudget
from game.solver.counting.fronts import Constraint, Front, split_into_fronts
from game.solver.counting.loads import TRAPS_ONLY, Contents, unpack
from game.solver.proof.steps import Cells, Clue, clues_by_cell, numbers_and_total

PROOF_BUDGET_STEPS = (
    150_000  # steps of counting, for the Budget that a caller gives to a ProofChecker
)

_STEPS_PER_CLUE = 4  # what one check costs for each of its clues, on top of the counting


class ProofChecker:
    """Checks claims, and charges all of the work to one budget.

    `contents` says what the clues count: TRAPS_ONLY, or WITH_TREASURES in a hunt.
    """

    def __init__(self, budget: Budget, contents: Contents = TRAPS_ONLY) -> None:
        self._budget = budget
        self._contents = contents
        self._loads_by_front: dict[frozenset[Constraint], list[int]] = {}

    def proves(self, clues: Sequence[Clue], cell: int, to_rule_out: Sequence[int]) -> bool:
        """Return whether these clues prove the claim. Raise OverBudget if the budget runs out."""
        for load in to_rule_out:
            supposition = Clue(at=cell, number=load, cells=Cells([cell]))
            if self._fits([supposition, *clues]):
                return False
        return True

    def trimmed(self, clues: Sequence[Clue], cell: int, to_rule_out: Sequence[int]) -> list[Clue]:
        """Given clues that prove the claim, return those of them that are needed.

        Each clue, from last to first, is dropped if the rest still prove the claim. If the budget
        runs out, the clues not yet tried are all kept.
        """
        kept = list(clues)
        with suppress(OverBudget):
            for dropped in reversed(range(len(kept))):
                fewer = kept[:dropped] + kept[dropped + 1 :]
                if self.proves(fewer, cell, to_rule_out):
                    kept = fewer
        return kept

    def nearby_support(
        self, numbers: Sequence[Clue], cell: int, to_rule_out: Sequence[int]
    ) -> list[Clue] | None:
        """Return a few numbers near the cell that prove the claim, or None if numbers alone do not.

        Raise OverBudget if the budget runs out before any such numbers are found.
        """
        for nearby in _widening_rings(numbers, [], cell):
            if self.proves(nearby, cell, to_rule_out):
                return self.trimmed(nearby, cell, to_rule_out)
        return None

    def extended_to_proof(
        self,
        starting_clues: Sequence[Clue],
        all_clues: Sequence[Clue],
        cell: int,
        to_rule_out: Sequence[int],
    ) -> list[Clue]:
        """Add numbers to `starting_clues` until they prove the claim, and return them `trimmed`.

        If that fails, or the budget runs out, trim `all_clues` instead. The caller must know that
        those prove the claim.
        """
        # Each list of totals has one clue or none.
        numbers, totals = numbers_and_total(all_clues)
        starting_numbers, starting_totals = numbers_and_total(starting_clues)
        with suppress(OverBudget):
            for nearby in _widening_rings(numbers, starting_numbers, cell):
                if self.proves(starting_totals + nearby, cell, to_rule_out):
                    return self.trimmed(starting_totals + nearby, cell, to_rule_out)
        others = [number for number in numbers if number not in starting_numbers]
        # The others go last, so that they are the first to be dropped.
        return self.trimmed(totals + starting_numbers + others, cell, to_rule_out)

    def _fits(self, clues: Sequence[Clue]) -> bool:
        """Return whether any layout meets all these clues.

        A *front* is a set of cells that numbers tie together, and a cell in no front is *loose*.
        Fronts affect each other only through the total: whatever they do not hold between them,
        the loose cells must.
        """
        self._budget.spend(_STEPS_PER_CLUE * len(clues))
        numbers, totals = numbers_and_total(clues)
        fronts = split_into_fronts([(number.need, number.cells) for number in numbers])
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
        return any(_can_hold(loose, total.need - load) for load in loads)

    def _loads_of(self, front: Front) -> list[int]:
        """Return every load that a front can hold. There is none if its numbers conflict."""
        key = frozenset(front.constraints)
        if key not in self._loads_by_front:
            self._loads_by_front[key] = list(front.count(self._budget, self._contents))
        return self._loads_by_front[key]


def _can_hold(cell_count: int, load: int) -> bool:
    """Return whether so many cells can hold exactly this load."""
    traps, empty, treasures = unpack(load, cell_count)
    return traps >= 0 and empty >= 0 and treasures >= 0


def _widening_rings(
    numbers: Sequence[Clue], first: Sequence[Clue], cell: int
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
