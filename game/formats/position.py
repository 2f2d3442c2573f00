"""A half-played position, as any Minesweeper prints it or a person types it."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from game.formats.board.line import PACKED, repeat_like_cells
from game.formats.board.reader import MAX_BYTES, MOST_LINES
from game.formats.json_text import is_json, read_json
from game.formats.move_text import whole_numbers
from game.formats.record import is_record
from game.formats.source import Numbered, Source
from game.formats.table import STRAY_ROW, TableRow, find_labelled, packed_cells, rows_of
from game.model.errors import InputError, quoted, wrong_type
from game.model.grid import MAX_SIDE
from game.model.position import Face, FaceKind, Position
from game.model.words import counted

TOOLLIB_SIGNATURE = "# MINESWEEPER-BOARD"

_COVERED_SYMBOLS = "?HhUu\u25a0#x_-."  # the first of these that occurs is the one
_COVERED, _MARKED = Face(FaceKind.COVERED), Face(FaceKind.MARKED)
_FACES = {
    **{str(traps): Face(FaceKind.OPEN, traps) for traps in range(9)},
    **{f"${traps}": Face(FaceKind.OPEN, traps, treasure=True) for traps in range(9)},
    **dict.fromkeys(".-_\u00b7", Face(FaceKind.OPEN)),
    **dict.fromkeys("FfMmXx*!#", _MARKED),
    "$#": _COVERED,  # as our printed board shows a missed treasure
    "$!": _MARKED,
}
_SYMBOLS = frozenset((*_FACES, *_COVERED_SYMBOLS))

_MINE_HEADER = re.compile(r"\s*([0-9]{1,9})x([0-9]{1,9})x([0-9]{1,9})\s*")
_MINE_MARKS = str.maketrans("?OI", "FFF")
_TRAPS_LEFT = re.compile(r"Score .*Traps (-?[0-9]{1,9}) left")
_REMARK = re.compile(r"(?:^|\s)# +(?=[A-Za-z]{3})(?![FHMUXfhmux]+\b).*")
_TOO_LARGE = f"the position is too large: the limit is {MAX_SIDE} cells a side"


class _Pasted(NamedTuple):
    rows: list[TableRow]
    traps: int | None = None
    covered: str | None = None
    doubtful_count: TableRow | None = None  # a lone number above, which could as well be the size


def read_position(source: Source, traps: int | None = None, covered: str | None = None) -> Position:
    source.set_limit(MAX_BYTES, "a position")
    if is_record(source):
        raise source.error(1, "this is a record: give it to 'trapsweeper hint --moves'")
    return _position(source, _pasted(source, list(source), covered), traps, covered)


def position_of_rows(rows: object, traps: int | None, covered: str | None) -> Position:
    """From a program's rows: strings, or lists of cells. None of them is a title or a count."""
    source = Source.of_text("", "<rows>")
    return _position(source, _Pasted(_listed_rows(rows)), traps, covered)


def looks_like_position(source: Source, lines: Numbered) -> bool:
    """Whether it can be read as one in which some cells are open, and some are not."""
    with suppress(InputError):
        position = _position(source, _pasted(source, lines, None), 0, None)
        shown = {face for row in position.faces() for face in row}
        return _COVERED in shown and any(face.traps for face in shown)
    return False


def _pasted(source: Source, lines: Numbered, covered: str | None) -> _Pasted:
    if is_json(lines):
        return _from_json(source, lines)
    if len(lines) > MOST_LINES:
        raise source.error(lines[MOST_LINES][0], _TOO_LARGE)
    if lines and lines[0][1].startswith(TOOLLIB_SIGNATURE):
        cause = "this is an ms-toollib .board file: keep only the rows under [view]"
        raise source.error(1, f"{cause}, and give --covered U")
    if covered == " ":
        rows = [TableRow(number, [cell.strip() for cell in text], PACKED) for number, text in lines]
        return _Pasted(rows)
    written = {number for number, text in lines if text.strip(" ")}
    lines = [(number, _REMARK.sub("", text)) for number, text in lines]
    rows = rows_of(lines)
    pasted = (
        _from_mine_file(source, lines)
        or _from_labelled(source, rows, lines)
        or _from_grid(source, rows, covered)
    )
    _check_one_block(source, pasted.rows, written)
    return pasted


def _check_one_block(source: Source, rows: list[TableRow], written: set[int]) -> None:
    """A blank line between two blocks of several rows parts two positions."""
    starts = [at for at, row in enumerate(rows) if not at or row.number - 1 not in written]
    tall = [at for at, end in pairwise([*starts, len(rows)]) if end - at > 1]
    if tall[1:]:
        cause = "a second position begins here: keep one, with no blank line in it"
        raise source.error(rows[tall[1]].number, cause)


