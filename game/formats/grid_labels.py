"""Finding the row and column labels around a grid, as a spreadsheet or a printed board has them.

Labels count up from 0, from 1 or from A. A line of column labels is the *header* if it stands above
the rows, and the *footer* if below. The *corner* is the header's field above the row labels.

`Line` (a line split into tokens) and `Alphabet` (which tokens are cells) are in grid_line.py.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import dropwhile, product, takewhile
from string import ascii_lowercase
from typing import NamedTuple

from game.formats.grid_decorations import BLANK_CELL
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
    lines_below,
    split_fields,
    split_packed,
    split_tokens,
)
from game.formats.grid_shape import trim_padding
from game.formats.grid_titles import is_dashes, is_ornament
from game.model.grid import MAX_SIDE

# Each series is longer than the largest grid, so that a larger grid is found, and then refused.
_MOST_LABELS = MAX_SIDE + 2
_FROM_ZERO = [str(label) for label in range(_MOST_LABELS)]
_FROM_ONE = _FROM_ZERO[1:]
_FROM_A = [*ascii_lowercase, *map("".join, product(ascii_lowercase, repeat=2))]

# The single characters that may stand in the corner. Any longer token may stand there too.
_CORNER_SYMBOLS = "#r/\\" + BLANK_CELL

_FEWEST_LABELS = 2  # a single number is more likely a size, or the 1 of `Board 1`
_FEWEST_LABELS_ON_ONE_SIDE = 3  # with no labels on another side, `1 2` is more likely a size

# A row with punctuation after its label, as in `0 | 1 2 1`, `A: xoo` or `Row 2) 1,2,1`.
_PUNCTUATED_ROW = r"""(?ix)
    \s* (?:row\s?|r)? (?P<label> [0-9]{1,3} | [a-z] ) \s*
    (?: [:)] | \.\s | \|(?=[^|]*\|?\s*$) )  # `|` counts only if no `|` stands between the cells
    (?P<cells> .+ )
"""
# A row that has a bar after its label and after each cell, as in `0 | 1 | 2 |`.
_ROW_OF_BOXES = r"\s*\w+ +\|.*\|\s*"


class LabelledGrid(NamedTuple):
    """A grid that was found by its labels."""

    rows: list[Line]  # without their labels
    width: int
    header: Line | None = None
    footer: Line | None = None
    is_certain: bool = False  # whether the labels cannot be read in any other way


def find_labels(lines: list[Line], alphabet: Alphabet) -> LabelledGrid | None:
    """Return the first labelled grid, unless a row with no label comes before it."""
    content = content_lines(lines)
    candidates = []  # the lines at which a labelled grid may begin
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


# Each finder knows one arrangement of labels. It takes the line at which the grid may begin and the
# lines below that, and returns the grid, or None if the labels are not arranged so.


def _find_above_and_left(
    header: Line, below: list[Line], alphabet: Alphabet
) -> LabelledGrid | None:
    width = len(_column_labels(header))
    fewest_labels = 1 if alphabet.expects_labels else _FEWEST_LABELS
    if width < fewest_labels:
        return None
    rows = _without_row_labels(_without_leading_dashes(below, width), alphabet)
    rows = [row.with_tokens(trim_padding(row.tokens, keep=width)) for row in rows]
    is_spreadsheet_header = header.tokens[:3] == ["", "A", "B"]  # even if no row fits it
    if not (is_spreadsheet_header or any(row.width == width for row in rows)):
        return None
    is_certain = _is_surely_header(header, rows, alphabet)
    footer = _footer(rows, below)
    if footer and footer.text.rstrip() != header.text.rstrip():
        # A footer is an exact copy of the header. Any other `0 1` may name the cell to dig first.
        footer = None
    return LabelledGrid(rows, width, header, footer, is_certain)


def _find_above_only(header: Line, below: list[Line], alphabet: Alphabet) -> LabelledGrid | None:
    labels = _column_labels(header)
    if not below or len(labels) < _FEWEST_LABELS or labels != header.tokens:
        return None  # with no row labels there is no corner, so every token must be a label
    if header.has_digits and not _are_surely_labels(len(labels), below):
        return None
    return LabelledGrid(rows=below, width=len(labels), header=header)


def _find_left_only(first: Line, below: list[Line], alphabet: Alphabet) -> LabelledGrid | None:
    if first.kind is not LineKind.CONTENT or alphabet.unknown_tokens(first):
        return None
    rows = _without_row_labels([first, *below], alphabet)
    is_every_line_labelled = len(rows) == 1 + len(below)
    if not is_every_line_labelled or not _are_surely_labels(len(rows), rows):
        return None
    return LabelledGrid(rows, rows[0].width)


def _find_left_and_below(first: Line, below: list[Line], alphabet: Alphabet) -> LabelledGrid | None:
    rows = _labelled_rows_from(first, below, alphabet)
    footer = _footer(rows, below)
    if footer is None:
        return None
    return LabelledGrid(rows, rows[0].width, footer=footer)


def _find_punctuated_left(
    first: Line, below: list[Line], alphabet: Alphabet
) -> LabelledGrid | None:
    """Find row labels by the punctuation after them, which works even if the cells are digits."""
    rows = _labelled_rows_from(first, below, alphabet)
    if not rows:
        return None
    if all(map(is_row_of_boxes, rows)):
        after_rows = [first, *below][len(rows) :]
        is_followed_by_row = bool(after_rows) and not alphabet.unknown_tokens(after_rows[0])
        if not is_followed_by_row:
            return LabelledGrid(rows, rows[0].width, is_certain=alphabet.prefers_labels)
    if match_punctuated(first, alphabet):
        return LabelledGrid(rows, rows[0].width)
    return None


# They are tried in this order, and the first to find a grid wins.
_FINDERS = (
    _find_above_and_left,
    _find_above_only,
    _find_left_and_below,
    _find_left_only,
    _find_punctuated_left,
)


def _labelled_rows_from(first: Line, below: list[Line], alphabet: Alphabet) -> list[Line]:
    """Return the labelled rows from `first` on, without their labels.

    Return [] unless there are at least two, with a cell somewhere in the first two.
    """
    if first.kind is not LineKind.CONTENT:
        return []
    rows = _without_row_labels([first, *below], alphabet)
    if len(rows) < _FEWEST_LABELS:
        return []
    has_cell = any(map(alphabet.is_cell, rows[0].tokens + rows[1].tokens))
    return rows if has_cell else []


def _footer(rows: list[Line], lines: list[Line]) -> Line | None:
    """Return the line of column labels that follows the rows, or None if there is none."""
    if not rows:
        return None
    last_row = rows[-1]
    after = _without_leading_dashes(lines_below(last_row, lines), last_row.width)
    if not after:
        return None
    line = after[0]
    label_count = len(_column_labels(line))
    if label_count < _FEWEST_LABELS or label_count != last_row.width:
        return None
    # Unless it is indented, a line that begins with a number may be a row that lacks a cell.
    is_indented = all(line.indent > row.indent for row in rows)
    return line if is_indented or not line.tokens[0].isdigit() else None


def _without_leading_dashes(lines: list[Line], row_width: int) -> list[Line]:
    """Return the lines without any first ones that are dashes, and too long to be rows."""
    return list(dropwhile(lambda line: is_dashes(line) and line.width > row_width, lines))


def _are_surely_labels(label_count: int, rows: list[Line]) -> bool:
    """Return whether labels on only one side are too many for a size, and cannot be cells."""
    return label_count >= _FEWEST_LABELS_ON_ONE_SIDE and not any(row.has_digits for row in rows)


def _is_surely_header(header: Line, rows: list[Line], alphabet: Alphabet) -> bool:
    """Return whether a line of column labels cannot be a row, a size, a title or a comment."""
    has_empty_corner = "" in header.tokens or BLANK_CELL in header.tokens
    if alphabet.expects_labels or (alphabet.prefers_labels and has_empty_corner):
        return True
    if header.kind is not LineKind.CONTENT or not alphabet.unknown_tokens(header):
        return False
    ends_in_letter = header.filled[-1].isalpha()  # whereas `Board 1 2` may be a title
    return ends_in_letter or all(row.separator == header.separator for row in rows)


def _is_surely_row(line: Line, alphabet: Alphabet) -> bool:
    """Return whether a line is all cells, and cannot also be an underline, a date or a size."""
    if line.kind is not LineKind.CONTENT or line.has_only_separators:
        return False
    return not (alphabet.unknown_tokens(line) or is_ornament(line) or read_heading(line, alphabet))


def _column_labels(line: Line) -> list[str]:
    """Return a line's column labels, or [] if it holds more than labels and a corner."""
    labels = line.filled
    has_corner = labels and (len(labels[0]) > 1 or labels[0] in _CORNER_SYMBOLS)
    if has_corner:
        labels = labels[1:]
    return labels if count_in_sequence(labels) == len(labels) else []


