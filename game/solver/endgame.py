"""Perfect play when few layouts remain, found by searching every way that the game can go.

Each layout is equally likely, so the best dig is the one that goes on to win in the most of them.

A dig loses in the layouts that have a trap there. It splits the others into *parts*, by the number
that the cell would show, and the player learns which part the true layout is in. So a dig's wins
are the sum of its parts' wins, and a part's wins are those of its own best dig. A part with only
one layout is won, because the player then knows where every trap is.

Say that three layouts remain, and a cell is a trap in the first. If it shows 1 in the second and 2
in the third, digging it wins in two layouts. If it shows 1 in both, the dig tells nothing, and
another guess is still needed.

A set of layouts is an int here: bit N is set if the Nth layout is a member.
"""

from collections.abc import Sequence
from typing import NamedTuple

from game.solver.counting.budget import Budget


class _Dig(NamedTuple):
    cell: int
    safe_in: int  # the set of layouts in which the cell is safe
    parts: list[int]  # for each number that it can show, the set of layouts in which it does


def best_dig(
    layouts: Sequence[Sequence[int]], cells: Sequence[int], offsets: Sequence[int], budget: Budget
) -> int | None:
    """Return the cell whose dig wins in the most layouts, or None if no dig wins in two or more.

    `cells` are those still in doubt, and each layout lists which of them are traps.
    """
    all_layouts = (1 << len(layouts)) - 1
    trap_in = dict.fromkeys(cells, 0)  # for each cell, the set of layouts in which it is a trap
    for bit, traps in enumerate(layouts):
        layout = 1 << bit
        for cell in traps:
            trap_in[cell] |= layout

    digs = []
    for cell in cells:
        safe_in = all_layouts & ~trap_in[cell]
        neighbours = [cell + offset for offset in offsets if cell + offset in trap_in]
        parts = _split_by_number(safe_in, [trap_in[neighbour] for neighbour in neighbours])
        digs.append(_Dig(cell, safe_in, parts))
    _, choice = _Search(budget).best(all_layouts, digs)
    return choice


def _split_by_number(layouts: int, trap_in_by_neighbour: list[int]) -> list[int]:
    """Split a set of layouts by how many of a cell's neighbours are traps."""
    by_number = [layouts]  # entry N has the layouts with N traps among the neighbours so far
    for trap_in in trap_in_by_neighbour:
        with_neighbour = [0] * (len(by_number) + 1)
        for number, part in enumerate(by_number):
            with_neighbour[number] |= part & ~trap_in
            with_neighbour[number + 1] |= part & trap_in
        by_number = with_neighbour
    return [part for part in by_number if part]


class _Search:
    """The search, which remembers each set of layouts that it has solved."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._known_wins: dict[int, int] = {}

    def best(self, layouts: int, digs: list[_Dig]) -> tuple[int, int | None]:
        """Return in how many of these layouts perfect play wins, and the cell that it digs first.

        A dig that can show only one number tells nothing, now or later, so it is dropped. A dig
        that tells something at no risk cannot be bettered, so it is taken at once.
        """
        self._budget.spend(len(digs))
        risky = []
        for dig in digs:
            safe_in = layouts & dig.safe_in
            if not _can_show_two_numbers(dig, safe_in):
                continue
            if safe_in == layouts:
                parts = (part & layouts for part in dig.parts)
                return sum(self._wins(part, digs) for part in parts if part), dig.cell
            risky.append(dig)
        risky.sort(key=lambda dig: (-(layouts & dig.safe_in).bit_count(), dig.cell))
        return self._best_risk(layouts, risky)

    def _best_risk(self, layouts: int, digs: list[_Dig]) -> tuple[int, int | None]:
        """Return the same as `best`, given digs that all carry some risk, the safest first.

        We start by supposing that a dig wins wherever it is safe, and take off its losses one part
        at a time. A dig is given up as soon as it cannot beat the best dig so far.
        """
        most_wins = 1  # any one layout can be won, by playing as if it were the true one
        choice = None
        for dig in digs:
            wins = (layouts & dig.safe_in).bit_count()
            for whole_part in dig.parts:
                if wins <= most_wins:
                    break
                part = whole_part & layouts
                if part:
                    losses = part.bit_count() - self._wins(part, digs)
                    wins -= losses
            if wins > most_wins:
                most_wins = wins
                choice = dig.cell
        return most_wins, choice

    def _wins(self, layouts: int, digs: list[_Dig]) -> int:
        if layouts.bit_count() == 1:
            return 1
        if layouts not in self._known_wins:
            wins, _ = self.best(layouts, digs)
            self._known_wins[layouts] = wins
        return self._known_wins[layouts]


def _can_show_two_numbers(dig: _Dig, layouts: int) -> bool:
    """Return whether these layouts, in all of which the dig is safe, span more than one part."""
    for part in dig.parts:
        shared = part & layouts
        if shared:
            return shared != layouts
    return False
