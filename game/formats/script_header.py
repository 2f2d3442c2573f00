"""Reading the header of a table of moves, such as "action,row,col".

Here "column" means a column of the table, and "col" a cell's column on the board. A heading is the
name that the header gives to one column.
"""

import csv
import re
from typing import NamedTuple

from game.formats.move_text import is_move, words_of
from game.model.errors import InputError
from game.model.move import ACTION_BY_WORD

_SEPARATORS = "|;\t,"  # the first of these that a header holds is its separator

_ROW_HEADINGS = ("row", "rows", "r", "i")
_COL_HEADINGS = ("col", "cols", "column", "columns", "c", "j")
# If a table has several of these, its actions are under the one that comes first here.
_ACTION_HEADINGS = ("action", "command", "cmd", "verb", "op", "type", "move", "moves")

# What may follow "row" or "col" in a heading: "row_id", "Row No.", "rowIndex".
_HEADING_SUFFIX = r"([_ ].*|index|idx|number|num|no)?\.?$"
# Where spaces are the separator, these are the second word of a heading and not a column.
_SUFFIX_WORDS = ("no.", "no", "number", "index")

# These look like the heading of a row or a col, but are parts of a title.
_PART_OF_TITLE = r"""(?x)
      [a-z] [ ] (?! index | idx | num | no\b ) [a-z] .*   # c jones
    | [a-z]+ [ ] \d+                                      # row 3
"""
_DOTTED_INITIAL = r"[a-z]\."
# Letters that may be initials: "C R Jones", "Mary C Row", "Jones, C., R." or "c r jones".
_POSSIBLE_INITIALS = r"\b[A-Z]\.?,? (?:[A-Z]|Row)\b|^[a-z] [a-z] [a-z]{2}"
# The words that a header may have. Beside possible initials, any other word may be a surname.
_HEADER_WORDS = (
    *(*_ROW_HEADINGS, *_COL_HEADINGS, *_ACTION_HEADINGS, *_SUFFIX_WORDS),
    *("step", "turn", "what", "kind", "act"),
)

# A line that starts with # is a comment, unless that # is the heading of a column.
_COMMENT = re.compile(
    r"""\s* \# (?:
          (?! \t | [ ]* [|;,] )  # no separator follows
        | [ ]+ \| .* \| \s* $    # a whole row of a Markdown table follows: # | a | b |
    )""",
    re.VERBOSE,
)

# A line with one of these words may be a move. "step" means dig, but more often it is a heading.
_MOVE_WORDS = ACTION_BY_WORD.keys() - {"step"}


class BadTable(InputError):
    """A table's header does not tell the row from the col, or a line cannot be split."""


class Header(NamedTuple):
    """What a header says about where the lines below it keep their moves."""

    separator: str | None = None  # None if the fields are separated by spaces
    move_columns: tuple[int, ...] = ()  # those to read, in order; () means the whole line
    has_cell_columns: bool = False  # the row and the col each have a column
    col_first: bool = False  # the col stands before the row

    def move_text(self, line: str) -> str:
        """Return a line of the table without the columns that are not part of the move."""
        if not (self.move_columns and self.separator and self.separator in line):
            return line
        field_by_column = dict(enumerate(_split(line, self.separator)))
        fields = [field_by_column.get(column, "") for column in self.move_columns]
        return self.separator.join(fields)


def is_comment(line: str) -> bool:
    """Return whether a line begins with `#`, other than as the heading of a first column."""
    return _COMMENT.match(line) is not None


