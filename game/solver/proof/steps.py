"""Single steps of reasoning, from one clue or from two."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

# Where the count of traps stands among the clues: an index in the margin, so no cell's.
TOTAL = 0

Cells = frozenset[int]


class Clue(NamedTuple):
    """An open number, or the count of traps, with what is known so far taken into account."""

    at: int
    number: int
    cells: Cells  # those not yet known
    known_traps: Cells = frozenset()
    known_safe: Cells = frozenset()

    @property
    def need(self) -> int:
        return self.number - len(self.known_traps)

    def given(self, facts: Mapping[int, bool]) -> Clue:
        """The clue once these cells are known to be traps (True) or safe."""
        known = frozenset(cell for cell in self.cells if cell in facts)
        if not known:
            return self
        traps = {cell for cell in known if facts[cell]}
        return Clue(
            self.at,
            self.number,
            self.cells - known,
            self.known_traps | traps,
            self.known_safe | known - traps,
        )


class Step(NamedTuple):
    clues: tuple[Clue, ...]
    safe: Cells = frozenset()
    traps: Cells = frozenset()

    @property
    def facts(self) -> dict[int, bool]:
        return dict.fromkeys(self.safe, False) | dict.fromkeys(self.traps, True)

    def only(self, cell: int) -> Step:
        """The step, cut down to what it says of one cell."""
        return Step(self.clues, self.safe & {cell}, self.traps & {cell})

    @property
    def premises(self) -> Cells:
        """The cells that earlier steps must have proved."""
        if len(self.clues) == 1 and self.safe:
            return self.clues[0].known_traps
        return Cells().union(*(clue.known_traps | clue.known_safe for clue in self.clues))


def one_clue_steps(clues: Sequence[Clue]) -> Iterator[Step]:
    for clue in clues:
        if not clue.need:
            yield Step((clue,), safe=clue.cells)
        elif clue.need == len(clue.cells):
            yield Step((clue,), traps=clue.cells)


def two_clue_steps(clues: Sequence[Clue]) -> Iterator[Step]:
    touching = clues_by_cell(clues)
    for clue in clues:
        others = {other.at: other for cell in sorted(clue.cells) for other in touching[cell]}
        for other in others.values():
            yield from _pair_step(clue, other)


def total_steps(clues: Sequence[Clue], total: Clue) -> Iterator[Step]:
    for clue in clues:
        yield from _pair_step(clue, total)
        yield from _pair_step(total, clue)


def _pair_step(lesser: Clue, greater: Clue) -> Iterator[Step]:
    """If one clue needs so many more traps than another that they fill its own cells, the
    shared cells satisfy the other. With one-clue steps, this is all that two clues can prove."""
    shared = len(lesser.cells & greater.cells)
    if greater.need - lesser.need == len(greater.cells) - shared and lesser.cells != greater.cells:
        yield Step((lesser, greater), lesser.cells - greater.cells, greater.cells - lesser.cells)


def clues_by_cell(clues: Sequence[Clue]) -> dict[int, list[Clue]]:
    touching: dict[int, list[Clue]] = {}
    for clue in clues:
        for cell in clue.cells:
            touching.setdefault(cell, []).append(clue)
    return touching
