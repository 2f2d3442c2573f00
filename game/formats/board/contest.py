"""A programming contest's file: many boards, called fields, each under `ROWS COLS`, then `0 0`."""

import re

from game.formats.board.reader import read_board
from game.formats.source import Numbered, Source
from game.model.board import Board
from game.model.grid import MAX_SIDE

_SIZE_LINE = re.compile(r"\s*[0-9]{1,9}\s+[0-9]{1,9}\s*")
_TO_LAYOUT = str.maketrans("*.", "xo")


def split_fields(lines: Numbered) -> list[Numbered]:
    """Return the lines of each field, size line first, or [] unless there are several fields."""
    fields: list[list[tuple[int, str]]] = []
    for number, text in lines:
        if text.split() == ["0", "0"]:
            break
        if not text.strip():
            continue
        if _SIZE_LINE.fullmatch(text):
            fields.append([])
        if fields:
            fields[-1].append((number, text))
        elif not text.lstrip().startswith("# "):
            return []  # only comments may stand above the first field
    first_two_have_rows = len(fields) > 1 and len(fields[0]) > 1 and len(fields[1]) > 1
    return list(fields) if first_two_have_rows else []


def read_field(source: Source, lines: Numbered) -> Board:
    """Read one field that `split_fields` found."""
    size_line, *rows = (text.strip() for _, text in lines)
    height, width = map(int, size_line.split())
    # A file may hold thousands of fields, so the usual form skips the slower grid reader.
    is_usual_form = all(len(row) == width and set(row) <= {"*", "."} for row in rows)
    if is_usual_form and 0 < len(rows) == height and max(height, width) <= MAX_SIDE:
        return Board.from_layout([row.translate(_TO_LAYOUT) for row in rows])
    return read_board(source, lines)
