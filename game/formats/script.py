"""Reading a script: one move a line, as a plain list or as a table under a header.

Prose above the first move or below the last is passed over, unless it may be a mistyped move.
Between two moves it is refused.
"""

import csv
import re
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from game.formats.move_text import (
    ACTION_BY_NAME,
    NoProse,
    actions_like,
    bare_text,
    cell_from,
    move_from,
    move_words,
    without_cell_labels,
    words_of,
)
from game.formats.source import MIB, Source
from game.model.errors import InputError
from game.model.grid import Grid
from game.model.move import CELL_ACTIONS, DIRECTIONS, Action, Move, Note
from game.model.progress import allow_cancel

MAX_SCRIPT_BYTES = 16 * MIB
MAX_MOVES = 200_000
_MOST_PASSED_OVER = 50  # more lines of prose than this make some other kind of file
_LONGEST_PROSE = 1_000  # characters of a line that are searched for a mistyped move

_AT_THE_CURSOR = CELL_ACTIONS.union(DIRECTIONS)
_NEVER_FIRST = {Action.UNDO, Action.REDO, Action.RESIGN, Action.QUIT}

# An underline, a table's rule, a Markdown fence, or Excel's note of its separator.
_LAYOUT = re.compile(r"(?=[-=_*+|: ]*?(?:[-=_*]{3}|-:? *\|))[-=_*+|: ]+|```[a-z]*|sep=.?")
# Not `#,row,col` or `# | row | col`, in which # is the heading of the moves' numbers.
_COMMENT = re.compile(r"\s*(?://|#(?!\t| *[,;]| ?\|.*[^|\s]\s*$))")
# A board code, and numbers that are no cell: a date, a time or a year.
_NOT_CELLS = r"""(?ix)
    \b (?: ts\d-\S+ | \d+ [-/.] \w+ [-/.] \d+ | \d+ : \d\d
        | \d+ \.? [ ] \w+ [ ] \d{4} | \w+ \.? [ ] \d\d? ,? [ ] 20\d\d | 20\d\d ) \b
"""

_SUFFIX = r"(?:[_ ]?(?:id|index|idx|number|num|no)| ?\(.*\))?"  # as in "Row No."
_ROW_HEADING = rf"(?:rows?|r|i){_SUFFIX}"
_COL_HEADING = rf"(?:cols?|columns?|c|j){_SUFFIX}"
_ACTION_HEADINGS = ("action", "command", "cmd", "verb", "op", "type", "move", "moves")  # by rank


class ScriptedMove(NamedTuple):
    line: int
    move: Move


class _Header(NamedTuple):
    delimiter: str  # "" if the table has only spaces
    action: int  # the index of its field
    row: int
    col: int
    width: int

    def move_fields(self, fields: list[str]) -> list[str]:
        """Return a row's action, row and column, and a note's kind."""
        if any(map(str.isdigit, fields[self.width :])):  # `dig,1,0,3` is not `dig 1 0`
            raise InputError("this row has a number beyond the last heading")
        columns = (self.action, self.row, self.col)
        move = [fields[column] if column < len(fields) else "" for column in columns]
        if move[0].lower() == Action.NOTE:
            return move + [field for field in fields if field.lower() in tuple(Note)]
        return move