def _from_json(source: Source, lines: Numbered) -> _Pasted:
    data, line = read_json(source, lines), lines[0][0]
    grid, traps = map(data.get, ("grid", "traps")) if isinstance(data, dict) else (data, None)
    if not isinstance(grid, list) or not (traps is None or type(traps) is int):
        raise source.error(line, 'this JSON needs a "grid" of rows, and a number for any "traps"')
    try:
        return _Pasted([row._replace(number=line) for row in _listed_rows(grid)], traps)
    except InputError:
        raise source.error(line, 'each row of "grid" must be a string or a list') from None


def _listed_rows(rows: object) -> list[TableRow]:
    def items(value: object) -> Iterable[object]:
        if isinstance(value, bytes | dict) or not isinstance(value, Iterable):
            raise wrong_type("text_or_rows", "a string or a list of rows", value)
        return value

    def row_of(number: int, row: object) -> TableRow:
        if isinstance(row, str):
            return next(iter(rows_of([(number, row)])), TableRow(number, packed_cells(row), PACKED))
        return TableRow(number, [str(cell).strip() for cell in items(row)], ",")

    return [row_of(number, row) for number, row in enumerate(items(rows), 1)]


def _from_mine_file(source: Source, lines: Numbered) -> _Pasted | None:
    """`WIDTHxHEIGHTxMINES`, then packed rows in which `?` is a known mine."""
    lines = [(number, text.strip()) for number, text in lines if text.strip()]
    if not (lines and (header := _MINE_HEADER.fullmatch(lines[0][1]))):
        return None
    width, height, traps = map(int, header.groups())
    rows = [
        TableRow(number, list(text.translate(_MINE_MARKS)), PACKED) for number, text in lines[1:]
    ]
    widths = {len(row.cells) for row in rows}
    if len(rows) == height and width in widths:
        return _Pasted(rows, traps, "H")
    if widths == {len(header[0])} and not any("H" in row.cells for row in rows):
        return None  # it is a row, with x for covered
    cause = f"a .mine file with this first line has {counted(height, 'row')} of {width} cells"
    raise source.error(lines[0][0], cause)


def _from_labelled(source: Source, rows: list[TableRow], lines: Numbered) -> _Pasted | None:
    """A spreadsheet, or our own printed board with the lines that come before and after it."""
    left = [int(found[1]) for _, text in lines if (found := _TRAPS_LEFT.match(text.strip()))]
    if not (grid := find_labelled(rows, narrowest=1 if left else 2)):
        return None
    cells = Counter(cell for row in grid.rows for cell in row.cells)
    header_could_be_row = len(grid.header.cells) > grid.width and _SYMBOLS.issuperset(
        grid.header.cells
    )
    if header_could_be_row and (all(grid.header.cells) or not any(map(cells.get, "?H#x"))):
        return None
    above = [row for row in rows if row.number == grid.header.number - 1 and not _numbers(row)]
    if not left and any(row.filled and _SYMBOLS.issuperset(row.cells) for row in above):
        return None  # a short row in the middle of a position
    if grid.stray:
        raise source.error(grid.stray.number, STRAY_ROW)
    if not left:
        return _Pasted(grid.rows)
    marks = cells["F"] + cells["!"] + cells["$!"]
    return _Pasted(list(map(_less_notes_and_treasure_counts, grid.rows)), left[-1] + marks)


def _less_notes_and_treasure_counts(row: TableRow) -> TableRow:
    """Our printed board shows a pencil note as `?`, and a hunt's two numbers as `1+3`."""
    return row._replace(cells=[cell.replace("?", "#").partition("+")[0] for cell in row.cells])


def _from_grid(source: Source, rows: list[TableRow], covered: str | None) -> _Pasted:
    """Rows, perhaps under a title, a count of traps or a size."""
    known = {*_SYMBOLS, "", *([covered, covered.swapcase()] if covered else [])}
    body: list[TableRow] = []
    titles: list[TableRow] = []
    for row in rows:
        if known.issuperset(row.cells) or (not body and _numbers(row)):
            body.append(row)
        elif any(each.filled for each in body) and not row.cells[0].startswith("#"):
            body.append(row)  # to be refused for its symbol
        else:
            titles.append(row)
    for title in titles:
        if body and _is_mistyped_row(title, len(body[-1].cells), known):
            symbol = next(cell for cell in title.cells if cell not in known)
            raise source.error(title.number, _unknown(symbol))
    if body[1:] and any(title.number + 1 == body[0].number for title in titles):
        body = _less_underline(source, body)
    return _less_heading(body)


