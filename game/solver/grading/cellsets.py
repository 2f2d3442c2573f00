"""Bit sets of cells (see model/grid.py), for logic that runs on the whole board at once.

`a ^ b` stands for the difference `a & ~b` where `b` is known to lie inside `a`, as it is quicker.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import compress

from game.model.grid import Grid, Line

# Tables for `bytes.translate`, between the characters "0" and "1" and the bytes 0 and 1.
_DIGIT_TO_FLAG = bytes.maketrans(b"01", b"\0\1")
_FLAG_TO_DIGIT = bytes.maketrans(b"\0\1", b"01")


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

    def clumps(self, cells: int) -> list[int]:
        """Split a set into the groups of its cells that touch."""
        clumps = []
        while cells:
            clump = self.cascade(first_of(cells), cells) & cells
            clumps.append(clump)
            cells ^= clump
        return clumps

    @cached_property
    def lines(self) -> dict[Line, int]:
        return {line: self.of(self.grid.line(line)) for line in self.grid.lines}

    def of(self, indexes: Iterable[int]) -> int:
        flags = bytearray(self.grid.length)
        for index in indexes:
            flags[index] = 1
        return self.from_flags(flags)

    def members(self, cells: int) -> list[int]:
        """Return the indexes of a set's cells, in reading order."""
        return list(compress(self._indexes, self.flags(cells)))

    def count_around(self, cells: int) -> bytes:
        return self.grid.count_around(self.flags(cells))

    def constraints(
        self, opened: int, unsure: int, loads: Sequence[int]
    ) -> list[tuple[int, Collection[int]]]:
        """Return, for each open cell, its load and its unsure neighbours, if it has any."""
        is_unsure = self.flags(unsure)
        offsets = self.grid.offsets
        constraints: list[tuple[int, Collection[int]]] = []
        for index in self.members(opened & self.grow(unsure)):
            cells = [index + offset for offset in offsets if is_unsure[index + offset]]
            constraints.append((loads[index], tuple(cells)))
        return constraints

    @staticmethod
    def from_flags(flags: bytes | bytearray) -> int:
        binary_digits = flags.translate(_FLAG_TO_DIGIT)
        return int(binary_digits[::-1], 2)  # reversed, because index 0 is the lowest bit

    def flags(self, cells: int) -> bytes:
        binary_digits = f"{cells:0{self.grid.length}b}".encode()
        return binary_digits[::-1].translate(_DIGIT_TO_FLAG)


@lru_cache(maxsize=32)  # a run of practice drills uses many sizes of board
def cell_sets(grid: Grid) -> CellSets:
    return CellSets(grid)


def first_of(cells: int) -> int:
    """Return the set that holds only the first of these cells, which is the lowest bit."""
    return cells & -cells  # negating an int flips every bit above its lowest 1


def _pair_shapes(offsets: tuple[int, ...]) -> list[tuple[int, list[int], list[int]]]:
    """Return each way for two cells to share a neighbour, the closest first.

    A shape is the offset from the first cell to the second, the offsets from the first to its own
    neighbours, and those from the second to its own.
    """
    cell_and_neighbours = {0, *offsets}
    distances = {one + other for one in offsets for other in offsets} - {0}
    shapes = []
    for apart in sorted(distances):
        first_only = [offset for offset in offsets if offset - apart not in cell_and_neighbours]
        second_only = [offset for offset in offsets if offset + apart not in cell_and_neighbours]
        shapes.append((apart, first_only, second_only))
    return sorted(shapes, key=lambda shape: len(shape[1]))


def proved_by_pairs(sets: CellSets, numbers: int, safe_left: int, traps_left: int) -> int:
    """Return cells that some two of the `numbers` prove, among those that are left to prove.

    Two numbers divide their cells into those that only the first touches (F), the shared ones (S),
    and those that only the second touches (T).

        F S S T      The 1 allows at most one trap in S. The 2 needs two, so T is a trap.
        . 1 2 .      The 2's other trap is then in S, where it satisfies the 1. So F is safe.

    The argument needs the second number to exceed the first by the size of T. That is so exactly
    when every cell of F is safe and every cell of T is a trap. The layout is known here, so no
    arithmetic is needed: we look for pairs with no trap in F and no safe cell in T.

    A deal spends most of its time here, so all the pairs of one shape are tried at once.
    `cells >> offset` is the set of the cells that have one of `cells` at that offset from them.
    Python cannot shift by a negative offset, so a set is first raised by `headroom` bits, and
    then shifted down by `headroom + offset`.
    """
    offsets = sets.grid.offsets
    # No offset spans more than three cells: two between the numbers, and one on to a neighbour.
    headroom = 3 * max(offsets)
    raised_numbers = numbers << headroom
    raised_not_traps = ~(traps_left << headroom)
    raised_not_safe = ~(safe_left << headroom)
    no_trap_at = {}  # by offset, the cells that have no unproved trap there
    no_safe_at = {}  # and those that have no unproved safe cell there
    for offset in offsets:
        no_trap_at[offset] = raised_not_traps >> (headroom + offset)
        no_safe_at[offset] = raised_not_safe >> (headroom + offset)

    proved = 0
    for apart, first_only, second_only in sets.pair_shapes:
        if proved and len(first_only) > 3:
            break  # pairs that stand side by side were enough: go back to cheaper logic

        # The numbers that have a second number at this offset, and no trap in F.
        firsts = numbers & (raised_numbers >> (headroom + apart))
        for offset in first_only:
            firsts &= no_trap_at[offset]
            if not firsts:
                break
        if not firsts:
            continue

        # The second numbers of those pairs, where there is no safe cell in T.
        seconds = (firsts << headroom) >> (headroom - apart)
        for offset in second_only:
            seconds &= no_safe_at[offset]
        if not seconds:
            continue

        # Go from each such second number to the cells of its F and of its T.
        raised_seconds = seconds << headroom
        for offset in first_only:
            proved |= (raised_seconds >> (headroom + apart - offset)) & safe_left
        for offset in second_only:
            proved |= (raised_seconds >> (headroom - offset)) & traps_left
    return proved
