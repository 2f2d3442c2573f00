"""Reading a programming contest's file: many boards, each under `ROWS COLS`, and then `0 0`.

In its rows, `*` is a trap and `.` is empty.
"""

import re

from game.formats.board.reader import read_board
from game.formats.source import NumberedLines, Source
from game.model.board import Board
from game.model.grid import MAX_SIDE

_SIZE_LINE = re.compile(r"\s*[0-9]{1,9}\s+[0-9]{1,9}\s*")
_TO_LAYOUT = str.maketrans("*.", "xo")


def split_boards(lines: NumberedLines) -> list[NumberedLines]:
    """Return the lines of each board, size line first, or [] unless there are several boards."""
    boards: list[list[tuple[int, str]]] = []
    for number, text in lines:
        if text.split() == ["0", "0"]:
            break
        if not text.strip():
            continue
        if _SIZE_LINE.fullmatch(text):
            boards.append([])
        if boards:
            boards[-1].append((number, text))
        elif not text.lstrip().startswith("# "):
            return []  # only comments may stand above the first board
    # Lines of two numbers with nothing between them are the rows of one board of digits.
    first_two_have_rows = len(boards) > 1 and len(boards[0]) > 1 and len(boards[1]) > 1
    return list(boards) if first_two_have_rows else []


def read_one_board(source: Source, lines: NumberedLines) -> Board:
    """Read one board that `split_boards` found."""
    size_line, *rows = (text.strip() for _, text in lines)
    height, width = map(int, size_line.split())
    # A file may hold thousands of boards, so the usual form skips the slower grid reader.
    is_usual_form = all(len(row) == width and set(row) <= {"*", "."} for row in rows)
    if is_usual_form and 0 < len(rows) == height and max(height, width) <= MAX_SIDE:
        return Board.from_layout([row.translate(_TO_LAYOUT) for row in rows])
    return read_board(source, lines)
