"""Where a player still has work to do. No solver is asked, so nothing is given away."""

from typing import NamedTuple

from game.model.grid import Cell, flag_table
from game.model.position import COVERED, IS_OPEN, MARKED, Position

_IS_COVERED = flag_table(COVERED)


class UnfinishedNumber(NamedTuple):
    """An open cell that has neighbours which are neither open nor marked."""

    at: int  # its index
    need: int  # its number less the marks around it; negative if there are too many marks
    covered: list[int]  # the indexes of its neighbours that are neither open nor marked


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
