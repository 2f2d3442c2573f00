"""The game screen, which carries out the player's commands.

What it remembers about a game is in `play_state`, and what it shows is built in `play_scene`.

Beside the board stands either the message or an open *proof*: reasoning that is shown a step at a
time, such as a hint's. So whatever replaces the message (`say`, `complain`, `set_message` and
`clear_message`, from `scene_screen`) also closes the proof.

A game is *assisted*, and sets no record, once the player has had help or could know the layout.
A win earns up to three stars, of which the second is for using logic alone.
"""

from collections.abc import Callable
from functools import partial

from game.controller import commentary, tutor
from game.controller.ending import ending_of, position_to_show
from game.controller.move_guard import AskAgain, GameIsOver, Unproved
from game.controller.next_game import NextGame, first_lesson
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
from game.controller.screens.scene_screen import ProofSteps
from game.controller.screens.settings import SettingsScreen
from game.controller.screens.unbound_keys import UnboundKeys
from game.engine.event import NOW_ASSISTED, Event, Result
from game.engine.origin import fresh_origin
from game.engine.session import SOLVER_ACTIONS, Session
from game.model.grid import Cell
from game.model.move import CELL_ACTIONS, Action, Move
from game.model.position import Position, Status
from game.model.words import precise_duration
from game.solver.hint import nudge
from game.view.figures import expedition_number
from game.view.screen.effects import FRAME_SECONDS, effect_of
from game.view.screen.frame import PLAIN, Frame, Size, Style, StyledText
from game.view.screen.scene import Paragraph, Scene

# The moves that the player may be asked to confirm, each with the command whose key confirms it.
_COMMAND_FOR = {Action.HINT: Command.HINT, Action.ODDS: Command.ODDS, Action.UNDO: Command.UNDO}


