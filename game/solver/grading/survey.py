"""The grader for a survey: a hunt's grader, to which each surveyed line is one more clue."""

from collections.abc import Sequence

from game.model.grid import Line
from game.solver.counting import Budget
from game.solver.grading.cellsets import CellSets, first_of
from game.solver.grading.hunt import LAYERS, TREASURE_LAYER, HuntGrader
from game.solver.odds import COUNTING_BUDGET_STEPS

# A set within one layer of a stack, and how many of its cells hold that layer's content.
_Count = tuple[int, int]


class SurveyGrader(HuntGrader):
    def __init__(
        self, sets: CellSets, traps: int, treasures: int, start: int, lines: Sequence[Line]
    ) -> None:
        super().__init__(sets, traps, treasures, start)
        self.lines = [sets.lines[line] for line in lines]
        # What the surveyed rows leave of the total lies in the other rows, and so for columns.
        self.rests = [
            sets.everything - sum(sets.lines[line] for line in lines if line[0] == kind)
            for kind in ("row", "col")
        ]

    @property
    def treasure_doubts(self) -> int:
        return self._layer_of(self._doubts, TREASURE_LAYER)

    def cells_of_numbers(self, cells: int) -> set[int]:
        """Return, for each number that touches some of these cells, those that it touches."""
        grow = self.sets.grow
        numbers = self.opened & grow(cells)
        touched = set()
        while numbers:
            number = first_of(numbers)
            touched.add(grow(number) & cells)
            numbers ^= number
        return touched

    def learn_treasures(self, cells: int) -> bool:
        """Learn, of each of these cells, whether it is a treasure. Return whether that was news."""
        doubts_before = self._doubts
        self._doubts &= ~(cells << (TREASURE_LAYER * self._layer_bits))
        self._settle(cells & self.treasures)
        return self._doubts != doubts_before

    def use_single_clues(self) -> bool:
        return super().use_single_clues() or self.read_alone(self.lines)

    def read_alone(self, clues: list[int]) -> bool:
        """Apply one-clue logic to some sets of cells whose counts of treasure are known."""
        unproved = self.treasures & self.unsure
        doubts = self.treasure_doubts
        proved = 0
        for cells in clues:
            if not (cells & unproved and cells & doubts):
                proved |= cells
        return self.learn_treasures(proved)

    def use_pairs(self) -> bool:
        """Also compare a line, or the count of treasures, with any other clue.

        The argument is that of `proved_by_pairs`: one clue's own cells are all treasure, and the
        other's own cells hold none.
        """
        unproved = self.treasures & self.unsure
        doubts = self.treasure_doubts
        wide_clues = [cells for cells in (*self.lines, self.sets.everything) if cells & unproved]
        clues = [*wide_clues, *self.cells_of_numbers(unproved | doubts)]
        proved = 0
        for wide in wide_clues:
            for other in clues:
                if wide & other & unproved:
                    wide_only = wide & ~other
                    other_only = other & ~wide
                    if not (wide_only & doubts or other_only & unproved) or not (
                        other_only & doubts or wide_only & unproved
                    ):
                        proved |= wide ^ other
        return self.learn_treasures(proved) or super().use_pairs()

    def use_every_clue(self, budget_steps: int = COUNTING_BUDGET_STEPS) -> bool:
        return self._use_together(self._every_clue(), Budget(budget_steps))

    def might_prove_treasure(self) -> bool:
        return True  # a line may prove a treasure that no number touches

    def treasures_proved_without_traps(self) -> int:
        """Return what the treasure clues prove. The grader must have done nothing but dig."""
        treasure_layer = self._stack(0, self.sets.everything, 0)
        clues = [clue & treasure_layer for clue in self._every_clue()]
        return self._treasures_proved_by(clues, COUNTING_BUDGET_STEPS)

    def _provable_treasures(self, budget_steps: int) -> int:
        return self._treasures_proved_by(self._every_clue(), budget_steps)

    def _use_any_two_clues(self) -> bool:
        if super()._use_any_two_clues():
            return True
        numbers = [self._in_every_layer(cells) for cells in self.cells_of_numbers(self.unsure)]
        lines = [self._stack(0, line & self.unsure, 0) for line in self.lines]
        budget = Budget(COUNTING_BUDGET_STEPS)
        return any(
            self._use_together([line, other], budget)
            for line in lines
            for other in (*numbers, self._in_every_layer(self.unsure))
            if line & other & self._unproved()
        )

    # Any clues together. To count a survey's layouts is slow, and here it is enough to ask whether
    # there is even one in which a cell holds something else.

    def _every_clue(self) -> list[int]:
        """Return each clue as a stack, with its cells in the layer of each content it counts."""
        numbers = [*sorted(self.cells_of_numbers(self.unsure)), self.unsure]
        lines = [self._stack(0, cells & self.unsure, 0) for cells in (*self.lines, *self.rests)]
        return [*map(self._in_every_layer, numbers), *lines]

    def _use_together(self, clues: list[int], budget: Budget) -> bool:
        """Drop each doubt that no layout bears out which fits these clues."""
        search = _LayoutSearch(self, clues, budget)
        options = self._options()
        untried = self._doubts & self._in_every_layer(search.cells)
        while untried:
            doubt = first_of(untried)
            found = search.find(options & ~search.rivals(doubt))
            if found is None:
                options &= ~search.alike(doubt, options)
                untried &= options
            else:
                untried &= ~search.alike(found & untried, options)
        is_news = bool(self._doubts & ~options)
        self._keep_doubts(options)
        return is_news

    def _treasures_proved_by(self, clues: list[int], budget_steps: int) -> int:
        search = _LayoutSearch(self, clues, Budget(budget_steps))
        untried = self._stack(0, self.treasures & self.unsure, 0)
        proved = 0
        while untried:
            treasure = first_of(untried)
            found = search.find(self._options() ^ treasure)
            if found is None:
                proved |= treasure
                untried ^= treasure
            else:
                untried &= found
        return self._in_any_layer(proved)

    def _options(self) -> int:
        """Return the stack of all that the unsure cells may hold."""
        return self._doubts | self._unproved()


