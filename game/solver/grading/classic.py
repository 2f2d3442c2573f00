"""The grader for the classic rules, which digs a cell as soon as it is proved safe."""

from typing import TYPE_CHECKING

from game.model.progress import allow_cancel
from game.model.setup import GRADES, Grade
from game.solver.grading.cellsets import CellSets, first_of, proved_by_pairs

if TYPE_CHECKING:
    from game.solver.odds import Odds


def odds_of(sets: CellSets, opened: int, safe_left: int, traps_left: int) -> "Odds":
    """Return the odds of the cells that are left to prove, from all the clues together."""
    from game.solver.odds import odds_from_constraints  # most deals never need it

    unsure = safe_left | traps_left
    constraints = sets.constraints(opened, unsure, sets.count_around(traps_left))
    return odds_from_constraints(constraints, sets.members(unsure), traps_left.bit_count())


class ClassicGrader:
    """One game on a known layout. It begins with the cell of index `start` dug."""

    def __init__(self, sets: CellSets, traps: int, start: int) -> None:
        self.sets = sets
        self.safe = sets.everything ^ traps
        opening = sets.cascade(1 << start, sets.zeros(traps))
        self.beyond_opening = self.safe ^ opening  # the safe cells that the first dig left covered
        self.safe_left = self.beyond_opening  # not yet proved, and so still covered
        self.traps_left = traps  # not yet proved
        # For each grade that `run` has tried, the safe cells that its logic could not open.
        self.out_of_reach: dict[Grade, int] = {}

    @property
    def opened(self) -> int:
        return self.safe ^ self.safe_left

    def run(self, hardest: Grade) -> bool:
        """Play as far as logic up to this grade goes. Return whether every safe cell is open."""
        self.use_single_clues()
        for grade in GRADES:
            while grade is not Grade.EASY and self.safe_left and self.take_harder_step(grade):
                self.use_single_clues()
            self.out_of_reach[grade] = self.safe_left
            if grade is hardest or not self.safe_left:
                break
        return not self.safe_left

    def reaches(self, cells: int) -> bool:
        """Play by any logic until one of these safe cells is open. Return whether one is."""
        self.use_single_clues(until=cells)
        while self.safe_left and not (cells & self.opened) and self.take_harder_step(Grade.HARD):
            self.use_single_clues(until=cells)
        return bool(cells & self.opened)

    def grade(self, treasures: int) -> Grade | None:
        """After `run`, return the easiest grade tried that reaches this bit set of treasures."""
        goal = treasures or self.safe
        for grade, cells_left in self.out_of_reach.items():
            if not (cells_left & goal):
                return grade
        return None

    def use_single_clues(self, until: int = 0) -> None:
        """Apply one-clue logic until it proves no more, or a cell in the set `until` is open.

        A number is "full" if it needs all its covered neighbours to be traps. In the layout, that
        is a number that touches no covered safe cell. A number is "satisfied" if all its traps are
        proved, so that its other neighbours are safe. In the layout, that is a number that touches
        no unproved trap.
        """
        grow = self.sets.grow
        safe_left = self.safe_left
        traps_left = self.traps_left
        opened = self.opened
        while safe_left and not (until & opened):
            full = opened & ~grow(safe_left)
            traps_left &= ~grow(full)
            if traps_left:
                satisfied = opened & ~grow(traps_left)
                proved_safe = grow(satisfied) & safe_left
            else:
                proved_safe = safe_left  # the count of traps left is 0
            if not proved_safe:
                break
            safe_left ^= proved_safe
            opened |= proved_safe
        self.safe_left = safe_left
        self.traps_left = traps_left

    def take_harder_step(self, grade: Grade) -> bool:
        """Prove something by medium logic or, if the grade allows, hard. Return whether it did."""
        allow_cancel()
        # After one-clue logic, a number that touches no covered safe cell has no more to tell.
        numbers = self.opened & self.sets.grow(self.safe_left)
        proved = proved_by_pairs(self.sets, numbers, self.safe_left, self.traps_left)
        if not proved:
            proved = self._proved_by_number_and_count(numbers)
        if not proved and grade is Grade.HARD:
            odds = odds_of(self.sets, self.opened, self.safe_left, self.traps_left)
            proved = self.sets.of(odds.safe() + odds.traps())
        self.learn(proved)
        return bool(proved)

    def learn(self, proved: int) -> None:
        """Take these cells as proved, and dig the safe ones among them."""
        self.safe_left &= ~proved
        self.traps_left &= ~proved

    def _proved_by_number_and_count(self, numbers: int) -> int:
        """Return the cells that one of the `numbers` proves together with the count of traps.

        If a number touches every trap that is left, all the cells that it does not touch are
        safe. If it touches every safe cell that is left, all the cells that it does not touch are
        traps.
        """
        sets = self.sets
        undecided = self.safe_left | self.traps_left
        for must_touch in (self.traps_left, self.safe_left):
            if must_touch.bit_count() > len(sets.grid.offsets):
                continue  # that is more cells than a number has neighbours
            for index in sets.members(numbers & sets.grow(first_of(must_touch))):
                untouched = undecided & ~sets.grow(1 << index)
                if untouched and not (untouched & must_touch):
                    return untouched
        return 0
