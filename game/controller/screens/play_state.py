"""Everything that the game screen remembers about one game."""

from enum import Enum

from game.controller.ending import Destination, Ending
from game.controller.move_guard import MoveGuard
from game.controller.rules_profile import OddsKind
from game.controller.screens.board_screen import BoardState
from game.controller.screens.odds import odds_overlay
from game.engine.event import Event, Result
from game.engine.session import Session
from game.model.grid import Cell
from game.solver.hint import Hint
from game.solver.proof.sentences import Role
from game.view.screen.effects import Effect
from game.view.screen.scene import OddsOverlay


class Offer(Enum):
    """Where the continue key is offered to lead. The value is its word in the key bar."""

    LESSONS = "lessons"
    SAVED_GAME = "continue"
    GAME_BEFORE_RETRY = "go back"
    NEXT_LESSON = "next lesson"
    MENU = "menu"


_OFFER_FOR = {
    Destination.NEXT_LESSON: Offer.NEXT_LESSON,
    Destination.CHOICE_OF_GAME: Offer.MENU,
}


class PlayState(BoardState):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.guard = MoveGuard(session)
        self.hint: Hint | None = None  # the latest, kept until the next dig or undo
        self.odds_kind: OddsKind | None = None
        self.odds_overlay: OddsOverlay | None = None
        self.effect: Effect | None = None  # an animation that is playing
        self.offer: Offer | None = None
        self.ending: Ending | None = None
        self.ending_was_tried = False  # working it out can be slow, and the player may stop it
        self.knows_it_is_assisted = session.assisted

    def behind_page(self) -> "PlayState":
        """Return the state to come back to after a page has hidden the board.

        It keeps what the player has been told, and nothing that was in progress on the board.
        """
        state = PlayState(self.session)
        if not self.odds_kind:  # or the message may explain odds that are no longer shown
            state.message = self.message
        state.offer = self.offer
        state.ending = self.ending
        state.ending_was_tried = self.ending_was_tried
        state.knows_it_is_assisted = self.knows_it_is_assisted
        return state

    def show_odds(self, kind: OddsKind | None) -> None:
        """Lay odds of this kind over the board. None takes them off."""
        # Working them out can be stopped, and old odds must not be left on a changed board.
        self.odds_kind = None
        self.odds_overlay = None
        if kind:
            self.odds_overlay = odds_overlay(self.session, kind)
            self.odds_kind = kind

    def show_ending(self, ending: Ending) -> None:
        self.ending = ending
        if ending.next_step:
            self.offer = _OFFER_FOR[ending.next_step.destination]

    def follow_change(self, event: Event) -> None:
        """Drop or renew whatever a change to the board has put out of date."""
        self.offer = None
        self.ending = None
        self.ending_was_tried = False
        if event.dug or event.result is Result.UNDONE:
            self.hint = None
        self.show_odds(None if self.session.position.is_over else self.odds_kind)

    def unmarked_proved_traps(self) -> list[Cell]:
        """Return the unmarked traps that the hint proves, up to the step shown if it is open."""
        position = self.session.position
        if self.hint is None or position.is_over:
            return []
        steps = self.hint.steps
        if self.proof:
            steps = steps[: self.proof.shown + 1]
        traps = [cell for step in steps for cell in step.proves(Role.TRAP)]
        return [cell for cell in traps if position.grid.index(cell) not in position.marks]
