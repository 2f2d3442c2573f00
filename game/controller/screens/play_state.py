"""Everything that the game screen remembers about one game."""

from game.controller.ending import Ending
from game.controller.move_guard import MoveGuard
from game.controller.next_game import NextGame
from game.controller.rules_profile import OddsKind
from game.controller.screens.board_screen import BoardState
from game.controller.screens.odds import odds_overlay
from game.engine.event import Event, Result
from game.engine.session import SOLVER_ACTIONS, Clock, Session
from game.model.grid import Cell
from game.model.move import Action
from game.solver.hint import Hint
from game.solver.proof.sentences import Role
from game.view.screen.effects import Effect
from game.view.screen.scene import OddsOverlay

# Enter is ignored for this long after a game ends. That is longer than the wait before a held key
# repeats, which by default is at most 0.66 s on X11, macOS and Windows.
_SECONDS_TO_SEE_THE_END = 0.7
_SECONDS_BETWEEN_REPEATS = 0.2  # presses closer together than this are taken for a held key


class StrayKeyGuard:
    """Tells a deliberate press of Enter from one that is doubled or held down.

    Enter digs, and after a game it starts the next. A stray press would skip the result.
    """

    def __init__(self) -> None:
        self._clock = Clock()
        self._clock.start()
        self._ignore_until = _SECONDS_TO_SEE_THE_END

    def accepts_press(self) -> bool:
        """Return whether a press is deliberate. Each press extends the wait, to catch repeats."""
        now = self._clock.seconds
        is_deliberate = now >= self._ignore_until
        self._ignore_until = max(self._ignore_until, now + _SECONDS_BETWEEN_REPEATS)
        return is_deliberate


class PlayState(BoardState):
    """One game's session, and the hint, odds, animation and ending that are shown with it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.move_guard = MoveGuard(session)
        self.hint: Hint | None = None  # the latest, kept until the next dig or undo
        self.odds_kind: OddsKind | None = None
        self.odds_overlay: OddsOverlay | None = None
        self.effect: Effect | None = None  # an animation that is playing
        self.suggestion: NextGame | None = None  # what the menu offers first
        self.ending: Ending | None = None
        # Working out the ending can be slow. If the player stops it, `ending` stays None.
        self.began_working_out_ending = False
        self.stray_key_guard = StrayKeyGuard()
        self.player_knows_game_is_assisted = session.assisted  # if so, it need not be said
        # Help costs the star that a win earns for using logic alone. A hint or the odds count as
        # help, and the screen also sets this flag when a dig is undone.
        self.has_had_help = _asked_for_help_with_cells_open(session)

    def show_odds(self, kind: OddsKind | None) -> None:
        """Lay odds of this kind over the board. None takes them off."""
        # Clear the old odds first: if the player interrupts the counting, they must not remain.
        self.odds_kind = None
        self.odds_overlay = None
        if kind:
            self.odds_overlay = odds_overlay(self.session, kind)
            self.odds_kind = kind

    def show_ending(self, ending: Ending) -> None:
        """Keep the ending and any game that it suggests, and begin to ignore stray dig keys."""
        self.ending = ending
        self.suggestion = ending.suggestion
        self.stray_key_guard = StrayKeyGuard()

    def follow_change(self, event: Event) -> None:
        """Drop or renew whatever a change to the board has put out of date."""
        self.suggestion = None
        self.ending = None
        self.began_working_out_ending = False
        if event.dug or event.result is Result.UNDONE:
            self.hint = None
        self.show_odds(None if self.session.position.is_over else self.odds_kind)

    def unmarked_proved_traps(self) -> list[Cell]:
        """Return the unmarked traps that the latest hint proves.

        While its proof is open, only the steps up to the one on screen count.
        """
        position = self.session.position
        if self.hint is None or position.is_over:
            return []
        steps = self.hint.steps
        if self.proof:
            steps = steps[: self.proof.shown + 1]
        traps = [cell for step in steps for cell in step.proves(Role.TRAP)]
        return [cell for cell in traps if position.grid.index(cell) not in position.marks]


def _asked_for_help_with_cells_open(session: Session) -> bool:
    """Return whether the player asked for a hint or the odds once any cell had been opened."""
    has_open_cells = session.origin.given_dig is not None
    for logged in session.log:
        if has_open_cells and logged.move.action in SOLVER_ACTIONS:
            return True
        if logged.move.action is Action.DIG:
            has_open_cells = True
    return False
