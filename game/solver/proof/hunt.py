"""Finds the proof for a cell in a hunt.

In a hunt each open cell counts both the traps and the treasures around it, so a proof may pass
between three layers: traps, treasures and empty cells. A typical one says that a number's cells
are all filled, that its trap is in one place, and so that another place holds a treasure.

The prover takes the argument that costs the reader least effort. It first looks for a direct one,
for any of the cells wanted. If that is long or there is none, it also tries supposing the opposite
for the nearest few cells. It then drops each clue that the cell can be proved without, and argues
again from the clues that are left.

A provable trap that the player has marked is "cited": the argument takes it as known.
"""

from collections.abc import Collection, Iterator
from math import inf
from typing import NamedTuple

from game.model.grid import Cell
from game.model.position import Position
from game.model.words import percent
from game.solver.counting.budget import Budget
from game.solver.counting.loads import EMPTY_LOAD, TRAP_LOAD, TREASURE_LOAD, WITH_TREASURES
from game.solver.odds import Odds
from game.solver.one_clue import HuntOneClueSolver
from game.solver.proof.deductions import Deduction, Elimination, clues_read, effort_of
from game.solver.proof.explain import explain
from game.solver.proof.layers import KINDS, CluesByKind, Fact, layers_given, split_into_layers
from game.solver.proof.patterns import SHAPES, Pattern, Shape, hardest, pattern_of
from game.solver.proof.prover import Proof, Prover
from game.solver.proof.search import argument_by_supposing, best_argument, direct_argument
from game.solver.proof.sentences import Phrasing
from game.solver.proof.steps import TOTAL, Clue, Step
from game.solver.proof.support import PROOF_BUDGET, ProofChecker
from game.solver.proof.tally import Tally

_EASY_EFFORT = 14  # about six sentences: an argument this easy needs no rival
_GOALS_COMPARED = 4


class _Candidate(NamedTuple):
    goal: Fact
    because: list[Clue]
    argument: list[Deduction]


class HuntProver(Prover):
    def __init__(self, position: Position, odds: Odds, near: Cell) -> None:
        super().__init__(position, odds, near)
        reading = HuntOneClueSolver(position, rounds=0)
        total = TRAP_LOAD * position.traps + TREASURE_LOAD * position.treasures_left
        self._clues = self.read_clues(reading.constraints(), reading.unknown, total)
        self._cited = position.marks.intersection(odds.traps())

    def prove(self, cells: Collection[int]) -> Proof:
        are_traps = self.odds.weights[min(cells)] > 0
        self._cited.difference_update(cells)
        return self._prove_any([Fact(TRAP_LOAD, cell, are_traps) for cell in cells])

    def prove_best_dig(self) -> Proof:
        """Prove a treasure, or else the safe cell that is likeliest to hold one."""
        odds = self.odds
        treasures = self.unmarked_if_any(odds.treasures())
        if treasures:
            return self._prove_any([Fact(TREASURE_LOAD, cell, True) for cell in treasures])
        proof = self.prove(odds.richest(self.unmarked_if_any(odds.safe())))
        assert odds.treasure_weights is not None
        chance = percent(odds.treasure_weights[proof.cell], odds.total)
        remark = Phrasing(self.position.grid).step(
            f"no treasure is provable, and the likeliest safe cell has a {chance}% chance"
        )
        return proof._replace(steps=[remark, *proof.steps])

    def _prove_any(self, goals: list[Fact]) -> Proof:
        goals.sort(key=lambda goal: self.distance(goal.cell))
        best = min(self._candidates(goals), key=lambda each: effort_of(each.argument))
        argument = [self._with_shape(deduction) for deduction in best.argument]
        return Proof(
            best.goal.cell,
            because=sorted(clue.at for clue in best.because),
            steps=explain(self.position, argument, self._cited),
            pattern=hardest(self._patterns(argument)),
        )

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
        if least_effort == inf:
            # Suppositions inside suppositions are slow, so they get only the clues that matter.
            for goal in goals[:_GOALS_COMPARED]:
                because = self._because(goal, [])
                yield _Candidate(goal, because, best_argument(self._layers(because), goal))

    def _trimmed(self, goal: Fact, argument: list[Deduction]) -> _Candidate:
        """Return a proof from only those clues of an argument that the goal cannot do without."""
        read = dict.fromkeys(clue.at for clue in clues_read(reversed(argument)))
        because = self._because(goal, [self._clues[at] for at in read])
        if not read.keys() <= {clue.at for clue in because}:
            argument = best_argument(self._layers(because), goal)
        return _Candidate(goal, because, argument)

    def _because(self, goal: Fact, likely: list[Clue]) -> list[Clue]:
        """Return clues that prove the goal, none of them spare, starting from the likely ones."""
        otherwise = [kind for kind in KINDS if (kind == goal.kind) != goal.holds]
        checker = ProofChecker(Budget(PROOF_BUDGET), WITH_TREASURES)
        if likely and not any(clue.cells & self._cited for clue in likely):
            return checker.trimmed(likely, goal.cell, otherwise)
        # An argument that cites a mark has not read the clues that prove the mark.
        return checker.completed(likely, list(self._clues.values()), goal.cell, otherwise)

    def _layers(self, clues: Collection[Clue]) -> CluesByKind:
        cited_traps = [Fact(TRAP_LOAD, cell, True) for cell in self._cited]
        return layers_given(split_into_layers(clues), cited_traps)

    def _with_shape(self, deduction: Deduction) -> Deduction:
        """Return the deduction, labelled with its shape if its numbers make a 1-1 or a 1-2."""
        tally = deduction.reason
        if not isinstance(tally, Tally) or len(tally.inners) != 1 or tally.kind == EMPTY_LOAD:
            return deduction
        pair = tuple(sorted(tally.clues, key=lambda clue: clue.need))
        pattern = pattern_of(Step(pair), {}, self.position.grid.stride)
        if pattern not in SHAPES:
            return deduction
        return deduction._replace(reason=tally._replace(shape=Shape(pattern, pair)))

    def _patterns(self, argument: list[Deduction]) -> Iterator[Pattern]:
        for deduction in argument:
            reason = deduction.reason
            indexes = {clue.at for clue in clues_read([deduction])}
            if TOTAL in indexes:
                yield Pattern.COUNT
            elif len(indexes) > 2:
                yield Pattern.CHAIN
            elif isinstance(reason, Tally):
                yield _tally_pattern(reason)
            elif not isinstance(reason, Elimination):
                yield Pattern.PAIR


def _tally_pattern(tally: Tally) -> Pattern:
    """Return the pattern of a tally of one or two numbers."""
    if tally.shape:
        return tally.shape.pattern
    if tally.inners:
        return Pattern.PAIR
    if tally.kind == EMPTY_LOAD:
        tally = tally.inverted()  # as it is told: by counting filled cells
    return Pattern.FULL if tally.proves_present else Pattern.SATISFIED
