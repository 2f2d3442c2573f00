"""Boards as spreadsheets have them: with words for cells, or with row and column labels."""

import re

from game.formats.board.line import DIGITS, SYMBOLS, Line
from game.formats.source import Numbered, Source
from game.formats.table import (
    STRAY_ROW,
    Labelled,
    TableRow,
    column_labels,
    find_labelled,
    rows_of,
    unlabelled,
)
from game.model.words import counted

_WORDS = {"trap": "x", "mine": "x", "treasure": "$", "empty": "o"}
_WORD = re.compile(rf"\b({'|'.join(_WORDS)})\b", re.IGNORECASE | re.ASCII)

# Fewer numbers, along one side only, could as well be a size or the counts of a solved grid.
_FEWEST_LONE_LABELS = 3


def plain_lines(source: Source, lines: Numbered) -> Numbered:
    """The same lines, in a form that `read_board` knows."""
    texts = {number: _with_symbols(text) for number, text in lines}
    rows = rows_of([line for line in texts.items() if not line[1].lstrip().startswith("# ")])
    if not (grid := find_labelled(rows) or _labelled_on_one_side(rows)):
        return list(texts.items())
    if grid.stray:
        raise source.error(grid.stray.number, STRAY_ROW)
    has_digits = any(DIGITS.intersection(row.cells) for row in grid.rows)
    is_coded = has_digits and all(DIGITS.issuperset(row.filled) for row in grid.rows)
    for row in grid.rows:
        if len(row.cells) != grid.width:
            cause = f"{counted(len(row.cells), 'cell')} where there should be {grid.width}"
            raise source.error(row.number, f"{cause}: make every row as long")
        texts[row.number] = " ".join(cell or ("0" if is_coded else "o") for cell in row.cells)
    if grid.header not in rows:
        return list(texts.items())
    above = rows[: rows.index(grid.header)]
    has_size = any(Line(row.number, texts[row.number]).size for row in above)
    texts[grid.header.number] = "" if has_size else f"{len(grid.rows)} x {grid.width}"
    return list(texts.items())


def _with_symbols(text: str) -> str:
    """A title such as 'Treasure island' keeps its words."""
    changed = _WORD.sub(lambda word: _WORDS[word[1].lower()], text)
    words = re.findall(r"[^\W\d]+", changed)
    is_delimited = any(mark in text for mark in "|;,\t")
    return changed if is_delimited or all(len(word) == 1 for word in words) else text


def _labelled_on_one_side(rows: list[TableRow]) -> Labelled | None:
    rows = [row for row in rows if not "".join(row.cells).lower().startswith("start")]
    for place, row in enumerate(rows):
        labels, below = column_labels(row), rows[place + 1 :]
        if len(labels) >= _FEWEST_LONE_LABELS and labels == row.cells and below:
            is_plain = labels[0].isalpha() or not any(DIGITS.intersection(r.cells) for r in below)
            return Labelled(row, len(labels), below) if is_plain else None
        if row.filled and SYMBOLS.issuperset(map(str.lower, row.filled)) and len(row.filled) > 2:
            body = unlabelled(rows[place:])
            is_plain = not any(DIGITS.intersection(each.cells) for each in body)
            if is_plain and len(body) == len(below) + 1 >= _FEWEST_LONE_LABELS:
                return Labelled(TableRow(0, [], ""), len(body[0].cells), body)
            return None
    return None
