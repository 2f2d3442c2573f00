"""A board, and counts of the traps around its cells."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate

from game.model.errors import InputError, integer
from game.model.grid import Cell, Grid, Line, flag_table
from game.model.setup import Rules, rules_named
from game.model.words import cell_text, line_text

# The bytes of `Board.contents`. The first three are the letters of a board file.
EMPTY = ord("o")
TRAP = ord("x")
TREASURE = ord("$")
MARGIN = ord(" ")  # the unused entries round the board

IS_TRAP = flag_table(TRAP)
IS_TREASURE = flag_table(TREASURE)


class Board:
    """A layout, its rules and its start, if any. It never changes, and prints as a board file.

    `contents` and `numbers` are flat arrays (see grid.py) that give, for each cell, what it holds
    and how many traps it touches. `surveyed` has the lines that show a total, rows first: in a
    survey all of them unless some are given, and otherwise none.
    """

    def __init__(
        self,
        grid: Grid,
        contents: bytes,
        start: Cell | None = None,
        rules: str = Rules.CLASSIC,
        surveyed: Iterable[Line] | None = None,
        *,
        from_code: bool = False,
    ) -> None:
        if start is not None:
            grid.check(start)
            if contents[grid.index(start)] == TRAP:
                raise InputError(f"the start cell {cell_text(start)} is a trap: name a safe one")
        self.grid = grid
        self.contents = contents
        self.start = start
        self.from_code = from_code  # it was given as a code, and is to stay one
        self.traps = contents.count(TRAP)
        self.treasures = contents.count(TREASURE)
        self.numbers = grid.count_around(contents.translate(IS_TRAP))

        chosen_rules = rules_named(rules)
        chosen_rules.check(self.treasures, grid)
        self.rules: str = chosen_rules.value  # a plain string, since the API shows it
        self.surveyed = _surveyed_lines(grid, surveyed) if chosen_rules.has_lines else ()

    @classmethod
    def from_layout(
        cls,
        layout: Sequence[str],
        start: Cell | None = None,
        rules: str = Rules.CLASSIC,
        surveyed: Iterable[Line] | None = None,
    ) -> Board:
        """Build a board from equally long rows of ``x``, ``o`` and ``$``."""
        grid = Grid(len(layout), len(layout[0]))
        contents = grid.with_margin([row.encode() for row in layout], MARGIN)
        return cls(grid, contents, start, rules, surveyed)

    def starting_at(self, start: Cell | None) -> Board:
        return Board(
            self.grid, self.contents, start, self.rules, self.surveyed, from_code=self.from_code
        )

    def under(self, rules: str | None) -> Board:
        """Return this board under other rules, or under its own for None."""
        if rules is None or rules == self.rules:
            return self
        return Board(self.grid, self.contents, self.start, rules, from_code=self.from_code)

    def surveyed_numbers(self) -> dict[str, list[int]]:
        """Return the surveyed lines as in ``{"rows": [0, 2], "cols": [4]}``."""
        numbers: dict[str, list[int]] = {"rows": [], "cols": []}
        for kind, number in self.surveyed:
            numbers[f"{kind}s"].append(number)
        return numbers

    @cached_property
    def treasure_numbers(self) -> bytes:
        """Like `numbers`, but of treasures, dug or not."""
        return self.grid.count_around(self.contents.translate(IS_TREASURE))

    @property
    def rows(self) -> int:
        return self.grid.rows

    @property
    def cols(self) -> int:
        return self.grid.cols

    @property
    def layout(self) -> list[str]:
        """The rows as text, as in ``["xoo$", "oooo"]``."""
        return self.contents.decode().split()  # the margin between rows is a space

    def is_trap(self, row: int, col: int) -> bool:
        """Return whether a cell holds a trap. Raise InputError if it is off the board."""
        cell = (integer("row", row), integer("col", col))
        self.grid.check(cell)
        return self.contents[self.grid.index(cell)] == TRAP

    def count(self, row: int, col: int, radius: int = 1) -> int:
        """Count the traps within `radius` rows and columns of a cell, other than its own."""
        row = integer("row", row)
        col = integer("col", col)
        radius = integer("radius", radius)
        if radius < 1:
            raise InputError("the radius must be 1 or more")
        own_trap = 1 if self.is_trap(row, col) else 0
        top, left = self.grid.nearest(row - radius, col - radius)
        bottom, right = self.grid.nearest(row + radius, col + radius)
        width = right - left + 1
        traps = 0
        for square_row in range(top, bottom + 1):
            first = self.grid.index((square_row, left))
            traps += self.contents.count(TRAP, first, first + width)
        return traps - own_trap

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash((self.contents, self.start))

    def __str__(self) -> str:
        lines = [f"{self.rows} {self.cols}", *(" ".join(row) for row in self.layout)]
        if self.start:
            lines.append(f"start {cell_text(self.start)}")
        if self.rules != Rules.CLASSIC:
            lines.append(f"rules {self.rules}")
        if self.surveyed:
            words = ["surveyed"]
            for kind, numbers in self.surveyed_numbers().items():
                if numbers:
                    words += [kind, *map(str, numbers)]
            lines.append(" ".join(words))
        return "\n".join(lines) + "\n"

    def __repr__(self) -> str:
        return f"<Board {self.grid}, {self.traps} traps, {self.treasures} treasures>"


def _surveyed_lines(grid: Grid, asked: Iterable[Line] | None) -> tuple[Line, ...]:
    lines = grid.lines
    chosen = set(asked or lines)
    strays = chosen.difference(lines)
    if strays:
        raise InputError(f"a board of {grid} has no {line_text(min(strays))} to survey")
    return tuple(line for line in lines if line in chosen)


def counts_within(board: Board, radius: int) -> list[list[int]]:
    """Return `Board.count` for every cell, row by row. A larger radius takes no longer.

    The sum over a square is found in two passes: along each row, and then down each column of
    those sums.
    """
    traps = [row.encode().translate(IS_TRAP) for row in board.layout]
    along_rows = [_window_sums(row, radius) for row in traps]
    by_column = [_window_sums(column, radius) for column in zip(*along_rows, strict=True)]
    return [
        [by_column[col][row] - traps[row][col] for col in range(board.cols)]
        for row in range(board.rows)
    ]


def _window_sums(values: Sequence[int], radius: int) -> list[int]:
    """Return, for each value, the sum of itself and up to `radius` values on either side."""
    sum_before = [0, *accumulate(values)]
    size = len(values)
    return [
        sum_before[min(size, middle + radius + 1)] - sum_before[max(0, middle - radius)]
        for middle in range(size)
    ]
