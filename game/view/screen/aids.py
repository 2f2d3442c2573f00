"""What the screen works out for the player, so that it need not be worked out at every move.

All of it follows from the position and the player's own marks. None of it reads the layout, so a
wrong mark fades a number just as a right one does.
"""

from typing import NamedTuple

from game.model.position import COVERED, MARKED, FaceKind, Position
from game.view.variants import variant_of


class Aids(NamedTuple):
    """What is drawn on a cell besides its face."""

    finished: bool = False  # a number that has all its marks, and no treasure buried beside it
    overmarked: bool = False  # an open cell with more marks around it than its number
    miss: bool = False  # the player dug here in a hunt, and found no treasure
    dull: bool = False  # covered ground that cannot hold a treasure


NO_AIDS = Aids()


def aids_at(position: Position, index: int) -> Aids:
    face = position.face(index)
    if face.kind is FaceKind.OPEN:
        marks = len(position.neighbours_in_state(index, MARKED))
        return Aids(
            finished=marks == face.traps and not face.buried,
            overmarked=marks > face.traps,
            miss=index in position.misses,
        )
    if position.is_over or not variant_of(position.rules).has_gold_numbers:
        return NO_AIDS
    neighbours = (index + step for step in position.grid.offsets)
    open_faces = (position.face(other) for other in neighbours if position.cells[other] < COVERED)
    return Aids(dull=any(not other.buried for other in open_faces))
