"""The game screen's keys and clicks."""

from __future__ import annotations

from collections.abc import Callable

from game.controller import commentary
from game.controller.keeper import Keeper
from game.controller.screens.base import Mode
from game.controller.screens.commands import ARROWS, PLAY_KEYS, hints
from game.controller.screens.effects import Effect
from game.engine.narrate import FIRST_DIG_NOTE
from game.model.errors import InputError, as_sentence
from game.model.grid import Cell
from game.model.move import DIRECTIONS, Move
from game.model.position import COVERED, MARKED, WON
from game.model.words import percent
from game.solver.hint import Hint
from game.view import figures
from game.view.glyphs import Glyphs
from game.view.screen.frame import BAD, PLAIN, STRONG, Frame, Size
from game.view.screen.game import GameScreen
from game.view.screen.scene import Scene
from game.view.terminal.input import Click

_KEYS_PLAYING = "dig mark move hint odds undo seek type_move pause new help quit"
_KEYS_OVER = "new review retry undo scores help quit"

# The terminal gets this long to show the first frame before the store is opened.
_HEAD_START_SECONDS = 0.01

_UNDO_WARNING = "Undoing this win takes it out of your records. Press u again to do so.\n"


class PlayMode(Mode):
    BINDINGS = PLAY_KEYS

    def __init__(self, keeper: Keeper, glyphs: Glyphs, *, offer_saved_game: bool = False) -> None:
        super().__init__()
        self.keeper = keeper
        self.glyphs = glyphs
        self._look_for_saved_game = offer_saved_game
        self.begin()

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

    def play(self, move: Move) -> None:
        try:
            event = self.keeper.play(move)
        except InputError as error:
            self.say(as_sentence(error), BAD)
            return
        position = self.session.position
        if position.over and event.result == "ignored":  # a key too many must not wipe the result
            self.say(f"{event.message}\n{self._result}")
        elif self._lesson and not position.over and event.result != "answered":
            self.say(f"{event.message}\n{self._lesson}")
        else:
            self.say(event.message, STRONG if event.result == "treasure" else PLAIN)
        if event.changed_board:
            self._hint, self._offer_stands = None, False
            self._ending_untold = position.over
            found, won = position.found.intersection(event.dug), position.status == WON
            self._effect = Effect(found, won=won) if found or won else None

    def scene(self) -> Scene:
        session, position = self.session, self.session.position
        actions = _KEYS_OVER if position.over else _KEYS_PLAYING
        if session.resigned:
            actions = actions.replace("undo", "")
        keys = hints(PLAY_KEYS, "go_on " * self._offer_stands + actions)
        tags = figures.tags(session)
        scene = Scene(position, tags, self._message, keys)
        scene.tone, scene.page = self._tone, self._page
        if self._show_odds and not position.over:
            odds = session.odds()
            risk = {weight: percent(weight, odds.total) for weight in set(odds.weights.values())}
            scene.risks = {index: risk[weight] for index, weight in odds.weights.items()}
            scene.tags = tags if odds.exact else ["odds not exact", *tags]
        if self._hint:
            scene.spotlight = set(map(position.grid.index, self._hint.spotlight))
            if self._hint_is_explained:
                scene.proved_traps = set(map(position.grid.index, self._hint.traps))
        if self._effect:
            self._effect.add_to(scene)
        return scene

    def compose(self, size: Size) -> Frame:
        self._scene = self._scene or self.scene()
        return self.screen.compose(
            self._scene, self.session.cursor, self.session.clock.seconds, size
        )

    def patience(self) -> float:
        if self._look_for_saved_game:
            return _HEAD_START_SECONDS
        if self._effect:
            return self._effect.STEP_SECONDS
        clock = self.session.clock
        return 1.002 - clock.seconds % 1 if clock.running else super().patience()

    def tick(self) -> None:
        if self._look_for_saved_game:
            self._look_for_saved_game = False
            if self.keeper.has_saved_game():
                self._offer_stands = True
                self.say(f"You have an unfinished game: press c to continue it.\n{self._message}")
        if self._effect and self._effect.finished:
            self._effect = self._scene = None
        elif self._effect and self._effect.moves:
            self._scene = None

    def settle(self) -> bool:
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

    def set_hidden(self, hidden: bool) -> None:
        self.session.pause(hidden)

    def _tell_ending(self) -> None:
        session, keeper = self.session, self.keeper
        news = [self._message, *commentary.verdict(session), *commentary.records_broken(keeper)]
        lines = [" ".join(news)]
        if lesson := keeper.next_lesson():
            self._offer_stands = True
            lines.append(f"Press c to go on to {lesson.title}.")
        lines += [figures.score_sum(session.position), self.glyphs.ending_legend(session.position)]
        if session.origin.daily:
            lines.append("When you quit, the day's result is printed for you to share.")
        self._result = "\n".join(filter(None, lines))
        self.say(self._result)

    def click(self, click: Click) -> None:
        if cell := self.screen.cell_at(click.y, click.x):
            self.screen.hold_still(cell)
            self.session.cursor = cell
            (self.dig if click.left else self.mark)("")

    def _go_to(self, row: int, col: int) -> None:
        self.session.cursor = self.session.position.grid.nearest(row, col)

    def _state_at_cursor(self) -> int:
        position = self.session.position
        return position.cells[position.grid.index(self.session.cursor)]

    def move(self, key: str) -> None:
        (row, col), (down, across) = self.session.cursor, DIRECTIONS[ARROWS.get(key, key)]
        self._go_to(row + down, col + across)

    def jump(self, key: str) -> None:
        (row, col), page = self.session.cursor, self.screen.rows_shown
        targets: dict[str, Cell] = {
            "home": (row, 0),
            "end": (row, self.session.position.grid.cols),
            "page-up": (row - page, col),
            "page-down": (row + page, col),
        }
        self._go_to(*targets[key])

    def seek(self, key: str) -> None:
        position = self.session.position
        index = position.next_beside_number(position.grid.index(self.session.cursor), key != "tab")
        if index is None:
            self.say("No covered cell is beside a number.")
        else:
            self._go_to(*position.grid.cell(index))

    def dig(self, _key: str) -> None:
        self.play(Move("chord" if self._state_at_cursor() < COVERED else "dig"))

    def mark(self, _key: str) -> None:
        self.play(Move("unmark" if self._state_at_cursor() == MARKED else "mark"))

    def undo(self, _key: str) -> None:
        at_stake = self.session.position.status == WON and not self.session.assisted
        if at_stake and not self._message.startswith(_UNDO_WARNING):
            self.say(_UNDO_WARNING + self._result)
        else:
            self.play(Move("undo"))

    def redo(self, _key: str) -> None:
        self.play(Move("redo"))

    def hint(self, key: str) -> None:
        if self._hint_is_explained:
            self.more(key)
        elif self._hint:
            self._explain_hint(self._hint)
        elif self.session.position.over:
            self.play(Move("hint"))
        else:
            self.play(Move("hint"))
            self._hint = self.session.hint()
            if self._hint.spotlight:
                self.screen.look_at(self._hint.spotlight[-1], self.session.cursor)
                self.say(f"{self._hint.nudge} Press i again for the answer.")
            else:
                self._explain_hint(self._hint)

    @property
    def _hint_is_explained(self) -> bool:
        return self._hint is not None and self._message.startswith(self._hint.text)

    def _explain_hint(self, hint: Hint) -> None:
        self.session.cursor = hint.cell
        self.screen.look_at(hint.cell, hint.cell)
        self.say(hint.text)

    def odds(self, _key: str) -> None:
        if self.session.position.over:
            self.play(Move("odds"))
        elif self._show_odds:
            self._show_odds = False
            self.say("Odds off.")
        else:
            self._show_odds = True
            self.play(Move("odds"))
            text = "Each covered cell shows its chance of a trap. Only 0 and 100 are sure."
            if not self.session.odds().exact:
                text += " This position is too hard for exact odds: the others are estimates."
            self.say(text + FIRST_DIG_NOTE * self.session.first_dig_is_safe)

    def more(self, _key: str) -> None:
        self._page += 1
        self._scene = None

    def retry(self, _key: str) -> None:
        self._change_game(self.keeper.retry, "The same board again. Press c to go back.")

    def go_on(self, _key: str) -> None:
        try:
            self._change_game(self.keeper.continue_elsewhere, "The game you left is saved too.")
        except InputError as error:
            self.say(as_sentence(error), BAD)

    def _change_game(self, change: Callable[[], None], if_unfinished: str) -> None:
        left_unfinished = self.keeper.can_be_resumed
        change()
        self.begin()
        if left_unfinished:
            self._offer_stands = True
            self.say(f"{if_unfinished}\n{self._message}")

    def type_move(self, _key: str) -> None:
        from game.controller.screens.prompt import PromptMode

        self.next = PromptMode(self)

    def help(self, _key: str) -> None:
        from game.controller.screens.pages import HelpMode

        self.next = HelpMode(self)

    def pause(self, _key: str) -> None:
        from game.controller.screens.pages import PauseMode

        self.next = PauseMode(self)

    def scores(self, _key: str) -> None:
        from game.controller.screens.pages import ScoresMode

        self.next = ScoresMode(self)

    def new(self, _key: str) -> None:
        from game.controller.screens.menu import MenuMode

        self.next = MenuMode(self)

    def review(self, _key: str) -> None:
        from game.controller.screens.replay import ReviewMode

        if not self.session.position.over:
            self.say("The review opens once the game is over.")
        elif not self.session.started:
            self.say("There is no dig to review.")
        else:
            self.next = ReviewMode(self)
