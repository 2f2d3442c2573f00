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

# The second leg carries two figures in one int. Below this place are the ways. From it up are those
# of them that have a trap on a given far cell, supposing that the cell gets no treasure.
_WITH_TRAP = 1 << 160  # more than the 3 ** 100 layouts of the largest survey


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
        self._trap_ways: dict[int, int] = {}  # to place the far traps, by state between the legs
        merged: dict[int, int] = {}
        for state, ways in self._near.ways_to.items():
            far_load = total[0] - (state & _LOAD_MASK) if total else 0
            traps, empty, treasures = unpack(far_load, len(far))
            if empty >= 0 and treasures >= 0:
                with_trap = comb(traps + empty - 1, traps - 1) if traps else 0
                self._trap_ways[state] = comb(traps + empty, traps) + with_trap * _WITH_TRAP
                counters = state & ~_LOAD_MASK
                merged[counters] = merged.get(counters, 0) + ways * self._trap_ways[state]
        self._far = Sweep(merged, self._stages(far, keeps_load=False), self._overflow_bits, budget)
        self._total_with_trap, self.total = divmod(sum(self._far.ways_to.values()), _WITH_TRAP)

    def weigh(self) -> tuple[dict[int, int], dict[int, int]]:
        """Return, for each cell, how many layouts have a trap there, and how many a treasure."""
        far, far_worth = self._far.retrace(dict.fromkeys(self._far.ways_to, 1), TREASURE_LOAD)
        worth = {
            state: ways % _WITH_TRAP * far_worth[state & ~_LOAD_MASK]
            for state, ways in self._trap_ways.items()
            if state & ~_LOAD_MASK in far_worth
        }
        traps, _ = self._near.retrace(worth, TRAP_LOAD)
        treasures, _ = self._near.retrace(worth, TREASURE_LOAD)
        for cell, weight in far.items():
            taken_by_treasure, treasures[cell] = divmod(weight, _WITH_TRAP)
            traps[cell] = self._total_with_trap - taken_by_treasure
        return traps, treasures

    def _lay_out_counters(self, counts: list[_Count]) -> int:
        """Give each count its place in a state, and return the first state."""
        # For each cell, what a trap there adds to a state, what nothing adds, and what a treasure.
        self._changes = dict.fromkeys(self._options, (0, 0, 0))
        self._overflow_bits = 0
        state = 0
        has = _LOAD_MASK + 1  # the lowest bit of one counter, as `lacks` is of the other
        for content, count, cells in counts:
            lacks = has << _COUNTER_BITS
            state += has * (_COUNTER_FULL - count) + lacks * (_COUNTER_FULL - len(cells) + count)
            self._overflow_bits += (has + lacks) * (_COUNTER_FULL + 1)
            trap, empty, treasure = [has if each == content else lacks for each in ALL_CONTENTS]
            for cell in cells:
                so_far = self._changes[cell]
                self._changes[cell] = (so_far[0] + trap, so_far[1] + empty, so_far[2] + treasure)
            has = lacks << _COUNTER_BITS
        return state

    def _stages(self, cells: Iterable[int], *, keeps_load: bool) -> list[Stage]:
        groups: dict[tuple[tuple[int, ...], tuple[int, int, int]], list[int]] = {}
        for cell in cells:
            groups.setdefault((self._options[cell], self._changes[cell]), []).append(cell)
        stages = []
        for (contents, (per_trap, per_empty, per_treasure)), group in groups.items():
            fillings = []
            for load, _, ways, ways_with in fillings_of(len(group), contents):
                traps, empty, treasures = unpack(load, len(group))
                change = traps * per_trap + empty * per_empty + treasures * per_treasure
                fillings.append((load if keeps_load else 0, change, ways, ways_with))
            stages.append((group, 1, fillings))
        return stages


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
