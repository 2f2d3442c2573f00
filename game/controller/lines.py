"""Line mode for people: a whole game in words, for screen readers and simple terminals."""

from collections.abc import Callable
from functools import partial

from game.controller import commentary
from game.controller.caution import Caution
from game.controller.keeper import Keeper
from game.controller.waiting import patiently
from game.engine.event import Result
from game.engine.narrate import NOW_ASSISTED
from game.engine.origin import fresh_origin, today
from game.engine.review import review
from game.formats.script import MoveReader
from game.formats.source import Source
from game.model.errors import InputError, as_sentence
from game.model.grid import Cell
from game.model.move import (
    ACTION_BY_WORD,
    CELL_ACTIONS,
    USAGE,
    Action,
    Move,
    Usage,
    cell_from,
    usage_table,
    whole_numbers,
    words_of,
)
from game.model.setup import Deal, make_setup
from game.model.words import Name, duration, place
from game.storage.catalog import load_origin
from game.storage.errors import StoreError
from game.view import figures, speech, text
from game.view.glyphs import PRINTED
from game.view.reports import review_lines, score_lines


class LineCommand(Name):
    """What can be typed beside the moves."""

    ROW = "row"
    COLUMN = "column"
    AROUND = "around"
    BOARD = "board"
    STATUS = "status"
    QUIET = "quiet"
    PAUSE = "pause"
    REVIEW = "review"
    SCORES = "scores"
    NEW = "new"
    RETRY = "retry"
    CONTINUE = "continue"


COMMANDS = {
    LineCommand.ROW: Usage("[R]", "say what is in one row"),
    LineCommand.COLUMN: Usage("[C]", "say what is in one column"),
    LineCommand.AROUND: Usage("[R C]", "say what is in a cell and around it"),
    LineCommand.BOARD: Usage("", "print the board"),
    LineCommand.STATUS: Usage("", "say the score, what is left, the time and where the cursor is"),
    LineCommand.QUIET: Usage("", "stop or start printing the board after each move"),
    LineCommand.PAUSE: Usage("", "stop the clock until the next line"),
    LineCommand.REVIEW: Usage("", "judge each dig, once the game is over"),
    LineCommand.SCORES: Usage("", "say your records"),
    LineCommand.NEW: Usage(
        "[NAME]", "start a game like this one, or a preset, 'daily' or 'lesson1'"
    ),
    LineCommand.RETRY: Usage("", "play this board again"),
    LineCommand.CONTINUE: Usage("", "go on with a saved game, or to the next lesson"),
}

_HOW_TO_PLAY = """\
Type a move such as 'dig 0 3' (row, then column), or 'help'.
'row R' and 'around R C' say cells in words, and 'quiet' stops the board printing.
"""

_LARGEST_BOARD_REPEATED = 1000


