"""Reading the board in RAWVF, the text form of a Minesweeper replay. Its first click is the start.

It has a header of `Key: value` lines, then `Board:` and a line for each row (`*` for a mine and
`0` for none), then the mouse events. Programs begin the header with a signature, `RawVF_Version`,
but a pasted part of a replay may lack it.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from game.formats.source import MIB, NumberedLines, Source
from game.model.board import Board
from game.model.errors import InputError
from game.model.grid import Cell, Grid

_Lines = Iterator[tuple[int, str]]

_MAX_BYTES = 16 * MIB
_REQUIRED_KEYS = ("width", "height", "mines")
_USUAL_CELL_PIXELS = 16
_ROW_SYMBOLS = frozenset("*0")
_TO_LAYOUT = str.maketrans("*0", "xo")  # in a layout, x is a mine and o is empty
_LEFT_BUTTON_RELEASE = r"""(?x)
    [-0-9.]+ [ ] lr [ ]                # the time in seconds, and the event's code
    (?: [-0-9]+ [ ] [-0-9]+ [ ] )?     # the column and row, which may be left out
    \( (?P<x>[0-9]{1,9}) [ ] (?P<y>[0-9]{1,9}) \)  # the pixel
"""


def has_signature(source: Source) -> bool:
    """Return whether the first line is a replay's signature, without using that line up."""
    return source.peek_line().lower().startswith("rawvf_version")


def has_replay_keys(lines: NumberedLines) -> bool:
    """Return whether the lines have a replay's keys, with or without its signature."""
    keys = {_key_and_value(text)[0] for _, text in lines if ":" in text}
    return {"width", "height", "board"} <= keys


def read_rawvf(source: Source, all_lines: Iterable[tuple[int, str]]) -> Board:
    """Read a replay's board. It has no start if the first click hit a mine."""
    source.set_limit(_MAX_BYTES, "a replay")
    lines = ((number, text.strip()) for number, text in all_lines if text.strip())
    header = _read_header(source, lines)
    try:
        grid = Grid(header["height"], header["width"])
    except InputError as error:
        raise source.error(None, str(error)) from None
    layout = _read_layout(source, lines, grid)
    cell_pixels = header.get("squaresize") or _USUAL_CELL_PIXELS
    start = _read_first_click(source, lines, grid, cell_pixels)

    board = Board.from_layout(layout)
    if board.traps != header["mines"]:
        cause = f"the RAWVF header says {header['mines']} mines, but the board has {board.traps}"
        raise source.error(None, cause)
    if start is None or board.is_trap(*start):
        return board
    return Board.from_layout(layout, start)


def _key_and_value(text: str) -> tuple[str, str]:
    key, _, value = text.partition(":")
    return key.strip().lower(), value.strip()


def _read_header(source: Source, lines: _Lines) -> dict[str, int]:
    """Read up to and including `Board:`, and return the numbers that we need."""
    header = {}
    for number, text in lines:
        key, value = _key_and_value(text)
        if key == "board":
            break
        if key in (*_REQUIRED_KEYS, "squaresize"):
            if not re.fullmatch(r"[0-9]{1,9}", value):
                raise source.error(number, f"the {key} of a RAWVF replay must be a whole number")
            header[key] = int(value)
    for key in _REQUIRED_KEYS:
        if key not in header:
            raise source.error(None, f"the RAWVF header has no '{key.title()}:' line")
    return header


def _read_layout(source: Source, lines: _Lines, grid: Grid) -> list[str]:
    layout = []
    for number, text in islice(lines, grid.rows):
        if len(text) != grid.cols or not _ROW_SYMBOLS.issuperset(text):
            cause = f"each row of this RAWVF board must have {grid.cols} cells, each * or 0"
            raise source.error(number, cause)
        layout.append(text.translate(_TO_LAYOUT))
    if len(layout) < grid.rows:
        raise source.error(None, f"the RAWVF board is cut short: its Height is {grid.rows}")
    return layout


def _read_first_click(source: Source, lines: _Lines, grid: Grid, cell_pixels: int) -> Cell | None:
    """Return the first cell over which the left button was released, if there is one."""
    for number, text in lines:
        if _ROW_SYMBOLS.issuperset(text):
            raise source.error(number, f"a row too many: the RAWVF Height is {grid.rows}")
        click = re.match(_LEFT_BUTTON_RELEASE, text)
        if click:
            cell = (int(click["y"]) // cell_pixels, int(click["x"]) // cell_pixels)
            if cell in grid:
                return cell
    return None
