"""How much work a finished game took, by the measures that Minesweeper players use.

An opening is a connected area of 0s, which one dig opens along with the numbers around it.
A board's 3BV is the fewest digs that open every safe cell: one for each opening, and one for
each safe cell that no opening reaches.
"""

from functools import lru_cache
from typing import NamedTuple

from game.engine.record import Record
from game.model.board import IS_TRAP, Board
from game.model.move import Action
from game.model.position import FaceKind, Position
from game.solver.grading.cellsets import cell_sets

_CLICKS = frozenset((Action.DIG, Action.CHORD, Action.MARK, Action.UNMARK))


class Effort(NamedTuple):
    """The time and the clicks that a game took, and how much of the board they solved."""

    seconds: float
    bv: int  # the board's 3BV
    solved: int  # how many of the digs that make up the 3BV are done
    clicks: int  # digs, chords, marks and unmarks, whether or not they did anything

    @property
    def speed(self) -> float:
        """3BV solved per second."""
        return self.solved / self.seconds if self.seconds else 0

    @property
    def efficiency(self) -> float:
        """3BV solved per click."""
        return self.solved / self.clicks if self.clicks else 0


@lru_cache(maxsize=2)
def needed_digs(board: Board) -> list[int]:
    """Return the index of one cell in each opening, and of every safe cell that none reaches.

    The list is cached, so it must not be changed.
    """
    # Here a set of cells is an int with a bit for each cell. `grow` adds their neighbours to it.
    sets = cell_sets(board.grid)
    traps = sets.from_flags(board.contents.translate(IS_TRAP))
    zeros = sets.everything & ~sets.grow(traps)
    in_openings = sets.grow(zeros)
    digs = sets.members(sets.everything & ~traps & ~in_openings)
    unvisited_zeros = set(sets.members(zeros))
    while unvisited_zeros:
        first = unvisited_zeros.pop()
        digs.append(first)
        # Visit the rest of this opening, a ring at a time.
        ring = {first}
        while ring:
            neighbours = {index + offset for index in ring for offset in board.grid.offsets}
            ring = neighbours & unvisited_zeros
            unvisited_zeros -= ring
    return digs


def effort_of(record: Record, position: Position) -> Effort:
    """Return the effort of a game that ended in this position."""
    board = record.origin.dealt_board()
    digs = needed_digs(board)
    solved = sum(1 for index in digs if position.face(index).kind is FaceKind.OPEN)
    clicks = sum(1 for logged in record.log if logged.move.action in _CLICKS)
    if record.origin.pre_opened and board.start:
        clicks += 1  # the first dig was made for the player, so it is not in the log
    return Effort(round(record.seconds, 3), len(digs), solved, clicks)
