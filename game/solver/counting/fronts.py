"""Counting the layouts of a front, without listing them.

A *constraint* says that some covered cells hold a certain *load* between them. A load is a count
of traps, or in a hunt of traps and treasures packed in one int (see loads.py). A *front* is a set
of cells that constraints tie together. Two fronts share no constraint, so each can be counted
alone. A *layout* of a front says what each of its cells holds, and meets all its constraints.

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
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from game.solver.counting.budget import Budget
from game.solver.counting.loads import TRAP_LOAD, TRAPS_ONLY, CountingTables

# A load, and the cells (at most 8) that hold it between them.
Constraint = tuple[int, Collection[int]]

# What the sweep records of a group, so that it can be retraced: the group's cells, its multiplier
# (see `Front`), and the ways to reach each state before the group is filled.
_SweptGroup = tuple[list[int], int, dict[int, int]]

# A front with more constraints has longer states, which are slower to add. So each addition costs
# the budget one step, and one more for every 64 constraints in the front.
_CONSTRAINTS_PER_STEP = 64


class Front:
    """Some cells and the constraints that tie them together. Call `count` first, and only once.

    For speed, a state of the sweep is one int, made of these fields:

        high bits   ... | counters of constraint 1 | counters of constraint 0 | load |   low bits

    A constraint has a counter each for the traps, empty cells and (in a hunt) treasures that it
    has been given. A counter starts just low enough that one too many sets its top bit.

    A group's *multiplier* has a 1 at the lowest bit of each of its constraints' fields. So adding
    `multiplier * filling.counters + filling.load` to a state updates all those constraints at
    once, and one `&` with the top bits of all the counters tells whether any constraint is broken.
    """

    def __init__(
        self, constraints: list[Constraint], groups: dict[tuple[int, ...], list[int]]
    ) -> None:
        """Take the constraints, and the groups in the order in which the sweep will fill them.

        A constraint's *rank* is where it lies in `constraints`. Each value of `groups` is a group's
        cells, and its key is the ranks of the constraints that those cells are in.
        """
        self.constraints = constraints
        self.groups = groups
        self.size = sum(map(len, groups.values()))  # in cells

        # `count` sets the rest.
        self.ways: dict[int, int] = {}  # for each load, how many layouts have it
        self._sweep: list[_SweptGroup] = []
        self._final_states: dict[int, int] = {}  # for each load, the state at which the sweep ends
        self._fillings = TRAPS_ONLY.fillings

    def count(self, budget: Budget, tables: CountingTables = TRAPS_ONLY) -> dict[int, int]:
        """Sweep the front, and return how many layouts have each load, which is kept as `ways`.

        The result is empty if the constraints contradict each other. `tables` is TRAPS_ONLY, or
        WITH_TREASURES for a hunt (see loads.py).
        """
        steps_each = 1 + len(self.constraints) // _CONSTRAINTS_PER_STEP
        budget.spend(steps_each * len(self.groups))
        self._fillings = tables.fillings

        first_state = 0
        lowest_bits = []  # of each constraint's field
        field_start = 1 << tables.load_bits  # the lowest bit of the next field
        for load, cells in self.constraints:
            needed = tables.needed_counters.get((load, len(cells)))
            if needed is None:  # its cells cannot hold its load
                return {}
            # A counter starts at full less what it needs, so that one too many overflows it.
            first_state += field_start * (tables.full_counters - needed)
            lowest_bits.append(field_start)
            field_start <<= tables.constraint_bits
        overflow_bits = sum(lowest_bits) * tables.overflow_bits

        ways_to = {first_state: 1}  # for each state, the ways to reach it
        for ranks, group in self.groups.items():
            multiplier = 0
            for rank in ranks:
                multiplier += lowest_bits[rank]
            fillings = self._fillings[len(group)]
            budget.spend(steps_each * len(ways_to) * len(fillings))
            self._sweep.append((group, multiplier, ways_to))
            ways_to_next: dict[int, int] = {}
            for filling in fillings:
                change = multiplier * filling.counters + filling.load
                ways = filling.ways
                for before in ways_to:
                    after = before + change
                    if not (after & overflow_bits):
                        ways_to_next[after] = ways_to_next.get(after, 0) + ways_to[before] * ways
            ways_to = ways_to_next

        # Every cell is filled and no constraint has too many of anything, so each is met exactly.
        # The states that are left therefore differ only in their loads.
        load_mask = (1 << tables.load_bits) - 1
        for state, ways in ways_to.items():
            load = state & load_mask
            self._final_states[load] = state
            self.ways[load] = ways
        return self.ways

    def weigh_cells(self, worth: dict[int, int], content: int = TRAP_LOAD) -> dict[int, int]:
        """Return each cell's *weight*: the total worth of the layouts that put `content` there.

        `worth` says, for each load, what one layout with that load counts for. If every worth is
        1, a weight is a count of layouts. `content` is TRAP_LOAD or TREASURE_LOAD.

        This retraces the sweep from its end, keeping the total worth of all the ways to finish
        from each state. Each filling then adds to a cell's weight the product of three things: the
        ways to reach the state before the filling, the filling's ways with `content` on that cell,
        and the worth of finishing from the state after the filling.
        """
        weights = {}
        worth_from = {self._final_states[load]: value for load, value in worth.items()}
        for group, multiplier, ways_to in reversed(self._sweep):
            weight = 0
            worth_from_earlier: dict[int, int] = {}
            for filling in self._fillings[len(group)]:
                change = multiplier * filling.counters + filling.load
                ways = filling.ways
                ways_with_content = filling.ways_with[content]
                for after in worth_from:
                    before = after - change
                    if before in ways_to:
                        value = worth_from[after]
                        so_far = worth_from_earlier.get(before, 0)
                        worth_from_earlier[before] = so_far + ways * value
                        if ways_with_content:  # to save multiplying large numbers by 0
                            weight += ways_to[before] * ways_with_content * value
            worth_from = worth_from_earlier
            for cell in group:
                weights[cell] = weight
        return weights

    def layouts(self, traps: int) -> Iterator[tuple[int, ...]]:
        """Yield every layout that has this many traps, as the cells that hold them.

        This is only for a front counted with TRAPS_ONLY, and a count that is in `ways`. It retraces
        the sweep from its end, through states that the sweep reached, so it meets no dead end.
        """
        # Each entry has the groups left to retrace, the state, and the traps placed so far.
        stack: list[tuple[int, int, tuple[int, ...]]] = []
        stack.append((len(self._sweep), self._final_states[traps], ()))
        while stack:
            groups_left, after, placed = stack.pop()
            if groups_left == 0:
                yield placed
                continue
            group, multiplier, ways_to = self._sweep[groups_left - 1]
            for filling in self._fillings[len(group)]:
                before = after - (multiplier * filling.counters + filling.load)
                if before in ways_to:
                    for chosen in combinations(group, filling.load):  # load = count of traps
                        stack.append((groups_left - 1, before, placed + chosen))


def split_into_fronts(constraints: Sequence[Constraint]) -> list[Front]:
    """Sort constraints into fronts, and each front's cells into groups.

    Every constraint must have at least one cell. A front is found by a breadth-first search, from
    a constraint to those that share a cell with it. The sweep takes the groups in that same order,
    which leaves few constraints partly filled at any moment, and so keeps the states few.
    """
    # A constraint's *id* is where it lies in `constraints`, and its *rank* is where it lies in
    # its own front's list.
    ids_by_cell: dict[int, list[int]] = {}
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
