"""Reading a script: a file with one move a line, as a plain list or as a table.

Titles (see script_title.py) and then one header (see script_header.py) may stand above the moves.
Closing lines, such as "I won!", may stand below them. Blank lines, comments and lines of layout,
such as an underline, may stand anywhere. Any other line must be a move.

Some names, such as "Dawn" and "Mark", could be moves that use the cursor. They are titles only if
the moves below them name their cells, which is known once the whole script has been read.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from game.formats.move_text import is_blank_or_comment, is_move, move_from, move_words
from game.formats.script_header import BadTable, Header, is_comment, read_header
from game.formats.script_title import (
    is_closing,
    is_name_and_move,
    is_title,
    may_be_name,
    may_be_prose,
)
from game.formats.source import MIB, Source
from game.model.errors import InputError
from game.model.grid import Grid
from game.model.move import CELL_ACTIONS, DIRECTIONS, Action, Move
from game.model.progress import allow_cancel

MAX_SCRIPT_BYTES = 16 * MIB
MAX_MOVES = 200_000
_MOST_SKIPPED_LINES = 10  # above the moves, and again below them
_CURSOR_ACTIONS = CELL_ACTIONS.union(DIRECTIONS)  # such as "down", or "dig" if it names no cell

# Lines that only lay a script out, less the white space around them.
_LAYOUT_LINE = re.compile(
    r"""  ```[a-z]*                             # a Markdown code fence
        | sep=.?                                # Excel's note of its separator, which may be a tab
        | (?= .* (?: [-=_*]{3} | -:?[ ]*\| ) )  # if the line has three strokes together or `-|`:
          [-=_*+|: ]+                           # an underline, or a table's rule
    """,
    re.VERBOSE,
)


class ScriptedMove(NamedTuple):
    line: int  # its line number in the script
    move: Move


class MoveReader:
    """Turns lines into moves, one at a time. In a table, the header says which columns to read.

    The advice for a mistyped word may suggest one of `other_commands`.
    """

    def __init__(self, other_commands: Iterable[str] = ()) -> None:
        self.has_begun = False  # a header or a move has been read
        self.begins_with_capital = False  # true of a first move "Dig 4 7" with no header above it
        self._other_commands = tuple(other_commands)
        self._header: Header | None = None
        self._has_moved_cursor = False

    @property
    def has_header(self) -> bool:
        return self._header is not None

    def read(self, line: str) -> Move | None:
        """Return the move on a line, or None for a blank, a comment, layout or a header.

        Raise InputError for any other line.
        """
        if _LAYOUT_LINE.fullmatch(line.strip()):
            return None
        if not self.has_begun:
            self._header = read_header(line)
            if self._header:
                self.has_begun = True
                return None

        if self._header and is_blank_or_comment(line):
            return None  # a comment in a table has no columns to pick from
        words = move_words(self.move_text(line))
        if not words:
            return None
        move = move_from(words, self._other_commands)
        if not self.has_begun:
            self.begins_with_capital = next(filter(str.isalpha, line), "").isupper()
        self.has_begun = True
        if move.action in DIRECTIONS:
            self._has_moved_cursor = True
        return self._obey_header(self._header, move) if self._header else move

    def move_text(self, line: str) -> str:
        """Return the part of a line where its move should be: in a table, only some columns."""
        return self._header.move_text(line) if self._header else line

    def _obey_header(self, header: Header, move: Move) -> Move:
        """Return a table's move with its row before its column.

        A move with no cell is an error, unless the script has moved the cursor and so may use it.
        """
        if not header.has_cell_columns or move.action not in CELL_ACTIONS:
            return move
        if move.cell is None and not self._has_moved_cursor:
            raise InputError(f"'{move.action}' has lost its row and column: fill them in")
        if move.cell and header.col_first:
            col, row = move.cell
            return Move(move.action, (row, col))
        return move


class _Titles:
    """The lines skipped above the moves. Each one's error is kept, in case it was not a title."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._errors: list[InputError] = []
        self._doubtful_names: list[InputError] = []  # for titles such as "Dawn"
        self._mark_line: int | None = None  # the number of a line that is just "Mark"
        self._has_title_below_mark = False

    def add(self, number: int, line: str, error: InputError) -> None:
        """Skip a line that failed as a move with `error`. Raise if it is not a title either."""
        if len(self._errors) == _MOST_SKIPPED_LINES:
            raise self._source.error(number, str(error)) from None
        if not is_title(line):
            refusal = self._source.error(number, _with_comment_advice(error, line, "title"))
            if not may_be_name(line):
                raise refusal from None
            self._doubtful_names.append(refusal)
        self._errors.append(self._source.error(number, str(error)))
        self._has_title_below_mark = self._mark_line is not None

    def hold_back_mark(self, number: int, line: str) -> bool:
        """Return whether this is the first "Mark", which `settle` will read as a name or a move."""
        if self._mark_line or not is_name_and_move(line):
            return False
        self._mark_line = number
        return True

    def settle(self, script: list[ScriptedMove], reader: MoveReader) -> list[ScriptedMove]:
        """Return the script, led by "Mark" if that was a move. Raise if a title is in doubt."""
        if self._doubtful_names and not _names_its_cells(script):
            raise self._doubtful_names[0]
        if self._mark_line and self._is_mark_a_move(script, reader):
            return [ScriptedMove(self._mark_line, Move(Action.MARK)), *script]
        if self._errors and not reader.has_begun:
            raise self._errors[0]  # titles with no move below them are some other kind of file
        return script

    def _is_mark_a_move(self, script: list[ScriptedMove], reader: MoveReader) -> bool:
        """Return whether "Mark" is a move rather than a name. Raise if it could be either."""
        is_among_titles = self._has_title_below_mark or reader.has_header
        if _names_its_cells(script):
            # Above "dig 4 7", "Mark" is a name. Above "Dig 4 7", its capital shows nothing.
            if is_among_titles or not reader.begins_with_capital:
                return False
        elif not is_among_titles:
            return True
        cause = "'Mark' could be a name or a move: put '# ' before a name, or write 'mark'"
        raise self._source.error(self._mark_line, cause)


class _ClosingLines:
    """The lines skipped below the moves. Each one's error is kept, in case more moves follow."""

    def __init__(self, source: Source) -> None:
        self.errors: list[InputError] = []
        self._source = source

    def add(self, number: int, line: str, error: InputError) -> None:
        """Skip a line that failed as a move with `error`. Raise unless it is a closing line."""
        if len(self.errors) == _MOST_SKIPPED_LINES:
            raise self.errors[0] from None
        refusal = self._source.error(number, _with_comment_advice(error, line, "remark"))
        if not is_closing(line, is_first=not self.errors):
            raise refusal from None
        self.errors.append(refusal)


def read_script(source: Source, grid: Grid) -> list[ScriptedMove]:
    """Return every move up to the end or a `quit`. Raise if a line is wrong or off the grid."""
    reader = MoveReader()
    script: list[ScriptedMove] = []
    titles = _Titles(source)
    closings = _ClosingLines(source)
    parsed: dict[str, Move] = {}  # a long script repeats its lines, so each is parsed only once
    for number, line in source:
        allow_cancel()
        if not reader.has_begun and titles.hold_back_mark(number, line):
            continue
        try:
            move = parsed.get(line) or _move_on_grid(line, reader, grid)
        except BadTable as error:
            raise source.error(number, str(error)) from None
        except InputError as error:
            if script:
                closings.add(number, reader.move_text(line), error)
            elif reader.has_begun:  # the line is between a header and the first move
                cause = _with_comment_advice(error, reader.move_text(line), "remark")
                raise source.error(number, cause) from None
            else:
                titles.add(number, line, error)
            continue
        if move is None:
            continue
        if closings.errors:
            raise closings.errors[0]  # a line between two moves may be a mistyped move

        parsed[line] = move
        if len(script) == MAX_MOVES:
            raise source.error(number, f"too many moves: the limit is {MAX_MOVES:,}")
        script.append(ScriptedMove(number, move))
        if move.action is Action.QUIT:
            break
    return titles.settle(script, reader)


def _names_its_cells(script: list[ScriptedMove]) -> bool:
    """Return whether some move names a cell, and no move uses the cursor."""
    on_board = [move for _, move in script if move.action in _CURSOR_ACTIONS]
    return bool(on_board) and all(move.cell for move in on_board)


def _move_on_grid(line: str, reader: MoveReader, grid: Grid) -> Move | None:
    if line.startswith("# ") and is_comment(line):
        return None  # the reader would skip it too, but far more slowly
    move = reader.read(line)
    if move and move.cell:
        grid.check(move.cell)
    return move


def _with_comment_advice(error: InputError, line: str, kind: str) -> str:
    """Return a line's error, with advice to make the line a comment if it may be prose."""
    has_advice = "'#'" in str(error)
    # A well-formed move gets here too, if its cell is off the board.
    if has_advice or is_move(line) or not may_be_prose(line):
        return str(error)
    return f"{error} (if this line is a {kind}, put '# ' before it)"
