"""Decides whether a person's move may be played, on the screen and in line mode alike.

Scripts and programs are not guarded: their moves go straight to the session.
"""

from typing import NamedTuple

from game.controller import tutor
from game.engine.session import GAME_OVER, SOLVER_ACTIONS, Session
from game.model.move import CELL_ACTIONS, Action, Move
from game.model.position import Status
from game.solver.proof.sentences import HintStep

_USELESS_AFTER_THE_END = CELL_ACTIONS | SOLVER_ACTIONS | {Action.RESIGN}


class AskAgain(NamedTuple):
    """The move would keep the game out of the best results, so the player must repeat it."""

    warning: str


class GameIsOver(NamedTuple):
    """The game is over, so the move would do nothing but lengthen the log of moves."""

    reason: str = GAME_OVER


class Unproved(NamedTuple):
    """The game is a lesson, and the numbers do not justify the move."""

    explanation: HintStep


Refusal = AskAgain | GameIsOver | Unproved


class MoveGuard:
    """Checks each move of one game, and remembers the last one in order to notice a repeat."""

    def __init__(self, session: Session) -> None:
        self._session = session
        # The last action checked, and how many moves had been played by then. If both are the same
        # at the next check, the player has repeated the action with no move in between.
        self._last_request: tuple[Action, int] | None = None

    def refusal(self, move: Move, *, ask_before_help: bool) -> Refusal | None:
        """Return why the move is not to be played, or None if it may be.

        After AskAgain, a second call in a row for the same action gets no warning.
        With `ask_before_help`, a hint or the odds must be asked for twice in a game that counts.
        Raises InputError if the move names a cell that is off the board.
        """
        session = self._session
        if move.cell is not None:
            session.position.grid.check(move.cell)

        request = (move.action, len(session.log))
        is_repeated = request == self._last_request
        self._last_request = request
        warning = self._warning(move.action, ask_before_help=ask_before_help)
        if warning and not is_repeated:
            return AskAgain(warning)

        if session.position.is_over and move.action in _USELESS_AFTER_THE_END:
            return GameIsOver()
        objection = tutor.objection_to(session, move)
        return Unproved(objection) if objection else None

    def _warning(self, action: Action, *, ask_before_help: bool) -> str | None:
        """Return a warning if the action would keep the game out of the best results."""
        if self._session.assisted:  # the game has had help, so it can set no best result anyway
            return None
        position = self._session.position
        if action is Action.UNDO and position.status is Status.WON:
            return "Undoing this win takes it out of your records."
        is_under_way = position.opened > 0 and not position.is_over
        if action in SOLVER_ACTIONS and ask_before_help and is_under_way:
            return "This game counts: with help it sets no record, and ends your streak."
        return None
