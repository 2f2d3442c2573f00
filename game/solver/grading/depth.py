"""Measures of how much thought a known layout asks for.

The exact measures raise OverBudget if some position is too hard to count. An *outline* is a quick
stand-in for them, for a search that tries thousands of layouts. It mostly uses two clues at a time,
so it may count too many snags or miss a proof.
"""

from typing import NamedTuple

from game.model.board import IS_TRAP, IS_TREASURE, Board
from game.model.grid import Line
from game.model.setup import Grade
from game.solver.counting import OverBudget
from game.solver.grading.cellsets import CellSets, cell_sets, first_of, proved_by_pairs
from game.solver.grading.classic import ClassicGrader, odds_of
from game.solver.grading.hunt import HuntGrader
from game.solver.grading.survey import SurveyGrader

_OUTLINE_BUDGET = 20_000  # steps of counting, each time that an outline uses all the clues together


class Puzzle(NamedTuple):
    """A layout and the index of its first dig, in the form that the graders take."""

    sets: CellSets
    traps: int
    treasures: int
    start: int
    lines: tuple[Line, ...] = ()  # those that are surveyed

    @classmethod
    def of(cls, board: Board) -> "Puzzle":
        """Return a board as a puzzle. With no start of its own, it starts at the top left."""
        sets = cell_sets(board.grid)
        traps = sets.from_flags(board.contents.translate(IS_TRAP))
        treasures = sets.from_flags(board.contents.translate(IS_TREASURE))
        return cls(sets, traps, treasures, board.grid.index(board.start or (0, 0)), board.surveyed)

    @property
    def opening(self) -> int:
        return self.sets.cascade(1 << self.start, self.sets.zeros(self.traps))

    def classic_grader(self) -> ClassicGrader:
        return ClassicGrader(self.sets, self.traps, self.start)

    def hunt_grader(self) -> HuntGrader:
        if self.lines:
            return SurveyGrader(*self)
        return HuntGrader(self.sets, self.traps, self.treasures, self.start)


class Turn(NamedTuple):
    """A time in a hunt when the player digs all the treasures that are proved."""

    opened: int  # before it
    dug: int
    is_snag: bool


def classic_snags(puzzle: Puzzle) -> int | None:
    """Return None if a guess is needed."""
    grader = puzzle.classic_grader()
    goal = puzzle.treasures or grader.safe
    snags = 0
    grader.use_single_clues()
    while goal & grader.safe_left:
        snags += 1
        proved = _proved_exactly(puzzle.sets, grader.opened, grader.safe_left, grader.traps_left)
        if not (proved & grader.safe_left):
            return None
        grader.learn(proved)
        grader.use_single_clues()
    return snags


def hunt_turns(puzzle: Puzzle) -> list[Turn]:
    """Return the turns of a win, or none if a guess is needed."""
    grader = puzzle.hunt_grader()
    turns = []
    while grader.buried:
        while grader.use_single_clues():
            pass
        is_snag = not grader.proved_treasures()
        if is_snag:
            grader.use_every_clue()
        turns.append(Turn(grader.opened, grader.proved_treasures(), is_snag))
        if not grader.dig(grader.proved_treasures()):
            return []
    return turns


def snags_in(turns: list[Turn]) -> int:
    return sum(turn.is_snag for turn in turns)


def leaps_in(puzzle: Puzzle, turns: list[Turn]) -> int:
    """Count the digs that touch no open cell, in whatever order each turn's digs are made."""
    sets = puzzle.sets
    zeros = sets.zeros(puzzle.traps)
    leaps = 0
    for turn in turns:
        if turn.dug & ~sets.grow(turn.opened):
            for clump in sets.clumps(turn.dug):
                opened = turn.opened | sets.cascade(turn.dug ^ clump, zeros)
                leaps += not (clump & sets.grow(opened))
    return leaps


def needs_lines(puzzle: Puzzle) -> bool:
    is_won_at_once = not (puzzle.treasures & ~puzzle.opening)
    return not (is_won_at_once or hunt_turns(puzzle._replace(lines=())))


def needs_traps(puzzle: Puzzle) -> bool:
    player = TreasureOnlyPlayer(puzzle)
    zeros = puzzle.sets.zeros(puzzle.traps)
    opened = puzzle.opening
    while puzzle.treasures & ~opened:
        proved = player.proved_by_every_clue(opened)
        if not proved:
            return True
        opened |= puzzle.sets.cascade(proved, zeros)
    return False


def is_perfect(puzzle: Puzzle) -> bool:
    """The puzzle must be a hunt that can be won with no guess."""
    buried = puzzle.sets.members(puzzle.treasures & ~puzzle.opening)
    return any(not play_all_but(puzzle, last).unproved_traps for last in buried)


