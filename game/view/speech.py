"""Cells and rows in words, for a screen reader.

By ear, a cell's number would run into the next row and column, so a word always parts them.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from game.model.grid import Cell
from game.model.places import UnfinishedNumber, unfinished_number, unfinished_numbers
from game.model.position import Face, FaceKind, Position
from game.model.words import cell_text, listed
from game.solver.proof.sentences import spelled

_MOST_SPOKEN = 24

_COMPASS = (
    ("above left", "above", "above right"),
    ("left", "", "right"),
    ("below left", "below", "below right"),
)


def spoken_cell(face: Face) -> str:
    if face.kind is FaceKind.OPEN:
        buried = f" with {spelled(face.buried, 'treasure')} buried near" if face.buried else ""
        return f"a {face.traps}{buried}{' on a dug treasure' if face.treasure else ''}"
    if face.treasure and face.kind is FaceKind.COVERED:
        return "missed treasure"
    return "covered and noted" if face.noted else face.kind.value


def _at(position: Position, index: int) -> str:
    return f"At {cell_text(position.grid.cell(index))}, {spoken_cell(position.face(index))}."


def _places(position: Position, indexes: Iterable[int]) -> str:
    return listed([cell_text(position.grid.cell(index)) for index in indexes])


def spoken_opening(position: Position, opened: Sequence[int]) -> str:
    """Of what a move uncovered, the new edge: the cells that still have covered neighbours."""
    edge = [index for index in sorted(opened) if unfinished_number(position, index)]
    if not edge:
        return "Nothing covered is beside them."
    more = f" And {len(edge) - _MOST_SPOKEN} more: type 'todo'." if edge[_MOST_SPOKEN:] else ""
    return f"The new edge: {' '.join(_at(position, index) for index in edge[:_MOST_SPOKEN])}{more}"


def spoken_todo(position: Position, near: Cell) -> Iterator[str]:
    """In reading order. Of a great many, those nearest the cursor."""
    numbers = unfinished_numbers(position)

    def distance(number: UnfinishedNumber) -> int:
        row, col = position.grid.cell(number.at)
        return abs(row - near[0]) + abs(col - near[1])

    for number in sorted(sorted(numbers, key=distance)[:_MOST_SPOKEN]):
        yield _spoken_need(position, number)
    if numbers[_MOST_SPOKEN:]:
        yield f"And {len(numbers) - _MOST_SPOKEN} more, further from the cursor."
    if not numbers:
        yield "No number has a covered cell beside it." if position.opened else "Nothing is open."


def _spoken_need(position: Position, number: UnfinishedNumber) -> str:
    face, cells = position.face(number.at), _places(position, number.covered)
    name = f"The {face.traps} at {_places(position, [number.at])}"
    if number.need < 0:
        return f"{name} has {spelled(-number.need, 'mark')} too many around it."
    needs = spelled(number.need, "trap" if number.need == face.traps else "more trap")
    if position.rules.counts_treasure:
        needs += f" and {spelled(face.buried, 'treasure')}"
    return f"{name} needs {needs} {'at' if len(number.covered) == 1 else 'among'} {cells}."


def spoken_line(position: Position, number: int, *, is_row: bool) -> str:
    """A row or a column, with runs of like cells said once."""
    grid = position.grid
    if is_row:
        name, other, cells = "Row", "column", [(number, col) for col in range(grid.cols)]
    else:
        name, other, cells = "Column", "row", [(row, number) for row in range(grid.rows)]
    words = [spoken_cell(position.face_at(cell)) for cell in cells]
    parts = []
    for word, run in groupby(range(len(words)), key=words.__getitem__):
        first, *rest = run
        where = f"{other}s {first} to {rest[-1]}" if rest else f"{other} {first}"
        parts.append(f"{where}: {'each ' if rest and word.startswith('a ') else ''}{word}")
    return f"{name} {number}, {'; '.join(parts)}."


def spoken_around(position: Position, cell: Cell) -> str:
    grid = position.grid
    number = unfinished_number(position, grid.index(cell))
    parts = [_spoken_need(position, number) if number else _at(position, grid.index(cell))]
    for row, names in enumerate(_COMPASS, cell[0] - 1):
        for col, name in enumerate(names, cell[1] - 1):
            if name and (row, col) in grid:
                word = spoken_cell(position.face_at((row, col)))
                parts.append(f"{name.capitalize()}, {row} {col}: {word}.")
    return " ".join(parts)
