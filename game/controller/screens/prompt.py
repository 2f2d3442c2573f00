"""The `:` prompt, at which a move is typed while the board stays in sight."""

import re
from collections.abc import Callable

from game.controller.screens.base import Leave, Navigation, Screen
from game.controller.screens.board_screen import SceneScreen
from game.controller.screens.commands import Command
from game.formats.move_text import cell_from, move_from, move_words
from game.model.move import Move
from game.model.words import cell_text
from game.view.screen.bars import KeyHint
from game.view.screen.frame import Frame, Size, StyledText
from game.view.screen.scene import Paragraph

_LONGEST_LINE = 200


class PromptScreen(Screen):
    hides_board = False
    stays_beneath = False

    def __init__(self, game: SceneScreen, on_move: Callable[[Move], Navigation]) -> None:
        super().__init__(game.context)
        self._game = game
        self._on_move = on_move
        self._left = ""  # of the caret
        self._right = ""
        self._advice = StyledText("Type a move, row first: 'dig 3 4', 'mark 3 4', 'resign'.")

    def compose(self, size: Size) -> Frame:
        game = self._game
        keys = [KeyHint("Enter", "play it", self._submit), self.key_hint(Command.CLOSE, "cancel")]
        scene = game.scene()._replace(
            prompt=self._left + self._right,
            prompt_caret=len(self._left),
            message=[Paragraph([self._advice])],
            keys=keys,
            goals=(),
            page=0,
            animation=None,
        )
        return game.view.compose(scene, self.look, game.cursor, game.clock_text(), size)

    def complain(self, message: str) -> None:
        self._advice = StyledText(message, self.look.colours.bad)

    def seconds_until_redraw(self) -> float:
        return self.manager.session.clock.until_next_second()

    def press(self, key: str) -> Navigation:
        if key == "enter":
            return self._submit()
        if key == "escape":
            return Leave.CLOSE
        self._edit(key)
        return None

    def _edit(self, key: str) -> None:
        left, right = self._left, self._right
        match key:
            case "left":
                self._left, self._right = left[:-1], left[-1:] + right
            case "right":
                self._left, self._right = left + right[:1], right[1:]
            case "home" | "ctrl-a":
                self._left, self._right = "", left + right
            case "end" | "ctrl-e":
                self._left, self._right = left + right, ""
            case "backspace":
                self._left = left[:-1]
            case "delete":
                self._right = right[1:]
            case "ctrl-u":
                self._left = ""
            case "ctrl-w":
                self._left = re.sub(r"\S+ *$", "", left)
            case "space" | "tab":
                self.paste(" ")
            case _ if len(key) == 1:
                self.paste(key)

    def paste(self, text: str) -> None:
        """Insert text, one column to a character. A line break is a space, and submits nothing."""
        room = _LONGEST_LINE - len(self._left + self._right)
        spaced = re.sub(r"\s", " ", text[:room])
        self._left += re.sub(r"[^ -~]", "?", spaced)

    def _submit(self) -> Navigation:
        """Clear the line, and pass on its move. If it is only a cell, go there and ask for more."""
        line = (self._left + self._right).lstrip(":")  # the key may have been pressed twice
        self._left = self._right = ""
        words = move_words(line)
        if not words:
            return Leave.CLOSE
        cell = cell_from(words)
        if cell is None:
            return self._on_move(move_from(words)) or Leave.CLOSE
        self.manager.session.position.grid.check(cell)
        self.manager.session.move_cursor(*cell)
        question = f"At {cell_text(cell)}: dig or mark? Enter alone just goes there."
        self._advice = StyledText(question)
        return None
