"""Playing a known layout by logic alone, to learn whether it is fair and how hard.

Knowing the layout makes each rule a few operations on whole sets: a number proves its
neighbours safe exactly when it touches no unproved trap. It proves nothing that a player
could not.
"""

from game.model.progress import checkpoint
from game.model.setup import GRADES, Grade
from game.solver.grading.cellsets import CellSets
from game.solver.odds import odds_from_constraints


class ClassicGrader:
    def __init__(self, sets: CellSets, traps: int, start: int) -> None:
        self.sets = sets
        self.traps_left = traps  # not yet proved
        self.safe = sets.everything ^ traps
        opening = sets.spread(1 << start, self.safe & ~sets.grow(traps))
        self.beyond_opening = self.safe_left = self.safe ^ opening
        self.beyond: dict[Grade, int] = {}  # by grade, the safe cells that it cannot reach

    def run(self, hardest: Grade) -> bool:
        """Prove all that logic up to this grade can. True if that is every safe cell."""
        for grade in GRADES:
            self._one_clue()
            while grade is not Grade.EASY and self.safe_left and self._harder_step(grade):
                self._one_clue()
            self.beyond[grade] = self.safe_left
            if grade is hardest or not self.safe_left:
                break
        return not self.safe_left

    def reaches(self, cells: int) -> bool:
        """Prove with any logic, but only until one of these safe cells is reached."""
        self._one_clue(until=cells)
        while self.safe_left and not cells & ~self.safe_left and self._harder_step(Grade.HARD):
            self._one_clue(until=cells)
        return bool(cells & ~self.safe_left)

    def grade(self, treasures: int) -> Grade | None:
        """The least logic that reaches every treasure or, with none, every safe cell."""
        goal = treasures or self.safe
        return next((grade for grade, cells in self.beyond.items() if not cells & goal), None)

    def _one_clue(self, until: int = 0) -> None:
        grow = self.sets.grow
        safe_left, traps_left = self.safe_left, self.traps_left
        opened = self.safe ^ safe_left
        while safe_left and not until & opened:
            traps_left &= ~grow(opened & ~grow(safe_left))
            proved = grow(opened & ~grow(traps_left)) & safe_left if traps_left else safe_left
            if not proved:
                break
            safe_left ^= proved
            opened |= proved
        self.safe_left, self.traps_left = safe_left, traps_left

    def _harder_step(self, grade: Grade) -> bool:
        checkpoint()
        numbers = (self.safe ^ self.safe_left) & self.sets.grow(self.safe_left)
        proved = two_numbers(self.sets, numbers, self.safe_left, self.traps_left)
        proved = proved or self._number_and_total(numbers)
        if not proved and grade is Grade.HARD:
            proved = self._every_clue(numbers)
        self.safe_left &= ~proved
        self.traps_left &= ~proved
        return bool(proved)

    def _number_and_total(self, numbers: int) -> int:
        """A number that touches every trap left, or every safe cell, settles all the others."""
        grow = self.sets.grow
        for kind in (self.traps_left, self.safe_left):
            if kind.bit_count() <= 8:
                for number in self.sets.members(numbers & grow(kind & -kind)):
                    others = (self.safe_left | self.traps_left) & ~grow(1 << number)
                    if others and not others & kind:
                        return others
        return 0

    def _every_clue(self, numbers: int) -> int:
        sets, grid = self.sets, self.sets.grid
        unproved = self.safe_left | self.traps_left
        unknown, need = sets.flags(unproved), grid.count_around(sets.flags(self.traps_left))
        rules = [
            (need[at], tuple([at + step for step in grid.offsets if unknown[at + step]]))
            for at in sets.members(numbers)
        ]
        odds = odds_from_constraints(rules, sets.members(unproved), self.traps_left.bit_count())
        return sets.of(odds.safe() + odds.traps())


def two_numbers(sets: CellSets, numbers: int, safe_left: int, traps_left: int) -> int:
    """Two numbers prove something only if all that one alone touches is safe, and all
    that the other alone touches is a trap."""
    # Dealing spends most of its time here. With room below them, sets need shifting only one way.
    room = 3 * sets.stride + 3
    raised, not_traps, not_safe = numbers << room, ~(traps_left << room), ~(safe_left << room)
    no_trap_at, no_safe_at = {}, {}
    for step in sets.grid.offsets:
        no_trap_at[step], no_safe_at[step] = not_traps >> room + step, not_safe >> room + step
    proved = 0
    for apart, first_only, second_only in sets.pairs:
        if proved and len(first_only) > 3:
            break  # side-by-side pairs got somewhere, and one clue at a time is cheaper
        firsts = numbers & raised >> room + apart
        for step in first_only:
            if not (firsts := firsts & no_trap_at[step]):
                break
        if not firsts:
            continue
        seconds = firsts << room >> room - apart
        for step in second_only:
            seconds &= no_safe_at[step]
        if seconds:
            seconds <<= room
            for step in first_only:
                proved |= seconds >> room - step + apart & safe_left
            for step in second_only:
                proved |= seconds >> room - step & traps_left
    return proved
