"""Describes cells, rows and columns in words, for a screen reader.

Read aloud, "the 1, 2 3" would be three bare numbers, so a word always separates what a cell shows
from where it is: "the 1 at 2 3".
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from game.model.digging import UnfinishedNumber, unfinished_number, unfinished_numbers
from game.model.grid import Cell, Line
from game.model.move import Note
from game.model.position import COVERED, Face, FaceKind, Position
from game.model.setup import Rules
from game.model.words import cell_text, counted, line_text, listed
from game.solver.proof.sentences import spelled
from game.view.figures import is_dull, variant_of

_MOST_SPOKEN = 24  # cells or numbers in one answer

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
    if face.kind is FaceKind.OPEN:
        words = "an 8" if face.traps == 8 else f"a {face.traps}"
        if face.buried:
            words += f" with {spelled(face.buried, 'treasure')} buried near"
        if face.treasure:
            words += " on a dug treasure"
        return words
    if face.treasure and face.kind is FaceKind.COVERED:
        return "missed treasure"
    if face.note:
        return f"covered and noted as {_meaning_of(face.note, rules)}"
    return str(face.kind)


def _meaning_of(note: Note, rules: Rules) -> str:
    if note is Note.PLAIN:
        return variant_of(rules).plain_note
    return "safe" if note is Note.SAFE else f"group {note.upper()}"  # "a" is read as the article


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
    """Yield what each unfinished number needs (of many, the nearest), and then each line.

    Where treasure is counted, the clues that need nothing are summed up, as dull ground is drawn.
    """

    def distance(index: int) -> int:
        row, col = position.grid.cell(index)
        return abs(row - near[0]) + abs(col - near[1])

    numbers = []
    empty: set[int] = set()
    for number in unfinished_numbers(position):
        needs_nothing = number.need == 0 and position.face(number.at).buried == 0
        if position.rules.counts_treasure and needs_nothing:
            empty.update(number.covered)
        else:
            numbers.append(number)
    nearest = sorted(numbers, key=lambda number: distance(number.at))[:_MOST_SPOKEN]
    for number in sorted(nearest, key=lambda number: number.at):
        yield _need_sentence(position, number)
    if len(numbers) > _MOST_SPOKEN:
        yield f"And {len(numbers) - _MOST_SPOKEN} more, further from the cursor."
    if empty:
        cells = _cell_list(position, sorted(empty, key=distance)[:_MOST_SPOKEN])
        if len(empty) > _MOST_SPOKEN:
            cells += f", or at {len(empty) - _MOST_SPOKEN} more"
        yield f"The other numbers need nothing, so if your marks hold, nothing lies at {cells}."
    elif not numbers:
        yield "No number has a covered cell beside it." if position.opened else "Nothing is open."
    yield from _line_needs(position)


def _line_needs(position: Position) -> Iterator[str]:
    """Yield each line's total, with the cells of it that are not dull, and then the lines at 0."""
    totals = position.line_totals
    finished = [line for line, total in totals.items() if not total]
    for line, total in totals.items():
        if total:
            covered = [at for at in position.grid.line(line) if position.cells[at] == COVERED]
            places = [at for at in covered if not is_dull(position, at)]
            where = _among(position, places) if places else "under your marks"
            yield f"{line_text(line).capitalize()} needs {spelled(total, 'treasure')} {where}."
    if finished:
        yield f"No treasure is left in {listed(list(map(line_text, finished)), 'or')}."


def spoken_totals(totals: Mapping[Line, int], besides: Mapping[Line, int]) -> str:
    """Say the totals that differ from those already heard."""
    return " ".join(
        f"{line_text(line).capitalize()} has {spelled(total, 'treasure')} left."
        for line, total in totals.items()
        if besides.get(line) != total
    )


def spoken_marks(position: Position) -> Iterator[str]:
    marked = (
        f"Marked: {_cell_list(position, position.marks)}" if position.marks else "Nothing is marked"
    )
    yield f"{marked}. You have {counted(position.traps_left, 'mark')} left."
    for note in Note:
        noted = [index for index in position.notes if position.face(index).note is note]
        if noted:
            yield f"Noted as {_meaning_of(note, position.rules)}: {_cell_list(position, noted)}."


def spoken_line(position: Position, line: Line) -> str:
    """Describe a row or column, after any total. A stretch that reads the same is said once."""
    crossing = "column" if line[0] == "row" else "row"
    faces = [position.face(index) for index in position.grid.line(line)]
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
    name = line_text(line).capitalize()
    if line in position.line_totals:
        name += f", with {spelled(position.line_totals[line], 'treasure')} still buried"
    return f"{name}, {'; '.join(parts)}."


def spoken_around(position: Position, cell: Cell) -> str:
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
    needs = spelled(number.need, "trap" if number.need == face.traps else "more trap")
    if position.rules.counts_treasure:
        needs += f" and {spelled(face.buried, 'treasure')}"
    return f"{subject} needs {needs} {_among(position, number.covered)}."


def _among(position: Position, indexes: Sequence[int]) -> str:
    return f"{'at' if len(indexes) == 1 else 'among'} {_cell_list(position, indexes)}"


def _cell_list(position: Position, indexes: Iterable[int]) -> str:
    return listed([cell_text(position.grid.cell(index)) for index in sorted(indexes)])
