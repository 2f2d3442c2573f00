"""Decides what a move does in a drill, on the full screen and with typed lines alike.

A drill is a position in which to practise one pattern of reasoning. The player answers it by
digging a cell that is provably safe.
"""

from typing import NamedTuple

from game.engine.drill import DrillRun
from game.model.grid import Cell
from game.model.move import Action, Move
from game.model.position import FaceKind
from game.solver.proof.sentences import HintStep
from game.storage.store import Store


class Right(NamedTuple):
    """The player dug a cell that is provably safe."""

    seconds: float


class Wrong(NamedTuple):
    """The player dug some other cell, or gave up."""

    explanation: list[HintStep]


class Marked(NamedTuple):
    """The player asked to mark or unmark a cell, which does not answer the drill."""

    cell: Cell


# None means that the move is no answer, and did nothing.
DrillReply = Right | Wrong | Marked | None

# What a cell must show for each of these actions to change it.
_FACE_NEEDED = {Action.MARK: FaceKind.COVERED, Action.UNMARK: FaceKind.MARKED}


def play_in_drill(drills: DrillRun, move: Move, store: Store) -> DrillReply:
    """Play a move in the current drill. A dig answers it, and a hint gives up.

    Both are stored as attempts, for the reports of how the player does at each pattern. Going on
    to the next drill is left to the caller.
    """
    if move.action is Action.HINT:
        return _answer(drills, None, store)
    if move.cell is None:
        return None
    position = drills.drill.position
    position.grid.check(move.cell)
    if move.action is Action.DIG and drills.can_answer_with(move.cell):
        return _answer(drills, move.cell, store)
    if move.action in _FACE_NEEDED:
        if position.face_at(move.cell).kind is _FACE_NEEDED[move.action]:
            drills.toggle_mark(move.cell)
        return Marked(move.cell)
    return None


def _answer(drills: DrillRun, cell: Cell | None, store: Store) -> Right | Wrong:
    """Answer the drill with a cell, or give up with None, and store the attempt."""
    explanation = drills.answer(cell)
    attempt = drills.attempts[-1]
    store.add_drill(attempt)
    return Right(attempt.seconds) if attempt.solved else Wrong(explanation)
