"""Putting a proof into plain sentences, one to a step."""

from collections.abc import Collection, Sequence

from game.model.position import Position
from game.model.words import listed
from game.solver.proof.patterns import SHAPES, Pattern
from game.solver.proof.sentences import HintStep, Phrasing, Role, spelled
from game.solver.proof.steps import TOTAL, Cells, Clue, Step, one_clue_steps, two_clue_steps

# Beyond these, an argument by supposing is harder to follow than to take on trust.
_MOST_SUPPOSED_CLUES = 24
_MOST_CASE_SPLITS = 2

# Only a count of all the traps on a huge board takes more, and nobody would read them.
_MOST_STEPS = 100

_MOST_NUMBERS_NAMED = 4
_MOST_KNOWN_NAMED = 3


def explain(position: Position, steps: Sequence[tuple[Step, Pattern]]) -> list[HintStep]:
    explainer = _Explainer(position)
    said = []
    if skipped := {cell for step, _ in steps[:-_MOST_STEPS] for cell in step.traps}:
        text = f"first, steps like the ones below prove {len(skipped)} traps elsewhere"
        said.append(explainer.say.step(text, dict.fromkeys(skipped, Role.TRAP)))
    for step, pattern in steps[-_MOST_STEPS:]:
        if pattern in SHAPES:
            is_reduced = any(clue.known_traps for clue in step.clues)
            explainer.say.opening = (
                f"a {pattern} pattern{', minus known traps' if is_reduced else ''}: "
            )
        said += explainer.argue(step)
    return said


def no_way_fits(names: Sequence[str]) -> str:
    """For a contradiction that is too long to spell out."""
    if len(names) > _MOST_NUMBERS_NAMED:
        names = [*names[:_MOST_NUMBERS_NAMED], "the clues beyond them"]
    return f"then no way to fill the cells fits {listed(names)}"


def _at_least(clue: Clue, outer: Clue) -> int:
    """The fewest traps that a clue puts among another's cells."""
    return max(0, clue.need - len(clue.cells - outer.cells))


def _kept_clear(clue: Clue, outer: Clue) -> int:
    """The fewest safe cells that a clue leaves among another's cells."""
    return max(0, len(clue.cells & outer.cells) - clue.need)


def _apart(outer: Clue, clues: Sequence[Clue], traps: bool) -> tuple[list[Clue], int]:
    """Numbers that claim separate parts of a clue's cells, and how many traps (or else safe
    cells) they put there between them."""
    amount = _at_least if traps else _kept_clear
    inside = [clue for clue in clues if clue.at not in (outer.at, TOTAL) and amount(clue, outer)]
    chosen = []
    taken: set[int] = set()
    for clue in sorted(inside, key=lambda clue: (-amount(clue, outer), len(clue.cells))):
        if taken.isdisjoint(shared := clue.cells & outer.cells):
            chosen.append(clue)
            taken |= shared
    return chosen, sum(amount(clue, outer) for clue in chosen)


def _role(are_traps: bool) -> Role:
    return Role.TRAP if are_traps else Role.SAFE


