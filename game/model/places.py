"""Finds where a player still has work to do, for the cursor's jumps and for spoken summaries.

This goes by the open numbers and the player's own marks, right or wrong. It uses no solver, so
it gives nothing away.

A `Cell` is a row and a column. An *index* names a cell by its offset in `Position.cells`, which has
a byte for each cell: its number if it is open, or else a state such as COVERED or MARKED.
"""

from typing import NamedTuple

from game.model.grid import Cell, flag_table
from game.model.position import COVERED, IS_OPEN, MARKED, Position

# Like IS_OPEN, this is a table for `bytes.translate`. It turns COVERED into 1, and all else into 0.
_IS_COVERED = flag_table(COVERED)


class UnfinishedNumber(NamedTuple):
    """An open cell that has neighbours which are neither open nor marked."""

    at: int  # its index
    need: int  # its number less the marks around it; negative if there are too many marks
    covered: list[int]  # the indexes of its neighbours that are neither open nor marked


def unfinished_number(position: Position, index: int) -> UnfinishedNumber | None:
    """Return the unfinished number at an index, or None if that cell is not one."""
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
    """Return all the unfinished numbers, in reading order."""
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
    """Return the cells that the cursor might usefully jump to from `start`, nearest first.

    They are the numbers that can be chorded, and the covered neighbours of the other unfinished
    numbers. (A chord digs the rest of the neighbours of a number that has all its marks.)

    The nearest *obvious* cell is moved to the front, as it is likeliest to be wanted. A cell is
    obvious if it can be chorded, or if it is beside a number that needs all its covered neighbours
    to be traps.
    """
    grid = position.grid
    places: set[Cell] = set()
    obvious: set[Cell] = set()
    for number in unfinished_numbers(position):
        can_chord = number.need == 0 and position.rules.allows_chord
        indexes = [number.at] if can_chord else number.covered
        places.update(map(grid.cell, indexes))
        if can_chord or number.need == len(number.covered):
            obvious.update(map(grid.cell, indexes))

    def distance(cell: Cell) -> int:
        return abs(cell[0] - start[0]) + abs(cell[1] - start[1])

    ordered = sorted(places - {start}, key=lambda cell: (distance(cell), cell))
    nearest_obvious = next((cell for cell in ordered if cell in obvious), None)
    if nearest_obvious is not None:
        ordered.remove(nearest_obvious)
        ordered.insert(0, nearest_obvious)
    return ordered
