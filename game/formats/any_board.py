"""Reading whatever is given as a board, by how it begins.

The boards that programs write are read here: our JSON, .mbf, RAWVF, Tatham's Mines and contests.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from math import ceil
from typing import Any
from urllib.parse import unquote

from game.formats.board_code import board_of_code, is_board_code
from game.formats.board_grid import read_board
from game.formats.cells import read_json_object
from game.formats.grid import SECOND_BOARD
from game.formats.record import is_record, read_record
from game.formats.source import MIB, NumberedLines, Source, without_comments
from game.model.board import Board
from game.model.errors import InputError
from game.model.grid import MAX_SIDE, Cell, Grid
from game.model.words import cell_text, counted

TRY_ANALYSE = "for a half-played position, use 'trapsweeper analyse'"

_MOST_MBF_BYTES = 4 + 2 * 255 * 255

_Lines = Iterator[tuple[int, str]]


def read_any_board(source: Source) -> Board:
    (board,) = read_any_boards(source, allow_several=False)
    return board


def read_any_boards(source: Source, *, allow_several: bool = True) -> list[Board]:
    """Read the one board in a source, or all those of a programming contest's file."""
    source.set_limit(MIB, "a board file", at_once=False)  # a record or a replay may be larger
    head = source.peek_bytes(_MOST_MBF_BYTES + 1)
    if _is_mbf(head, source.name):
        return [_read_mbf(source, head)]
    if is_record(source):
        return [read_record(source).origin.dealt_board()]
    if source.peek_line().lower().startswith("rawvf_version"):
        return [_read_rawvf(source, source)]
    if source.peek_line().startswith("# MINESWEEPER-BOARD"):
        raise source.error(1, "this is an ms-toollib .board file: keep only the rows under [real]")

    source.set_limit(MIB, "a board file")
    lines = list(source)
    content = without_comments(lines)
    fields = _contest_fields(content)
    if not fields:
        return [_read_text(source, lines, content)]
    if not allow_several:
        number, _ = fields[1][0]
        raise source.error(number, f"{SECOND_BOARD} (only 'sweep --all' reads several)")
    return _read_fields(source, fields)


def _read_text(source: Source, lines: NumberedLines, content: NumberedLines) -> Board:
    """`content` is the lines less the blank ones and the comments."""
    number, first = content[0] if content else (None, "")
    data = read_json_object(source, content)
    if is_board_code(first):
        _check_one_code(source, content)
    try:
        if data:
            return _board_of_json(data)
        if is_board_code(first):
            return board_of_code("".join(text for _, text in content))
        if first.startswith("SAVEFILE:"):
            return _board_of_tatham_save(text for _, text in content)
        if len(content) == 1 and is_game_id(first):
            return _board_of_game_id(first)
    except InputError as error:
        raise source.error(number, str(error)) from None

    if _has_replay_keys(content):
        return _read_rawvf(source, content)
    mbf = _pasted_mbf(content)
    if mbf:
        return _read_mbf(source, mbf)
    try:
        return read_board(source, lines)
    except InputError as error:
        from game.formats.position import looks_like_position

        if looks_like_position(source, lines):
            raise InputError(f"{error} ({TRY_ANALYSE})") from None
        raise


def _check_one_code(source: Source, content: NumberedLines) -> None:
    """Allow a code that an email or a terminal has broken over several lines, but no more."""
    for number, text in content[1:]:
        if is_board_code(text):
            raise source.error(number, SECOND_BOARD)
        if not text.replace("-", "").isalnum():
            raise source.error(number, "more follows the board code: keep one board in a file")


def _board_of_json(data: dict[str, Any]) -> Board:
    """Read a line of `deal --json`, or a finished game's state."""
    layout = data.get("layout")
    if layout is None and "grid" in data:
        raise InputError("this game hides its layout: give its state to 'trapsweeper analyse'")
    if layout is None:
        raise InputError("this JSON has no \"layout\", as a line of 'deal --json' has")
    if not (_is_list_of(str, layout) and layout):
        raise InputError('a layout must be a list with a string for each row, as in ["xo", "o$"]')
    if any(len(row) != len(layout[0]) or not set(row) <= set("xo$") for row in layout):
        raise InputError('the rows of "layout" must be equally long, and of x, o and $')

    start = data.get("start")
    if start is not None and not (_is_list_of(int, start) and len(start) == 2):
        raise InputError('"start" must be a row and a column, as in [0, 2]')
    rules = str(data.get("rules") or "classic")
    return Board.from_layout(layout, start and tuple(start), rules, _surveyed_in(data))


