"""The parts of an *argument*, which is a list of deductions, each resting on earlier ones.

A *deduction* goes from known facts, its premises, to new facts, its conclusions. Its *effort*
estimates how much work it is for a person to follow.

The tally
---------
Most deductions are *tallies*, which count what other numbers put among one clue's cells.

The clue whose cells are counted is the *outer* clue, and the others are the *inner* numbers, which
may be lines. No two of those share a cell of the outer clue (with one exception, below), so their
counts can be added up. The tally decides *the rest*: the outer clue's cells that none touches.

A tally can use up the outer clue's traps. If the inner numbers put as many traps among its cells
as it needs, the rest are safe:

    One 1 touches only a and b. Another 1 touches only c and d. A 2 touches a, b, c, d and e.
    The 1s give the 2 both its traps, so e is safe.

Or a tally can use up the outer clue's safe cells, and then the rest are traps. Make the 2 a 3, and
it has two safe cells. The 1s leave one in a or b and the other in c or d, so e is a trap.

A tally with no inner number reads one clue alone, and a tally with one inner number reads a pair.
With the total as its outer clue, it counts what is left on the board. If the inner numbers use up
more than the outer clue has, the tally is a contradiction: something that was supposed is false.

Only in a tally of the total may inner numbers overlap, and then only the first two. The pair takes
fewest traps when every cell that it shares is a trap. If even then the total is used up, the shared
cells must be traps, and the rest are safe:

    Three traps are left. Two 2s share only cell a.
    They would need four traps if a were safe, so a is a trap, and any cell beside neither is safe.

For treasures the mirror image is tried too, in which the pair uses up the cells that lack one.
In a survey, the outer clue or one of that pair may be the sum of two clues:

    Columns 1 and 2 need four treasures. Row 0 allows them only one, and so does a number.
    They have only two other cells, so both are treasures.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations, islice
from typing import NamedTuple

from game.solver.counting import Budget, OverBudget
from game.solver.counting.fronts import EMPTY_LOAD, TREASURE_LOAD
from game.solver.proof.clues import TOTAL, Cells, Clue, Fact, clues_by_cell
from game.solver.proof.patterns import Shape

# The inner numbers of one tally are a "group". The total may have thousands of possible groups, so
# the search for one outer clue's groups has limits.
_MOST_INNER_NUMBERS = 24  # in a group
_MOST_ADDED_TO_AN_OVERLAP = 2  # inner numbers, in addition to the two that overlap
_MOST_GROUPS = 12
_GROUP_BUDGET = 3000  # numbers looked at

_SENTENCE_EFFORT = 2  # for one plain sentence
_GLANCE_EFFORT = 1  # for an elimination, or a number that shows 0
_INNER_NUMBER_EFFORT = 3  # extra for each inner number, unless the outer clue is the total
_COUNTING_EMPTY_EFFORT = 1  # extra for each clue, to add up its traps and treasures
_TOTAL_EFFORT = 2  # extra, since the whole board must be looked over
_SUPPOSING_EFFORT = 6  # for a refutation, on top of the argument inside it
_UNEXPLAINED_EFFORT = 1000  # so high that a real explanation is preferred

# No tally of two or more clues has less effort than this.
LEAST_PAIR_EFFORT = _SENTENCE_EFFORT + _INNER_NUMBER_EFFORT
LEAST_SUM_EFFORT = LEAST_PAIR_EFFORT + _INNER_NUMBER_EFFORT  # nor one with a sum of two clues


class Tally(NamedTuple):
    content: int  # what the clues count
    outer: Clue
    inners: tuple[Clue, ...]
    proves_present: bool  # whether it uses up the safe cells, and so the rest have the content
    shape: Shape | None = None  # the named pattern that its numbers make, such as a 1-2-1

    @property
    def clues(self) -> tuple[Clue, ...]:
        return (*self.inners, self.outer)

    @property
    def clues_read(self) -> list[Clue]:
        return [part for clue in self.clues for part in clue.parts or [clue]]

    @property
    def rest(self) -> Cells:
        return self.outer.cells.difference(*(inner.cells for inner in self.inners))

    @property
    def overlap(self) -> Cells:
        """The outer clue's cells that the first two inner numbers share. Usually there are none."""
        if len(self.inners) < 2:
            return Cells()
        return self.inners[0].cells & self.inners[1].cells & self.outer.cells

    def conclusions(self) -> list[tuple[Cells, bool]]:
        """Return the sets of cells that are decided, each with whether it has the content."""
        if self.proves_present:
            return [(self.rest, True)]
        return [(self.rest, False), (self.overlap, True)]

    @property
    def is_contradiction(self) -> bool:
        return self.used > self.available

    @property
    def used(self) -> int:
        """How much of `available` the inner numbers together are sure to use up."""
        return sum(map(self.used_by, self.inners)) - len(self.overlap)

    @property
    def available(self) -> int:
        """How many the outer clue has of whichever the tally uses up: safe cells or traps."""
        if self.proves_present:
            return len(self.outer.cells) - self.outer.need
        return self.outer.need

    def used_by(self, inner: Clue) -> int:
        """Return how much of `available` one inner number is sure to use up. It may be negative."""
        shared = len(inner.cells & self.outer.cells)
        if self.proves_present:
            return shared - inner.need
        outside = len(inner.cells) - shared
        return inner.need - outside

    def inverted(self) -> Tally:
        """Return the same argument, but counting the cells that lack the content.

        `content` is left as it is, so the caller must remember that the tally is inverted.
        """
        inners = tuple(inner.inverted() for inner in self.inners)
        return Tally(self.content, self.outer.inverted(), inners, not self.proves_present)


