"""Clues, and the steps of reasoning that use one clue or two.

A *clue* says how many of some covered cells have a certain content. That content is usually a
trap, and the examples here say so, but a hunt counts treasures and empty cells in the same way.
The content is *present* in a cell that has it, and *absent* from a cell that does not. A cell is
*decided* once it is known which.

Each open number is a clue about its covered neighbours. The count of traps on the board is one
more clue, called the *total*, and its cells are all the covered cells.

A cell is named by its index in the board's flat array (see game/model/grid.py).
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

# The index that stands for the total. It lies in the array's unused border, so no cell has it.
TOTAL = 0

Cells = frozenset[int]


class Clue(NamedTuple):
    """An open number or the total, with its cells split up by what is known of them so far.

    In a hunt, a clue first has both its counts packed in `number`, as a load (counting/loads.py).
    No cell of such a clue is decided until layers.py has split it into a clue for each content.
    """

    at: int  # the index of the open cell, or TOTAL
    number: int  # how many of all its cells have the content, those in `known_present` included
    cells: Cells  # the cells that are still undecided
    known_present: Cells = frozenset()
    known_absent: Cells = frozenset()

    @property
    def need(self) -> int:
        """How many of the undecided cells have the content."""
        return self.number - len(self.known_present)

    def given(self, is_present: Mapping[int, bool]) -> Clue:
        """Return the clue as it stands once these cells are decided."""
        decided = Cells(cell for cell in self.cells if cell in is_present)
        if not decided:
            return self
        present = {cell for cell in decided if is_present[cell]}
        absent = decided - present
        return Clue(
            self.at,
            self.number,
            self.cells - decided,
            self.known_present | present,
            self.known_absent | absent,
        )

    def inverted(self) -> Clue:
        """Return the clue that counts cells without the content: "1 of 3" becomes "2 of 3"."""
        size = len(self.cells) + len(self.known_present) + len(self.known_absent)
        return Clue(self.at, size - self.number, self.cells, self.known_absent, self.known_present)


class Step(NamedTuple):
    """Some clues, and the cells that they decide between them."""

    clues: tuple[Clue, ...]
    absent: Cells = frozenset()
    present: Cells = frozenset()

    @property
    def decided(self) -> dict[int, bool]:
        """For each cell that the step decides, whether the content is present."""
        return dict.fromkeys(self.absent, False) | dict.fromkeys(self.present, True)

    @property
    def premises(self) -> Cells:
        """The cells that earlier steps must have decided."""
        # A clue that already has all its traps relies on those alone, not on its known safe cells.
        if len(self.clues) == 1 and self.absent:
            return self.clues[0].known_present
        return Cells().union(*(clue.known_present | clue.known_absent for clue in self.clues))

    def only(self, cell: int) -> Step:
        """Return the step, cut down to what it says of one cell."""
        return Step(self.clues, self.absent & {cell}, self.present & {cell})


def one_clue_steps(clues: Sequence[Clue]) -> Iterator[Step]:
    """Yield the steps that need only one clue.

    A clue that already has all its traps is "satisfied", and its other cells are safe. A clue that
    needs as many traps as it has undecided cells is "full", and those cells are all traps. So a 1
    that touches only cell x proves x a trap, and then a 1 that touches x and y proves y safe.
    """
    for clue in clues:
        if clue.need == 0:
            yield Step((clue,), absent=clue.cells)
        elif clue.need == len(clue.cells):
            yield Step((clue,), present=clue.cells)


def two_clue_steps(clues: Sequence[Clue]) -> Iterator[Step]:
    """Yield the steps made by two clues that share a cell. `_pair_step` gives the method."""
    touching = clues_by_cell(clues)
    for clue in clues:
        others = {other.at: other for cell in sorted(clue.cells) for other in touching[cell]}
        for other in others.values():
            yield from _pair_step(clue, other)


def total_steps(numbers: Sequence[Clue], total: Clue) -> Iterator[Step]:
    """Yield the steps made by the total together with one number."""
    for number in numbers:
        yield from _pair_step(number, total)
        yield from _pair_step(total, number)


def _pair_step(lesser: Clue, greater: Clue) -> Iterator[Step]:
    """Yield the step that two clues make, if they make one. Callers try them in both orders.

    There is a step only if the `greater` clue needs at least as many traps as the `lesser`.
    A clue's "own" cells are those that the other clue lacks. The shared cells can hold no more
    traps than the lesser clue needs, so the greater clue must find the difference in its own
    cells. If it has exactly that many own cells, they are all traps. The shared cells then satisfy
    the lesser clue, whose own cells are safe.

        a b c d     The 1 touches a, b and c. The 2 touches b, c and d.
        . 1 2 .     Only one of b and c can be a trap, so d is a trap and a is safe.

    This rule and the one-clue steps together find all that two clues can prove.
    """
    shared = len(lesser.cells & greater.cells)
    greater_own = len(greater.cells) - shared
    if greater.need - lesser.need == greater_own and lesser.cells != greater.cells:
        yield Step(
            (lesser, greater),
            absent=lesser.cells - greater.cells,
            present=greater.cells - lesser.cells,
        )


def clues_by_cell(clues: Iterable[Clue]) -> dict[int, list[Clue]]:
    """Return, for each undecided cell, the clues that count it."""
    touching: dict[int, list[Clue]] = {}
    for clue in clues:
        for cell in clue.cells:
            touching.setdefault(cell, []).append(clue)
    return touching


def numbers_and_total(clues: Sequence[Clue]) -> tuple[list[Clue], list[Clue]]:
    """Return the open numbers, and a list that holds the total if it is among the clues."""
    numbers = [clue for clue in clues if clue.at != TOTAL]
    totals = [clue for clue in clues if clue.at == TOTAL]
    return numbers, totals