def play_all_but(puzzle: Puzzle, last: int) -> HuntGrader:
    """Play a hunt by any logic until its traps are proved, but leave the treasure at `last`."""
    grader = puzzle.hunt_grader()
    held_back = puzzle.sets.digs_that_open(1 << last, grader.zeros)
    while True:
        grader.use_medium_logic()
        if not grader.unproved_traps:
            return grader
        if not grader.dig(grader.proved_treasures() & ~held_back) and not grader.use_every_clue():
            return grader


def _proved_exactly(sets: CellSets, opened: int, safe_left: int, traps_left: int) -> int:
    odds = odds_of(sets, opened, safe_left, traps_left)
    if not odds.exact:
        raise OverBudget
    return sets.of(odds.safe() + odds.traps())


class TreasureOnlyPlayer:
    """Follows a hunt, ignoring all that is shown about traps.

    That is classic Minesweeper with treasures in the place of traps, so the classic deductions
    serve. It remembers what it has proved, so each call's `opened` must include the one before.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.sets = puzzle.sets
        self._puzzle = puzzle
        self._treasures_left = puzzle.treasures  # to prove
        self._others_left = puzzle.sets.everything ^ puzzle.treasures

    def proved_by_two_clues(self, opened: int) -> int:
        """Return some buried treasures that single numbers or pairs prove."""
        grow = self.sets.grow
        self._learn(opened)
        while not self._proved_but_buried(opened):
            satisfied = opened & ~grow(self._treasures_left)
            self._others_left &= ~grow(satisfied)
            full = opened & ~grow(self._others_left)
            proved = self._treasures_left & grow(full)
            if not proved:
                numbers = opened ^ full
                proved = proved_by_pairs(
                    self.sets, numbers, self._others_left, self._treasures_left
                )
            if not proved:
                break
            self._learn(proved)
        return self._proved_but_buried(opened)

    def proved_by_every_clue(self, opened: int) -> int:
        if not self.proved_by_two_clues(opened):
            self._learn(self._proved_exactly(opened))
        return self._proved_but_buried(opened)

    def _proved_exactly(self, opened: int) -> int:
        if not self._puzzle.lines:
            return _proved_exactly(self.sets, opened, self._others_left, self._treasures_left)
        grader = SurveyGrader(*self._puzzle._replace(traps=0))  # to which no number tells of traps
        grader.opened = opened
        grader.unsure = self._others_left | self._treasures_left
        return self.sets.of(grader.odds().treasures())

    def _proved_but_buried(self, opened: int) -> int:
        return self._puzzle.treasures & ~(self._treasures_left | opened)

    def _learn(self, cells: int) -> None:
        self._treasures_left &= ~cells
        self._others_left &= ~cells


class HuntOutline(NamedTuple):
    """A hunt's turns, and its state when the logic got stuck, or just before the win."""

    turns: list[Turn]
    opened: int
    unreached: int  # treasures
    unproved_traps: int
    has_hard_step: bool


def outline_classic(puzzle: Puzzle) -> tuple[int, ClassicGrader]:
    """Play as far as medium logic goes. Return how many snags it got past, and the grader."""
    grader = puzzle.classic_grader()
    snags = 0
    grader.use_single_clues()
    while grader.safe_left:
        safe_left_at_snag = grader.safe_left
        while grader.safe_left == safe_left_at_snag:  # a step may prove only traps
            if not grader.take_harder_step(Grade.MEDIUM):
                return snags, grader
            grader.use_single_clues()
        snags += 1
    return snags, grader


def outline_hunt(puzzle: Puzzle, hardest: Grade = Grade.MEDIUM) -> HuntOutline:
    """Play a hunt by logic up to a grade. Hard logic may raise OverBudget."""
    sets = puzzle.sets
    grader = puzzle.hunt_grader()
    turns: list[Turn] = []
    has_hard_step = False
    while True:
        # A hunt digs at the first proof, as its seeds require. A survey reads on, for its leaps.
        while puzzle.lines and grader.use_single_clues():
            pass
        is_snag = not grader.prove_treasure_by_single_clues()
        if is_snag and hardest is not Grade.EASY:
            grader.use_medium_logic()
        is_stuck = not grader.proved_treasures()
        if is_stuck and hardest is Grade.HARD and grader.might_prove_treasure():
            grader.use_every_clue(_OUTLINE_BUDGET)
            has_hard_step = has_hard_step or bool(grader.proved_treasures())
        proved = grader.proved_treasures()
        if not proved:
            return HuntOutline(
                turns, grader.opened, grader.buried, grader.unproved_traps, has_hard_step
            )
        turns.append(Turn(grader.opened, proved, is_snag))
        would_win = not (grader.buried & ~sets.cascade(proved, grader.zeros))
        if would_win:
            break
        grader.dig(proved)

    # Hold one treasure back, to see which traps can be proved before the win.
    held_back = sets.digs_that_open(first_of(grader.buried), grader.zeros)
    grader.dig(proved & ~held_back)
    grader.use_medium_logic()
    return HuntOutline(turns, grader.opened, 0, grader.unproved_traps, has_hard_step)
