"""Describes cells, rows and columns in words, for a screen reader.

A cell is written as its row and column, such as "2 3". Read aloud, "the 1, 2 3" would be three
bare numbers, so a word always separates what a cell shows from where it is: "the 1 at 2 3".

An *unfinished number* is an open cell with neighbours that are neither open nor marked. Its `need`
is its number less the marks around it. In a hunt, an open cell also counts the treasures that are
still `buried` around it. An *index* names a cell by its offset in the board's flat array.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from game.model.grid import Cell
from game.model.places import UnfinishedNumber, unfinished_number, unfinished_numbers
from game.model.position import Face, FaceKind, Position
from game.model.setup import Rules
from game.model.words import cell_text, counted, listed
from game.solver.proof.sentences import spelled
from game.view.variants import variant_of

_MOST_SPOKEN = 24  # cells in one answer

_DIRECTIONS = {  # by the step down and the step across
    (-1, -1): "Above left",
    (-1, 0): "Above",
    (-1, 1): "Above right",
    (0, -1): "Left",
    (0, 1): "Right",
    (1, -1): "Below left",
    (1, 0): "Below",
    (1, 1): "Below right",
}


def spoken_cell(face: Face, rules: Rules) -> str:
    """Return a phrase that says what a cell shows."""
    if face.kind is FaceKind.OPEN:
        words = "an 8" if face.traps == 8 else f"a {face.traps}"
        if face.buried:
            words += f" with {spelled(face.buried, 'treasure')} buried near"
        if face.treasure:
            words += " on a dug treasure"
        return words
    if face.treasure and face.kind is FaceKind.COVERED:
        return "missed treasure"  # shown only once the game is over
    if face.noted:
        return variant_of(rules).noted_cell_words
    return str(face.kind)  # such as "covered" or "marked"


def spoken_opening(position: Position, opened: Sequence[int]) -> str:
    """Describe the unfinished numbers among the cells that have just been opened."""
    edge = [index for index in sorted(opened) if unfinished_number(position, index)]
    if not edge:
        return "Nothing covered is beside them."
    sentences = [_cell_sentence(position, index) for index in edge[:_MOST_SPOKEN]]
    if len(edge) > _MOST_SPOKEN:
        sentences.append(f"And {len(edge) - _MOST_SPOKEN} more: type 'todo'.")
    return f"The new edge: {' '.join(sentences)}"


def spoken_todo(position: Position, near: Cell) -> Iterator[str]:
    """Yield what each unfinished number needs, in reading order.

    If there are too many to listen to, only those closest to `near` are given. In a hunt, the
    numbers that need nothing are left out, and one line names the empty cells around them.
    """
    near_row, near_col = near

    def distance(index: int) -> int:
        row, col = position.grid.cell(index)
        return abs(row - near_row) + abs(col - near_col)

    numbers = []
    ruled_out: set[int] = set()
    for number in unfinished_numbers(position):
        needs_nothing = number.need == 0 and position.face(number.at).buried == 0
        if position.rules.counts_treasure and needs_nothing:
            ruled_out.update(number.covered)
        else:
            numbers.append(number)
    nearest = sorted(numbers, key=lambda number: distance(number.at))[:_MOST_SPOKEN]
    for number in sorted(nearest, key=lambda number: number.at):
        yield _need_sentence(position, number)
    if len(numbers) > _MOST_SPOKEN:
        yield f"And {len(numbers) - _MOST_SPOKEN} more, further from the cursor."
    if ruled_out:
        cells = _short_cell_list(position, sorted(ruled_out, key=distance))
        yield f"The other numbers need nothing, so if your marks hold, nothing lies at {cells}."
    elif not numbers:
        yield "No number has a covered cell beside it." if position.opened else "Nothing is open."


def spoken_marks(position: Position) -> Iterator[str]:
    """Yield a sentence that lists the player's marks, and one for any pencil notes."""
    marks_left = f"You have {counted(position.traps_left, 'mark')} left."
    if position.marks:
        yield f"Marked: {_cell_list(position, sorted(position.marks))}. {marks_left}"
    else:
        yield f"Nothing is marked. {marks_left}"
    # A note stays in `notes` when its cell is opened or marked, but is then no longer shown.
    notes = sorted(index for index in position.notes if position.face(index).noted)
    if notes:
        meaning = " as having no treasure" if position.rules.counts_treasure else ""
        yield f"Noted{meaning}: {_cell_list(position, notes)}."


def spoken_line(position: Position, coordinate: int, *, is_row: bool) -> str:
    """Describe one row or column. A stretch of cells that read the same is described once."""
    grid = position.grid
    if is_row:
        name = "Row"
        crossing = "column"
        faces = [position.face_at((coordinate, col)) for col in range(grid.cols)]
    else:
        name = "Column"
        crossing = "row"
        faces = [position.face_at((row, coordinate)) for row in range(grid.rows)]
    phrases = [spoken_cell(face, position.rules) for face in faces]
    parts = []
    for phrase, stretch in groupby(range(len(phrases)), key=lambda along: phrases[along]):
        first, *rest = stretch
        if not rest:
            parts.append(f"{crossing} {first}: {phrase}")
        elif faces[first].kind is FaceKind.OPEN:
            parts.append(f"{crossing}s {first} to {rest[-1]}: each {phrase}")
        else:
            parts.append(f"{crossing}s {first} to {rest[-1]}: {phrase}")
    return f"{name} {coordinate}, {'; '.join(parts)}."


def spoken_around(position: Position, cell: Cell) -> str:
    """Describe a cell, and then each of its neighbours."""
    row, col = cell
    index = position.grid.index(cell)
    number = unfinished_number(position, index)
    sentences = [_need_sentence(position, number) if number else _cell_sentence(position, index)]
    for (down, across), direction in _DIRECTIONS.items():
        neighbour = (row + down, col + across)
        if neighbour in position.grid:
            phrase = spoken_cell(position.face_at(neighbour), position.rules)
            sentences.append(f"{direction}, {cell_text(neighbour)}: {phrase}.")
    return " ".join(sentences)


def _cell_sentence(position: Position, index: int) -> str:
    phrase = spoken_cell(position.face(index), position.rules)
    return f"At {_cell_list(position, [index])}, {phrase}."


def _need_sentence(position: Position, number: UnfinishedNumber) -> str:
    face = position.face(number.at)
    subject = f"The {face.traps} at {_cell_list(position, [number.at])}"
    if number.need < 0:
        return f"{subject} has {spelled(-number.need, 'mark')} too many around it."
    # The template for the classic rules leaves out the treasures.
    needs = variant_of(position.rules).needs_template.format(
        traps=spelled(number.need, "trap" if number.need == face.traps else "more trap"),
        treasures=spelled(face.buried, "treasure"),
    )
    preposition = "at" if len(number.covered) == 1 else "among"
    return f"{subject} needs {needs} {preposition} {_cell_list(position, number.covered)}."


def _short_cell_list(position: Position, indexes: Sequence[int]) -> str:
    """Name the first _MOST_SPOKEN of these cells, in reading order, and count the rest."""
    cells = _cell_list(position, sorted(indexes[:_MOST_SPOKEN]))
    if len(indexes) > _MOST_SPOKEN:
        return f"{cells}, or at {len(indexes) - _MOST_SPOKEN} more"
    return cells


def _cell_list(position: Position, indexes: Iterable[int]) -> str:
    return listed([cell_text(position.grid.cell(index)) for index in indexes])
