"""Whether someone's own layout can be won with no guess, and from where."""

from typing import NamedTuple

from game.engine.effort import needed_digs
from game.model import digging
from game.model.board import IS_TRAP, IS_TREASURE, Board
from game.model.grid import Cell
from game.model.position import Position
from game.model.progress import checkpoint
from game.model.setup import Grade, Rules
from game.solver.grading.cellsets import cell_sets
from game.solver.grading.classic import ClassicGrader
from game.solver.grading.hunt import HuntGrader


class BoardCheck(NamedTuple):
    start: Cell | None  # None if none was given, and none is good
    logic: Grade | None  # None if a guess is needed
    stuck: Position | None  # where logic ends: from the start, or else from the best 0
    good_starts: list[Cell]
    bv: int


class _Attempt(NamedTuple):
    logic: Grade | None
    opened: int


def check_board(
    board: Board, start: Cell | None = None, rules: Rules = Rules.CLASSIC
) -> BoardCheck:
    rules.check(board.treasures)
    start = Board(board.grid, board.contents, start or board.start).start  # which must be safe
    layout = _Layout(board, rules)
    good, furthest = layout.survey()
    good_starts = [board.grid.cell(index) for index in layout.sets.members(good)]
    start = start or next(iter(good_starts), None)
    logic, opened = layout.attempt(board.grid.index(start)) if start else (None, furthest)
    stuck = layout.position_with(opened) if opened and not logic else None
    return BoardCheck(start, logic, stuck, good_starts, len(needed_digs(board)))


def logic_from(board: Board, start: Cell, rules: Rules) -> Grade | None:
    """The logic that a win from this cell needs; None if it needs a guess."""
    return _Layout(board, rules).attempt(board.grid.index(start)).logic


class _Layout:
    def __init__(self, board: Board, rules: Rules) -> None:
        self.board, self.rules = board, rules
        self.sets = sets = cell_sets(board.grid)
        self.traps = sets.from_flags(board.contents.translate(IS_TRAP))
        self.treasures = sets.from_flags(board.contents.translate(IS_TREASURE))

    def attempt(self, start: int, good: int = 0) -> _Attempt:
        """If logic reaches one of the `good` starts it stops there, and its grade means nothing."""
        if self.rules.counts_treasure:
            hunt = HuntGrader(self.sets, self.traps, self.treasures, start)
            return _Attempt(hunt.grade if hunt.run(Grade.HARD) else None, hunt.opened)
        clearing = ClassicGrader(self.sets, self.traps, start)
        if good and clearing.reaches(good):
            return _Attempt(Grade.HARD, clearing.safe)
        clearing.run(Grade.HARD)
        return _Attempt(clearing.grade(self.treasures), clearing.safe ^ clearing.safe_left)

    def survey(self) -> tuple[int, int]:
        """The 0s from which no guess is needed, and the most that logic opens from any other.

        Whatever a start leads to can lead no further than it does, so few have to be tried.
        """
        sets = self.sets
        untried = zeros = sets.everything & ~sets.grow(self.traps)
        good = furthest = 0
        while untried:
            checkpoint()
            start = untried & -untried
            logic, opened = self.attempt(start.bit_length() - 1, good)
            if logic:
                good |= sets.spread(start, zeros) & zeros
                untried &= ~good
            else:
                furthest = max(furthest, opened, key=int.bit_count)
                untried &= ~opened
        return good, furthest

    def position_with(self, opened: int) -> Position:
        board = self.board
        position = Position(board.grid, board.traps, board.treasures, self.rules)
        digging.dig(position, board, self.sets.members(opened))
        return position
