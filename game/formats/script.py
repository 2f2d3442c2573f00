"""Reading a script: a file with one move a line, as a plain list or as a table.

Titles (see script_title.py) and then one header (see script_header.py) may stand above the moves.
Closing lines, such as "I won!", may stand below them. Blank lines, comments and lines of layout,
such as an underline, may stand anywhere. Any other line must be a move.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from game.formats.move_text import is_blank, move_from, move_words
from game.formats.script_header import BadTable, Header, is_comment, read_header
from game.formats.script_title import is_closing, is_title
from game.formats.source import MIB, Source
from game.model.errors import InputError
from game.model.grid import Grid
from game.model.move import CELL_ACTIONS, DIRECTIONS, Action, Move
from game.model.progress import checkpoint

MAX_SCRIPT_BYTES = 16 * MIB
MAX_MOVES = 200_000
_MOST_SKIPPED_LINES = 10  # above the moves, and again below them

# Lines that only lay a script out.
_LAYOUT_LINE = re.compile(
    r"""\s* (?:
          ```[a-z]*                                     # a Markdown code fence
        | (?=[-=_*+|: ]) (?=.*(?:[-=_*]{3}|-:?[ ]*\|))
          [-=_*+|: ]+                                   # an underline, or a table's rule
        | sep=.                                         # Excel's note of its separator
    ) \s*""",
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
        self._other_commands = other_commands
        self._header: Header | None = None
        self._has_moved_cursor = False

    def read(self, line: str) -> Move | None:
        """Return the move on a line, or None for a blank, a comment, layout or a header.

        Raise InputError for any other line.
        """
        if _LAYOUT_LINE.fullmatch(line):
            return None
        if not self.has_begun:
            self._header = read_header(line)
            if self._header:
                self.has_begun = True
                return None

        if self._header and is_blank(line):
            return None  # a comment in a table has no columns to pick from
        words = move_words(self.move_text(line))
        if not words:
            return None
        move = move_from(words, self._other_commands)
        self.has_begun = True
        if move.action in DIRECTIONS:
            self._has_moved_cursor = True
        return self._obey_header(self._header, move) if self._header else move

    def move_text(self, line: str) -> str:
        """Return the part of a line where its move should be: in a table, only some columns."""
        return self._header.move_text(line) if self._header else line

    def _obey_header(self, header: Header, move: Move) -> Move:
        """Return a table's move with its row before its column.

        Raise if its cell is missing. Once the cursor has been moved, that may be meant as the cell.
        """
        if not header.has_cell_columns or move.action not in CELL_ACTIONS:
            return move
        if move.cell is None and not self._has_moved_cursor:
            raise InputError(f"'{move.action}' has lost its row and column: fill them in")
        if move.cell and header.col_first:
            col, row = move.cell
            return Move(move.action, (row, col))
        return move


class _SkippedLines:
    """The titles above a script's moves and the closing lines below them.

    Each is kept as the error to raise if it turns out to be neither.
    """

    def __init__(self, source: Source) -> None:
        self.titles: list[InputError] = []
        self.closings: list[InputError] = []
        self._source = source

    def add_title(self, number: int, line: str, error: InputError) -> None:
        """Skip a line that is not a move because of `error`, or raise if it is no title."""
        if len(self.titles) == _MOST_SKIPPED_LINES:
            raise self._source.error(number, str(error)) from None
        if not is_title(line):
            raise self._source.error(number, f"{error}{_comment_advice(line, 'title')}") from None
        self.titles.append(self._source.error(number, str(error)))

    def add_closing(self, number: int, line: str, error: InputError) -> None:
        """Skip a line that is not a move because of `error`, or raise if it is no closing line."""
        if len(self.closings) == _MOST_SKIPPED_LINES:
            raise self.closings[0] from None
        if not is_closing(line, is_first=not self.closings):
            raise self._source.error(number, str(error)) from None
        self.closings.append(
            self._source.error(number, f"{error}{_comment_advice(line, 'remark')}")
        )


def read_script(source: Source, grid: Grid) -> list[ScriptedMove]:
    """Return every move up to the end or a `quit`. Raise if a line is wrong or off the grid."""
    reader = MoveReader()
    script: list[ScriptedMove] = []
    skipped = _SkippedLines(source)
    parsed: dict[str, Move] = {}  # a long script repeats its lines, so each is parsed only once
    for number, line in source:
        checkpoint()
        try:
            move = parsed.get(line) or _move_on_grid(line, reader, grid)
        except BadTable as error:
            raise source.error(number, str(error)) from None
        except InputError as error:
            if script:
                skipped.add_closing(number, reader.move_text(line), error)
            elif reader.has_begun:  # the line is between a header and the first move
                raise source.error(number, str(error)) from None
            else:
                skipped.add_title(number, line, error)
            continue
        if move is None:
            continue
        if skipped.closings:
            raise skipped.closings[0]  # a move follows it, so it may be a mistyped move

        parsed[line] = move
        if len(script) == MAX_MOVES:
            raise source.error(number, f"too many moves: the limit is {MAX_MOVES:,}")
        script.append(ScriptedMove(number, move))
        if move.action is Action.QUIT:
            break

    if skipped.titles and not reader.has_begun:
        raise skipped.titles[0]  # titles with no move below them are some other kind of file
    return script


def _move_on_grid(line: str, reader: MoveReader, grid: Grid) -> Move | None:
    if line.startswith("# ") and is_comment(line):
        return None  # the reader would skip it too, but far more slowly
    move = reader.read(line)
    if move and move.cell:
        grid.check(move.cell)
    return move


def _comment_advice(line: str, kind: str) -> str:
    """Return advice to make a line a comment, or "" unless a capital suggests that it is prose."""
    return f" (if this line is a {kind}, put '# ' before it)" if line[:1].isupper() else ""
