"""Finds the proof for a cell in a hunt.

In a hunt each open cell counts both the traps and the treasures around it. A *clue* is an open cell
or the *total*, the count for the whole board. A clue's `at` is the index of its cell, or TOTAL.
A covered cell has one of three *contents*: TRAP_LOAD, TREASURE_LOAD or EMPTY_LOAD. The clues for
one content make a *layer*, and a proof may pass between layers. For example, a clue with one trap
and one treasure touches only a and b, so neither is empty. If a is no trap, then a is the treasure.

A *goal* is a fact to prove. An *argument* is a list of deductions that proves a goal, and its
*effort* scores how hard it is to follow. Most deductions are *tallies* (tally.py), which decide
cells of one clue, alone or with the help of some "inner" numbers.

The prover takes the argument with the least effort that it finds. It first looks for a *direct*
argument, which supposes nothing, for any of the goals. Unless it finds an easy one, it then takes
the nearest few goals in turn, supposes that each is false, and looks for a contradiction. Whenever
an argument reads a clue that its goal does not need, the prover argues again without that clue.

A provable trap that the player has marked is *cited*: the argument takes it as known.
"""

from collections.abc import Collection, Iterator
from math import inf
from typing import NamedTuple

from game.model.grid import Cell
from game.model.position import Position
from game.model.words import percent
from game.solver.counting.loads import EMPTY_LOAD, TRAP_LOAD, TREASURE_LOAD, WITH_TREASURES
from game.solver.odds import Odds
from game.solver.one_clue import HuntOneClueSolver
from game.solver.proof.deductions import Deduction, Elimination, clues_read, effort_of
from game.solver.proof.explain import explain
from game.solver.proof.layers import CluesByContent, Fact, layers_given, split_into_layers
from game.solver.proof.patterns import Pattern, hardest, pair_shape
from game.solver.proof.prover import Proof, Prover
from game.solver.proof.search import argument_by_supposing, best_argument, direct_argument
from game.solver.proof.sentences import Phrasing
from game.solver.proof.steps import TOTAL, Clue
from game.solver.proof.support import ProofChecker
from game.solver.proof.tally import Tally

_EASY_EFFORT = 14  # about six sentences: with an argument this easy, look no further
_GOALS_COMPARED = 4  # how many of the nearest goals are tried by supposing that they are false


class _Candidate(NamedTuple):
    """A proof of one goal, before it is put into words."""

    goal: Fact
    because: list[Clue]  # the clues that it cannot do without
    argument: list[Deduction]


class HuntProver(Prover):
    def __init__(self, position: Position, odds: Odds, near: Cell) -> None:
        super().__init__(position, odds, near)
        reading = HuntOneClueSolver(position, rounds=0)  # only reads the numbers; solves nothing
        # Until it is split into layers, a clue has its traps and treasures packed in one int.
        total = TRAP_LOAD * position.traps + TREASURE_LOAD * position.treasures_left
        self._clues = self.read_clues(reading.constraints(), reading.unknown, total)

    def prove(self, cells: Collection[int]) -> Proof:
        """Return a proof for one of these cells, which are all safe or all traps."""
        are_traps = all(self.odds.weights[cell] == self.odds.total for cell in cells)
        return self._prove_any([Fact(TRAP_LOAD, cell, has_content=are_traps) for cell in cells])

    def prove_best_dig(self) -> Proof:
        """Prove a treasure, or else the safe cell that is likeliest to hold one."""
        odds = self.odds
        treasures = self.unmarked_if_any(odds.treasures())
        if treasures:
            return self._prove_any(
                [Fact(TREASURE_LOAD, cell, has_content=True) for cell in treasures]
            )
        proof = self.prove(odds.richest(self.unmarked_if_any(odds.safe())))
        assert odds.treasure_weights is not None
        chance = percent(odds.treasure_weights[proof.cell], odds.total)
        remark = Phrasing(self.position.grid).step(
            f"no treasure is provable, and the likeliest safe cell has a {chance}% chance"
        )
        return proof._replace(steps=[remark, *proof.steps])

    def _prove_any(self, goals: list[Fact]) -> Proof:
        cited = self.position.marks.intersection(self.odds.traps())
        cited -= {goal.cell for goal in goals}  # a goal must be proved, even if it is marked
        nearest_first = sorted(goals, key=lambda goal: self.distance_key(goal.cell))
        best = _CandidateFinder(self._clues, cited).easiest(nearest_first)
        argument = [_with_shape(each, self.position.grid.stride) for each in best.argument]
        return Proof(
            best.goal.cell,
            because=sorted(clue.at for clue in best.because),
            steps=explain(self.position, argument, cited),
            pattern=hardest(_patterns(argument)),
        )


class _CandidateFinder:
    """Searches for proofs from the cited traps and some clues, which are keyed by their `at`."""

    def __init__(self, clues: dict[int, Clue], cited: set[int]) -> None:
        self._clues = clues
        self._cited = cited

    def easiest(self, goals: list[Fact]) -> _Candidate:
        """Return the proof of least effort that is found for any goal."""
        return min(self._candidates(goals), key=lambda each: effort_of(each.argument))

    def _candidates(self, goals: list[Fact]) -> Iterator[_Candidate]:
        """Yield proofs to choose from, and stop early if an easy one is found."""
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
        if least_effort == inf:  # nothing has been found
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
        checker = ProofChecker(WITH_TREASURES)
        if likely and not any(clue.cells & self._cited for clue in likely):
            return checker.trimmed(likely, goal)
        # `likely` is empty, or it may rely on a cited trap, which takes further clues to prove.
        return checker.extended_to_proof(likely, list(self._clues.values()), goal)

    def _layers(self, clues: Collection[Clue]) -> CluesByContent:
        """Return each layer's clues, with the cited traps already known."""
        cited_traps = [Fact(TRAP_LOAD, cell, has_content=True) for cell in self._cited]
        return layers_given(split_into_layers(clues), cited_traps)


def _with_shape(deduction: Deduction, stride: int) -> Deduction:
    """Return the deduction, with its `shape` set if it uses a 1-1 or a 1-2 side by side."""
    tally = deduction.reason
    if not isinstance(tally, Tally) or tally.content == EMPTY_LOAD:
        return deduction
    return deduction._replace(reason=tally._replace(shape=pair_shape(tally.clues, stride)))


def _patterns(argument: list[Deduction]) -> Iterator[Pattern]:
    """Yield the sort of reasoning that each deduction uses.

    An elimination is skipped: it only says that a cell which lacks two contents has the third.
    """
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
    """Return the pattern of a tally of one or two numbers."""
    if tally.shape:
        return tally.shape.pattern
    if tally.inners:
        return Pattern.PAIR
    if tally.content == EMPTY_LOAD:
        tally = tally.inverted()  # the hint counts filled cells, not empty ones
    return Pattern.FULL if tally.proves_present else Pattern.SATISFIED
