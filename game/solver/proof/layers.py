"""Treats a hunt as three games of Minesweeper on one board, called layers.

In a hunt, an open cell counts both the traps and the treasures around it. A covered cell has one
of three *contents*: it is a trap, a treasure or empty. One *layer* asks which cells are traps, one
which are treasures, and one which are empty. A classic game has the trap layer only.

A *clue* says how many of some cells have a content. An open cell is a clue in each layer. If it
touches four covered cells and shows one trap and two treasures, it is a 1 in the trap layer, a 2
in the treasure layer, and a 1 in the empty layer. The *total* is the clue for the whole board.

Facts pass from layer to layer in two ways. A cell that has one content has neither of the others.
A cell that lacks two contents has the third, which is called *elimination*.

A *load* is a count of traps and a count of treasures, packed in one int. A content is written as
the load of a single cell that has it: TRAP_LOAD, TREASURE_LOAD or EMPTY_LOAD.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.model.progress import allow_cancel
from game.solver.counting.loads import ALL_CONTENTS, unpack
from game.solver.proof.steps import (
    Clue,
    Step,
    numbers_and_total,
    one_clue_steps,
    total_steps,
    two_clue_steps,
)

CluesByContent = dict[int, list[Clue]]


class Fact(NamedTuple):
    """The statement that a cell has a content, or that it does not."""

    content: int
    cell: int  # its index
    has_content: bool

    def opposite(self) -> Fact:
        return Fact(self.content, self.cell, not self.has_content)

    def with_consequences(self) -> list[Fact]:
        """Return this fact and, if the cell has the content, that it lacks the other two."""
        if not self.has_content:
            return [self]
        return [Fact(content, self.cell, content == self.content) for content in ALL_CONTENTS]


def split_into_layers(clues: Iterable[Clue]) -> CluesByContent:
    """Return each layer's clues, given clues whose `number` is a load."""
    layers: CluesByContent = {content: [] for content in ALL_CONTENTS}
    for clue in clues:
        counts = unpack(clue.number, len(clue.cells))
        for content, count in zip(ALL_CONTENTS, counts, strict=True):
            layers[content].append(Clue(clue.at, count, clue.cells))
    return layers


def layers_given(layers: CluesByContent, facts: Iterable[Fact]) -> CluesByContent:
    """Return the layers as they stand once these facts and their consequences are known."""
    decided: dict[int, dict[int, bool]] = {content: {} for content in ALL_CONTENTS}
    for fact in facts:
        for content, cell, has_content in fact.with_consequences():
            decided[content][cell] = has_content
    return {
        content: [clue.given(decided[content]) for clue in clues]
        for content, clues in layers.items()
    }


class LayerSolver:
    """Works out what one clue or two at a time can prove in a hunt, and keeps no reasons.

    The constructor does all the work. Afterwards `decided[content][cell]` says whether a decided
    cell has that content, and `clues[content]` has the layer's clues that have undecided cells.
    """

    def __init__(self, clues: Iterable[Clue]) -> None:
        """Start from clues whose `number` is a load."""
        self.clues = split_into_layers(clues)
        self.decided: dict[int, dict[int, bool]] = {content: {} for content in ALL_CONTENTS}
        while self._advance():
            pass

    def _advance(self) -> bool:
        """Learn all that single clues now prove. If they prove nothing, try pairs of clues.

        Return whether anything was learnt.
        """
        allow_cancel()
        for find_steps in (one_clue_steps, _paired_steps):
            facts = {
                Fact(content, cell, has_content)
                for content, clues in self.clues.items()
                for step in find_steps(clues)
                for cell, has_content in step.decided.items()
            }
            if facts:
                self._learn(facts)
                return True
        return False

    def _learn(self, facts: set[Fact]) -> None:
        """Record these facts and what follows by elimination, and update the clues."""
        self._record(facts)
        by_elimination = set()
        for cell in {fact.cell for fact in facts}:
            undecided = [content for content in ALL_CONTENTS if cell not in self.decided[content]]
            if len(undecided) == 1:  # so the cell lacks the other two
                by_elimination.add(Fact(undecided[0], cell, has_content=True))
        self._record(by_elimination)
        for content, clues in layers_given(self.clues, facts | by_elimination).items():
            self.clues[content] = [clue for clue in clues if clue.cells]

    def _record(self, facts: set[Fact]) -> None:
        for fact in facts:
            for each in fact.with_consequences():
                self.decided[each.content][each.cell] = each.has_content


def _paired_steps(clues: list[Clue]) -> Iterator[Step]:
    """Yield the steps of reasoning that use two numbers, or one number and the total."""
    numbers, totals = numbers_and_total(clues)
    yield from two_clue_steps(numbers)
    for total in totals:
        yield from total_steps(numbers, total)
