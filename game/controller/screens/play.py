"""The game screen, which carries out the player's commands.

What it remembers about a game is in `play_state`, and what it shows is built in `play_scene`.
"""

from collections.abc import Callable
from functools import partial

from game.controller import commentary, tutor
from game.controller.ending import ending_of, position_to_show
from game.controller.move_guard import AskAgain, TooLate, Unproved
from game.controller.next_game import NextGame
from game.controller.preferences import Setting
from game.controller.screens.base import Leave, Navigation, Screen, ScreenContext
from game.controller.screens.board_screen import BoardScreen, Click
from game.controller.screens.commands import Command
from game.controller.screens.ending import offer_paragraph, stars_to_share
from game.controller.screens.expedition import ExpeditionScreen
from game.controller.screens.help import HelpScreen, PauseScreen
from game.controller.screens.menu import MenuScreen
from game.controller.screens.odds import how_to_read_odds, kind_after
from game.controller.screens.play_scene import play_scene
from game.controller.screens.play_state import PlayState
from game.controller.screens.progress import ProgressScreen, Tab
from game.controller.screens.prompt import PromptScreen
from game.controller.screens.replay import ReplayScreen
from game.controller.screens.scene_screen import AT_NUDGE, ProofSteps
from game.controller.screens.settings import SettingsScreen
from game.controller.screens.unbound_keys import UnboundKeys
from game.engine.event import Event, Result
from game.engine.narrate import NOW_ASSISTED
from game.engine.origin import fresh_origin
from game.engine.session import HELP_ACTIONS, Session
from game.model.grid import Cell
from game.model.move import CELL_ACTIONS, Action, Move
from game.model.position import Position
from game.model.setup import Rules
from game.model.words import precise_duration
from game.solver.hint import nudge
from game.storage.catalog import lessons
from game.view.figures import expedition_number
from game.view.screen.effects import FRAME_SECONDS, effect_of
from game.view.screen.frame import PLAIN, Frame, Size, Style, StyledText
from game.view.screen.scene import Paragraph, Scene

# The command that repeats each move that may have to be asked for twice.
_COMMAND_FOR = {Action.HINT: Command.HINT, Action.ODDS: Command.ODDS, Action.UNDO: Command.UNDO}


