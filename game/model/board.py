"""The secret: where the traps and treasures lie."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from game.model.errors import InputError, integer
from game.model.grid import Cell, Grid, flag_table

EMPTY, TRAP, TREASURE, MARGIN = b"ox$ "

IS_TRAP = flag_table(TRAP)
IS_TREASURE = flag_table(TREASURE)


class Board:
    """A layout, and the safe cell, if any, from which play starts. It never changes."""

    def __init__(self, grid: Grid, contents: bytes, start: Cell | None = None) -> None:
        if start is not None:
            grid.check(start)
            if contents[grid.index(start)] == TRAP:
                raise InputError(f"the start cell {start[0]} {start[1]} is a trap: name a safe one")
        self.grid = grid
        self.contents = contents
        self.start = start
        self.traps = contents.count(TRAP)
        self.treasures = contents.count(TREASURE)
        self.numbers = grid.count_around(contents.translate(IS_TRAP))

    @classmethod
    def from_layout(cls, layout: Sequence[str], start: Cell | None = None) -> Board:
        """Build a board from equally long rows of ``x``, ``o`` and ``$``."""
        grid = Grid(len(layout), len(layout[0]))
        return cls(grid, grid.with_margin([row.encode() for row in layout], MARGIN), start)

    @cached_property
    def treasure_numbers(self) -> bytes:
        return self.grid.count_around(self.contents.translate(IS_TREASURE))

    @property
    def rows(self) -> int:
        return self.grid.rows

    @property
    def cols(self) -> int:
        return self.grid.cols

    @property
    def layout(self) -> list[str]:
        """The rows, as in ``["xoo$", "oooo"]``."""
        return self.contents.decode().split()

    def is_trap(self, row: int, col: int) -> bool:
        self.grid.check(cell := (integer("row", row), integer("col", col)))
        return self.contents[self.grid.index(cell)] == TRAP

    def count(self, row: int, col: int, radius: int = 1) -> int:
        """How many traps lie within `radius` cells of this one, itself left out."""
        row, col, radius = integer("row", row), integer("col", col), integer("radius", radius)
        if radius < 1:
            raise InputError("the radius must be 1 or more")
        own = self.is_trap(row, col)
        top, left = self.grid.nearest(row - radius, col - radius)
        bottom, right = self.grid.nearest(row + radius, col + radius)
        starts = (self.grid.index((line, left)) for line in range(top, bottom + 1))
        return sum(self.contents.count(TRAP, at, at + right - left + 1) for at in starts) - own

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return (self.layout, self.start) == (other.layout, other.start)

    def __hash__(self) -> int:
        return hash((self.contents, self.start))

    def __str__(self) -> str:
        """The text of a board file."""
        lines = [f"{self.rows} {self.cols}", *(" ".join(row) for row in self.layout)]
        if self.start:
            lines.append(f"start {self.start[0]} {self.start[1]}")
        return "\n".join(lines) + "\n"

    def __repr__(self) -> str:
        return f"<Board {self.grid}, {self.traps} traps, {self.treasures} treasures>"


def counts_within(board: Board, radius: int) -> list[list[int]]:
    """`Board.count` for every cell, in a time that does not grow with the radius."""

    def window_sums(values: Sequence[int]) -> list[int]:
        before = [0, *accumulate(values)]
        size = len(values)
        return [before[min(size, n + radius + 1)] - before[max(0, n - radius)] for n in range(size)]

    traps = [row.encode().translate(IS_TRAP) for row in board.layout]
    columns = [window_sums(column) for column in zip(*map(window_sums, traps), strict=True)]
    return [
        [column[row] - own for column, own in zip(columns, flags, strict=True)]
        for row, flags in enumerate(traps)
    ]
