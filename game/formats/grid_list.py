"""Finding a program's list of rows in text, as Python, NumPy, JSON or C writes one.

    board = [['1', '2', '1'],          array([[ 1,  2,  1],
             ['?', '?', '?']]                 [-1, -1, -1]], dtype=int8)

Its brackets say where each row ends, so rows may share a line, or run over several.
"""

import re
from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from game.formats.grid_decorations import QUOTED, has_bracketed_rows
from game.formats.source import NumberedLines

# The patterns are left as text, for `re` to compile when they are first used: compiling them here
# would slow every start. (?x) allows spaces and comments, and (?m) makes ^ and $ match by line.

_OPENING = r"[\[({]"
_CLOSING = r"[\])}]"
_NOT_BRACKET = r"[^\[\](){}]"

# What may stand between two rows.
_GAP = r"""(?:
      [\s,]
    | (?:\#|//) [ ] [^\n]* \n   # a comment
    | ^> | ^\.\.\.              # an email's quote mark, or Python's prompt
)*"""

# A row is cells in brackets, or one string.
_GAP_AND_ROW = rf"(?mx) {_GAP} (?P<row> {_OPENING} {_NOT_BRACKET}* {_CLOSING} | {QUOTED} )"

_LIST_START = r"""(?mx)
    ^ [ \t]*
    (?: >+[ ]* | Out\[[0-9]+\]:[ ] )?           # a quote mark or a prompt
    (?: [A-Za-z_][^=\n]{0,60} = [ ]* )?         # board =
    (?: [\w.]* (?:array|tensor) \( )?           # np.array(
    [\[({]
"""
_LIST_END = rf"""(?mx)
    {_GAP} {_CLOSING}
    (?: , \s* dtype= [^()\n]* )? \)?  # the rest of NumPy's array(...)
    ;? [ \t]* $
"""
_ITEM = rf"{QUOTED}|[^\s,]+"  # one cell of a row in brackets

_NO_VALUE = ("None", "null", "nan")
_WHOLE_FLOAT = r"(-?[0-9]+)\.0*"  # as in 1. and -1.0


class ListedRow(NamedTuple):
    number: int  # the number of the line on which the row begins
    cells: list[str] | str  # the text of each cell, or the whole row if it is one string


class RowList(NamedTuple):
    """The rows of a list, and the lines of the text that stand before and after it."""

    rows: list[ListedRow]
    other_lines: NumberedLines


def find_row_list(lines: NumberedLines) -> RowList | None:
    """Return the first complete list of rows that shares no line with other text, or None."""
    text = "\n".join(line for _, line in lines)
    has_list_on_each_line = has_bracketed_rows(lines)
    for start in re.finditer(_LIST_START, text):
        rows = _rows_from(text, start.end())
        end = re.compile(_LIST_END).match(text, rows[-1].end()) if rows else None
        if end is None:
            continue
        whole = text[start.start() : end.end()]
        are_strings = all(re.fullmatch(QUOTED, match["row"]) for match in rows)
        is_one_line_among_others = "\n" not in whole and len(lines) > 1
        if are_strings and is_one_line_among_others:
            if len(rows) == 1:
                continue  # it is a title, such as ["Week 1"]
            if has_list_on_each_line:
                continue  # it is just one row, such as ['1', '2']
        first_index = text.count("\n", 0, start.start())
        last_index = first_index + whole.count("\n")
        other_lines = [*lines[:first_index], *lines[last_index + 1 :]]
        return RowList(_with_line_numbers(rows, lines), other_lines)
    return None


def token_of(value: object) -> str:
    """Return the text of one cell: "1" for 1.0, and "" (an empty field) for None, null or nan."""
    text = str(value).strip()
    whole_float = re.fullmatch(_WHOLE_FLOAT, text)
    if whole_float:
        return whole_float[1]
    return "" if text in _NO_VALUE else text


def _rows_from(text: str, offset: int) -> list[re.Match[str]]:
    """Return the rows that follow one another from this offset on."""
    rows = []
    pattern = re.compile(_GAP_AND_ROW)
    row = pattern.match(text, offset)
    while row:
        rows.append(row)
        row = pattern.match(text, row.end())
    return rows


def _with_line_numbers(rows: list[re.Match[str]], lines: NumberedLines) -> list[ListedRow]:
    """Return each row that was found in the joined lines, with the number of its line."""
    line_ends = list(accumulate(len(text) + len("\n") for _, text in lines))
    listed = []
    for row in rows:
        number, _ = lines[bisect_right(line_ends, row.start("row"))]
        listed.append(ListedRow(number, _cells(row["row"])))
    return listed


def _cells(row: str) -> list[str] | str:
    if re.fullmatch(QUOTED, row):
        return row[1:-1]
    return [token_of(item.strip("'\"")) for item in re.findall(_ITEM, row[1:-1])]
