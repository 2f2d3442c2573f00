"""The game screen, which carries out the player's commands. `play_scene` builds what it shows."""

from collections.abc import Callable
from functools import partial

from game.controller import commentary
from game.controller.move_guard import AskAgain, GameIsOver, Unproved
from game.controller.next_game import NextGame, first_lesson
from game.controller.preferences import Setting
from game.controller.screens.base import Navigation, Screen, ScreenContext
from game.controller.screens.board_screen import NEXT_NOTE, BoardScreen, ProofSteps
from game.controller.screens.commands import Command, UnboundKeys
from game.controller.screens.play_scene import PlayState, offer_paragraph, play_scene
from game.engine.event import NOW_ASSISTED, Event, Result
from game.engine.session import Session
from game.model.grid import Cell
from game.model.move import CELL_ACTIONS, Action, Move, Note
from game.model.position import Position, Status
from game.model.words import cell_text, precise_duration
from game.view.figures import variant_of
from game.view.screen.frame import PLAIN, Frame, Size, StyledText
from game.view.screen.scene import Paragraph, Scene

_PROGRESS_TABS = {Command.SCORES: "Records", Command.HISTORY: "History", Command.COACH: "Coach"}
_PAGES = (Command.NEW, Command.HELP, Command.PAUSE, Command.SETTINGS, *_PROGRESS_TABS)

# Enter digs, and after a game it starts the next, so a stray press would skip the result. The first
# wait is longer than that before a held key repeats: at most 0.66 s on X11, macOS and Windows.
_SECONDS_TO_SEE_THE_END = 0.7
_SECONDS_BETWEEN_REPEATS = 0.2