def _is_mistyped_row(title: TableRow, width: int, known: set[str]) -> bool:
    if len(title.filled) < 2 or re.fullmatch(r"\w{3,} #?\d+", " ".join(title.filled)):
        return False  # such as 'Game 2'
    unknown = [cell for cell in title.cells if cell not in known]
    symbols, first = len(title.cells) - len(unknown), title.cells[0]
    if len(first) == width > 2 and known.issuperset(first) and not first.isalnum():
        return True  # a row, and a remark on it
    if len(title.cells) == width:
        is_word = title.separator == PACKED and "".join(title.cells).istitle() and first.isalpha()
        return 2 * symbols >= width or (repeat_like_cells(unknown) and not is_word)
    return abs(len(title.cells) - width) == 1 and symbols == len(title.cells) - 1 > 1


def _less_underline(source: Source, rows: list[TableRow]) -> list[TableRow]:
    first, *rest = rows
    if first.separator != PACKED or not re.fullmatch(r"---+|___+", "".join(first.cells)):
        return rows
    if (len(first.cells), PACKED) != (len(rest[-1].cells), rest[-1].separator):
        return rest
    if not any(first.cells[0] in row.cells for row in rest):
        raise source.error(first.number, "this could be a row or an underline: delete the title")
    return rows


def _numbers(row: TableRow) -> list[int] | None:
    words = "".join(row.cells).split("x") if row.separator == PACKED else row.filled
    return whole_numbers(words) if len(words) <= 3 else None


def _less_heading(rows: list[TableRow]) -> _Pasted:
    """A first line that could be a row is one."""
    if len(rows) < 2 or not (numbers := _numbers(first := rows[0])):
        return _Pasted(rows)
    rest = rows[1:]
    size = [len(rest), len(rest[0].cells)]
    is_alike = (len(first.cells), first.separator) == (size[1], rest[0].separator)
    is_padded = len(first.filled) < len(first.cells) and any(
        cell in _COVERED_SYMBOLS for row in rest for cell in row.filled
    )
    if (is_alike and not is_padded) or re.match("0.", "".join(first.cells)):
        return _Pasted(rows)
    if len(numbers) == 1:
        return _Pasted(rest, numbers[0], doubtful_count=first if numbers * 2 == size else None)
    if numbers[:2] == size:
        return _Pasted(rest, numbers[2] if numbers[2:] else None)
    return _Pasted(rows)


def _position(source: Source, pasted: _Pasted, traps: int | None, covered: str | None) -> Position:
    shown = {cell for row in pasted.rows for cell in row.cells}
    if covered is None:
        covered = pasted.covered or next((each for each in _COVERED_SYMBOLS if each in shown), "")
    covered = covered.strip()
    # The other case of its letter is covered too, unless that means a mark.
    faces = {covered.swapcase(): _COVERED, **_FACES, covered: _COVERED}
    rows = _without_padding(pasted.rows) if covered else pasted.rows
    if not any(row.cells for row in rows):
        raise source.error(None, "there is no position in it: write digits, and ? for covered")
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    for place, row in enumerate(rows):
        if len(row.cells) > MAX_SIDE or place >= MAX_SIDE:
            raise source.error(row.number, _TOO_LARGE)
        if (symbol := next((cell for cell in row.cells if cell not in faces), None)) is not None:
            raise source.error(row.number, _unknown(symbol, covered))
        if len(row.cells) != width:
            cause = f"{counted(len(row.cells), 'cell')} where the other rows have {width}"
            raise source.error(row.number, f"{cause}: make every row as long")
    if traps is None and pasted.doubtful_count:
        cause = f"{pasted.traps} could be the size or the count of traps: give --traps N"
        raise source.error(pasted.doubtful_count.number, cause)
    traps = pasted.traps if traps is None else traps
    if traps is not None and traps < 0:
        raise InputError("the count of traps must be 0 or more")
    return Position.showing([[faces[cell] for cell in row.cells] for row in rows], traps)


def _without_padding(rows: list[TableRow]) -> list[TableRow]:
    """Where a symbol means covered, empty fields around the grid are a spreadsheet's margin."""
    used = [place for place, row in enumerate(rows) if row.filled]
    if not used:
        return rows
    rows = rows[used[0] : used[-1] + 1]
    columns = {place for row in rows for place, cell in enumerate(row.cells) if cell}
    return [row._replace(cells=row.cells[min(columns) : max(columns) + 1]) for row in rows]


def _unknown(symbol: str, covered: str = "") -> str:
    if not symbol:
        return f"an empty field could be a 0 or covered: write 0 or {quoted(covered)} there"
    if covered and symbol in _COVERED_SYMBOLS:
        return f"both {quoted(covered)} and {quoted(symbol)} could mean covered: use one of them"
    return (
        f"unknown symbol {quoted(symbol)}: write 0 to 8, ? for covered and F for a mark, "
        "or name the covered symbol with --covered"
    )
