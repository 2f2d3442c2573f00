"""Taking the labels off a grid's rows and columns. They count up from 0, 1 or A.

A few low digits that count up may be cells instead. They are labels only if something else says so:
a mark that sets them off, or an empty corner between those of the rows and those of the columns.

    0 1 2          0 | 1 2          ,0,1
    1 ? ?          1 | ? ?          0,1,2
    cells          labels           1,?,?    labels
"""

from itertools import product
from string import ascii_lowercase

from game.formats.cells import DELIMITERS, LISTED, Alphabet, Line
from game.formats.source import Source
from game.model.errors import quoted
from game.model.grid import MAX_SIDE
from game.model.words import counted

_NUMBERS = [str(number) for number in range(MAX_SIDE + 2)]
_LETTERS = [*ascii_lowercase, *map("".join, product("abcdefghi", ascii_lowercase))]
_SERIES = {"0": _NUMBERS, "1": _NUMBERS[1:], "a": _LETTERS}


def _count_in_order(labels: list[str]) -> int:
    """Return how many of the labels count up, from the first."""
    series = _SERIES.get(labels[0].lower(), [])
    pairs = enumerate(zip(labels, series, strict=False))
    wrong = (index for index, (label, right) in pairs if label.lower() != right)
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
    labels = [cell for cell in line.cells[1:] if cell] if _has_corner(line) else line.filled
    is_enough = len(labels) > 1 or not line.cells[0]
    return labels if is_enough and _counts_up(labels) else []


def _may_be_cells(labels: list[str], rows: list[Line], alphabet: Alphabet) -> bool:
    if alphabet.is_position:
        return set(labels) <= set("01234")  # in play, numbers hardly ever count up further
    # In a solved grid, the counts along an edge never rise into a corner.
    is_all_digits = all(cell.isdigit() for row in rows for cell in row.cells[1:] if cell)
    return is_all_digits and set(labels) <= set("012")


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

    is_set_off = any(row.label for row in rows)
    first_column = [row.label if is_set_off else "".join(row.cells[margin:][:1]) for row in rows]
    has_label_column = is_set_off or (header is not None and _is_set_in(header, labels, rows[0]))
    if header and not is_set_off and _may_be_cells(labels, rows, alphabet):
        is_indented = _has_corner(header) or header.text.lstrip(">").startswith("  ")
        # Among fields, an empty corner may be an empty cell.
        is_certain = _counts_up(first_column) or header.separator not in DELIMITERS
        if not (has_label_column and is_indented and is_certain):
            return lines, False
    if not header and not is_set_off:
        if not _counts_up(first_column) or _may_be_cells(first_column, rows, alphabet):
            return lines, False
        has_label_column = True

    if has_label_column and not _counts_up(first_column):
        wrong = _count_in_order(first_column)
        cause = f"row labels must count up from 0, 1 or A, not {quoted(first_column[wrong])}"
        raise source.error(rows[wrong].number, f"{cause}: renumber them, or delete them")
    if not is_set_off:
        start = margin + has_label_column
        rows = [row._replace(cells=row.cells[start:]) for row in rows]
    if not labels:
        return rows, False
    width = len(labels)
    for row in rows:
        if len(row.cells) < width or any(row.cells[width:]):
            cause = f"{counted(len(row.cells), 'cell')} where there are {width} column labels"
            raise source.error(row.number, cause)
    return [row._replace(cells=row.cells[:width]) for row in rows], True


def _is_set_in(header: Line, labels: list[str], row: Line) -> bool:
    """Return whether the columns' labels leave room on their left for those of the rows."""
    if header.separator == row.separator in DELIMITERS:
        return header.cells.index(labels[0]) > row.indent
    return len(row.filled) == len(labels) + 1
