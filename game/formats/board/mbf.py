"""Minesweeper Board Format: width, height, the count of mines, then each one's column and row."""

import re

from game.formats.source import Numbered, Source
from game.model.board import Board
from game.model.errors import InputError
from game.model.grid import Grid
from game.model.words import cell_text, counted

_HEADER = 4
MAX_BYTES = _HEADER + 2 * 255 * 255

_CONTROL = re.compile(rb"[\x00-\x08]")  # which no text has, unless it is UTF-16 or UTF-32
_WIDE_TEXT = (b"\xff\xfe", b"\xfe\xff", b"\0\0")


def is_mbf(data: bytes, name: str) -> bool:
    """It has no signature, but its length follows from its header."""
    is_binary = bool(_CONTROL.search(data))
    if name.lower().endswith((".mbf", ".abf")):
        return is_binary
    return is_binary and len(data) == _length(data) and not data.startswith(_WIDE_TEXT)


def is_hex(lines: Numbered) -> bool:
    pairs = [pair for _, text in lines for pair in text.split()]
    is_bytes = all(re.fullmatch(r"[0-9a-fA-F]{2}", pair) for pair in pairs)
    return is_bytes and len(pairs) >= _HEADER and len(pairs) == _length(_from_hex(lines))


def read_hex(source: Source, lines: Numbered) -> Board:
    return read_mbf(source, _from_hex(lines))


def read_mbf(source: Source, data: bytes) -> Board:
    try:
        return _board(data)
    except InputError as error:
        raise source.error(None, f"this .mbf is damaged: {error}") from None


def _from_hex(lines: Numbered) -> bytes:
    return bytes(int(pair, 16) for _, text in lines for pair in text.split())


def _length(data: bytes) -> int:
    return _HEADER + 2 * int.from_bytes(data[2:_HEADER], "big")


def _board(data: bytes) -> Board:
    if len(data) != _length(data):
        raise InputError(f"its header calls for exactly {counted(_length(data), 'byte')}")
    grid = Grid(data[1], data[0])
    rows = [["o"] * grid.cols for _ in range(grid.rows)]
    for col, row in zip(data[_HEADER::2], data[_HEADER + 1 :: 2], strict=True):
        grid.check((row, col))
        if rows[row][col] == "x":
            raise InputError(f"it has two mines at {cell_text((row, col))}")
        rows[row][col] = "x"
    return Board.from_layout(list(map("".join, rows)))
