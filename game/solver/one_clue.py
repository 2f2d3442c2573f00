"""Reading a position's open numbers, with one-clue logic for the whole board at once.

Sets of cells here are ints with a byte for each cell, so that a few additions
count every cell's neighbours. Marks are not trusted: a marked cell is covered.
"""

from itertools import compress

from game.model.grid import Grid
from game.model.position import COVERED, IS_OPEN, IS_UNOPENED, MARKED, Position
from game.solver.counting.fronts import Constraint
from game.solver.counting.loads import EMPTY_LOAD, TRAP_LOAD, TREASURE_LOAD

_NUMBERS_ONLY = bytes(range(COVERED)).ljust(256, b"\0")

# Each round costs a pass over the board. A longer chain is left to the counting.
_MOST_ROUNDS = 24


class OneClueSolver:
    """The covered cells, sorted into `safe`, `traps` and `unknown` by one clue at a time."""

    def __init__(self, position: Position, rounds: int = _MOST_ROUNDS) -> None:
        self._grid = grid = position.grid
        around = grid.sum_around
        numbers, unknown, need = _packed(position)
        safe = traps = 0
        # Adding 15 to a byte that holds 0 to 16 sets its bit 4 unless it held 0.
        fifteens = numbers * 15
        room = around(unknown) & fifteens
        for _ in range(rounds):
            full = numbers & ~(room - need + fifteens >> 4)
            new_traps = (around(full) + unknown * 15 >> 4) & unknown
            if new_traps:
                traps |= new_traps
                unknown ^= new_traps
                need -= around(new_traps) & fifteens
            satisfied = numbers & ~(need + fifteens >> 4)
            new_safe = (around(satisfied) + unknown * 15 >> 4) & unknown
            safe |= new_safe
            unknown ^= new_safe
            room = around(unknown) & fifteens
            if not new_safe:
                break
        self._unknown = unknown.to_bytes(grid.length, "little")
        self._need, self._room = need, room
        self.safe = _members(grid, safe)
        self.traps = _members(grid, traps)
        self.unknown = list(compress(range(grid.length), self._unknown))

    def constraints(self) -> dict[int, Constraint]:
        """By its index, what each number still says about the unknown cells."""
        unknown, offsets = self._unknown, self._grid.offsets
        need = self._need.to_bytes(self._grid.length, "little")
        return {
            at: (need[at], tuple([at + step for step in offsets if unknown[at + step]]))
            for at in _members(self._grid, self._room)
        }


def proved_by_number(
    position: Position, index: int, traps: set[int]
) -> tuple[list[int], list[int]]:
    """The safe cells and the traps that one number proves, given these traps."""
    cells = position.cells
    if cells[index] >= COVERED:
        return [], []
    unopened = position.neighbours_in_state(index, COVERED) + position.neighbours_in_state(
        index, MARKED
    )
    unknown = [near for near in unopened if near not in traps]
    need = cells[index] - (len(unopened) - len(unknown))
    return [] if need else unknown, unknown if need == len(unknown) else []


class HuntOneClueSolver:
    """As `OneClueSolver`, from both numbers. A cell is sure once it can be of only one kind."""

    def __init__(self, position: Position, rounds: int = _MOST_ROUNDS) -> None:
        self._grid = grid = position.grid
        around = grid.sum_around
        numbers, covered, traps = _packed(position)
        found = sum(1 << 8 * index for index in position.found)
        fifteens = numbers * 15
        treasures = int.from_bytes(position.treasure_numbers, "little")
        treasures -= around(found) - found & fifteens
        needs = {TRAP_LOAD: traps, TREASURE_LOAD: treasures}
        needs[EMPTY_LOAD] = (around(covered) & fifteens) - traps - treasures
        may_be = dict.fromkeys(needs, covered)

        def sure(kind: int) -> int:
            one, other = (cells for each, cells in may_be.items() if each != kind)
            return may_be[kind] & ~(one | other)

        def beside_numbers_with_no(spare: int) -> int:
            return (around(numbers & ~(spare + fifteens >> 4)) + covered * 15 >> 4) & covered

        for _ in range(rounds):
            before = may_be.copy()
            for kind, need in needs.items():
                known = sure(kind)
                may_be[kind] &= known | ~beside_numbers_with_no(need - (around(known) & fifteens))
                full = beside_numbers_with_no((around(may_be[kind]) & fifteens) - need)
                for other in may_be.keys() - {kind}:
                    may_be[other] &= ~(full & may_be[kind])
            if may_be == before:
                break
        self.sure = {kind: _members(grid, sure(kind)) for kind in needs}
        unknown = covered & ~(sure(TRAP_LOAD) | sure(TREASURE_LOAD) | sure(EMPTY_LOAD))
        self.unknown = _members(grid, unknown)
        self._unknown, self._room = unknown, around(unknown) & fifteens
        self._needs = [
            needs[kind] - (around(sure(kind)) & fifteens) for kind in (TRAP_LOAD, TREASURE_LOAD)
        ]

    def constraints(self) -> dict[int, Constraint]:
        grid = self._grid
        unknown, traps, treasures = (
            packed.to_bytes(grid.length, "little") for packed in (self._unknown, *self._needs)
        )
        return {
            at: (
                traps[at] + TREASURE_LOAD * treasures[at],
                tuple([at + step for step in grid.offsets if unknown[at + step]]),
            )
            for at in _members(grid, self._room)
        }


def _packed(position: Position) -> tuple[int, int, int]:
    """The open cells, the others, and the numbers."""
    cells = position.cells
    return (
        int.from_bytes(cells.translate(IS_OPEN), "little"),
        int.from_bytes(cells.translate(IS_UNOPENED), "little"),
        int.from_bytes(cells.translate(_NUMBERS_ONLY), "little"),
    )


def _members(grid: Grid, cells: int) -> list[int]:
    length = grid.length
    return list(compress(range(length), cells.to_bytes(length, "little"))) if cells else []
