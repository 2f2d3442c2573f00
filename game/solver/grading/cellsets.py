"""Sets of cells as ints, one bit a cell, for logic that runs on the whole board at once."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress

from game.model.grid import Grid, flag_table

_DIGIT_TO_FLAG = flag_table(ord("1"))
_FLAG_TO_DIGIT = bytes.maketrans(b"\0\1", b"01")


class CellSets:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.stride = grid.stride
        self.everything = self.from_flags(grid.with_margin([b"\1" * grid.cols] * grid.rows, 0))
        self._indexes = list(range(grid.length))
        self.pairs = _pair_shapes(grid.offsets)

    def grow(self, cells: int) -> int:
        """The cells and their neighbours. It may spill into the margin."""
        across = cells | cells << 1 | cells >> 1
        return across | across << self.stride | across >> self.stride

    def spread(self, dug: int, zeros: int) -> int:
        """The cells dug, and all that their 0s open."""
        before = 0
        while dug != before:
            dug, before = dug | self.grow(dug & zeros) & self.everything, dug
        return dug

    def of(self, indexes: Iterable[int]) -> int:
        flags = bytearray(self.grid.length)
        for index in indexes:
            flags[index] = 1
        return self.from_flags(flags)

    @staticmethod
    def from_flags(flags: bytes | bytearray) -> int:
        return int(flags.translate(_FLAG_TO_DIGIT)[::-1], 2)

    def flags(self, cells: int) -> bytes:
        """A flat array with 1 for each member."""
        return f"{cells:0{self.grid.length}b}".encode()[::-1].translate(_DIGIT_TO_FLAG)

    def members(self, cells: int) -> list[int]:
        return list(compress(self._indexes, self.flags(cells)))


cell_sets = lru_cache(maxsize=32)(CellSets)  # a run of drills goes through many sizes


def _pair_shapes(offsets: tuple[int, ...]) -> list[tuple[int, list[int], list[int]]]:
    """For each way two numbers can overlap, closest first: the offset from the first to the
    second, the neighbours of the first alone, and those of the second alone."""
    block = {0, *offsets}
    shapes = [
        (
            apart,
            [step for step in offsets if step - apart not in block],
            [step for step in offsets if step + apart not in block],
        )
        for apart in sorted({one + other for one in offsets for other in offsets} - {0})
    ]
    return sorted(shapes, key=lambda shape: len(shape[1]))
