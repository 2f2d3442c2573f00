"""Finding the simplest proof that a cell is safe."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from game.model.position import Position
from game.model.progress import checkpoint
from game.solver.clues import Reading
from game.solver.counting.budget import Budget, OverBudget
from game.solver.odds import Odds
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
from game.solver.proof.support import Checker

_STEPS = 150_000

# How many candidates are worked out in full before the shortest is taken.
_PROOFS_COMPARED = 40
_HARD_STEPS_COMPARED = 6


class Proof(NamedTuple):
    cell: int
    because: list[int]  # where the clues stand, perhaps TOTAL among them
    steps: list[Step]  # those to put into words: a marked trap is cited, not argued


def find_proof(position: Position, odds: Odds, goals: Collection[int], near: int) -> Proof:
    """The simplest proof for any of `goals`, which the odds show to be safe.

    Simplest means the fewest clues in a step, then the fewest steps to explain, then the
    fewest clues in all. Among equals the cell closest to `near` wins.
    """
    clues = {
        at: Clue(at, number, Cells(cells))
        for at, (number, cells) in Reading(position, rounds=0).rules().items()
    }
    clues[TOTAL] = Clue(TOTAL, position.traps, Cells(odds.weights))
    certain = dict.fromkeys(odds.safe(), False) | dict.fromkeys(odds.traps(), True)
    row, col = position.grid.cell(near)

    def distance(index: int) -> tuple[int, int]:
        other_row, other_col = position.grid.cell(index)
        return abs(other_row - row) + abs(other_col - col), index

    def shortest(using: Sequence[Clue], wanted: Collection[int]) -> Proof:
        return _Deduction(using, certain, position.marks).prove(Cells(wanted), distance)

    proof = shortest(list(clues.values()), goals)
    # Steps that are each as small as can be may still, taken together, repeat themselves.
    used = [clues[at] for at in proof.because]
    needed = Checker(Budget(_STEPS)).trimmed(used, proof.cell, is_trap=False)
    if len(needed) < len(used):
        proof = shortest(needed, [proof.cell])
    return proof._replace(because=sorted(clue.at for clue in needed))


class _Deduction:
    """Reasons in rounds. Each takes every step of the easiest kind that is to be had."""

    def __init__(self, clues: Sequence[Clue], certain: dict[int, bool], marks: set[int]) -> None:
        self.clues = list(clues)
        self.certain = dict(certain)  # where a hard step is worth looking for
        self.marks = marks
        self.checker = Checker(Budget(_STEPS))
        self.rounds: list[dict[int, list[Step]]] = []  # a cell -> the steps that proved it

    def prove(self, goals: Cells, distance: Callable[[int], tuple[int, int]]) -> Proof:
        while True:
            checkpoint()
            steps = self._easy_steps() or [self._hard_step(goals)]
            endings = [
                step._replace(safe=Cells([min(step.safe & goals, key=distance)]), traps=Cells())
                for step in steps
                if step.safe & goals
            ]
            if endings:
                break
            self._learn(steps)
        endings.sort(key=lambda step: (len(step.premises - self.marks), distance(*step.safe)))
        return min(
            map(self._proof_ending_in, endings[:_PROOFS_COMPARED]),
            key=lambda proof: (len(proof.steps), len(proof.because)),
        )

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
                if clues := self.checker.nearby_support(numbers, first, self.certain[first]):
                    steps.append(self._step(clues, [first, *others]))
                    if len(steps) == _HARD_STEPS_COMPARED:
                        break
            if not steps:
                for first, *others in list(alike.values())[:_HARD_STEPS_COMPARED]:
                    if self.checker.proves(self.clues, first, self.certain[first]):
                        clues = self.checker.trimmed(total + numbers, first, self.certain[first])
                        steps.append(self._step(clues, [first, *others]))
        except OverBudget:
            pass
        if not steps:  # the odds have shown that all the clues together do it
            return Step(tuple(self.clues), safe=Cells([min(goals)]))
        return min(steps, key=lambda step: len(step.clues))

    def _step(self, clues: list[Clue], cells: list[int]) -> Step:
        if self.certain[cells[0]]:
            return Step(tuple(clues), traps=Cells(cells))
        return Step(tuple(clues), safe=Cells(cells))

    def _proof_ending_in(self, last: Step) -> Proof:
        whole = self._steps_behind(last, cited=set())
        because = dict.fromkeys(clue.at for step in reversed(whole) for clue in step.clues)
        return Proof(min(last.safe), list(because), self._steps_behind(last, cited=self.marks))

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
