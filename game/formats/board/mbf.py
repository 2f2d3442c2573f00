"""The Minesweeper Board Format (`.mbf` or `.abf`), as a binary file or pasted as hex.

Its bytes are the width, the height, the count of mines (two bytes, high first), and then the
column and the row of each mine.
"""

import re

from game.formats.source import NumberedLines, Source
from game.model.board import Board
from game.model.errors import InputError
from game.model.grid import Grid
from game.model.words import cell_text, counted

_HEADER_BYTES = 4
_BYTES_PER_MINE = 2
_LONGEST_SIDE = 255
MAX_BYTES = _HEADER_BYTES + _BYTES_PER_MINE * _LONGEST_SIDE**2

_CONTROL_BYTE = re.compile(rb"[\x00-\x08]")  # text has none, unless it is UTF-16 or UTF-32
_WIDE_TEXT_BEGINNINGS = (b"\xff\xfe", b"\xfe\xff", b"\0\0")  # of UTF-16 and UTF-32
_HEX_BYTE = re.compile(r"[0-9a-fA-F]{2}")


def is_mbf(data: bytes, name: str) -> bool:
    """Return whether a file is an MBF. MBF has no signature, so go by the name or length."""
    if not _CONTROL_BYTE.search(data):
        return False
    if name.lower().endswith((".mbf", ".abf")):
        return True
    return len(data) == _stated_length(data) and not data.startswith(_WIDE_TEXT_BEGINNINGS)


def is_hex(lines: NumberedLines) -> bool:
    """Return whether the lines are the bytes of an MBF, written as pairs of hex digits."""
    words = [word for _, text in lines for word in text.split()]
    if len(words) < _HEADER_BYTES or not all(map(_HEX_BYTE.fullmatch, words)):
        return False
    return len(words) == _stated_length(_from_hex(lines))


def read_hex(source: Source, lines: NumberedLines) -> Board:
    return read_mbf(source, _from_hex(lines))


def read_mbf(source: Source, data: bytes) -> Board:
    try:
        return _board(data)
    except InputError as error:
        raise source.error(None, f"this .mbf is damaged: {error}") from None


def _from_hex(lines: NumberedLines) -> bytes:
    return bytes(int(word, 16) for _, text in lines for word in text.split())


def _stated_length(data: bytes) -> int:
    """Return the length in bytes that the header's count of mines calls for."""
    mines = int.from_bytes(data[2:_HEADER_BYTES], "big")
    return _HEADER_BYTES + _BYTES_PER_MINE * mines


def _board(data: bytes) -> Board:
    if len(data) != _stated_length(data):
        raise InputError(f"its header calls for exactly {counted(_stated_length(data), 'byte')}")
    width, height = data[:2]
    grid = Grid(height, width)
    rows = [["o"] * width for _ in range(height)]  # in a layout, o is empty and x is a mine
    for offset in range(_HEADER_BYTES, len(data), _BYTES_PER_MINE):
        col, row = data[offset : offset + _BYTES_PER_MINE]
        grid.check((row, col))
        if rows[row][col] == "x":
            raise InputError(f"it has two mines at {cell_text((row, col))}")
        rows[row][col] = "x"
    return Board.from_layout(["".join(row) for row in rows])
