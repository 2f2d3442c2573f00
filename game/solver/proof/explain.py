"""Putting a proof into plain sentences."""

from collections.abc import Collection, Sequence

from game.model.position import Position
from game.model.words import listed, place
from game.solver.proof.steps import TOTAL, Cells, Clue, Step, one_clue_steps, two_clue_steps

_NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")

# Beyond these, an argument by supposing is harder to follow than to take on trust.
_MOST_SUPPOSED_CLUES = 24
_MOST_CASE_SPLITS = 2

# Only a count of all the traps on a huge board takes more, and nobody would read them.
_MOST_STEPS = 100


def explain(position: Position, steps: Sequence[Step]) -> str:
    skipped = {cell for step in steps[:-_MOST_STEPS] for cell in step.traps}
    preface = [f"First, steps like the ones below prove {len(skipped)} traps elsewhere."]
    return " ".join(
        (preface if skipped else []) + _Explainer(position).argument(steps[-_MOST_STEPS:])
    )


def _many(count: int, noun: str = "") -> str:
    word = _NUMBER_WORDS[count] if count < len(_NUMBER_WORDS) else str(count)
    return f"{word} {noun}{'' if count == 1 else 's'}" if noun else word


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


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


class _Explainer:
    def __init__(self, position: Position) -> None:
        self.grid = position.grid
        self.cited = set(position.marks)  # marks, less the cells argued about here
        self.just_proved = Cells()

    def argument(self, steps: Sequence[Step]) -> list[str]:
        sentences = []
        for step in steps:
            sentences += self._step(step)
            self.cited -= step.facts.keys()
            self.just_proved = step.traps
        return sentences

    def _step(self, step: Step) -> list[str]:
        if len(step.clues) == 1:
            (clue,) = step.clues
            return [
                self._full(clue, step.traps) if step.traps else self._satisfied(clue, step.safe)
            ]
        sentences = []
        for cells, are_traps in ((step.traps, True), (step.safe, False)):
            if cells:
                sentences += self._counting(step.clues, cells, are_traps) or self._supposing(
                    step.clues, cells, are_traps
                )
        return sentences

    def _full(self, clue: Clue, traps: Cells) -> str:
        """The argument that a clue has no cell to spare."""
        if clue.known_traps or clue.known_safe or clue.at == TOTAL:
            why = f"{self._needs(clue)} and has only {_many(len(clue.cells), 'cell')} left for that"
        else:
            why = f"{self._name(clue)} touches only {_many(clue.number, 'covered cell')}"
        if marked := (clue.cells - traps) & self.cited:
            why += f", of which you have marked {_many(len(marked))}"
        return _sentence(f"{why}, {self._so(traps, True)}")

    def _satisfied(self, clue: Clue, safe: Cells) -> str:
        """The argument that a clue has all its traps."""
        name = self._name(clue)
        so = self._so(safe, False)
        traps = clue.known_traps
        marked = traps & self.cited
        if not traps:
            return _sentence(f"{name} has no trap{'' if clue.at == TOTAL else ' around it'}, {so}")
        if clue.at == TOTAL:
            which = " by your marks, which are right" if marked == traps else ""
            return _sentence(f"all the traps on the board are accounted for{which}, {so}")
        if marked == traps:
            verbs = "is right and satisfies" if len(traps) == 1 else "are right and satisfy"
            return _sentence(f"{self._known(traps)} {verbs} {name}, {so}")
        if traps <= self.just_proved:
            return _sentence(f"that satisfies {name}, {so}")
        return _sentence(f"{name} is satisfied by {self._known(traps)}, {so}")

    def _counting(self, clues: Sequence[Clue], cells: Cells, are_traps: bool) -> list[str]:
        """The argument that some numbers use up all of a clue's traps, or all its room."""
        for outer in clues:
            if not cells <= outer.cells:
                continue
            inner, amount = _apart(outer, clues, traps=not are_traps)
            if any(cells & clue.cells for clue in inner):
                continue
            so = self._so(cells, are_traps)
            if are_traps and amount == len(outer.cells) - outer.need:
                others = _many(len(outer.cells.difference(*(c.cells for c in inner))), "other cell")
                last = f"{self._needs(outer)} and has only {others}, {so}"
                return [*(self._at_most(clue, outer) for clue in inner), _sentence(last)]
            if not are_traps and amount == outer.need:
                last = f"{self._besides(outer, 'with')}that satisfies {self._name(outer)}, {so}"
                if outer.at == TOTAL:
                    last = f"that uses up the {_many(outer.need, 'trap')} still to be found, {so}"
                return [*(self._holds(clue, outer) for clue in inner), _sentence(last)]
        return []

    def _supposing(self, clues: Sequence[Clue], cells: Cells, are_traps: bool) -> list[str]:
        first = min(cells)
        where = self._cells([first])
        self.cited.discard(first)
        self.just_proved = Cells() if are_traps else Cells([first])
        supposed = [clue.given({first: not are_traps}) for clue in clues]
        refutation = None
        if len(clues) <= _MOST_SUPPOSED_CLUES:
            refutation = self._refute(supposed, _MOST_CASE_SPLITS)
        if refutation is None:
            names = listed([self._name(clue) for clue in clues[:_MOST_SUPPOSED_CLUES]])
            more = " and the other numbers" if len(clues) > _MOST_SUPPOSED_CLUES else ""
            refutation = [f"Then no way to place the traps fits {names}{more}."]
        likewise = f", and likewise {self._cells(cells - {first})}" if len(cells) > 1 else ""
        return [
            f"Suppose that {where} is {'safe' if are_traps else 'a trap'}.",
            *refutation,
            _sentence(self._so([first], are_traps) + likewise),
        ]

    def _refute(self, clues: list[Clue], splits: int) -> list[str] | None:
        """Follow the clues until one breaks. None if that takes too many cases."""
        sentences: list[str] = []
        while not (ending := self._broken_clue(clues)):
            clues = [clue for clue in clues if clue.cells]
            step = next(one_clue_steps(clues), None)
            if step is None and (ending := self._crowded_clue(clues)):
                break
            step = step or next(two_clue_steps(clues), None)
            if step is None:
                cases = self._cases(clues, splits) if splits else None
                return cases and sentences + cases
            sentences += self.argument([_what_matters(step, clues)])
            clues = [clue.given(step.facts) for clue in clues]
        return sentences + ending

    def _cases(self, clues: list[Clue], splits: int) -> list[str] | None:
        cells = sorted({cell for clue in clues if clue.at != TOTAL for cell in clue.cells})
        if not cells:
            return None
        pivot = max(cells, key=lambda cell: sum(cell in clue.cells for clue in clues))
        self.cited.discard(pivot)
        self.just_proved = Cells()
        as_trap = self._refute([clue.given({pivot: True}) for clue in clues], splits - 1)
        self.just_proved = Cells()
        as_safe = as_trap and self._refute([c.given({pivot: False}) for c in clues], splits - 1)
        if not as_trap or not as_safe:
            return None
        where = self._cells([pivot])
        instead = f"That fails, so try {where} as safe."
        return [f"Now try {where} as a trap.", *as_trap, instead, *as_safe, "That fails too."]

    def _broken_clue(self, clues: Sequence[Clue]) -> list[str]:
        for clue in clues:
            if clue.need < 0:
                return [f"But then {self._name(clue)} has too many traps."]
            if clue.need > len(clue.cells):
                return [f"But then {self._name(clue)} has too few cells left for its traps."]
        return []

    def _crowded_clue(self, clues: Sequence[Clue]) -> list[str]:
        for outer in clues:
            inner, traps = _apart(outer, clues, traps=True)
            if traps > outer.need:
                allows = f"can take only {_many(outer.need)}{' more' if outer.known_traps else ''}"
                but = f"That makes {_many(traps, 'trap')}, but" if len(inner) > 1 else "But"
                last = f"{but} {self._name(outer)} {allows}."
                return [*(self._holds(clue, outer) for clue in inner), last]
            inner, safe = _apart(outer, clues, traps=False)
            if safe > len(outer.cells) - outer.need:
                last = f"But {self._needs(outer)}, and that leaves too little room."
                return [*(self._at_most(clue, outer) for clue in inner), last]
        return []

    def _holds(self, clue: Clue, outer: Clue) -> str:
        shared, traps = clue.cells & outer.cells, _at_least(clue, outer)
        where = f"at {self._cells(shared, 'or')}" if traps == 1 else f"among {self._cells(shared)}"
        subject = f"{self._besides(clue)}{self._name(clue)}"
        if own := clue.cells - shared:
            return _sentence(
                f"{subject} needs {_many(clue.need, 'trap')}, and {self._cells(own)} can hold only "
                f"{_many(len(own))}, so it has at least {_many(traps)} {where}"
            )
        return _sentence(f"{subject} has {_many(traps, 'trap')} {where}")

    def _at_most(self, clue: Clue, outer: Clue) -> str:
        return _sentence(
            f"{self._besides(clue)}{self._name(clue)} allows only {_many(clue.need, 'trap')} "
            f"among {self._cells(clue.cells & outer.cells)}"
        )

    def _needs(self, clue: Clue) -> str:
        more = "more trap" if clue.at == TOTAL and clue.known_traps else "trap"
        return f"{self._besides(clue)}{self._name(clue)} needs {_many(clue.need, more)}"

    def _besides(self, clue: Clue, word: str = "besides") -> str:
        if not clue.known_traps or clue.at == TOTAL:
            return ""
        return f"{word} {self._known(clue.known_traps)}, "

    def _known(self, traps: Cells) -> str:
        kinds = (("the trap", traps - self.cited), ("your mark", traps & self.cited))
        return listed(
            [
                f"{kind}{'s' if len(some) > 1 else ''} at {self._cells(some)}"
                for kind, some in kinds
                if some
            ]
        )

    def _so(self, cells: Collection[int], are_traps: bool) -> str:
        one, several = ("is a trap", "are traps") if are_traps else ("is safe", "are safe")
        return f"so {self._cells(cells)} {one if len(cells) == 1 else several}"

    def _name(self, clue: Clue) -> str:
        if clue.at == TOTAL:
            return "the whole board"
        return f"the {clue.number} at {self._cells([clue.at])}"

    def _cells(self, cells: Collection[int], last: str = "and") -> str:
        return listed([place(self.grid.cell(cell)) for cell in sorted(cells)], last)


def _what_matters(step: Step, clues: Sequence[Clue]) -> Step:
    """Leave out the cells that one clue shows to be safe, if no other clue touches them."""
    if len(step.clues) > 1:
        return step
    watched = Cells().union(*(clue.cells for clue in clues if clue not in step.clues))
    return step._replace(safe=step.safe & watched or step.safe)
