"""What the player sees. The view and the solver get this, so they cannot leak or cheat."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from game.model.board import TRAP, TREASURE, Board
from game.model.grid import Cell, Grid, flag_table
from game.model.setup import Rules
from game.model.words import TextEnum

# An open cell holds its number, 0 to 8. Every other cell holds one of these.
COVERED, MARKED, TRAP_DUG, OUTSIDE = range(9, 13)

IS_OPEN = flag_table(*range(COVERED))
IS_UNOPENED = flag_table(COVERED, MARKED, TRAP_DUG)

TREASURE_POINTS = 10
MARK_POINTS = 5


class Status(TextEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class FaceKind(TextEnum):
    """What a cell is seen to be. The last three are seen only once the game is over."""

    COVERED = "covered"
    OPEN = "open"
    MARKED = "marked"
    TRAP_DUG = "the trap that you dug"
    TRAP = "trap"
    RIGHT_MARK = "right mark"
    WRONG_MARK = "wrong mark"


class Face(NamedTuple):
    kind: FaceKind
    traps: int = 0  # around an open cell
    treasure: bool = False  # dug up here or, at the end, missed here
    buried: int = 0  # treasures still to be dug around an open cell, where the rules count them
    dug_up: int = 0  # and those dug already
    noted: bool = False


_FACES = (
    *(Face(FaceKind.OPEN, traps) for traps in range(COVERED)),
    *map(Face, (FaceKind.COVERED, FaceKind.MARKED, FaceKind.TRAP_DUG)),
)
_NOTED = Face(FaceKind.COVERED, noted=True)


def best_score(traps: int, treasures: int) -> int:
    return TREASURE_POINTS * treasures + MARK_POINTS * traps


class Position:
    def __init__(
        self, grid: Grid, traps: int, treasures: int, rules: Rules = Rules.CLASSIC
    ) -> None:
        self.grid = grid
        self.rules = rules
        self.traps = traps
        self.traps_are_counted = True  # a pasted position may come without the count
        self.treasures = treasures
        covered_row = bytes([COVERED]) * grid.cols
        self.cells = bytearray(grid.with_margin([covered_row] * grid.rows, OUTSIDE))
        self.treasure_numbers = bytearray(grid.length)  # of open cells, where the rules count them
        self.found: set[int] = set()
        self.misses: set[int] = set()  # where digs were made that cost points
        self.notes: set[int] = set()  # a note stays, unseen, when its cell opens
        self.marks: set[int] = set()
        self.opened = 0
        self.status = Status.PLAYING
        self.revealed: Board | None = None  # set only while the game is over

    @classmethod
    def showing(cls, faces: Sequence[Sequence[Face]], traps: int | None) -> Position:
        """A position with no layout behind it. It may be that none fits."""
        position = cls(Grid(len(faces), len(faces[0])), traps or 0, 0)
        position.traps_are_counted = traps is not None
        for row, line in enumerate(faces):
            for index, face in zip(position.grid.row(row), line, strict=True):
                if face.kind is FaceKind.OPEN:
                    position.cells[index] = face.traps
                    position.opened += 1
                elif face.kind is FaceKind.MARKED:
                    position.cells[index] = MARKED
                    position.marks.add(index)
                if face.treasure:
                    position.found.add(index)
        position.treasures = len(position.found)
        return position

    def copy(self) -> Position:
        twin = Position(self.grid, self.traps, self.treasures, self.rules)
        twin.cells[:], twin.treasure_numbers[:] = self.cells, self.treasure_numbers
        twin.misses, twin.notes = set(self.misses), set(self.notes)
        twin.found, twin.marks, twin.opened = set(self.found), set(self.marks), self.opened
        twin.status, twin.revealed = self.status, self.revealed
        twin.traps_are_counted = self.traps_are_counted
        return twin

    def face(self, index: int) -> Face:
        """A cell as the player sees it. Outside the model and the solver, ask only this."""
        state = self.cells[index]
        if treasures := self.treasure_numbers[index]:
            dug = sum(index + step in self.found for step in self.grid.offsets)
            return Face(FaceKind.OPEN, state, index in self.found, treasures - dug, dug)
        if index in self.found:
            return Face(FaceKind.OPEN, state, treasure=True)
        if self.revealed is None or state not in (COVERED, MARKED):
            return _NOTED if state == COVERED and index in self.notes else _FACES[state]
        content = self.revealed.contents[index]
        if content == TRAP:
            return Face(FaceKind.RIGHT_MARK if state == MARKED else FaceKind.TRAP)
        kind = FaceKind.WRONG_MARK if state == MARKED else FaceKind.COVERED
        return Face(kind, treasure=content == TREASURE)

    def face_at(self, cell: Cell) -> Face:
        return self.face(self.grid.index(cell))

    def faces(self) -> list[list[Face]]:
        return [list(map(self.face, self.grid.row(row))) for row in range(self.grid.rows)]

    def part_around(self, cell: Cell, radius: int) -> tuple[Position, Cell]:
        """A square cut out of the position, and where its top-left cell lies.

        Numbers on its rim are left out, since some of their neighbours are. It has no counts.
        """
        top, left = self.grid.nearest(cell[0] - radius, cell[1] - radius)
        bottom, right = self.grid.nearest(cell[0] + radius, cell[1] + radius)
        part = Position(Grid(bottom - top + 1, right - left + 1), 0, 0)
        for row in range(top, bottom + 1):
            for col in range(left, right + 1):
                state = self.cells[self.grid.index((row, col))]
                on_rim = radius in (abs(row - cell[0]), abs(col - cell[1]))
                index = part.grid.index((row - top, col - left))
                part.cells[index] = OUTSIDE if on_rim and state < COVERED else state
        return part, (top, left)

    @property
    def is_over(self) -> bool:
        return self.status is not Status.PLAYING

    @property
    def treasures_left(self) -> int:
        return self.treasures - len(self.found)

    @property
    def safe_left(self) -> int:
        return self.grid.area - self.traps - self.opened

    @property
    def traps_left(self) -> int:
        return self.traps - len(self.marks)

    @property
    def correct_marks(self) -> int | None:
        """Unknown until the end: otherwise marks would be a trap detector."""
        if self.revealed is None:
            return None
        return sum(self.revealed.contents[index] == TRAP for index in self.marks)

    @property
    def score(self) -> int:
        earned = TREASURE_POINTS * len(self.found) + MARK_POINTS * (self.correct_marks or 0)
        return earned - self.rules.miss_points * len(self.misses)

    @property
    def points_at_stake(self) -> int:
        """What the marks will add to the score at the end, if they are all right."""
        return 0 if self.is_over else MARK_POINTS * len(self.marks)

    @property
    def best_score(self) -> int:
        return best_score(self.traps, self.treasures)

    def neighbours_in_state(self, index: int, state: int) -> list[int]:
        """The neighbours of a cell that are in this state."""
        cells = self.cells
        return [index + step for step in self.grid.offsets if cells[index + step] == state]
