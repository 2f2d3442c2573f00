"""Finding a proof in a hunt, and putting it into words."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress

from game.model.position import Position
from game.solver.counting.budget import Budget, OverBudget
from game.solver.counting.loads import EMPTY_LOAD, TRAP_LOAD, TREASURE_LOAD, WITH_TREASURES
from game.solver.proof.explain import no_way_fits
from game.solver.proof.layers import KINDS, Layers, LayerStep, Question
from game.solver.proof.patterns import Pattern, pattern_of
from game.solver.proof.search import PROOF_BUDGET, Proof, clues_of, distance_from
from game.solver.proof.sentences import HintStep, Phrasing, Role, spelled
from game.solver.proof.steps import TOTAL, Cells, Clue
from game.solver.proof.support import ProofChecker

_MOST_STEPS = 100
_MOST_SUPPOSED_CLUES = 24
_HARD_GOALS_COMPARED = 3

_NOUNS = {TRAP_LOAD: "trap", TREASURE_LOAD: "treasure", EMPTY_LOAD: "empty cell"}

# By a kind and whether cells are of it: how they are drawn, and the words for one and for several.
_CLAIMS = {
    (TRAP_LOAD, True): (Role.TRAP, "is a trap", "are traps"),
    (TRAP_LOAD, False): (Role.SAFE, "is safe", "are safe"),
    (TREASURE_LOAD, True): (Role.TREASURE, "is a treasure", "are treasures"),
    (TREASURE_LOAD, False): (Role.NO_TREASURE, "holds no treasure", "hold no treasure"),
    (EMPTY_LOAD, True): (Role.EMPTY, "is empty", "are empty"),
    (EMPTY_LOAD, False): (Role.GROUP, "is not empty", "are not empty"),
}


def find_hunt_proof(
    position: Position, goals: Collection[int], kind: int, holds: bool, near: int
) -> Proof:
    """The simplest proof that one of `goals` is, or is not, of a kind. The odds have shown it."""
    clues, distance = clues_of(position), distance_from(position.grid, near)
    otherwise = [other for other in KINDS if (other == kind) != holds]
    checker = ProofChecker(Budget(PROOF_BUDGET), WITH_TREASURES)
    layers = Layers(clues.values(), position.marks)
    if cell := _reach(layers, kind, goals, distance):
        if any(
            layers.steps[number].kind == EMPTY_LOAD for number in layers.answers[kind, cell].steps
        ):
            # Few people think of counting the empty cells, so a pair may be the easier way.
            other = Layers(clues.values(), position.marks, empties_last=True)
            rival = _reach(other, kind, goals, distance) or cell
            if len(other.answers[kind, rival].steps) <= len(layers.answers[kind, cell].steps):
                layers, cell = other, rival
        used = [clues[at] for at in sorted(layers.answers[kind, cell].clues, reverse=True)]
        needed = checker.trimmed(used, cell, otherwise)
        fewer = Layers(needed, position.marks, empties_last=True)
        if len(needed) < len(used) and _reach(fewer, kind, [cell], distance):
            layers = fewer
        said, pattern = _Explainer(position, layers).argument([(kind, cell)])
    else:
        cell, needed = _hard_goal(
            checker, list(clues.values()), sorted(goals, key=distance), otherwise
        )
        said = _Explainer(position, Layers(needed)).refutation(needed, kind, cell, holds)
        pattern = Pattern.CHAIN if len(needed) > 2 else Pattern.PAIR
        pattern = Pattern.COUNT if clues[TOTAL] in needed else pattern
    return Proof(cell, sorted(clue.at for clue in needed), said, pattern)


def _reach(
    layers: Layers, kind: int, goals: Collection[int], distance: Callable[[int], tuple[int, int]]
) -> int | None:
    """The goal that steps of one or two clues settle most briefly, if they settle any."""
    while not (reached := [cell for cell in goals if (kind, cell) in layers.answers]):
        if not layers.advance():
            return None
    return min(reached, key=lambda cell: (len(layers.answers[kind, cell].steps), distance(cell)))


def _hard_goal(
    checker: ProofChecker, clues: list[Clue], goals: Sequence[int], otherwise: Sequence[int]
) -> tuple[int, list[Clue]]:
    *numbers, total = clues
    found = []
    with suppress(OverBudget):
        for cell in goals[:_HARD_GOALS_COMPARED]:
            if support := checker.nearby_support(numbers, cell, otherwise):
                found.append((cell, support))
    if found:
        return min(found, key=lambda each: len(each[1]))
    return goals[0], checker.trimmed([total, *numbers], goals[0], otherwise)


class _Explainer:
    def __init__(self, position: Position, layers: Layers) -> None:
        self.position = position
        self.layers = layers
        self.say = Phrasing(position.grid)

    def argument(self, goals: Iterable[Question]) -> tuple[list[HintStep], Pattern]:
        """The steps that answer these questions, and the hardest pattern among them."""
        layers, goals = self.layers, list(goals)
        numbers = sorted(layers.behind(goals))[-_MOST_STEPS:]
        steps = [layers.steps[number] for number in numbers]
        asked = (*goals, *(question for step in steps for question in step.premises))
        wanted = {layers.answers[question].source for question in asked}
        stride = self.position.grid.stride
        patterns = [pattern_of(each.step, {}, stride) for each in steps if each.step.clues]
        hardest = max(patterns, key=lambda pattern: pattern.difficulty, default=Pattern.SATISFIED)
        return [said for step in steps for said in self._argue(step, wanted)], hardest

    def refutation(self, clues: list[Clue], kind: int, cell: int, holds: bool) -> list[HintStep]:
        layers = self.layers
        self.say.supposed = {cell: _CLAIMS[kind, not holds][0]}
        said = [self.say.step(f"suppose that {self._claim(kind, [cell], not holds)}")]
        layers.suppose(kind, cell, not holds)
        while not layers.broken() and len(clues) <= _MOST_SUPPOSED_CLUES and layers.advance():
            pass
        if broken := layers.broken():
            layer, clue = broken
            known = clue.known_traps if clue.need < 0 else clue.known_safe
            said += self.argument((layer, each) for each in known)[0]
            fault = "too many" if clue.need < 0 else "too few cells left for its"
            ending = f"but then {self._name(layer, clue)} has {fault} {_NOUNS[layer]}s"
        else:
            ending = no_way_fits([self._name(EMPTY_LOAD, clue) for clue in clues])
        said.append(self.say.step(ending))
        self.say.supposed = {}
        return [*said, self._so("that cannot be", kind, [cell], holds)]

    def _argue(self, taken: LayerStep, wanted: set[Question]) -> list[HintStep]:
        kind, step = taken
        noun = _NOUNS[kind]
        yes, no = (
            Cells(cell for cell in cells if (kind, cell) in wanted)
            for cells in (step.traps, step.safe)
        )
        if not step.clues:
            ruled_out = " nor ".join(
                "empty" if other == EMPTY_LOAD else f"a {_NOUNS[other]}"
                for other in KINDS
                if other != kind
            )
            role, is_one, _ = _CLAIMS[kind, True]
            text = f"now {self.say.cells(yes, role)} is neither {ruled_out}, so it {is_one}"
            return [self.say.step(text, self._proved(kind, yes, True))]
        first, last = step.clues[0], step.clues[-1]
        if len(step.clues) == 1 and step.traps:
            room = f"has only {spelled(len(first.cells), 'cell')} left for that"
            return [self._so(f"{self._needs(kind, first)} and {room}", kind, yes, True)]
        if len(step.clues) == 1:
            return [self._so(self._has_all(kind, first), kind, no, False)]
        shared = self.say.cells(first.cells & last.cells, last="or" if last.need == 1 else "and")
        if not step.traps:
            holds = f"{self._needs(kind, last)}, which must lie in {shared}"
            why = f"that is all that {self._name(kind, first)} needs"
            return [self.say.step(holds), self._so(why, kind, no, False)]
        allows = f"{self._name(kind, first)} allows only {spelled(first.need, noun)} in {shared}"
        why = f"{self._needs(kind, last)} and has only {spelled(len(step.traps), 'other cell')}"
        said = [self.say.step(allows), self._so(why, kind, step.traps, True)]
        if no:
            why = f"the rest lie in {shared} and are all that {self._name(kind, first)} needs"
            said.append(self._so(why, kind, no, False))
        return said

    def _has_all(self, kind: int, clue: Clue) -> str:
        name, known = self._name(kind, clue), clue.known_traps
        if known:
            where = self.say.cells(known, _CLAIMS[kind, True][0])
            its = f"its {_NOUNS[kind]}" if len(known) == 1 else f"all its {_NOUNS[kind]}s"
            return f"{name} has {its} at {where}"
        if kind == EMPTY_LOAD:
            return f"the traps and treasures of {name} take up all its covered cells"
        return f"{name} has no {_NOUNS[kind]} {'left' if clue.at == TOTAL else 'around it'}"

    def _needs(self, kind: int, clue: Clue) -> str:
        needs = spelled(clue.need, f"more {_NOUNS[kind]}" if clue.known_traps else _NOUNS[kind])
        besides = "besides its traps and treasures, " if kind == EMPTY_LOAD else ""
        return f"{besides}{self._name(kind, clue)} needs {needs}"

    def _so(self, why: str, kind: int, cells: Collection[int], holds: bool) -> HintStep:
        text = f"{why}, so {self._claim(kind, cells, holds)}"
        return self.say.step(text, self._proved(kind, cells, holds))

    def _proved(self, kind: int, cells: Collection[int], holds: bool) -> dict[int, Role]:
        role = _CLAIMS[kind, holds][0]
        return {} if role is Role.GROUP else dict.fromkeys(cells, role)

    def _claim(self, kind: int, cells: Collection[int], holds: bool) -> str:
        role, one, several = _CLAIMS[kind, holds]
        return f"{self.say.cells(cells, role)} {one if len(cells) == 1 else several}"

    def _name(self, kind: int, clue: Clue) -> str:
        if clue.at == TOTAL:
            return "the whole board"
        return self.say.number(
            clue.at, f"gold {clue.number}" if kind == TREASURE_LOAD and clue.number else "cell"
        )
