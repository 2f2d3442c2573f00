"""Finding labels that do not count up from 0, 1 or A, so that a message can name them.

Someone who types a corner of a large board may keep its real labels, as in `5 | 1 2 1`. Such a grid
is refused, since our answer would number its cells from 0 and so disagree with the labels.

Here a *header* is a line of column labels, whether it stands above the rows or below them.
"""

from itertools import pairwise
from typing import NamedTuple

from game.formats.grid_labels import (
    count_in_sequence,
    is_row_of_boxes,
    match_punctuated,
    split_as_labelled,
)
from game.formats.grid_line import (
    MAX_LINES,
    PACKED,
    Alphabet,
    GridError,
    Line,
    filled_lines,
    lines_above,
    lines_below,
)

_FEWEST_LABELS = 2
_MOST_DIGITS = 3


class WrongLabels(NamedTuple):
    error: GridError
    is_certain: bool  # if not, the lines may yet be read in another way


def find_wrong_labels(lines: list[Line], alphabet: Alphabet) -> WrongLabels | None:
    """Return the error for a grid that seems to have labels, if they count wrongly."""
    if alphabet.expects_labels:
        return None  # Trapsweeper printed these labels, and any text may stand around them
    filled = filled_lines(lines)[:MAX_LINES]
    rows = _rows_with_labels(filled, alphabet)
    if len(rows) < _FEWEST_LABELS:
        return None
    labels = [row.tokens[0] for row in rows]
    originals = {line.number: line for line in filled}
    as_written = [originals[row.number] for row in rows]
    are_punctuated = all(match_punctuated(line, alphabet) for line in as_written)
    if not are_punctuated and not _counts_up(labels):
        return None

    header = _column_label_line(filled, rows)
    if _is_part_of_longer_run(filled, rows, header, alphabet):
        return None  # a faulty row is missing from `rows`, so the labels are not to blame
    is_header_set_off = header is not None and _is_set_off(header, rows)
    is_certain = alphabet.prefers_labels and (
        is_header_set_off or all(map(is_row_of_boxes, as_written))
    )
    correct_count = count_in_sequence(labels)  # how many labels come before the first wrong one
    if correct_count < len(labels):
        has_label_that_is_no_cell = not all(map(alphabet.is_cell, labels))
        if is_certain or are_punctuated or header or has_label_that_is_no_cell:
            return WrongLabels(_error(rows[correct_count], "row"), is_certain)
    elif header and (is_header_set_off or header.margin) and not count_in_sequence(header.filled):
        return WrongLabels(_error(header, "column"), is_certain and is_header_set_off)
    return None


def _rows_with_labels(lines: list[Line], alphabet: Alphabet) -> list[Line]:
    """Return the widest lines that are a label and then cells, each split as such."""
    rows = []
    for line in lines:
        row = split_as_labelled(line, alphabet)
        if row.separator == PACKED or _place(row.tokens[0]) is None:
            continue
        cells = row.with_tokens(row.tokens[1:])
        if cells.tokens and not alphabet.unknown_tokens(cells):
            rows.append(row)
    widest = max((row.width for row in rows), default=0)
    return [row for row in rows if row.width == widest]


def _column_label_line(lines: list[Line], rows: list[Line]) -> Line | None:
    """Return the line just above or below the rows that has a label for each column, if any."""
    above = lines_above(rows[0], lines)
    below = lines_below(rows[-1], lines)
    for line in above[-1:] + below[:1]:
        has_label_for_each = len(line.filled) == rows[0].width - 1
        if line.separator != PACKED and has_label_for_each and _counts_up(line.filled):
            return line
    return None


def _is_part_of_longer_run(
    lines: list[Line], rows: list[Line], header: Line | None, alphabet: Alphabet
) -> bool:
    """Return whether another line stands among the rows, or is a row 4 just above a row 5."""
    among = [line for line in lines if rows[0].number <= line.number <= rows[-1].number]
    if len(among) > len(rows):
        return True
    above = lines_above(rows[0], lines)
    if not above or above[-1] is header:
        return False
    label_above = split_as_labelled(above[-1], alphabet).filled[:1]
    return _counts_up([*label_above, rows[0].tokens[0]])


def _is_set_off(header: Line, rows: list[Line]) -> bool:
    """Return whether column labels cannot be a size or a row: they are letters, or indented."""
    return header.filled[0].isalpha() or all(header.indent > row.indent for row in rows)


def _counts_up(labels: list[str]) -> bool:
    """Return whether there are several labels, and each follows from the one before."""
    places = [place for place in map(_place, labels) if place is not None]
    if len(places) < max(len(labels), _FEWEST_LABELS):
        return False
    return all(after == before + 1 for before, after in pairwise(places))


def _place(label: str) -> int | None:
    """Return a label as a number, so that B is one more than A, or None if it is not a label."""
    if label.isdecimal() and len(label) <= _MOST_DIGITS:
        return int(label)
    if len(label) == 1 and label.isalpha():
        return ord(label)
    return None


def _error(line: Line, kind: str) -> GridError:
    cause = f"{kind} labels must count up from 0, 1 or A"
    return GridError(line, f"{cause}: renumber them, or delete all the labels")
