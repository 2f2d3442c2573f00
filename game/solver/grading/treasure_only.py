"""What can be proved in a hunt by a player who ignores all that is shown about traps.

In a hunt, each open cell has a trap number and a treasure number. Reading only the second is
classic Minesweeper with treasures in the place of traps, so the classic deductions serve. Where
this player is stuck and one who reads both numbers is not, the hunt needs its trap numbers.
Sets of cells are ints with one bit a cell (see `cellsets`).
"""

from game.solver.counting.budget import OverBudget
from game.solver.grading.cellsets import CellSets
from game.solver.grading.constraints import odds_of
from game.solver.grading.pairs import proved_by_pairs


class TreasureOnlyPlayer:
    """Follows one hunt on a known layout, and remembers what it has proved.

    Because it remembers, each call's `opened` must include the `opened` of the call before.
    """

    def __init__(self, sets: CellSets, treasures: int) -> None:
        self.sets = sets
        self._treasures = treasures
        # The cells that the player is still unsure of, split by whether they really are treasures.
        self._unproved_treasures = treasures
        self._unproved_others = sets.everything ^ treasures

    def proved_by_two_clues(self, opened: int) -> int:
        """Return some buried treasures that single numbers or pairs prove, or 0 if none."""
        grow = self.sets.grow  # adds a set's neighbours to it
        self._learn(opened)
        while not self._proved_but_buried(opened):
            # If all of a number's treasures are proved, its other neighbours are not treasures.
            satisfied = opened & ~grow(self._unproved_treasures)
            self._unproved_others &= ~grow(satisfied)
            # If a number needs every one of its unproved neighbours, they are all treasures.
            full = opened & ~grow(self._unproved_others)
            proved = self._unproved_treasures & grow(full)
            if not proved:
                numbers = opened & grow(self._unproved_others)
                proved = proved_by_pairs(
                    self.sets, numbers, self._unproved_others, self._unproved_treasures
                )
            if not proved:
                break
            self._learn(proved)
        return self._proved_but_buried(opened)

    def proved_by_every_clue(self, opened: int) -> int:
        """Return some buried treasures that can be proved, by all the clues together if need be.

        Return 0 if there are none. Raise OverBudget if the layouts are too hard to count.
        """
        if not self.proved_by_two_clues(opened):
            odds = odds_of(self.sets, opened, self._unproved_others, self._unproved_treasures)
            if not odds.exact:
                raise OverBudget
            self._learn(self.sets.of(odds.safe() + odds.traps()))  # `traps()` are treasures here
        return self._proved_but_buried(opened)

    def _proved_but_buried(self, opened: int) -> int:
        """Return the treasures that are proved and still buried."""
        return self._treasures & ~(self._unproved_treasures | opened)

    def _learn(self, cells: int) -> None:
        """Record that the player knows whether each of these cells is a treasure."""
        self._unproved_treasures &= ~cells
        self._unproved_others &= ~cells
