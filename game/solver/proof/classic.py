"""Finds the proof that a cell is safe, or a trap, under the classic rules.

The prover reasons as a player does, in rounds. Each round takes every step of the easiest sort on
offer: one number; two numbers; the total alone; the total with one number. Failing those, it takes
one *hard step*, which uses the smallest set of clues that is found to decide some cell. The prover
stops at the first round that decides a *goal*, a cell that was asked about. It then goes back
through the rounds, and keeps only the steps that the goal rests on. A provable trap that the player
has marked is *cited*: the hint takes it as known, and gives no step for it.

A drill is chosen by the pattern of its proof, so a change of steps here changes the drills' seeds.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from game.model.position import Position
from game.model.progress import allow_cancel
from game.solver.counting import OverBudget
from game.solver.counting.fronts import TRAP_LOAD
from game.solver.odds import Odds
from game.solver.one_clue import OneClueSolver
from game.solver.proof.clues import (
    TOTAL,
    Cells,
    Clue,
    Fact,
    ProofChecker,
    Step,
    clues_by_cell,
    numbers_and_total,
    one_clue_steps,
    read_clues,
    total_steps,
    two_clue_steps,
)
from game.solver.proof.deductions import Deduction, Tally
from game.solver.proof.explain import Proof, explain
from game.solver.proof.patterns import Pattern, Shape, hardest, pair_shape, pattern_of, shape_of
from game.solver.proof.search import best_argument

# How many candidates are worked out in full before the shortest is taken.
_PROOFS_COMPARED = 40
_HARD_STEPS_COMPARED = 6


class _Route(NamedTuple):
    cell: int
    clues_used: list[int]  # the `at` of every clue needed, even those that only prove cited traps
    steps: list[Step]  # without the steps that only prove cited traps


def prove_classic(position: Position, odds: Odds, goals: Sequence[int]) -> Proof:
    """Return a proof for one of these certain cells. Earlier goals win ties.

    Of those that are decided in the earliest round, it prefers the one with the fewest steps, and
    then the fewest clues.
    """
    reading = OneClueSolver(position, rounds=0)
    constraints = reading.constraints()
    if position.traps_are_counted:
        constraints[TOTAL] = (position.traps, reading.unknown)
    clues = {clue.at: clue for clue in read_clues(constraints)}
    is_trap = dict.fromkeys(odds.safe(), False) | dict.fromkeys(odds.traps(), True)
    rounds = _Rounds(list(clues.values()), is_trap, position.marks)
    cell, clues_used, steps = rounds.route_to(goals)

    # Each step uses as few clues as it can, but the steps together may use more than needed.
    goal = Fact(TRAP_LOAD, cell, has_content=is_trap[cell])
    needed = ProofChecker().trimmed([clues[at] for at in clues_used], goal)
    because = sorted(clue.at for clue in needed)
    used_by_steps = {clue.at for step in steps for clue in step.clues}
    if not used_by_steps.issubset(because):  # reason again, from the needed clues alone
        rounds = _Rounds(needed, is_trap, position.marks)
        steps = rounds.route_to([cell]).steps

    stride = position.grid.stride
    pattern = hardest(pattern_of(step, rounds.clues_at(step), stride) for step in steps)
    argument = list(_argument(position, rounds, steps, pattern))
    return Proof(cell, because, explain(position, argument, position.marks), pattern)


def _argument(
    position: Position, rounds: "_Rounds", steps: list[Step], pattern: Pattern
) -> Iterator[Deduction]:
    """Yield the steps as deductions, for a hint that is named after `pattern`.

    The step for a 1-2-1 or a 1-2-2-1 uses only the first two numbers of its shape, but the hint
    shows them all. A 3 beside a known trap acts as a 2 in a shape, so the hint must first prove
    the known traps of every number that it shows.
    """
    stride = position.grid.stride
    shapes = [shape_of(step, rounds.clues_at(step), stride) for step in steps]
    named = next((shape for shape in shapes if shape and shape.pattern is pattern), None)
    if named and len(named.numbers) > 2:
        known_traps = Cells().union(*(number.known_present for number in named.numbers))
        steps = rounds.steps_behind(steps[-1], cited=position.marks, also=known_traps)
    for step in steps:
        shape = pair_shape(step.clues, stride)
        if named and named.numbers[:2] == step.clues:
            shape = named
        yield from _deductions(step, shape)


def _deductions(step: Step, shape: Shape | None) -> Iterator[Deduction]:
    """Yield the deductions that make up a step: those for its traps, and then its safe cells."""
    for cells, are_traps in ((step.present, True), (step.absent, False)):
        if not cells:
            continue
        facts = frozenset(Fact(TRAP_LOAD, cell, are_traps) for cell in cells)
        tally = _as_tally(step.clues, cells, are_traps)
        if tally:
            yield Deduction(tally._replace(shape=shape), conclusions=facts)
            shape = None  # only the step's first deduction names the shape
            continue
        # The cells of a hard step touch the same clues, so one argument serves for them all.
        *earlier, last = best_argument(layers={TRAP_LOAD: list(step.clues)}, goal=min(facts))
        yield from earlier
        yield last._replace(conclusions=facts)


def _as_tally(clues: Sequence[Clue], cells: Cells, are_traps: bool) -> Tally | None:
    """Return the tally by which one or two clues decide these cells, or None if there is none."""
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
        # The cells that the odds call certain but no step has decided, and whether each is a trap.
        self._unproved = dict(is_trap)
        self._marks = marks
        self._checker = ProofChecker()
        # For each round: the steps that decided each cell, and the clues as the round found them.
        self._steps_by_round: list[dict[int, list[Step]]] = []
        self._clues_by_round = [self._clues]

    def route_to(self, in_order: Sequence[int]) -> _Route:
        """Take rounds until one decides a goal. Return the shortest route found to such a goal."""
        goals = Cells(in_order)
        ranks = {goal: rank for rank, goal in enumerate(in_order)}
        while True:
            allow_cancel()
            steps = self._easy_steps() or [self._hard_step(goals)]
            endings = []  # the steps that decide a goal, each cut down to its first goal
            for step in steps:
                reached = (step.absent | step.present) & goals
                if reached:
                    endings.append(step.only(min(reached, key=ranks.__getitem__)))
            if endings:
                break
            self._learn(steps)

        def unmarked_premises_and_rank(ending: Step) -> tuple[int, int]:
            (cell,) = ending.decided
            return len(ending.premises - self._marks), ranks[cell]

        endings.sort(key=unmarked_premises_and_rank)
        routes = map(self._route_ending_in, endings[:_PROOFS_COMPARED])
        return min(routes, key=lambda route: (len(route.steps), len(route.clues_used)))

    def clues_at(self, step: Step) -> dict[int, Clue]:
        """Return the clues as they stood when a step of two was found, to look for its shape."""
        if len(step.clues) != 2:
            return {}
        pair = set(step.clues)
        clues = next(in_round for in_round in self._clues_by_round if pair.issubset(in_round))
        return {clue.at: clue for clue in clues}

    def steps_behind(self, last: Step, cited: set[int], also: Cells = frozenset()) -> list[Step]:
        """Return the steps that lead to `last` and to the traps in `also`, and then `last`.

        A trap in `cited` is taken as known, and gets no step.
        """

        def premises_to_prove(step: Step) -> Cells:
            traps = Cells().union(*(clue.known_present for clue in step.clues))
            return step.premises - (traps & cited)

        def usefulness(step: Step) -> tuple[int, int]:
            """Rank a step higher for deciding more of `wanted`, and then for fewer premises."""
            return len(wanted & step.decided.keys()), -len(step.premises)

        steps = [last]
        wanted = set(premises_to_prove(last) | (also - cited))
        for steps_by_cell in reversed(self._steps_by_round):
            for cell in sorted(wanted & steps_by_cell.keys()):
                if cell not in wanted:  # a step for another cell has just decided it
                    continue
                step = max(steps_by_cell[cell], key=usefulness)
                # A step of one clue reads best if it names all the traps that it finds. Any other
                # step names only those that are wanted.
                traps = step.present - cited if len(step.clues) == 1 else step.present & wanted
                steps.append(step._replace(absent=step.absent & wanted, present=traps))
                wanted -= step.decided.keys()
                wanted |= premises_to_prove(step)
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
        easiest_first = (
            one_clue_steps(numbers),
            two_clue_steps(numbers),
            one_clue_steps(totals),
            with_total,
        )
        for steps_of_one_sort in easiest_first:
            steps = list(steps_of_one_sort)
            if steps:
                return steps
        return []

    def _hard_step(self, goals: Cells) -> Step:
        """Return the hard step with fewest clues, of a few tried. Use the total only if need be."""
        groups = self._alike_cells(goals)
        steps: list[Step] = []
        with suppress(OverBudget):  # the steps found before the budget ran out are kept
            for step in self._steps_by_numbers(groups):
                steps.append(step)
                if len(steps) == _HARD_STEPS_COMPARED:
                    break
            if not steps:
                for step in self._steps_with_total(groups[:_HARD_STEPS_COMPARED]):
                    steps.append(step)
        if not steps:  # the odds have shown that all the clues together decide any goal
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
        """Yield a step for each group of alike cells that numbers decide without the total."""
        numbers, _ = numbers_and_total(self._clues)
        for cells in groups:
            support = self._checker.nearby_support(numbers, self._fact_about(cells[0]))
            if support:
                yield self._step(support, cells)

    def _steps_with_total(self, groups: list[list[int]]) -> Iterator[Step]:
        """Yield a step for each group of alike cells that the numbers and the total decide."""
        numbers, totals = numbers_and_total(self._clues)
        for cells in groups:
            fact = self._fact_about(cells[0])
            if self._checker.proves(self._clues, fact):
                yield self._step(self._checker.trimmed(totals + numbers, fact), cells)

    def _fact_about(self, cell: int) -> Fact:
        return Fact(TRAP_LOAD, cell, has_content=self._unproved[cell])

    def _step(self, clues: list[Clue], cells: list[int]) -> Step:
        """Return the step in which these clues decide a group of alike cells."""
        if self._unproved[cells[0]]:
            return Step(tuple(clues), present=Cells(cells))
        return Step(tuple(clues), absent=Cells(cells))
