"""Counting the layouts of a survey, whose lines tie the whole board into one front.

A line counts treasures alone, so it is no load. Here every clue becomes *counts*, each of which
says how many of some cells have one content: three for a number, and one for a line. The total of
treasures is one more line. After settling what single counts decide, we sweep as fronts.py does,
in two legs:

    1 n f f f       n: the *near* cells, which touch a number
    n n f f f       f: the *far* cells, which only lines say anything about

The first leg fills the near cells. No clue can tell a far trap from a far empty cell, so the second
leg places treasures alone. Between the legs, each state is multiplied by the ways to put its
remaining traps on the far cells that will get no treasure. It can then forget its count of traps,
which merges many states.
"""

from collections.abc import Iterable, Sequence
from math import comb

from game.solver.counting import Budget
from game.solver.counting.fronts import (
    ALL_CONTENTS,
    EMPTY_LOAD,
    TRAP_LOAD,
    TREASURE_LOAD,
    WITH_TREASURES,
    Constraint,
    Filling,
    Stage,
    Sweep,
    fillings_of,
    split_into_fronts,
    unpack,
)

_Count = tuple[int, int, tuple[int, ...]]  # a content, how many of the cells have it, and the cells
_Options = dict[int, tuple[int, ...]]  # for each cell, the contents that it may have

# A count has two counters, of the cells that have its content and of those that lack it. They work
# as in fronts.py, but have room for a whole board of 100 cells.
_COUNTER_BITS = 8
_COUNTER_FULL = 127
_LOAD_MASK = (1 << WITH_TREASURES.load_bits) - 1


class SurveyCounter:
    """The layouts that fit some numbers, some lines and any total. `total` is how many there are.

    A number and the total are each a load and its cells. A line is its treasures and its cells.
    """

    def __init__(
        self,
        numbers: Sequence[Constraint],
        lines: Sequence[Constraint],
        total: Constraint | None,
        budget: Budget,
    ) -> None:
        self._budget = budget
        if total:
            lines = [*lines, (total[0] // TREASURE_LOAD, total[1])]
        counts = [(TREASURE_LOAD, treasures, tuple(cells)) for treasures, cells in lines]
        for load, cells in numbers:
            for content, count in zip(ALL_CONTENTS, unpack(load, len(cells)), strict=True):
                counts.append((content, count, tuple(cells)))

        # Front by front and then line by line, few counts are partly filled at any moment.
        groups = (group for front in split_into_fronts(numbers) for group in front.groups.values())
        near = [cell for group in groups for cell in group]
        options: _Options = dict.fromkeys(near, ALL_CONTENTS)
        for _, cells in lines:
            options |= {cell: (EMPTY_LOAD, TREASURE_LOAD) for cell in cells if cell not in options}
        far = list(options)[len(near) :]
        self._options = options
        first_state = self._lay_out_counters(_settle(counts, options))

        starts = {} if first_state & self._overflow_bits else {first_state: 1}
        near_stages = self._stages(near, keeps_load=total is not None)
        self._near = Sweep(starts, near_stages, self._overflow_bits, budget)
        # For each state after the first leg: the ways to place its far traps, and how many of
        # those put one on a given far cell that gets no treasure.
        self._trap_ways: dict[int, int] = {}
        self._ways_with_trap: dict[int, int] = {}
        for state in self._near.ways_to:
            far_load = total[0] - (state & _LOAD_MASK) if total else 0
            traps, empty, treasures = unpack(far_load, len(far))
            if empty >= 0 and treasures >= 0:
                self._trap_ways[state] = comb(traps + empty, traps)
                self._ways_with_trap[state] = comb(traps + empty - 1, traps - 1) if traps else 0
        self._far_stages = self._stages(far, keeps_load=False)
        self._far = self._second_leg(self._trap_ways)
        self.total = sum(self._far.ways_to.values())

    def weigh(self) -> tuple[dict[int, int], dict[int, int]]:
        """Return, for each cell, how many layouts have a trap there, and how many a treasure."""
        ends = dict.fromkeys(self._far.ways_to, 1)
        far_treasures, far_worth = self._far.retrace(ends, TREASURE_LOAD)
        far_traps, _ = self._second_leg(self._ways_with_trap).retrace(ends, EMPTY_LOAD)
        worth = {
            state: ways * far_worth[state & ~_LOAD_MASK]
            for state, ways in self._trap_ways.items()
            if state & ~_LOAD_MASK in far_worth
        }
        near_traps, _ = self._near.retrace(worth, TRAP_LOAD)
        near_treasures, _ = self._near.retrace(worth, TREASURE_LOAD)
        return near_traps | far_traps, near_treasures | far_treasures

    def _lay_out_counters(self, counts: list[_Count]) -> int:
        """Give each count its place in a state, and return the first state."""
        # For each of a cell's counts: its content, and the lowest bits of its two counters.
        self._counters: dict[int, tuple[tuple[int, int, int], ...]]
        self._counters = dict.fromkeys(self._options, ())
        self._overflow_bits = 0
        state = 0
        has = _LOAD_MASK + 1
        for content, count, cells in counts:
            lacks = has << _COUNTER_BITS
            state += has * (_COUNTER_FULL - count) + lacks * (_COUNTER_FULL - len(cells) + count)
            self._overflow_bits += (has + lacks) * (_COUNTER_FULL + 1)
            for cell in cells:
                self._counters[cell] += ((content, has, lacks),)
            has = lacks << _COUNTER_BITS
        return state

    def _stages(self, cells: Iterable[int], *, keeps_load: bool) -> list[Stage]:
        groups: dict[object, list[int]] = {}
        for cell in cells:
            groups.setdefault((self._options[cell], self._counters[cell]), []).append(cell)
        stages = []
        for group in groups.values():
            counters = self._counters[group[0]]
            fillings = []
            for load, _, ways, ways_with in fillings_of(len(group), self._options[group[0]]):
                given = dict(zip(ALL_CONTENTS, unpack(load, len(group)), strict=True))
                change = sum(
                    has * given[content] + lacks * (len(group) - given[content])
                    for content, has, lacks in counters
                )
                fillings.append(Filling(load if keeps_load else 0, change, ways, ways_with))
            stages.append((group, 1, fillings))
        return stages

    def _second_leg(self, trap_ways: dict[int, int]) -> Sweep:
        ways_to: dict[int, int] = {}
        for state, ways in trap_ways.items():
            merged = state & ~_LOAD_MASK
            ways_to[merged] = ways_to.get(merged, 0) + self._near.ways_to[state] * ways
        return Sweep(ways_to, self._far_stages, self._overflow_bits, self._budget)


def _settle(counts: list[_Count], options: _Options) -> list[_Count]:
    """Narrow `options` by one count at a time, and return what is left of the counts.

    A count that cannot be met is kept, so that its counters overflow from the start.
    """
    while True:
        left = []
        for content, count, cells in counts:
            possible = [cell for cell in cells if content in options[cell]]
            unsure = tuple([cell for cell in possible if len(options[cell]) > 1])
            need = count - (len(possible) - len(unsure))
            if need == 0:
                for cell in unsure:
                    options[cell] = tuple([other for other in options[cell] if other != content])
            elif need == len(unsure):
                options.update(dict.fromkeys(unsure, (content,)))
            else:
                left.append((content, need, unsure))
        if len(left) == len(counts):
            return list(dict.fromkeys(left))
        counts = left
