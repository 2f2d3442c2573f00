"""One-clue logic: what each open number proves on its own.

Call a covered cell *unknown* until it is proved safe or a trap. A number's *need* is how many traps
it still lacks, and its *room* is how many unknown neighbours it has. There are two deductions:

- If its need equals its room, all its unknown neighbours are traps.
- If its need is 0, they are all safe.

Each deduction changes other numbers, so the work goes in *rounds*. A round deals with the whole
board at once. Each set of cells is a byte set (see model/grid.py). The needs and the rooms are ints
of the same shape, with a count in each byte, so one subtraction serves every number.
"""

from itertools import compress

from game.model.grid import Grid
from game.model.position import COVERED, IS_OPEN, IS_UNOPENED, MARKED, Position
from game.solver.counting.fronts import EMPTY_LOAD, TRAP_LOAD, TREASURE_LOAD, Constraint

# A table for `bytes.translate` that keeps the numbers of open cells, and makes other cells 0.
_NUMBERS_ONLY = bytes(range(COVERED)).ljust(256, b"\0")

# Every count fits in the low four bits of its byte. So `byte_set * _COUNT_BITS` is a mask, which
# keeps the counts at the set's members and clears all other counts.
_COUNT_BITS = 0b1111

# Each round costs a pass over the board. A longer chain of deductions is left to the counting.
_MOST_ROUNDS = 24


class OneClueSolver:
    """Sorts a position's covered cells into `safe`, `traps` and `unknown`. It trusts no mark.

    With `rounds=0` it proves nothing, and only reads the numbers.
    """

    def __init__(self, position: Position, rounds: int = _MOST_ROUNDS) -> None:
        grid = position.grid
        around = grid.sum_around
        opened, unknown, need = _read_cells(position)
        open_mask = opened * _COUNT_BITS  # keeps only the open cells' counts
        room = around(unknown) & open_mask
        safe = 0
        traps = 0
        for _ in range(rounds):
            with_no_room_to_spare = _where_zero(room - need, opened)
            new_traps = _where_positive(around(with_no_room_to_spare), unknown)
            if new_traps:
                traps |= new_traps
                unknown ^= new_traps
                need -= around(new_traps) & open_mask

            satisfied = _where_zero(need, opened)
            new_safe = _where_positive(around(satisfied), unknown)
            safe |= new_safe
            unknown ^= new_safe
            room = around(unknown) & open_mask
            # A new trap lowers need and room alike, so only a new safe cell can lead to more.
            if not new_safe:
                break

        self._grid = grid
        self._is_unknown = _flat_array(grid, unknown)
        self._need = need
        self._room = room
        self.safe = _indexes(grid, safe)
        self.traps = _indexes(grid, traps)
        self.unknown = list(compress(range(grid.length), self._is_unknown))

    def constraints(self) -> dict[int, Constraint]:
        """Map the index of each number that has unknown neighbours to `(need, their indexes)`."""
        is_unknown = self._is_unknown
        offsets = self._grid.offsets
        need = _flat_array(self._grid, self._need)
        return {
            index: (
                need[index],
                tuple([index + offset for offset in offsets if is_unknown[index + offset]]),
            )
            for index in _indexes(self._grid, self._room)
        }


