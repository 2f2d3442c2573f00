"""Files of moves: plain lists, and spreadsheets or tables with a header."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.formats.move_text import LIST_MARKER, move_from, move_words, words_of
from game.formats.source import MIB, Source
from game.model.errors import InputError, suggestion
from game.model.grid import MAX_SIDE, Grid
from game.model.move import ACTION_BY_WORD, CELL_ACTIONS, DIRECTIONS, Action, Move

MAX_SCRIPT_BYTES = 16 * MIB
MAX_MOVES = 200_000
_MOST_TITLES = 10

_ROW_HEADINGS = frozenset(("row", "rows", "r", "i"))
_COLUMN_HEADINGS = frozenset(("col", "cols", "column", "columns", "c", "j"))
_ACTION_HEADINGS = ("action", "command", "cmd", "verb", "op", "type", "move", "moves")  # best first
_HEADING_TAIL = re.compile(r"([_ ].*|index|idx|number|num|no)?\.?$")
_DECORATION = re.compile(r"\s*(```[a-z]*|(?=.*([-=_*]{3}|-:? *\|))[-=_*+|: ]+|sep=.)\s*")
_NAME = re.compile(r"(?!(?i:dig|open|step|flag|up|down|left|right) )[A-Z][a-z]+( [A-Z][a-z]+)+")


class _BadHeader(InputError):
    """A line that is a header, so no title, and that cannot be obeyed."""


class ScriptedMove(NamedTuple):
    line: int
    move: Move


class _Header(NamedTuple):
    separator: str | None  # None where spaces part the fields
    width: int
    kept: tuple[int, ...]  # the columns that make the move; none if that is all of them
    names_cell: bool
    column_first: bool

    def move_in(self, line: str) -> str:
        """The line without the columns that we have no use for."""
        if not (self.kept and self.separator and self.separator in line):
            return line
        fields = _fields(line, self.separator) + [""] * self.width
        return self.separator.join(fields[place] for place in self.kept)


class MoveReader:
    """Turns lines into moves, one at a time, minding a header if one comes first."""

    def __init__(self, other_commands: Iterable[str] = ()) -> None:
        self.begun = False
        self._other_commands = other_commands
        self._header: _Header | None = None
        self._uses_cursor = False

    def read(self, line: str) -> Move | None:
        if _DECORATION.fullmatch(line):
            return None
        if not self.begun and (header := _read_header(line)):
            self._header, self.begun = header, True
            return None
        header = self._header
        if not (words := move_words(line)):
            return None
        if header and not (words := move_words(header.move_in(line))):
            return None
        move = move_from(words, self._other_commands)
        self.begun = True
        self._uses_cursor |= move.action in DIRECTIONS
        if header and header.names_cell and move.action in CELL_ACTIONS:
            if move.cell is None and not self._uses_cursor:
                raise InputError(f"'{move.action}' has lost its row and column: fill them in")
            if move.cell and header.column_first:
                return move._replace(cell=(move.cell[1], move.cell[0]))
        return move


def _fields(line: str, separator: str) -> list[str]:
    try:
        return [field.strip() for field in next(csv.reader([line], delimiter=separator))]
    except csv.Error as error:
        raise InputError(f"this line cannot be split into fields: {error}") from None


def _read_header(line: str) -> _Header | None:
    separator = next((mark for mark in "|;\t," if mark in line), None)
    if line.lstrip().startswith("#") and not re.match(r"\s*#\s*[|;\t,]", line):
        return None
    words = set(words_of(line))
    if words.isdisjoint(_ACTION_HEADINGS) and not ACTION_BY_WORD.keys().isdisjoint(
        words - {"step"}
    ):
        return None
    if separator:
        names = _fields(line.lower(), separator)
    else:
        names = [word for word in words_of(line) if word not in ("no.", "no", "number", "index")]
    if any(name.isdigit() for name in names):
        return None
    stems = [_HEADING_TAIL.sub("", name) for name in names]
    if {"x", "y"} <= set(stems):
        raise _BadHeader("x and y could go either way round: name those columns row and col")
    rows = [place for place, stem in enumerate(stems) if stem in _ROW_HEADINGS]
    cols = [place for place, stem in enumerate(stems) if stem in _COLUMN_HEADINGS]
    actions = [names.index(name) for name in _ACTION_HEADINGS if name in names]
    if len(rows) == len(cols) == 1:
        kept = tuple(sorted((actions[0], rows[0], cols[0]))) if actions else ()
        return _Header(separator, len(names), kept, True, column_first=cols < rows)
    if rows and cols:
        raise _BadHeader("several columns could be the row or the column: keep one of each")
    if actions and all(name in _ACTION_HEADINGS for name in names if name):
        return _Header(separator, len(names), (), names_cell=False, column_first=False)
    return None


def _is_title(line: str) -> bool:
    """Whether a line above the moves is plainly not meant as one."""
    line = re.sub(r"(?<=[a-zA-Z])\ufffd(?![\d\ufffd])", "\u00e9", line)  # an accented letter
    text, words = line.strip(" \t,;|\"'"), words_of(line)
    if _NAME.fullmatch(text):
        return True
    if LIST_MARKER.match(line) or not re.search(r"[^\W\d_]{3}", text):
        return False
    numbers = [word for word in words if re.fullmatch(r"\W?\d{1,3}\W?|\d+\.\d+|[ol]", word)]
    on_a_board = [word for word in numbers if not word.isdigit() or int(word) < MAX_SIDE]
    letters = [word.strip(".:") for word in words if word not in numbers]
    if len(on_a_board) > 1 or not letters or re.search(r"\b[a-z]+\d+ \d", " ".join(words)):
        return False
    ends = (re.sub(r"\d", "", letters[0]), letters[-1])
    if any(word in ACTION_BY_WORD for word in ends):
        return False
    if len(letters) > 2:
        return True
    is_typo = suggestion(ends[0], (action.value for action in Action), cutoff=0.7)
    return not is_typo and (len(letters) == 2 or not text[:1].islower())


def read_script(source: Source, grid: Grid) -> list[ScriptedMove]:
    """Every move up to the end or a `quit`, each checked against the board's size."""
    script: list[ScriptedMove] = []
    for scripted in _moves(source, grid):
        if len(script) == MAX_MOVES:
            raise source.error(scripted.line, f"too many moves: the limit is {MAX_MOVES:,}")
        script.append(scripted)
        if scripted.move.action is Action.QUIT:
            break
    return script


def _moves(source: Source, grid: Grid) -> Iterator[ScriptedMove]:
    reader = MoveReader()
    titles: list[InputError] = []
    for number, line in source:
        if line.startswith("# "):
            continue  # the reader would pass over it too, but far more slowly
        try:
            move = reader.read(line)
            if move and move.cell:
                grid.check(move.cell)
        except InputError as error:
            refusal = source.error(number, str(error))
            if reader.begun or len(titles) == _MOST_TITLES or isinstance(error, _BadHeader):
                raise refusal from None
            if not _is_title(line):
                advice = (
                    " (if this line is a title, put '# ' before it)" if line[0].isupper() else ""
                )
                raise source.error(number, f"{error}{advice}") from None
            titles.append(refusal)
        else:
            if move:
                yield ScriptedMove(number, move)
    if titles and not reader.begun:
        raise titles[0]  # with no move below it, this is some other kind of file
