"""Loads: the traps and treasures in some cells, packed in one int.

A *load* is `traps * TRAP_LOAD + treasures * TREASURE_LOAD`. TREASURE_LOAD is larger than any
count of traps, so adding two loads adds their traps and their treasures separately. The same
counting code can therefore serve a hunt, whose numbers count both, and classic rules, where a
load is simply a count of traps.

The load of a single cell is its *content*: EMPTY_LOAD, TRAP_LOAD or TREASURE_LOAD.

This module also makes the tables with which fronts.py counts the layouts that meet some
*constraints*. A constraint says that certain cells hold a certain load between them.
"""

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

_MOST_CELLS = 8  # in a constraint, since a number has at most 8 neighbours


class Filling(NamedTuple):
    """A choice of how many of some cells are traps and how many treasures, without saying which.

    For example, "one trap in three cells" has 3 ways, of which 1 has the trap on any given cell.
    """

    load: int  # of those traps and treasures
    counters: int  # what it adds to the counters of a constraint that covers the cells
    ways: int  # to arrange them among the cells
    ways_with: dict[int, int]  # for a trap or a treasure, the ways that put it on a given cell


def unpack(load: int, cell_count: int) -> tuple[int, int, int]:
    """Return the numbers of traps, empty cells and treasures when `cell_count` cells hold `load`.

    If the cells cannot hold that load, at least one of the three is negative.
    """
    treasures, traps = divmod(load, TREASURE_LOAD)
    return traps, cell_count - traps - treasures, treasures


class CountingTables:
    """The fillings and counters with which fronts.py counts layouts, under one set of rules.

    There are just two instances, TRAPS_ONLY and WITH_TREASURES. Under classic rules no number
    counts treasures, so a cell with a treasure is taken as empty.
    """

    def __init__(self, *, with_treasures: bool) -> None:
        self._with_treasures = with_treasures
        # The contents that the numbers can tell apart. A constraint has a counter for each.
        self.contents = ALL_CONTENTS if with_treasures else (TRAP_LOAD, EMPTY_LOAD)
        # How many bits a load takes, and how many one constraint's counters take together.
        self.load_bits = 2 * TREASURE_SHIFT if with_treasures else TREASURE_SHIFT
        self.constraint_bits = _COUNTER_BITS * len(self.contents)

        one_in_each = _pack_counters(traps=1, empty=1, treasures=1 if with_treasures else 0)
        self.full_counters = _COUNTER_FULL * one_in_each
        self.overflow_bits = _COUNTER_OVERFLOW * one_in_each

        # For each count of cells, all their fillings.
        self.fillings = {size: self._fillings(size) for size in range(1, _MOST_CELLS + 1)}
        # For a constraint's load and count of cells, how far each of its counters has to rise.
        # There is no entry if the cells cannot hold the load.
        self.needed_counters = {
            (filling.load, size): filling.counters
            for size, fillings in self.fillings.items()
            for filling in fillings
        }

    def _fillings(self, size: int) -> list[Filling]:
        """Return every filling of `size` cells."""
        most_treasures = size if self._with_treasures else 0
        fillings = []
        for treasures in range(most_treasures + 1):
            for traps in range(size - treasures + 1):
                load = traps * TRAP_LOAD + treasures * TREASURE_LOAD
                counters = _pack_counters(traps, size - traps - treasures, treasures)
                ways = comb(size, treasures) * comb(size - treasures, traps)
                ways_with = {  # every cell is equally likely to get a trap, or a treasure
                    TRAP_LOAD: ways * traps // size,
                    TREASURE_LOAD: ways * treasures // size,
                }
                fillings.append(Filling(load, counters, ways, ways_with))
        return fillings


def _pack_counters(traps: int, empty: int, treasures: int) -> int:
    """Return one constraint's three counters, side by side in an int."""
    return traps + (empty << _COUNTER_BITS) + (treasures << (2 * _COUNTER_BITS))


TRAPS_ONLY = CountingTables(with_treasures=False)
WITH_TREASURES = CountingTables(with_treasures=True)
