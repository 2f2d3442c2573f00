"""A programming contest's file of many fields, each under `ROWS COLS`, and ended by `0 0`."""

import re

from game.formats.board.reader import read_board
from game.formats.source import Numbered, Source
from game.model.board import Board
from game.model.grid import MAX_SIDE

_SIZE = re.compile(r"\s*([0-9]{1,9})\s+([0-9]{1,9})\s*")
_AS_LAYOUT = str.maketrans("*.", "xo")


def fields_of(lines: Numbered) -> list[Numbered]:
    """Each field's lines, from its size on. None at all unless there are several."""
    fields: list[list[tuple[int, str]]] = []
    for number, text in lines:
        if text.split() == ["0", "0"]:
            break
        if _SIZE.fullmatch(text):
            fields.append([])
        if fields and text.strip():
            fields[-1].append((number, text))
        elif text.strip() and not text.lstrip().startswith("# "):
            return []
    return [*fields] if len(fields) > 1 and len(fields[0]) > 1 and len(fields[1]) > 1 else []


def read_field(source: Source, lines: Numbered) -> Board:
    size, *rows = (text.strip() for _, text in lines)
    height, width = map(int, size.split())
    is_usual = all(len(row) == width and not row.strip("*.") for row in rows)
    if is_usual and 0 < len(rows) == height and max(height, width) <= MAX_SIDE:
        return Board.from_layout([row.translate(_AS_LAYOUT) for row in rows])  # far quicker
    return read_board(source, lines)
