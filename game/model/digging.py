"""Digging, marking and chording: what they do, how to take them back, and where they are due.

Each `..._refusal` function returns the reason that a move can do nothing at a cell, as a
message for the player, or None if the move can be played.
"""

from collections.abc import Sequence
from typing import NamedTuple

from game.model.board import TRAP, TREASURE, Board
from game.model.grid import Cell, flag_table
from game.model.move import Action, Move, Note
from game.model.position import COVERED, IS_OPEN, MARKED, TRAP_DUG, Position, Status
from game.model.words import cell_text, counted

_IS_COVERED = flag_table(COVERED)


def dig_refusal(position: Position, index: int) -> str | None:
    state = position.cells[index]
    if state == COVERED:
        return None
    if state == MARKED:
        return f"{_where(position, index)} is marked as a trap. Unmark it before you dig."
    return f"{_where(position, index)} is already open."


def mark_refusal(position: Position, index: int) -> str | None:
    state = position.cells[index]
    if state == MARKED:
        return f"{_where(position, index)} is already marked."
    if state != COVERED:
        return f"{_where(position, index)} is already open."
    if not position.traps_left:
        return "No marks left: there are only as many marks as traps."
    return None


def mark_around_refusal(position: Position, index: int) -> str | None:
    where = _where(position, index)
    number = position.cells[index]
    covered = len(position.neighbours_in_state(index, COVERED))
    marks = len(position.neighbours_in_state(index, MARKED))
    need = number - marks
    if need < 0:
        return f"The {number} at {where} has {counted(-need, 'mark')} too many around it."
    if need == 0:
        return f"The {number} at {where} needs no more marks."
    if need != covered:
        return (
            f"Not marked: the {number} at {where} needs {counted(need, 'more trap')}, "
            f"but touches {counted(covered, 'covered cell')}."
        )
    if need > position.traps_left:
        return (
            f"Not marked: that takes {counted(need, 'mark')}, and you have {position.traps_left}."
        )
    return None


def number_to_mark_around(position: Position, move: Move, cursor: Cell) -> int | None:
    """If the move is a mark on an open number, return that cell's index."""
    cell = move.cell or cursor
    if move.action is not Action.MARK or position.is_over or cell not in position.grid:
        return None
    index = position.grid.index(cell)
    return index if _is_open(position, index) else None


def marks_around(position: Position, move: Move, cursor: Cell) -> list[Move]:
    """Return the marks that a person means by a mark on an open number. Often there are none."""
    index = number_to_mark_around(position, move, cursor)
    if index is None or mark_around_refusal(position, index):
        return []
    covered = position.neighbours_in_state(index, COVERED)
    return [Move(Action.MARK, position.grid.cell(neighbour)) for neighbour in covered]


def unmark_refusal(position: Position, index: int) -> str | None:
    if index not in position.marks:
        return f"{_where(position, index)} is not marked."
    return None


def chord_refusal(position: Position, index: int) -> str | None:
    if not position.rules.allows_chord:
        return f"There is no chord in a {position.rules}: dig only where the treasure is."
    where = _where(position, index)
    if not _is_open(position, index):
        return f"{where} is not open. A chord starts from an open number."
    if not position.neighbours_in_state(index, COVERED):
        return f"Nothing is left to dig around {where}."
    number = position.cells[index]
    marks = len(position.neighbours_in_state(index, MARKED))
    if marks != number:
        return (
            f"The {number} at {where} has {counted(marks, 'mark')} around it. "
            f"It needs exactly {number} before you can dig the rest."
        )
    return None


def note_refusal(position: Position, index: int) -> str | None:
    if _is_open(position, index):
        return f"{_where(position, index)} is already open."
    return None


def _is_open(position: Position, index: int) -> bool:
    return position.cells[index] < COVERED


def _where(position: Position, index: int) -> str:
    return cell_text(position.grid.cell(index))


def targets(position: Position, move: Move) -> list[int]:
    """Return the index of each cell that a move would dig, not counting any cascade."""
    if move.cell is None or position.is_over:
        return []
    index = position.grid.index(move.cell)
    if move.action is Action.DIG and not dig_refusal(position, index):
        return [index]
    if move.action is Action.CHORD and not chord_refusal(position, index):
        return position.neighbours_in_state(index, COVERED)
    return []


