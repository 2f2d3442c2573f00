"""Decides whether a person's move may be played. Scripts and programs are not guarded."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from game.controller.commentary import lesson_of
from game.engine.session import GAME_OVER, SOLVER_ACTIONS, Session
from game.model.move import CELL_ACTIONS, Action, Move
from game.model.position import Status

if TYPE_CHECKING:
    from game.solver.proof.sentences import HintStep

_USELESS_AFTER_THE_END = CELL_ACTIONS | SOLVER_ACTIONS | {Action.RESIGN}


class AskAgain(NamedTuple):
    """The move would keep the game out of the records, so the player must repeat it."""

    warning: str


class GameIsOver(NamedTuple):
    reason: str = GAME_OVER


class Unproved(NamedTuple):
    """A lesson has stopped the move."""

    explanation: HintStep


class MoveGuard:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._last_request: tuple[Action, int] | None = None  # with the length of the log then

    def refusal(
        self, move: Move, *, ask_before_help: bool
    ) -> AskAgain | GameIsOver | Unproved | None:
        """Raise `InputError` if the move's cell is off the board."""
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
        if not lesson_of(session):
            return None
        from game.controller.tutor import objection_to

        objection = objection_to(session, move)
        return Unproved(objection) if objection else None

    def _warning(self, action: Action, *, ask_before_help: bool) -> str | None:
        if self._session.assisted:
            return None
        position = self._session.position
        if action is Action.UNDO and position.status is Status.WON:
            return "Undoing this win takes it out of your records."
        is_under_way = position.opened > 0 and not position.is_over
        if action in SOLVER_ACTIONS and ask_before_help and is_under_way:
            return "This game counts: with help it sets no record, and ends your streak."
        return None
