"""What a player can prove in a hunt who reads only the treasure numbers and counts treasures.

That is classic Minesweeper with treasures in the place of traps, so the classic deductions serve.
Where this player is stuck and one who reads both numbers is not, the two numbers work together.
Sets of cells are ints with one bit a cell (see `cellsets`).
"""

from game.solver.counting.budget import OverBudget
from game.solver.grading.cellsets import CellSets
from game.solver.grading.constraints import constraints_of, counts_around
from game.solver.grading.pairs import proved_by_pairs
from game.solver.odds import odds_from_constraints


class TreasureOnlyPlayer:
    """Follows one hunt on a known layout, and remembers what it has proved."""

    def __init__(self, sets: CellSets, treasures: int) -> None:
        self.sets = sets
        self._treasures = treasures
        self._unproved = treasures
        self._doubts = sets.everything ^ treasures  # other cells that still could be treasures

    def proved_by_two_clues(self, opened: int) -> int:
        """Return some buried treasures that one or two numbers at a time prove, or 0 if none."""
        grow = self.sets.grow
        self._learn(opened)
        while not self._proved(opened):
            satisfied = opened & ~grow(self._unproved)
            self._doubts &= ~grow(satisfied)
            full = opened & ~grow(self._doubts)
            proved = self._unproved & grow(full)
            if not proved:
                numbers = opened & grow(self._doubts)
                proved = proved_by_pairs(self.sets, numbers, self._doubts, self._unproved)
            if not proved:
                break
            self._learn(proved)
        return self._proved(opened)

    def proved_by_every_clue(self, opened: int) -> int:
        """As `proved_by_two_clues`, by any logic. Raise OverBudget if that is too hard to count."""
        if not self.proved_by_two_clues(opened):
            sets = self.sets
            undecided = self._unproved | self._doubts
            treasures_around = counts_around(sets, self._unproved)
            constraints = constraints_of(sets, opened, undecided, treasures_around)
            treasures_left = self._unproved.bit_count()
            odds = odds_from_constraints(constraints, sets.members(undecided), treasures_left)
            if not odds.exact:
                raise OverBudget
            self._learn(sets.of(odds.safe() + odds.traps()))  # its "traps" are our treasures
        return self._proved(opened)

    def _proved(self, opened: int) -> int:
        return self._treasures & ~(self._unproved | opened)

    def _learn(self, cells: int) -> None:
        self._unproved &= ~cells
        self._doubts &= ~cells
