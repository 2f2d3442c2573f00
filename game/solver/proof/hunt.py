"""Finds the proof for a cell in a hunt or a survey.

A proof may pass between layers. For example, a clue with one trap and one treasure touches only a
and b, so neither is empty. If a is no trap, then a is the treasure.

The prover takes the argument with the least effort that it finds. It first looks for a *direct*
argument, which supposes nothing, for any of the goals. Unless it finds an easy one, it then takes
the first few goals in turn, supposes that each is false, and looks for a contradiction. Whenever
an argument reads a clue that its goal does not need, the prover argues again without that clue.
"""

from collections.abc import Collection, Iterator, Sequence
from math import inf
from typing import NamedTuple

from game.model.position import Position
from game.solver.counting.fronts import EMPTY_LOAD, TRAP_LOAD, TREASURE_LOAD, WITH_TREASURES
from game.solver.odds import SURVEY_BUDGET_STEPS, Odds, hunt_clues
from game.solver.one_clue import HuntOneClueSolver
from game.solver.proof.clues import (
    CHECKING_STEPS,
    TOTAL,
    Clue,
    Fact,
    Layers,
    ProofChecker,
    layers_given,
    read_clues,
    split_into_layers,
)
from game.solver.proof.deductions import Deduction, Elimination, Tally, clues_read, effort_of
from game.solver.proof.explain import Proof, explain
from game.solver.proof.patterns import Pattern, hardest, pair_shape
from game.solver.proof.search import argument_by_supposing, best_argument, direct_argument

_EASY_EFFORT = 14  # about six sentences: with an argument this easy, look no further
_GOALS_COMPARED = 4  # how many of the first goals are tried by supposing that they are false


class _Candidate(NamedTuple):
    """A proof of one goal, before it is put into words."""

    goal: Fact
    because: list[Clue]  # the clues that it cannot do without
    argument: list[Deduction]


def prove_hunt(position: Position, odds: Odds, cells: Sequence[int], *, as_treasure: bool) -> Proof:
    """Prove that one of these cells is a treasure, or else a trap or safe. Ties go in order."""
    if as_treasure:
        goals = [Fact(TREASURE_LOAD, cell, has_content=True) for cell in cells]
    else:
        goals = [Fact(TRAP_LOAD, cell, odds.weights[cell] == odds.total) for cell in cells]
    clues = read_clues(hunt_clues(position, HuntOneClueSolver(position, rounds=0)))
    cited = position.marks.intersection(odds.traps()).difference(cells)
    candidates = _CandidateFinder(clues, cited).candidates(goals)
    best = min(candidates, key=lambda candidate: effort_of(candidate.argument))
    argument = [_with_shape(each, position.grid.stride) for each in best.argument]
    return Proof(
        best.goal.cell,
        because=sorted(clue.at for clue in best.because),
        steps=explain(position, argument, cited),
        pattern=hardest(_patterns(argument)),
    )


class _CandidateFinder:
    """Searches for proofs from some clues. The `cited` traps are marked, and taken as known."""

    def __init__(self, clues: list[Clue], cited: set[int]) -> None:
        self._clues = {clue.at: clue for clue in clues}
        self._cited = cited
        has_lines = any(clue.is_line for clue in clues)
        self._checking_steps = SURVEY_BUDGET_STEPS if has_lines else CHECKING_STEPS

    def candidates(self, goals: list[Fact]) -> Iterator[_Candidate]:
        layers = self._layers(self._clues.values())
        least_effort = inf
        direct = direct_argument(layers, goals)
        if direct:
            proved = direct[-1].facts_gained
            candidate = self._trimmed(next(goal for goal in goals if goal in proved), direct)
            least_effort = effort_of(candidate.argument)
            yield candidate
        for goal in goals[:_GOALS_COMPARED]:
            if least_effort <= _EASY_EFFORT:
                return
            supposing = argument_by_supposing(layers, goal, least_effort)
            if supposing:
                candidate = self._trimmed(goal, supposing)
                least_effort = min(least_effort, effort_of(candidate.argument))
                yield candidate
        if least_effort == inf:
            # `best_argument` nests suppositions, which is slow, so it gets only the needed clues.
            for goal in goals[:_GOALS_COMPARED]:
                because = self._clues_needed(goal, likely=[])
                yield _Candidate(goal, because, best_argument(self._layers(because), goal))

    def _trimmed(self, goal: Fact, argument: list[Deduction]) -> _Candidate:
        """Return a proof from only those clues of an argument that the goal cannot do without."""
        # The last deduction's clues matter most. They go in front, to be the last ones dropped.
        read = dict.fromkeys(clue.at for clue in clues_read(reversed(argument)))
        because = self._clues_needed(goal, [self._clues[at] for at in read])
        reads_unneeded_clue = not read.keys() <= {clue.at for clue in because}
        if reads_unneeded_clue:
            argument = best_argument(self._layers(because), goal)
        return _Candidate(goal, because, argument)

    def _clues_needed(self, goal: Fact, likely: list[Clue]) -> list[Clue]:
        """Return a small set of clues that proves the goal, trying those in `likely` first."""
        checker = ProofChecker(WITH_TREASURES, self._checking_steps)
        if likely and not any(clue.cells & self._cited for clue in likely):
            return checker.trimmed(likely, goal)
        # `likely` is empty, or it may rely on a cited trap, which takes further clues to prove.
        return checker.extended_to_proof(likely, list(self._clues.values()), goal)

    def _layers(self, clues: Collection[Clue]) -> Layers:
        cited_traps = [Fact(TRAP_LOAD, cell, has_content=True) for cell in self._cited]
        return layers_given(split_into_layers(clues), cited_traps)


def _with_shape(deduction: Deduction, stride: int) -> Deduction:
    """Return the deduction, with its `shape` set if it uses a 1-1 or a 1-2 side by side."""
    tally = deduction.reason
    if not isinstance(tally, Tally) or tally.content == EMPTY_LOAD:
        return deduction
    return deduction._replace(reason=tally._replace(shape=pair_shape(tally.clues, stride)))


def _patterns(argument: list[Deduction]) -> Iterator[Pattern]:
    """Yield the sort of reasoning that each deduction uses. An elimination is no sort."""
    for deduction in argument:
        reason = deduction.reason
        indexes = {clue.at for clue in clues_read([deduction])}
        if TOTAL in indexes:
            yield Pattern.COUNT
        elif len(indexes) > 2:
            yield Pattern.CHAIN
        elif isinstance(reason, Tally):
            yield _tally_pattern(reason)
        elif not isinstance(reason, Elimination):  # a supposition, refuted by one or two clues
            yield Pattern.PAIR


def _tally_pattern(tally: Tally) -> Pattern:
    if tally.shape:
        return tally.shape.pattern
    if tally.inners:
        return Pattern.PAIR
    if tally.content == EMPTY_LOAD:
        tally = tally.inverted()  # the hint counts filled cells, not empty ones
    return Pattern.FULL if tally.proves_present else Pattern.SATISFIED
