"""The loop of line mode, and the commands that describe the board in words.

Line mode is the game played by typed lines and printed words, as with a screen reader. A game
(game.py) and a practice drill (drill.py) are each a subclass of `Dialogue`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable

from game.controller.game_manager import GameManager
from game.controller.lines.commands import LINE_COMMANDS, LineCommand
from game.controller.waiting import report_if_slow
from game.formats.move_text import cell_from, whole_numbers, words_of
from game.formats.source import Source
from game.model.errors import InputError, StoreError, as_sentence
from game.model.grid import Cell
from game.model.position import Position
from game.view import speech, text

HOW_CELLS_ARE_NAMED = "A cell is named by its row and then its column, both counted from 0."

_USUAL_PROMPT = "> "


class Dialogue(ABC):
    """Reads lines and answers each. A subclass supplies the position and plays the moves."""

    def __init__(self, manager: GameManager, lines: Source, *, quiet: bool) -> None:
        self.manager = manager
        self.lines = lines  # yields each typed line, as (line number, text)
        self.quiet = quiet  # the board is printed only when it is asked for
        self.prompt = _USUAL_PROMPT
        self.is_finished = False
        self._said_since_last_line: list[str] = []
        self._last_answer: list[str] = []  # the latest answer that said anything, for `repeat`
        # If a command takes arguments, its handler is called with the list of those words.
        self.handlers: dict[LineCommand, Callable[..., None]] = {
            LineCommand.TODO: self.print_todo,
            LineCommand.ROW: self._print_row,
            LineCommand.COLUMN: self._print_column,
            LineCommand.AROUND: self._print_around,
            LineCommand.MARKS: self._print_marks,
            LineCommand.REPEAT: self._repeat,
            LineCommand.BOARD: self.print_board,
            LineCommand.QUIET: self._toggle_quiet,
        }

    @property
    @abstractmethod
    def position(self) -> Position: ...

    @property
    @abstractmethod
    def cursor(self) -> Cell: ...

    @abstractmethod
    def handle_move(self, line: str) -> None:
        """Answer a line that is not one of the commands. Set `is_finished` to stop."""

    def before_each_line(self) -> None:
        """Prepare to answer the line that has just been read."""
        self.prompt = _USUAL_PROMPT

    def say(self, *lines: str) -> None:
        """Print lines, and keep them for `repeat`. Boards use `print`, so are never repeated."""
        for line in lines:
            print(line)
        self._said_since_last_line += lines

    def converse(self) -> None:
        """Answer lines until the player quits or the input ends."""
        while not self.is_finished:
            line = self._read_line()
            if line is None:
                print()  # to end the prompt's line
                return
            if self._said_since_last_line:
                self._last_answer = self._said_since_last_line
                self._said_since_last_line = []
            self.before_each_line()
            try:
                with report_if_slow():
                    self._handle_line(line)
            except (InputError, StoreError) as error:
                print(as_sentence(error))  # not by `say`, so `repeat` keeps the last answer

    def _read_line(self) -> str | None:
        """Print any notices and the prompt. Return the next line, or None at the input's end."""
        self.say(*self.manager.take_notices())
        print(self.prompt, end="", flush=True)
        try:
            _line_number, line = next(self.lines)
        except StopIteration:
            return None
        return line

    def _handle_line(self, line: str) -> None:
        words = words_of(line)
        if not words or words[0] not in self.handlers:
            self.handle_move(line)
            return
        command = LineCommand(words[0])
        arguments = words[1:]
        takes_arguments = LINE_COMMANDS[command].arguments != ""  # such as "[R C]"
        if takes_arguments:
            self.handlers[command](arguments)
        elif arguments:
            raise InputError(f"'{command}' takes nothing after it")
        else:
            self.handlers[command]()

    def print_todo(self) -> None:
        """Say what each open number with covered neighbours still needs."""
        self.say(*speech.spoken_todo(self.position, self.cursor))

    def print_board(self) -> None:
        print(text.board_text(self.position))

    def _print_marks(self) -> None:
        self.say(*speech.spoken_marks(self.position))

    def _repeat(self) -> None:
        self.say(*self._last_answer)

    def _print_row(self, arguments: list[str]) -> None:
        row, _ = self.cursor
        if arguments:
            row = _coordinate(arguments, LineCommand.ROW, self.position.grid.rows)
        self.say(speech.spoken_line(self.position, row, is_row=True))

    def _print_column(self, arguments: list[str]) -> None:
        _, col = self.cursor
        if arguments:
            col = _coordinate(arguments, LineCommand.COLUMN, self.position.grid.cols)
        self.say(speech.spoken_line(self.position, col, is_row=False))

    def _print_around(self, arguments: list[str]) -> None:
        cell = cell_from(arguments) if arguments else self.cursor
        if cell is None:
            raise InputError("'around' takes a row and a column, as in 'around 0 3'")
        self.position.grid.check(cell)
        self.say(speech.spoken_around(self.position, cell))

    def _toggle_quiet(self) -> None:
        self.quiet = not self.quiet
        when = "only when you type 'board'" if self.quiet else "after each move"
        self.say(f"The board is printed {when}.")


def _coordinate(arguments: list[str], command: LineCommand, count: int) -> int:
    """Return the row or column that the arguments name. The board has `count` of them."""
    match whole_numbers(arguments):
        case [coordinate] if 0 <= coordinate < count:
            return coordinate
    raise InputError(f"'{command}' takes a {command}, from 0 to {count - 1}")
