"""Finding a set of clues that proves a cell and has nothing to spare."""

from collections.abc import Sequence

from game.solver.counting.budget import Budget, OverBudget
from game.solver.counting.fronts import Rule, split
from game.solver.proof.steps import TOTAL, Clue, clues_by_cell


class Checker:
    """Asks whether clues prove a cell, by looking for a layout in which it is otherwise."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._counts: dict[frozenset[Rule], list[int]] = {}

    def proves(self, clues: Sequence[Clue], cell: int, is_trap: bool) -> bool:
        self.budget.spend(4 * len(clues))
        rules: list[Rule] = [(int(not is_trap), (cell,))]
        rules += [(clue.need, clue.cells) for clue in clues if clue.at != TOTAL]
        possible = 1  # bit N is set if the fronts can hold N traps
        covered = 0
        for front in split(rules):
            key = frozenset(front.rules)
            if key not in self._counts:
                self._counts[key] = list(front.count(self.budget))
            before, possible = possible, 0
            for traps in self._counts[key]:
                possible |= before << traps
            if not possible:
                return True
            covered += front.size
        for clue in clues:
            if clue.at == TOTAL:
                fewest = max(0, clue.need - (len(clue.cells) - covered))
                return not (possible & (2 << clue.need) - 1) >> fewest
        return False

    def trimmed(self, clues: Sequence[Clue], cell: int, is_trap: bool) -> list[Clue]:
        """Drop each clue that the proof can do without, the last ones first.

        If the budget runs out, the rest are kept: they still prove the cell.
        """
        kept = list(clues)
        try:
            for place in reversed(range(len(kept))):
                fewer = kept[:place] + kept[place + 1 :]
                if self.proves(fewer, cell, is_trap):
                    kept = fewer
        except OverBudget:
            pass
        return kept

    def nearby_support(self, clues: Sequence[Clue], cell: int, is_trap: bool) -> list[Clue] | None:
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
            if self.proves(list(chosen.values()), cell, is_trap):
                return self.trimmed(list(chosen.values()), cell, is_trap)
            edge = {other for clue in ring.values() for other in clue.cells}
        return None