def _surveyed_in(data: dict[str, Any]) -> list[tuple[str, int]]:
    """Return a survey's lines. `deal` lists them, and a state has a total for each."""
    surveyed = data.get("surveyed") or {}
    lines = []
    for kind in ("row", "col"):
        numbers = surveyed.get(f"{kind}s", []) if isinstance(surveyed, dict) else None
        totals = data.get(f"{kind}_totals") or []
        if not (isinstance(numbers, list) and _is_list_of(int, numbers) and type(totals) is list):
            raise InputError('"surveyed" must be like {"rows": [0, 2], "cols": [4]}')
        numbers = numbers or [number for number, total in enumerate(totals) if total is not None]
        lines += [(kind, number) for number in numbers]
    return lines


def _is_list_of(kind: type, value: object) -> bool:
    return isinstance(value, list) and all(type(item) is kind for item in value)


# An .mbf's bytes are the width, the height, the count of mines (two bytes, high first), and then
# the column and the row of each mine. It has no signature, so we go by its name or its length.


def _is_mbf(data: bytes, name: str) -> bool:
    if not re.search(rb"[\x00-\x08]", data):  # text has none of these, unless it is UTF-16 or -32
        return False
    is_wide_text = data.startswith((b"\xff\xfe", b"\xfe\xff", b"\0\0"))
    has_right_length = len(data) == _mbf_length(data) and not is_wide_text
    return has_right_length or name.lower().endswith((".mbf", ".abf"))


def _pasted_mbf(lines: NumberedLines) -> bytes | None:
    """Return the bytes, if the lines are those of an .mbf in hex, with spaces between them."""
    if not lines or not re.match(r"\s*[0-9a-fA-F]{2} [0-9a-fA-F]{2} ", lines[0][1]):
        return None
    try:
        data = bytes.fromhex(" ".join(text for _, text in lines))
    except ValueError:
        return None
    return data if len(data) == _mbf_length(data) else None


def _mbf_length(data: bytes) -> int:
    return 4 + 2 * int.from_bytes(data[2:4], "big")


def _read_mbf(source: Source, data: bytes) -> Board:
    try:
        if len(data) != _mbf_length(data):
            raise InputError(f"its header calls for exactly {counted(_mbf_length(data), 'byte')}")
        grid = Grid(rows=data[1], cols=data[0])
        rows = [["o"] * grid.cols for _ in range(grid.rows)]
        for col, row in zip(data[4::2], data[5::2], strict=True):
            grid.check((row, col))
            if rows[row][col] == "x":
                raise InputError(f"it has two mines at {cell_text((row, col))}")
            rows[row][col] = "x"
    except InputError as error:
        raise source.error(None, f"this .mbf is damaged: {error}") from None
    return Board.from_layout(["".join(row) for row in rows])


# A RAWVF replay has lines of `Key: value`, then `Board:` and a line for each row (`*` for a mine
# and `0` for none), then the mouse events. Its first line may be `RawVF_Version`.

_LEFT_BUTTON_RELEASE = r"""(?x)
    [-0-9.]+ [ ] lr [ ]                # the time in seconds, and the event's code
    (?: [-0-9]+ [ ] [-0-9]+ [ ] )?     # the column and row, which may be left out
    \( (?P<x>[0-9]{1,9}) [ ] (?P<y>[0-9]{1,9}) \)  # the pixel
"""


def _has_replay_keys(lines: NumberedLines) -> bool:
    keys = {text.partition(":")[0].strip().lower() for _, text in lines if ":" in text}
    return {"width", "height", "board"} <= keys


