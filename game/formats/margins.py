"""Reading what stands around a grid's cells: labels, and a count in words such as `Mines: 10`.

Labels count up from 0, 1 or A, and a number may follow a name, as in R's `V1`. A few low digits
that count up may be cells instead. They are labels only if something else says so: a mark that sets
them off, or an empty corner between those of the rows and those of the columns.

    0 1 2          0 | 1 2          ,0,1
    1 ? ?          1 | ? ?          0,1,2
    cells          labels           1,?,?    labels
"""

import re
from itertools import product
from string import ascii_lowercase
from typing import NamedTuple

from game.formats.cells import DELIMITERS, LISTED, Alphabet, Line
from game.formats.source import Source
from game.model.errors import quoted
from game.model.grid import MAX_SIDE
from game.model.words import counted

_NUMERALS = [str(number) for number in range(MAX_SIDE + 2)]
_LETTERS = [*ascii_lowercase, *map("".join, product("abcdefghi", ascii_lowercase))]
_SERIES = {"0": _NUMERALS, "1": _NUMERALS[1:], "a": _LETTERS}


def _count_in_order(labels: list[str]) -> int:
    """Return how many of the labels count up, from the first."""
    first = labels[0].lower()
    named = re.fullmatch(r"([a-z]+[ _]?)[01]", first)
    name = named[1] if named else ""
    series = _SERIES.get(first.removeprefix(name), [])
    pairs = enumerate(zip(labels, series, strict=False))
    wrong = (index for index, (label, right) in pairs if label.lower() != name + right)
    return next(wrong, min(len(labels), len(series)))


def _counts_up(labels: list[str]) -> bool:
    return bool(labels) and _count_in_order(labels) == len(labels)


def _has_corner(line: Line) -> bool:
    """Return whether a line's first field is empty, or is a heading such as "row"."""
    corner = line.cells[0]
    return line.separator in DELIMITERS and (not corner or (len(corner) > 1 and corner.isascii()))


def column_labels(line: Line) -> list[str]:
    """Return the labels, if a line counts up as those of the columns do."""
    if not line.cells or line.label or line.separator == LISTED:
        return []
    labels = line.filled
    if _has_corner(line) and not _counts_up(labels):
        labels = [cell for cell in line.cells[1:] if cell]
    is_enough = len(labels) > 1 or not line.cells[0]
    return labels if is_enough and _counts_up(labels) else []


def _may_be_cells(labels: list[str], rows: list[Line], alphabet: Alphabet) -> bool:
    if alphabet.is_position:
        return set(labels) <= set("01234")  # in play, numbers hardly ever count up further
    # In a solved grid, the counts along an edge never rise into a corner.
    is_all_digits = all(cell.isdigit() for row in rows for cell in row.cells[1:] if cell)
    return is_all_digits and set(labels) <= set("012")


def _is_unlikely_row(top: Line, below: Line) -> bool:
    """Return whether a line begins as pandas heads a table, with a 0 that has opened no cell."""
    is_open = all(cell.isdigit() for cell in below.cells[:2] if cell)
    return top.text.startswith("0,1,2,3") and not is_open


def without_labels(
    source: Source, lines: list[Line], alphabet: Alphabet
) -> tuple[list[Line], bool]:
    """Return the rows, and whether the columns' labels gave their width."""
    filled = [line for line in lines if line.filled]
    if len(filled) < 2 or (filled[0].separator == LISTED and not filled[0].label):
        return lines, False
    margin = min(line.indent for line in filled)
    rows = lines[lines.index(filled[0]) : lines.index(filled[-1]) + 1]
    top, bottom = column_labels(rows[0]), column_labels(rows[-1])
    header = rows.pop(0) if top else rows.pop() if bottom else None
    if top and top == bottom and len(rows) > 1:
        rows.pop()
    labels = top or bottom
    gaps_are_cells = all(alphabet.blanks.isdisjoint(row.cells) for row in rows)

    is_set_off = any(row.label for row in rows)
    first_column = [row.label if is_set_off else "".join(row.cells[margin:][:1]) for row in rows]
    has_label_column = is_set_off or (header is not None and _is_set_in(header, labels, rows[0]))
    if header and not is_set_off and _may_be_cells(labels, rows, alphabet):
        is_indented = _has_corner(header) or header.text.lstrip(">").startswith("  ")
        is_certain = _counts_up(first_column) or header.separator not in DELIMITERS
        # If the corner may be a cell, it takes two labels each way, and one on every line.
        if gaps_are_cells and not header.cells[0]:
            is_certain &= len(top) > 1 and len(lines) - 1 == len(rows) > 1
        if not (has_label_column and is_indented and is_certain):
            if alphabet.is_position and top and _is_unlikely_row(header, rows[0]):
                cause = "this could be a row or the columns' labels"
                raise source.error(header.number, f"{cause}: delete it, or put spaces for commas")
            return lines, False
    if not header and not is_set_off:
        if not _counts_up(first_column) or _may_be_cells(first_column, rows, alphabet):
            return lines, False
        has_label_column = True

    if has_label_column and not _counts_up(first_column):
        wrong = _count_in_order(first_column)
        cause = f"row labels must count up from 0, 1 or A, not {quoted(first_column[wrong])}"
        raise source.error(rows[wrong].number, f"{cause}: renumber them, or delete them")
    if header and gaps_are_cells and not has_label_column and top != bottom:
        at = lines.index(header)
        rows = lines[at + 1 :] if top else lines[:at]  # those with nothing in them too
    if not is_set_off:
        start = margin + has_label_column
        rows = [row._replace(cells=row.cells[start:]) for row in rows]
    return (_cut_to_labels(source, rows, len(labels)), True) if labels else (rows, False)


