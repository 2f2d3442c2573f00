"""Playing a known layout as a hunt, digging only proved treasure, to learn if it is fair.

As in `clearing`, knowing the layout makes each rule a few operations on whole sets. What the
player does not yet know is kept as doubts: for each kind, the cells of other kinds that
might still be of it. The three kinds' sets are stacked in one int, a layer to each, so that
a rule is applied to all at once.
"""

from contextlib import suppress

from game.model.progress import checkpoint
from game.model.setup import Grade
from game.solver.counting.budget import Budget, OverBudget
from game.solver.counting.layout_counter import LayoutCounter
from game.solver.counting.loads import TREASURE_LOAD, WITH_TREASURES
from game.solver.grading.cellsets import CellSets
from game.solver.grading.classic import two_numbers
from game.solver.odds import COUNTING_BUDGET

_KINDS = range(3)  # traps, treasures, empty cells


class HuntGrader:
    def __init__(self, sets: CellSets, traps: int, treasures: int, start: int) -> None:
        self.sets = sets
        self.traps, self.treasures = traps, treasures
        self.empty = sets.everything ^ traps ^ treasures
        self.kinds = (traps, treasures, self.empty)
        self.zeros = sets.everything & ~sets.grow(traps)
        self.opened = sets.spread(1 << start, self.zeros)
        self._layer = layer = sets.grid.length + 2 * sets.stride  # so that no pair spans two
        self._each_layer = 1 | 1 << layer | 1 << 2 * layer
        self._truth = traps | treasures << layer | self.empty << 2 * layer
        self.doubts = (sets.everything & ~self.opened) * self._each_layer & ~self._truth
        self.grade = Grade.EASY  # the hardest logic needed so far
        self.open_at_hard_step = 0

    @property
    def buried(self) -> int:
        return self.treasures & ~self.opened

    @property
    def found(self) -> int:
        return (self.treasures & self.opened).bit_count()

    def run(self, hardest: Grade) -> bool:
        """Dig every treasure that logic up to this grade proves. True if that is all of them."""
        self._one_clue()
        while self.buried and hardest is not Grade.EASY:
            checkpoint()
            if self._two_numbers():
                self._needs(Grade.MEDIUM)
            elif not (hardest is Grade.HARD and self.harder_step()):
                break
            self._one_clue()
        return not self.buried

    def count_twists(self) -> int:
        """Play a hunt that medium logic can win, and count the times that it takes more than
        reading the gold numbers one by one."""
        twists = 0
        while self.buried:
            if not self._read_numbers(1 << self._layer):
                twists += 1
                before = self.doubts
                while not self._read_numbers(self._each_layer):
                    if self.doubts == before and not self._two_numbers():
                        self._totals()
                        if self.doubts == before:
                            return twists
                    before = self.doubts
        return twists

    def harder_step(self, steps: int = COUNTING_BUDGET) -> bool:
        """Once `run` is stuck, prove more with all the clues at once, if that finds treasure."""
        proved = self._every_clue(steps)
        if proved and self._any_two_clues():
            self._needs(Grade.MEDIUM)
        elif proved:
            self._needs(Grade.HARD)
            self.open_at_hard_step = self.opened
            self._settle(proved)
        return bool(proved)

    def has_lone_treasure(self) -> bool:
        """Whether some treasure beside the open ground has no other kind of cell that touches
        just the same numbers. If it had, the two could be swapped, and no logic could tell."""
        grow, others = self.sets.grow, self._unsure & ~self.treasures
        for index in self.sets.members(self.buried & grow(self.opened)):
            numbers = self.opened & grow(1 << index)
            alike = others & ~grow(self.opened ^ numbers)
            while numbers and alike:
                alike &= grow(number := numbers & -numbers)
                numbers ^= number
            if not alike:
                return True
        return False

    def _needs(self, grade: Grade) -> None:
        self.grade = Grade.HARD if self.grade is Grade.HARD else grade

    @property
    def _unsure(self) -> int:
        return self._flat(self.doubts)

    def _flat(self, stacked: int) -> int:
        return (
            stacked | stacked >> self._layer | stacked >> 2 * self._layer
        ) & self.sets.everything

    def _of_kind(self, stacked: int, kind: int) -> int:
        return stacked >> kind * self._layer & self.sets.everything

    def _settle(self, cells: int) -> None:
        self.doubts &= ~(cells * self._each_layer)

    def _one_clue(self) -> None:
        before = None
        while self.buried and self.doubts != before:
            before = self.doubts
            if self._read_numbers(self._each_layer):
                before = None
            elif self.doubts == before:
                self._totals()

    def _read_numbers(self, layers: int) -> bool:
        """One round of one-clue logic in these layers. True if it dug up a treasure."""
        grow, numbers = self.sets.grow, self.opened * layers
        unproved = self._truth & self._unsure * layers
        self.doubts &= ~grow(numbers & ~grow(unproved))
        self._settle(self._flat(unproved & grow(numbers & ~grow(self.doubts))))
        if found := self.buried & ~self._unsure:
            self.opened |= self.sets.spread(found, self.zeros & ~self.opened)
            self._settle(self.opened)
        return bool(found)

    def _totals(self) -> None:
        for kind, cells in enumerate(self.kinds):
            if not cells & self._unsure:
                self.doubts &= ~(self.sets.everything << kind * self._layer)
            elif not self._of_kind(self.doubts, kind):
                self._settle(cells)

    def _two_numbers(self) -> bool:
        """What two numbers prove about one kind at a time, which is nearly all that they can."""
        numbers = self.opened * self._each_layer & self.sets.grow(self.doubts)
        unproved = self._truth & self._unsure * self._each_layer
        proved = two_numbers(self.sets, numbers, self.doubts, unproved)
        self.doubts &= ~proved
        self._settle(self._flat(proved & unproved))
        return bool(proved)

    def _any_two_clues(self) -> bool:
        """All that any two clues prove, the totals among them. Slow, but grades must be exact."""
        sets, unsure = self.sets, self._unsure
        numbers = sets.members(self.opened & sets.grow(unsure))
        reaches = [unsure, *{sets.grow(1 << at) & unsure for at in numbers}]
        before = self.doubts
        for place, first in enumerate(reaches):
            for second in reaches[:place]:
                if shared := first & second:
                    self._compare(shared, first ^ shared, second ^ shared)
        return self.doubts != before

    def _compare(self, shared: int, *own: int) -> None:
        """Each kind's count in the shared cells can stray from the truth only as far as both
        clues' own cells can make up for it, and as the other two kinds give way."""
        unproved = [cells & self._unsure for cells in self.kinds]
        doubts = [self._of_kind(self.doubts, kind) for kind in _KINDS]

        def leeway(inside: int, outside: int) -> int:
            return min(
                (inside & shared).bit_count(), *((outside & part).bit_count() for part in own)
            )

        more = [leeway(doubts[kind], unproved[kind]) for kind in _KINDS]
        fewer = [leeway(unproved[kind], doubts[kind]) for kind in _KINDS]
        for kind in _KINDS:
            can_rise = more[kind] and sum(fewer) - fewer[kind]
            can_fall = fewer[kind] and sum(more) - more[kind]
            parts = [(shared, can_rise, can_fall), *((part, can_fall, can_rise) for part in own)]
            for part, may_gain, may_lose in parts:
                if not may_gain and not unproved[kind] & part:
                    self.doubts &= ~(part << kind * self._layer)
                if not may_lose and not doubts[kind] & part:
                    self._settle(unproved[kind] & part)

    def _every_clue(self, steps: int) -> int:
        """The treasures that all the clues together prove."""
        sets, grid, unsure = self.sets, self.sets.grid, self._unsure
        traps, treasures = self.traps & unsure, self.treasures & unsure
        unknown = sets.flags(unsure)
        trap_counts, treasure_counts = (
            grid.count_around(sets.flags(c)) for c in (traps, treasures)
        )
        rules = [
            (
                trap_counts[at] + TREASURE_LOAD * treasure_counts[at],
                tuple([at + step for step in grid.offsets if unknown[at + step]]),
            )
            for at in sets.members(self.opened & sets.grow(unsure))
        ]
        load = traps.bit_count() + TREASURE_LOAD * treasures.bit_count()
        with suppress(OverBudget):
            tally = LayoutCounter(rules, unsure.bit_count(), load, Budget(steps), WITH_TREASURES)
            weights = tally.weigh(sets.members(treasures), TREASURE_LOAD)
            return treasures & sets.of(cell for cell in weights if weights[cell] == tally.total)
        return 0