class MoveReader:
    """Turns lines into moves, one at a time. `other_commands` are as for `move_from`."""

    def __init__(self, other_commands: Iterable[str] = ()) -> None:
        self.has_begun = False  # a header or a move has been read
        self.move_text = ""  # the latest line or, in a table, the fields that hold its move
        self._other_commands = tuple(other_commands)
        self._header: _Header | None = None
        self._has_moved_cursor = False

    def read(self, line: str, following: Iterable[str] = ()) -> Move | None:
        """Return the move on a line, or None for a blank, a comment, layout or a header.

        A quoted field in a table may go on in the `following` lines.
        """
        self.move_text = line
        if _LAYOUT.fullmatch(line.strip()):
            return None
        if not self.has_begun:
            self._header = _read_header(line)
            if self._header:
                self.has_begun = True
                return None

        header = self._header
        is_split = header and header.delimiter and header.delimiter in line
        has_row_field = False
        if header and is_split and not line.lstrip().startswith(("#", "//")):
            fields = header.move_fields(_fields(line, header.delimiter, following))
            self.move_text = ",".join(fields)
            has_row_field = bool(fields[1])
            # A number alone is that of a turn which was never played.
            if not any(fields) and re.search(r"\D", " ".join(words_of(line))):
                raise InputError("this row has nothing under the action, row and col headings")
        words = move_words(self.move_text)
        if not words:
            return None
        move = move_from(words, self._other_commands)
        self.has_begun = True
        if header:
            self._has_moved_cursor |= move.action in DIRECTIONS
            if move.action in CELL_ACTIONS and not (move.cell or self._has_moved_cursor):
                raise NoProse(f"'{move.action}' has lost its row and column: fill them in")
            if move.cell and not has_row_field and header.col < header.row:
                return move._replace(cell=(move.cell[1], move.cell[0]))
        return move

    def read_in_file(self, line: str, following: Iterable[str], grid: Grid) -> Move | None:
        """Read as `read` does, where a name may come first and every cell must be on the grid."""
        if not self.has_begun and line.strip() == "Mark":
            self.move_text = line
            raise InputError("'Mark' could be a name or a move: write the move as 'mark'")
        move = self.read(line, following)
        if move and move.cell:
            try:
                grid.check(move.cell)
            except InputError as error:
                raise NoProse(str(error)) from None
        return move


def _fields(line: str, delimiter: str, following: Iterable[str] = ()) -> list[str]:
    if delimiter == "|" or '"' not in line:
        return [field.strip() for field in line.split(delimiter)]
    # An unclosed quote must be an error, or it would swallow the moves below it.
    is_open = line.count('"') % 2 == 1
    lines = chain([line], following if is_open else ())
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=is_open)
    try:
        return [field.strip() for field in next(rows)]
    except csv.Error as error:
        raise NoProse(f"this line cannot be split into fields: {error}") from None


def _read_header(line: str) -> _Header | None:
    """Return the header that a line is, if any. Raise if it leaves the row and column in doubt."""
    text = line.lower()
    if _COMMENT.match(text) or text.count('"') % 2 or not re.search(r"\b[cjx]", text):
        return None
    delimiter = next((each for each in "|;\t," if each in text), "")
    headings = _fields(text, delimiter) if delimiter else re.sub(r" no\b\.?", "", text).split()
    if any(re.search(r"\d \d|^\d+$", heading) for heading in headings):
        return None
    if {"x", "y"} <= {heading.strip("()") for heading in headings}:
        raise NoProse("x and y could go either way round: name those columns row and col")

    actions = [headings.index(heading) for heading in _ACTION_HEADINGS if heading in headings]
    if delimiter or (actions and "by" not in headings):  # "C. R. Jones" has initials
        headings = [heading.removesuffix(".") for heading in headings]
    rows = [at for at, heading in enumerate(headings) if re.fullmatch(_ROW_HEADING, heading)]
    cols = [at for at, heading in enumerate(headings) if re.fullmatch(_COL_HEADING, heading)]
    if len(rows) == len(cols) == 1 and actions:
        return _Header(delimiter, actions[0], rows[0], cols[0], len(headings))
    # To pass over a header that puts the column first would swap every cell.
    is_col_first = rows and cols and cols[0] < rows[0] and ("i" in headings) == ("j" in headings)
    if is_col_first or re.search(r"\bcol(?:umn)?s?(?:\b|_).{0,60}\brow", text):
        raise NoProse(
            "this could be a header with the column first: "
            "write the headings action, col and row, or put '# ' before a title"
        )
    return None


class _Prose(NamedTuple):
    """A line that is no move, and the error to raise if it cannot be passed over."""

    number: int
    line: str
    move_text: str
    error: InputError


