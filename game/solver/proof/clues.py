"""Clues as the provers hold them, and what one, two or any number of them prove.

A clue says how many of some covered cells have one content. That content is *present* in a cell
that has it and *absent* from any other, and a cell is *decided* once it is known which. The
examples speak of traps, but treasures and empty cells are counted in the same way.

So a hunt is three games of Minesweeper on one board, called *layers*. An open cell that touches
four covered cells, and shows one trap and two treasures, is a 1 in the trap layer, a 2 in the
treasure layer and a 1 in the empty layer. A survey's line is a clue in the treasure layer alone.
Facts pass between layers in two ways. A cell that has one content has neither of the others. A
cell that lacks two has the third, which is called *elimination*.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations, count
from typing import NamedTuple

from game.model.progress import allow_cancel
from game.solver.counting import Budget, OverBudget
from game.solver.counting.fronts import (
    ALL_CONTENTS,
    TRAPS_ONLY,
    TREASURE_LOAD,
    Constraint,
    CountingTables,
    Front,
    split_into_fronts,
    unpack,
)
from game.solver.counting.survey_counter import SurveyCounter

# A clue is known by its `at`. That of a number is its cell's index. That of the total is 0, which
# lies in the margin. Those of `grid.lines` are -1, -2 and so on, so a line is `grid.lines[~at]`.
TOTAL = 0

CHECKING_STEPS = 150_000
_STEPS_PER_CLUE = 4  # what one check costs for each of its clues, on top of the counting

Cells = frozenset[int]


class Clue(NamedTuple):
    """A clue, with its cells split up by what is known of them so far.

    Until a hunt's clue is split into layers, its `number` is a load.
    """

    at: int
    number: int  # how many of all its cells have the content, those in `known_present` included
    cells: Cells  # the cells that are still undecided
    known_present: Cells = frozenset()
    known_absent: Cells = frozenset()
    parts: tuple[Clue, ...] = ()  # if it is the sum of two clues: see `sums_of_two`

    @property
    def is_number(self) -> bool:
        return self.at > TOTAL

    @property
    def is_line(self) -> bool:
        return self.at < TOTAL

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
            self.parts,
        )

    def inverted(self) -> Clue:
        """Return the clue that counts cells without the content: "1 of 3" becomes "2 of 3"."""
        size = len(self.cells) + len(self.known_present) + len(self.known_absent)
        return self._replace(
            number=size - self.number,
            known_present=self.known_absent,
            known_absent=self.known_present,
        )


Layers = dict[int, list[Clue]]  # by content


class Fact(NamedTuple):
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
        return Step(self.clues, self.absent & {cell}, self.present & {cell})


def read_clues(constraints: Mapping[int, Constraint]) -> list[Clue]:
    return [Clue(at, load, Cells(cells)) for at, (load, cells) in constraints.items()]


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
    touching = clues_by_cell(clues)
    for clue in clues:
        others = {other.at: other for cell in sorted(clue.cells) for other in touching[cell]}
        for other in others.values():
            yield from _pair_step(clue, other)


def total_steps(numbers: Sequence[Clue], total: Clue) -> Iterator[Step]:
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
    touching: dict[int, list[Clue]] = {}
    for clue in clues:
        for cell in clue.cells:
            touching.setdefault(cell, []).append(clue)
    return touching


def numbers_and_total(clues: Sequence[Clue]) -> tuple[list[Clue], list[Clue]]:
    numbers = [clue for clue in clues if clue.at != TOTAL]
    totals = [clue for clue in clues if clue.at == TOTAL]
    return numbers, totals


def split_into_layers(clues: Iterable[Clue]) -> Layers:
    layers: Layers = {content: [] for content in ALL_CONTENTS}
    for clue in clues:
        counts = unpack(clue.number, len(clue.cells))
        for content, number in zip(ALL_CONTENTS, counts, strict=True):
            if content == TREASURE_LOAD or not clue.is_line:
                layers[content].append(Clue(clue.at, number, clue.cells))
    return layers


def layers_given(layers: Layers, facts: Iterable[Fact]) -> Layers:
    """Return the layers as they stand once these facts and their consequences are known."""
    decided: dict[int, dict[int, bool]] = {content: {} for content in ALL_CONTENTS}
    for fact in facts:
        for content, cell, has_content in fact.with_consequences():
            decided[content][cell] = has_content
    return {
        content: [clue.given(decided[content]) for clue in clues]
        for content, clues in layers.items()
    }


def sums_of_two(clues: Sequence[Clue]) -> list[Clue]:
    """Return the sum of each two clues that share no cell, such as two rows, as a clue itself."""
    numbers = [clue for clue in clues if clue.at != TOTAL and clue.need]
    unused_ats = count(min(clue.at for clue in clues) - 1, step=-1)
    return [
        Clue(next(unused_ats), one.need + other.need, one.cells | other.cells, parts=(one, other))
        for one, other in combinations(numbers, 2)
        if one.cells.isdisjoint(other.cells)
    ]


def settle_layers(layers: Layers) -> tuple[Layers, set[Fact]]:
    """Return what is left of the layers after all steps of one clue or two, and what they prove."""
    known: set[Fact] = set()
    while facts := _found(one_clue_steps, layers) or _found(_paired_steps, layers):
        allow_cancel()
        known |= facts
        for cell in {fact.cell for fact in facts}:
            left = [content for content in ALL_CONTENTS if Fact(content, cell, False) not in known]
            if len(left) == 1:
                facts.add(Fact(left[0], cell, has_content=True))
        known.update(each for fact in facts for each in fact.with_consequences())
        layers = layers_given(layers, facts)
    return layers, known


def _found(find_steps: Callable[[list[Clue]], Iterator[Step]], layers: Layers) -> set[Fact]:
    return {
        Fact(content, cell, has_content)
        for content, clues in layers.items()
        for step in find_steps(clues)
        for cell, has_content in step.decided.items()
    }


def _paired_steps(clues: list[Clue]) -> Iterator[Step]:
    numbers, totals = numbers_and_total(clues)
    yield from two_clue_steps(numbers)
    for total in totals:
        yield from total_steps(numbers, total)


class ProofChecker:
    """Checks whether some clues prove a fact, and finds a small set of clues that does.

    To check that a cell is no trap, we suppose that it is one, and see whether any layout still
    fits. The answer is a bare yes or no. All the checks share one budget.
    """

    def __init__(self, tables: CountingTables = TRAPS_ONLY, steps: int = CHECKING_STEPS) -> None:
        self._budget = Budget(steps)
        self._tables = tables
        self._loads_by_front: dict[frozenset[Constraint], list[int]] = {}

    def proves(self, clues: Sequence[Clue], fact: Fact) -> bool:
        if fact.has_content:
            to_rule_out = [content for content in self._tables.contents if content != fact.content]
        else:
            to_rule_out = [fact.content]
        return not any(self._could_hold(fact.cell, content, clues) for content in to_rule_out)

    def trimmed(self, clues: Sequence[Clue], fact: Fact) -> list[Clue]:
        """Given clues that prove the fact, return those of them that are needed.

        Each clue, from last to first, is dropped if the rest still prove the fact. If the budget
        runs out, the clues not yet tried are all kept.
        """
        kept = list(clues)
        with suppress(OverBudget):
            for dropped in reversed(range(len(kept))):
                fewer = kept[:dropped] + kept[dropped + 1 :]
                if self.proves(fewer, fact):
                    kept = fewer
        return kept

    def nearby_support(self, numbers: Sequence[Clue], fact: Fact) -> list[Clue] | None:
        """Return a few numbers near a fact's cell that prove it, if numbers alone do."""
        for nearby in _widening_rings(numbers, fact.cell):
            if self.proves(nearby, fact):
                return self.trimmed(nearby, fact)
        return None

    def extended_to_proof(
        self, starting_clues: Sequence[Clue], all_clues: Sequence[Clue], fact: Fact
    ) -> list[Clue]:
        """Add numbers to `starting_clues` until they prove the fact, and return them `trimmed`.

        If that fails, or the budget runs out, trim `all_clues` instead. The caller must know that
        `all_clues` prove the fact.
        """
        numbers, totals = numbers_and_total(all_clues)
        starting_numbers, starting_totals = numbers_and_total(starting_clues)
        with suppress(OverBudget):
            for nearby in _widening_rings(numbers, fact.cell, first=starting_numbers):
                if self.proves(starting_totals + nearby, fact):
                    return self.trimmed(starting_totals + nearby, fact)
        others = [number for number in numbers if number not in starting_numbers]
        # The others go last, so that they are the first to be dropped.
        return self.trimmed(totals + starting_numbers + others, fact)

    def _could_hold(self, cell: int, content: int, clues: Sequence[Clue]) -> bool:
        """Return whether any layout that meets all these clues has this content in this cell."""
        numbers = [(content, Cells([cell]))]
        numbers += [(clue.need, clue.cells) for clue in clues if clue.is_number]
        lines = [(clue.need // TREASURE_LOAD, clue.cells) for clue in clues if clue.is_line]
        total = next(((clue.need, clue.cells) for clue in clues if clue.at == TOTAL), None)
        self._budget.spend(_STEPS_PER_CLUE * (1 + len(clues)))
        if lines:
            return SurveyCounter(numbers, lines, total, self._budget).total > 0
        fronts = split_into_fronts(numbers)
        if not all(self._loads_of(front) for front in fronts):
            return False
        if total is None:
            return True
        loads = {0}  # every load that the fronts so far can hold between them
        for front in fronts:
            front_loads = self._loads_of(front)
            loads = {load + more for load in loads for more in front_loads}
        total_load, cells = total
        loose = len(cells) - sum(front.size for front in fronts)
        return any(min(unpack(total_load - load, loose)) >= 0 for load in loads)

    def _loads_of(self, front: Front) -> list[int]:
        """Return every load that a front can hold. There is none if its numbers conflict."""
        key = frozenset(front.constraints)
        if key not in self._loads_by_front:
            self._loads_by_front[key] = list(front.count(self._budget, self._tables))
        return self._loads_by_front[key]


def _widening_rings(
    numbers: Sequence[Clue], cell: int, first: Sequence[Clue] = ()
) -> Iterator[list[Clue]]:
    """Yield ever longer lists of numbers, spreading outwards one ring at a time.

    The first list is `first` or, if that is empty, the numbers that touch the cell. Each later
    list adds the numbers that share a covered cell with a number in the list before it.
    """
    touching = clues_by_cell(numbers)
    chosen: dict[int, Clue] = {}
    ring = list(first) if first else touching.get(cell, [])
    while ring:
        chosen |= {number.at: number for number in ring}
        yield list(chosen.values())
        edge = sorted({index for number in ring for index in number.cells})
        ring = [number for index in edge for number in touching[index] if number.at not in chosen]
