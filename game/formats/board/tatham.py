"""Simon Tatham's Mines: a game ID such as `5x4:0,0,m8a629`, a link to one, or a saved game."""

import re

from game.formats.source import Numbered, Source
from game.model.board import Board
from game.model.errors import InputError
from game.model.grid import Grid

_LINK = "mines.html#"
_SAVE = "SAVEFILE:"
_PARAMETERS = r"([0-9]{1,9})(?:x([0-9]{1,9}))?(?:a|[nXY][0-9]+)*"
_ID = re.compile(rf"{_PARAMETERS}(?:#[0-9]+|:[0-9a-zA-Z,]+)")
_DEALT_ID = re.compile(rf"{_PARAMETERS}:(?:([0-9]{{1,9}}),([0-9]{{1,9}}),)?([mu]?)([0-9a-fA-F]+)")
_AS_LAYOUT = str.maketrans("10", "xo")

_NO_LAYOUT = (
    "this Tatham ID holds no layout, only a seed: "
    "make the first click in Mines, then copy its game ID (Game, Specific)"
)


def is_game_id(text: str) -> bool:
    return _LINK in text or bool(_ID.fullmatch(text.strip()))


def is_tatham(lines: Numbered) -> bool:
    said = _said(lines)
    return bool(said) and (said[0][1].startswith(_SAVE) or is_game_id(said[0][1]))


def read_tatham(source: Source, lines: Numbered) -> Board:
    (number, text), *others = _said(lines)
    try:
        if text.startswith(_SAVE):
            return _board(_id_in_save(others))
        if not others:
            return _board(_id_in_link(text))
    except InputError as error:
        raise source.error(number, str(error)) from None
    raise source.error(others[0][0], "more follows the game ID: keep one board in a file")


def _said(lines: Numbered) -> Numbered:
    return [(number, text.strip()) for number, text in lines if text.strip()[:1] not in "#"]


def _id_in_link(text: str) -> str:
    escaped = text.rpartition(_LINK)[2]
    return re.sub(r"%([0-9a-fA-F]{2})", lambda code: chr(int(code[1], 16)), escaped)


def _id_in_save(lines: Numbered) -> str:
    fields = (text.split(":", 2) for _, text in lines)
    saved = {field[0].strip(): field[2] for field in fields if len(field) == 3}
    if saved.get("GAME") != "Mines" or not {"PARAMS", "DESC"} <= saved.keys():
        raise InputError("this Tatham save holds no game of Mines")
    return f"{saved['PARAMS']}:{saved['DESC']}"


def _board(game_id: str) -> Board:
    if not (match := _DEALT_ID.fullmatch(game_id)):
        is_seed = re.match(rf"{_PARAMETERS}(#|:r)", game_id)
        raise InputError(_NO_LAYOUT if is_seed else "a Tatham game ID is like 5x4:0,0,m8a629")
    width, height, col, row, masked, digits = match.groups()
    grid = Grid(int(height or width), int(width))
    if len(digits) != (wanted := -(-grid.area // 4)):
        cause = f"this game ID has {len(digits)} hex digits where its size needs {wanted}"
        raise InputError(f"{cause}: copy the whole of it")
    bitmap = bytes.fromhex(digits + "0" * (wanted % 2))
    if masked == "m":
        bitmap = _unmasked(bitmap, padding=-grid.area % 8)
    cells = "".join(f"{byte:08b}" for byte in bitmap).translate(_AS_LAYOUT)
    rows = [cells[at : at + grid.cols] for at in range(0, grid.area, grid.cols)]
    return Board.from_layout(rows, (int(row), int(col)) if row else None)


def _unmasked(bitmap: bytes, padding: int) -> bytes:
    """Each half was masked by a hash of the other."""
    first, second = bitmap[: len(bitmap) // 2], bitmap[len(bitmap) // 2 :]
    second = _mixed(second, first)
    second = second[:-1] + bytes([second[-1] >> padding << padding])
    return _mixed(first, second) + second


def _mixed(data: bytes, key: bytes) -> bytes:
    from hashlib import sha1  # it loads OpenSSL, which no other game should wait for

    blocks = range(len(data) // 20 + 1)
    stream = b"".join(sha1(key + b"%d" % n, usedforsecurity=False).digest() for n in blocks)
    return bytes(byte ^ mask for byte, mask in zip(data, stream, strict=False))
