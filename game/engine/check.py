"""Checking whether a given layout can be won with no guess, and from which starts.

A *start* is the cell of the first dig, and it is *good* if it shows 0 and logic wins from it. A
*grader* plays a known layout by logic alone. A win's *grade* is the hardest logic that it needs:
easy, medium or hard. A board's *depth* is how much thought it takes (see solver/grading/depth.py).
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from game.engine.effort import needed_digs
from game.model import digging
from game.model.board import IS_TRAP, IS_TREASURE, Board
from game.model.grid import Cell
from game.model.position import Position
from game.model.progress import allow_cancel
from game.model.setup import Grade, Rules
from game.solver.counting.budget import OverBudget
from game.solver.grading import depth
from game.solver.grading.cellsets import cell_sets, first_of
from game.solver.grading.classic import ClassicGrader
from game.solver.grading.depth import Puzzle
from game.solver.grading.hunt import HuntGrader

_Measure = TypeVar("_Measure")


class BoardCheck(NamedTuple):
    """What `check_board` found out."""

    start: Cell | None  # None if no start was given, and the board has no good start
    logic: Grade | None  # the grade of the win from that start; None if a guess is needed
    # The position in which logic gets stuck. With no start, it is the furthest reached from any 0.
    stuck: Position | None
    good_starts: list[Cell]  # the 0s from which no guess is needed
    bv: int  # the board's 3BV: the fewest digs that open every safe cell
    # The measures of depth. Each is None if a guess is needed, or if it is too slow to work out.
    snags: int | None = None  # how often reading one clue at a time leads to no dig
    needs_traps: bool | None = None  # in a hunt: the treasure numbers alone do not win it
    perfect: bool | None = None  # in a hunt: every trap can be proved before the win


class _Reach(NamedTuple):
    """How far logic gets from one start."""

    grade: Grade | None  # None if it does not win
    opened: int  # a set with one bit a cell


def check_board(
    board: Board, start: Cell | None = None, rules: Rules = Rules.CLASSIC
) -> BoardCheck:
    """Check a board from `start`, or else from `board.start`, or else from the first good start."""
    rules.check(board.treasures)
    if start:
        board = Board(board.grid, board.contents, start)  # this refuses a start on a trap
    checker = _CHECKERS[rules](board)
    good_starts, furthest = checker.try_every_start()
    start = board.start or min(good_starts, default=None)
    if start:
        reach = checker.play_from(board.grid.index(start))
    else:
        reach = _Reach(grade=None, opened=furthest)
    stuck = None
    if reach.grade is None and reach.opened:
        stuck = Position(board.grid, board.traps, board.treasures, rules)
        digging.dig(stuck, board, checker.sets.members(reach.opened))
    check = BoardCheck(start, reach.grade, stuck, good_starts, bv=len(needed_digs(board)))
    if start and reach.grade and board.grid.area <= checker.most_cells_measured:
        puzzle = Puzzle(checker.sets, checker.traps, checker.treasures, board.grid.index(start))
        return checker.with_depth(check, puzzle)
    return check


def logic_from(board: Board, start: Cell, rules: Rules) -> Grade | None:
    """Return the grade of logic that a win from this cell needs, or None if it needs a guess."""
    return _CHECKERS[rules](board).play_from(board.grid.index(start)).grade


class _ClassicChecker:
    """Plays one layout from different starts. Its sets are ints with one bit a cell."""

    most_cells_measured = 10_000  # the depth of a larger board would take too long to measure

    def __init__(self, board: Board) -> None:
        self.sets = cell_sets(board.grid)
        self.traps = self.sets.from_flags(board.contents.translate(IS_TRAP))
        self.treasures = self.sets.from_flags(board.contents.translate(IS_TREASURE))

    def play_from(self, start: int) -> _Reach:
        """Play by logic of any grade from the cell of this index."""
        grader = ClassicGrader(self.sets, self.traps, start)
        grader.run(Grade.HARD)
        return _Reach(grader.grade(self.treasures), grader.opened)

    def with_depth(self, check: BoardCheck, puzzle: Puzzle) -> BoardCheck:
        """Return the check of a board that logic wins, with the measures of its depth filled in."""
        return check._replace(snags=_unless_over_budget(depth.classic_snags, puzzle))

    def opened_if_stuck(self, start: int, good_starts: int) -> int | None:
        """Return the cells that logic opens from this start, or None if it wins.

        `good_starts` is the set of the starts that are already known to be good.
        """
        grader = ClassicGrader(self.sets, self.traps, start)
        if good_starts and grader.reaches(good_starts):
            return None  # logic has opened a good start, so it is sure to win from here
        grader.run(Grade.HARD)
        is_won = grader.grade(self.treasures) is not None
        return None if is_won else grader.opened

    def try_every_start(self) -> tuple[list[Cell], int]:
        """Return the good starts, and the largest set of cells that logic opens from a bad start.

        Few 0s have to be tried. Connected 0s open each other, so they are all alike. And if logic
        gets stuck from a start, it gets stuck from every 0 that it opened on the way.
        """
        sets = self.sets
        zeros = sets.zeros(self.traps)
        untried = zeros
        good_starts = 0
        furthest = 0
        while untried:
            allow_cancel()
            start_bit = first_of(untried)
            start_index = start_bit.bit_length() - 1
            opened = self.opened_if_stuck(start_index, good_starts)
            if opened is None:
                connected_zeros = sets.cascade(start_bit, zeros) & zeros
                good_starts |= connected_zeros
                untried &= ~good_starts
            else:
                furthest = max(furthest, opened, key=int.bit_count)
                untried &= ~opened
        return [sets.grid.cell(index) for index in sets.members(good_starts)], furthest


class _HuntChecker(_ClassicChecker):
    """The checker for a hunt: open cells count treasures too, and only proved treasures are dug."""

    most_cells_measured = 500

    def with_depth(self, check: BoardCheck, puzzle: Puzzle) -> BoardCheck:
        return check._replace(
            snags=_unless_over_budget(depth.hunt_snags, puzzle),
            needs_traps=_unless_over_budget(depth.needs_traps, puzzle),
            perfect=_unless_over_budget(depth.is_perfect, puzzle),
        )

    def play_from(self, start: int) -> _Reach:
        grader = HuntGrader(self.sets, self.traps, self.treasures, start)
        is_won = grader.run(Grade.HARD)
        return _Reach(grader.grade if is_won else None, grader.opened)

    def opened_if_stuck(self, start: int, good_starts: int) -> int | None:
        """Do as the classic checker does, but with no short cut through `good_starts`."""
        reach = self.play_from(start)
        return None if reach.grade else reach.opened


def _unless_over_budget(measure: Callable[[Puzzle], _Measure], puzzle: Puzzle) -> _Measure | None:
    try:
        return measure(puzzle)
    except OverBudget:
        return None


_CHECKERS = {Rules.CLASSIC: _ClassicChecker, Rules.HUNT: _HuntChecker}