class PlayScreen(BoardScreen):
    hides_board = False
    state: PlayState

    def __init__(self, context: ScreenContext, *, bare_start: bool = False) -> None:
        """A `bare_start` is one whose command line asked for no game in particular."""
        super().__init__(context)
        self._unbound_keys = UnboundKeys()
        self.handlers |= {
            **{command: partial(self._page, command) for command in _PAGES},
            Command.UNDO: partial(self.play, Move(Action.UNDO)),
            Command.REDO: partial(self.play, Move(Action.REDO)),
            Command.TYPE: self._prompt,
            Command.HINT: self._hint,
            Command.MARK_PROVED: self._mark_proved_traps,
            Command.ODDS: self._cycle_odds,
            Command.CLOSE: partial(self.show_proof, None),
            Command.RESTART: self._restart,
            Command.RETRY: partial(self._switch_game, self.manager.retry),
            Command.CONTINUE: partial(self._switch_game, self.manager.resume_saved_game),
            Command.REVIEW: self._review,
        }
        self._begin_game()
        if bare_start and self.manager.store.is_new:
            self.state.suggestion = first_lesson(self.manager)
            self._offer(Command.NEW, self.state.suggestion.template)
        for complaint in context.preferences.complaints:
            self.manager.tell(complaint)
        self.show_notices()

    @property
    def session(self) -> Session:
        return self.state.session

    @property
    def position(self) -> Position:
        return self.session.position

    @property
    def cursor(self) -> Cell:
        return self.session.cursor

    def move_cursor(self, row: int, col: int) -> None:
        self.session.move_cursor(row, col)

    @property
    def shows_cursor(self) -> bool:
        """The cursor must not hide the last dig. It comes back if it is moved, to scroll."""
        return super().shows_cursor and self.cursor != self.state.ended_at

    def clock_text(self) -> str:
        if self.state.lesson:
            return ""
        seconds = self.session.clock.seconds
        return precise_duration(seconds) if self.position.is_over else self.running_time(seconds)

    def base_scene(self) -> Scene:
        return self.with_click_shown(play_scene(self, self.state))

    # What the loop calls.

    def compose(self, size: Size) -> Frame:
        self._begin_game_if_switched()
        state = self.state
        if state.effect or (state.ending and state.ending.text_to_share):  # it counts down
            self.refresh()
        if state.effect and state.effect.finished:
            state.effect = None
        return super().compose(size)

    def seconds_until_redraw(self) -> float:
        return 0.05 if self.state.effect else self.session.clock.until_next_second()

    def tick(self) -> bool:
        self._begin_game_if_switched()
        return any([self._end_if_over(), self._say_if_newly_assisted(), self.show_notices()])

    def press(self, key: str) -> Navigation:
        if self.state.effect:
            self.state.effect = None
            self.refresh()
        remark = self._unbound_keys.remark(key, self.keymap)
        if remark:
            self.say(remark)
            return None
        # A player who has not noticed the end keeps digging, which must not dismiss the result.
        is_dig = self.keymap.command(key) is Command.DIG
        if self.state.ending and is_dig and key.lower() != self.keymap.key_to_go_on:
            return None
        return super().press(key)

    def do(self, command: Command) -> Navigation:
        state = self.state
        if not state.ending or command is not Command.DIG:
            return super().do(command)
        now = state.since_ending.seconds
        is_deliberate = now >= state.ignores_enter_until
        state.ignores_enter_until = max(state.ignores_enter_until, now + _SECONDS_BETWEEN_REPEATS)
        return self._go_on_to(state.ending.next_game) if is_deliberate else None

    def _end_if_over(self) -> bool:
        state = self.state
        if not self.position.is_over or state.ended_at:
            return False
        from game.controller.ending import ending_of

        state.ended_at = self.cursor  # first, so that slow work is not begun again if it is stopped
        state.ending = ending_of(self.manager)
        state.suggestion = state.ending.suggestion
        state.since_ending.start()
        state.ignores_enter_until = state.since_ending.seconds + _SECONDS_TO_SEE_THE_END
        self.set_message()
        return True

    def _say_if_newly_assisted(self) -> bool:
        state = self.state
        if not self.session.assisted or state.knows_it_is_assisted or self.proof:
            return False
        state.knows_it_is_assisted = True
        if self.position.status is not Status.LOST:  # or losing would seem to be the cause
            line = [StyledText(NOW_ASSISTED, self.look.colours.dim)]
            self.set_message(*state.message, Paragraph(line, optional=True))
        return True

    def _offer(self, command: Command, template: str) -> None:
        offer = offer_paragraph(self, self.key_hint(command), template)
        self.set_message(offer, *self.state.message)

    # Moves.

    def play(self, move: Move) -> None:
        if not self._allows(move):
            return
        event = self.manager.play_by_hand(move)
        if event.changed_board:
            self._follow_change(event)
        elif event.result is Result.NOTED:
            self._say_what_note_means()
        elif event.move.cell:
            self.set_message(self.pointing_at(event.move.cell, self.position, event.message))
        else:
            self.say(event.message)

    def _allows(self, move: Move) -> bool:
        """Return whether the move may be played. If not, say why, unless the move was a slip."""
        is_dig_in_proof = move.action is Action.DIG and self.proof
        if is_dig_in_proof and (move.cell or self.cursor) in self.state.unmarked_proved_traps():
            self.complain("Not dug: the hint has just proved that this is a trap.")
            return False
        ask_before_help = self.context.preferences.is_on(Setting.ASK_FIRST)
        refusal = self.state.move_guard.refusal(move, ask_before_help=ask_before_help)
        match refusal:
            case AskAgain(warning):
                key = self.keymap.label(Command(move.action.value))
                self.say(f"{warning} Press {key} again to go ahead.")
            case GameIsOver(reason) if move.action not in CELL_ACTIONS:
                self.say(reason)
            case Unproved(explanation):
                self.state.hint = None
                self.show_proof(ProofSteps("Not yet", [explanation], self.position))
        return refusal is None

    def _follow_change(self, event: Event) -> None:
        state = self.state
        position = self.position
        state.suggestion = state.ending = state.ended_at = None
        if event.dug or event.result is Result.UNDONE:
            state.hint = None
        self._remark_on(event)
        state.show_odds(None if position.is_over else state.odds_of)
        if event.dug and state.odds_of and not self.session.had_help:
            self.manager.play(Move(Action.ODDS))  # odds that were on already become help only now
        if event.dug and self.context.preferences.is_on(Setting.ANIMATION):
            from game.view.screen.effects import effect_of

            state.effect = effect_of(event, position, self.look.colours)

    def _remark_on(self, event: Event) -> None:
        position = self.position
        remark = commentary.remark_on(event, position)
        if missed := position.misses.intersection(event.dug):
            cell = position.grid.cell(missed.pop())
            text = f"A miss: {cell_text(cell)} held no treasure."
            self.set_message(self.pointing_at(cell, position, text))
        elif remark and not (position.is_over or self.state.lesson):
            style = self.look.colours.gold if event.result is Result.TREASURE else PLAIN
            is_only_a_cheer = remark.endswith("!")
            self.set_message(Paragraph([StyledText(remark, style)], optional=is_only_a_cheer))
        else:
            self.set_message()

    def _say_what_note_means(self) -> None:
        note = self.note_at_cursor
        if note is None:
            self.set_message()
        elif note is Note.PLAIN:
            self.say(f"Noted: {variant_of(self.position.rules).plain_note}.")
        else:
            meaning = note if note is Note.SAFE else f"group {note}"
            self.say(f"Noted: {meaning}. Again for {NEXT_NOTE.get(note, 'none')}.")

    def _play_typed_move(self, move: Move) -> Navigation:
        if move.action in (Action.QUIT, Action.HELP, Action.HINT):
            return self.do(Command(move.action.value))
        self.play(move)
        return None

    # Hints and odds.

    def _hint(self) -> None:
        """Step through an open hint, explain what went wrong, or ask for a new hint."""
        state = self.state
        why = state.ending.explanation if state.ending else None
        if self.proof and (state.hint or why):  # and not a lesson's refusal, which a hint replaces
            self.step_proof(1)
        elif why:
            self.show_proof(ProofSteps("Why", why.steps, why.position_before))
        elif self._allows(Move(Action.HINT)):
            from game.solver.hint import nudge

            self.manager.play(Move(Action.HINT))  # this logs the request
            hint = state.hint = self.session.hint()
            title = commentary.hint_title(hint)
            where_to_look = nudge(self.position, hint)
            shown = -1 if where_to_look else 0
            self.set_message()
            self.show_proof(ProofSteps(title, hint.steps, self.position, shown, where_to_look))
        if state.hint and self.proof and self.proof.at_end:
            self.move_cursor(*state.hint.cell)

    def _mark_proved_traps(self) -> None:
        traps = self.state.unmarked_proved_traps()
        if not traps:
            self.say("No hint has proved a trap that is not marked.")
            return
        cursor = self.cursor  # each move takes the cursor to its cell
        events = [self.manager.play(Move(Action.MARK, cell)) for cell in traps]
        self.move_cursor(*cursor)
        self.refresh()
        if not all(event.changed_board for event in events):
            self.complain("No marks are left, so some of yours must be wrong.")

    def _cycle_odds(self) -> None:
        """Show the odds of a trap, then any of a treasure, and then none."""
        following: dict[str | None, str] = {None: "trap"}
        if self.position.rules.counts_treasure:
            following["trap"] = "treasure"
        odds_of = following.get(self.state.odds_of)
        if odds_of:
            if not self._allows(Move(Action.ODDS)):
                return
            self.manager.play(Move(Action.ODDS))
        self.state.show_odds(odds_of)
        self.set_message()

    # Other games and other screens.

    def _begin_game(self) -> None:
        session = self.manager.session
        is_newcomer = commentary.is_newcomer(self.manager.store, session.position.rules)
        self.begin_board(PlayState(session, is_newcomer=is_newcomer))
        if not self.state.lesson:
            self.say(commentary.situation(session))

    def _begin_game_if_switched(self) -> None:
        if self.session is not self.manager.session:  # a page has started another game
            self._begin_game()

    def _switch_game(self, start: Callable[[], None]) -> None:
        """Start another game. The key may have been a slip, so offer the way back, if any."""
        self.manager.save_new_moves()
        can_go_back = self.manager.can_be_resumed
        cursor = self.cursor
        start()
        session = self.manager.session
        if not session.log and not session.position.opened:
            session.move_cursor(*cursor)
        self._begin_game()
        if can_go_back:
            self._offer(Command.CONTINUE, "{instruction} for the game that you left.")

    def _restart(self) -> None:
        is_fixed = self.state.lesson or self.state.stage
        self._switch_game(self.manager.retry if is_fixed else self.manager.start_another)

    def _go_on_to(self, game: NextGame) -> Navigation:
        if game.campaign:
            from game.controller.screens.pickers import MapScreen

            return MapScreen(self.context, game.campaign)
        if game.start:
            self._switch_game(game.start)
        return None

    def _page(self, command: Command) -> Screen:
        self.manager.save_new_moves()  # a page may read the store
        if command in _PROGRESS_TABS:
            from game.controller.screens.progress import ProgressScreen

            return ProgressScreen(self.context, _PROGRESS_TABS[command])
        from game.controller.screens import help, menu, settings

        if command is Command.NEW:
            return menu.MenuScreen(self.context, self.state.suggestion)
        if command is Command.SETTINGS:
            return settings.SettingsScreen(self.context)
        return (help.HelpScreen if command is Command.HELP else help.PauseScreen)(self.context)

    def _prompt(self) -> Screen:
        from game.controller.screens.prompt import PromptScreen

        return PromptScreen(self, self._play_typed_move)

    def _review(self) -> Navigation:
        if not self.position.is_over:
            self.say("The review opens once the game is over.")
            return None
        from game.controller.screens.replay import ReplayScreen

        return ReplayScreen(self.context, self.session.record())
