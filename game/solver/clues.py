"""Reading a position's open numbers, with one-clue logic for the whole board at once.

Sets of cells here are ints with a byte for each cell, so that a few additions
count every cell's neighbours. Marks are not trusted: a marked cell is covered.
"""

from itertools import compress

from game.model.position import COVERED, IS_OPEN, IS_UNOPENED, MARKED, Position
from game.solver.counting.fronts import Rule

_NUMBERS_ONLY = bytes(range(COVERED)).ljust(256, b"\0")

# Each round costs a pass over the board. A longer chain is left to the counting.
_MOST_ROUNDS = 24


class Reading:
    """The covered cells, sorted into `safe`, `traps` and `unknown` by one clue at a time."""

    def __init__(self, position: Position, rounds: int = _MOST_ROUNDS) -> None:
        self._grid = grid = position.grid
        cells, around = position.cells, grid.sum_around
        numbers = int.from_bytes(cells.translate(IS_OPEN), "little")
        unknown = int.from_bytes(cells.translate(IS_UNOPENED), "little")
        need = int.from_bytes(cells.translate(_NUMBERS_ONLY), "little")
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
        self.safe = self._members(safe)
        self.traps = self._members(traps)
        self.unknown = list(compress(range(grid.length), self._unknown))

    def rules(self) -> dict[int, Rule]:
        """By its index, what each number still says about the unknown cells."""
        unknown, offsets = self._unknown, self._grid.offsets
        need = self._need.to_bytes(self._grid.length, "little")
        return {
            at: (need[at], tuple([at + step for step in offsets if unknown[at + step]]))
            for at in self._members(self._room)
        }

    def _members(self, cells: int) -> list[int]:
        length = self._grid.length
        return list(compress(range(length), cells.to_bytes(length, "little"))) if cells else []


def settled_around(position: Position, index: int, traps: set[int]) -> tuple[list[int], list[int]]:
    """The safe cells and the traps that one number proves, given these traps."""
    cells = position.cells
    if cells[index] >= COVERED:
        return [], []
    unopened = position.around(index, COVERED) + position.around(index, MARKED)
    unknown = [near for near in unopened if near not in traps]
    need = cells[index] - (len(unopened) - len(unknown))
    return [] if need else unknown, unknown if need == len(unknown) else []
