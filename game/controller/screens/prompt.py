"""Typing a move on the game screen."""

from collections.abc import Callable

from game.controller.screens.base import Leave, Navigation, Screen, ScreenContext
from game.controller.screens.commands import Command
from game.formats.move_text import cell_from, move_from, move_words
from game.model.move import Move
from game.model.words import cell_text, duration
from game.view.screen.bars import KeyHint
from game.view.screen.frame import Frame, Size, StyledText
from game.view.screen.game import GameView
from game.view.screen.scene import Paragraph, Scene

_LONGEST_LINE = 200
_CHARACTERS = {"space": " ", "tab": " "}


class PromptScreen(Screen):
    hides_board = stays_beneath = False

    def __init__(
        self,
        context: ScreenContext,
        view: GameView,
        scene: Scene,
        obey: Callable[[Move], Navigation],
    ) -> None:
        super().__init__(context)
        self._view, self._scene, self._obey = view, scene, obey
        self._typed = ""
        self._advice = StyledText("Type a move, row first: 'dig 3 4', 'mark 3 4', 'resign'.")

    def compose(self, size: Size) -> Frame:
        session = self.manager.session
        keys = [KeyHint("Enter", "play it", self._submit), self.key_hint(Command.CLOSE, "cancel")]
        message = [Paragraph([self._advice])]
        scene = self._scene._replace(
            prompt=self._typed, message=message, keys=keys, page=0, flash=None
        )
        return self._view.compose(
            scene, self.look, session.cursor, duration(session.clock.seconds), size
        )

    def complain(self, message: str) -> None:
        self._advice = StyledText(message, self.look.colours.bad)

    def seconds_until_redraw(self) -> float:
        return self.manager.session.clock.until_next_second()

    def press(self, key: str) -> Navigation:
        if key in ("enter", "escape"):
            return self._submit() if key == "enter" else Leave.CLOSE
        if key == "backspace":
            self._typed = self._typed[:-1]
        elif len(text := _CHARACTERS.get(key, key)) == 1:
            # A wide character would put the line out of step with the screen.
            self._typed = (self._typed + (text if text.isascii() else "?"))[:_LONGEST_LINE]
        return None

    def _submit(self) -> Navigation:
        typed, self._typed, session = self._typed, "", self.manager.session
        words = move_words(typed.lstrip(":"))
        if cell := cell_from(words):
            session.position.grid.check(cell)
            session.move_cursor(*cell)
            self._advice = StyledText(
                f"At {cell_text(cell)}: dig or mark? Enter alone just goes there."
            )
            return None
        return (self._obey(move_from(words)) if words else None) or Leave.CLOSE