class _Share(NamedTuple):
    """The cells that a number shares with the outer clue, and how much it uses up in them."""

    inner: Clue
    cells: Cells
    used: int


def one_clue_tallies(content: int, clue: Clue) -> Iterator[Tally]:
    """Yield the tally that a clue makes alone, if it is satisfied, full or impossible."""
    if clue.parts:  # each part says as much by itself
        return
    if clue.need < 0 or (clue.cells and clue.need == 0):
        yield Tally(content, clue, (), proves_present=False)
    elif clue.need > 0 and clue.need >= len(clue.cells):
        yield Tally(content, clue, (), proves_present=True)


def group_tallies(content: int, outer: Clue, numbers: Iterable[Clue]) -> list[Tally]:
    """Return tallies for an outer clue, each with one or more of these numbers as its inners."""
    if not _decides_nothing_alone(outer):
        return []
    candidates = [each for each in numbers if _decides_nothing_alone(each) and not each.parts]
    tallies = []
    for proves_present in (False, True):
        bare = Tally(content, outer, (), proves_present)
        for inners in _inner_groups(bare, candidates):
            tally = bare._replace(inners=inners)
            if tally.rest or tally.is_contradiction:
                tallies.append(tally)
    return tallies


def overlap_tallies(content: int, total: Clue, numbers: list[Clue]) -> list[Tally]:
    tallies = _using_up_the_total(content, total, numbers)
    if content == TREASURE_LOAD:  # traps are seldom so crowded that the mirror image helps
        inverted = [number.inverted() for number in numbers]
        tallies += map(Tally.inverted, _using_up_the_total(content, total.inverted(), inverted))
    return tallies


def _using_up_the_total(content: int, total: Clue, numbers: list[Clue]) -> list[Tally]:
    candidates = [number for number in numbers if _decides_nothing_alone(number)]
    shares = [_Share(number, number.cells, number.need) for number in candidates]
    shares.sort(key=_largest_first)
    most_inners = 2 + _MOST_ADDED_TO_AN_OVERLAP
    most_used = sum(share.used for share in shares[:most_inners])
    # An overlap saves at least one trap, so no tally here uses up as much as `most_used`.
    if not _decides_nothing_alone(total) or most_used <= total.need:
        return []
    plain = [share for share in shares if not share.inner.parts]
    budget = Budget(_GROUP_BUDGET)
    tallies = []
    with suppress(OverBudget):
        for first, second in _overlapping_pairs(candidates):
            tally = Tally(content, total, (first, second), proves_present=False)
            if tally.used >= total.need:
                tallies.append(tally)
                continue
            budget.spend(len(plain))
            pair_cells = first.cells | second.cells
            apart = [share for share in plain if share.cells.isdisjoint(pair_cells)]
            wanted = total.need - tally.used
            for others in _disjoint_groups(apart, wanted, _MOST_ADDED_TO_AN_OVERLAP, budget):
                tallies.append(tally._replace(inners=(first, second, *others)))
    tallies.sort(key=lambda tally: len(tally.clues_read))
    return tallies[:_MOST_GROUPS]


def _overlapping_pairs(numbers: list[Clue]) -> list[tuple[Clue, Clue]]:
    """Return the pairs of numbers that share cells, if every shared cell could be a trap."""
    pairs = {
        (first, second)
        for touching in clues_by_cell(numbers).values()
        for first, second in combinations(touching, 2)
        if not (first.parts and second.parts)
        and len(first.cells & second.cells) <= min(first.need, second.need)
    }
    return sorted(pairs, key=lambda pair: (any(clue.parts for clue in pair), pair))


def _largest_first(share: _Share) -> tuple[int, int]:
    return -share.used, len(share.cells)


def _decides_nothing_alone(clue: Clue) -> bool:
    return 0 < clue.need < len(clue.cells)


def _inner_groups(bare: Tally, numbers: list[Clue]) -> list[tuple[Clue, ...]]:
    """Return a few groups of numbers that use up a tally which has no inner numbers yet."""
    shares = [
        _Share(number, number.cells & bare.outer.cells, bare.used_by(number))
        for number in numbers
        if bare.used_by(number) > 0
    ]
    if sum(share.used for share in shares) < bare.available:
        return []
    shares.sort(key=_largest_first)
    search = _disjoint_groups(shares, bare.available, _MOST_INNER_NUMBERS, Budget(_GROUP_BUDGET))
    groups = []
    with suppress(OverBudget):
        for group in islice(search, _MOST_GROUPS):
            groups.append(group)
    return groups


