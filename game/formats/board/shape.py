"""Squaring a board's lines up into a rectangle: which empty fields are cells, which padding."""

from collections import Counter

from game.formats.board.line import EMPTY_SYMBOLS, Line
from game.model.grid import MAX_SIDE
from game.model.words import counted

Rows = list[tuple[Line, list[str]]]

HASH_IS_NO_CELL = "'#' is no cell: write x for a trap, o for empty"


class BadLine(Exception):
    def __init__(self, line: Line, cause: str) -> None:
        super().__init__(cause)
        self.line = line
        self.cause = cause


def rectangle(lines: list[Line], size_line: Line | None, after_title: bool) -> Rows:
    solid = [line for line in lines if not line.is_hollow]
    separators = {line.separator for line in solid or lines}
    lines = [line for line in lines if line.separator in separators]
    unpadded = _without_padding(solid)
    if size_line is None:
        if unpadded:
            inner = lines[lines.index(solid[0]) : lines.index(solid[-1])]
            doubtful = [line for line in inner if line.is_hollow]
        else:
            doubtful = [line for line in lines[:1] if line.is_hollow and after_title]
        if doubtful:
            raise BadLine(
                doubtful[0],
                "this could be a blank line or a row of empty cells: "
                "delete it, write o in each cell, or add a size line",
            )
        return _even(unpadded or [(line, line.cells) for line in lines])

    assert size_line.size is not None
    cropped = _cropped(lines, size_line)
    for rows in (unpadded, cropped):
        if rows and {(len(rows), len(cells)) for _, cells in rows} == {size_line.size}:
            return _even(rows, size_line.size[1])
    raise _size_mismatch(size_line, _even(unpadded or cropped, size_line.size[1]))


def _without_padding(lines: list[Line]) -> Rows:
    """The rows less their empty outer fields, if the file writes its empty cells out."""
    written_out = any(
        cell.lower() in EMPTY_SYMBOLS or cell == "0" for line in lines for cell in line.cells
    )
    if not written_out:
        return []
    margin = min(map(_leading_gap, lines))
    indented = lines[0].separator == "\t" and len({len(line.cells) for line in lines}) > 1
    rows = [
        (line, _trimmed(line.cells[_leading_gap(line) if indented else margin :])) for line in lines
    ]
    if all(all(cells) and len(cells) == len(rows[0][1]) for _, cells in rows):
        return rows
    return []


def _cropped(lines: list[Line], size_line: Line) -> Rows:
    """The rows less the empty fields that lie outside the size given."""
    assert size_line.size is not None
    height, width = size_line.size
    margin = min([_leading_gap(size_line), *map(_leading_gap, lines)])
    rows = [(line, _trimmed(line.cells[margin:], width)) for line in lines]
    if rows and rows[0][0].is_hollow and not rows[-1][0].is_hollow:
        first = next(place for place, (line, _) in enumerate(rows) if not line.is_hollow)
        return rows[min(first, max(0, len(rows) - height)) :]
    while len(rows) > height and rows[-1][0].is_hollow:
        rows.pop()
    return rows


def _leading_gap(line: Line) -> int:
    return next((place for place, cell in enumerate(line.cells) if cell), len(line.cells))


def _trimmed(cells: list[str], keep: int = 0) -> list[str]:
    end = len(cells)
    while end > keep and not cells[end - 1]:
        end -= 1
    return cells[:end]


def _even(rows: Rows, expected: int | None = None) -> Rows:
    widths = Counter(len(cells) for _, cells in rows)
    plain_widths = {len(cells) for line, cells in rows if not line.hash_may_be_cell}
    for line, cells in rows:
        if line.hash_may_be_cell and len(cells) != expected and len(cells) not in plain_widths:
            raise BadLine(line, HASH_IS_NO_CELL)
    width = expected if expected in widths else max(widths, key=widths.__getitem__, default=0)
    for place, (line, cells) in enumerate(rows):
        if len(cells) > MAX_SIDE or place >= MAX_SIDE:
            raise BadLine(line, f"the board is too large: the limit is {MAX_SIDE} cells a side")
        if len(cells) != width:
            raise BadLine(
                line,
                f"{counted(len(cells), 'cell')} where the other rows have {width}: "
                "make every row as long",
            )
    return rows


def _size_mismatch(size_line: Line, rows: Rows) -> BadLine:
    assert size_line.size is not None
    height, width = size_line.size
    if max(height, width) > MAX_SIDE:
        return BadLine(size_line, f"{height}x{width} is over the limit of {MAX_SIDE} cells a side")
    if not rows:
        return BadLine(size_line, "a size line, but no rows follow it")
    has_height, has_width = len(rows), len(rows[0][1])
    says, has = (counted(height, "row"), has_height)
    if height == has_height:
        says, has = (counted(width, "column"), has_width)
    return BadLine(
        size_line,
        f"the size line says {says}, but the board has {has}: "
        f"write '{has_height} {has_width}', or mend the rows",
    )
