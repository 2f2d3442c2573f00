"""The `:` prompt, at which a move is typed while the board stays in sight."""

from collections.abc import Callable

from game.controller.screens.base import Leave, Navigation, Screen, ScreenContext
from game.controller.screens.commands import Command
from game.formats.move_text import cell_from, move_from, move_words
from game.model.grid import Cell
from game.model.move import Move
from game.model.words import cell_text
from game.view.screen.bars import KeyHint
from game.view.screen.frame import Frame, Size, StyledText
from game.view.screen.game import GameView
from game.view.screen.scene import Paragraph, Scene

_LONGEST_LINE = 200


class PromptScreen(Screen):
    """Draws the game screen's scene with a line to type on, and passes the move to `on_move`."""

    hides_board = False
    stays_beneath = False  # a screen that a move opens replaces the prompt

    def __init__(
        self,
        context: ScreenContext,
        view: GameView,
        scene: Scene,
        clock_text: Callable[[], str],
        on_move: Callable[[Move], Navigation],
    ) -> None:
        super().__init__(context)
        self._view = view
        self._scene = scene
        self._clock_text = clock_text
        self._on_move = on_move
        self._typed = ""
        self._advice = StyledText("Type a move, row first: 'dig 3 4', 'mark 3 4', 'resign'.")

    def compose(self, size: Size) -> Frame:
        session = self.manager.session
        keys = [KeyHint("Enter", "play it", self._submit), self.key_hint(Command.CLOSE, "cancel")]
        scene = self._scene._replace(
            prompt=self._typed,
            message=[Paragraph([self._advice])],
            keys=keys,
            goals=(),
            page=0,
            animation=None,
        )
        return self._view.compose(scene, self.look, session.cursor, self._clock_text(), size)

    def complain(self, message: str) -> None:
        self._advice = StyledText(message, self.look.colours.bad)

    def seconds_until_redraw(self) -> float:
        return self.manager.session.clock.until_next_second()

    def press(self, key: str) -> Navigation:
        if key == "enter":
            return self._submit()
        if key == "escape":
            return Leave.CLOSE
        if key == "backspace":
            self._typed = self._typed[:-1]
        elif key in ("space", "tab"):
            self._append(" ")
        elif len(key) == 1:
            self._append(key)
        return None

    def paste(self, text: str) -> None:
        """Take the text as if it were typed. A line break is a space, and submits nothing."""
        self._append(text)

    def _append(self, text: str) -> None:
        room = _LONGEST_LINE - len(self._typed)
        self._typed += "".join(map(_one_column_wide, text[:room]))

    def _submit(self) -> Navigation:
        """Clear the line, and pass on its move. If it is only a cell, ask what to do there.

        An empty line closes the prompt. A bad line raises InputError, which the event loop passes
        to `complain`, and the prompt stays open.
        """
        line = self._typed.lstrip(":")  # the key that opens the prompt may have been pressed twice
        self._typed = ""
        words = move_words(line)
        if not words:
            return Leave.CLOSE
        bare_cell = cell_from(words)
        if bare_cell:
            self._ask_for_action(bare_cell)
            return None
        navigation = self._on_move(move_from(words))
        return Leave.CLOSE if navigation is None else navigation

    def _ask_for_action(self, cell: Cell) -> None:
        """Move the cursor to the cell, and ask what to do. Raise InputError if off the board."""
        session = self.manager.session
        session.position.grid.check(cell)
        session.move_cursor(*cell)
        question = f"At {cell_text(cell)}: dig or mark? Enter alone just goes there."
        self._advice = StyledText(question)


def _one_column_wide(character: str) -> str:
    """Return the character, or a stand-in if it might not fill exactly one column."""
    if character.isspace():
        return " "
    if character.isascii() and character.isprintable():
        return character
    return "?"
