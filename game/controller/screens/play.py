"""The game screen's keys and clicks."""

from collections.abc import Callable
from functools import partial

from game.controller import commentary
from game.controller.caution import Caution
from game.controller.screens.base import Context, Leave, Outcome, Screen
from game.controller.screens.commands import Command
from game.controller.screens.effects import Effect
from game.controller.screens.menu import MenuScreen
from game.controller.screens.pages import HelpScreen, PauseScreen, ScoresScreen
from game.controller.screens.prompt import PromptScreen
from game.controller.screens.replay import ReplayScreen
from game.engine.event import Result
from game.engine.narrate import FIRST_DIG_NOTE
from game.model.errors import InputError, as_sentence
from game.model.grid import MAX_SIDE
from game.model.move import Action, Move
from game.model.position import Kind, Status
from game.model.words import percent
from game.solver.hint import Hint
from game.solver.proof.sentences import Role
from game.storage.errors import StoreError
from game.view import figures
from game.view.screen.frame import BAD, PLAIN, STRONG, Frame, Size
from game.view.screen.game import GameScreen
from game.view.screen.scene import Scene
from game.view.terminal.input import Click

_KEYS_PLAYING = (
    *(Command.HINT, Command.ODDS, Command.UNDO, Command.NEXT, Command.TYPE, Command.PAUSE),
    Command.NEW,
)
_KEYS_OVER = (Command.NEW, Command.REVIEW, Command.RETRY, Command.UNDO, Command.SCORES)


