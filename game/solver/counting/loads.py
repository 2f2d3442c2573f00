"""What cells hold, as one number: each trap adds TRAP to a load, and each treasure TREASURE.

So one counter serves both rule sets. Where treasures are not counted, a load is simply a
number of traps.
"""

from math import comb

TREASURE_SHIFT = 20
EMPTY_LOAD, TRAP_LOAD, TREASURE_LOAD = 0, 1, 1 << TREASURE_SHIFT

# A front keeps, for each rule, a counter of this many bits for each thing that a cell may hold.
COUNTER_BITS = 5
COUNTER_FULL = 15

_LARGEST_GROUP = 8


def unpack(load: int, cells: int) -> tuple[int, int, int]:
    """How many of these cells are traps, empty and treasures. One is negative if it cannot be."""
    treasures, traps = divmod(load, TREASURE_LOAD)
    return traps, cells - traps - treasures, treasures


# So many traps and treasures in a group of cells: their load, what they add to a rule's counters,
# the ways to place them, and how many of those put a trap, or a treasure, on any one cell.
# It is a bare tuple, which Python unpacks faster than a named one.
Filling = tuple[int, int, int, dict[int, int]]


class Contents:
    """What a covered cell may hold, as far as the numbers tell."""

    def __init__(self, *kinds: int) -> None:
        self.kinds = kinds
        self.load_bits = TREASURE_SHIFT * (len(kinds) - 1)
        self.rule_bits = COUNTER_BITS * len(kinds)
        each_counter = sum(1 << shift for shift in range(0, self.rule_bits, COUNTER_BITS))
        self.full = COUNTER_FULL * each_counter
        self.overflow = (COUNTER_FULL + 1) * each_counter
        self.fillings = {size: self._fillings(size) for size in range(1, _LARGEST_GROUP + 1)}
        # By a rule's load and size, what its counters add up to. Missing if it cannot be met.
        self.counters = {
            (load, size): counters
            for size, fillings in self.fillings.items()
            for load, counters, _, _ in fillings
        }

    def _fillings(self, size: int) -> list[Filling]:
        fillings = []
        for treasures in range(size + 1 if TREASURE_LOAD in self.kinds else 1):
            for traps in range(size - treasures + 1):
                empty = size - traps - treasures
                counters = traps + (empty << COUNTER_BITS) + (treasures << 2 * COUNTER_BITS)
                ways = comb(size, treasures) * comb(size - treasures, traps)
                on_cell = {TRAP_LOAD: ways * traps // size, TREASURE_LOAD: ways * treasures // size}
                fillings.append((traps + treasures * TREASURE_LOAD, counters, ways, on_cell))
        return fillings


TRAPS_ONLY = Contents(EMPTY_LOAD, TRAP_LOAD)
WITH_TREASURES = Contents(EMPTY_LOAD, TRAP_LOAD, TREASURE_LOAD)
