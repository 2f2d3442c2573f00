"""Finds the proof that a cell is safe, or a trap, under the classic rules.

The prover reasons as a player does, in rounds. Each round takes every step of the easiest sort on
offer: one number; two numbers; the count of traps alone; the count with one number; and last a
"hard step", which is the smallest set of clues found to decide some cell. It stops at the first
round that decides a cell that was asked about. It then walks back through the rounds, and keeps
only the steps that this cell rests on.

In a step, `present` cells are traps and `absent` cells are safe. A drill is chosen by the pattern
of its proof, so a change to which steps are taken here changes the drill that a seed gives.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from game.model.progress import checkpoint
from game.solver.counting.budget import Budget, OverBudget
from game.solver.counting.loads import EMPTY_LOAD, TRAP_LOAD
from game.solver.one_clue import OneClueSolver
from game.solver.proof.deductions import Deduction
from game.solver.proof.explain import explain
from game.solver.proof.layers import Fact
from game.solver.proof.patterns import Pattern, Shape, hardest, pattern_of, shape_of
from game.solver.proof.prover import Proof, Prover
from game.solver.proof.search import best_argument
from game.solver.proof.steps import (
    TOTAL,
    Cells,
    Clue,
    Step,
    clues_by_cell,
    numbers_and_total,
    one_clue_steps,
    total_steps,
    two_clue_steps,
)
from game.solver.proof.support import PROOF_BUDGET, ProofChecker
from game.solver.proof.tally import Tally

# How many candidates are worked out in full before the shortest is taken.
_PROOFS_COMPARED = 40
_HARD_STEPS_COMPARED = 6


class _Route(NamedTuple):
    """The steps that lead to one cell."""

    cell: int
    clues_used: list[int]  # by their index, with the clues that prove the marks cited
    steps: list[Step]  # without the steps that only prove marked traps


class ClassicProver(Prover):
    def prove_best_dig(self) -> Proof:
        return self.prove(self.unmarked_if_any(self.odds.safe()))

    def prove(self, cells: Collection[int]) -> Proof:
        """Return the proof with the easiest steps, then the fewest steps, then the fewest clues."""
        position = self.position
        reading = OneClueSolver(position, rounds=0)
        clues = self.read_clues(reading.constraints(), reading.unknown, position.traps)
        is_trap = dict.fromkeys(self.odds.safe(), False) | dict.fromkeys(self.odds.traps(), True)
        rounds = _Rounds(list(clues.values()), is_trap, position.marks)
        cell, clues_used, steps = rounds.route_to(Cells(cells), self.distance)

        # Each step uses as few clues as it can, but the steps together may use more than needed.
        checker = ProofChecker(Budget(PROOF_BUDGET))
        needed = checker.trimmed([clues[at] for at in clues_used], cell, _otherwise(is_trap[cell]))
        because = sorted(clue.at for clue in needed)
        if not {clue.at for step in steps for clue in step.clues}.issubset(because):
            rounds = _Rounds(needed, is_trap, position.marks)
            steps = rounds.route_to(Cells([cell]), self.distance).steps

        stride = position.grid.stride
        pattern = hardest(pattern_of(step, rounds.clues_at(step), stride) for step in steps)
        argument = list(self._argument(rounds, steps, pattern))
        return Proof(cell, because, explain(position, argument, position.marks), pattern)

    def _argument(
        self, rounds: "_Rounds", steps: list[Step], pattern: Pattern
    ) -> Iterator[Deduction]:
        """Yield the steps as deductions, ready to be put into words.

        A 1-2-1 or a 1-2-2-1 does its work with its first two numbers. If the hint is named after
        one, it shows the other numbers too, so it must first prove the traps that reduce them.
        """
        stride = self.position.grid.stride
        shapes = [shape_of(step, rounds.clues_at(step), stride) for step in steps]
        named = next((shape for shape in shapes if shape and shape.pattern is pattern), None)
        if named and len(named.numbers) > 2:
            reducing = Cells().union(*(number.known_present for number in named.numbers))
            steps = rounds.steps_behind(steps[-1], self.position.marks, also=reducing)
        for step in steps:
            shape = shape_of(step, {}, stride)
            if named and named.numbers[:2] == step.clues:
                shape = named
            yield from _deductions(step, shape)


def _otherwise(is_trap: bool) -> list[int]:
    """Return what a cell would hold if it were not as claimed."""
    return [EMPTY_LOAD if is_trap else TRAP_LOAD]


def _deductions(step: Step, shape: Shape | None) -> Iterator[Deduction]:
    """Yield the deductions that make up a step: those for its traps, and then its safe cells."""
    for cells, are_traps in ((step.present, True), (step.absent, False)):
        if not cells:
            continue
        facts = frozenset(Fact(TRAP_LOAD, cell, are_traps) for cell in cells)
        tally = _as_tally(step.clues, cells, are_traps)
        if tally:
            yield Deduction(tally._replace(shape=shape), conclusions=facts)
            shape = None  # it is named once
            continue
        # The cells of a hard step touch the same clues, so one argument serves for them all.
        *earlier, last = best_argument({TRAP_LOAD: list(step.clues)}, min(facts))
        yield from earlier
        yield last._replace(conclusions=facts)


def _as_tally(clues: Sequence[Clue], cells: Cells, are_traps: bool) -> Tally | None:
    """Return the tally by which one or two clues decide these cells, if they do."""
    if len(clues) > 2:
        return None
    for outer in clues:
        inners = tuple(clue for clue in clues if clue is not outer)
        tally = Tally(TRAP_LOAD, outer, inners, are_traps)
        if cells <= tally.rest and tally.used == tally.available:
            return tally
    return None


class _Rounds:
    """Reasons in rounds, and remembers which steps decided each cell."""

    def __init__(self, clues: Sequence[Clue], is_trap: dict[int, bool], marks: set[int]) -> None:
        self._clues = list(clues)
        self._unproved = dict(is_trap)  # cells that the odds call certain, and no step has decided
        self._marks = marks
        self._checker = ProofChecker(Budget(PROOF_BUDGET))
        self._steps_by_round: list[dict[int, list[Step]]] = []  # by the cells that they decide
        self._clues_by_round = [self._clues]

    def route_to(self, goals: Cells, distance: Callable[[int], tuple[int, int]]) -> _Route:
        """Return the shortest route to any goal that the earliest possible round decides."""
        while True:
            checkpoint()
            steps = self._easy_steps()
            if not steps:
                steps = [self._hard_step(goals)]
            endings = []
            for step in steps:
                reached = (step.absent | step.present) & goals
                if reached:
                    endings.append(step.only(min(reached, key=distance)))
            if endings:
                break
            self._learn(steps)

        def unmarked_premises_and_distance(ending: Step) -> tuple[int, tuple[int, int]]:
            (cell,) = ending.decided
            return len(ending.premises - self._marks), distance(cell)

        endings.sort(key=unmarked_premises_and_distance)
        routes = map(self._route_ending_in, endings[:_PROOFS_COMPARED])
        return min(routes, key=lambda route: (len(route.steps), len(route.clues_used)))

    def clues_at(self, step: Step) -> dict[int, Clue]:
        """Return all the clues as they stood at a step of two. Other steps have no use for them."""
        if len(step.clues) != 2:
            return {}
        clues = next(filter(set(step.clues).issubset, self._clues_by_round))
        return {clue.at: clue for clue in clues}

    def steps_behind(self, last: Step, cited: set[int], also: Cells = frozenset()) -> list[Step]:
        """Return the steps that lead to `last` and to the traps in `also`, and then `last`.

        A trap in `cited` is taken as known, and gets no step.
        """

        def to_argue(step: Step) -> Cells:
            traps = Cells().union(*(clue.known_present for clue in step.clues))
            return step.premises - (traps & cited)

        def usefulness(step: Step) -> tuple[int, int]:
            return len(wanted & step.decided.keys()), -len(step.premises)

        steps = [last]
        wanted = set(to_argue(last) | (also - cited))
        for steps_by_cell in reversed(self._steps_by_round):
            for cell in sorted(wanted & steps_by_cell.keys()):
                if cell not in wanted:  # a step for another cell has just decided it
                    continue
                step = max(steps_by_cell[cell], key=usefulness)
                # One clue's traps read best named together. Otherwise only those wanted are named.
                traps = step.present - cited if len(step.clues) == 1 else step.present & wanted
                steps.append(step._replace(absent=step.absent & wanted, present=traps))
                wanted -= step.decided.keys()
                wanted |= to_argue(step)
        return steps[::-1]

    def _route_ending_in(self, last: Step) -> _Route:
        (cell,) = last.decided
        every_step = self.steps_behind(last, cited=set())
        clues_used = dict.fromkeys(clue.at for step in reversed(every_step) for clue in step.clues)
        return _Route(cell, list(clues_used), self.steps_behind(last, cited=self._marks))

    def _learn(self, steps: list[Step]) -> None:
        decided: dict[int, bool] = {}
        steps_by_cell: dict[int, list[Step]] = {}
        for step in steps:
            decided |= step.decided
            for cell in step.decided:
                steps_by_cell.setdefault(cell, []).append(step)
                self._unproved.pop(cell, None)
        self._steps_by_round.append(steps_by_cell)
        updated = (clue.given(decided) for clue in self._clues)
        self._clues = [clue for clue in updated if clue.cells]
        self._clues_by_round.append(self._clues)

    def _easy_steps(self) -> list[Step]:
        """Return every step of the easiest sort that one or two clues offer."""
        numbers, totals = numbers_and_total(self._clues)
        with_total = (step for total in totals for step in total_steps(numbers, total))
        # The total comes late, because it rests on every trap that has been proved before it.
        sorts = one_clue_steps(numbers), two_clue_steps(numbers), one_clue_steps(totals), with_total
        for sort in sorts:
            steps = list(sort)
            if steps:
                return steps
        return []

    def _hard_step(self, goals: Cells) -> Step:
        """Return the step with the fewest clues among a few that need three or more."""
        groups = self._alike_cells(goals)
        steps: list[Step] = []
        with suppress(OverBudget):
            for step in self._steps_by_numbers(groups):
                steps.append(step)
                if len(steps) == _HARD_STEPS_COMPARED:
                    break
            if not steps:
                for step in self._steps_with_total(groups[:_HARD_STEPS_COMPARED]):
                    steps.append(step)
        if not steps:  # the odds have shown that all the clues together decide it
            return self._step(self._clues, [min(goals)])
        return min(steps, key=lambda step: len(step.clues))

    def _alike_cells(self, goals: Cells) -> list[list[int]]:
        """Return the unproved cells, goals first, in groups that touch the same numbers.

        What is proved for one cell of such a group holds for them all.
        """
        numbers, _ = numbers_and_total(self._clues)
        touching = clues_by_cell(numbers)
        groups: dict[tuple[int, ...], list[int]] = {}
        for cell in sorted(self._unproved, key=lambda cell: (cell not in goals, cell)):
            indexes = tuple(number.at for number in touching.get(cell, ()))
            groups.setdefault(indexes, []).append(cell)
        return list(groups.values())

    def _steps_by_numbers(self, groups: list[list[int]]) -> Iterator[Step]:
        numbers = [clue for clue in self._clues if clue.at != TOTAL]
        for cells in groups:
            otherwise = _otherwise(self._unproved[cells[0]])
            support = self._checker.nearby_support(numbers, cells[0], otherwise)
            if support:
                yield self._step(support, cells)

    def _steps_with_total(self, groups: list[list[int]]) -> Iterator[Step]:
        numbers, total = numbers_and_total(self._clues)
        for cells in groups:
            otherwise = _otherwise(self._unproved[cells[0]])
            if self._checker.proves(self._clues, cells[0], otherwise):
                yield self._step(self._checker.trimmed(total + numbers, cells[0], otherwise), cells)

    def _step(self, clues: list[Clue], cells: list[int]) -> Step:
        if self._unproved[cells[0]]:
            return Step(tuple(clues), present=Cells(cells))
        return Step(tuple(clues), absent=Cells(cells))
