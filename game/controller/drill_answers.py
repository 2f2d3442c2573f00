"""What a move does in a drill, on the screen and in line mode alike."""

from typing import NamedTuple

from game.engine.drill import DrillRun
from game.model import digging
from game.model.grid import Cell
from game.model.move import Action, Move
from game.model.position import COVERED, FaceKind
from game.solver.proof.sentences import HintStep
from game.storage.store import Store


class Right(NamedTuple):
    seconds: float


class Wrong(NamedTuple):
    explanation: list[HintStep]


class Marked(NamedTuple):
    cells: list[Cell]  # each now has the mark, or lacks it, as was asked


class Refused(NamedTuple):
    reason: str


def play_in_drill(drills: DrillRun, move: Move, store: Store) -> Right | Wrong | Marked | Refused:
    """Play a move. A dig answers the drill and a hint gives up; the caller goes on to the next."""
    if move.action is Action.HINT:
        return _answer(drills, None, store)
    position = drills.drill.position
    if move.cell:
        position.grid.check(move.cell)
        kind = position.face_at(move.cell).kind
        if move.action is Action.DIG and kind is FaceKind.COVERED:
            return _answer(drills, move.cell, store)
        if move.action is Action.MARK and kind is FaceKind.OPEN:
            return _mark_around(drills, position.grid.index(move.cell))
        if move.action in (Action.MARK, Action.UNMARK):
            if (kind is FaceKind.MARKED) != (move.action is Action.MARK):
                drills.toggle_mark(move.cell)
            return Marked([move.cell])
    return Refused("Dig a covered cell that has no mark.")


def _mark_around(drills: DrillRun, index: int) -> Marked | Refused:
    position = drills.drill.position
    refusal = digging.mark_around_refusal(position, index)
    if refusal:
        return Refused(refusal)
    cells = list(map(position.grid.cell, position.neighbours_in_state(index, COVERED)))
    for cell in cells:
        drills.toggle_mark(cell)
    return Marked(cells)


def _answer(drills: DrillRun, cell: Cell | None, store: Store) -> Right | Wrong:
    explanation = drills.answer(cell)
    attempt = drills.attempts[-1]
    store.add_drill(attempt)
    return Right(attempt.seconds) if attempt.solved else Wrong(explanation)
