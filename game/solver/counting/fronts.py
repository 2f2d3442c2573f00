"""Counting the layouts of a front, without listing them.

In this position the letters are covered cells:

    1 a 1 d g       The left 1 says that a, b and c hold one trap.
    c b e f h       The right 1 says that a, b, d, e and f hold one trap.

The cells a to f are one front; g and h are in none. Cells that are in exactly the same constraints
form a *group*. Here the groups are ab, c and def. The cells of a group are interchangeable, so we
choose only how many of them are traps, which is a *filling* of the group, and multiply by the ways
to arrange that.

The *sweep* fills one group after another. It drops a filling that gives any constraint too many
traps, or too many empty cells. The choices so far lead to a *state*: the load placed, and what each
constraint has been given. The sweep remembers only the states, and how many ways lead to each:

    fill ab     with no trap (1 way)         or with one trap (2 ways)      (two are too many)
                      |                             |
    then c      with a trap (1 way)             with no trap (2 ways)
                      |                             |
    then def    with one trap (3 ways)          with no trap (2 ways)

So this front has 3 layouts with two traps, and 2 layouts with one. Choices that lead to the same
state are merged, by adding their ways. On a long front most choices merge, since a constraint
whose cells are all filled looks the same however it was met. The merging makes the sweep quick.

Loads
-----
A load is `traps * TRAP_LOAD + treasures * TREASURE_LOAD`. TREASURE_LOAD is larger than any count
of traps, so adding two loads adds their traps and their treasures separately. The same counting
therefore serves a hunt and the classic rules, under which a load is simply a count of traps. A
content is written as the load of one cell that has it.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from math import comb

from game.model.progress import allow_cancel
from game.solver.counting import Budget

TREASURE_SHIFT = 20  # bits for the count of traps: enough for the largest board

EMPTY_LOAD = 0
TRAP_LOAD = 1
TREASURE_LOAD = 1 << TREASURE_SHIFT

ALL_CONTENTS = (TRAP_LOAD, EMPTY_LOAD, TREASURE_LOAD)  # in the order that `unpack` counts them

# While the sweep fills cells, it keeps a *counter* for each constraint and each content: how many
# of the constraint's cells have been given that content. A counter has 5 bits, and starts at 15
# minus the count that is needed: at 13 for a constraint that needs 2. So it reaches 15 (binary
# 01111) when it has just enough, and one cell too many sets its top bit. One constraint's counters
# lie side by side in an int: traps in the lowest 5 bits, then empty cells, then treasures.
_COUNTER_BITS = 5
_COUNTER_FULL = 0b01111
_COUNTER_OVERFLOW = 0b10000

_MOST_CELLS = 10  # in a constraint: the longest line of a survey

# A front with more constraints has longer states, which are slower to add. So each addition costs
# the budget one step, and one more for every 64 constraints in the front.
_CONSTRAINTS_PER_STEP = 64

Constraint = tuple[int, Collection[int]]  # a load, and the cells that hold it between them

# A filling is its load; what it adds to the counters of a constraint that covers its cells; the
# ways to arrange it; and, for each content, the ways that put that on a given cell. "One trap in
# three cells" has 3 ways, 1 of them with the trap on a given cell. A plain tuple unpacks fastest.
Filling = tuple[int, int, int, dict[int, int]]
Stage = tuple[list[int], int, list[Filling]]  # a group's cells, its multiplier and its fillings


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
            fillings.append((load, counters, ways, ways_with))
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
            (load, size): counters
            for size, fillings in self.fillings.items()
            for load, counters, _, _ in fillings
        }


TRAPS_ONLY = CountingTables(TRAP_LOAD, EMPTY_LOAD)  # which takes a treasure for an empty cell
WITH_TREASURES = CountingTables(*ALL_CONTENTS)


class Sweep:
    """Fills one group after another. `ways_to` then has the ways to reach each last state.

    For speed, a state is one int, made of these fields:

        high bits   ... | counters of constraint 1 | counters of constraint 0 | load |   low bits

    A group's *multiplier* has a 1 at the lowest bit of each of its constraints' fields. So adding
    `multiplier * counters + load` to a state updates all those constraints at once, and one `&`
    with `overflow_bits` tells whether any constraint is broken.
    """

    def __init__(
        self,
        ways_to: dict[int, int],
        stages: Iterable[Stage],
        overflow_bits: int,
        budget: Budget,
        steps_each: int = 1,
    ) -> None:
        self.history = []  # each stage, with the ways to reach each state before it
        for group, multiplier, fillings in stages:
            budget.spend(steps_each * len(ways_to) * len(fillings))
            if len(ways_to) > 10_000:
                allow_cancel()
            self.history.append((group, multiplier, fillings, ways_to))
            ways_to_next: dict[int, int] = {}
            for load, counters, ways, _ in fillings:
                change = multiplier * counters + load
                for before in ways_to:
                    after = before + change
                    if after & overflow_bits:
                        continue
                    if after in ways_to_next:
                        ways_to_next[after] += ways_to[before] * ways
                    else:
                        ways_to_next[after] = ways_to[before] * ways
            ways_to = ways_to_next
        self.ways_to = ways_to

    def retrace(
        self, worth_from: dict[int, int], content: int
    ) -> tuple[dict[int, int], dict[int, int]]:
        """Given each last state's worth, return each cell's weight and each first state's worth.

        A state's *worth* is the total worth of all the ways to finish from it. Each filling adds
        to a cell's weight the product of three things: the ways to reach the state before it, its
        ways with `content` on that cell, and the worth of the state after it.
        """
        weights = {}
        for group, multiplier, fillings, ways_to in reversed(self.history):
            weight = 0
            worth_from_earlier: dict[int, int] = {}
            for load, counters, ways, ways_with in fillings:
                change = multiplier * counters + load
                ways_with_content = ways_with[content]
                for after in worth_from:
                    before = after - change
                    if before in ways_to:
                        worth = worth_from[after]
                        so_far = worth_from_earlier.get(before, 0)
                        worth_from_earlier[before] = so_far + ways * worth
                        if ways_with_content:  # to save multiplying large numbers by 0
                            weight += ways_to[before] * ways_with_content * worth
            worth_from = worth_from_earlier
            for cell in group:
                weights[cell] = weight
        return weights, worth_from


class Front:
    """Some cells and the constraints that tie them together. Call `count` first, and only once.

    A constraint's *rank* is where it lies in `constraints`. `groups` maps the ranks of a group's
    constraints to its cells, in the order of the sweep.
    """

    def __init__(
        self, constraints: list[Constraint], groups: dict[tuple[int, ...], list[int]]
    ) -> None:
        self.constraints = constraints
        self.groups = groups
        self.size = sum(map(len, groups.values()))  # in cells
        self.ways: dict[int, int] = {}

    def count(self, budget: Budget, tables: CountingTables = TRAPS_ONLY) -> dict[int, int]:
        """Return `ways`: how many layouts have each load. It is empty if none fits."""
        steps_each = 1 + len(self.constraints) // _CONSTRAINTS_PER_STEP
        budget.spend(steps_each * len(self.groups))

        to_rise = 0
        lowest_bits = []  # of each constraint's field
        field_start = 1 << tables.load_bits
        for load, cells in self.constraints:
            needed = tables.needed_counters.get((load, len(cells)))
            if needed is None:
                return {}
            to_rise += field_start * needed
            lowest_bits.append(field_start)
            field_start <<= tables.constraint_bits
        every_field = sum(lowest_bits)
        # Once every cell is filled and no constraint has too many of anything, each is met exactly.
        # So a last state is this one plus a load.
        self._all_met = every_field * tables.full_counters
        stages = []
        for ranks, group in self.groups.items():
            multiplier = 0
            for rank in ranks:
                multiplier += lowest_bits[rank]
            stages.append((group, multiplier, tables.fillings[len(group)]))
        overflow_bits = every_field * tables.overflow_bits
        self._sweep = Sweep({self._all_met - to_rise: 1}, stages, overflow_bits, budget, steps_each)
        for state, ways in self._sweep.ways_to.items():
            self.ways[state - self._all_met] = ways
        return self.ways

    def weigh_cells(self, worth: dict[int, int], content: int = TRAP_LOAD) -> dict[int, int]:
        """Return, for each cell, the total worth of the layouts that put `content` there.

        `worth` says, for each load, what one layout with that load counts for.
        """
        worth_from = {self._all_met + load: value for load, value in worth.items()}
        weights, _ = self._sweep.retrace(worth_from, content)
        return weights

    def layouts(self, traps: int) -> Iterator[tuple[int, ...]]:
        """Yield the traps of every layout that has this many. This is only for TRAPS_ONLY.

        It goes back through states that the sweep reached, so it meets no dead end.
        """
        history = self._sweep.history
        stack: list[tuple[int, int, tuple[int, ...]]]
        stack = [(len(history), self._all_met + traps, ())]
        while stack:
            groups_left, after, placed = stack.pop()
            if groups_left == 0:
                yield placed
                continue
            group, multiplier, fillings, ways_to = history[groups_left - 1]
            for load, counters, _, _ in fillings:
                before = after - (multiplier * counters + load)
                if before in ways_to:
                    for chosen in combinations(group, load):
                        stack.append((groups_left - 1, before, placed + chosen))


def split_into_fronts(constraints: Sequence[Constraint]) -> list[Front]:
    """Sort constraints into fronts, and each front's cells into groups.

    Every constraint must have at least one cell. A front is found by a breadth-first search, from
    a constraint to those that share a cell with it. The sweep takes the groups in that same order,
    which leaves few constraints partly filled at any moment, and so keeps the states few.
    """
    ids_by_cell: dict[int, list[int]] = {}  # an id is a place in `constraints`
    for constraint_id, (_, cells) in enumerate(constraints):
        for cell in cells:
            if cell in ids_by_cell:
                ids_by_cell[cell].append(constraint_id)
            else:
                ids_by_cell[cell] = [constraint_id]

    fronts = []
    rank_of: dict[int, int] = {}  # by id, for the constraints that are already in a front
    for first_id, first in enumerate(constraints):
        if first_id in rank_of:
            continue
        rank_of[first_id] = 0
        members = [first]
        groups: dict[tuple[int, ...], list[int]] = {}
        for _, cells in members:  # the search's queue: the loop appends to it
            for cell in cells:
                if cell not in ids_by_cell:  # it is already in a group
                    continue
                ranks = []
                for constraint_id in ids_by_cell.pop(cell):
                    if constraint_id not in rank_of:
                        rank_of[constraint_id] = len(members)
                        members.append(constraints[constraint_id])
                    ranks.append(rank_of[constraint_id])
                groups.setdefault(tuple(ranks), []).append(cell)
        fronts.append(Front(members, groups))
    return fronts