class PlayScreen(BoardScreen):
    """Plays whichever game the manager holds. It lies at the bottom of the stack of screens."""

    hides_board = False
    state: PlayState

    def __init__(self, context: ScreenContext, *, bare_start: bool = False) -> None:
        """Show the game. `bare_start` means that the command line asked for none in particular."""
        super().__init__(context)
        self._unbound_keys = UnboundKeys()
        self.handlers |= {
            Command.NOTE: partial(self.play, Move(Action.NOTE)),
            Command.UNDO: partial(self.play, Move(Action.UNDO)),
            Command.REDO: partial(self.play, Move(Action.REDO)),
            Command.TYPE: self._open_prompt,
            Command.HINT: self._hint,
            Command.MARK_PROVED: self._mark_proved_traps,
            Command.ODDS: self._cycle_odds,
            Command.CLOSE: partial(self.show_proof, None),
            Command.RESTART: self._restart,
            Command.RETRY: self._retry,
            Command.CONTINUE: self._continue,
            Command.REVIEW: self._review,
            Command.PAUSE: partial(PauseScreen, context),
            Command.NEW: partial(MenuScreen, context),
            Command.SCORES: partial(ProgressScreen, context, Tab.RECORDS),
            Command.HISTORY: partial(ProgressScreen, context, Tab.HISTORY),
            Command.COACH: partial(ProgressScreen, context, Tab.COACH),
            Command.SETTINGS: partial(SettingsScreen, context),
            Command.HELP: partial(HelpScreen, context),
        }
        if bare_start:
            self._begin_without_options()
        else:
            self._begin_game()
        self._show_notices(context.preferences.complaints)

    @property
    def session(self) -> Session:
        return self.state.session

    @property
    def position(self) -> Position:
        return position_to_show(self.session)

    @property
    def cursor(self) -> Cell:
        return self.session.cursor

    def move_cursor(self, row: int, col: int) -> None:
        self.session.move_cursor(row, col)

    def clock(self) -> str:
        if self.position.is_over:
            return precise_duration(self.session.clock.seconds)
        return self.running_time(self.session.clock.seconds)

    def own_scene(self) -> Scene:
        return self.with_click_shown(play_scene(self, self.state))

    # What the loop calls.

    def compose(self, size: Size) -> Frame:
        self._follow_manager()
        if self.state.effect:
            if self.state.effect.finished:
                self.state.effect = None
            self.refresh()
        return super().compose(size)

    def seconds_until_redraw(self) -> float:
        if self.state.effect:
            return FRAME_SECONDS
        return self.session.clock.until_next_second()

    def tick(self) -> bool:
        """Save the game and show what follows from that. Return whether the scene changed."""
        self._follow_manager()
        self.manager.save_new_moves()
        showed_ending = self._show_ending_if_due()
        said_assisted = self._say_if_newly_assisted()
        notices = self.manager.take_notices()
        self._show_notices(notices)
        return showed_ending or said_assisted or bool(notices)

    def press(self, key: str) -> Navigation:
        if self.state.effect:
            self.state.effect = None
            self.refresh()
        remark = self._unbound_keys.remark(key, self.keymap)
        if remark:
            self.say(remark)
            return None
        return super().press(key)

    def do(self, command: Command) -> Navigation:
        ending = self.state.ending
        if ending and command is Command.DIG:
            is_meant = self.state.stray_keys.accepts_press()
            return self._go_on_to(ending.next_game) if is_meant else None
        navigation = super().do(command)
        if isinstance(navigation, Screen):
            self.state.click = Click()  # the other screen will get the release
            self.refresh()
        return navigation

    # Messages.

    def _say_unless_crowded(self, text: str, style: Style = PLAIN) -> None:
        """Say something that is left out if a lesson's own words need the room."""
        in_lesson = bool(tutor.current_stage(self.session))
        self.say("")
        if text:
            self.message.append(Paragraph([StyledText(text, style)], optional=in_lesson))

    def _show_ending_if_due(self) -> bool:
        """Show the ending if the game has just finished. Return whether it has."""
        if not self.position.is_over or self.state.ending_was_tried:
            return False
        self.state.ending_was_tried = True
        self.state.show_ending(ending_of(self.manager, partial(stars_to_share, self.look.symbols)))
        self.say("")
        return True

    def _say_if_newly_assisted(self) -> bool:
        """Say, once, that the game has become assisted. Return whether it was said now."""
        if not self.session.assisted or self.state.knows_it_is_assisted:
            return False
        if self.proof:  # it hides the message, so wait until it is closed
            return False
        self.state.knows_it_is_assisted = True
        line = [StyledText(NOW_ASSISTED, self.look.colours.dim)]
        # It must not push the result of a finished game out of sight.
        self.message.append(Paragraph(line, optional=self.position.is_over))
        self.refresh()
        return True

    def _show_notices(self, notices: list[str]) -> None:
        """Put warnings, such as of a failed save, above the message."""
        if notices:
            warnings = [Paragraph([StyledText(text, self.look.colours.bad)]) for text in notices]
            self.say("", also=[*warnings, *self.message])

    def _offer(self, offer: NextGame) -> None:
        """Offer a game for the continue key, in a sentence above the message."""
        self.state.offer = offer
        self.say("", also=[offer_paragraph(self, offer, Command.CONTINUE), *self.message])

    # Moves.

    def play(self, move: Move) -> None:
        if self._allows(move):
            self._show_event(self._play_noting_help(move))

    def _play_noting_help(self, move: Move) -> Event:
        """Play a move, and remember if it has plainly cost the second star."""
        position = self.session.position
        before = (position.opened, position.status)
        event = self.manager.play(move)
        undid_dig = move.action is Action.UNDO and (position.opened, position.status) != before
        if undid_dig or (move.action in HELP_ACTIONS and position.opened):
            self.state.has_had_help = True
        return event

    def _allows(self, move: Move) -> bool:
        """Return whether the move may be played. If it may not, say why."""
        digs_beside_proof = move.action is Action.DIG and self.proof is not None
        if digs_beside_proof and (move.cell or self.cursor) in self.state.unmarked_proved_traps():
            self.complain("Not dug: the hint has just proved that this is a trap.")
            return False
        ask_before_help = self.context.preferences.is_on(Setting.ASK_FIRST)
        refusal = self.state.guard.refusal(move, ask_before_help=ask_before_help)
        match refusal:
            case AskAgain(cost):
                key = self.keymap.label(_COMMAND_FOR[move.action])
                self.say(f"{cost} Press {key} again to go ahead.")
            case TooLate(reason) if move.action not in CELL_ACTIONS:  # those are often stray
                self.say(reason)
            case Unproved(explanation):
                self.state.hint = None
                self.show_proof(ProofSteps("Not yet", [explanation], self.position))
        return refusal is None

    def _show_event(self, event: Event) -> None:
        if not event.changed_board:
            self.say(event.message)
            return
        self.state.follow_change(event)
        if event.dug and self.state.odds_kind and not self.state.has_had_help:
            # Odds that were switched on before the first dig become help only now.
            self._play_noting_help(Move(Action.ODDS))

        colours = self.look.colours
        if self.position.misses.intersection(event.dug):
            style = colours.bad
        elif event.result is Result.TREASURE:
            style = colours.gold
        else:
            style = PLAIN
        self._say_unless_crowded(commentary.remark_on(event, self.position), style)
        if self.context.preferences.is_on(Setting.ANIMATION):
            self.state.effect = effect_of(event, self.position, colours)

    def _open_prompt(self) -> Screen:
        return PromptScreen(
            self.context, self.view, self.scene(), self.clock, self._play_typed_move
        )

    def _play_typed_move(self, move: Move) -> Navigation:
        if move.action is Action.QUIT:
            return Leave.QUIT
        if move.action is Action.HELP:
            return self.do(Command.HELP)
        if move.action is Action.HINT:
            return self.do(Command.HINT)
        self.play_or_mark_around(move)
        return None

    # Hints and odds.

    def _hint(self) -> None:
        """Step through an open hint, explain what went wrong, or ask for a new hint."""
        state = self.state
        why = state.ending.explanation if state.ending else None
        if state.proof and (state.hint or why):
            self.step_proof(1)
        elif why:
            self.show_proof(ProofSteps("Why", why.steps, why.position_before))
        elif self._allows(Move(Action.HINT)):
            self._open_new_hint()
        if state.hint and state.proof and state.proof.at_end:
            self.move_cursor(*state.hint.cell)

    def _open_new_hint(self) -> None:
        self._play_noting_help(Move(Action.HINT))
        hint = self.session.hint()
        self.state.hint = hint
        title = f"Hint: {hint.pattern.title_words}" if hint.pattern else "Hint"
        proof = ProofSteps(title, hint.steps, self.position)
        where_to_look = nudge(self.position, hint)
        if where_to_look:
            proof = proof._replace(nudge=where_to_look, shown=AT_NUDGE)
        self.say("")
        self.show_proof(proof)

    def _mark_proved_traps(self) -> None:
        traps = self.state.unmarked_proved_traps()
        if not traps:
            self.say("No hint has proved a trap that is not marked.")
            return
        cursor = self.cursor
        events = [self.manager.play(Move(Action.MARK, cell)) for cell in traps]
        self.move_cursor(*cursor)
        if all(event.changed_board for event in events):
            proof = self.proof
            self.say("")
            self.show_proof(proof)
        else:
            self.complain("No marks are left, so some of yours must be wrong.")

    def _cycle_odds(self) -> None:
        kind = kind_after(self.state.odds_kind, self.position.rules)
        if kind is None:
            self.state.show_odds(None)
            self.say("")
        elif self._allows(Move(Action.ODDS)):
            self._play_noting_help(Move(Action.ODDS))
            self.state.show_odds(kind)
            self.say(how_to_read_odds(self.session, kind, self.look.symbols))

    # Going from one game to another.

    def _begin_game(self) -> None:
        """Show the game that the manager now holds, with a new state."""
        self.begin_board(PlayState(self.manager.session))
        self._say_unless_crowded(commentary.welcome(self.session))

    def _follow_manager(self) -> None:
        """Take up the manager's game if another screen, such as the menu, has changed it."""
        if self.session is not self.manager.session:
            self._begin_game()

    def _begin_without_options(self) -> None:
        """Begin the kind of game last chosen in the menu, and offer the lessons or a saved game."""
        last_choice = self.manager.store.last_choice()
        if last_choice:
            self.manager.start(fresh_origin(last_choice))
        self._begin_game()
        if self.manager.store.is_new:
            self._offer_lessons()
        elif self.manager.has_saved_game():
            self._offer_saved_game("{instruction} to continue your unfinished game.")

    def _offer_lessons(self) -> None:
        menu_key = self.keymap.label(Command.NEW)
        template = f"New here? {{instruction}} for lessons, or {menu_key} for the expedition."
        self._offer(NextGame("lessons", template, self._start_lessons))

    def _start_lessons(self) -> None:
        # The first-ever board is easy. It is passed over now, so keep its setup for afterwards.
        self.manager.store.remember_choice(self.session.origin.setup)
        self.manager.start(lessons(Rules.CLASSIC)[0].origin())

    def _offer_saved_game(self, template: str) -> None:
        self._offer(NextGame("continue", template, self.manager.resume_saved_game))

    def _switch_game(self, start: Callable[[], None]) -> None:
        """Start another game. The key may have been a slip, so offer the way back, if any."""
        can_go_back = self.manager.can_be_resumed
        start()
        self._begin_game()
        if can_go_back:
            self._offer_saved_game("{instruction} to continue the game that you left.")

    def _go_on_to(self, game: NextGame) -> Navigation:
        if game.start is None:
            return ExpeditionScreen(self.context)
        self._switch_game(game.start)
        return None

    def _restart(self) -> None:
        """Start a new game like this one. A lesson or a hunt of the expedition begins again."""
        if tutor.lesson_of(self.session) or expedition_number(self.session.origin):
            self._retry()
        else:
            self._switch_game(self.manager.start_another)

    def _retry(self) -> None:
        self._switch_game(self.manager.retry)

    def _continue(self) -> Navigation:
        if self.state.offer:
            return self._go_on_to(self.state.offer)
        self._switch_game(self.manager.resume_saved_game)
        return None

    def _review(self) -> Navigation:
        if self.position.is_over:
            return ReplayScreen(self.context, self.session.record())
        self.say("The review opens once the game is over.")
        return None
