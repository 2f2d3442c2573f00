"""Reasoning in a hunt, as three games of Minesweeper laid over each other.

One layer asks which cells are traps, one which are treasures, and one which are empty. An
open cell gives a number to each. They are tied by the fact that a cell holds just one thing.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from game.model.progress import checkpoint
from game.solver.counting.loads import EMPTY_LOAD, TRAP_LOAD, TREASURE_LOAD, unpack
from game.solver.proof.steps import TOTAL, Clue, Step, one_clue_steps, total_steps, two_clue_steps

KINDS = (TRAP_LOAD, EMPTY_LOAD, TREASURE_LOAD)  # in the order of `unpack`

# Orders in which to try steps: in which layers, whether with the totals, and whether in pairs.
_SHOWN = (TREASURE_LOAD, TRAP_LOAD)
_LATE = (((EMPTY_LOAD,), False, True), (KINDS, True, False), (KINDS, True, True))
_PAIRS_LAST = ((_SHOWN, False, False), ((EMPTY_LOAD,), False, False), (_SHOWN, False, True), *_LATE)
_EMPTIES_LAST = (
    (_SHOWN, False, False),
    (_SHOWN, False, True),
    ((EMPTY_LOAD,), False, False),
    *_LATE,
)

Question = tuple[int, int]  # a kind and a cell


class LayerStep(NamedTuple):
    """Its step's `traps` are the cells of this kind, and its `safe` those that are not."""

    kind: int
    step: Step  # with no clue, the other two kinds have been ruled out

    @property
    def premises(self) -> list[Question]:
        if self.step.clues:
            return [(self.kind, cell) for cell in self.step.premises]
        return [(kind, cell) for kind in KINDS if kind != self.kind for cell in self.step.traps]


class Answer(NamedTuple):
    holds: bool
    source: Question  # whose answer gave this one: a cell of one kind is of no other
    steps: frozenset[int]  # those to put into words, by their place in `Layers.steps`
    clues: frozenset[int]  # all that it rests on


class Layers:
    def __init__(
        self, clues: Iterable[Clue], marks: Collection[int] = (), *, empties_last: bool = False
    ) -> None:
        """Each clue's number is a load. A marked trap is cited, not argued."""
        self.clues: dict[int, list[Clue]] = {kind: [] for kind in KINDS}
        for clue in clues:
            for kind, count in zip(KINDS, unpack(clue.number, len(clue.cells)), strict=True):
                self.clues[kind].append(Clue(clue.at, count, clue.cells))
        self.marks = marks
        self._order = _EMPTIES_LAST if empties_last else _PAIRS_LAST
        self.answers: dict[Question, Answer] = {}
        self.steps: list[LayerStep] = []

    def advance(self) -> bool:
        """Take every step of the easiest kind that is to be had. False if there is none."""
        checkpoint()
        steps = self._easiest_steps()
        self._learn(sorted(steps, key=lambda step: len(self.behind(step.premises))))
        return bool(steps)

    def suppose(self, kind: int, cell: int, holds: bool) -> None:
        before = len(self.answers)
        self._answer((kind, cell), holds, frozenset(), frozenset())
        self._update_clues(before)

    def broken(self) -> tuple[int, Clue] | None:
        """A clue that can no longer be met, and its layer."""
        clues = ((kind, clue) for kind, layer in self.clues.items() for clue in layer)
        return next((each for each in clues if not 0 <= each[1].need <= len(each[1].cells)), None)

    def behind(self, questions: Iterable[Question]) -> frozenset[int]:
        return frozenset[int]().union(*(self.answers[question].steps for question in questions))

    def _easiest_steps(self) -> list[LayerStep]:
        for kinds, by_total, paired in self._order:
            steps = [
                LayerStep(kind, step)
                for kind in kinds
                for step in _steps(self.clues[kind], by_total, paired)
            ]
            if steps:
                return steps
        return []

    def _learn(self, steps: list[LayerStep]) -> None:
        before = len(self.answers)
        for step in steps:
            self._take(step)
        self._update_clues(before)

    def _take(self, taken: LayerStep) -> None:
        premises = taken.premises
        steps = self.behind(premises) | {len(self.steps)}
        clues = frozenset(clue.at for clue in taken.step.clues)
        clues = clues.union(*(self.answers[question].clues for question in premises))
        self.steps.append(taken)
        for cell, holds in taken.step.facts.items():
            self._answer((taken.kind, cell), holds, steps, clues)

    def _answer(
        self, question: Question, holds: bool, steps: frozenset[int], clues: frozenset[int]
    ) -> None:
        if question in self.answers:
            return
        kind, cell = question
        cited = holds and kind == TRAP_LOAD and cell in self.marks
        answer = Answer(holds, question, frozenset() if cited else steps, clues)
        self.answers[question] = answer
        open_kinds = [other for other in KINDS if (other, cell) not in self.answers]
        if holds:
            self.answers |= {(other, cell): answer._replace(holds=False) for other in open_kinds}
        elif len(open_kinds) == 1:
            self._take(LayerStep(open_kinds[0], Step((), traps=frozenset([cell]))))

    def _update_clues(self, answers_before: int) -> None:
        news: Mapping[int, dict[int, bool]] = {kind: {} for kind in KINDS}
        for (kind, cell), answer in list(self.answers.items())[answers_before:]:
            news[kind][cell] = answer.holds
        for kind, facts in news.items():
            clues = (clue.given(facts) for clue in self.clues[kind])
            self.clues[kind] = [clue for clue in clues if clue.cells or clue.need]


def _steps(clues: list[Clue], by_total: bool, paired: bool) -> Iterable[Step]:
    numbers = [clue for clue in clues if clue.at != TOTAL]
    if not by_total:
        return two_clue_steps(numbers) if paired else one_clue_steps(numbers)
    total = [clue for clue in clues if clue.at == TOTAL]
    if paired:
        return [step for clue in total for step in total_steps(numbers, clue)]
    return one_clue_steps(total)