def read_script(source: Source, grid: Grid) -> list[ScriptedMove]:
    """Return every move up to the end or a `quit`. Raise if a line is wrong or off the grid."""
    reader = MoveReader()
    following = (text for _, text in source)
    script: list[ScriptedMove] = []
    above: list[_Prose] = []
    below: list[_Prose] = []
    parsed: dict[str, Move | None] = {}  # a long script repeats its lines
    for number, line in source:
        move = parsed.get(line)
        if move is None and line not in parsed:
            allow_cancel()
            try:
                move = reader.read_in_file(line, following, grid)
            except NoProse as error:
                raise source.error(number, str(error)) from None
            except InputError as error:
                prose = below if reader.has_begun else above
                prose.append(_Prose(number, line, reader.move_text, error))
                if len(prose) > _MOST_PASSED_OVER:
                    raise _refusal(source, prose[0]) from None
                texts = {line, reader.move_text}  # a slip in a table may shift the fields
                if any(_may_be_move(text, set(), grid) for text in texts):
                    raise _refusal(source, prose[-1]) from None
                continue
            if '"' not in line:  # a quoted field may take in the next line too
                parsed[line] = move
        if move is None:
            continue
        if below:
            raise _refusal(source, below[0])
        if len(script) == MAX_MOVES:
            raise source.error(number, f"too many moves: the limit is {MAX_MOVES:,}")
        script.append(ScriptedMove(number, move))
        if move.action is Action.QUIT:
            break
    _pass_over(source, above, below, script, grid)
    return script


def _pass_over(
    source: Source, above: list[_Prose], below: list[_Prose], script: list[ScriptedMove], grid: Grid
) -> None:
    """Note the prose in the source, or refuse a word that is like a move this script could have.

    "Mary" is a name above moves that name their cells, but not above moves at the cursor.
    """
    if not script and (above or below):
        raise _refusal(source, [*above, *below][0])
    uses_cursor = any(move.action in _AT_THE_CURSOR and not move.cell for _, move in script)
    for prose in (*above, *below):
        is_above = prose.number < script[0].line
        meant = set(Action)
        if not is_above:
            meant -= set(DIRECTIONS)  # a last step changes nothing, and "done" is like "down"
        may_be_name = bare_text(prose.move_text)[:1].isupper()
        if may_be_name and is_above:
            meant -= _NEVER_FIRST
        if may_be_name and not uses_cursor:
            meant -= _AT_THE_CURSOR
        if _may_be_move(prose.move_text, meant, grid):
            raise _refusal(source, prose)
        source.passed_over[prose.number] = prose.line


def _refusal(source: Source, prose: _Prose) -> InputError:
    cause = str(prose.error)
    words = words_of(bare_text(prose.move_text[:_LONGEST_PROSE]))
    is_a_slip = words and actions_like(words[0]) and words[-1].isdigit()
    if not is_a_slip and "'#'" not in cause:
        cause += " (if this line is no move, put '# ' before it)"
    return source.error(prose.number, cause)


def _may_be_move(line: str, meant: set[Action], grid: Grid) -> bool:
    """Return whether a line may be a mistyped move. One word must be like an action in `meant`."""
    typed = bare_text(re.sub(_NOT_CELLS, "", line[:_LONGEST_PROSE]))
    text = without_cell_labels(typed.lower())
    if re.search(r"\d[\s,;|()\[\]\"]+-?\d", text):
        return True
    letters = "".join(filter(str.isalpha, text))
    if not letters:  # "3/4" may be a cell, but "12/25" is a date
        numbers = re.findall(r"[0-9]+", text)
        cell = cell_from(numbers)
        return cell in grid if cell else bool(numbers)

    head = re.split(r" - | because |[,:(<](?![\s(]*\d)", text)[0]  # what stands before a remark
    words = re.findall(r"[^\W\d_]+", head) or [""]
    like = actions_like("".join(words)) | actions_like(letters)
    has_number = re.search(r"\d", head)
    if has_number and (like or actions_like(words[0])):
        return True
    if actions_like(letters) and re.search(r"\d", text):  # "d,own 2"
        return True
    if has_number or not typed[: len(head)].istitle():  # "Go left", but not "Mark Twain"
        named = words if len(words) <= 3 else words[:1]
        if any(len(word) > 1 and word in ACTION_BY_NAME for word in named):
            return True
    is_scrambled = any(sorted(letters) == sorted(action) and letters != action for action in like)
    ends_with_move = any(word in ACTION_BY_NAME for word in re.findall(r"\bthen (\w+)", text))
    return bool(like & meant) or is_scrambled or ends_with_move
