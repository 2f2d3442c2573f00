"""The shape of a board: how its cells are indexed, and which of them are neighbours.

The flat array
--------------
Players name a cell by (row, col). Inside the program, a board is one flat array, and a cell's
*index* is where it lies in that array. The array has a *margin* of unused entries round the
board. These are the indexes of a board of 2 rows and 3 columns, with the margin in brackets:

    ( 0) ( 1) ( 2) ( 3)
    ( 4)   5    6    7
    ( 8)   9   10   11
    (12) (13) (14) (15)
    (16)

The *stride*, here 4, is the distance from a cell to the one below it. One column of margin is
enough: index 8 is both to the right of 7 and to the left of 9. So the entries round any cell are
at the same *offsets* from it, here -5, -4, -3, -1, 1, 3, 4 and 5, and no code tests for an edge.

Three forms of a set of cells
-----------------------------
Take the cells marked # on that board:

    # . .
    . # .

1. *Indexes*, in a list or a set: [5, 10]. Most code uses this form.

2. A *byte set* is an int with one byte for each index, which is 1 for a member:
   (1 << (8 * 5)) | (1 << (8 * 10)). Shifting it by 8 bits moves every member one column, and by
   8 * stride bits one row. A byte has room for a count, so adding up shifted copies counts the
   members round every cell at once. See `Grid.sum_around`, and solver/one_clue.py.

3. A *bit set* is an int with one bit for each index: (1 << 5) | (1 << 10). Shifting it by 1 bit
   moves every member one column, and by `stride` bits one row. It cannot count, but it is the
   quickest way to ask which cells touch any member. See solver/grading/cellsets.py.

In both kinds of int, `a | b` is the union, `a & b` the intersection and `a & ~b` the difference.
A member that is shifted off the side of the board lands in the margin, never on another row.
"""

from game.model.errors import InputError

Cell = tuple[int, int]  # (row, col), counted from 0 at the top left
Line = tuple[str, int]  # a whole row or column: ("row", 2) or ("col", 4)

MAX_SIDE = 256


class Grid:
    def __init__(self, rows: int, cols: int) -> None:
        if rows < 1 or cols < 1:
            raise InputError("a board needs at least 1 row and 1 column")
        if rows > MAX_SIDE or cols > MAX_SIDE:
            raise InputError(f"{rows}x{cols} is too large: the limit is {MAX_SIDE} cells a side")
        self.rows = rows
        self.cols = cols
        self.area = rows * cols
        self.centre = (rows // 2, cols // 2)
        self.stride = cols + 1
        self.length = (rows + 2) * self.stride + 1  # of the flat array, margin included

        # `block` is a set, because with only one column two directions lead to the same index.
        block = {down * self.stride + across for down in (-1, 0, 1) for across in (-1, 0, 1)}
        # Hot loops add the offsets to an index themselves. Other code calls `neighbours`.
        self.offsets = tuple(sorted(block - {0}))
        self._on_board = self.with_margin([b"\1" * cols] * rows, margin=0)  # 1 at each real cell

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and (self.rows, self.cols) == (other.rows, other.cols)

    def __hash__(self) -> int:
        return hash((self.rows, self.cols))

    def __reduce__(self) -> tuple[type["Grid"], tuple[int, int]]:
        """Pickle only the size, so that a task for a worker process stays small."""
        return Grid, (self.rows, self.cols)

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
        row, col = cell
        return (row + 1) * self.stride + col + 1

    def cell(self, index: int) -> Cell:
        return divmod(index - self.stride - 1, self.stride)

    def row(self, row: int) -> range:
        first = self.index((row, 0))
        return range(first, first + self.cols)

    @property
    def lines(self) -> list[Line]:
        rows = [("row", row) for row in range(self.rows)]
        return rows + [("col", col) for col in range(self.cols)]

    def line(self, line: Line) -> range:
        kind, number = line
        if kind == "row":
            return self.row(number)
        return range(self.index((0, number)), self.index((self.rows, number)), self.stride)

    def neighbours(self, index: int) -> list[int]:
        """Return the indexes of the up to 8 cells that touch a cell, in reading order."""
        return [index + offset for offset in self.offsets if self._on_board[index + offset]]

    def nearest(self, row: int, col: int) -> Cell:
        """Return the cell of the board that is nearest to a row and column that may be off it."""
        return min(max(row, 0), self.rows - 1), min(max(col, 0), self.cols - 1)

    def with_margin(self, rows: list[bytes], margin: int) -> bytes:
        """Join rows, which have a byte for each cell, into a flat array padded with `margin`."""
        gap = bytes([margin])
        above_or_below = gap * (self.stride + 1)  # in the diagram, 0 to 4 and 12 to 16
        return above_or_below + gap.join(rows) + above_or_below

    def grow(self, bit_set: int) -> int:
        """Return a bit set's cells and their neighbours. The result may reach into the margin."""
        in_row = bit_set | (bit_set << 1) | (bit_set >> 1)
        return in_row | (in_row << self.stride) | (in_row >> self.stride)

    def sum_around(self, byte_set: int) -> int:
        """Count a byte set's members in the 3x3 block round each index, its centre included.

        The result is an int whose byte at each index holds that count.
        """
        in_row = byte_set + (byte_set << 8) + (byte_set >> 8)
        row_bits = 8 * self.stride
        return in_row + (in_row << row_bits) + (in_row >> row_bits)

    def count_around(self, flags: bytes | bytearray) -> bytes:
        """Given a flat array of 0s and 1s, return how many 1s are next to each index."""
        byte_set = int.from_bytes(flags, "little")
        counts = self.sum_around(byte_set) - byte_set  # an index is not next to itself
        return counts.to_bytes(self.length, "little")


def flag_table(*values: int) -> bytes:
    """Return a table for ``bytes.translate`` that turns these values into 1, and others into 0."""
    table = bytearray(256)
    for value in values:
        table[value] = 1
    return bytes(table)
