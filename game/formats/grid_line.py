"""Splitting lines of text into tokens: the first step of the grid reader.

A *token* is the text that stands in one cell's place, such as `x`, `3` or `mine`, or "" for an
empty field. A line's *separator* is what stands between its tokens: a delimiter, as in `x,o,o`,
spaces, as in `x o o`, or nothing, as in the *packed* row `xoo`. A *comment* is a whole line that
begins with `#`, and a *remark* is the end of a line from a `#` on.
"""

import csv
import re
from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from game.formats.grid_decorations import BLANK_CELL, undecorated, undecorated_lines
from game.formats.grid_list import ListedRow, find_row_list
from game.formats.source import MIB, NumberedLines
from game.model.grid import MAX_SIDE

MAX_GRID_BYTES = MIB
MAX_LINES = 10 * MAX_SIDE  # more than any grid has, even with its titles

# The separators.
PACKED = ""
SPACED = " "
BAR = "|"
_DELIMITERS = "|;,\t"  # the first of these that a line holds is its separator

_QUOTES = "\"'"
DIGITS = frozenset("0123456789")

# A table rule is a whole line that only draws a table or a frame.
_TABLE_RULE = r"""(?x)
      ```                   # a Markdown fence
    | \+ [-+=]+ \+          # +---+---+
    | [-=]* \+ [-=]{3,}     # --+------, under column labels
    | [\u2500-\u257f ]+     # box-drawing characters
    | (?= .* (---|:-|-:) )  # Markdown's |---|:-:|, but not the row |-|-|
      \|? ( [ ]* :?-+:? [ ]* \| )+ [ ]* :?-+:? [ ]* \|?
"""

# In a half-played position, `#` is a cell. There it begins a remark only before a space and a word
# of three or more letters. `# safe` is a remark, but `# FFH` is cells.
_WORDED_REMARK = r"""(?x)
    (?: ^ | \s ) \# [ ]+
    (?= [A-Za-z]{3} )
    (?! [FHMUXfhmux]+ \b )  # F, H, M, U and X are cells
    .*
"""

# One cell of a packed row: a character, or the name of an emoji that we do not know.
_PACKED_CELL = ":[a-z][a-z_0-9]+:|."
_NEGATIVE_NUMBER = re.compile("-[0-9]+")


class Alphabet(NamedTuple):
    """What the grid reader must know about one kind of grid: chiefly, which tokens are cells."""

    name: str  # "board" or "position", for messages
    symbols: frozenset[str]  # every token that is a cell, in lower case
    blank_symbols: frozenset[str]  # symbols that mean what an empty field does; case matters
    near_misses: frozenset[str]  # tokens that are not cells, but are often typed for one
    explain_symbol: Callable[[str], str]  # gives the message for a token that is not a cell
    no_grid_message: str  # the message for text that has no rows
    strokes: str = ""  # a line of only these characters is an underline, never a mistyped row
    lone_number_is_count: bool = False  # `10` above the rows is the count of traps, not a size
    doubts_blank_lines: bool = False  # `,,` may be a row, even beside rows with no empty field
    allows_text_below: bool = False  # sentences may follow rows that have labels
    prefers_labels: bool = False  # `,0,1,2` is column labels, even where it could be a row
    expects_labels: bool = False  # the grid always has labels, and any text may stand above them

    def is_cell(self, token: str) -> bool:
        return token.lower() in self.symbols or token == BLANK_CELL

    def is_lone_cell(self, word: str) -> bool:
        """Return whether a word that fills a row is one cell. `-1` is the two cells `-` and `1`."""
        return self.is_cell(word) and not _NEGATIVE_NUMBER.fullmatch(word)

    def unknown_tokens(self, line: "Line") -> list[str]:
        """Return the tokens of a line that are neither cells nor empty fields."""
        unknown = {token for token in set(line.filled) if not self.is_cell(token)}
        return [token for token in line.tokens if token in unknown]

    def uses_blank_symbol(self, rows: Iterable["Line"]) -> bool:
        """Return whether the rows use a symbol where they might have left a field empty."""
        return any(not self.blank_symbols.isdisjoint(row.tokens) for row in rows)


class LineKind(Enum):
    CONTENT = auto()  # a row, a title, a size or labels: later steps decide which
    LISTED = auto()  # a row of a list such as [[1, 2], [3, 4]], and so surely a row
    COMMENT = auto()
    TABLE_RULE = auto()
    SPACES = auto()  # nothing but white space