class PlayScreen(Screen):
    hides_board = False

    def __init__(self, context: Context, *, offer_saved_game: bool = False) -> None:
        super().__init__(context)
        self.keeper, self.glyphs = context.keeper, context.glyphs
        self._caution = Caution()
        self.handlers |= {
            Command.UP: partial(self.step, -1, 0),
            Command.DOWN: partial(self.step, 1, 0),
            Command.LEFT: partial(self.step, 0, -1),
            Command.RIGHT: partial(self.step, 0, 1),
            Command.HOME: partial(self.step, 0, -MAX_SIDE),
            Command.END: partial(self.step, 0, MAX_SIDE),
            Command.PAGE_UP: lambda: self.step(-self.screen.rows_shown, 0),
            Command.PAGE_DOWN: lambda: self.step(self.screen.rows_shown, 0),
            Command.NEXT: partial(self.seek, backwards=False),
            Command.PREVIOUS: partial(self.seek, backwards=True),
            Command.DIG: self.dig,
            Command.MARK: self.mark,
            Command.TYPE: lambda: PromptScreen(context, self.screen, self.scene(), self._obey),
            Command.HINT: self.hint,
            Command.ODDS: self.odds,
            Command.UNDO: partial(self.play, Move(Action.UNDO)),
            Command.REDO: partial(self.play, Move(Action.REDO)),
            Command.PAUSE: partial(PauseScreen, context),
            Command.NEW: partial(MenuScreen, context),
            Command.RETRY: self.retry,
            Command.CONTINUE: self.go_on,
            Command.REVIEW: self.review,
            Command.SCORES: partial(ScoresScreen, context),
            Command.MORE: self.more,
            Command.CLOSE: lambda: None,
            Command.HELP: partial(HelpScreen, context),
        }
        self.begin()
        if offer_saved_game and self.keeper.has_saved_game():
            self._offer("You have an unfinished game: press {} to continue it.")

    def press(self, key: str) -> Outcome:
        try:
            return super().press(key)
        except (InputError, StoreError) as error:
            self.say(as_sentence(error), BAD)
            return None

    def _offer(self, sentence: str) -> None:
        self._offer_stands = True
        self.say(f"{sentence.format(self.keymap.label(Command.CONTINUE))}\n{self._message}")

    def _obey(self, move: Move) -> Outcome:
        if move.action is Action.HELP:
            return HelpScreen(self.context)
        if move.action is Action.QUIT:
            return Leave.QUIT
        self.play(move)
        return None

    def begin(self) -> None:
        """Take up whichever game the keeper now holds."""
        self.session = self.keeper.session
        self.screen = GameScreen(self.glyphs)
        self._show_odds = False
        self._hint: Hint | None = None
        self._offer_stands = False
        self._ending_untold = self.session.position.over
        self._result = ""
        self._effect: Effect | None = None
        self._lesson = commentary.lesson_text(self.session)
        self._told_assisted = self.session.assisted
        self.say(commentary.welcome(self.session, "Arrows move."))

    def say(self, message: str, tone: str = PLAIN) -> None:
        self._message, self._tone, self._page = message, tone, 0
        self._scene: Scene | None = None
        self._hint_is_explained = False

    def play(self, move: Move) -> None:
        if objection := self._caution.objection(self.session, move.action):
            key = self.keymap.label(Command.UNDO)
            self.say(f"{objection} Press {key} again to do so.\n{self._result}")
            return
        try:
            event = self.keeper.play(move)
        except InputError as error:
            self.say(as_sentence(error), BAD)
            return
        position = self.session.position
        if (
            position.over and event.result is Result.IGNORED
        ):  # a key too many must not wipe the result
            self.say(f"{event.message}\n{self._result}")
        elif self._lesson and not position.over and event.result is not Result.ANSWERED:
            self.say(f"{event.message}\n{self._lesson}")
        else:
            self.say(event.message, STRONG if event.result is Result.TREASURE else PLAIN)
        if event.changed_board:
            self._hint, self._offer_stands = None, False
            self._ending_untold = position.over
            found, won = position.found.intersection(event.dug), position.status is Status.WON
            self._effect = Effect(found, won=won) if found or won else None

    def scene(self) -> Scene:
        session, position = self.session, self.session.position
        hint = self.keymap.hint
        keys = [hint(Command.CONTINUE)] if self._offer_stands else []
        if position.over:
            keys += [
                hint(key) for key in _KEYS_OVER if key is not Command.UNDO or not session.resigned
            ]
        else:
            keys += [hint(Command.DIG), hint(Command.MARK), ("Arrows", "move")]
            keys += map(hint, _KEYS_PLAYING)
        keys += [hint(Command.HELP), hint(Command.QUIT)]
        tags = figures.tags(session)
        scene = Scene(position, tags, self._message, keys, self._tone, self._page)
        if self._show_odds and not position.over:
            odds = session.odds()
            risk = {weight: percent(weight, odds.total) for weight in set(odds.weights.values())}
            scene = scene._replace(
                risks={index: risk[weight] for index, weight in odds.weights.items()},
                tags=tags if odds.exact else ["odds not exact", *tags],
            )
        if self._hint:
            traps = self._hint.steps[0].proves(Role.TRAP) if self._hint_is_explained else ()
            scene = scene._replace(
                spotlight=set(map(position.grid.index, self._hint.because)),
                proved_traps=set(map(position.grid.index, traps)),
            )
        return self._effect.added_to(scene) if self._effect else scene

    def compose(self, size: Size) -> Frame:
        if self.session is not self.keeper.session:
            self.begin()
        if self._effect and self._effect.finished:
            self._effect = self._scene = None
        if not self._scene or (self._effect and self._effect.moves):
            self._scene = self.scene()
        return self.screen.compose(
            self._scene, self.session.cursor, self.session.clock.seconds, size
        )

    def patience(self) -> float:
        return self._effect.STEP_SECONDS if self._effect else self.session.clock.until_next_second()

    def tick(self) -> bool:
        if self.session is not self.keeper.session:
            self.begin()
        self.keeper.save_new_moves()
        before = self._message
        if self._ending_untold:
            self._ending_untold = False
            self._tell_ending()
        if self.session.assisted and not self._told_assisted:
            self._told_assisted = True
            self.say(f"{self._message}\nThe game is now assisted, and sets no record.", self._tone)
        if notices := self.keeper.take_notices():
            self.say("\n".join([*notices, self._message]), self._tone)
        return self._message is not before

    def _tell_ending(self) -> None:
        session, keeper = self.session, self.keeper
        news = [self._message, *commentary.verdict(session), *commentary.records_broken(keeper)]
        lines = [" ".join(news)]
        if lesson := keeper.next_lesson():
            self._offer_stands = True
            lines.append(f"Press {self.keymap.label(Command.CONTINUE)} to go on to {lesson.title}.")
        lines += [figures.score_sum(session.position), self.glyphs.ending_legend(session.position)]
        if session.origin.daily:
            lines.append("When you quit, the day's result is printed for you to share.")
        self._result = "\n".join(filter(None, lines))
        self.say(self._result)

    def click(self, click: Click) -> None:
        if cell := self.screen.cell_at(click.y, click.x):
            self.screen.hold_still(cell)
            self.session.move_cursor(*cell)
            (self.dig if click.left else self.mark)()

    def _kind_at_cursor(self) -> Kind:
        position = self.session.position
        return position.face(position.grid.index(self.session.cursor)).kind

    def step(self, down: int, across: int) -> None:
        row, col = self.session.cursor
        self.session.move_cursor(row + down, col + across)

    def seek(self, *, backwards: bool) -> None:
        position = self.session.position
        index = position.next_beside_number(position.grid.index(self.session.cursor), backwards)
        if index is None:
            self.say("No covered cell is beside a number.")
        else:
            self.session.move_cursor(*position.grid.cell(index))

    def dig(self) -> None:
        self.play(Move(Action.CHORD if self._kind_at_cursor() is Kind.OPEN else Action.DIG))

    def mark(self) -> None:
        self.play(Move(Action.UNMARK if self._kind_at_cursor() is Kind.MARKED else Action.MARK))

    def hint(self) -> None:
        if self._hint_is_explained:
            self.more()
        elif self._hint:
            self._explain_hint(self._hint)
        elif self.session.position.over:
            self.play(Move(Action.HINT))
        else:
            self.play(Move(Action.HINT))
            self._hint = self.session.hint()
            if self._hint.because:
                self.screen.look_at(self._hint.because[-1], self.session.cursor)
                key = self.keymap.label(Command.HINT)
                self.say(f"{self._hint.text} Press {key} again for the answer.")
            else:
                self._explain_hint(self._hint)

    def _explain_hint(self, hint: Hint) -> None:
        self.session.move_cursor(*hint.cell)
        self.screen.look_at(hint.cell, hint.cell)
        self.say(hint.text)
        self._hint_is_explained = True

    def odds(self) -> None:
        if self.session.position.over:
            self.play(Move(Action.ODDS))
        elif self._show_odds:
            self._show_odds = False
            self.say("Odds off.")
        else:
            self._show_odds = True
            self.play(Move(Action.ODDS))
            text = "Each covered cell shows its chance of a trap. Only 0 and 100 are sure."
            if not self.session.odds().exact:
                text += " This position is too hard for exact odds: the others are estimates."
            self.say(text + FIRST_DIG_NOTE if self.session.first_dig_is_safe else text)

    def more(self) -> None:
        self._page += 1
        self._scene = None

    def retry(self) -> None:
        self._change_game(self.keeper.retry, "The same board again. Press {} to go back.")

    def go_on(self) -> None:
        self._change_game(self.keeper.continue_elsewhere, "The game you left is saved too.")

    def _change_game(self, change: Callable[[], None], if_unfinished: str) -> None:
        left_unfinished = self.keeper.can_be_resumed
        change()
        self.begin()
        if left_unfinished:
            self._offer(if_unfinished)

    def review(self) -> Outcome:
        if self.session.position.over:
            return ReplayScreen(self.context, self.session.record())
        self.say("The review opens once the game is over.")
        return None
