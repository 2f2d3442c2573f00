"""Decides whether a person's move may be played, on the screen and in line mode alike.

Scripts and programs are not guarded: their moves go straight to the session.
"""

from typing import NamedTuple

from game.controller import tutor
from game.engine.session import GAME_OVER, Session
from game.model.move import CELL_ACTIONS, Action, Move
from game.model.position import Status
from game.solver.proof.sentences import HintStep

_SOLVER_HELP = frozenset((Action.HINT, Action.ODDS))
_USELESS_AFTER_THE_END = CELL_ACTIONS | _SOLVER_HELP | {Action.RESIGN}


class AskAgain(NamedTuple):
    """The move would cost a record. It is played if the player repeats it at once."""

    cost: str


class TooLate(NamedTuple):
    """The game is over, so the move would do nothing but lengthen the record."""

    reason: str = GAME_OVER


class Unproved(NamedTuple):
    """The game is a lesson, and the numbers do not justify the move."""

    explanation: HintStep


Refusal = AskAgain | TooLate | Unproved


class MoveGuard:
    """Checks each move of one game, and remembers which it has just asked to have repeated."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._awaited: tuple[Action, int] | None = None  # with the length of the log at the time

    def refusal(self, move: Move, *, ask_before_help: bool) -> Refusal | None:
        """Return why the move is not to be played, or None if it may be.

        Raises InputError if the move names a cell that is off the board.
        """
        session = self._session
        if move.cell is not None:
            session.position.grid.check(move.cell)

        request = (move.action, len(session.log))
        is_repeated = request == self._awaited
        self._awaited = request
        cost = self._cost(move.action, ask_before_help)
        if cost and not is_repeated:
            return AskAgain(cost)

        if session.position.is_over and move.action in _USELESS_AFTER_THE_END:
            return TooLate()
        objection = tutor.objection_to(session, move)
        return Unproved(objection) if objection else None

    def _cost(self, action: Action, ask_before_help: bool) -> str | None:
        """Return a warning if the action would take an unassisted game out of the records."""
        if self._session.assisted:
            return None
        position = self._session.position
        if action is Action.UNDO and position.status is Status.WON:
            return "Undoing this win takes it out of your records."
        is_under_way = position.opened > 0 and not position.is_over
        if action in _SOLVER_HELP and ask_before_help and is_under_way:
            return "This game counts: with help it sets no record, and ends your streak."
        return None