class Line(NamedTuple):
    """One line of the input, split into tokens."""

    number: int  # its line number in the input
    text: str  # without decorations (see grid_decorations.py) or a remark
    tokens: list[str]
    separator: str
    kind: LineKind = LineKind.CONTENT
    remark_may_be_cells: bool = False  # as in `x o # o`, where `#` may be meant as a trap

    @property
    def width(self) -> int:
        return len(self.tokens)

    @property
    def filled(self) -> list[str]:
        """The tokens that are not empty fields."""
        return [token for token in self.tokens if token]

    @property
    def has_only_separators(self) -> bool:
        """Whether it is like `,,,`: a row of empty fields, or a spreadsheet's blank line."""
        return not any(self.tokens)

    @property
    def margin(self) -> int:
        """How many empty fields come before the first filled one."""
        return next((col for col, token in enumerate(self.tokens) if token), self.width)

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    @property
    def has_digits(self) -> bool:
        return not DIGITS.isdisjoint(self.tokens)

    @property
    def has_inner_gap(self) -> bool:
        """Whether an empty field lies between two filled ones, as in `x,,o`."""
        columns = [col for col, token in enumerate(self.tokens) if token]
        return bool(columns) and "" in self.tokens[columns[0] : columns[-1]]

    def is_shaped_like(self, other: "Line") -> bool:
        return self.width == other.width and self.separator == other.separator

    def with_tokens(self, tokens: list[str]) -> "Line":
        return self._replace(tokens=tokens)

    def with_blank_cells_empty(self) -> "Line":
        """Return the row with an empty field for each `BLANK_CELL`, once its padding is gone."""
        return self.with_tokens(["" if token == BLANK_CELL else token for token in self.tokens])


class GridError(Exception):
    """A reason why lines are not a grid. `Source.error` adds the name of the file."""

    def __init__(self, line: Line | int | None, cause: str) -> None:
        super().__init__(cause)
        self.line_number = line.number if isinstance(line, Line) else line
        self.cause = cause


def too_large(line: Line, alphabet: Alphabet) -> GridError:
    cause = f"the {alphabet.name} is too large: the limit is {MAX_SIDE} cells a side"
    return GridError(line, cause)


def split_lines(numbered: NumberedLines, alphabet: Alphabet) -> list[Line]:
    """Split every line that is not empty. Stop with an error once there are far too many."""
    lines = []
    row_list = find_row_list(numbered)
    if row_list:
        numbered = row_list.other_lines
        lines = [listed_line(row, alphabet) for row in row_list.rows[:MAX_LINES]]
    filled_count = 0
    for number, text in undecorated_lines(numbered):
        if not text:
            continue
        line = _split_line(number, text, alphabet)
        lines.append(line)
        if line.kind is LineKind.CONTENT and not line.has_only_separators:
            filled_count += 1
        if filled_count > MAX_LINES:
            raise too_large(line, alphabet)
    return sorted(lines, key=lambda line: line.number)


def listed_line(row: ListedRow, alphabet: Alphabet) -> Line:
    """Return the `Line` for one row of a list such as [[1, 2], [3, 4]]."""
    if isinstance(row.cells, str):
        text = undecorated(row.cells)
        tokens, separator = split_tokens(text, alphabet)
        return Line(row.number, text, tokens, separator, LineKind.LISTED).with_blank_cells_empty()
    token_of_cell = {cell: undecorated(cell) for cell in set(row.cells)}  # once each, for speed
    tokens = [token_of_cell[cell] for cell in row.cells]
    return Line(row.number, text="", tokens=tokens, separator=",", kind=LineKind.LISTED)


def content_lines(lines: Iterable[Line]) -> list[Line]:
    """Return the lines that are not comments, table rules or spaces."""
    return [line for line in lines if line.kind is LineKind.CONTENT]


def filled_lines(lines: Iterable[Line]) -> list[Line]:
    """Return the content lines that hold more than separators."""
    return [line for line in content_lines(lines) if not line.has_only_separators]


def lines_above(bottom: Line, lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if line.number < bottom.number]


def lines_below(top: Line, lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if line.number > top.number]


def split_tokens(text: str, alphabet: Alphabet) -> tuple[list[str], str]:
    """Return the tokens of one row, and the separator that stood between them."""
    delimiter = find_delimiter(text)
    if delimiter is None:
        return _split_undelimited(text, alphabet)

    fields = split_fields(text, delimiter)
    filled = [field for field in fields if field]
    if len(filled) == 1 and len(filled[0]) > 1 and not alphabet.is_lone_cell(filled[0]):
        return _split_undelimited(filled[0], alphabet)  # a whole row in one field
    if delimiter == "\t" and any(" " in field for field in filled):
        return _split_undelimited(text, alphabet)  # the tabs are just more white space
    return fields, delimiter


