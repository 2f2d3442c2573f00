"""The grader for a hunt, which digs a cell only once it is proved to be a treasure.

What the player does not yet know is kept as doubts. A cell is a "doubt" for a content if it does
not hold that content but, as far as the player can tell, it might. A cell is "unsure" while it is a
doubt for any content.

So each content is like a game of classic Minesweeper of its own. The unsure cells that hold the
content are that game's unproved traps, and the content's doubts are its covered safe cells.
A "stack" is an int that holds three sets end to end, one "layer" for each content:

    highest bits   [ empty cells ][ treasures ][ traps ]   lowest bits

One operation on a stack then plays all three games at once.
"""

from collections.abc import Mapping, Sequence

from game.model.progress import allow_cancel
from game.model.setup import Grade
from game.solver.counting import Budget, OverBudget
from game.solver.counting.fronts import TRAP_LOAD, TREASURE_LOAD, WITH_TREASURES, Constraint
from game.solver.counting.layout_counter import LayoutCounter
from game.solver.grading.cellsets import CellSets, first_of, proved_by_pairs
from game.solver.odds import COUNTING_BUDGET_STEPS

LAYERS = range(3)
TRAP_LAYER = 0
TREASURE_LAYER = 1

# Each unsure cell's weights for a trap and for a treasure, and their denominator.
Weights = tuple[Mapping[int, int], Mapping[int, int], int]


