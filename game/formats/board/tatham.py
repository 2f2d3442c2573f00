"""Simon Tatham's Mines: a game ID such as `5x4:0,0,m8a629`, a link to one, or a saved game.

An ID gives the width and height, the column and row of the first click, and a bitmap in hex.
The bitmap has a bit for each cell, row after row, which is 1 for a mine. An `m` before the bitmap
means that it is masked: scrambled, so that a player cannot read the mines. A `u`, or no letter,
means that it is unmasked.
"""

import math
import re
from urllib.parse import unquote

from game.formats.source import NumberedLines, Source, without_comments
from game.model.board import Board
from game.model.errors import InputError
from game.model.grid import Grid

_LINK_PREFIX = "mines.html#"
_SAVE_SIGNATURE = "SAVEFILE:"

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

_TO_LAYOUT = str.maketrans("10", "xo")  # in a layout, x is a mine and o is empty
_BITS_PER_HEX_DIGIT = 4
_BITS_PER_BYTE = 8

_NO_LAYOUT = (
    "this Tatham ID holds no layout, only a seed: "
    "make the first click in Mines, then copy its game ID (Game, Specific)"
)


def is_game_id(text: str) -> bool:
    """Return whether text is a game ID, or a link to one."""
    return _LINK_PREFIX in text or bool(re.fullmatch(_ANY_ID, text.strip()))


def is_tatham(lines: NumberedLines) -> bool:
    """Return whether the lines begin with a game ID, a link or a saved game."""
    content = without_comments(lines)
    if not content:
        return False
    _, text = content[0]
    return text.startswith(_SAVE_SIGNATURE) or is_game_id(text)


def read_tatham(source: Source, lines: NumberedLines) -> Board:
    """Read the board in lines that `is_tatham` accepts."""
    (number, text), *others = without_comments(lines)
    is_save = text.startswith(_SAVE_SIGNATURE)
    if others and not is_save:
        second_line_number, _ = others[0]
        raise source.error(second_line_number, "more follows the game ID: keep one board in a file")
    try:
        if is_save:
            return _board(_id_in_save(others))
        _, _, game_id = text.rpartition(_LINK_PREFIX)  # all of the text, if it is not a link
        return _board(unquote(game_id))
    except InputError as error:
        raise source.error(number, str(error)) from None


def _id_in_save(lines: NumberedLines) -> str:
    """Return the game ID in a saved game, whose lines are `KEY:length:value`."""
    saved = {}
    for _, text in lines:
        if text.count(":") >= 2:
            key, _length, value = text.split(":", 2)
            saved[key.strip()] = value
    if saved.get("GAME") != "Mines" or "PARAMS" not in saved or "DESC" not in saved:
        raise InputError("this Tatham save holds no game of Mines")
    return f"{saved['PARAMS']}:{saved['DESC']}"


def _board(game_id: str) -> Board:
    match = re.fullmatch(_DEALT_ID, game_id)
    if match is None:
        if re.match(_UNDEALT_ID, game_id):
            raise InputError(_NO_LAYOUT)
        raise InputError("a Tatham game ID is like 5x4:0,0,m8a629")
    height = match["height"] or match["width"]  # one number means a square
    grid = Grid(int(height), int(match["width"]))
    bitmap = _bitmap(match["hex"], grid)
    if match["masking"] == "m":
        bitmap = _unmasked(bitmap, padding_bits=len(bitmap) * _BITS_PER_BYTE - grid.area)
    cells = "".join(f"{byte:08b}" for byte in bitmap).translate(_TO_LAYOUT)
    layout = [cells[first : first + grid.cols] for first in range(0, grid.area, grid.cols)]
    if match["row"] is None:
        return Board.from_layout(layout)
    return Board.from_layout(layout, start=(int(match["row"]), int(match["col"])))


def _bitmap(hex_digits: str, grid: Grid) -> bytes:
    needed = math.ceil(grid.area / _BITS_PER_HEX_DIGIT)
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
    from hashlib import sha1  # imported here since it loads OpenSSL, which would slow every start

    mask = b""
    counter = 0
    while len(mask) < len(data):
        mask += sha1(key + str(counter).encode(), usedforsecurity=False).digest()
        counter += 1
    return bytes(byte ^ mask_byte for byte, mask_byte in zip(data, mask, strict=False))
