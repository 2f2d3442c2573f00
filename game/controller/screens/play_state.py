"""Everything that the game screen remembers about one game."""

from game.controller.ending import Ending
from game.controller.move_guard import MoveGuard
from game.controller.next_game import NextGame
from game.controller.rules_profile import OddsKind
from game.controller.screens.board_screen import BoardState
from game.controller.screens.odds import odds_overlay
from game.engine.clock import Clock
from game.engine.event import Event, Result
from game.engine.session import HELP_ACTIONS, Session
from game.model.grid import Cell
from game.model.move import Action
from game.solver.hint import Hint
from game.solver.proof.sentences import Role
from game.view.screen.effects import Effect
from game.view.screen.scene import OddsOverlay

# A held key begins to repeat after 0.66 s at most, by the defaults of X11, macOS and Windows.
_SECONDS_TO_SEE_THE_END = 0.7
_SECONDS_BETWEEN_REPEATS = 0.2  # at most


class StrayKeyGuard:
    """Tells a dig key that is meant to leave an ending from one that is doubled or held down."""

    def __init__(self) -> None:
        self._clock = Clock()
        self._clock.run(True)
        self._deaf_until = _SECONDS_TO_SEE_THE_END

    def accepts_press(self) -> bool:
        """Take note of a press, and return whether it is meant."""
        now = self._clock.seconds
        is_meant = now >= self._deaf_until
        self._deaf_until = max(self._deaf_until, now + _SECONDS_BETWEEN_REPEATS)
        return is_meant


class PlayState(BoardState):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.guard = MoveGuard(session)
        self.hint: Hint | None = None  # the latest, kept until the next dig or undo
        self.odds_kind: OddsKind | None = None
        self.odds_overlay: OddsOverlay | None = None
        self.effect: Effect | None = None  # an animation that is playing
        self.offer: NextGame | None = None  # what the continue key leads to
        self.ending: Ending | None = None
        self.ending_was_tried = False  # working it out can be slow, and the player may stop it
        self.stray_keys = StrayKeyGuard()
        self.knows_it_is_assisted = session.assisted
        self.has_had_help = _asked_for_help_after_first_dig(session)  # or has undone a dig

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
        self.offer = ending.continuation
        self.stray_keys = StrayKeyGuard()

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


def _asked_for_help_after_first_dig(session: Session) -> bool:
    origin = session.origin
    is_open = bool(origin.pre_opened and origin.board and origin.board.start)
    for logged in session.log:
        if is_open and logged.move.action in HELP_ACTIONS:
            return True
        is_open |= logged.move.action is Action.DIG
    return False
