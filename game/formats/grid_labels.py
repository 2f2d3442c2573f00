"""Finding the row and column labels around a grid, as a spreadsheet or a printed board has them.

Labels count up from 0, from 1 or from A. Each function in `_FINDERS` knows one arrangement.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import product, takewhile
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
)
from game.formats.grid_shape import trim_padding
from game.formats.grid_titles import is_ornament
from game.model.grid import MAX_SIDE

# Each series goes one past the largest grid, so that a larger one is refused for its size.
_FROM_ZERO = [str(label) for label in range(MAX_SIDE + 2)]
_FROM_ONE = _FROM_ZERO[1:]
_FROM_A = [*ascii_lowercase, *map("".join, product(ascii_lowercase, repeat=2))]

_CORNER_SYMBOLS = "#r/\\"  # a longer word may stand in the corner too

# One label is more likely a size, or the 1 of `Board 1`. Along one side only, so are two numbers.
_FEWEST_LABELS = 2
_FEWEST_NUMBERS_ON_ONE_SIDE = 3


class Labelled(NamedTuple):
    """A grid that was found by its labels."""

    header: Line | None  # the line of column labels
    rows: list[Line]  # without their labels
    width: int
    is_certain: bool = False  # whether the labels cannot be read in any other way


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
    rows = _without_row_labels(below, alphabet)
    rows = [row.with_tokens(trim_padding(row.tokens, width)) for row in rows]
    is_spreadsheet = header.tokens[:3] == ["", "A", "B"]
    if not (is_spreadsheet or any(row.width == width for row in rows)):
        return None
    return Labelled(header, rows, width, is_certain=_is_surely_header(header, rows, alphabet))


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


_FINDERS = (_on_both_sides, _above_only, _at_the_side_only)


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
    lines = [_with_lone_label_whole(line) for line in lines[: len(_FROM_ZERO)]]
    candidates = list(takewhile(_has_room_for_label, lines))
    labels = [line.filled[0].rstrip(":") for line in candidates]
    rows = []
    for line in candidates[: _count_in_sequence(labels)]:
        label_column = line.tokens.index(line.filled[0])
        tokens = line.tokens[label_column + 1 :]
        if line.separator == SPACED and len(tokens) == 1 and not alphabet.is_cell(tokens[0]):
            tokens = split_packed(tokens[0], alphabet)  # as in `1 xoo`
        rows.append(line.with_tokens(tokens))
    return rows


def _with_lone_label_whole(line: Line) -> Line:
    """Read `10,,,` as a label and empty fields. Elsewhere it is a packed row with padding."""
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
