"""Where there is still work to do, going by the numbers and the player's own marks."""

from typing import NamedTuple

from game.model.grid import Cell
from game.model.position import COVERED, IS_OPEN, MARKED, Position


class UnfinishedNumber(NamedTuple):
    """An open cell that has covered neighbours."""

    at: int
    need: int  # traps not yet marked; negative if there are too many marks
    covered: list[int]


def unfinished_number(position: Position, index: int) -> UnfinishedNumber | None:
    number = position.cells[index]
    if number < COVERED and (covered := position.neighbours_in_state(index, COVERED)):
        return UnfinishedNumber(
            index, number - len(position.neighbours_in_state(index, MARKED)), covered
        )
    return None


def unfinished_numbers(position: Position) -> list[UnfinishedNumber]:
    """In reading order."""
    cells = position.cells
    is_open = cells.translate(IS_OPEN)
    touching = position.grid.count_around(bytes(state == COVERED for state in cells))
    edge = (index for index, count in enumerate(touching) if count and is_open[index])
    return [number for index in edge if (number := unfinished_number(position, index))]


def places_to_work(position: Position, start: Cell) -> list[Cell]:
    """The numbers that can be chorded and the covered cells beside the others, nearest first.

    The nearest that the player's marks already settle leads, as it is likeliest to be wanted.
    """
    places, settled = set(), set()
    for number in unfinished_numbers(position):
        can_chord = not number.need and position.rules.allows_chord
        cells = [number.at] if can_chord else number.covered
        places.update(cells)
        if can_chord or number.need == len(number.covered):
            settled.update(cells)

    def distance(cell: Cell) -> tuple[int, Cell]:
        return abs(cell[0] - start[0]) + abs(cell[1] - start[1]), cell

    ordered = sorted(set(map(position.grid.cell, places)) - {start}, key=distance)
    lead = [cell for cell in ordered if position.grid.index(cell) in settled][:1]
    return list(dict.fromkeys([*lead, *ordered]))
