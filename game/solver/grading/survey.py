"""The grader for a survey: a hunt's grader, to which each surveyed line is one more clue."""

from collections.abc import Sequence

from game.model.grid import Line
from game.solver.grading.cellsets import CellSets, first_of
from game.solver.grading.hunt import TREASURE_LAYER, HuntGrader, Weights
from game.solver.odds import Odds, survey_odds


class SurveyGrader(HuntGrader):
    def __init__(
        self, sets: CellSets, traps: int, treasures: int, start: int, lines: Sequence[Line]
    ) -> None:
        super().__init__(sets, traps, treasures, start)
        self.lines = [sets.lines[line] for line in lines]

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
        return super().use_single_clues() or self.read_lines()

    def read_lines(self) -> bool:
        """Settle each line that is satisfied or full, as `_read_numbers` does a number."""
        unproved = self.treasures & self.unsure
        doubts = self.treasure_doubts
        proved = 0
        for line in self.lines:
            if not (line & unproved and line & doubts):
                proved |= line
        return self.learn_treasures(proved)

    def use_pairs(self) -> bool:
        """Also compare a line, or the count of treasures, with any other clue.

        The argument is that of `proved_by_pairs`: one clue's own cells are all treasure, and the
        other's own cells hold none.
        """
        unproved = self.treasures & self.unsure
        candidates = unproved | self.treasure_doubts
        wide_clues = [cells for cells in (*self.lines, self.sets.everything) if cells & unproved]
        clues = [*wide_clues, *self.cells_of_numbers(candidates)]
        proved = 0
        for wide in wide_clues:
            for other in clues:
                own = (wide ^ other) & candidates
                if own & unproved in (own & wide, own & other):
                    proved |= own
        return self.learn_treasures(proved) or super().use_pairs()

    def might_prove_treasure(self) -> bool:
        return True  # a line may prove a treasure that no number touches

    def _use_any_two_clues(self) -> bool:
        if super()._use_any_two_clues():
            return True
        doubts_before = self._doubts
        for clue in (self.unsure, *sorted(self.cells_of_numbers(self.unsure))):
            for line in self.lines:
                if clue & line:
                    own = clue & ~line
                    self._compare_clues(clue & line, [(own,), (own, line & ~clue), (own,)])
        return self._doubts != doubts_before

    def _weigh(self, budget_steps: int) -> Weights:
        """Count on the odds' own, larger budget, so that seeds rest only on exact answers."""
        odds = self.odds()
        return odds.weights, odds.treasure_weights or {}, odds.total

    def _provable_treasures(self, budget_steps: int) -> int:
        return self.sets.of(self.odds().treasures())

    def odds(self) -> Odds:
        members = self.sets.members
        unsure_lines = [line & self.unsure for line in self.lines]
        lines = [((line & self.treasures).bit_count(), members(line)) for line in unsure_lines]
        return survey_odds(self.constraints(), lines, members(self.unsure), self._total_load())
