"""Reading a programming contest's file: many boards, each under `ROWS COLS`, and then `0 0`.

In its rows, `*` is a trap and `.` is empty.
"""

import re
from typing import NamedTuple

from game.formats.board.reader import read_board
from game.formats.source import NumberedLines, Source
from game.model.board import Board
from game.model.grid import MAX_SIDE

_SIZE_LINE = re.compile(r"\s*[0-9]{1,9}\s+[0-9]{1,9}\s*")
_TO_LAYOUT = str.maketrans("*.", "xo")  # in a layout, x is a trap and o is empty


class BoardText(NamedTuple):
    """The lines of one board in a contest's file."""

    line_number: int  # of its size line
    size_line: str
    rows: list[tuple[int, str]]  # (line number, text) for each


def split_boards(lines: NumberedLines) -> list[BoardText]:
    """Return the text of each board, or [] unless there are several boards."""
    boards: list[BoardText] = []
    for number, text in lines:
        if text.split() == ["0", "0"]:
            break
        if not text.strip():
            continue
        if _SIZE_LINE.fullmatch(text):
            boards.append(BoardText(number, text, rows=[]))
        elif boards:
            boards[-1].rows.append((number, text))
        elif not text.lstrip().startswith("# "):
            return []  # only comments may stand above the first board
    if len(boards) < 2:
        return []
    # "Size lines" with no rows between them are really the rows of one board, two digits wide.
    first, second, *_ = boards
    return boards if first.rows and second.rows else []


def read_one_board(source: Source, board: BoardText) -> Board:
    """Read one board that `split_boards` found."""
    height, width = map(int, board.size_line.split())
    rows = [text.strip() for _, text in board.rows]
    # A file may hold thousands of boards, so the usual form skips the slower grid reader.
    is_usual_form = all(len(row) == width and set(row) <= {"*", "."} for row in rows)
    if is_usual_form and 0 < len(rows) == height and max(height, width) <= MAX_SIDE:
        return Board.from_layout([row.translate(_TO_LAYOUT) for row in rows])
    return read_board(source, [(board.line_number, board.size_line), *board.rows])
