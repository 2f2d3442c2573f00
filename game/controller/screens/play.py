"""The game screen."""

from functools import partial

from game.controller import commentary, tutor
from game.controller.confirm import ConfirmTwice
from game.controller.preferences import Setting
from game.controller.screens.base import Leave, Navigation, ScreenContext
from game.controller.screens.board_screen import BoardScreen
from game.controller.screens.coach import CoachScreen
from game.controller.screens.commands import Command
from game.controller.screens.ending import Ending, ending_of
from game.controller.screens.help import HelpScreen, PauseScreen
from game.controller.screens.history import HistoryScreen
from game.controller.screens.menu import MenuScreen
from game.controller.screens.odds import chances_in, how_to_read
from game.controller.screens.prompt import PromptScreen
from game.controller.screens.replay import ReplayScreen
from game.controller.screens.scene_screen import ProofSteps
from game.controller.screens.scores import ScoresScreen
from game.controller.screens.settings import SettingsScreen
from game.controller.screens.unbound_keys import UnboundKeys
from game.engine.event import Event, Result
from game.engine.narrate import NOW_ASSISTED
from game.engine.origin import fresh_origin
from game.engine.session import GAME_OVER, Session
from game.model.grid import Cell
from game.model.move import Action, Move
from game.model.position import Position
from game.model.setup import Rules
from game.model.words import counted, duration, precise_duration
from game.solver.hint import Hint, nudge
from game.solver.proof.sentences import Role
from game.storage.catalog import lessons
from game.view import figures
from game.view.screen.bars import KeyHint
from game.view.screen.effects import FRAME_SECONDS, Effect, effect_of
from game.view.screen.frame import PLAIN, Frame, Size, Style, StyledText
from game.view.screen.proof import draw_together
from game.view.screen.scene import OddsOverlay, Paragraph, Scene, game_figures

_KEYS_PLAYING = (
    Command.HINT,
    Command.UNDO,
    Command.NEW,
    Command.NEXT,
    Command.ODDS,
    Command.PAUSE,
    Command.SETTINGS,
)
_KEYS_OVER = (
    Command.NEW,
    Command.REVIEW,
    Command.RETRY,
    Command.SCORES,
    Command.HISTORY,
    Command.COACH,
)
_COMMAND_FOR = {Action.HINT: Command.HINT, Action.ODDS: Command.ODDS, Action.UNDO: Command.UNDO}


