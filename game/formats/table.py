"""Lines as fields, and the row and column labels around a grid of them."""

import re
from collections.abc import Sequence
from itertools import product, takewhile
from operator import eq
from string import ascii_lowercase
from typing import NamedTuple

from game.formats.board.line import PACKED, SPACED, unquoted, unquoted_words
from game.formats.move_text import cell_from
from game.formats.source import Numbered
from game.model.grid import MAX_SIDE

STRAY_ROW = "this row's label is missing, or does not follow from the one above"

_NUMBERS = [str(number) for number in range(MAX_SIDE + 2)]
_LETTERS = [*ascii_lowercase, *map("".join, product(ascii_lowercase, repeat=2))]
_SERIES = (_NUMBERS, _NUMBERS[1:], _LETTERS)
_RULE = re.compile(r"```[a-z]*|\+[-+=]+\+|(?=.*(---|:-|-:))(?=.*\|)[-|: ]+|[\u2500-\u257f ]*")


class TableRow(NamedTuple):
    number: int
    cells: list[str]
    separator: str

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Labelled(NamedTuple):
    header: TableRow
    width: int
    rows: list[TableRow]  # without their labels
    stray: TableRow | None = None  # a row below them that lacks the next label


def rows_of(lines: Numbered) -> list[TableRow]:
    """Without blank lines, and those that only draw a table."""
    return [
        TableRow(number, *_fields(text))
        for number, text in lines
        if not _RULE.fullmatch(text.strip(" ")) and (text.strip() or "\t" in text)
    ]


def _fields(text: str) -> tuple[list[str], str]:
    text = text.replace("\u2502", " ")  # the wall of a drawn box
    separator = next((mark for mark in "|;,\t" if mark in text), None)
    if separator == "|":
        text = text.strip().removeprefix("|").removesuffix("|")
        separator = "|" if "|" in text else None
    if separator == "\t" and " " in text.strip():
        separator = None  # the tabs only indent it
    if separator:
        return [unquoted(field) for field in text.split(separator)], separator
    words = unquoted_words(text)
    return (packed_cells(words[0]), PACKED) if len(words) == 1 else (words, SPACED)


def packed_cells(word: str) -> list[str]:
    """A `$` before a number is one cell with it, as our own printed board has them."""
    return re.findall(r"\$[0-8#!]|.", word)


def _counted(labels: Sequence[str]) -> int:
    """For how long they count up, as 0 1 2, 1 2 3 or A B C do."""
    agreements = (map(eq, map(str.lower, labels), series) for series in _SERIES)
    return max(sum(takewhile(bool, agreement)) for agreement in agreements)


def column_labels(row: TableRow) -> list[str]:
    """None, unless that is all that the row holds besides a word in the corner."""
    labels = row.filled
    if labels and (len(labels[0]) > 1 or labels[0] in "#r/\\"):
        labels = labels[1:]
    return labels if _counted(labels) == len(labels) else []


def unlabelled(rows: Sequence[TableRow]) -> list[TableRow]:
    """As many of the rows, from the first on, as begin with labels that count up."""
    apart = takewhile(lambda row: row.separator != PACKED, rows)
    labels = [next(filter(None, row.cells), "").rstrip(":") for row in apart]
    stripped = []
    for row in rows[: _counted(labels)]:
        cells = row.cells[row.cells.index(row.filled[0]) + 1 :]
        if row.separator == SPACED and len(cells) == 1:
            cells = packed_cells(cells[0])
        stripped.append(row._replace(cells=cells))
    return stripped


def find_labelled(rows: Sequence[TableRow], narrowest: int = 2) -> Labelled | None:
    """The first grid that has labels both above it and down its side.

    One label alone is more likely a count or a size, or the 1 of 'Board 1'.
    """
    for place, header in enumerate(rows):
        if (width := len(column_labels(header))) >= narrowest:
            body = unlabelled(rows[place + 1 : place + MAX_SIDE + 2])
            body = [row._replace(cells=_without_padding(row.cells, width)) for row in body]
            is_lettered = header.cells[:3] == ["", "A", "B"]  # so surely a header
            if is_lettered or any(len(row.cells) == width for row in body):
                below = rows[place + 1 + len(body) :]
                return Labelled(header, width, body, next(filter(_could_be_row, below), None))
    return None


def _could_be_row(row: TableRow) -> bool:
    """Not a start, as 'start 0 2' or '0 2', nor a sentence."""
    has_word = any(re.search(r"[A-Za-z]{3}", cell) for cell in row.cells)
    return bool(row.filled) and not (has_word or cell_from(row.filled))


def _without_padding(cells: list[str], width: int) -> list[str]:
    return cells if any(cells[width:]) else cells[:width]