class PlayScreen(BoardScreen):
    """Plays the game that `self.manager`, a GameManager, holds. Other screens open on top of it."""

    hides_board = False
    state: PlayState

    def __init__(self, context: ScreenContext, *, bare_start: bool = False) -> None:
        """Show the manager's game.

        A `bare_start` is one whose command line asked for no game in particular. The kind of game
        that was last chosen in the menu, if any, is then started in place of the manager's.
        """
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
            Command.CLOSE: self.close_proof,
            Command.RESTART: self._restart,
            Command.RETRY: self._retry,
            Command.CONTINUE: partial(self._switch_game, self.manager.resume_saved_game),
            Command.REVIEW: self._review,
            # A handler that returns a screen opens that screen.
            Command.PAUSE: partial(PauseScreen, context),
            Command.NEW: self._open_menu,
            Command.SCORES: partial(ProgressScreen, context, Tab.RECORDS),
            Command.HISTORY: partial(ProgressScreen, context, Tab.HISTORY),
            Command.COACH: partial(ProgressScreen, context, Tab.COACH),
            Command.SETTINGS: partial(SettingsScreen, context),
            Command.HELP: partial(HelpScreen, context),
        }
        if bare_start:
            self._begin_bare_start()
        else:
            self._begin_game()
        self._show_notices(context.preferences.complaints)  # faults in the settings file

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

    def clock_text(self) -> str:
        if self.position.is_over:
            return precise_duration(self.session.clock.seconds)
        return self.running_time(self.session.clock.seconds)

    def base_scene(self) -> Scene:
        return self.with_click_shown(play_scene(self, self.state))

    # What the event loop, in `loop`, calls.

    def compose(self, size: Size) -> Frame:
        """Return the frame to draw, after catching up with the manager and with any animation."""
        self._begin_game_if_switched()
        if self.state.effect:
            if self.state.effect.finished:
                self.state.effect = None
            self.refresh()
        if self.state.ending and self.state.ending.text_to_share:
            self.refresh()  # a daily's ending shows a countdown to the next day's board
        return super().compose(size)

    def seconds_until_redraw(self) -> float:
        if self.state.effect:
            return FRAME_SECONDS
        return self.session.clock.until_next_second()

    def tick(self) -> bool:
        """Save new moves, and show any ending or warning that is due. Return True if any was."""
        self._begin_game_if_switched()
        self.manager.save_new_moves()
        showed_ending = self._show_ending_if_due()
        said_assisted = self._say_if_newly_assisted()
        notices = self.manager.take_notices()
        self._show_notices(notices)
        return showed_ending or said_assisted or bool(notices)

    def press(self, key: str) -> Navigation:
        """End any animation. Then act on the key, or say why it does nothing."""
        if self.state.effect:
            self.state.effect = None
            self.refresh()
        remark = self._unbound_keys.remark(key, self.keymap)
        if remark:
            self.say(remark)
            return None
        if self.state.ending and self._is_late_dig(key):
            return None
        return super().press(key)

    def _is_late_dig(self, key: str) -> bool:
        """Return whether this is a dig key other than the one (Enter) that starts the next game.

        A player who has not noticed the end keeps digging, which must not dismiss the result.
        """
        return self.keymap.command(key) is Command.DIG and key.lower() != self.keymap.key_to_go_on

    def do(self, command: Command) -> Navigation:
        """Carry out a command. Once a game's ending is shown, DIG leads to the next game."""
        ending = self.state.ending
        if ending and command is Command.DIG:
            is_deliberate = self.state.stray_key_guard.accepts_press()  # not doubled or held down
            return self._go_on_to(ending.next_game) if is_deliberate else None
        navigation = super().do(command)
        if isinstance(navigation, Screen):
            # Forget any mouse button that is down: the screen that opens will get its release.
            self.state.click = Click()
            self.refresh()
        return navigation

    # Messages.

    def _say_unless_crowded(self, text: str, style: Style = PLAIN) -> None:
        """Replace the message with text that is left out if a lesson's own words need the room."""
        in_lesson = bool(tutor.current_stage(self.session))
        self.clear_message()
        if text:
            self.message.append(Paragraph([StyledText(text, style)], optional=in_lesson))

    def _show_ending_if_due(self) -> bool:
        """If the game has just ended, show its result, stars and next game, and return True."""
        if not self.position.is_over or self.state.began_working_out_ending:
            return False
        # `ending_of` can be slow. If the player interrupts it, the next tick must not start again.
        self.state.began_working_out_ending = True
        write_stars = partial(stars_to_share, self.look.symbols)
        self.state.show_ending(ending_of(self.manager, write_stars))
        self.clear_message()
        return True

    def _say_if_newly_assisted(self) -> bool:
        """Say, once, that the game has become assisted. Return whether it was said now."""
        if not self.session.assisted or self.state.player_knows_game_is_assisted:
            return False
        if self.proof:  # a proof hides the message, so wait until the proof is closed
            return False
        self.state.player_knows_game_is_assisted = True
        if self.position.status is Status.LOST:
            return False  # the player would think that losing had made the game assisted
        line = [StyledText(NOW_ASSISTED, self.look.colours.dim)]
        # The notice must not push the result of a won game out of sight.
        self.message.append(Paragraph(line, optional=self.position.is_over))
        self.refresh()
        return True

    def _show_notices(self, notices: list[str]) -> None:
        """Put warnings, such as of a failed save, above the message."""
        if notices:
            warnings = [Paragraph([StyledText(text, self.look.colours.bad)]) for text in notices]
            self.set_message([*warnings, *self.message])

    def _offer(self, command: Command, template: str) -> None:
        """Say above the message what a command's key leads to.

        In the template, "{instruction}" becomes words that name that key, such as "Press c".
        """
        self.set_message([offer_paragraph(self, command, template), *self.message])

    # Moves.

    def play(self, move: Move) -> None:
        if self._allows(move):
            self._show_event(self._play_and_track_help(move))

    def _play_and_track_help(self, move: Move) -> Event:
        """Play a move, and set `has_had_help` if it rules out the second star.

        Undoing a dig rules the star out, and so does a hint or the odds once any cell is open.
        """
        position = self.session.position
        before = (position.opened, position.status)
        event = self.manager.play(move)
        undid_dig = move.action is Action.UNDO and (position.opened, position.status) != before
        if undid_dig or (move.action in SOLVER_ACTIONS and position.opened):
            self.state.has_had_help = True
        return event

    def _allows(self, move: Move) -> bool:
        """Return whether the move may be played. If not, say why, unless the move was a slip."""
        if self._digs_trap_shown_in_hint(move):
            self.complain("Not dug: the hint has just proved that this is a trap.")
            return False
        ask_before_help = self.context.preferences.is_on(Setting.ASK_FIRST)
        refusal = self.state.move_guard.refusal(move, ask_before_help=ask_before_help)
        match refusal:
            case AskAgain(warning):
                key = self.keymap.label(_COMMAND_FOR[move.action])
                self.say(f"{warning} Press {key} again to go ahead.")
            case GameIsOver(reason):
                if move.action not in CELL_ACTIONS:  # a late dig or mark is usually a slip
                    self.say(reason)
            case Unproved(explanation):  # in a lesson, the numbers do not justify the move
                self.state.hint = None
                self.show_proof(ProofSteps("Not yet", [explanation], self.position))
        return refusal is None

    def _digs_trap_shown_in_hint(self, move: Move) -> bool:
        """Return whether the move digs a cell that the open hint has proved to be a trap."""
        if move.action is not Action.DIG or self.proof is None:
            return False
        return (move.cell or self.cursor) in self.state.unmarked_proved_traps()

    def _show_event(self, event: Event) -> None:
        """Show what came of a move: update the state, remark on it, and start any animation."""
        if not event.changed_board:
            self.say(event.message)
            return
        self.state.follow_change(event)
        if event.dug and self.state.odds_kind and not self.state.has_had_help:
            # Odds that were switched on before the first dig become help only now, so log them.
            self._play_and_track_help(Move(Action.ODDS))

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
            self.context, self.view, self.scene(), self.clock_text, self._play_typed_move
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
        what_went_wrong = state.ending.explanation if state.ending else None
        # The only other kind of proof says why a lesson refused a move. A new hint replaces it.
        if self.proof and (state.hint or what_went_wrong):
            self.step_proof(1)
        elif what_went_wrong:
            proof = ProofSteps("Why", what_went_wrong.steps, what_went_wrong.position_before)
            self.show_proof(proof)
        elif self._allows(Move(Action.HINT)):
            self._open_new_hint()
        if state.hint and self.proof and self.proof.at_end:
            self.move_cursor(*state.hint.cell)  # ready for the move that the hint recommends

    def _open_new_hint(self) -> None:
        # Playing the move logs the request, but gives the hint only as text. `hint()` then returns
        # the same hint from the session's cache, with its steps.
        self._play_and_track_help(Move(Action.HINT))
        hint = self.session.hint()
        self.state.hint = hint
        title = commentary.hint_title(hint, self.position.rules)
        proof = ProofSteps(title, hint.steps, self.position)
        where_to_look = nudge(self.position, hint)
        if where_to_look:
            proof = proof.beginning_with(where_to_look)
        self.clear_message()
        self.show_proof(proof)

    def _mark_proved_traps(self) -> None:
        traps = self.state.unmarked_proved_traps()
        if not traps:
            self.say("No hint has proved a trap that is not marked.")
            return
        cursor = self.cursor  # each move takes the cursor to its cell, so it is put back afterwards
        events = [self.manager.play(Move(Action.MARK, cell)) for cell in traps]
        self.move_cursor(*cursor)
        if all(event.changed_board for event in events):
            proof = self.proof  # clearing the message closes the proof, so it is reopened below
            self.clear_message()
            self.show_proof(proof)
        else:
            # A game has only as many marks as traps.
            self.complain("No marks are left, so some of yours must be wrong.")

    def _cycle_odds(self) -> None:
        """Show the next kind of odds (of a trap, of a treasure), or none after the last."""
        kind = kind_after(self.state.odds_kind, self.position.rules)
        if kind is None:
            self.state.show_odds(None)
            self.clear_message()
        elif self._allows(Move(Action.ODDS)):
            self._play_and_track_help(Move(Action.ODDS))
            self.state.show_odds(kind)
            self.say(how_to_read_odds(self.session, kind, self.look.symbols))

    # Going from one game to another.

    def _begin_game(self) -> None:
        """Show the game that the manager now holds, with a new state."""
        self.begin_board(PlayState(self.manager.session))
        is_fresh_lesson = tutor.lesson_of(self.session) and not self.session.log
        if not is_fresh_lesson:  # a lesson's welcome would only repeat the title bar
            self._say_unless_crowded(commentary.welcome(self.session))

    def _begin_game_if_switched(self) -> None:
        """Show the manager's game, if another screen, such as the menu, has started a new one."""
        if self.session is not self.manager.session:
            self._begin_game()

    def _begin_bare_start(self) -> None:
        """Begin the kind of game last chosen in the menu, and offer the lessons or a saved game."""
        last_choice = self.manager.store.last_choice()
        if last_choice:
            self.manager.start(fresh_origin(last_choice))
        self._begin_game()
        if self.manager.store.is_new:
            self.state.suggestion = first_lesson(self.manager)
            self._offer(Command.NEW, self.state.suggestion.template)
        elif self.manager.has_saved_game():
            self._offer(Command.CONTINUE, "{instruction} to continue your unfinished game.")

    def _switch_game(self, start: Callable[[], None]) -> None:
        """Start another game. The key may have been a slip, so offer the way back, if any."""
        can_go_back = self.manager.can_be_resumed
        start()
        self._begin_game()
        if can_go_back:
            self._offer(Command.CONTINUE, "{instruction} to continue the game that you left.")

    def _go_on_to(self, game: NextGame) -> Navigation:
        if game.start is None:  # the offer is of the expedition's map, where a game is chosen
            return ExpeditionScreen(self.context)
        self._switch_game(game.start)
        return None

    def _restart(self) -> None:
        """Start a new game like this one. A fixed lesson or expedition board is played again."""
        if tutor.lesson_of(self.session) or expedition_number(self.session.origin):
            self._retry()
        else:
            self._switch_game(self.manager.start_another)

    def _retry(self) -> None:
        self._switch_game(self.manager.retry)

    def _open_menu(self) -> Screen:
        return MenuScreen(self.context, self.state.suggestion)

    def _review(self) -> Navigation:
        if self.position.is_over:
            return ReplayScreen(self.context, self.session.record())
        self.say("The review opens once the game is over.")
        return None