def read_header(line: str) -> Header | None:
    """Return the header that a line is, or None if it is not one."""
    if is_comment(line) or _may_be_a_move(line):
        return None
    separator = next((character for character in _SEPARATORS if character in line), None)
    if separator:
        headings = _split(line.lower(), separator)
    else:
        headings = [word for word in words_of(line) if word not in _SUFFIX_WORDS]
    if any(heading.isdigit() for heading in headings):
        return None

    action_column = next(
        (headings.index(heading) for heading in _ACTION_HEADINGS if heading in headings), None
    )
    # An action heading shows that this is a header, except for "moves": "Moves by C. R. Jones".
    may_be_title = action_column is None or headings[action_column] == "moves"
    cell_headings = _without_title_parts(headings, separator) if may_be_title else headings
    cell_columns = _find_cell_columns(cell_headings)
    if cell_columns:
        row_column, col_column = cell_columns
        col_first = col_column < row_column
        if may_be_title and _may_be_name_with_initials(line):
            if col_first:
                raise BadTable(
                    "this could be a name, or a header with the column first: "
                    "put '# ' before a name, or write the headings action, col and row"
                )
            return None  # the row comes first, so the moves read the same with no header
        move_columns = () if action_column is None else _in_move_order(action_column, cell_columns)
        return Header(separator, move_columns, has_cell_columns=True, col_first=col_first)
    has_other_headings = any(heading not in _ACTION_HEADINGS for heading in headings if heading)
    if action_column is None or has_other_headings:
        return None
    return Header(separator)  # such as "Moves", above a column of whole moves


def _without_title_parts(headings: list[str], separator: str | None) -> list[str]:
    """Return the headings with "" in place of each that is an initial, or part of a title."""
    has_i_and_j = {"i", "j"} <= set(map(_stem, headings))
    kept = []
    for heading in headings:
        is_initial = separator is None and re.fullmatch(_DOTTED_INITIAL, heading)
        is_lone_i_or_j = _stem(heading) in ("i", "j") and not has_i_and_j
        is_title_part = is_initial or is_lone_i_or_j or re.fullmatch(_PART_OF_TITLE, heading)
        kept.append("" if is_title_part else heading)
    return kept


def _may_be_name_with_initials(line: str) -> bool:
    """Return whether a line has letters that may be initials, and a word that may be a surname."""
    has_other_word = any(word.rstrip(".") not in _HEADER_WORDS for word in words_of(line))
    return has_other_word and re.search(_POSSIBLE_INITIALS, line) is not None


def _stem(heading: str) -> str:
    """Turn "row_id" or "row no." into "row"."""
    return re.sub(_HEADING_SUFFIX, "", heading)


def _find_cell_columns(headings: list[str]) -> tuple[int, int] | None:
    """Return the columns of the row and of the col, or None unless both are there."""
    stems = [_stem(heading) for heading in headings]
    if "x" in stems and "y" in stems:
        raise BadTable(
            "x and y could go either way round: name those columns row and col, "
            "or put '# ' before a title"
        )
    row_columns = [column for column, stem in enumerate(stems) if stem in _ROW_HEADINGS]
    col_columns = [column for column, stem in enumerate(stems) if stem in _COL_HEADINGS]
    if not (row_columns and col_columns):
        return None
    if len(row_columns) > 1 or len(col_columns) > 1:
        raise BadTable(
            "several columns could be the row or the column: keep one of each, "
            "or put '# ' before a title"
        )
    return row_columns[0], col_columns[0]


def _in_move_order(action_column: int, cell_columns: tuple[int, int]) -> tuple[int, ...]:
    """Return a move's three columns from left to right, but never with the action in the middle.

    "dig 4 7" and "4 7 dig" can be read as moves, whereas "4 dig 7" cannot.
    """
    left, right = sorted(cell_columns)
    if action_column > right:
        return left, right, action_column
    return action_column, left, right


def _may_be_a_move(line: str) -> bool:
    if is_move(line):
        return True  # even "dig 4 7 - top row, last col", which has a header's words
    words = words_of(line)
    has_move_word = any(word in _MOVE_WORDS for word in words)
    has_action_heading = any(word in _ACTION_HEADINGS for word in words)
    return has_move_word and not has_action_heading


def _split(line: str, separator: str) -> list[str]:
    try:
        fields = next(csv.reader([line], delimiter=separator))
    except csv.Error as error:
        raise BadTable(f"this line cannot be split into fields: {error}") from None
    return [field.strip() for field in fields]