def find_delimiter(text: str) -> str | None:
    return next((character for character in _DELIMITERS if character in text), None)


def split_fields(text: str, delimiter: str) -> list[str]:
    """Split delimited text into fields, without their quotes or the spaces around them."""
    if delimiter == BAR:
        text = text.strip().removeprefix("|").removesuffix("|")  # the outer bars are borders
    try:
        fields = next(csv.reader([text], delimiter=delimiter, strict=True))
    except csv.Error:
        fields = text.split(delimiter)  # keep a stray quote, so that a message can name it
    return [_unquoted(field) for field in fields] or [""]


def split_packed(word: str, alphabet: Alphabet) -> list[str]:
    """Split a row that has no separators into characters, and longer symbols such as `$3`."""
    return _packed_token_pattern(alphabet.symbols).findall(word)


def _split_line(number: int, text: str, alphabet: Alphabet) -> Line:
    """Split one line, after deciding whether a `#` in it begins a comment or a remark."""
    begins_with_hash = text.lstrip().lstrip('"').startswith("#")
    if alphabet.is_cell("#"):
        line = _line_of_tokens(number, re.sub(_WORDED_REMARK, "", text), alphabet)
        is_all_remark = not line.text.strip()
        if begins_with_hash and (is_all_remark or alphabet.unknown_tokens(line)):
            return line._replace(text=text, kind=LineKind.COMMENT)
        return line
    if begins_with_hash:
        return _line_of_tokens(number, text, alphabet)._replace(kind=LineKind.COMMENT)
    if "#" in text:
        return _line_with_remark(number, text, alphabet)
    return _line_of_tokens(number, text, alphabet)


def _line_of_tokens(number: int, text: str, alphabet: Alphabet) -> Line:
    if re.fullmatch(_TABLE_RULE, text.strip()):
        return Line(number, text, tokens=[], separator=SPACED, kind=LineKind.TABLE_RULE)
    tokens, separator = split_tokens(text, alphabet)
    kind = LineKind.CONTENT if tokens else LineKind.SPACES
    return Line(number, text, tokens, separator, kind)


def _line_with_remark(number: int, text: str, alphabet: Alphabet) -> Line:
    """Split a line that has a `#` after its start, in an alphabet in which `#` is not a cell."""
    before, _, remark = text.partition("#")
    row_characters = alphabet.symbols | {*_DELIMITERS, *_QUOTES, " ", "#"}
    if DIGITS.isdisjoint(before):
        row_characters -= DIGITS  # after a row of letters, `# 3` is a row's number, not a cell
    may_be_cells = row_characters.issuperset(remark.lower())

    if may_be_cells and before.rstrip().endswith((",", ";")):
        kept = text  # the `#` has a field of its own, so it is meant as a cell
    elif "\t" in before.strip():
        kept = before.removesuffix("\t")  # only one, as any further tabs stand for empty fields
    else:
        kept = before.rstrip()
    return _line_of_tokens(number, kept, alphabet)._replace(remark_may_be_cells=may_be_cells)


def _split_undelimited(text: str, alphabet: Alphabet) -> tuple[list[str], str]:
    words = [_unquoted(word) for word in text.split()]
    if any('"' in word for word in words):
        words = _unquoted(text).split()  # the quotes are around the whole row
    if len(words) != 1:
        return words, SPACED
    if alphabet.is_lone_cell(words[0]):
        return words, PACKED
    return split_packed(words[0], alphabet), PACKED


def _unquoted(field: str) -> str:
    field = field.strip()
    if len(field) >= 2 and field[0] == field[-1] and field[0] in _QUOTES:
        return field[1:-1].strip()
    return field


@lru_cache
def _packed_token_pattern(symbols: frozenset[str]) -> re.Pattern[str]:
    """Return a pattern for one token of a packed row, which tries the longest symbols first."""
    # Words and numbers are left out, since in a packed row `10` and `-1` are two cells each.
    long_symbols = [
        symbol
        for symbol in symbols
        if len(symbol) > 1 and not symbol[0].isalnum() and not _NEGATIVE_NUMBER.fullmatch(symbol)
    ]
    long_symbols.sort(key=len, reverse=True)
    return re.compile("|".join([*map(re.escape, long_symbols), _PACKED_CELL]))
