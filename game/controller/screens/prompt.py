"""Typing a move on the game screen."""

from collections.abc import Callable

from game.controller.screens.base import Context, Leave, Outcome, Screen
from game.controller.screens.commands import Command
from game.model.move import Move, cell_from, move_from, move_words
from game.model.words import duration, place
from game.view.screen.bars import KeyHint
from game.view.screen.frame import Frame, Run, Size
from game.view.screen.game import GameView
from game.view.screen.scene import Paragraph, Scene

_LONGEST_LINE = 200
_CHARACTERS = {"space": " ", "tab": " "}


class PromptScreen(Screen):
    hides_board = stays_beneath = False

    def __init__(
        self, context: Context, view: GameView, scene: Scene, obey: Callable[[Move], Outcome]
    ) -> None:
        super().__init__(context)
        self._view, self._scene, self._obey = view, scene, obey
        self._typed = ""
        self._advice = Run("Type a move, row first: 'dig 3 4', 'mark 3 4', 'resign'.")

    def compose(self, size: Size) -> Frame:
        session = self.keeper.session
        keys = [KeyHint("Enter", "play it", self._submit), self.key_hint(Command.CLOSE, "cancel")]
        message = [Paragraph([self._advice])]
        scene = self._scene._replace(
            prompt=self._typed, message=message, keys=keys, page=0, flash=None
        )
        return self._view.compose(
            scene, self.look, session.cursor, duration(session.clock.seconds), size
        )

    def complain(self, message: str) -> None:
        self._advice = Run(message, self.look.colours.bad)

    def patience(self) -> float:
        return self.keeper.session.clock.until_next_second()

    def press(self, key: str) -> Outcome:
        if key in ("enter", "escape"):
            return self._submit() if key == "enter" else Leave.CLOSE
        if key == "backspace":
            self._typed = self._typed[:-1]
        elif len(text := _CHARACTERS.get(key, key)) == 1:
            # A wide character would put the line out of step with the screen.
            self._typed = (self._typed + (text if text.isascii() else "?"))[:_LONGEST_LINE]
        return None

    def _submit(self) -> Outcome:
        typed, self._typed, session = self._typed, "", self.keeper.session
        words = move_words(typed.lstrip(":"))
        if cell := cell_from(words):
            session.position.grid.check(cell)
            session.move_cursor(*cell)
            self._advice = Run(f"At {place(cell)}: dig or mark? Enter alone just goes there.")
            return None
        return (self._obey(move_from(words)) if words else None) or Leave.CLOSE