def _cut_to_labels(source: Source, rows: list[Line], width: int) -> list[Line]:
    for row in rows:
        if len(row.cells) < width or any(row.cells[width:]):
            cause = f"{counted(len(row.cells), 'cell')} where there are {width} column labels"
            raise source.error(row.number, cause)
    return [row._replace(cells=row.cells[:width]) for row in rows]


def _is_set_in(header: Line, labels: list[str], row: Line) -> bool:
    """Return whether the columns' labels leave room on their left for those of the rows."""
    if header.separator == row.separator in DELIMITERS:
        return header.cells.index(labels[0]) > row.indent or len(row.filled) > len(labels)
    return len(labels) + 1 in (len(row.filled), len(row.cells))


_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {"no": 0, "none": 0} | {word: value for value, word in enumerate(_NUMBER_WORDS.split())}

_DIGITS = "-?[0-9]{1,9}"  # a game's counter goes below 0 when there are more marks than traps
_NUMBER = "|".join([_DIGITS, *_NUMBERS])
_TRAPS = "(?:mine|bomb|trap)s?"
_LEFT = "(?:left|remains?|remaining|to[ ]go|unflagged|unmarked)"
_TOTAL = r"total|in all|\d ?x ?\d|beginner|intermediate|expert"

# A line that says any more is a title: in "I flagged 3 mines", 3 is not the count.
_COUNT = rf"""(?x)
  (?: total[ ] )? (?: number[ ]of[ ] | {_LEFT}[ ] )? (?: {_TRAPS} | flags(?=[ ]left) )
  (?: [ ] (?: total | count | {_LEFT} ) )?
  (?: [ ]?[:=][ ]? ({_NUMBER}) | [ ]({_DIGITS}) )        # Mines left: 7, but not "Trap two"
|
  (?: (?: there[ ]are | there[ ]is | i[ ]have | it[ ]has | only
        | \d+[ ]?x[ ]?\d+ | beginner | intermediate | expert ) [ ] )? (?: with[ ] )?
  ({_NUMBER}) [ ]? (?: {_LEFT}[ ] )? {_TRAPS}
  (?: [ ] (?: total | in[ ]total | in[ ]all | {_LEFT} ) )?  # There are 10 mines in all
"""


class Count(NamedTuple):
    """A stated count of traps. Plain `Mines: 7` may be the total, or a counter of what is left."""

    line: Line
    traps: int
    may_be_total: bool
    may_be_left: bool

    def totals(self, marks: int) -> set[int]:
        """Return what the count of all the traps may be, in a grid with this many marks."""
        as_total = {self.traps} if self.may_be_total else set()
        return as_total | {self.traps + marks} if self.may_be_left else as_total


def take_counts(lines: list[Line]) -> tuple[list[Count], list[Line]]:
    counts = []
    others = []
    for line in lines:
        words = line.words.lower().strip(" .!*()")
        # The first test spares most files the time that it takes to compile the second.
        stated = re.search("mine|bomb|trap|flag", words) and re.fullmatch(_COUNT, words)
        # In a spreadsheet, `1,,mine` is a label and cells.
        is_row = line.separator in DELIMITERS and re.fullmatch(r"\d+ (?:mine|trap)", words)
        if stated and not is_row:
            number = stated[1] or stated[2] or stated[3]
            traps = _NUMBERS[number] if number in _NUMBERS else int(number)
            is_left, is_total = re.search(_LEFT, words), re.search(_TOTAL, words)
            counts.append(Count(line, traps, not is_left, bool(is_left) or not is_total))
        else:
            others.append(line)
    return counts, others
