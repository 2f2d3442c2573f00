"""RAWVF, the text form of a replay: its board, and the first click as the start."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from game.formats.script import MAX_SCRIPT_BYTES
from game.formats.source import Numbered, Source
from game.model.board import Board
from game.model.errors import InputError
from game.model.grid import Cell, Grid

_NEEDED = ("width", "height", "mines")
_SQUARE_PIXELS = 16
_AS_LAYOUT = str.maketrans("*0", "xo")
_LEFT_RELEASE = re.compile(r"\s*[-0-9.]+ lr (?:[-0-9]+ [-0-9]+ )?\(([0-9]{1,9}) ([0-9]{1,9})\)")


def has_signature(source: Source) -> bool:
    return source.first_line().lower().startswith("rawvf_version")


def is_rawvf(lines: Numbered) -> bool:
    """One made by hand has no signature, but it has these keys."""
    return {"width", "height", "board"} <= {_field(text)[0] for _, text in lines if ":" in text}


def read_rawvf(source: Source, numbered: Iterable[tuple[int, str]]) -> Board:
    source.set_limit(MAX_SCRIPT_BYTES, "a replay")
    lines = ((number, text.strip()) for number, text in numbered if text.strip())
    header = _read_header(source, lines)
    try:
        grid = Grid(header["height"], header["width"])
    except InputError as error:
        raise source.error(None, str(error)) from None
    rows = []
    for number, text in islice(lines, grid.rows):
        if len(text) != grid.cols or text.strip("*0"):
            raise source.error(number, f"a row of this RAWVF board is {grid.cols} of * and 0")
        rows.append(text.translate(_AS_LAYOUT))
    if len(rows) < grid.rows:
        raise source.error(None, f"the RAWVF board is cut short: its Height is {grid.rows}")
    board = Board.from_layout(rows)
    start = _first_click(source, lines, grid, header.get("squaresize") or _SQUARE_PIXELS)
    if board.traps != header["mines"]:
        cause = f"the RAWVF header says {header['mines']} mines, but the board has {board.traps}"
        raise source.error(None, cause)
    return Board.from_layout(rows, start) if start and not board.is_trap(*start) else board


def _field(text: str) -> tuple[str, str]:
    key, _, value = text.partition(":")
    return key.strip().lower(), value.strip()


def _read_header(source: Source, lines: Iterator[tuple[int, str]]) -> dict[str, int]:
    header = {}
    for number, text in lines:
        key, value = _field(text)
        if key == "board":
            break
        if key in (*_NEEDED, "squaresize"):
            if not re.fullmatch(r"[0-9]{1,9}", value):
                raise source.error(number, f"the {key} of a RAWVF replay must be a whole number")
            header[key] = int(value)
    for key in _NEEDED:
        if key not in header:
            raise source.error(None, f"the RAWVF header has no '{key.title()}:' line")
    return header


def _first_click(
    source: Source, lines: Iterator[tuple[int, str]], grid: Grid, pixels: int
) -> Cell | None:
    for number, text in lines:
        if not text.strip("*0"):
            raise source.error(number, f"a row too many: the RAWVF Height is {grid.rows}")
        if click := _LEFT_RELEASE.match(text):
            cell = int(click[2]) // pixels, int(click[1]) // pixels
            if cell in grid:
                return cell
    return None
