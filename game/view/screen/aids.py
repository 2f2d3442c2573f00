"""Visual aids: what the screen works out about a cell, to save the player the counting.

Aids follow from what the player can see, and never from where the traps really are. So a wrong
mark (a flag) makes a number look finished just as a right one does.

In a *hunt*, an open cell also has a treasure number, `face.buried`: the treasures still buried
around it. Under other rules `face.buried` is always 0.
"""

from typing import NamedTuple

from game.model.position import COVERED, MARKED, FaceKind, Position
from game.view.variants import variant_of


class Aids(NamedTuple):
    """What is drawn on a cell besides its own number or symbol."""

    finished: bool = False  # a number that has all its marks, and no treasure buried beside it
    overmarked: bool = False  # an open cell with more marks around it than its number
    miss: bool = False  # the player dug here in a hunt, and found no treasure
    dull: bool = False  # covered ground that cannot hold a treasure


NO_AIDS = Aids()


def aids_at(position: Position, index: int) -> Aids:
    """Return the aids for the cell at this index of the board's flat array."""
    face = position.face(index)
    if face.kind is FaceKind.OPEN:
        marks = len(position.neighbours_in_state(index, MARKED))
        return Aids(
            finished=marks == face.traps and not face.buried,
            overmarked=marks > face.traps,
            miss=index in position.misses,
        )
    if position.is_over or not variant_of(position.rules).has_treasure_numbers:
        return NO_AIDS
    treasure_numbers = (position.face(other).buried for other in open_neighbours(position, index))
    return Aids(dull=0 in treasure_numbers)


def open_neighbours(position: Position, index: int) -> list[int]:
    """Return the indexes of the open cells around this one."""
    neighbours = (index + step for step in position.grid.offsets)
    # `position.cells` holds 0 to 8 for an open cell, and COVERED or more for any other.
    return [other for other in neighbours if position.cells[other] < COVERED]
