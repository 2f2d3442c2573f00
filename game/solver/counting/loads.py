"""Loads, and the ways to fill some cells with one.

A load is `traps * TRAP_LOAD + treasures * TREASURE_LOAD`. TREASURE_LOAD is larger than any count
of traps, so adding two loads adds their traps and their treasures separately. The same counting
therefore serves a hunt and the classic rules, under which a load is simply a count of traps. A
content is written as the load of one cell that has it.
"""

from functools import cache
from math import comb
from typing import NamedTuple

TREASURE_SHIFT = 20  # bits for the count of traps: enough for the largest board

EMPTY_LOAD = 0
TRAP_LOAD = 1
TREASURE_LOAD = 1 << TREASURE_SHIFT

ALL_CONTENTS = (TRAP_LOAD, EMPTY_LOAD, TREASURE_LOAD)  # in the order that `unpack` counts them

# While fronts.py fills cells, it keeps a *counter* for each constraint and each content: how many
# of the constraint's cells have been given that content. A counter has 5 bits, and starts at 15
# minus the count that is needed: at 13 for a constraint that needs 2. So it reaches 15 (binary
# 01111) when it has just enough, and one cell too many sets its top bit. One constraint's counters
# lie side by side in an int: traps in the lowest 5 bits, then empty cells, then treasures.
_COUNTER_BITS = 5
_COUNTER_FULL = 0b01111
_COUNTER_OVERFLOW = 0b10000

_MOST_CELLS = 10  # in a constraint: the longest line of a survey


class Filling(NamedTuple):
    """A choice of how many of some cells are traps and how many treasures, without saying which.

    For example, "one trap in three cells" has 3 ways, of which 1 has the trap on any given cell.
    """

    load: int  # of those traps and treasures
    counters: int  # what it adds to the counters of a constraint that covers the cells
    ways: int  # to arrange them among the cells
    ways_with: dict[int, int]  # for each content, the ways that put it on a given cell


def unpack(load: int, cell_count: int) -> tuple[int, int, int]:
    """Return the numbers of traps, empty cells and treasures when `cell_count` cells hold `load`.

    If the cells cannot hold that load, at least one of the three is negative.
    """
    treasures, traps = divmod(load, TREASURE_LOAD)
    return traps, cell_count - traps - treasures, treasures


@cache
def fillings_of(size: int, contents: tuple[int, ...]) -> list[Filling]:
    """Return every filling of `size` cells that uses only these contents."""
    fillings = []
    for treasures in range(size + 1 if TREASURE_LOAD in contents else 1):
        for traps in range(size - treasures + 1 if TRAP_LOAD in contents else 1):
            empty = size - traps - treasures
            if empty and EMPTY_LOAD not in contents:
                continue
            load = traps * TRAP_LOAD + treasures * TREASURE_LOAD
            counters = traps + (empty << _COUNTER_BITS) + (treasures << 2 * _COUNTER_BITS)
            ways = comb(size, treasures) * comb(size - treasures, traps)
            counts = zip(ALL_CONTENTS, (traps, empty, treasures), strict=True)
            ways_with = {content: ways * count // size for content, count in counts}
            fillings.append(Filling(load, counters, ways, ways_with))
    return fillings


class CountingTables:
    """The fillings and counters for numbers that can tell these contents apart."""

    def __init__(self, *contents: int) -> None:
        self.contents = contents
        self.load_bits = TREASURE_SHIFT * (len(contents) - 1)
        self.constraint_bits = _COUNTER_BITS * len(contents)
        one_in_each = sum(1 << bit for bit in range(0, self.constraint_bits, _COUNTER_BITS))
        self.full_counters = _COUNTER_FULL * one_in_each
        self.overflow_bits = _COUNTER_OVERFLOW * one_in_each
        self.fillings = {size: fillings_of(size, contents) for size in range(1, _MOST_CELLS + 1)}
        # How far a constraint's counters have to rise, if its cells can hold its load at all.
        self.needed_counters = {
            (filling.load, size): filling.counters
            for size, fillings in self.fillings.items()
            for filling in fillings
        }


TRAPS_ONLY = CountingTables(TRAP_LOAD, EMPTY_LOAD)  # which takes a treasure for an empty cell
WITH_TREASURES = CountingTables(*ALL_CONTENTS)
