"""Board codes: a layout, its start and its rules as one word, which hides the layout.

The start is the cell to dig first. A code is `ts1-` and then, in base 32, a checksum and the data.
The data is a header and the cells, scrambled with the checksum as the seed. docs/files.md describes
the format in full. Players keep their codes, so version 1 must never change.
"""

import re
from base64 import b32decode, b32encode
from binascii import crc32
from itertools import product

from game.model.board import Board
from game.model.errors import InputError, quoted
from game.model.setup import Rules

_PREFIX = "ts1-"

# A code of any version, even a mistyped one. Text with a dot or a slash is a file's name instead.
_ANY_CODE = r"(?i)ts(?P<version>[1-9][0-9]{0,2})-(?P<digits>[^\s./\\]*)"

# Crockford's base 32, which leaves out the letters that are easily misread: i, l, o and u.
_DIGITS = "0123456789abcdefghjkmnpqrstvwxyz"
_STANDARD_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_FROM_STANDARD = str.maketrans(_STANDARD_DIGITS, _DIGITS, "=")
_TO_STANDARD = str.maketrans(_DIGITS, _STANDARD_DIGITS)
_DIGITS_PER_BLOCK = 8  # the standard form is padded to whole blocks

_CHECKSUM_BYTES = 4
_HEADER_BYTES = 5  # the flags, the last row and column, and the start's row and column

# The bits of `flags`, which is the header's first byte.
_HAS_START = 1
_IS_HUNT = 2

# A cell is empty (o), a trap (x) or a treasure ($), so a group of five fits in a byte, in base 3.
# The byte is the group's index in `_CELL_GROUPS`.
_CELLS_PER_BYTE = 5
_CELL_GROUPS = ["".join(group) for group in product("ox$", repeat=_CELLS_PER_BYTE)]
_BYTE_OF_GROUP = {group: byte for byte, group in enumerate(_CELL_GROUPS)}

# `_scramble` draws its bytes from the linear congruential generator of "Numerical Recipes".
_MULTIPLIER = 1664525
_INCREMENT = 1013904223
_MODULUS = 2**32
_SHIFT_TO_TOP_BYTE = 24

_MISTYPED = "this board code is mistyped or cut short"


def board_code(board: Board, rules: Rules) -> str:
    """Return the code of a board that is played by these rules."""
    data = _header(board, rules) + _packed_cells(board)
    checksum = crc32(data)
    return _PREFIX + _to_digits(
        checksum.to_bytes(_CHECKSUM_BYTES, "big") + _scramble(data, checksum)
    )


def is_board_code(text: str) -> bool:
    """Return whether text is meant as a board code. It may be mistyped, or of a later version."""
    return bool(re.fullmatch(_ANY_CODE, text.strip()))


def read_board_code(text: str) -> tuple[Board, Rules]:
    """Return the board and the rules that a code holds, or raise InputError."""
    code = text.strip().lower()
    match = re.fullmatch(_ANY_CODE, code)
    if match is None:
        raise InputError(f"{quoted(text)} is no board code, which is one word beginning {_PREFIX}")
    if not code.startswith(_PREFIX):
        raise InputError("this board code is from a later release: upgrade Trapsweeper to read it")
    for digit in match["digits"]:
        if digit not in _DIGITS:
            raise InputError(f"this board code is mistyped: no code has {quoted(digit)} in it")
    try:
        board, rules = _decode(match["digits"])
    except (ValueError, IndexError):
        raise InputError(_MISTYPED) from None
    # A board has only one code, so encoding it again tests the checksum, length and unused bits.
    if board_code(board, rules) != code:
        raise InputError(_MISTYPED)
    return board, rules


def _header(board: Board, rules: Rules) -> bytes:
    flags = 0
    if board.start:
        flags |= _HAS_START
    if rules is Rules.HUNT:
        flags |= _IS_HUNT
    start_row, start_col = board.start or (0, 0)
    return bytes([flags, board.rows - 1, board.cols - 1, start_row, start_col])


def _packed_cells(board: Board) -> bytes:
    groups = _cut("".join(board.layout), _CELLS_PER_BYTE)
    return bytes(_BYTE_OF_GROUP[group.ljust(_CELLS_PER_BYTE, "o")] for group in groups)


def _decode(digits: str) -> tuple[Board, Rules]:
    """Return what the digits spell, without testing the checksum.

    Raise ValueError or IndexError if they spell no board.
    """
    whole = _from_digits(digits)
    checksum = int.from_bytes(whole[:_CHECKSUM_BYTES], "big")
    data = _scramble(whole[_CHECKSUM_BYTES:], checksum)
    flags, last_row, last_col, start_row, start_col = data[:_HEADER_BYTES]
    cells = "".join(_CELL_GROUPS[byte] for byte in data[_HEADER_BYTES:])
    area = (last_row + 1) * (last_col + 1)
    if len(cells) < area:
        raise ValueError("too few cells")
    layout = _cut(cells[:area], last_col + 1)
    start = (start_row, start_col) if flags & _HAS_START else None
    rules = Rules.HUNT if flags & _IS_HUNT else Rules.CLASSIC
    return Board.from_layout(layout, start), rules


def _scramble(data: bytes, checksum: int) -> bytes:
    """XOR the data with bytes drawn from its checksum. Doing so twice gives the data back."""
    scrambled = bytearray()
    state = checksum
    for byte in data:
        state = (state * _MULTIPLIER + _INCREMENT) % _MODULUS
        scrambled.append(byte ^ (state >> _SHIFT_TO_TOP_BYTE))
    return bytes(scrambled)


def _to_digits(data: bytes) -> str:
    return b32encode(data).decode().translate(_FROM_STANDARD)


def _from_digits(digits: str) -> bytes:
    padding = "=" * (-len(digits) % _DIGITS_PER_BLOCK)
    return b32decode(digits.translate(_TO_STANDARD) + padding)


def _cut(text: str, length: int) -> list[str]:
    """Return text in pieces of this length. The last may be shorter."""
    return [text[first : first + length] for first in range(0, len(text), length)]