class HuntGrader:
    """One hunt on a known layout. It begins with the cell of index `start` dug."""

    def __init__(self, sets: CellSets, traps: int, treasures: int, start: int) -> None:
        self.sets = sets
        self.traps = traps
        self.treasures = treasures
        self.empty = sets.everything ^ traps ^ treasures
        self.zeros = sets.zeros(traps)
        self.opened = sets.cascade(1 << start, self.zeros)
        self.grade = Grade.EASY  # the hardest logic needed so far
        self.open_at_hard_step = 0  # the cells that were open when hard logic was last needed
        self.gave_up = False  # whether a hard step ran out of budget

        # The gap after each layer keeps `use_pairs` from comparing numbers of different layers.
        self._layer_bits = sets.grid.length + 2 * max(sets.grid.offsets)
        self._layout = self._stack(traps, treasures, self.empty)
        self.unsure = sets.everything & ~self.opened
        self._doubts = self._in_every_layer(self.unsure) & ~self._layout

    @property
    def buried(self) -> int:
        return self.treasures & ~self.opened

    @property
    def unproved_traps(self) -> int:
        return self.traps & self.unsure

    @property
    def treasures_found(self) -> int:
        return (self.treasures & self.opened).bit_count()

    def run(self, hardest: Grade) -> bool:
        """Dig every treasure that logic up to this grade proves. Return whether the hunt is won."""
        self._dig_by_single_clues()
        while self.buried and hardest is not Grade.EASY:
            allow_cancel()
            if self.use_pairs():
                self._raise_grade_to_medium()
            elif hardest is not Grade.HARD or not self.take_hard_step():
                break
            self._dig_by_single_clues()
        return not self.buried

    def take_hard_step(self, budget_steps: int = COUNTING_BUDGET_STEPS) -> bool:
        """Once medium logic is stuck, try to prove a treasure from all the clues together.

        Return False if no treasure is provable, or the budget runs out. `use_pairs` misses a few
        two-clue deductions. Any that it missed are made in place of the hard step, as medium logic.
        """
        try:
            proved = self._provable_treasures(budget_steps)
        except OverBudget:
            self.gave_up = True
            return False
        if not proved:
            return False
        if self._use_any_two_clues():
            self._raise_grade_to_medium()
        else:
            self.grade = Grade.HARD
            self.open_at_hard_step = self.opened
            self._settle(proved)
        return True

    def count_twists(self) -> int:
        """Play a hunt by medium logic, and count its twists.

        A twist is a time when one pass of one-clue logic over the treasure numbers leads to no dig.
        """
        twists = 0
        while self.buried:
            treasure_numbers = self.opened << (TREASURE_LAYER * self._layer_bits)
            self._read_numbers(treasure_numbers)
            if not self.dig(self.proved_treasures()):
                twists += 1
                if not self._dig_once_by_medium_logic():
                    break
        return twists

    def might_prove_treasure(self) -> bool:
        """Return whether some buried treasure beside an open cell has no lookalike.

        A lookalike is an unsure cell with no treasure that touches exactly the same numbers.
        Swapping a treasure with its lookalike would change no clue, so no logic can prove that
        treasure. This test is far quicker than a hard step.
        """
        sets = self.sets
        others = self.unsure & ~self.treasures
        for index in sets.members(self.buried & sets.grow(self.opened)):
            numbers = self.opened & sets.grow(1 << index)
            alike = others & ~sets.grow(self.opened ^ numbers)  # they touch no other number
            while numbers and alike:  # keep the cells that touch every one of `numbers`
                number = first_of(numbers)
                alike &= sets.grow(number)
                numbers ^= number
            if not alike:
                return True
        return False

    # Digging.

    def proved_treasures(self) -> int:
        return self.treasures & ~(self.opened | self.unsure)

    def dig(self, treasures: int) -> bool:
        """Dig these cells, and open what their 0s open. Return whether there were any."""
        if not treasures:
            return False
        self.opened |= self.sets.cascade(treasures, self.zeros & ~self.opened)
        self._settle(self.opened)
        return True

    def _dig_by_single_clues(self) -> None:
        while self.buried and self.prove_treasure_by_single_clues():
            self.dig(self.proved_treasures())

    def _dig_once_by_medium_logic(self) -> bool:
        """Reason until some treasures are proved, and dig them. Return False if none can be."""
        while True:
            doubts_before = self._doubts
            self._read_numbers(self._numbers())
            if self.dig(self.proved_treasures()):
                return True
            if self._doubts == doubts_before and not self.use_pairs():
                self._read_totals()
                if self._doubts == doubts_before:
                    return False

    # Deductions. None of them digs. Those that return a bool say whether they got anywhere.

    def prove_treasure_by_single_clues(self) -> bool:
        """Apply one-clue logic until a buried treasure is proved, or it proves no more."""
        while not self.proved_treasures():
            if not self.use_single_clues():
                return False
        return True

    def use_medium_logic(self) -> None:
        """Learn all that single clues and pairs prove in this position."""
        while self.use_single_clues() or self.use_pairs():
            pass

    def use_single_clues(self) -> bool:
        """Read each number once or, if they tell nothing new, the totals."""
        doubts_before = self._doubts
        self._read_numbers(self._numbers())
        if self._doubts == doubts_before:
            self._read_totals()
        return self._doubts != doubts_before

    def use_pairs(self) -> bool:
        """Compare two numbers in one layer at a time, which is nearly all of medium logic."""
        numbers = self._numbers() & self.sets.grow(self._doubts)
        unproved = self._unproved()
        proved = proved_by_pairs(self.sets, numbers, self._doubts, unproved)
        if not proved:
            return False
        self._doubts &= ~proved
        self._settle(self._in_any_layer(proved & unproved))
        return True

    def use_every_clue(self, budget_steps: int = COUNTING_BUDGET_STEPS) -> bool:
        """Learn all that the position proves. Raise OverBudget if it is too hard to count."""
        trap_weights, treasure_weights, total = self._weigh(budget_steps)
        cells = self.sets.members(self.unsure)
        may_be_trap = self.sets.of(cell for cell in cells if trap_weights[cell])
        may_be_treasure = self.sets.of(cell for cell in cells if treasure_weights[cell])
        may_be_empty = self.sets.of(
            cell for cell in cells if trap_weights[cell] + treasure_weights[cell] < total
        )
        doubts_before = self._doubts
        self._keep_doubts(self._stack(may_be_trap, may_be_treasure, may_be_empty))
        return self._doubts != doubts_before

    def _read_numbers(self, numbers: int) -> None:
        """Apply one-clue logic once to a stack of open cells.

        A number is "satisfied" if it touches no unproved cell of its layer's content. Then none
        of its other neighbours holds that content. It is "full" if it touches no doubt of its
        layer. Then all the neighbours that still may hold that content do hold it.
        """
        grow = self.sets.grow
        unproved = self._unproved()
        satisfied = numbers & ~grow(unproved)
        self._doubts &= ~grow(satisfied)
        full = numbers & ~grow(self._doubts)
        self._settle(self._in_any_layer(unproved & grow(full)))

    def _read_totals(self) -> None:
        """Apply one-clue logic to the counts of the whole board, as if they were numbers."""
        for layer in LAYERS:
            cells = self._layer_of(self._layout, layer)
            if not (cells & self.unsure):  # all the cells with this content are known
                self._rule_out(self.sets.everything, layer)
            elif not self._layer_of(self._doubts, layer):  # no other cell could have it
                self._settle(cells)

    def _use_any_two_clues(self) -> bool:
        """Compare every two clues, the totals included, across all three contents at once.

        This is slow, so it is used only to make sure that a step deserves the grade hard.
        """
        sets = self.sets
        numbers = sets.members(self.opened & sets.grow(self.unsure))
        cells_of_numbers = {sets.grow(1 << index) & self.unsure for index in numbers}
        cells_of_clues = [self.unsure, *cells_of_numbers]  # the totals count every unsure cell
        doubts_before = self._doubts
        for rank, first in enumerate(cells_of_clues):
            for second in cells_of_clues[:rank]:
                shared = first & second
                if shared:
                    self._compare_clues(shared, [(first ^ shared, second ^ shared)] * len(LAYERS))
        return self._doubts != doubts_before

    def _compare_clues(self, shared: int, own_parts: Sequence[tuple[int, ...]]) -> None:
        """Learn what two clues prove, given the cells that they share.

        `own_parts` has, for each content, the own cells of each clue that counts that content.

        Ask how another layout could fit both clues. For the shared cells to hold one trap more,
        each clue's own cells must hold one trap fewer, and the shared cells must give up a
        treasure or an empty cell. Gaining another content, or losing one, works in the same way.

        A "part" is the shared cells, or one clue's own cells. If a part has none of a content and
        cannot gain any, the content is ruled out there. If a part cannot lose a content, and has no
        doubt for the content to move to, then the cells that hold the content are proved.
        """
        unproved = [self._layer_of(self._unproved(), layer) for layer in LAYERS]
        doubts = [self._layer_of(self._doubts, layer) for layer in LAYERS]

        def movable(in_shared: list[int], in_own_parts: list[int]) -> set[int]:
            return {
                layer
                for layer in LAYERS
                if in_shared[layer] & shared
                and all(in_own_parts[layer] & part for part in own_parts[layer])
            }

        # The contents that could move into the shared cells from the own parts, and the reverse.
        could_gain = movable(doubts, unproved)
        could_lose = movable(unproved, doubts)
        for layer in LAYERS:
            shared_can_gain = layer in could_gain and bool(could_lose - {layer})
            shared_can_lose = layer in could_lose and bool(could_gain - {layer})
            parts = [(shared, shared_can_gain, shared_can_lose)]
            parts += [(part, shared_can_lose, shared_can_gain) for part in own_parts[layer]]
            for part, can_gain, can_lose in parts:
                if not can_gain and not (unproved[layer] & part):
                    self._rule_out(part, layer)
                if not can_lose and not (doubts[layer] & part):
                    self._settle(unproved[layer] & part)

    def _weigh(self, budget_steps: int) -> Weights:
        counter = self._count_layouts(budget_steps)
        cells = self.sets.members(self.unsure)
        return counter.weigh(cells, TRAP_LOAD), counter.weigh(cells, TREASURE_LOAD), counter.total

    def _provable_treasures(self, budget_steps: int) -> int:
        counter = self._count_layouts(budget_steps)
        weights = counter.weigh(self.sets.members(self.treasures & self.unsure), TREASURE_LOAD)
        return self.sets.of(cell for cell, weight in weights.items() if weight == counter.total)

    def _count_layouts(self, budget_steps: int) -> LayoutCounter:
        cell_count = self.unsure.bit_count()
        budget = Budget(budget_steps)
        return LayoutCounter(
            self.constraints(), cell_count, self._total_load(), budget, WITH_TREASURES
        )

    def _total_load(self) -> int:
        treasures = self.treasures & self.unsure
        return self.unproved_traps.bit_count() + TREASURE_LOAD * treasures.bit_count()

    def constraints(self) -> list[Constraint]:
        traps_around = self.sets.count_around(self.unproved_traps)
        treasures_around = self.sets.count_around(self.treasures & self.unsure)
        counts = zip(traps_around, treasures_around, strict=True)
        loads = [traps + TREASURE_LOAD * treasures for traps, treasures in counts]
        return self.sets.constraints(self.opened, self.unsure, loads)

    # What is known.

    def _raise_grade_to_medium(self) -> None:
        if self.grade is Grade.EASY:
            self.grade = Grade.MEDIUM

    def _settle(self, cells: int) -> None:
        """Record that the player knows what these cells hold.

        `unsure` is worked out afresh from `_doubts`. So, for speed, a deduction that ends with this
        call may drop doubts from `_doubts` directly.
        """
        self._keep_doubts(~self._in_every_layer(cells))

    def _rule_out(self, cells: int, layer: int) -> None:
        self._keep_doubts(~(cells << (layer * self._layer_bits)))

    def _keep_doubts(self, stack: int) -> None:
        """Drop every doubt that is not in this stack, and bring `unsure` up to date."""
        self._doubts &= stack
        self.unsure = self._in_any_layer(self._doubts)

    def _numbers(self) -> int:
        """Return the stack of the open cells, each of which gives a number to every layer."""
        return self._in_every_layer(self.opened)

    def _unproved(self) -> int:
        """Return the stack of the unsure cells, each in the layer of what it really holds."""
        return self._layout & self._in_every_layer(self.unsure)

    # Stacks.

    def _stack(self, traps: int, treasures: int, empty: int) -> int:
        return traps | (treasures << self._layer_bits) | (empty << (2 * self._layer_bits))

    def _in_every_layer(self, cells: int) -> int:
        return cells | (cells << self._layer_bits) | (cells << (2 * self._layer_bits))

    def _in_any_layer(self, stack: int) -> int:
        cells = stack | (stack >> self._layer_bits) | (stack >> (2 * self._layer_bits))
        return cells & self.sets.everything

    def _layer_of(self, stack: int, layer: int) -> int:
        return (stack >> (layer * self._layer_bits)) & self.sets.everything
