"""Asking for lines and answering them, with the commands that read a board out."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

from game.controller.game_manager import GameManager
from game.controller.lines.commands import LINE_COMMANDS, LineCommand
from game.controller.waiting import report_if_slow
from game.formats.move_text import cell_from, whole_numbers, words_of
from game.formats.source import Source
from game.model.errors import InputError, as_sentence
from game.model.grid import Cell
from game.model.position import Position
from game.storage.errors import StoreError
from game.view import speech, text


class Dialogue(ABC):
    def __init__(self, manager: GameManager, lines: Source, *, quiet: bool) -> None:
        self.manager = manager
        self.lines = lines
        self.quiet = quiet
        self.prompt = "> "
        # A command that takes something after it is called with those words.
        self.handlers: dict[LineCommand, Callable[..., None]] = {
            LineCommand.TODO: lambda: print(
                *speech.spoken_todo(self.position, self.cursor), sep="\n"
            ),
            LineCommand.ROW: partial(self._say_line, is_row=True),
            LineCommand.COLUMN: partial(self._say_line, is_row=False),
            LineCommand.AROUND: self._around,
            LineCommand.BOARD: lambda: print(text.board_text(self.position)),
            LineCommand.QUIET: self._toggle_quiet,
        }

    @property
    @abstractmethod
    def position(self) -> Position: ...

    @property
    @abstractmethod
    def cursor(self) -> Cell: ...

    @abstractmethod
    def obey(self, line: str) -> bool:
        """A line that is none of the commands. False to stop."""

    def before_each_line(self) -> None:
        self.prompt = "> "

    def converse(self) -> None:
        while (line := self._ask()) is not None:
            self.before_each_line()
            try:
                with report_if_slow():
                    if not (self._command(words_of(line)) or self.obey(line)):
                        break
            except (InputError, StoreError) as error:
                print(as_sentence(error))

    def _ask(self) -> str | None:
        for notice in self.manager.take_notices():
            print(notice)
        print(self.prompt, end="", flush=True)
        _, line = next(self.lines, (0, None))
        if line is None:
            print()
        return line

    def _command(self, words: list[str]) -> bool:
        """False if the words are not a command."""
        if not words or words[0] not in self.handlers:
            return False
        command, rest = LineCommand(words[0]), words[1:]
        if LINE_COMMANDS[command].follows:
            self.handlers[command](rest)
        elif rest:
            raise InputError(f"'{command}' takes nothing after it")
        else:
            self.handlers[command]()
        return True

    def _say_line(self, words: list[str], *, is_row: bool) -> None:
        grid = self.position.grid
        name, count = ("row", grid.rows) if is_row else ("column", grid.cols)
        numbers = whole_numbers(words) if words else [self.cursor[0 if is_row else 1]]
        if not numbers or len(numbers) > 1 or not 0 <= numbers[0] < count:
            raise InputError(f"'{name}' takes a {name}, from 0 to {count - 1}")
        print(speech.spoken_line(self.position, numbers[0], is_row=is_row))

    def _around(self, words: list[str]) -> None:
        cell = cell_from(words) if words else self.cursor
        if cell is None:
            raise InputError("'around' takes a row and a column, as in 'around 0 3'")
        self.position.grid.check(cell)
        print(speech.spoken_around(self.position, cell))

    def _toggle_quiet(self) -> None:
        self.quiet = not self.quiet
        when = "only when you type 'board'" if self.quiet else "after each move"
        print(f"The board is printed {when}.")
