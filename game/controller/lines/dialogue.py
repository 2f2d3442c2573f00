"""The loop of line mode, its table of commands, and those that describe the board in words."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

from game.controller.game_manager import GameManager
from game.controller.waiting import report_if_slow
from game.engine.campaigns import CAMPAIGNS
from game.formats.move_text import cell_from, whole_numbers, words_of
from game.model.errors import InputError, StoreError, as_sentence
from game.model.grid import Cell
from game.model.move import Usage
from game.model.position import Position
from game.view import speech, text

Ask = Callable[[str], str]  # as `input`: shows a prompt, and returns a line or raises EOFError

HOW_CELLS_ARE_NAMED = "A cell is named by its row and then its column, both counted from 0."

# The commands that are not moves.
LINE_COMMANDS = {
    "todo": Usage("", "say what each number and total still needs, and among which cells"),
    "row": Usage("[R]", "say what is in one row"),
    "column": Usage("[C]", "say what is in one column"),
    "around": Usage("[R C]", "say what a cell needs, and what is around it"),
    "marks": Usage("", "say where your marks and notes are"),
    "repeat": Usage("", "say the last answer again"),
    "board": Usage("", "print the board"),
    "status": Usage("", "say what is left, the time and where the cursor is"),
    "quiet": Usage("", "stop or start printing the board after each move"),
    "pause": Usage("", "stop the clock until the next line"),
    "review": Usage("", "judge each dig, once the game is over"),
    "scores": Usage("", "say your records, and the dailies that you have won"),
    "coach": Usage("", "say how you do at each pattern"),
    "drill": Usage("[PATTERN]", "practise a pattern, by default your weakest"),
    "lessons": Usage("", "list the lessons, and offer the next"),
    **{
        campaign.name: Usage("[N]", f"say your stars and what is next, or start {campaign.rules} N")
        for campaign in CAMPAIGNS
    },
    "new": Usage("[NAME]", "a game like this one, or such as 'expert', 'hunt deep' or 'daily'"),
    "retry": Usage("", "play this board again"),
    "continue": Usage("", "take the game just offered, or go on with a saved one"),
    "help": Usage("[WORD]", "say how to play, or what one word does; 'help all' says everything"),
}


class Dialogue(ABC):
    """Reads lines and answers each. A subclass supplies the position and plays the moves."""

    def __init__(self, manager: GameManager, ask: Ask, *, quiet: bool) -> None:
        self.manager = manager
        self.ask = ask
        self.quiet = quiet  # the board is printed only when it is asked for
        self.is_finished = False
        self._answer: list[str] = []  # what has been said since the last line
        self._last_answer: list[str] = []  # the latest answer that said anything
        # If a command takes arguments, its handler is called with the list of those words.
        self.handlers: dict[str, Callable[..., None]] = {
            "todo": self.say_todo,
            "row": partial(self._say_line, "row"),
            "column": partial(self._say_line, "column"),
            "around": self._say_around,
            "marks": lambda: self.say(*speech.spoken_marks(self.position)),
            "repeat": lambda: self.say(*self._last_answer),
            "board": self.print_board,
            "quiet": self._toggle_quiet,
        }

    @property
    @abstractmethod
    def position(self) -> Position: ...

    @property
    @abstractmethod
    def cursor(self) -> Cell: ...

    @property
    def prompt(self) -> str:
        return "> "

    @abstractmethod
    def handle_move(self, line: str) -> None:
        """Answer a line that is not one of the commands. Set `is_finished` to stop."""

    def say(self, *lines: str) -> None:
        """Print lines, and keep them for `repeat`. Boards use `print`, so are never repeated."""
        for line in lines:
            print(line)
        self._answer += lines

    def converse(self) -> None:
        """Answer lines until the player quits or the input ends."""
        while not self.is_finished:
            self.say(*self.manager.take_notices())
            try:
                line = self.ask(self.prompt)
            except EOFError:
                print()  # to end the prompt's line
                return
            if self._answer:
                self._last_answer, self._answer = self._answer, []
            try:
                with report_if_slow():
                    self.handle_line(line)
                    sys.stdout.flush()  # the answer need not wait for the disk
                    self.manager.save_new_moves()
            except (InputError, StoreError) as error:
                print(as_sentence(error))  # not by `say`, so `repeat` keeps the last answer

    def handle_line(self, line: str) -> None:
        command, *arguments = words_of(line) or [""]
        if command not in self.handlers:
            self.handle_move(line)
        elif LINE_COMMANDS[command].arguments:
            self.handlers[command](arguments)
        elif arguments:
            raise InputError(f"'{command}' takes nothing after it")
        else:
            self.handlers[command]()

    def say_todo(self) -> None:
        self.say(*speech.spoken_todo(self.position, self.cursor))

    def print_board(self) -> None:
        print(text.board_text(self.position))

    def _say_line(self, command: str, arguments: list[str]) -> None:
        row, col = self.cursor
        grid = self.position.grid
        kind, at_cursor, count = (
            ("row", row, grid.rows) if command == "row" else ("col", col, grid.cols)
        )
        match whole_numbers(arguments) if arguments else [at_cursor]:
            case [number] if 0 <= number < count:
                self.say(speech.spoken_line(self.position, (kind, number)))
            case _:
                raise InputError(f"'{command}' takes a {command}, from 0 to {count - 1}")

    def _say_around(self, arguments: list[str]) -> None:
        cell = cell_from(arguments) if arguments else self.cursor
        if cell is None:
            raise InputError("'around' takes a row and a column, as in 'around 0 3'")
        self.position.grid.check(cell)
        self.say(speech.spoken_around(self.position, cell))

    def _toggle_quiet(self) -> None:
        self.quiet = not self.quiet
        when = "only when you type 'board'" if self.quiet else "after each move"
        self.say(f"The board is printed {when}.")