def _disjoint_groups(
    shares: list[_Share], wanted: int, most: int, budget: Budget
) -> Iterator[tuple[Clue, ...]]:
    """Yield groups of up to `most` numbers whose shares do not overlap, to use up `wanted`.

    A group may use up more than `wanted`. The shares are sorted by `_largest_first`, so the search
    can stop once the next `most` of them together fall short.
    """
    for rank, share in enumerate(shares):
        if sum(each.used for each in shares[rank : rank + most]) < wanted:
            return
        if share.used >= wanted:
            yield (share.inner,)
            continue
        budget.spend(len(shares) - rank)
        apart = [other for other in shares[rank + 1 :] if other.cells.isdisjoint(share.cells)]
        for group in _disjoint_groups(apart, wanted - share.used, most - 1, budget):
            yield (share.inner, *group)


def with_fewest_premises(
    tally: Tally, original: Mapping[int, Clue]
) -> tuple[Tally, dict[int, bool]]:
    """Return the tally restated with only the decided cells that it relies on, and those cells.

    The fewer they are, the less the hint must prove first. `original` has the clues as they stood
    before the search decided any cell.
    """
    using_up_traps = tally.inverted() if tally.proves_present else tally
    outer_cells = original[tally.outer.at].cells
    inner_cells = [original[inner.at].cells for inner in tally.inners]

    # The outer clue's known traps lower its need, unless an inner number counts them anyway.
    relied_on = (using_up_traps.outer.known_present & outer_cells).difference(*inner_cells)
    # An inner number's known safe cells outside the outer clue force its traps inside.
    for inner, cells in zip(using_up_traps.inners, inner_cells, strict=True):
        relied_on |= (inner.known_absent & cells) - outer_cells
    # Two inner numbers can be added up only because the cells that they share are decided.
    for cells, other_cells in combinations(inner_cells, 2):
        relied_on |= (cells & other_cells & outer_cells) - tally.overlap

    present = Cells().union(*(clue.known_present for clue in tally.clues))
    premises = {cell: cell in present for cell in relied_on}
    outer = original[tally.outer.at].given(premises)
    inners = tuple(original[inner.at].given(premises) for inner in tally.inners)
    return tally._replace(outer=outer, inners=inners), premises


class Elimination(NamedTuple):
    cell: int


class Refutation(NamedTuple):
    supposed: Fact
    argument: tuple[Deduction, ...]  # its last deduction is the contradiction


class Unexplained(NamedTuple):
    """These clues lead to a contradiction, but the search gave up before it found out how."""

    clues: tuple[Clue, ...]


class Deduction(NamedTuple):
    reason: Tally | Elimination | Refutation | Unexplained
    premises: frozenset[Fact] = frozenset()
    conclusions: frozenset[Fact] = frozenset()  # none, if it is a contradiction

    @property
    def is_contradiction(self) -> bool:
        return not self.conclusions

    @property
    def effort(self) -> int:
        if isinstance(self.reason, Tally):
            return _tally_effort(self.reason)
        if isinstance(self.reason, Refutation):
            return _SUPPOSING_EFFORT + effort_of(self.reason.argument)
        if isinstance(self.reason, Elimination):
            return _GLANCE_EFFORT
        return _UNEXPLAINED_EFFORT

    @property
    def facts_gained(self) -> set[Fact]:
        return {each for fact in self.conclusions for each in fact.with_consequences()}


def _tally_effort(tally: Tally) -> int:
    if tally.outer.at == TOTAL:
        effort = _TOTAL_EFFORT + _SENTENCE_EFFORT * len(tally.clues_read)
    elif tally.outer.number == 0:
        effort = _GLANCE_EFFORT
    else:
        effort = _SENTENCE_EFFORT + _INNER_NUMBER_EFFORT * (len(tally.clues_read) - 1)
    if tally.content == EMPTY_LOAD:
        effort += _COUNTING_EMPTY_EFFORT * len(tally.clues)
    return effort


def effort_of(argument: Iterable[Deduction]) -> int:
    return sum(deduction.effort for deduction in argument)


def clues_read(argument: Iterable[Deduction]) -> Iterator[Clue]:
    """Yield each clue that an argument reads, as often as it reads it."""
    for deduction in argument:
        if isinstance(deduction.reason, Tally):
            yield from deduction.reason.clues_read
        elif isinstance(deduction.reason, Unexplained):
            yield from deduction.reason.clues
        elif isinstance(deduction.reason, Refutation):
            yield from clues_read(deduction.reason.argument)


def pruned(argument: Sequence[Deduction], given: Collection[Fact] = ()) -> list[Deduction]:
    """Return an argument cut down to the deductions and conclusions that its last step needs.

    The facts in `given` are taken as known, so no deduction is kept just to prove them.
    """
    *earlier, last = argument
    kept = [last]
    wanted = {fact for fact in last.premises if fact not in given}
    for deduction in reversed(earlier):
        useful = frozenset(
            fact for fact in deduction.conclusions if wanted.intersection(fact.with_consequences())
        )
        if useful:
            kept.append(deduction._replace(conclusions=useful))
            wanted -= kept[-1].facts_gained
            wanted |= {fact for fact in deduction.premises if fact not in given}
    return kept[::-1]
