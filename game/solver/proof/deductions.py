"""The parts of an *argument*, which is a list of deductions, each resting on earlier ones.

A *deduction* goes from known facts, its premises, to new facts, its conclusions. Its *effort*
estimates how much work it is for a person to follow.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from game.solver.counting.loads import EMPTY_LOAD
from game.solver.proof.clues import TOTAL, Clue, Fact
from game.solver.proof.tally import Tally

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


class Elimination(NamedTuple):
    """In a hunt, a cell that lacks two of the three contents must have the third."""

    cell: int


class Refutation(NamedTuple):
    """A supposed fact leads to a contradiction, so its opposite is true."""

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
