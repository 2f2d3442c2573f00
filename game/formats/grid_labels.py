"""Finding the row and column labels around a grid, as a spreadsheet or a printed board has them.

Labels count up from 0, from 1 or from A. Each function in `_FINDERS` knows one arrangement.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import dropwhile, product, takewhile
from string import ascii_lowercase
from typing import NamedTuple

from game.formats.grid_heading import read_heading
from game.formats.grid_line import (
    MAX_LINES,
    PACKED,
    SPACED,
    Alphabet,
    Line,
    LineKind,
    content_lines,
    find_delimiter,
    split_fields,
    split_packed,
    split_tokens,
)
from game.formats.grid_shape import trim_padding
from game.formats.grid_titles import is_dashes, is_ornament
from game.model.grid import MAX_SIDE

# Each series goes one past the largest grid, so that a larger one is refused for its size.
_FROM_ZERO = [str(label) for label in range(MAX_SIDE + 2)]
_FROM_ONE = _FROM_ZERO[1:]
_FROM_A = [*ascii_lowercase, *map("".join, product(ascii_lowercase, repeat=2))]

_CORNER_SYMBOLS = "#r/\\"  # a longer word may stand in the corner too

# One label is more likely a size, or the 1 of `Board 1`. Along one side only, so are two numbers.
_FEWEST_LABELS = 2
_FEWEST_NUMBERS_ON_ONE_SIDE = 3

# A row whose label is set off from its cells, as in `0 | 1 2 1`, `A: xoo` or `Row 2) 1,2,1`.
_SET_OFF_ROW = re.compile(
    r"""
    \s* (?:row\s?|r)? (?P<label> [0-9]{1,3} | [a-z] ) \s*
    (?: [:)] | \.\s | \|(?=[^|]*\|?\s*$) )  # a bar counts only if none stands between the cells
    (?P<cells> .+ )
    """,
    re.VERBOSE | re.IGNORECASE,
)
# A row that has a bar after its label and after each cell, as in `0 | 1 | 2 |`.
_ROW_OF_BOXES = re.compile(r"\s*\w+ +\|.*\|\s*")


class Labelled(NamedTuple):
    """A grid that was found by its labels."""

    header: Line | None  # the line of column labels
    rows: list[Line]  # without their labels
    width: int
    is_certain: bool = False  # whether the labels cannot be read in any other way
    footer: Line | None = None  # a line of column labels below the rows


def find_labels(lines: list[Line], alphabet: Alphabet) -> Labelled | None:
    """Return the first labelled grid, unless a row with no label comes before it."""
    content = content_lines(lines)
    candidates = []
    for line in lines:
        if not line.has_only_separators:
            candidates.append(line)
        if _is_surely_row(line, alphabet) and not alphabet.expects_labels:
            break
    for finder in _FINDERS:
        for line in candidates[:MAX_LINES]:
            first_below = bisect_right(content, line.number, key=lambda each: each.number)
            labelled = finder(line, content[first_below:], alphabet)
            if labelled:
                return labelled
    return None


def _on_both_sides(header: Line, below: list[Line], alphabet: Alphabet) -> Labelled | None:
    width = len(_column_labels(header))
    if width < (1 if alphabet.expects_labels else _FEWEST_LABELS):
        return None
    rows = _without_row_labels(list(dropwhile(_is_rule_for(width), below)), alphabet)
    rows = [row.with_tokens(trim_padding(row.tokens, width)) for row in rows]
    is_spreadsheet = header.tokens[:3] == ["", "A", "B"]
    if not (is_spreadsheet or any(row.width == width for row in rows)):
        return None
    is_certain = _is_surely_header(header, rows, alphabet)
    footer = _footer(rows, below)
    if footer and footer.text.rstrip() != header.text.rstrip():
        footer = None  # under a board of two columns, `0 1` may be its start
    return Labelled(header, rows, width, is_certain, footer)


def _above_only(header: Line, below: list[Line], alphabet: Alphabet) -> Labelled | None:
    labels = _column_labels(header)
    if not below or len(labels) < _FEWEST_LABELS or labels != header.tokens:
        return None
    if header.has_digits and not _are_told_from_cells(len(labels), below):
        return None
    return Labelled(header, below, len(labels))


def _at_the_side_only(first: Line, below: list[Line], alphabet: Alphabet) -> Labelled | None:
    if first.kind is not LineKind.CONTENT or alphabet.unknown_tokens(first):
        return None
    rows = _without_row_labels([first, *below], alphabet)
    if len(rows) <= len(below) or not _are_told_from_cells(len(rows), rows):
        return None
    return Labelled(None, rows, rows[0].width)


def _at_the_side_and_below(first: Line, below: list[Line], alphabet: Alphabet) -> Labelled | None:
    rows = _labelled_rows_from(first, below, alphabet)
    footer = _footer(rows, below)
    if footer is None:
        return None
    return Labelled(None, rows, rows[0].width, footer=footer)


def _set_off_at_the_side(first: Line, below: list[Line], alphabet: Alphabet) -> Labelled | None:
    """Find row labels that their punctuation tells from cells, even from digits."""
    rows = _labelled_rows_from(first, below, alphabet)
    if not rows:
        return None
    if all(_ROW_OF_BOXES.fullmatch(row.text) for row in rows):
        has_every_row = len(rows) > len(below) or alphabet.unknown_tokens(below[len(rows) - 1])
        if has_every_row:
            return Labelled(None, rows, rows[0].width, is_certain=alphabet.prefers_labels)
    if alphabet.unknown_tokens(first) and _SET_OFF_ROW.fullmatch(first.text):
        return Labelled(None, rows, rows[0].width)
    return None


_FINDERS = (
    _on_both_sides,
    _above_only,
    _at_the_side_and_below,
    _at_the_side_only,
    _set_off_at_the_side,
)


def _labelled_rows_from(first: Line, below: list[Line], alphabet: Alphabet) -> list[Line]:
    """Return the labelled rows from this line on, if there are several and it has some cells."""
    if first.kind is not LineKind.CONTENT:
        return []
    rows = _without_row_labels([first, *below], alphabet)
    if len(rows) < _FEWEST_LABELS or not any(
        map(alphabet.is_cell, rows[0].tokens + rows[1].tokens)
    ):
        return []
    return rows


def _footer(rows: list[Line], lines: list[Line]) -> Line | None:
    """Return the line after the rows, if it has a label for each column and can be no short row."""
    if not rows:
        return None
    last_row = rows[-1]
    after = [line for line in lines if line.number > last_row.number]
    line = next(dropwhile(_is_rule_for(last_row.width), after), None)
    if line is None or not _FEWEST_LABELS <= len(_column_labels(line)) == last_row.width:
        return None
    is_indented = all(_indent(line) > _indent(row) for row in rows)
    return line if is_indented or not line.tokens[0].isdigit() else None


def _indent(line: Line) -> int:
    return len(line.text) - len(line.text.lstrip())


def _is_rule_for(width: int) -> Callable[[Line], bool]:
    """Return a test for a line of dashes that is too long to be a row of this width."""
    return lambda line: is_dashes(line) and line.width > width


def _are_told_from_cells(label_count: int, rows: list[Line]) -> bool:
    """Return whether numbers along one side are labels: there are several, and no cell is one."""
    return label_count >= _FEWEST_NUMBERS_ON_ONE_SIDE and not any(row.has_digits for row in rows)


def _is_surely_header(header: Line, rows: list[Line], alphabet: Alphabet) -> bool:
    """Return whether column labels could be neither a row, a size, a title nor a comment."""
    if alphabet.expects_labels or (alphabet.prefers_labels and "" in header.tokens):
        return True
    if header.kind is not LineKind.CONTENT or not alphabet.unknown_tokens(header):
        return False
    ends_in_letter = header.filled[-1].isalpha()  # whereas `Board 1 2` may be a title
    return ends_in_letter or all(row.separator == header.separator for row in rows)


def _is_surely_row(line: Line, alphabet: Alphabet) -> bool:
    if line.kind is not LineKind.CONTENT or line.has_only_separators:
        return False
    return not (alphabet.unknown_tokens(line) or is_ornament(line) or read_heading(line, alphabet))


def _column_labels(line: Line) -> list[str]:
    """Return the labels of a line that holds nothing else but a word in the corner, or else []."""
    labels = line.filled
    if labels and (len(labels[0]) > 1 or labels[0] in _CORNER_SYMBOLS):
        labels = labels[1:]
    return labels if _count_in_sequence(labels) == len(labels) else []


def _without_row_labels(lines: list[Line], alphabet: Alphabet) -> list[Line]:
    """Return the leading lines whose first tokens count up, with those tokens removed."""
    relabelled = (_with_label_apart(line, alphabet) for line in lines[: len(_FROM_ZERO)])
    candidates = list(takewhile(_has_room_for_label, relabelled))
    labels = [line.filled[0].rstrip(":") for line in candidates]
    rows = []
    for line in candidates[: _count_in_sequence(labels)]:
        label_column = line.tokens.index(line.filled[0])
        tokens = line.tokens[label_column + 1 :]
        if line.separator == SPACED and len(tokens) == 1 and not alphabet.is_lone_cell(tokens[0]):
            tokens = split_packed(tokens[0], alphabet)  # as in `1 xoo`
        rows.append(line.with_tokens(tokens))
    return rows


def _with_label_apart(line: Line, alphabet: Alphabet) -> Line:
    """Split a line again, now that it is taken to begin with a label."""
    set_off = _SET_OFF_ROW.fullmatch(line.text)
    if set_off and alphabet.unknown_tokens(line):
        cells, _ = split_tokens(set_off["cells"].strip(" []"), alphabet)
        return line._replace(tokens=[set_off["label"], *cells], separator=SPACED)
    # `10,,,` is a label and empty fields. Elsewhere it is a packed row with padding.
    delimiter = find_delimiter(line.text)
    if line.separator != PACKED or delimiter is None:
        return line
    return line._replace(tokens=split_fields(line.text, delimiter), separator=delimiter)


def _has_room_for_label(line: Line) -> bool:
    return not line.has_only_separators and line.separator != PACKED


def _count_in_sequence(labels: Sequence[str]) -> int:
    """Count how many of the first labels go 0 1 2, 1 2 3 or A B C."""
    longest = 0
    for series in (_FROM_ZERO, _FROM_ONE, _FROM_A):
        count = 0
        for label, expected in zip(labels, series, strict=False):
            if label.lower() != expected:
                break
            count += 1
        longest = max(longest, count)
    return longest
