"""Moves that cost a record are played only when they are asked for twice in a row."""

from game.engine.session import Session
from game.model.move import Action
from game.model.position import Status


class ConfirmTwice:
    def __init__(self, *, before_help: bool = False) -> None:
        self.before_help = before_help  # ask before a hint or the odds too
        self._asked: tuple[Session, int, Action] | None = None

    def objection(self, session: Session, action: Action) -> str | None:
        """What the move would cost, unless that is nothing or has just been said."""
        asking = (session, len(session.log), action)
        if session.assisted or asking == self._asked:
            return None
        self._asked = asking
        position = session.position
        if action is Action.UNDO and position.status is Status.WON:
            return "Undoing this win takes it out of your records."
        in_play = position.opened and not position.is_over
        if action in (Action.HINT, Action.ODDS) and self.before_help and in_play:
            return "This game counts: with help it sets no record, and ends your streak."
        return None
