"""Finding a program's list of rows in text, as Python, NumPy, JSON or C writes one.

    board = [['1', '2', '1'],          array([[ 1,  2,  1],
             ['?', '?', '?']]                 [-1, -1, -1]], dtype=int8)

Its brackets say where each row ends, so rows may share a line, or run over several.
"""

import re
from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from game.formats.grid_decorations import is_row_by_row
from game.formats.source import Numbered

_QUOTED = r""""[^"\n]*"|'[^'\n]*'"""
_GAP = r"(?:[\s,]|(?:\#|//)[ ][^\n]*\n|^>|^\.\.\.)*"  # commas, remarks, quote marks and prompts
_ROW = rf"""(?:[\[({{][^\[\](){{}}]*[\])}}]|{_QUOTED})"""  # cells in brackets, or one string
_GAP_AND_ROW = re.compile(rf"{_GAP}(?P<row>{_ROW})", re.MULTILINE)
_LIST_START = re.compile(
    r"""
    ^ [ \t]*
    (?: >+[ ]* | Out\[[0-9]+\]:[ ] )?           # a quote mark or a prompt
    (?: [A-Za-z_][^=\n]{0,60} = [ ]* )?         # board =
    (?: [\w.]* (?:array|tensor) \( )?           # np.array(
    [\[({]
    """,
    re.VERBOSE | re.MULTILINE,
)
_LIST_END = re.compile(rf"{_GAP}[\])}}](?:,\s*dtype=[^()\n]*)?\)?;?[ \t]*$", re.MULTILINE)
_ITEM = re.compile(rf"{_QUOTED}|[^\s,]+")

_NO_VALUE = ("None", "null", "nan")
_WHOLE_FLOAT = re.compile(r"(-?[0-9]+)\.0*")  # as in 1. and -1.0


class ListedRow(NamedTuple):
    number: int  # of the line where it begins
    cells: list[str] | str  # or the whole row as one string


class RowList(NamedTuple):
    rows: list[ListedRow]
    other_lines: Numbered


def find_row_list(lines: Numbered) -> RowList | None:
    """Return the first whole list of rows that has its lines to itself, if there is one."""
    text = "\n".join(line for _, line in lines)
    has_list_on_each_line = is_row_by_row(lines)
    for start in _LIST_START.finditer(text):
        rows = _rows_from(text, start.end())
        end = _LIST_END.match(text, rows[-1].end()) if rows else None
        if end is None:
            continue
        whole = text[start.start() : end.end()]
        is_strings = all(re.fullmatch(_QUOTED, row["row"]) for row in rows)
        is_one_of_several_lines = "\n" not in whole and len(lines) > 1
        if is_strings and is_one_of_several_lines and (len(rows) == 1 or has_list_on_each_line):
            continue  # the strings are a title, or the cells of one row
        first_line = text.count("\n", 0, start.start())
        last_line = first_line + whole.count("\n")
        return RowList(_numbered(rows, lines), [*lines[:first_line], *lines[last_line + 1 :]])
    return None


def token_of(value: object) -> str:
    """Return the token for one item of a program's row. None is an empty field."""
    text = str(value).strip()
    whole_float = _WHOLE_FLOAT.fullmatch(text)
    if whole_float:
        return whole_float[1]
    return "" if text in _NO_VALUE else text


def _rows_from(text: str, offset: int) -> list[re.Match[str]]:
    """Return the rows that follow one another from this offset on."""
    rows = []
    row = _GAP_AND_ROW.match(text, offset)
    while row:
        rows.append(row)
        row = _GAP_AND_ROW.match(text, row.end())
    return rows


def _numbered(rows: list[re.Match[str]], lines: Numbered) -> list[ListedRow]:
    """Return each row that was found in the joined lines, with the number of its line."""
    line_ends = list(accumulate(len(text) + 1 for _, text in lines))
    listed = []
    for row in rows:
        number, _ = lines[bisect_right(line_ends, row.start("row"))]
        listed.append(ListedRow(number, _cells(row["row"])))
    return listed


def _cells(row: str) -> list[str] | str:
    if re.fullmatch(_QUOTED, row):
        return row[1:-1]
    return [token_of(item.strip("'\"")) for item in _ITEM.findall(row[1:-1])]
