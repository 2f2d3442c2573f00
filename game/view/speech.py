"""Cells and rows in words, for a screen reader."""

from collections.abc import Sequence
from itertools import groupby

from game.model.grid import Cell
from game.model.position import Kind, Position
from game.model.words import place

_MOST_CELLS_SPOKEN = 12

_COMPASS = (
    ("above left", "above", "above right"),
    ("left", "", "right"),
    ("below left", "below", "below right"),
)


def spoken_cell(position: Position, index: int) -> str:
    face = position.face(index)
    if face.kind is Kind.OPEN:
        return f"{face.traps} with treasure" if face.treasure else str(face.traps)
    return "missed treasure" if face.treasure and face.kind is Kind.COVERED else face.kind.value


def spoken_opening(position: Position, opened: Sequence[int]) -> str:
    """What a move uncovered: each cell, or for a wide opening where it lies."""
    grid = position.grid
    if len(opened) > _MOST_CELLS_SPOKEN:
        rows, cols = zip(*map(grid.cell, opened), strict=True)
        return f"They lie in rows {min(rows)} to {max(rows)}, columns {min(cols)} to {max(cols)}."
    return " ".join(
        f"{place(grid.cell(index))} is {spoken_cell(position, index)}." for index in sorted(opened)
    )


def spoken_line(position: Position, number: int, *, is_row: bool) -> str:
    """A row or a column, with runs of like cells said once."""
    grid = position.grid
    cells = (
        [(number, col) for col in range(grid.cols)]
        if is_row
        else [(row, number) for row in range(grid.rows)]
    )
    name, other = ("Row", "column") if is_row else ("Column", "row")
    words = [spoken_cell(position, grid.index(cell)) for cell in cells]
    parts = []
    for word, run in groupby(range(len(words)), key=words.__getitem__):
        first, *rest = run
        where = f"{other}s {first} to {rest[-1]}" if rest else f"{other} {first}"
        parts.append(f"{where}: {'each ' if rest and word[0].isdigit() else ''}{word}")
    return f"{name} {number}, {'; '.join(parts)}."


def spoken_around(position: Position, cell: Cell) -> str:
    grid = position.grid
    parts = [f"{place(cell)} is {spoken_cell(position, grid.index(cell))}."]
    for row, names in enumerate(_COMPASS, cell[0] - 1):
        for col, name in enumerate(names, cell[1] - 1):
            if name and (row, col) in grid:
                word = spoken_cell(position, grid.index((row, col)))
                parts.append(f"{name.capitalize()}, {row} {col}: {word}.")
    return " ".join(parts)
