"""Writing and reading board codes.

docs/files.md has the format. Players keep their codes, so neither version may ever change.
"""

import re
from base64 import b32decode, b32encode
from binascii import crc32
from itertools import product

from game.model.board import Board
from game.model.errors import InputError, quoted
from game.model.grid import Grid
from game.model.setup import Rules

# A code of any version, even a mistyped one. Text with a dot or a slash in it is a file's name.
_ANY_CODE = r"(?ai)ts(?P<version>[1-9il][0-9]{0,2})[-\u2013](?P<digits>[^\n./\\]*)\.?"
_NEWEST_VERSION = 2

# Crockford's base 32, which forgives the slips of those who copy by hand.
_DIGITS = "0123456789abcdefghjkmnpqrstvwxyz"
_FORGIVEN = str.maketrans("oil", "011", "- \u2013")
_STANDARD_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"

# The first byte of the data is the sum of these two.
_HAS_START = 1
_RULES_FLAG = {Rules.CLASSIC: 0, Rules.HUNT: 2, Rules.SURVEY: 4}

_LINE_BYTES = 3  # a bit for each row and column of a survey

# Five cells fit in a byte, in base 3. The byte is the group's index in this list.
_CELL_GROUPS = ["".join(group) for group in product("ox$", repeat=5)]
_BYTE_OF_GROUP = {group: byte for byte, group in enumerate(_CELL_GROUPS)}

_MISTYPED = "this board code is mistyped or cut short"


def board_code(board: Board) -> str:
    rules = Rules(board.rules)
    flags = _RULES_FLAG[rules] + (_HAS_START if board.start else 0)
    data = bytes([flags, board.rows - 1, board.cols - 1, *(board.start or (0, 0))])
    if rules.has_lines:
        bits = sum(1 << board.grid.lines.index(line) for line in board.surveyed)
        data += bits.to_bytes(_LINE_BYTES, "big")
    groups = _cut("".join(board.layout), 5)
    data += bytes(_BYTE_OF_GROUP[group.ljust(5, "o")] for group in groups)

    checksum = crc32(data)
    standard = b32encode(checksum.to_bytes(4, "big") + _scramble(data, checksum)).decode()
    digits = standard.translate(str.maketrans(_STANDARD_DIGITS, _DIGITS, "="))
    return f"ts{2 if rules.has_lines else 1}-{digits}"


def is_board_code(text: str) -> bool:
    return bool(re.fullmatch(_ANY_CODE, text.strip()))


def board_of_code(text: str) -> Board:
    match = re.fullmatch(_ANY_CODE, text.strip().lower())
    if match is None:
        raise InputError(f"{quoted(text)} is no board code, which is one word such as ts1-...")
    version = match["version"].translate(_FORGIVEN)
    digits = match["digits"].translate(_FORGIVEN)
    if int(version) > _NEWEST_VERSION:
        raise InputError("this board code is from a later release: upgrade Trapsweeper to read it")
    for digit in digits:
        if digit not in _DIGITS:
            raise InputError(f"this board code is mistyped: no code has {quoted(digit)} in it")
    try:
        board = _decode(digits)
    except (ValueError, LookupError):
        raise InputError(_MISTYPED) from None
    # A board has only one code, so encoding it again tests the checksum, length and unused bits.
    if board_code(board) != f"ts{version}-{digits}":
        raise InputError(_MISTYPED)
    board.from_code = True
    return board


def _decode(digits: str) -> Board:
    """Return the board that the digits spell, unchecked, or raise ValueError or LookupError."""
    standard = digits.translate(str.maketrans(_DIGITS, _STANDARD_DIGITS))
    whole = b32decode(standard + "=" * (-len(standard) % 8))
    checksum = int.from_bytes(whole[:4], "big")
    flags, last_row, last_col, start_row, start_col, *rest = _scramble(whole[4:], checksum)

    grid = Grid(last_row + 1, last_col + 1)
    start = (start_row, start_col) if flags & _HAS_START else None
    rules = {flag: rules for rules, flag in _RULES_FLAG.items()}[flags & ~_HAS_START]
    surveyed = None
    if rules.has_lines:
        bits = int.from_bytes(rest[:_LINE_BYTES], "big")
        surveyed = [line for bit, line in enumerate(grid.lines) if bits >> bit & 1]
        del rest[:_LINE_BYTES]
    cells = "".join(_CELL_GROUPS[byte] for byte in rest)
    if len(cells) < grid.area:
        raise ValueError("too few cells")
    return Board.from_layout(_cut(cells[: grid.area], grid.cols), start, rules, surveyed)


def _scramble(data: bytes, checksum: int) -> bytes:
    """XOR the data with bytes drawn from its checksum. Doing so twice gives the data back."""
    scrambled = bytearray()
    state = checksum
    for byte in data:
        state = (state * 1664525 + 1013904223) % 2**32  # the generator of "Numerical Recipes"
        scrambled.append(byte ^ (state >> 24))
    return bytes(scrambled)


def _cut(text: str, length: int) -> list[str]:
    return [text[first : first + length] for first in range(0, len(text), length)]
