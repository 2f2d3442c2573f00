"""Line mode for people: a whole game in words, for screen readers and simple terminals."""

from __future__ import annotations

from game.controller import commentary
from game.controller.interrupts import Interrupts
from game.controller.keeper import Keeper
from game.model.errors import InputError, as_sentence
from game.model.grid import Cell
from game.model.move import (
    ACTION_BY_WORD,
    CELL_ACTIONS,
    MOVES,
    Move,
    cell_from,
    whole_numbers,
    words_of,
)
from game.model.setup import FIXED, make_setup
from game.model.words import duration, place
from game.origin import fresh_origin
from game.storage.script import MoveReader
from game.storage.text import Source
from game.view import figures, text

# Beside the moves: each command, what may follow it, and what it does.
COMMANDS = (
    ("row", "[R]", "say what is in one row"),
    ("around", "[R C]", "say what is in a cell and around it"),
    ("board", "", "print the board"),
    ("status", "", "say the score, what is left, the time and where the cursor is"),
    ("quiet", "", "stop or start printing the board after each move"),
    ("pause", "", "stop the clock until the next line"),
    ("review", "", "judge each dig, once the game is over"),
    ("new", "", "start a new game like this one"),
    ("retry", "", "play this board again"),
    ("continue", "", "go on with a saved game, or to the next lesson"),
)

_LARGEST_BOARD_REPEATED = 1000


class LineGame:
    def __init__(self, keeper: Keeper, lines: Source, interrupts: Interrupts) -> None:
        self.keeper = keeper
        self.lines = lines
        self.interrupts = interrupts
        self._follows = {name: follows for name, follows, _ in COMMANDS}
        self._reader = MoveReader(self._follows)
        self._repeat_board = keeper.session.position.grid.area <= _LARGEST_BOARD_REPEATED
        self._awaiting_action: Cell | None = None

    def run(self, *, offer_saved_game: bool) -> None:
        self._introduce()
        if offer_saved_game and self.keeper.unfinished():
            print("You have an unfinished game: type 'continue' to go on with it.")
        while (line := self._prompt()) is not None:
            self.keeper.session.pause(False)
            try:
                if not self._obey(line):
                    break
            except InputError as error:
                print(as_sentence(error))

    def _prompt(self) -> str | None:
        for notice in self.keeper.take_notices():
            print(notice)
        cell = self._awaiting_action
        print(
            f"Action at {place(cell)} (dig, mark, unmark or chord): " if cell else "> ",
            end="",
            flush=True,
        )
        _, line = next(self.lines, (0, None))
        if line is None:
            print()
        return line

    def _obey(self, line: str) -> bool:
        """False to stop."""
        words = words_of(line)
        cell, self._awaiting_action = self._awaiting_action, None
        if words and words[0] in self._follows:
            name, *rest = words
            if rest and not self._follows[name]:
                raise InputError(f"'{name}' takes nothing after it")
            getattr(self, f"_{name}")(*([rest] if self._follows[name] else []))
        elif bare := cell_from(words):
            self.keeper.session.position.grid.check(bare)
            self._awaiting_action = bare
        elif cell and len(words) == 1 and ACTION_BY_WORD.get(words[0]) in CELL_ACTIONS:
            self._play(Move(ACTION_BY_WORD[words[0]], cell))
        elif move := self._reader.read(line):
            if move.action == "help":
                self._help()
            else:
                self._play(move)
            return move.action != "quit"
        return True

    def _play(self, move: Move) -> None:
        session = self.keeper.session
        with self.interrupts:
            event = session.play(move)
            self.keeper.keep_up()
        print(event.message)
        if event.result == "moved":
            position = session.position
            print(f"It is {text.spoken_cell(position, position.grid.index(session.cursor))}.")
        elif event.changed_board and session.position.over:
            self._conclude()
        elif event.changed_board:
            self._show()

    def _show(self) -> None:
        position = self.keeper.session.position
        print(text.status_text(position))
        if self._repeat_board:
            print(text.board_text(position))

    def _introduce(self) -> None:
        session = self.keeper.session
        print(f"Trapsweeper: {', '.join(figures.tags(session))}.")
        print(commentary.welcome(session, "Rows and columns count from 0."))
        print("Type a move such as 'dig 0 3' (row, then column), or 'help'.")
        self._show()

    def _conclude(self) -> None:
        keeper, session = self.keeper, self.keeper.session
        ending = (
            text.summary(session) if self._repeat_board else figures.score_sum(session.position)
        )
        news = (*commentary.verdict(session), ending, *commentary.records_broken(keeper))
        print(*news, *commentary.daily_result(keeper), sep="\n")
        if lesson := keeper.next_lesson():
            print(f"Type 'continue' to go on to {lesson.title}.")
        else:
            print("Type 'new', 'retry', 'review' or 'quit'.")

    def _help(self) -> None:
        print(figures.goal(self.keeper.session.position))
        print("R C is a row and a column, from 0. Left out, it is where the cursor is.")
        for name, follows, does in (
            *((name, follows, does) for name, follows, _, does in MOVES),
            *COMMANDS,
        ):
            print(f"{f'{name} {follows}'.strip()}: {does}.")

    def _row(self, words: list[str]) -> None:
        session = self.keeper.session
        last = session.position.grid.rows - 1
        numbers = whole_numbers(words) if words else [session.cursor[0]]
        if not numbers or len(numbers) > 1 or not 0 <= numbers[0] <= last:
            raise InputError(f"'row' takes a row, from 0 to {last}")
        print(text.spoken_row(session.position, numbers[0]))

    def _around(self, words: list[str]) -> None:
        session = self.keeper.session
        cell = cell_from(words) if words else session.cursor
        if cell is None:
            raise InputError("'around' takes a row and a column, as in 'around 0 3'")
        session.position.grid.check(cell)
        print(text.spoken_around(session.position, cell))

    def _board(self) -> None:
        print(text.board_text(self.keeper.session.position))

    def _status(self) -> None:
        session = self.keeper.session
        print(
            f"{text.status_text(session.position)} Time {duration(session.clock.seconds)}. "
            f"The cursor is at {place(session.cursor)}. Game: {', '.join(figures.tags(session))}."
        )

    def _quiet(self) -> None:
        self._repeat_board = not self._repeat_board
        when = "after each move" if self._repeat_board else "only when you type 'board'"
        print(f"The board is printed {when}.")

    def _pause(self) -> None:
        self.keeper.session.pause(True)
        print("Paused. The next line starts the clock again.")

    def _review(self) -> None:
        from game.review import review
        from game.view.reports import review_lines

        if not self.keeper.session.position.over:
            raise InputError("the review opens once the game is over")
        print(*review_lines(review(self.keeper.session)), sep="\n")

    def _new(self) -> None:
        setup = self.keeper.session.origin.setup
        with self.interrupts:
            self.keeper.start(fresh_origin(make_setup() if setup.deal == FIXED else setup))
        self._introduce()

    def _retry(self) -> None:
        with self.interrupts:
            self.keeper.retry()
        self._introduce()

    def _continue(self) -> None:
        with self.interrupts:
            self.keeper.go_on()
        self._introduce()