def dig(position: Position, board: Board, indexes: list[int]) -> list[int]:
    """Dig covered cells, and end the game if that wins or loses it.

    Return the index of every cell that was uncovered, including those that a cascade opened.
    """
    is_first_dig = position.opened == 0
    if is_first_dig:
        position.survey(board)
    contents = board.contents
    traps_hit = []
    safe = []
    for index in indexes:
        if contents[index] == TRAP:
            position.cells[index] = TRAP_DUG
            traps_hit.append(index)
        else:
            safe.append(index)
    newly_open = _open_with_cascade(position, board, safe)
    found = [index for index in newly_open if contents[index] == TREASURE]
    if position.rules.miss_points and safe and not found and not is_first_dig:
        position.misses.add(safe[0])  # a hunt has no chord, so a move digs only one cell
    if position.rules.counts_treasure:
        for index in newly_open:
            position.treasure_numbers[index] = board.treasure_numbers[index]
    position.opened += len(newly_open)
    position.found.update(found)
    if traps_hit:
        finish(position, board, Status.LOST)
    elif _goal_reached(position):
        finish(position, board, Status.WON)
    return traps_hit + newly_open


def _open_with_cascade(position: Position, board: Board, safe: list[int]) -> list[int]:
    """Open these cells, and the covered neighbours of every 0 opened. Return them all."""
    cells = position.cells
    numbers = board.numbers
    for index in safe:
        cells[index] = numbers[index]
    opened = safe.copy()
    for index in opened:  # the loop also visits what it appends
        if numbers[index] == 0:
            # The array has a margin that is never COVERED, so no step can leave the board.
            for offset in position.grid.offsets:
                neighbour = index + offset
                if cells[neighbour] == COVERED:
                    cells[neighbour] = numbers[neighbour]
                    opened.append(neighbour)
    return opened


def _goal_reached(position: Position) -> bool:
    if position.treasures:
        return not position.treasures_left
    return not position.safe_left


def cover(position: Position, indexes: Sequence[int]) -> None:
    """Take back the dig that uncovered these cells. If it ended the game, play goes on."""
    for index in indexes:
        if position.cells[index] != TRAP_DUG:  # `opened` counts only safe cells
            position.opened -= 1
        position.cells[index] = COVERED
        position.treasure_numbers[index] = 0
    position.found.difference_update(indexes)
    position.misses.difference_update(indexes)
    position.status = Status.PLAYING
    position.revealed = None


def toggle_mark(position: Position, index: int) -> None:
    if index in position.marks:
        position.marks.remove(index)
        position.cells[index] = COVERED
    else:
        position.marks.add(index)
        position.cells[index] = MARKED


def toggle_note(position: Position, index: int, note: Note) -> None:
    """Put a note on a cell in place of any other, or take it off if it is there already."""
    if position.notes.get(index) is note:
        del position.notes[index]
    else:
        position.notes[index] = note


def finish(position: Position, board: Board, status: Status) -> None:
    position.status = status
    position.revealed = board


class UnfinishedNumber(NamedTuple):
    """An open cell that has neighbours which are neither open nor marked."""

    at: int  # its index
    need: int  # its number less the marks around it; negative if there are too many marks
    covered: list[int]


def unfinished_number(position: Position, index: int) -> UnfinishedNumber | None:
    state = position.cells[index]
    if not IS_OPEN[state]:
        return None
    covered = position.neighbours_in_state(index, COVERED)
    if not covered:
        return None
    marks = position.neighbours_in_state(index, MARKED)
    need = state - len(marks)  # an open cell's state is its number
    return UnfinishedNumber(index, need, covered)


def unfinished_numbers(position: Position) -> list[UnfinishedNumber]:
    # Two quick passes over the whole board find the few cells that are worth a closer look.
    is_open = position.cells.translate(IS_OPEN)
    covered_around = position.grid.count_around(position.cells.translate(_IS_COVERED))
    numbers = (
        unfinished_number(position, index)
        for index, count in enumerate(covered_around)
        if count and is_open[index]
    )
    return [number for number in numbers if number is not None]


def places_to_work(position: Position, start: Cell) -> list[Cell]:
    """Return where Tab stops: the unmarked cells beside open ground, nearest to `start` first.

    It must not read the numbers, or Tab would point out the traps and win the game by itself.
    """
    grid = position.grid
    open_around = grid.count_around(position.cells.translate(IS_OPEN))
    places = {
        grid.cell(index)
        for index, count in enumerate(open_around)
        if count and position.cells[index] == COVERED
    }

    def distance(cell: Cell) -> int:
        return abs(cell[0] - start[0]) + abs(cell[1] - start[1])

    return sorted(places - {start}, key=lambda cell: (distance(cell), cell))
