"""How much work a finished game took, by the measures that Minesweeper players use.

3BV counts one dig for each connected area of 0s, and one for each safe cell that none reaches.
"""

from functools import lru_cache
from typing import NamedTuple

from game.engine.origin import Record
from game.model.board import IS_TRAP, Board
from game.model.grid import Grid
from game.model.move import Action
from game.model.position import FaceKind, Position
from game.solver.grading.cellsets import cell_sets

_CLICKS = frozenset((Action.DIG, Action.CHORD, Action.MARK, Action.UNMARK))


class Effort(NamedTuple):
    seconds: float
    bv: int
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
    """Return the index of one cell in each opening, and of each safe cell outside the openings.

    The list is cached, so it must not be changed.
    """
    sets = cell_sets(board.grid)
    traps = sets.from_flags(board.contents.translate(IS_TRAP))
    zeros = sets.zeros(traps)
    beyond_openings = sets.everything & ~traps & ~sets.grow(zeros)
    return sets.members(beyond_openings) + _one_in_each_opening(board.grid, sets.members(zeros))


def _one_in_each_opening(grid: Grid, zeros: list[int]) -> list[int]:
    unvisited = set(zeros)
    chosen = []
    while unvisited:
        first = unvisited.pop()
        chosen.append(first)
        # Visit the rest of this opening, a ring at a time.
        ring = {first}
        while ring:
            neighbours = {index + offset for index in ring for offset in grid.offsets}
            ring = neighbours & unvisited
            unvisited -= ring
    return chosen


def effort_of(record: Record, position: Position) -> Effort:
    board = record.origin.dealt_board()
    digs = needed_digs(board)
    solved = sum(1 for index in digs if position.face(index).kind is FaceKind.OPEN)
    clicks = sum(1 for logged in record.log if logged.move.action in _CLICKS)
    if record.origin.given_dig is not None:
        clicks += 1  # the first dig was made for the player, so it is not in the log
    return Effort(seconds=round(record.seconds, 3), bv=len(digs), solved=solved, clicks=clicks)
