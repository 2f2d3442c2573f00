"""Simon Tatham's Mines: a game ID such as `5x4:0,0,m8a629`, a link to one, or a saved game.

An ID gives the width and height, the column and row of the first click, and a bitmap in hex.
The bitmap has a bit for each cell, row after row, which is 1 for a mine. An `m` before the bitmap
means that it is masked: scrambled, so that a player cannot read the mines. A `u`, or no letter,
means that it is unmasked.
"""

import math
import re
from collections.abc import Iterable
from urllib.parse import unquote

from game.model.board import Board
from game.model.errors import InputError
from game.model.grid import Grid

_LINK_PREFIX = "mines.html#"

# The size, then options that do not change the layout, as in `9x9n10`.
_PARAMETERS = r"(?P<width>[0-9]{1,9})(?:x(?P<height>[0-9]{1,9}))?(?:a|[nXY][0-9]+)*"
_ANY_ID = rf"{_PARAMETERS}(?:#[0-9]+|:[0-9a-zA-Z,]+)"  # `#` and a seed, or `:` and a game
_UNDEALT_ID = rf"{_PARAMETERS}(#|:r)"  # a seed, or a game before its first click
_DEALT_ID = rf"""(?x)
    {_PARAMETERS} :
    (?: (?P<col>[0-9]{{1,9}}) , (?P<row>[0-9]{{1,9}}) , )?  # the first click
    (?P<masking>[mu]?)
    (?P<hex>[0-9a-fA-F]+)
"""

_NO_LAYOUT = (
    "this Tatham ID holds no layout, only a seed: "
    "make the first click in Mines, then copy its game ID (Game, Specific)"
)


def is_game_id(text: str) -> bool:
    """Return whether text is a game ID, or a link to one."""
    return _LINK_PREFIX in text or bool(re.fullmatch(_ANY_ID, text.strip()))


def board_of_save(lines: Iterable[str]) -> Board:
    """Return the board of a saved game, whose lines are `KEY:length:value`."""
    parts = (text.split(":", 2) for text in lines if text.count(":") >= 2)
    saved = {key.strip(): value for key, _length, value in parts}
    if saved.get("GAME") != "Mines" or "PARAMS" not in saved or "DESC" not in saved:
        raise InputError("this Tatham save holds no game of Mines")
    return board_of_id(f"{saved['PARAMS']}:{saved['DESC']}")


def board_of_id(text: str) -> Board:
    game_id = unquote(text.rpartition(_LINK_PREFIX)[2])  # all of the text, if it is not a link
    match = re.fullmatch(_DEALT_ID, game_id)
    if match is None:
        if re.match(_UNDEALT_ID, game_id):
            raise InputError(_NO_LAYOUT)
        raise InputError("a Tatham game ID is like 5x4:0,0,m8a629")
    height = match["height"] or match["width"]  # one number means a square
    grid = Grid(int(height), int(match["width"]))
    bitmap = _bitmap(match["hex"], grid)
    if match["masking"] == "m":
        bitmap = _unmasked(bitmap, padding_bits=len(bitmap) * 8 - grid.area)
    cells = "".join(f"{byte:08b}" for byte in bitmap).replace("1", "x").replace("0", "o")
    layout = [cells[first : first + grid.cols] for first in range(0, grid.area, grid.cols)]
    if match["row"] is None:
        return Board.from_layout(layout)
    return Board.from_layout(layout, start=(int(match["row"]), int(match["col"])))


def _bitmap(hex_digits: str, grid: Grid) -> bytes:
    needed = math.ceil(grid.area / 4)
    if len(hex_digits) != needed:
        cause = f"this game ID has {len(hex_digits)} hex digits where its size needs {needed}"
        raise InputError(f"{cause}: copy the whole of it")
    if needed % 2 == 1:
        hex_digits += "0"  # to fill the last byte
    return bytes.fromhex(hex_digits)


def _unmasked(bitmap: bytes, padding_bits: int) -> bytes:
    """Undo the masking, in which each half of the bitmap was XORed with a hash of the other."""
    middle = len(bitmap) // 2
    masked_first = bitmap[:middle]
    second = bytearray(_xor_with_hash(bitmap[middle:], key=masked_first))
    # The bits after the last cell must be 0 before this half is hashed.
    second[-1] = (second[-1] >> padding_bits) << padding_bits
    return _xor_with_hash(masked_first, key=bytes(second)) + second


def _xor_with_hash(data: bytes, key: bytes) -> bytes:
    """XOR the data with SHA-1(key + "0"), SHA-1(key + "1") and so on, end to end."""
    from hashlib import sha1  # it loads OpenSSL, which no other board needs

    mask = b""
    counter = 0
    while len(mask) < len(data):
        mask += sha1(key + str(counter).encode(), usedforsecurity=False).digest()
        counter += 1
    return bytes(byte ^ mask_byte for byte, mask_byte in zip(data, mask, strict=False))
