"""How much work a finished game took, by the measures that Minesweeper players use."""

from functools import lru_cache
from typing import NamedTuple

from game.engine.record import Record
from game.model.board import IS_TRAP, Board
from game.model.move import CELL_ACTIONS, Action
from game.model.position import FaceKind, Position
from game.solver.grading.cellsets import cell_sets


class Effort(NamedTuple):
    seconds: float
    bv: int  # the board's 3BV: the fewest digs that open every safe cell
    solved: int  # how much of that was done
    clicks: int  # digs, chords, marks and unmarks, whether or not they did anything

    @property
    def speed(self) -> float:
        return self.solved / self.seconds if self.seconds else 0

    @property
    def efficiency(self) -> float:
        return self.solved / self.clicks if self.clicks else 0


@lru_cache(maxsize=2)
def needed_digs(board: Board) -> list[int]:
    """A cell of each opening, and every safe cell that no opening reaches."""
    sets = cell_sets(board.grid)
    traps = sets.from_flags(board.contents.translate(IS_TRAP))
    zeros = sets.everything & ~sets.grow(traps)
    digs = sets.members(sets.everything & ~traps & ~sets.grow(zeros))
    unvisited = set(sets.members(zeros))
    while unvisited:
        digs.append(unvisited.pop())
        edge = {digs[-1]}
        while edge:
            edge = {cell + step for cell in edge for step in board.grid.offsets} & unvisited
            unvisited -= edge
    return digs


def effort_of(record: Record, position: Position) -> Effort:
    """A start that was dug for the player counts as a click."""
    board = record.origin.dealt_board()
    digs = needed_digs(board)
    solved = sum(position.face(index).kind is FaceKind.OPEN for index in digs)
    clicks = sum(move.action in CELL_ACTIONS - {Action.NOTE} for move, _ in record.log)
    clicks += bool(record.origin.pre_opened and board.start)
    return Effort(round(record.seconds, 3), len(digs), solved, clicks)