class _LayoutSearch:
    """Finds a layout that fits some clues, given a stack of *options*: what each cell may hold.

    It begins with as much of the true layout as the options allow, and mends the count that is
    wrong in the fewest ways, trying each in turn. Most changes are mended within a few cells.
    """

    def __init__(self, grader: SurveyGrader, clues: list[int], budget: Budget) -> None:
        self._grader = grader
        self._clues = [grader._in_any_layer(clue) for clue in clues]
        self._truth = grader._unproved()
        self._layer_bits = grader._layer_bits
        self._budget = budget
        layers = [grader.sets.everything << (layer * self._layer_bits) for layer in LAYERS]
        parts = dict.fromkeys(
            clue & layer & grader._options() for clue in clues for layer in layers
        )
        self._counts = [(part, (part & self._truth).bit_count()) for part in parts if part]
        self.cells = 0
        for cells in self._clues:
            self.cells |= cells

    def find(self, options: int) -> int | None:
        """Return such a layout as a stack, or None if there is none."""
        return self._find(options, self._counts)

    def rivals(self, stack: int) -> int:
        """Return the stack of the same cells in the other layers."""
        bits = self._layer_bits
        return (stack << bits) | (stack << 2 * bits) | (stack >> bits) | (stack >> 2 * bits)

    def alike(self, stack: int, options: int) -> int:
        """Add to a stack the cells that have the same clues and options, and so the same fate."""
        grader = self._grader
        marks = [*self._clues, *(grader._layer_of(options, layer) for layer in LAYERS)]
        found = 0
        while stack:
            layer, index = divmod(first_of(stack).bit_length() - 1, self._layer_bits)
            cell = 1 << index
            same = self.cells
            for cells in marks:
                same &= cells if cells & cell else ~cells
            found |= same << (layer * self._layer_bits)
            stack &= ~found
        return found

    def _find(self, options: int, counts: list[_Count]) -> int | None:
        while narrowed := self._narrow(options, counts):
            options, counts = narrowed
            sure = options & ~self.rivals(options)
            layout = sure | (self._truth & options)
            ways = 0  # to mend the wrong count that has the fewest
            for cells, need in counts:
                held = (cells & layout).bit_count()
                if held != need:
                    choices = cells & (options & ~layout if held < need else layout & ~sure)
                    if not ways or choices.bit_count() < ways.bit_count():
                        ways = choices
            if not ways:
                return layout
            way = first_of(ways)
            takes_away = way & layout
            found = self._find(options & ~(way if takes_away else self.rivals(way)), counts)
            if found is not None:
                return found
            failed = self.alike(way, options)
            options &= ~(self.rivals(failed) if takes_away else failed)
        return None

    def _narrow(self, options: int, counts: list[_Count]) -> tuple[int, list[_Count]] | None:
        """Apply one-clue logic. Return the options and the unsettled counts, unless they clash."""
        sure = options & ~self.rivals(options)
        while True:
            self._budget.spend(len(counts))
            options_before = options
            unsettled = []
            for count in counts:
                cells, need = count
                most = (cells & options).bit_count()
                least = (cells & sure).bit_count()
                if least < need < most:
                    unsettled.append(count)
                elif not least <= need <= most:
                    return None
                elif least < most:
                    options &= ~(cells & ~sure if least == need else self.rivals(cells & options))
                    sure = options & ~self.rivals(options)
            counts = unsettled
            if options == options_before:
                return options, counts