class HuntOneClueSolver:
    """Sorts a hunt's covered cells into `sure[content]` and `unknown`, by its numbers alone.

    For each content we keep the cells that may still have it, and narrow those sets down. A cell is
    *sure* once it is in only one of the three.
    """

    def __init__(self, position: Position, rounds: int = _MOST_ROUNDS) -> None:
        grid = position.grid
        self._grid = grid
        self._opened, self._covered, trap_numbers = _read_cells(position)
        self._open_mask = self._opened * _COUNT_BITS

        # A treasure number counts the treasures that are already dug up too, so take those off.
        found = sum(1 << (8 * index) for index in position.found)  # as a byte set
        # `sum_around` counts a whole 3x3 block, but no cell is its own neighbour.
        found_around = (grid.sum_around(found) - found) & self._open_mask
        buried = _packed(position.treasure_numbers) - found_around
        # For each content, how many of each open cell's covered neighbours have it.
        self._numbers = {
            TRAP_LOAD: trap_numbers,
            TREASURE_LOAD: buried,
            EMPTY_LOAD: self._count_around(self._covered) - trap_numbers - buried,
        }
        self._may_have = dict.fromkeys(self._numbers, self._covered)
        for _ in range(rounds):
            before = self._may_have.copy()
            for content in self._numbers:
                self._narrow(content)
            if self._may_have == before:
                break

        self._sure = {content: self._sure_of(content) for content in self._numbers}
        settled = self._sure[TRAP_LOAD] | self._sure[TREASURE_LOAD] | self._sure[EMPTY_LOAD]
        self._unknown = self._covered & ~settled
        self.sure = {content: _indexes(grid, cells) for content, cells in self._sure.items()}
        self.unknown = _indexes(grid, self._unknown)

    def constraints(self) -> dict[int, Constraint]:
        """Map the index of each open cell that has unknown neighbours to its constraint."""
        grid = self._grid
        is_unknown = _flat_array(grid, self._unknown)
        traps = _flat_array(grid, self._need(TRAP_LOAD, self._sure[TRAP_LOAD]))
        treasures = _flat_array(grid, self._need(TREASURE_LOAD, self._sure[TREASURE_LOAD]))
        return {
            index: (
                traps[index] + TREASURE_LOAD * treasures[index],
                tuple([index + offset for offset in grid.offsets if is_unknown[index + offset]]),
            )
            for index in _indexes(grid, self._count_around(self._unknown))
        }

    def _narrow(self, content: int) -> None:
        """Make both deductions for one content, at every open cell."""
        may_have = self._may_have

        # Where the sure cells already make up the number, no other neighbour has this content.
        sure = self._sure_of(content)
        beside_satisfied = self._covered_beside_zero(self._need(content, sure))
        may_have[content] &= sure | ~beside_satisfied

        # Where the number needs every neighbour that may have this content, they have no other.
        to_spare = self._count_around(may_have[content]) - self._numbers[content]
        must_have = may_have[content] & self._covered_beside_zero(to_spare)
        for other in may_have:
            if other != content:
                may_have[other] &= ~must_have

    def _sure_of(self, content: int) -> int:
        sure = self._may_have[content]
        for other, cells in self._may_have.items():
            if other != content:
                sure &= ~cells
        return sure

    def _need(self, content: int, sure: int) -> int:
        return self._numbers[content] - self._count_around(sure)

    def _count_around(self, covered_cells: int) -> int:
        return self._grid.sum_around(covered_cells) & self._open_mask

    def _covered_beside_zero(self, counts: int) -> int:
        """Return the byte set of the covered cells that touch an open cell whose count is 0."""
        zeros = _where_zero(counts, self._opened)
        return _where_positive(self._grid.sum_around(zeros), self._covered)


def proved_by_number(
    position: Position, index: int, traps: set[int]
) -> tuple[list[int], list[int]]:
    """Return the safe cells and the new traps that one number proves, in a game not lost."""
    number = position.cells[index]
    if number >= COVERED:
        return [], []
    unopened = position.neighbours_in_state(index, COVERED)
    unopened += position.neighbours_in_state(index, MARKED)
    unknown = [neighbour for neighbour in unopened if neighbour not in traps]
    known_traps = len(unopened) - len(unknown)
    need = number - known_traps
    if need == 0:
        return unknown, []
    if need == len(unknown):
        return [], unknown
    return [], []


def _where_positive(counts: int, cells: int) -> int:
    """Return the byte set of those `cells` whose byte in `counts` is 1 or more.

    Adding 15 (binary 1111) to a count carries into its fifth bit unless the count is 0. The shift
    then moves that bit to the bottom of the byte, where a byte set keeps its 1.
    """
    return ((counts + cells * _COUNT_BITS) >> 4) & cells


def _where_zero(counts: int, cells: int) -> int:
    return cells & ~((counts + cells * _COUNT_BITS) >> 4)


def _read_cells(position: Position) -> tuple[int, int, int]:
    """Return the byte sets of the open cells and of the others, and the open cells' numbers."""
    cells = position.cells
    return (
        _packed(cells.translate(IS_OPEN)),
        _packed(cells.translate(IS_UNOPENED)),
        _packed(cells.translate(_NUMBERS_ONLY)),
    )


def _packed(flat_array: bytearray) -> int:
    return int.from_bytes(flat_array, "little")


def _flat_array(grid: Grid, packed: int) -> bytes:
    return packed.to_bytes(grid.length, "little")


def _indexes(grid: Grid, packed: int) -> list[int]:
    """Return the indexes whose bytes are not 0, in order."""
    if not packed:
        return []
    return list(compress(range(grid.length), _flat_array(grid, packed)))
