"""Finding a set of clues that proves a cell and has nothing to spare."""

from collections.abc import Sequence

from game.solver.counting.budget import Budget, OverBudget
from game.solver.counting.fronts import Constraint, split_into_fronts
from game.solver.counting.loads import TRAPS_ONLY, Contents, unpack
from game.solver.proof.steps import TOTAL, Cells, Clue, clues_by_cell


class ProofChecker:
    """Asks whether clues prove a cell, by looking for a layout in which it is otherwise."""

    def __init__(self, budget: Budget, contents: Contents = TRAPS_ONLY) -> None:
        self.budget = budget
        self.contents = contents
        self._loads: dict[frozenset[Constraint], list[int]] = {}

    def proves(self, clues: Sequence[Clue], cell: int, otherwise: Sequence[int]) -> bool:
        """Whether the cell can be of none of these kinds."""
        return not any(self.fits([Clue(cell, kind, Cells([cell])), *clues]) for kind in otherwise)

    def fits(self, clues: Sequence[Clue]) -> bool:
        """Whether any layout meets all these clues."""
        self.budget.spend(4 * len(clues))
        total = next((clue for clue in clues if clue.at == TOTAL), None)
        fronts = split_into_fronts([(clue.need, clue.cells) for clue in clues if clue.at != TOTAL])
        loads = {0}
        for front in fronts:
            key = frozenset(front.rules)
            if key not in self._loads:
                self._loads[key] = list(front.count(self.budget, self.contents))
            if not self._loads[key]:
                return False
            if total:
                loads = {load + more for load in loads for more in self._loads[key]}
        if total is None:
            return True
        loose = len(total.cells) - sum(front.size for front in fronts)
        return any(min(unpack(total.need - load, loose)) >= 0 for load in loads)

    def trimmed(self, clues: Sequence[Clue], cell: int, otherwise: Sequence[int]) -> list[Clue]:
        """Drop each clue that the proof can do without, the last ones first.

        If the budget runs out, the rest are kept: they still prove the cell.
        """
        kept = list(clues)
        try:
            for place in reversed(range(len(kept))):
                fewer = kept[:place] + kept[place + 1 :]
                if self.proves(fewer, cell, otherwise):
                    kept = fewer
        except OverBudget:
            pass
        return kept

    def nearby_support(
        self, clues: Sequence[Clue], cell: int, otherwise: Sequence[int]
    ) -> list[Clue] | None:
        """A few numbers around the cell that prove it; None if no numbers alone do."""
        touching = clues_by_cell(clues)
        chosen: dict[int, Clue] = {}
        edge = {cell}
        while ring := {
            clue.at: clue
            for other in sorted(edge)
            for clue in touching.get(other, ())
            if clue.at not in chosen
        }:
            chosen |= ring
            if self.proves(list(chosen.values()), cell, otherwise):
                return self.trimmed(list(chosen.values()), cell, otherwise)
            edge = {other for clue in ring.values() for other in clue.cells}
        return None