class PlayScreen(BoardScreen):
    hides_board = False

    def __init__(self, context: ScreenContext, *, bare_start: bool = False) -> None:
        """A bare start is one in which the command line asked for no game in particular."""
        super().__init__(context)
        self._caution, self._strays = ConfirmTwice(), UnboundKeys()
        self.handlers |= {
            Command.NOTE: lambda: self.play(Move(Action.NOTE)),
            Command.TYPE: lambda: PromptScreen(context, self.view, self.scene(), self._obey),
            Command.HINT: self._hint,
            Command.MARK_PROVED: self._mark_proved,
            Command.ODDS: self._odds,
            Command.UNDO: partial(self.play, Move(Action.UNDO)),
            Command.REDO: partial(self.play, Move(Action.REDO)),
            Command.PAUSE: partial(PauseScreen, context),
            Command.NEW: partial(MenuScreen, context),
            Command.RETRY: self._retry,
            Command.CONTINUE: self._continue,
            Command.REVIEW: self._review,
            Command.SCORES: partial(ScoresScreen, context),
            Command.HISTORY: partial(HistoryScreen, context),
            Command.COACH: partial(CoachScreen, context),
            Command.SETTINGS: partial(SettingsScreen, context),
            Command.CLOSE: partial(self.show_proof, None),
            Command.HELP: partial(HelpScreen, context),
        }
        if bare_start and (setup := self.manager.store.last_choice()):
            self.manager.start(fresh_origin(setup))
        self._begin()
        if bare_start and self.manager.store.is_new:
            self._offer("New here? Press {} for ten short lessons.", "lessons")
            self._is_newcomer = True
        elif bare_start and self.manager.has_saved_game():
            self._offer("You have an unfinished game: press {} to continue it.")
        self._add_notices(context.preferences.complaints)

    def _begin(self) -> None:
        """Take up whichever game the keeper now holds."""
        self.session: Session = self.manager.session
        self._odds_overlay: OddsOverlay | None = None
        self._offered = ""  # what continuing leads to, while that is on offer
        self._is_newcomer = False
        self._ending: Ending | None = None
        self._effect: Effect | None = None
        self._told_assisted = self.session.assisted
        self._last_hint: Hint | None = None
        self._mention(commentary.welcome(self.session, f"{self.keymap.travel} move."))

    def _mention(self, text: str, style: Style = PLAIN) -> None:
        """Say what a lesson's own words may crowd out."""
        in_lesson = bool(tutor.current_stage(self.session))
        self.say("", also=[Paragraph([StyledText(text, style)], optional=in_lesson)])

    def _offer(self, sentence: str, word: str = "continue") -> None:
        self._offered = word
        target = partial(self.do, Command.CONTINUE)
        text = sentence.format(self.keymap.label(Command.CONTINUE))
        self.message.insert(0, Paragraph([StyledText(text, self.look.colours.gold, target)]))
        self.refresh()

    def _add_notices(self, notices: list[str]) -> None:
        if notices:
            self.message[:0] = [
                Paragraph([StyledText(text, self.look.colours.bad)]) for text in notices
            ]
            self.show_proof(None)

    # What is shown.

    @property
    def position(self) -> Position:
        return self.session.position

    @property
    def cursor(self) -> Cell:
        return self.session.cursor

    def clock(self) -> str:
        return (precise_duration if self.position.is_over else duration)(self.session.clock.seconds)

    def own_scene(self) -> Scene:
        position = self.position
        highlights, lesson = draw_together(tutor.current_stage(self.session), position, self.look)
        course = tutor.lesson_of(self.session)
        tags = [course.title] if course else figures.tags(self.session)
        if self._odds_overlay and not self.proof:
            odds = "treasure odds" if self._odds_overlay.of_treasure else "trap odds"
            tags.insert(0, odds if self.session.odds().exact else f"{odds}, not exact")
        scene = Scene(
            position,
            tags,
            game_figures(position, self.look),
            [*self.message, *lesson],
            self._keys(),
            self.key_hint(Command.MORE),
            results=self._ending.results if self._ending else (),
            highlights=highlights,
            odds_overlay=self._odds_overlay,
            flash=self._effect.now() if self._effect else None,
        )
        return self.with_press(scene)

    def _keys(self) -> list[KeyHint]:
        hint, keys = self.key_hint, self.proof_keys()
        if self._unmarked_proved_traps():
            keys.append(hint(Command.MARK_PROVED, "mark the traps"))
        if self._offered:
            keys.append(hint(Command.CONTINUE, self._offered))
        if self.position.is_over:
            if self._ending and self._ending.why:
                keys += [] if self.proof else [hint(Command.HINT, "why")]
                keys.append(hint(Command.UNDO, "play on"))
            keys += map(hint, _KEYS_OVER)
        else:
            keys += [hint(Command.DIG), hint(Command.MARK), KeyHint(self.keymap.travel, "move")]
            keys += [hint(Command.NOTE)] if self.position.rules.counts_treasure else []
            keys += [hint(Command.HINT)] if self.proof and not self._last_hint else []
            keys += [hint(Command.CLOSE)] if self.proof else map(hint, _KEYS_PLAYING)
        return [*keys, hint(Command.HELP), hint(Command.QUIT)]

    def compose(self, size: Size) -> Frame:
        if self.session is not self.manager.session:
            self._begin()
        if self._effect:
            self._effect = None if self._effect.finished else self._effect
            self.refresh()
        return super().compose(size)

    def seconds_until_redraw(self) -> float:
        return FRAME_SECONDS if self._effect else self.session.clock.until_next_second()

    def tick(self) -> bool:
        if self.session is not self.manager.session:
            self._begin()
        self.manager.save_new_moves()
        before = len(self.message), self._ending
        if self.position.is_over and not self._ending:
            self._ending = Ending()  # which stands if working out the real one is stopped
            self._ending = ending_of(self.manager, self.look, self.keymap)
            self._offered = self._ending.leads_to
            self.say("", also=self._ending.message)
        if self.session.assisted and not self._told_assisted and not self.proof:
            self._told_assisted = True
            self.message.append(Paragraph([StyledText(NOW_ASSISTED, self.look.colours.dim)]))
            self.refresh()
        self._add_notices(self.manager.take_notices())
        return before != (len(self.message), self._ending)

    # What is done.

    def press(self, key: str) -> Navigation:
        if self._effect:
            self._effect = None
            self.refresh()
        if remark := self._strays.remark(key, self.keymap):
            self.say(remark, also=self._ending.message if self._ending else ())
            return None
        return super().press(key)

    def move_cursor(self, row: int, col: int) -> None:
        self.session.move_cursor(row, col)

    def play(self, move: Move) -> None:
        self._try(move)

    def _try(self, move: Move) -> Event | None:
        """None if it was not played."""
        session, kept = self.session, self._ending.message if self._ending else ()
        self._caution.before_help = self.context.preferences.is_on(Setting.ASK_FIRST)
        if objection := self._caution.objection(session, move.action):
            key = self.keymap.label(_COMMAND_FOR[move.action])
            self.say(f"{objection} Press {key} again to go ahead.", also=kept)
            return None
        if self.position.is_over and move.action not in (Action.UNDO, Action.REDO):
            self.say(GAME_OVER, also=kept)  # and the record is spared a move that does nothing
            return None
        if self.proof and move.action is Action.DIG and move.cell in self._unmarked_proved_traps():
            self.complain("Not dug: the hint has just proved that this is a trap.")
            return None
        if steps := tutor.stop_gamble(session, move):
            self._last_hint = None
            self.show_proof(ProofSteps("Not yet", steps, self.position))
            return None
        event = self.manager.play(move)
        if event.changed_board:
            self._take_in(event)
        else:  # a key too many must not wipe the result
            self.say(event.message, also=kept)
        return event

    def _take_in(self, event: Event) -> None:
        position, colours = self.position, self.look.colours
        tone = colours.gold if event.result is Result.TREASURE else PLAIN
        self._mention(
            event.message, colours.bad if position.misses.intersection(event.dug) else tone
        )
        self._ending, self._offered, self._is_newcomer = None, "", False
        if event.dug or event.result is Result.UNDONE:
            self._last_hint = None
        if self.context.preferences.is_on(Setting.ANIMATION):
            self._effect = effect_of(event, position, colours)
        odds_overlay, self._odds_overlay = self._odds_overlay, None
        if odds_overlay and not position.is_over:
            self._odds_overlay = chances_in(self.session, odds_overlay.of_treasure)

    def _obey(self, move: Move) -> Navigation:
        """A move typed at the prompt."""
        if move.action is Action.QUIT:
            return Leave.QUIT
        if move.action in (Action.HELP, Action.HINT):
            return self.do(Command.HELP if move.action is Action.HELP else Command.HINT)
        self.play(move)
        return None

    def _hint(self) -> None:
        if self.proof and (self._last_hint or self.position.is_over):
            self.step_proof(1)
        elif self._ending and self._ending.why:
            self.show_proof(self._ending.why)
        elif (event := self._try(Move(Action.HINT))) and event.result is Result.ANSWERED:
            self._last_hint = hint = self.session.hint()
            title = f"Hint: {hint.pattern.title_words}" if hint.pattern else "Hint"
            self.say("")
            first = nudge(self.position, hint)
            self.show_proof(ProofSteps(title, hint.steps, self.position, -1 if first else 0, first))
        if self.proof and self.proof.at_end and self._last_hint:
            self.move_cursor(*self._last_hint.cell)

    def _unmarked_proved_traps(self) -> list[Cell]:
        """Of the steps seen so far, or of them all once the hint is closed."""
        steps = self._last_hint.steps if self._last_hint else ()
        seen = steps[: self.proof.shown + 1] if self.proof else steps
        traps = (cell for step in seen for cell in step.proves(Role.TRAP))
        return [cell for cell in traps if self.position.grid.index(cell) not in self.position.marks]

    def _mark_proved(self) -> None:
        cursor, proof, traps = self.cursor, self.proof, self._unmarked_proved_traps()
        marked = sum(self.manager.play(Move(Action.MARK, cell)).changed_board for cell in traps)
        self.move_cursor(*cursor)
        if not traps:
            self.say("No hint has proved a trap that is not marked.")
        elif marked < len(traps):
            self.complain("No marks are left, so some of yours must be wrong.")
        else:
            self.say(f"Marked {counted(marked, 'trap')}.")
            self.show_proof(proof)

    def _odds(self) -> None:
        """Off, then of traps, then in a hunt of treasure."""
        shown = self._odds_overlay
        if shown and (shown.of_treasure or not self.position.rules.counts_treasure):
            self._odds_overlay = None
            self.say("Odds off.")
        elif (event := self._try(Move(Action.ODDS))) and event.result is Result.ANSWERED:
            self._odds_overlay = chances_in(self.session, of_treasure=shown is not None)
            self.say(how_to_read(self.session, self._odds_overlay, self.look.symbols))

    def _retry(self) -> None:
        left_unfinished = self.manager.can_be_resumed
        self.manager.retry()
        self._begin()
        if left_unfinished:
            self._offer("The same board again. Press {} to go back.", "go back")

    def _continue(self) -> Navigation:
        if self._ending and self._ending.ends_course:
            return MenuScreen(self.context)
        left_unfinished = self.manager.can_be_resumed
        if self._is_newcomer:
            self.manager.start(lessons(Rules.CLASSIC)[0].origin())
        else:
            self.manager.continue_elsewhere()
        self._begin()
        if left_unfinished:
            self._offer("The game you left is saved too.")
        return None

    def _review(self) -> Navigation:
        if self.position.is_over:
            return ReplayScreen(self.context, self.session.record())
        self.say("The review opens once the game is over.")
        return None
