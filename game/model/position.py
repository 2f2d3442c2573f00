"""A position, and the face of each of its cells. It holds no secret until the game is over."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import NamedTuple

from game.model.board import TRAP, TREASURE, Board
from game.model.grid import Cell, Grid, Line, flag_table
from game.model.move import Note
from game.model.setup import Rules
from game.model.words import TextEnum

# A cell's *state* is its byte in `Position.cells`. The state of an open cell is its number, 0 to 8,
# so `state < COVERED` means that it is open. The other states are named below. OUTSIDE is the
# state of the margin, the unused entries round the board.
_OPEN_STATES = range(9)
COVERED, MARKED, TRAP_DUG, OUTSIDE = range(9, 13)

IS_OPEN = flag_table(*_OPEN_STATES)
IS_UNOPENED = flag_table(COVERED, MARKED, TRAP_DUG)

TREASURE_POINTS = 10
MARK_POINTS = 5
MOST_STARS = 3


class Status(TextEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class FaceKind(TextEnum):
    """What a cell is seen to be. The last four are seen only once the game is over."""

    COVERED = "covered"
    OPEN = "open"
    MARKED = "marked"
    TRAP_DUG = "the trap that you dug"
    TRAP = "trap"
    RIGHT_MARK = "right mark"
    WRONG_MARK = "wrong mark"


class Face(NamedTuple):
    kind: FaceKind
    traps: int = 0  # the number that an open cell shows
    treasure: bool = False  # a treasure was dug up here or, once the game is over, still lies here
    buried: int = 0  # in a hunt, the treasures round an open cell that are still to be dug
    dug_up: int = 0  # in a hunt, the treasures round an open cell that have been dug
    note: Note | None = None  # on a covered cell


# The face for each state, when there is nothing else to show. Drawing asks for these very often.
_PLAIN_FACES = {
    **{number: Face(FaceKind.OPEN, traps=number) for number in _OPEN_STATES},
    COVERED: Face(FaceKind.COVERED),
    MARKED: Face(FaceKind.MARKED),
    TRAP_DUG: Face(FaceKind.TRAP_DUG),
}


def best_score(traps: int, treasures: int) -> int:
    return TREASURE_POINTS * treasures + MARK_POINTS * traps


class Position:
    """It starts all covered."""

    def __init__(
        self, grid: Grid, traps: int, treasures: int, rules: Rules = Rules.CLASSIC
    ) -> None:
        self.grid = grid
        self.rules = rules
        self.traps = traps  # on the whole board, marked or not
        self.traps_are_counted = True  # False for a pasted position that came without the count
        self.treasures = treasures  # on the whole board, found or not
        covered_row = bytes([COVERED]) * grid.cols
        self.cells = bytearray(grid.with_margin([covered_row] * grid.rows, OUTSIDE))
        # In a hunt, how many treasures each open cell touches, found or not. Other bytes are 0.
        self.treasure_numbers = bytearray(grid.length)
        self.found: set[int] = set()  # the treasures that have been dug up
        self.misses: set[int] = set()
        self.line_treasures: dict[Line, int] = {}  # in each surveyed line, found or not
        self.notes: dict[int, Note] = {}  # kept when a cell is opened, for an undo
        self.marks: set[int] = set()
        self.opened = 0  # how many safe cells are open
        self.status = Status.PLAYING
        self.revealed: Board | None = None  # once the game is over
        self.is_secret = False  # a loss is not to show the layout

    @classmethod
    def of(cls, board: Board) -> Position:
        """Return a board's position before any dig."""
        position = cls(board.grid, board.traps, board.treasures, Rules(board.rules))
        position.survey(board)
        return position

    @classmethod
    def showing(cls, faces: Sequence[Sequence[Face]], traps: int | None) -> Position:
        """Return a position under classic rules that shows these rows of faces.

        This is for a position that the user typed or pasted. No board lies behind it, and perhaps
        no layout fits it. `traps` is the count of traps, or None if that is not known.
        """
        grid = Grid(rows=len(faces), cols=len(faces[0]))
        position = cls(grid, traps=0 if traps is None else traps, treasures=0)
        position.traps_are_counted = traps is not None
        for row, row_of_faces in enumerate(faces):
            for index, face in zip(grid.row(row), row_of_faces, strict=True):
                if face.kind is FaceKind.OPEN:
                    position.cells[index] = face.traps
                    position.opened += 1
                elif face.kind is FaceKind.MARKED:
                    position.cells[index] = MARKED
                    position.marks.add(index)
                if face.treasure:
                    position.found.add(index)
        position.treasures = len(position.found)  # the text shows no buried treasures
        return position

    def copy(self) -> Position:
        twin = copy.copy(self)
        twin.cells = self.cells.copy()
        twin.treasure_numbers = self.treasure_numbers.copy()
        twin.found = self.found.copy()
        twin.misses = self.misses.copy()
        twin.notes = self.notes.copy()
        twin.marks = self.marks.copy()
        return twin

    def survey(self, board: Board) -> None:
        """Show the totals of the board's surveyed lines, if it has any."""
        self.line_treasures = {
            line: sum(board.contents[index] == TREASURE for index in self.grid.line(line))
            for line in board.surveyed
        }

    @property
    def line_totals(self) -> dict[Line, int]:
        """Of the treasures still buried."""
        return {
            line: treasures - len(self.found.intersection(self.grid.line(line)))
            for line, treasures in self.line_treasures.items()
        }

    def face(self, index: int) -> Face:
        """Code outside the model and the solver should use this rather than read `cells`."""
        state = self.cells[index]
        treasures_around = self.treasure_numbers[index]
        if treasures_around:  # only an open cell of a hunt has any
            dug_up = len(self.found.intersection(self.grid.neighbours(index)))
            buried = treasures_around - dug_up
            treasure = index in self.found
            return Face(FaceKind.OPEN, traps=state, treasure=treasure, buried=buried, dug_up=dug_up)
        if index in self.found:
            return Face(FaceKind.OPEN, traps=state, treasure=True)
        if self.revealed and not self.hides_layout and state in (COVERED, MARKED):
            return _revealed_face(self.revealed.contents[index], marked=state == MARKED)
        if state == COVERED and index in self.notes:
            return Face(FaceKind.COVERED, note=self.notes[index])
        return _PLAIN_FACES[state]

    def face_at(self, cell: Cell) -> Face:
        return self.face(self.grid.index(cell))

    def faces(self) -> list[list[Face]]:
        return [list(map(self.face, self.grid.row(row))) for row in range(self.grid.rows)]

    @property
    def is_over(self) -> bool:
        return self.status is not Status.PLAYING

    @property
    def has_clues(self) -> bool:
        return bool(self.opened or self.line_treasures)

    @property
    def hides_layout(self) -> bool:
        return self.is_secret and self.status is Status.LOST

    @property
    def treasures_left(self) -> int:
        return self.treasures - len(self.found)

    @property
    def safe_left(self) -> int:
        return self.grid.area - self.traps - self.opened

    @property
    def traps_left(self) -> int:
        """Wrong marks count too."""
        return self.traps - len(self.marks)

    @property
    def correct_marks(self) -> int | None:
        """How many marks are on traps. During play it is None, so as not to give traps away."""
        if self.revealed is None:
            return None
        return sum(1 for index in self.marks if self.revealed.contents[index] == TRAP)

    @property
    def score(self) -> int:
        """The score so far. Marks add to it only once the game is over."""
        score = TREASURE_POINTS * len(self.found) - self.rules.miss_points * len(self.misses)
        correct_marks = self.correct_marks
        if correct_marks is not None:
            score += MARK_POINTS * correct_marks
        return score

    @property
    def points_at_stake(self) -> int:
        """What the marks will add to the score at the end, if they are all right."""
        return 0 if self.is_over else MARK_POINTS * len(self.marks)

    @property
    def best_score(self) -> int:
        return best_score(self.traps, self.treasures)

    def neighbours_in_state(self, index: int, state: int) -> list[int]:
        """Return the indexes of a cell's neighbours that are in this state, in reading order."""
        cells = self.cells
        # This is a hot loop, so it uses the offsets. The margin is OUTSIDE, and never matches.
        return [index + offset for offset in self.grid.offsets if cells[index + offset] == state]


def _revealed_face(content: int, *, marked: bool) -> Face:
    if content == TRAP:
        return Face(FaceKind.RIGHT_MARK if marked else FaceKind.TRAP)
    kind = FaceKind.WRONG_MARK if marked else FaceKind.COVERED
    return Face(kind, treasure=content == TREASURE)
