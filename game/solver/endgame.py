"""Perfect play when few layouts remain, by searching every way the game can go.

A set of layouts is an int with a bit for each.
"""

from collections.abc import Sequence
from typing import NamedTuple

from game.solver.counting.budget import Budget


class _Dig(NamedTuple):
    cell: int
    safe_in: int
    shows: list[int]  # for each number that the cell can show, the layouts in which it does


def best_dig(
    layouts: Sequence[Sequence[int]], cells: Sequence[int], offsets: Sequence[int], budget: Budget
) -> int | None:
    """The dig that wins in the most layouts. None if no dig can tell any two apart."""
    everything = (1 << len(layouts)) - 1
    trap_in = dict.fromkeys(cells, 0)
    for number, traps in enumerate(layouts):
        bit = 1 << number
        for cell in traps:
            trap_in[cell] |= bit
    digs = []
    for cell in cells:
        shows = [everything ^ trap_in[cell]]
        for step in offsets:
            if trap := trap_in.get(cell + step):
                pairs = zip([*shows, 0], [0, *shows], strict=True)
                shows = [same & ~trap | one_less & trap for same, one_less in pairs]
        digs.append(_Dig(cell, everything ^ trap_in[cell], [part for part in shows if part]))
    return _Search(budget).best(everything, digs)[1]


class _Search:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.known: dict[int, int] = {}

    def wins(self, layouts: int, digs: list[_Dig]) -> int:
        if not layouts & layouts - 1:
            return 1
        if layouts not in self.known:
            self.known[layouts] = self.best(layouts, digs)[0]
        return self.known[layouts]

    def best(self, layouts: int, digs: list[_Dig]) -> tuple[int, int | None]:
        self.budget.spend(len(digs))
        # A cell that can show only one number is a risk that buys nothing, now or later.
        telling = []
        for dig in digs:
            safe = layouts & dig.safe_in
            for part in dig.shows:
                if shown := part & safe:
                    if shown != safe:
                        if safe == layouts:
                            parts = (part & layouts for part in dig.shows)
                            return sum(self.wins(part, digs) for part in parts if part), dig.cell
                        telling.append((-safe.bit_count(), dig))
                    break
        telling.sort()
        digs = [dig for _, dig in telling]
        most, choice = 1, None
        for minus_safe, dig in telling:
            hope = -minus_safe
            for part in dig.shows:
                if hope <= most:
                    break
                if part := part & layouts:
                    hope -= part.bit_count() - self.wins(part, digs)
            if hope > most:
                most, choice = hope, dig.cell
        return most, choice