def _without_row_labels(lines: list[Line], alphabet: Alphabet) -> list[Line]:
    """Return the leading lines whose first tokens count up, with those tokens removed."""
    split_again = (split_as_labelled(line, alphabet) for line in lines[:_MOST_LABELS])
    candidates = list(takewhile(_has_separate_tokens, split_again))
    labels = [line.filled[0].rstrip(":") for line in candidates]
    rows = []
    for line in candidates[: count_in_sequence(labels)]:
        label_column = line.tokens.index(line.filled[0])
        tokens = line.tokens[label_column + 1 :]
        if line.separator == SPACED and len(tokens) == 1 and not alphabet.is_lone_cell(tokens[0]):
            tokens = split_packed(tokens[0], alphabet)  # as in `1 xoo`
        rows.append(line.with_tokens(tokens))
    return rows


def split_as_labelled(line: Line, alphabet: Alphabet) -> Line:
    """Split a line again, now that it is taken to begin with a label."""
    punctuated = match_punctuated(line, alphabet)
    if punctuated:
        cells, _ = split_tokens(punctuated["cells"].strip(" []"), alphabet)
        return line._replace(tokens=[punctuated["label"], *cells], separator=SPACED)
    # `10,,,` was split into the cells 1 and 0. Here it is the label 10 and three empty fields.
    delimiter = find_delimiter(line.text)
    if line.separator != PACKED or delimiter is None:
        return line
    return line._replace(tokens=split_fields(line.text, delimiter), separator=delimiter)


def match_punctuated(line: Line, alphabet: Alphabet) -> re.Match[str] | None:
    """Match a line as a `_PUNCTUATED_ROW`, unless it is all cells as it stands, as `0|1` is."""
    match = re.fullmatch(_PUNCTUATED_ROW, line.text)
    return match if match and alphabet.unknown_tokens(line) else None


def is_row_of_boxes(line: Line) -> bool:
    """Return whether a line is a label and then cells between bars, as in `0 | 1 | 2 |`."""
    return bool(re.fullmatch(_ROW_OF_BOXES, line.text))


def is_label_alone(line: Line) -> bool:
    """Return whether a line is a row's label with only spaces for cells, as in `0 |   `."""
    return bool(re.fullmatch(r"\s*[0-9]+\s*\|\s*", line.text))


def _has_separate_tokens(line: Line) -> bool:
    return not line.has_only_separators and line.separator != PACKED


def count_in_sequence(labels: Sequence[str]) -> int:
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
