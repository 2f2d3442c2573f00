"""Finding the simplest proof that a cell is safe, or a trap."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from game.model.grid import Grid
from game.model.position import Position
from game.model.progress import checkpoint
from game.solver.counting.budget import Budget, OverBudget
from game.solver.counting.loads import EMPTY_LOAD, TRAP_LOAD, TREASURE_LOAD
from game.solver.odds import Odds
from game.solver.one_clue import HuntOneClueSolver, OneClueSolver
from game.solver.proof.explain import explain
from game.solver.proof.patterns import Pattern, pattern_of
from game.solver.proof.sentences import HintStep
from game.solver.proof.steps import (
    TOTAL,
    Cells,
    Clue,
    Step,
    clues_by_cell,
    one_clue_steps,
    total_steps,
    two_clue_steps,
)
from game.solver.proof.support import ProofChecker

PROOF_BUDGET = 150_000

# How many candidates are worked out in full before the shortest is taken.
_PROOFS_COMPARED = 40
_HARD_STEPS_COMPARED = 6


class Proof(NamedTuple):
    cell: int
    because: list[int]  # where the clues stand, perhaps TOTAL among them
    steps: list[HintStep]  # in which a marked trap is cited, not argued
    pattern: Pattern  # of the hardest of those steps


class _Argument(NamedTuple):
    cell: int
    because: list[int]
    steps: list[Step]


def clues_of(position: Position) -> dict[int, Clue]:
    """Every number that touches a covered cell, and last the total, by where they stand."""
    load = position.traps
    reading: OneClueSolver | HuntOneClueSolver
    if position.rules.counts_treasure:
        reading, load = (
            HuntOneClueSolver(position, rounds=0),
            load + TREASURE_LOAD * position.treasures_left,
        )
    else:
        reading = OneClueSolver(position, rounds=0)
    clues = {
        at: Clue(at, need, Cells(cells)) for at, (need, cells) in reading.constraints().items()
    }
    if not position.traps_are_counted:
        return clues
    return clues | {TOTAL: Clue(TOTAL, load, Cells(reading.unknown))}


def distance_from(grid: Grid, near: int) -> Callable[[int], tuple[int, int]]:
    """A key that sorts cells by how near they are, and equals in reading order."""
    row, col = grid.cell(near)

    def distance(index: int) -> tuple[int, int]:
        other_row, other_col = grid.cell(index)
        return abs(other_row - row) + abs(other_col - col), index

    return distance


def find_proof(position: Position, odds: Odds, goals: Collection[int], near: int) -> Proof:
    """The simplest proof for any of `goals`, which the odds show to be certain.

    Simplest means the fewest clues in a step, then the fewest steps to explain, then the
    fewest clues in all. Among equals the cell closest to `near` wins.
    """
    clues, distance = clues_of(position), distance_from(position.grid, near)
    certain = dict.fromkeys(odds.safe(), False) | dict.fromkeys(odds.traps(), True)
    deduction = _Deduction(list(clues.values()), certain, position.marks)
    cell, because, steps = deduction.prove(Cells(goals), distance)
    # Steps that are each as small as can be may still, taken together, repeat themselves.
    used = [clues[at] for at in because]
    needed = ProofChecker(Budget(PROOF_BUDGET)).trimmed(used, cell, _otherwise(certain[cell]))
    if not {clue.at for clue in needed}.issuperset(
        clue.at for step in steps for clue in step.clues
    ):
        deduction = _Deduction(needed, certain, position.marks)
        steps = deduction.prove(Cells([cell]), distance).steps
    named = [(step, deduction.pattern_of(step, position.grid.stride)) for step in steps]
    hardest = max((pattern for _, pattern in named), key=lambda pattern: pattern.difficulty)
    return Proof(cell, sorted(clue.at for clue in needed), explain(position, named), hardest)


def _otherwise(is_trap: bool) -> tuple[int]:
    return (EMPTY_LOAD if is_trap else TRAP_LOAD,)


class _Deduction:
    """Reasons in rounds. Each takes every step of the easiest kind that is to be had."""

    def __init__(self, clues: Sequence[Clue], certain: dict[int, bool], marks: set[int]) -> None:
        self.clues = list(clues)
        self.certain = dict(certain)  # where a hard step is worth looking for
        self.marks = marks
        self.checker = ProofChecker(Budget(PROOF_BUDGET))
        self.rounds: list[dict[int, list[Step]]] = []  # a cell -> the steps that proved it
        self._clues_by_round = [self.clues]

    def prove(self, goals: Cells, distance: Callable[[int], tuple[int, int]]) -> _Argument:
        while True:
            checkpoint()
            steps = self._easy_steps() or [self._hard_step(goals)]
            reached = ((step, (step.safe | step.traps) & goals) for step in steps)
            endings = [step.only(min(cells, key=distance)) for step, cells in reached if cells]
            if endings:
                break
            self._learn(steps)
        endings.sort(key=lambda step: (len(step.premises - self.marks), distance(*step.facts)))
        return min(
            map(self._proof_ending_in, endings[:_PROOFS_COMPARED]),
            key=lambda proof: (len(proof.steps), len(proof.because)),
        )

    def pattern_of(self, step: Step, stride: int) -> Pattern:
        """A shape is told by the numbers beside a pair too, as they stood at that step."""
        beside: Sequence[Clue] = ()
        if len(step.clues) == 2:
            beside = next(filter(set(step.clues).issubset, self._clues_by_round))
        return pattern_of(step, {clue.at: clue for clue in beside}, stride)

    def _learn(self, steps: list[Step]) -> None:
        facts: dict[int, bool] = {}
        proved_by: dict[int, list[Step]] = {}
        for step in steps:
            facts |= step.facts
            for cell in step.facts:
                proved_by.setdefault(cell, []).append(step)
                self.certain.pop(cell, None)
        self.rounds.append(proved_by)
        self.clues = [left for clue in self.clues if (left := clue.given(facts)).cells]
        self._clues_by_round.append(self.clues)

    def _numbers_and_total(self) -> tuple[list[Clue], list[Clue]]:
        numbers = [clue for clue in self.clues if clue.at != TOTAL]
        return numbers, [clue for clue in self.clues if clue.at == TOTAL]

    def _easy_steps(self) -> list[Step]:
        # The count of traps comes late because it leans on every trap proved before.
        numbers, total = self._numbers_and_total()
        return (
            list(one_clue_steps(numbers))
            or list(two_clue_steps(numbers))
            or list(one_clue_steps(total))
            or [step for clue in total for step in total_steps(numbers, clue)]
        )

    def _hard_step(self, goals: Cells) -> Step:
        """The step with the fewest clues among those that take three or more."""
        numbers, total = self._numbers_and_total()
        touching = clues_by_cell(numbers)
        # Cells that touch the same clues stand or fall together, so one is tried for all.
        alike: dict[tuple[int, ...], list[int]] = {}
        for cell in sorted(self.certain, key=lambda cell: (cell not in goals, cell)):
            alike.setdefault(tuple(clue.at for clue in touching.get(cell, ())), []).append(cell)

        steps: list[Step] = []
        try:
            for first, *others in alike.values():
                if clues := self.checker.nearby_support(
                    numbers, first, _otherwise(self.certain[first])
                ):
                    steps.append(self._step(clues, [first, *others]))
                    if len(steps) == _HARD_STEPS_COMPARED:
                        break
            if not steps:
                for first, *others in list(alike.values())[:_HARD_STEPS_COMPARED]:
                    if self.checker.proves(self.clues, first, _otherwise(self.certain[first])):
                        clues = self.checker.trimmed(
                            total + numbers, first, _otherwise(self.certain[first])
                        )
                        steps.append(self._step(clues, [first, *others]))
        except OverBudget:
            pass
        if not steps:  # the odds have shown that all the clues together do it
            return self._step(self.clues, [min(goals)])
        return min(steps, key=lambda step: len(step.clues))

    def _step(self, clues: list[Clue], cells: list[int]) -> Step:
        if self.certain[cells[0]]:
            return Step(tuple(clues), traps=Cells(cells))
        return Step(tuple(clues), safe=Cells(cells))

    def _proof_ending_in(self, last: Step) -> _Argument:
        whole = self._steps_behind(last, cited=set())
        because = dict.fromkeys(clue.at for step in reversed(whole) for clue in step.clues)
        return _Argument(min(last.facts), list(because), self._steps_behind(last, cited=self.marks))

    def _steps_behind(self, last: Step, cited: set[int]) -> list[Step]:
        """The steps that lead to `last`, and itself."""

        def to_argue(step: Step) -> Cells:
            traps = Cells().union(*(clue.known_traps for clue in step.clues))
            return step.premises - (traps & cited)

        steps = [last]
        wanted = set(to_argue(last))
        for proved_by in reversed(self.rounds):
            for cell in sorted(wanted & proved_by.keys()):
                if cell in wanted:
                    step = max(
                        proved_by[cell],
                        key=lambda step: (len(wanted & step.facts.keys()), -len(step.premises)),
                    )
                    # One clue's traps read best named together; anything else is cut to need.
                    traps = step.traps - cited if len(step.clues) == 1 else step.traps & wanted
                    steps.append(step._replace(safe=step.safe & wanted, traps=traps))
                    wanted -= step.facts.keys()
                    wanted |= to_argue(step)
        return steps[::-1]
