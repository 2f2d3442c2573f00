"""The shape of a board, and the numbering of its cells."""

from game.model.errors import InputError

Cell = tuple[int, int]

MAX_SIDE = 256


class Grid:
    """Gives each cell an index into a flat array that has a margin all round.

    Thanks to the margin a cell's neighbours are always ``index + offset``,
    with no test for edges.
    """

    def __init__(self, rows: int, cols: int) -> None:
        if rows < 1 or cols < 1:
            raise InputError("a board needs at least 1 row and 1 column")
        if rows > MAX_SIDE or cols > MAX_SIDE:
            raise InputError(f"{rows}x{cols} is too large: the limit is {MAX_SIDE} cells a side")
        self.rows = rows
        self.cols = cols
        self.area = rows * cols
        self.centre = (rows // 2, cols // 2)
        self.stride = stride = cols + 1
        self.length = (rows + 2) * stride + 1
        self.offsets = tuple(sorted({
            down * stride + across for down in (-1, 0, 1) for across in (-1, 0, 1)
        } - {0}))  # fmt: skip

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and (self.rows, self.cols) == (other.rows, other.cols)

    def __hash__(self) -> int:
        return hash((self.rows, self.cols))

    def __str__(self) -> str:
        return f"{self.rows}x{self.cols}"

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def check(self, cell: Cell) -> None:
        if cell not in self:
            raise InputError(
                f"{cell[0]} {cell[1]} is off the board: "
                f"rows are 0 to {self.rows - 1}, columns 0 to {self.cols - 1}"
            )

    def index(self, cell: Cell) -> int:
        return (cell[0] + 1) * self.stride + cell[1] + 1

    def cell(self, index: int) -> Cell:
        return divmod(index - self.stride - 1, self.stride)

    def row(self, row: int) -> range:
        """The indexes of one row's cells."""
        first = self.index((row, 0))
        return range(first, first + self.cols)

    def nearest(self, row: int, col: int) -> Cell:
        return min(max(row, 0), self.rows - 1), min(max(col, 0), self.cols - 1)

    def with_margin(self, rows: list[bytes], margin: int) -> bytes:
        """Lay rows of one byte a cell out as a flat array."""
        gap = bytes([margin])
        return gap * (self.stride + 1) + gap.join(rows) + gap * (self.stride + 1)

    def sum_around(self, packed: int) -> int:
        """Add up every 3x3 block at once, in a flat array packed into an int, a byte a cell."""
        across = packed + (packed << 8) + (packed >> 8)
        row_bits = 8 * self.stride
        return across + (across << row_bits) + (across >> row_bits)

    def count_around(self, flags: bytes | bytearray) -> bytes:
        """For a flat array of 0s and 1s, how many of each cell's neighbours are 1."""
        packed = int.from_bytes(flags, "little")
        return (self.sum_around(packed) - packed).to_bytes(self.length, "little")


def flag_table(*values: int) -> bytes:
    """A table for ``bytes.translate`` that turns these values into 1 and all others into 0."""
    table = bytearray(256)
    for value in values:
        table[value] = 1
    return bytes(table)