class LineGame:
    def __init__(self, keeper: Keeper, lines: Source) -> None:
        self.keeper = keeper
        self.lines = lines
        self.handlers: dict[LineCommand, Callable[..., None]] = {
            LineCommand.ROW: partial(self._say_line, is_row=True),
            LineCommand.COLUMN: partial(self._say_line, is_row=False),
            LineCommand.AROUND: self._around,
            LineCommand.BOARD: self._board,
            LineCommand.STATUS: self._status,
            LineCommand.QUIET: self._quiet,
            LineCommand.PAUSE: self._pause,
            LineCommand.REVIEW: self._review,
            LineCommand.SCORES: self._scores,
            LineCommand.NEW: self._new,
            LineCommand.RETRY: self._retry,
            LineCommand.CONTINUE: self._continue,
        }
        self._caution = Caution()
        self._reader = MoveReader(COMMANDS)
        self._repeat_board = keeper.session.position.grid.area <= _LARGEST_BOARD_REPEATED
        self._awaiting_action: Cell | None = None

    def run(self, *, offer_saved_game: bool) -> None:
        self._introduce(_HOW_TO_PLAY)
        if offer_saved_game and self.keeper.has_saved_game():
            print("You have an unfinished game: type 'continue' to go on with it.")
        while (line := self._prompt()) is not None:
            self.keeper.session.pause(False)
            try:
                with patiently():
                    if not self._obey(line):
                        break
            except (InputError, StoreError) as error:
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
        if words and words[0] in COMMANDS:
            command, rest = LineCommand(words[0]), words[1:]
            if COMMANDS[command].follows:
                self.handlers[command](rest)
            elif rest:
                raise InputError(f"'{command}' takes nothing after it")
            else:
                self.handlers[command]()
        elif bare := cell_from(words):
            self.keeper.session.position.grid.check(bare)
            self._awaiting_action = bare
        elif cell and len(words) == 1 and ACTION_BY_WORD.get(words[0]) in CELL_ACTIONS:
            self._play(Move(ACTION_BY_WORD[words[0]], cell))
        elif cell and words == ["cancel"]:
            print("Nothing was done.")
        elif move := self._reader.read(line):
            if move.action is Action.HELP:
                self._help()
            else:
                self._play(move)
            return move.action is not Action.QUIT
        return True

    def _play(self, move: Move) -> None:
        session = self.keeper.session
        if objection := self._caution.objection(session, move.action):
            print(f"{objection} Type '{move.action}' again to go ahead.")
            return
        was_assisted = session.assisted
        event = self.keeper.play(move)
        self.keeper.save_new_moves()
        print(event.message)
        if session.assisted and not was_assisted:
            print(NOW_ASSISTED)
        if event.result is Result.MOVED:
            position = session.position
            print(
                f"That cell: {speech.spoken_cell(position, position.grid.index(session.cursor))}."
            )
        elif event.changed_board and session.position.over:
            self._conclude()
        elif event.changed_board:
            if not self._repeat_board and len(event.dug) > (move.action is Action.DIG):
                print(speech.spoken_opening(session.position, event.dug))
            self._show()

    def _show(self) -> None:
        position = self.keeper.session.position
        print(text.status_text(position))
        if self._repeat_board:
            print(text.board_text(position))

    def _introduce(self, instructions: str = "") -> None:
        session = self.keeper.session
        print(f"Trapsweeper: {', '.join(figures.tags(session))}.")
        print(commentary.welcome(session, "Rows and columns count from 0."))
        print(instructions, end="")
        self._show()
        session.pause(False)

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
        for written, does in usage_table(USAGE) + usage_table(COMMANDS):
            print(f"{written}: {does}.")
        print("On the printed board:")
        for glyph, meaning in PRINTED.legend():
            print(f"{glyph} is {meaning}.")

    def _say_line(self, words: list[str], *, is_row: bool) -> None:
        session, grid = self.keeper.session, self.keeper.session.position.grid
        name, count = ("row", grid.rows) if is_row else ("column", grid.cols)
        numbers = whole_numbers(words) if words else [session.cursor[0 if is_row else 1]]
        if not numbers or len(numbers) > 1 or not 0 <= numbers[0] < count:
            raise InputError(f"'{name}' takes a {name}, from 0 to {count - 1}")
        print(speech.spoken_line(session.position, numbers[0], is_row=is_row))

    def _around(self, words: list[str]) -> None:
        session = self.keeper.session
        cell = cell_from(words) if words else session.cursor
        if cell is None:
            raise InputError("'around' takes a row and a column, as in 'around 0 3'")
        session.position.grid.check(cell)
        print(speech.spoken_around(session.position, cell))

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
        if not self.keeper.session.position.over:
            raise InputError("the review opens once the game is over")
        print(*review_lines(review(self.keeper.session.record())), sep="\n")

    def _scores(self) -> None:
        print(*score_lines(self.keeper.store.scores(today()), PRINTED), sep="\n")

    def _new(self, words: list[str]) -> None:
        name, setup = "".join(words), self.keeper.session.origin.setup
        if name == "daily":
            self.keeper.start_daily()
        elif name.startswith("lesson"):
            self.keeper.start(load_origin(name))
        else:
            like_this = not name and setup.deal is not Deal.FIXED
            self.keeper.start(fresh_origin(setup if like_this else make_setup(name or None)))
        self._introduce()

    def _retry(self) -> None:
        self.keeper.retry()
        self._introduce()

    def _continue(self) -> None:
        self.keeper.continue_elsewhere()
        self._introduce()
