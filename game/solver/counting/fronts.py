"""Counting the layouts of a front: covered cells that are tied together by clues.

Cells that touch the same clues form a group. A front is swept group by group,
and ways that leave every clue in the same state are merged, so layouts are
counted without being listed.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from math import comb

from game.solver.counting.budget import Budget

# So many traps lie among these cells.
Rule = tuple[int, Collection[int]]

# A state is one int. Its low bits count the traps placed so far. Above them each rule has
# two 5-bit counters, for traps and for safe cells, which start just low enough that one too
# many sets their top bit. So one addition updates every rule, and one mask checks them all.
_COUNT_BITS = 16
_COUNT_MASK = (1 << _COUNT_BITS) - 1
_COUNTER_BITS = 5
_COUNTER_FULL = 15
_RULE_BITS = 2 * _COUNTER_BITS
_OVERFLOW = 16 | 16 << _COUNTER_BITS

# By a group's size, for each number of traps in it: that number, the ways to place them,
# and how many of those ways have a trap on any one cell.
_CHOICES = [
    [(traps, comb(size, traps), comb(size, traps) * traps // size) for traps in range(size + 1)]
    for size in range(1, 9)
]


class Front:
    def __init__(self, rules: list[Rule], groups: dict[tuple[int, ...], list[int]]) -> None:
        self.rules = rules
        self.groups = groups  # the numbers of the rules touched -> cells, in sweep order
        self.size = sum(map(len, groups.values()))
        self.ways: dict[int, int] = {}  # traps on the front -> layouts; set by count()
        self._sweep: list[tuple[list[int], int, int, dict[int, int]]] = []
        self._ends: dict[int, int] = {}

    def count(self, budget: Budget) -> dict[int, int]:
        """The number of layouts for each number of traps. Empty if the rules conflict."""
        cost = 1 + len(self.rules) // 64  # long states are slower to add
        budget.spend(cost * len(self.groups))
        start = overflow = 0
        units = []
        unit = 1 << _COUNT_BITS
        for need, cells in self.rules:
            spare = len(cells) - need
            if need < 0 or spare < 0:
                return self.ways
            start += unit * (_COUNTER_FULL - need + (_COUNTER_FULL - spare << _COUNTER_BITS))
            overflow += unit * _OVERFLOW
            units.append(unit)
            unit <<= _RULE_BITS

        states = {start: 1}
        for touched, group in self.groups.items():
            unit = 0
            for number in touched:
                unit += units[number]
            all_safe = len(group) * unit << _COUNTER_BITS
            one_trap = unit + 1 - (unit << _COUNTER_BITS)
            choices = _CHOICES[len(group) - 1]
            budget.spend(cost * len(states) * len(choices))
            self._sweep.append((group, all_safe, one_trap, states))
            after: dict[int, int] = {}
            for state, ways in states.items():
                state += all_safe
                for _, placings, _ in choices:
                    if not state & overflow:
                        after[state] = after.get(state, 0) + ways * placings
                    state += one_trap
            states = after
        for state, ways in states.items():
            self._ends[state & _COUNT_MASK] = state
            self.ways[state & _COUNT_MASK] = ways
        return self.ways

    def weigh_cells(self, worth: dict[int, int], weights: dict[int, int]) -> None:
        """Set each cell's weight: the worth of all the layouts that have a trap on it.

        `worth` gives a layout's worth by its number of traps.
        """
        ahead = {self._ends[traps]: value for traps, value in worth.items()}
        for group, all_safe, one_trap, states in reversed(self._sweep):
            choices = _CHOICES[len(group) - 1]
            weight = 0
            here = {}
            for state, ways in states.items():
                value = 0
                after = state + all_safe
                for _, placings, on_cell in choices:
                    if after in ahead:
                        value += placings * ahead[after]
                        if on_cell:
                            weight += ways * on_cell * ahead[after]
                    after += one_trap
                if value:
                    here[state] = value
            ahead = here
            for cell in group:
                weights[cell] = weight

    def layouts(self, traps: int) -> Iterator[tuple[int, ...]]:
        """Every layout with this many traps, as the cells that hold them."""
        stack: list[tuple[int, int, tuple[int, ...]]] = [(len(self._sweep), self._ends[traps], ())]
        while stack:
            depth, state, placed = stack.pop()
            if not depth:
                yield placed
                continue
            group, all_safe, one_trap, states = self._sweep[depth - 1]
            for here in range(len(group) + 1):
                before = state - all_safe - here * one_trap
                if before in states:
                    stack += [
                        (depth - 1, before, placed + some) for some in combinations(group, here)
                    ]


def split(rules: Sequence[Rule]) -> list[Front]:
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