def _read_rawvf(source: Source, texts: Iterable[tuple[int, str]]) -> Board:
    """Read a replay's board. Its first click is the start, unless that hit a mine."""
    source.set_limit(16 * MIB, "a replay")
    lines = ((number, text.strip()) for number, text in texts if text.strip())
    header = _replay_header(source, lines)
    try:
        grid = Grid(header["height"], header["width"])
    except InputError as error:
        raise source.error(None, str(error)) from None

    layout = []
    for number, text in islice(lines, grid.rows):
        if len(text) != grid.cols or text.strip("*0"):
            cause = f"each row of this RAWVF board must have {grid.cols} cells, each * or 0"
            raise source.error(number, cause)
        layout.append(text.replace("*", "x").replace("0", "o"))
    if len(layout) < grid.rows:
        raise source.error(None, f"the RAWVF board is cut short: its Height is {grid.rows}")
    start = _first_click(source, lines, grid, cell_pixels=header.get("squaresize") or 16)

    board = Board.from_layout(layout)
    if board.traps != header["mines"]:
        cause = f"the RAWVF header says {header['mines']} mines, but the board has {board.traps}"
        raise source.error(None, cause)
    return board if start is None or board.is_trap(*start) else board.starting_at(start)


def _replay_header(source: Source, lines: _Lines) -> dict[str, int]:
    """Read up to and including `Board:`, and return the numbers that we need."""
    required = ("width", "height", "mines")
    header = {}
    for number, text in lines:
        key, _, value = (part.strip() for part in text.lower().partition(":"))
        if key == "board":
            break
        if key in (*required, "squaresize"):
            if not re.fullmatch(r"[0-9]{1,9}", value):
                raise source.error(number, f"the {key} of a RAWVF replay must be a whole number")
            header[key] = int(value)
    for key in required:
        if key not in header:
            raise source.error(None, f"the RAWVF header has no '{key.title()}:' line")
    return header


def _first_click(source: Source, lines: _Lines, grid: Grid, cell_pixels: int) -> Cell | None:
    for number, text in lines:
        if not text.strip("*0"):
            raise source.error(number, f"a row too many: the RAWVF Height is {grid.rows}")
        click = " lr " in text and re.match(_LEFT_BUTTON_RELEASE, text)
        if click:
            cell = (int(click["y"]) // cell_pixels, int(click["x"]) // cell_pixels)
            if cell in grid:
                return cell
    return None


# A game ID of Simon Tatham's Mines, such as `5x4:0,0,m8a629`, gives the width and height, the
# column and row of the first click, and in hex a bit for each cell, row after row: 1 for a mine.
# An `m` means that those bits are masked, so that a player cannot read them.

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


def _board_of_tatham_save(lines: Iterable[str]) -> Board:
    """Return the board of a saved game, whose lines are `KEY:length:value`."""
    parts = (text.split(":", 2) for text in lines if text.count(":") >= 2)
    saved = {key.strip(): value for key, _length, value in parts}
    if saved.get("GAME") != "Mines" or "PARAMS" not in saved or "DESC" not in saved:
        raise InputError("this Tatham save holds no game of Mines")
    return _board_of_game_id(f"{saved['PARAMS']}:{saved['DESC']}")


def _board_of_game_id(text: str) -> Board:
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
    needed = ceil(grid.area / 4)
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


# A programming contest's file has many boards, each under `ROWS COLS`, and ends with `0 0`.


def _contest_fields(lines: NumberedLines) -> list[NumberedLines]:
    """Return the lines of each board, from its size line on, or [] unless there are several."""
    is_size = re.compile(r"[0-9]{1,9}\s+[0-9]{1,9}").fullmatch
    fields: list[list[tuple[int, str]]] = []
    for line in lines:
        _, text = line
        if text == "0 0":
            break
        if is_size(text):
            fields.append([line])
        elif fields:
            fields[-1].append(line)
        else:
            return []
    # "Size lines" with no rows below them are the rows of one board, or its start.
    has_several = len(fields) > 1 and len(fields[1]) > 1
    is_sized = has_several and int(fields[0][0][1].split()[0]) == len(fields[0]) - 1 > 0
    return list(fields) if is_sized else []


def _read_fields(source: Source, fields: list[NumberedLines]) -> list[Board]:
    """There may be thousands, so the usual form skips the grid reader."""
    boards = []
    known: dict[tuple[str, ...], Board] = {}
    for field in fields:
        texts = tuple(text for _, text in field)
        if texts not in known:
            size_line, *rows = texts
            height, width = map(int, size_line.split())
            is_usual = all(len(row) == width and not row.strip("*.") for row in rows)
            if is_usual and 0 < len(rows) == height and max(height, width) <= MAX_SIDE:
                layout = [row.replace("*", "x").replace(".", "o") for row in rows]
                known[texts] = Board.from_layout(layout)
            else:
                known[texts] = read_board(source, field)
        boards.append(known[texts])
    return boards
