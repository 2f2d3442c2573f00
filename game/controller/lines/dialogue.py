"""The loop of line mode, the commands that describe a board, and the dialogue of a drill."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

from game.controller.game_manager import GameManager
from game.controller.interrupts import report_if_slow
from game.controller.tutor import Marked, Refused, Right, Wrong, play_in_drill
from game.engine.campaigns import CAMPAIGNS
from game.engine.drill import DRILL_TASK, DrillRun
from game.formats.move_text import cell_from, move_from, move_words, whole_numbers, words_of
from game.model.errors import InputError, StoreError, as_sentence
from game.model.grid import Cell
from game.model.move import Action, Move, Usage
from game.model.position import Position
from game.model.words import cell_text, counted, listed
from game.solver.proof.patterns import IDEAS
from game.solver.proof.sentences import steps_text
from game.view import speech, text

Ask = Callable[[str], str]  # as `input`, but it saves the game before it waits

HOW_CELLS_ARE_NAMED = "A cell is named by its row and then its column, both counted from 0."
_HOW_TO_ANSWER = (
    "Type 'dig R C' to answer, 'todo' to hear the numbers, 'hint' to give up, or 'quit'."
)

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
    def __init__(self, manager: GameManager, ask: Ask, *, quiet: bool) -> None:
        self.manager = manager
        self.ask = ask
        self.quiet = quiet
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


class LineDrill(Dialogue):
    def __init__(self, manager: GameManager, ask: Ask, *, quiet: bool, drills: DrillRun) -> None:
        super().__init__(manager, ask, quiet=quiet)
        self.handlers["help"] = lambda _words: self.say(_HOW_TO_ANSWER)
        self._drills = drills

    @property
    def position(self) -> Position:
        return self._drills.drill.position

    @property
    def cursor(self) -> Cell:
        return 0, 0  # no line moves it

    def converse(self) -> None:
        pattern = self._drills.pattern
        self.say(f"Drill: {pattern.title_words}. {IDEAS[pattern]}")
        self.say(HOW_CELLS_ARE_NAMED, _HOW_TO_ANSWER)
        self._pose_drill()
        super().converse()

    def handle_move(self, line: str) -> None:
        words = move_words(line)
        if not words:
            return
        bare_cell = cell_from(words)
        move = Move(Action.DIG, bare_cell) if bare_cell else move_from(words, self.handlers)
        if move.action is Action.QUIT:
            self.is_finished = True
            return
        match play_in_drill(self._drills, move, self.manager.store):
            case Right(seconds):
                self.say(f"Right, in {seconds:.1f} seconds.")
                self._next_drill()
            case Wrong(explanation):
                self.say(steps_text(explanation))
                self._next_drill()
            case Marked(cells):
                self.say(f"{move.action.capitalize()}ed {listed(list(map(cell_text, cells)))}.")
            case Refused(reason):
                self.say(reason)

    def _next_drill(self) -> None:
        drills = self._drills
        pace = f", at {drills.mean_seconds:.1f} seconds each" if drills.solved else ""
        self.say(f"You have {drills.solved} of {len(drills.attempts)} right{pace}.")
        drills.advance()
        self._pose_drill()

    def _pose_drill(self) -> None:
        traps = counted(self.position.traps_left, "unmarked trap")
        self.say(f"{DRILL_TASK} The board is {self.position.grid}, with {traps}.")
        if self.quiet:
            self.say_todo()
        else:
            self.print_board()
        self._drills.clock.start()
