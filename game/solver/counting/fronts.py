"""Counting the layouts of a front: covered cells that are tied together by clues.

Cells that touch the same clues form a group. A front is swept group by group,
and ways that leave every clue in the same state are merged, so layouts are
counted without being listed.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from game.solver.counting.budget import Budget
from game.solver.counting.loads import TRAP_LOAD, TRAPS_ONLY, Contents

# These cells hold this load.
Constraint = tuple[int, Collection[int]]


class Front:
    """A state of the sweep is one int. Its low bits are the load placed so far. Above them each
    rule has its counters, which start just low enough that one too many sets their top bit.
    So one addition updates every rule, and one mask checks them all."""

    def __init__(self, rules: list[Constraint], groups: dict[tuple[int, ...], list[int]]) -> None:
        self.rules = rules
        self.groups = groups  # the numbers of the rules touched -> cells, in sweep order
        self.size = sum(map(len, groups.values()))
        self.ways: dict[int, int] = {}  # the front's load -> layouts; set by count()
        # For each group: its cells, what it adds for one in each counter, and the states before.
        self._sweep: list[tuple[list[int], int, dict[int, int]]] = []
        self._ends: dict[int, int] = {}
        self._fillings = TRAPS_ONLY.fillings

    def count(self, budget: Budget, contents: Contents = TRAPS_ONLY) -> dict[int, int]:
        """The number of layouts for each load. Empty if the rules conflict."""
        cost = 1 + len(self.rules) // 64  # long states are slower to add
        budget.spend(cost * len(self.groups))
        self._fillings = contents.fillings
        start = 0
        units = []
        unit = 1 << contents.load_bits
        for load, cells in self.rules:
            if (counters := contents.counters.get((load, len(cells)))) is None:
                return self.ways
            start += unit * (contents.full - counters)
            units.append(unit)
            unit <<= contents.rule_bits
        overflow = sum(units) * contents.overflow

        states = {start: 1}
        for touched, group in self.groups.items():
            unit = 0
            for number in touched:
                unit += units[number]
            fillings = self._fillings[len(group)]
            budget.spend(cost * len(states) * len(fillings))
            self._sweep.append((group, unit, states))
            after: dict[int, int] = {}
            for load, counters, placings, _ in fillings:
                change = unit * counters + load
                for state in states:
                    if not (changed := state + change) & overflow:
                        after[changed] = after.get(changed, 0) + states[state] * placings
            states = after
        load_mask = (1 << contents.load_bits) - 1
        for state, ways in states.items():
            self._ends[state & load_mask] = state
            self.ways[state & load_mask] = ways
        return self.ways

    def weigh_cells(
        self, worth: dict[int, int], weights: dict[int, int], kind: int = TRAP_LOAD
    ) -> None:
        """Set each cell's weight: the worth of all the layouts in which it is of this kind.

        `worth` gives a layout's worth by its load.
        """
        ahead = {self._ends[load]: value for load, value in worth.items()}
        for group, unit, states in reversed(self._sweep):
            weight = 0
            here: dict[int, int] = {}
            for load, counters, placings, on_cell in self._fillings[len(group)]:
                change = unit * counters + load
                for after in ahead:
                    if (state := after - change) in states:
                        value = ahead[after]
                        here[state] = here.get(state, 0) + placings * value
                        if load:
                            weight += states[state] * on_cell[kind] * value
            ahead = here
            for cell in group:
                weights[cell] = weight

    def layouts(self, traps: int) -> Iterator[tuple[int, ...]]:
        """Every layout of traps alone with this many, as the cells that hold them."""
        stack: list[tuple[int, int, tuple[int, ...]]] = [(len(self._sweep), self._ends[traps], ())]
        while stack:
            depth, state, placed = stack.pop()
            if not depth:
                yield placed
                continue
            group, unit, states = self._sweep[depth - 1]
            for here, counters, _, _ in self._fillings[len(group)]:
                if (before := state - unit * counters - here) in states:
                    stack += [
                        (depth - 1, before, placed + some) for some in combinations(group, here)
                    ]


def split_into_fronts(rules: Sequence[Constraint]) -> list[Front]:
    """Sort rules into fronts that share no cell. Every rule must have a cell."""
    touching: dict[int, list[int]] = {}
    for number, (_, cells) in enumerate(rules):
        for cell in cells:
            if cell in touching:
                touching[cell].append(number)
            else:
                touching[cell] = [number]

    fronts = []
    rank = [-1] * len(rules)  # a rule's place in its front
    for first, rule in enumerate(rules):
        if rank[first] >= 0:
            continue
        rank[first] = 0
        members = [rule]
        groups: dict[tuple[int, ...], list[int]] = {}
        for _, cells in members:  # grows outwards, which keeps few rules half-done at a time
            for cell in cells:
                if cell in touching:
                    ranks = []
                    for number in touching.pop(cell):
                        if rank[number] < 0:
                            rank[number] = len(members)
                            members.append(rules[number])
                        ranks.append(rank[number])
                    groups.setdefault(tuple(ranks), []).append(cell)
        fronts.append(Front(members, groups))
    return fronts