class _Explainer:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.say = Phrasing(position.grid)
        self.cited = set(position.marks)  # marks, less the cells argued about here
        self.just_proved = Cells()

    def argue(self, step: Step) -> list[HintStep]:
        said = []
        if not self.say.supposed:
            said = [each for clue in step.clues if clue.at == TOTAL for each in self._count(clue)]
        if len(step.clues) == 1:
            (clue,) = step.clues
            why = self._full(clue, step.traps) if step.traps else self._satisfied(clue)
            said.append(self._so(why, step.traps or step.safe, bool(step.traps)))
        else:
            for cells, are_traps in ((step.traps, True), (step.safe, False)):
                if cells:
                    said += self._counting(step.clues, cells, are_traps) or self._supposing(
                        step.clues, cells, are_traps
                    )
        self.cited -= step.facts.keys()
        self.just_proved = step.traps
        return said

    def _count(self, total: Clue) -> list[HintStep]:
        """From the count that the player is shown to the count that the argument needs."""
        marks, known = self.position.marks, total.known_traps
        leaves = f"which leaves {spelled(total.need, 'trap')} to place"
        if not total.need or not (known or marks):
            return []
        if known == marks:
            return [self.say.step(f"your marks are right, {leaves}")]
        if marks and marks <= known:
            shown, known = f"the {self.position.traps_left} traps not yet marked", known - marks
        else:
            shown = f"the board's {total.number} traps"
        proved = {0: "none is", 1: "one is"}.get(len(known), f"{spelled(len(known))} are")
        return [self.say.step(f"of {shown}, {proved} proved so far, {leaves}")]

    def _full(self, clue: Clue, traps: Cells) -> str:
        """The argument that a clue has no cell to spare."""
        if clue.known_traps or clue.known_safe or clue.at == TOTAL:
            why = (
                f"{self._needs(clue)} and has only {spelled(len(clue.cells), 'cell')} left for that"
            )
        else:
            why = f"{self._name(clue)} touches only {spelled(clue.number, 'covered cell')}"
        if marked := (clue.cells - traps) & self.cited:
            why += f", of which you have marked {spelled(len(marked))}"
        return why

    def _satisfied(self, clue: Clue) -> str:
        """The argument that a clue has all its traps."""
        name, traps = self._name(clue), clue.known_traps
        marked = traps & self.cited
        if not traps:
            return f"{name} has no trap{'' if clue.at == TOTAL else ' around it'}"
        if clue.at == TOTAL:
            which = " by your marks, which are right" if marked == traps else ""
            return f"all the traps on the board are accounted for{which}"
        if marked == traps:
            verbs = "is right and satisfies" if len(traps) == 1 else "are right and satisfy"
            return f"{self._known(traps)} {verbs} {name}"
        if traps <= self.just_proved:
            return f"that gives {name} {'its trap' if len(traps) == 1 else 'all its traps'}"
        return f"{name} is satisfied by {self._known(traps)}"

    def _counting(self, clues: Sequence[Clue], cells: Cells, are_traps: bool) -> list[HintStep]:
        """The argument that some numbers use up all of a clue's traps, or all its room."""
        for outer in clues:
            if not cells <= outer.cells:
                continue
            inner, amount = _apart(outer, clues, traps=not are_traps)
            if any(cells & clue.cells for clue in inner):
                continue
            if are_traps and amount == len(outer.cells) - outer.need:
                others = spelled(
                    len(outer.cells.difference(*(c.cells for c in inner))), "other cell"
                )
                why = f"{self._needs(outer)} and has only {others}"
                return [*self._limits(inner, outer), self._so(why, cells, True)]
            if not are_traps and amount == outer.need:
                those = "that trap is" if amount == 1 else "those traps are"
                why = f"{self._besides(outer)}{those} all that {self._name(outer)} needs"
                return [*self._holdings(inner, outer), self._so(why, cells, False)]
        return []

    def _supposing(self, clues: Sequence[Clue], cells: Cells, are_traps: bool) -> list[HintStep]:
        first = min(cells)
        self.cited.discard(first)
        said = [self._suppose("suppose that {} is {}", first, not are_traps)]
        refutation = None
        if len(clues) <= _MOST_SUPPOSED_CLUES:
            supposed = [clue.given({first: not are_traps}) for clue in clues]
            refutation = self._refute(supposed, _MOST_CASE_SPLITS)
        if refutation is None:
            self.say.supposed = {first: _role(not are_traps)}
            refutation = [self.say.step(no_way_fits([self._name(clue) for clue in clues]))]
        self.say.supposed = {}
        text = f"that cannot be, so {self._claim([first], are_traps)}"
        if others := cells - {first}:
            text += f", and likewise {self.say.cells(others, _role(are_traps))}"
        return [*said, *refutation, self.say.step(text, dict.fromkeys(cells, _role(are_traps)))]

    def _suppose(self, wording: str, cell: int, is_trap: bool) -> HintStep:
        self.say.supposed = self.say.supposed | {cell: _role(is_trap)}
        self.just_proved = Cells([cell]) if is_trap else Cells()
        where = self.say.cells([cell], _role(is_trap))
        return self.say.step(wording.format(where, "a trap" if is_trap else "safe"))

    def _refute(self, clues: list[Clue], splits: int) -> list[HintStep] | None:
        """Follow the clues until one breaks. None if that takes too many cases."""
        said: list[HintStep] = []
        while not (ending := self._broken_clue(clues)):
            clues = [clue for clue in clues if clue.cells]
            step = next(one_clue_steps(clues), None)
            if step is None and (ending := self._crowded_clue(clues)):
                break
            step = step or next(two_clue_steps(clues), None)
            if step is None:
                cases = self._cases(clues, splits) if splits else None
                return cases and said + cases
            said += self.argue(_what_matters(step, clues))
            clues = [clue.given(step.facts) for clue in clues]
        return said + ending

    def _cases(self, clues: list[Clue], splits: int) -> list[HintStep] | None:
        cells = sorted({cell for clue in clues if clue.at != TOTAL for cell in clue.cells})
        if not cells:
            return None
        pivot = max(cells, key=lambda cell: sum(cell in clue.cells for clue in clues))
        self.cited.discard(pivot)
        said, before = [], self.say.supposed
        for is_trap, wording in (
            (True, "now try {} as {}"),
            (False, "that fails, so try {} as {}"),
        ):
            said.append(self._suppose(wording, pivot, is_trap))
            refutation = self._refute([clue.given({pivot: is_trap}) for clue in clues], splits - 1)
            if refutation is None:
                return None
            said += refutation
            self.say.supposed = before
        return said

    def _broken_clue(self, clues: Sequence[Clue]) -> list[HintStep]:
        for clue in clues:
            if not 0 <= clue.need <= len(clue.cells):
                fault = "too many traps" if clue.need < 0 else "too few cells left for its traps"
                return [self.say.step(f"but then {self._name(clue)} has {fault}")]
        return []

    def _crowded_clue(self, clues: Sequence[Clue]) -> list[HintStep]:
        for outer in clues:
            inner, traps = _apart(outer, clues, traps=True)
            if traps > outer.need:
                allows = (
                    f"can take only {spelled(outer.need)}{' more' if outer.known_traps else ''}"
                )
                but = f"that makes {spelled(traps, 'trap')}, but" if len(inner) > 1 else "but"
                last = self.say.step(f"{but} {self._name(outer)} {allows}")
                return [*self._holdings(inner, outer), last]
            inner, safe = _apart(outer, clues, traps=False)
            if safe > len(outer.cells) - outer.need:
                last = self.say.step(f"but {self._needs(outer)}, and that leaves too little room")
                return [*self._limits(inner, outer), last]
        return []

    def _holdings(self, clues: Sequence[Clue], outer: Clue) -> list[HintStep]:
        """How many traps each clue puts among the outer one's cells."""
        said = []
        for clue in clues:
            shared, traps = clue.cells & outer.cells, _at_least(clue, outer)
            where = self.say.cells(shared, last="or" if traps == 1 else "and")
            if own := clue.cells - shared:
                room = f"{self.say.cells(own)} can hold only {spelled(len(own))}"
                why, least = (
                    f"{self._needs(clue)}, and {room}",
                    f"at least {spelled(traps)} in {where}",
                )
                is_short = len(own) <= 2 and len(clue.known_traps) <= 1
                said += [f"{why}, so it has {least}"] if is_short else [why, f"so it has {least}"]
            else:
                subject = f"{self._besides(clue)}{self._name(clue)}"
                said.append(f"{subject} has {spelled(traps, 'trap')} in {where}")
        return [self.say.step(text) for text in said]

    def _limits(self, clues: Sequence[Clue], outer: Clue) -> list[HintStep]:
        return [
            self.say.step(
                f"{self._besides(clue)}{self._name(clue)} allows only {spelled(clue.need, 'trap')} "
                f"in {self.say.cells(clue.cells & outer.cells)}"
            )
            for clue in clues
        ]

    def _needs(self, clue: Clue) -> str:
        more = "more trap" if clue.at == TOTAL and clue.known_traps else "trap"
        return f"{self._besides(clue)}{self._name(clue)} needs {spelled(clue.need, more)}"

    def _besides(self, clue: Clue) -> str:
        if not clue.known_traps or clue.at == TOTAL:
            return ""
        return f"besides {self._known(clue.known_traps)}, "

    def _known(self, traps: Cells) -> str:
        marked = traps & self.cited
        if len(traps) > _MOST_KNOWN_NAMED and marked != traps:
            return spelled(len(traps), "known trap")
        kinds = (("the trap", traps - marked), ("your mark", marked))
        return listed(
            [
                f"{kind}{'s' if len(some) > 1 else ''} at {self.say.cells(some, Role.TRAP)}"
                for kind, some in kinds
                if some
            ]
        )

    def _so(self, why: str, cells: Collection[int], are_traps: bool) -> HintStep:
        proved = dict.fromkeys(cells, _role(are_traps))
        return self.say.step(f"{why}, so {self._claim(cells, are_traps)}", proved)

    def _claim(self, cells: Collection[int], are_traps: bool) -> str:
        one, several = ("is a trap", "are traps") if are_traps else ("is safe", "are safe")
        return f"{self.say.cells(cells, _role(are_traps))} {one if len(cells) == 1 else several}"

    def _name(self, clue: Clue) -> str:
        return "the whole board" if clue.at == TOTAL else self.say.number(clue.at, clue.number)


def _what_matters(step: Step, clues: Sequence[Clue]) -> Step:
    """Leave out the cells that one clue shows to be safe, if no other clue touches them."""
    if len(step.clues) > 1:
        return step
    watched = Cells().union(*(clue.cells for clue in clues if clue not in step.clues))
    return step._replace(safe=step.safe & watched or step.safe)
