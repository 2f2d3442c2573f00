"""Typing a move on the game screen."""

from collections.abc import Callable

from game.controller.screens.base import Context, Leave, Outcome, Screen
from game.controller.screens.commands import Command
from game.model.errors import InputError, as_sentence
from game.model.move import Move, cell_from, move_from, move_words
from game.model.words import place
from game.view.screen.frame import BAD, PLAIN, Frame, Size
from game.view.screen.game import GameScreen
from game.view.screen.scene import Scene
from game.view.terminal.input import NON_ASCII

_LONGEST_LINE = 200
_CHARACTERS = {"space": " ", "tab": " ", NON_ASCII: "?"}


class PromptScreen(Screen):
    hides_board = stays_beneath = False

    def __init__(
        self, context: Context, view: GameScreen, scene: Scene, obey: Callable[[Move], Outcome]
    ) -> None:
        super().__init__(context)
        self._view, self._scene, self._obey = view, scene, obey
        self._typed = ""
        self._advice = ("Type a move, row first: 'dig 3 4', 'mark 3 4', 'resign'.", PLAIN)

    def compose(self, size: Size) -> Frame:
        session, (message, tone) = self.context.keeper.session, self._advice
        keys = [("Enter", "play it"), self.keymap.hint(Command.CLOSE, "cancel")]
        scene = self._scene._replace(
            prompt=self._typed, message=message, tone=tone, keys=keys, page=0, flash=()
        )
        return self._view.compose(scene, session.cursor, session.clock.seconds, size)

    def patience(self) -> float:
        return self.context.keeper.session.clock.until_next_second()

    def press(self, key: str) -> Outcome:
        if key == "enter":
            return self._submit()
        if key == "backspace":
            self._typed = self._typed[:-1]
        elif len(text := _CHARACTERS.get(key, key)) > 1:
            return super().press(key)
        else:
            self._typed = (self._typed + text)[:_LONGEST_LINE]
        return None

    def _submit(self) -> Outcome:
        words, self._typed = move_words(self._typed.lstrip(":")), ""
        session = self.context.keeper.session
        try:
            if cell := cell_from(words):
                session.position.grid.check(cell)
                session.move_cursor(*cell)
                advice = f"At {place(cell)}: dig or mark? Enter alone just goes there."
                self._advice = (advice, PLAIN)
                return None
            if words:
                move = move_from(words)
                session.position.grid.check(move.cell or session.cursor)
                if outcome := self._obey(move):
                    return outcome
        except InputError as error:
            self._advice = (as_sentence(error), BAD)
            return None
        return Leave.CLOSE
