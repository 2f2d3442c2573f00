"""Sets of cells as ints with one bit a cell, for logic that runs on the whole board at once.

A board is stored row by row in one flat array, with a margin of unused entries round it. A cell's
*index* is where it lies in that array (game/model/grid.py has a diagram), and an *offset* is the
difference between two indexes.

Bit N of a set stands for the cell whose index is N. So `a | b` is a union, `a & b` an intersection
and `a & ~b` a difference. `a ^ b` is the difference too, and quicker, where `b` is known to lie
inside `a`.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from game.model.grid import Grid

# Tables for `bytes.translate`, between the characters "0" and "1" and the bytes 0 and 1.
_DIGIT_TO_FLAG = bytes.maketrans(b"01", b"\0\1")
_FLAG_TO_DIGIT = bytes.maketrans(b"\0\1", b"01")

NO_CELLS = 0  # the empty set


class PairShape(NamedTuple):
    """One way for two open cells to lie so that they share a neighbour, given as offsets."""

    apart: int  # from the first cell to the second
    first_only: list[int]  # from the first to each neighbour that is not the second or beside it
    second_only: list[int]  # from the second to each neighbour that is not the first or beside it


class CellSets:
    """The operations on sets of cells that depend on the size of the board.

    Some take or give "flags": a flat array of bytes, with 1 for each member and 0 elsewhere.
    """

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        on_board = grid.with_margin([b"\1" * grid.cols] * grid.rows, margin=0)
        self.everything = self.from_flags(on_board)  # every cell, and none of the margin
        self.pair_shapes = _pair_shapes(grid.offsets)
        self.grow = grid.grow  # adds a set's neighbours to it, those in the margin too
        self._indexes = list(range(grid.length))

    def zeros(self, traps: int) -> int:
        """Return the safe cells that touch no trap, and so show 0."""
        return self.everything & ~self.grow(traps)

    def cascade(self, dug: int, zeros: int) -> int:
        """Return the cells dug, and all the cells that open because a 0 opens its neighbours."""
        while True:
            opened = dug | (self.grow(dug & zeros) & self.everything)
            if opened == dug:
                return opened
            dug = opened

    def digs_that_open(self, cells: int, zeros: int) -> int:
        """Return these cells, and the 0s from which a cascade would open one of them."""
        touching = self.grow(cells) & zeros
        return cells | (self.cascade(touching, zeros) & zeros)

    def of(self, indexes: Iterable[int]) -> int:
        """Return the set of the cells that have these indexes."""
        flags = bytearray(self.grid.length)
        for index in indexes:
            flags[index] = 1
        return self.from_flags(flags)

    def members(self, cells: int) -> list[int]:
        """Return the indexes of a set's cells, in reading order."""
        return list(compress(self._indexes, self.flags(cells)))

    @staticmethod
    def from_flags(flags: bytes | bytearray) -> int:
        binary_digits = flags.translate(_FLAG_TO_DIGIT)
        return int(binary_digits[::-1], 2)  # reversed, because index 0 is the lowest bit

    def flags(self, cells: int) -> bytes:
        binary_digits = f"{cells:0{self.grid.length}b}".encode()
        return binary_digits[::-1].translate(_DIGIT_TO_FLAG)


@lru_cache(maxsize=32)  # a run of practice drills uses many sizes of board
def cell_sets(grid: Grid) -> CellSets:
    """Return the `CellSets` for a size of board, made once and then shared."""
    return CellSets(grid)


def first_of(cells: int) -> int:
    """Return the set that holds only the first of these cells, which is the lowest bit."""
    return cells & -cells  # negating an int flips every bit above its lowest 1


def _pair_shapes(offsets: tuple[int, ...]) -> list[PairShape]:
    """Return every PairShape, given the offsets from a cell to its neighbours.

    The shapes with the fewest unshared neighbours come first.
    """
    cell_and_neighbours = {0, *offsets}
    distances = {one + other for one in offsets for other in offsets} - {0}
    shapes = []
    for apart in sorted(distances):
        first_only = [offset for offset in offsets if offset - apart not in cell_and_neighbours]
        second_only = [offset for offset in offsets if offset + apart not in cell_and_neighbours]
        shapes.append(PairShape(apart, first_only, second_only))
    return sorted(shapes, key=lambda shape: len(shape.first_only))
