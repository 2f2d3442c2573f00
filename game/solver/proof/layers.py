"""Treats a hunt as three games of Minesweeper on one board, called layers.

In a hunt, a covered cell is one of three kinds: a trap, a treasure or empty. One layer asks which
cells are traps, one which are treasures, and one which are empty. An open cell is a clue in each.
If it touches four covered cells and shows one trap and two treasures, it is a 1 in the trap layer,
a 2 in the treasure layer, and a 1 in the empty layer.

Two rules carry facts from layer to layer. A cell of one kind is of neither other kind. A cell that
is not of two kinds is of the third, which is called elimination.

A classic game has the trap layer only. A kind is named by its load, such as TRAP_LOAD.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.model.progress import checkpoint
from game.solver.counting.loads import EMPTY_LOAD, TRAP_LOAD, TREASURE_LOAD, unpack
from game.solver.proof.steps import (
    Clue,
    Step,
    numbers_and_total,
    one_clue_steps,
    total_steps,
    two_clue_steps,
)

KINDS = (TRAP_LOAD, EMPTY_LOAD, TREASURE_LOAD)  # in the order that `unpack` counts them

CluesByKind = dict[int, list[Clue]]


class Fact(NamedTuple):
    """The statement that a cell is of a kind, or that it is not."""

    kind: int
    cell: int
    holds: bool

    def opposite(self) -> Fact:
        return Fact(self.kind, self.cell, not self.holds)

    def with_consequences(self) -> list[Fact]:
        """Return this fact and, if it gives the cell's kind, that the cell is of no other."""
        if not self.holds:
            return [self]
        return [Fact(kind, self.cell, kind == self.kind) for kind in KINDS]


def split_into_layers(clues: Iterable[Clue]) -> CluesByKind:
    """Return each layer's clues. The clues given have loads for their numbers."""
    layers: CluesByKind = {kind: [] for kind in KINDS}
    for clue in clues:
        counts = unpack(clue.number, len(clue.cells))
        for kind, count in zip(KINDS, counts, strict=True):
            layers[kind].append(Clue(clue.at, count, clue.cells))
    return layers


def layers_given(layers: CluesByKind, facts: Iterable[Fact]) -> CluesByKind:
    """Return the layers as they stand once these facts and their consequences are known."""
    decided: dict[int, dict[int, bool]] = {kind: {} for kind in KINDS}
    for fact in facts:
        for kind, cell, holds in fact.with_consequences():
            decided[kind][cell] = holds
    return {kind: [clue.given(decided[kind]) for clue in clues] for kind, clues in layers.items()}


class Layers:
    """Works out all that steps of one or two clues can prove in a hunt, and keeps no reasons."""

    def __init__(self, clues: Iterable[Clue]) -> None:
        """The clues have loads for their numbers."""
        self.clues = split_into_layers(clues)
        self.answers: dict[tuple[int, int], Fact] = {}  # by kind and cell

    def advance(self) -> bool:
        """Take every step of the easiest sort on offer. Return whether there was any."""
        checkpoint()
        for find_steps in (one_clue_steps, _paired_steps):
            facts = {
                Fact(kind, cell, holds)
                for kind, clues in self.clues.items()
                for step in find_steps(clues)
                for cell, holds in step.decided.items()
            }
            if facts:
                self._learn(facts)
                return True
        return False

    def _learn(self, facts: set[Fact]) -> None:
        self._record(facts)
        eliminated = set()
        for cell in {fact.cell for fact in facts}:
            open_kinds = [kind for kind in KINDS if (kind, cell) not in self.answers]
            if len(open_kinds) == 1:
                eliminated.add(Fact(open_kinds[0], cell, True))
        self._record(eliminated)
        for kind, clues in layers_given(self.clues, facts | eliminated).items():
            self.clues[kind] = [clue for clue in clues if clue.cells]

    def _record(self, facts: set[Fact]) -> None:
        for fact in facts:
            for each in fact.with_consequences():
                self.answers[each.kind, each.cell] = each


def _paired_steps(clues: list[Clue]) -> Iterator[Step]:
    numbers, totals = numbers_and_total(clues)
    yield from two_clue_steps(numbers)
    for total in totals:
        yield from total_steps(numbers, total)
