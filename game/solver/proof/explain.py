"""Puts an argument into plain sentences, one to a step of the hint.

A tally gets a sentence for each inner number, and then one for the outer clue and the conclusion:

    The 1 at 1 0 has one trap in 2 0 or 2 1.
    That trap is all that the 1 at 1 1 needs, so 2 2 is safe.

The same sentences serve for every content. In place of empty cells they count *filled* ones, which
hold a trap or a treasure, since for that a player need only add a cell's two numbers.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from game.model.position import Position
from game.model.words import counted, listed
from game.solver.counting.fronts import EMPTY_LOAD, TRAP_LOAD, TREASURE_LOAD
from game.solver.proof.clues import TOTAL, Cells, Clue, Fact
from game.solver.proof.deductions import Deduction, Elimination, Refutation, Tally, Unexplained
from game.solver.proof.patterns import Pattern, Shape
from game.solver.proof.sentences import HintStep, Phrasing, Role, spelled, treasure_number

# What a hint says in place of an argument, when the search gave up before it found one.
NO_REASON = "no way to fill the cells fits"

# At most this many deductions, the last of an argument, are told in full, since nobody would read
# more. An argument is longer only when it counts all the traps on a huge board.
_MOST_DEDUCTIONS = 100

# These keep a sentence short.
_MOST_NUMBERS_NAMED = 4
_MOST_KNOWN_CELLS_NAMED = 3
_MOST_OWN_CELLS_INLINE = 2  # an inner number's cells outside the outer clue; more get two sentences


class Proof(NamedTuple):
    cell: int
    because: list[int]  # the `at` of the clues that prove it, less any found to be unneeded
    steps: list[HintStep]  # which skip the proof of any trap that is rightly marked
    pattern: Pattern


class _Claim(NamedTuple):
    """How to draw and say that cells have a content, or that they lack it."""

    role: Role
    singular: str
    plural: str


# The key is a content, and whether the cells have it.
_CLAIMS = {
    (TRAP_LOAD, True): _Claim(Role.TRAP, "is a trap", "are traps"),
    (TRAP_LOAD, False): _Claim(Role.SAFE, "is safe", "are safe"),
    (TREASURE_LOAD, True): _Claim(Role.TREASURE, "is a treasure", "are treasures"),
    (TREASURE_LOAD, False): _Claim(Role.NO_TREASURE, "holds no treasure", "hold no treasure"),
    (EMPTY_LOAD, True): _Claim(Role.EMPTY, "is empty", "are empty"),
    (EMPTY_LOAD, False): _Claim(Role.GROUP, "is not empty", "are not empty"),
}

# For each content, the noun for what its sentences count, and how those cells are drawn.
_NOUN_AND_ROLE = {
    TRAP_LOAD: ("trap", Role.TRAP),
    TREASURE_LOAD: ("treasure", Role.TREASURE),
    EMPTY_LOAD: ("filled cell", Role.GROUP),
}

# Why a cell must have a content, once the other two are ruled out.
_ELIMINATIONS = {
    TRAP_LOAD: "is a trap or a treasure, and it holds no treasure",
    TREASURE_LOAD: "is a trap or a treasure, and it is no trap",
    EMPTY_LOAD: "holds neither a trap nor a treasure",
}


def explain(position: Position, argument: Sequence[Deduction], marks: set[int]) -> list[HintStep]:
    """Return an argument's sentences. A known trap in `marks` is called the player's mark."""
    writer = _Writer(position, marks)
    skipped = argument[:-_MOST_DEDUCTIONS]
    if skipped:
        writer.summarise(skipped)
    writer.tell(argument[-_MOST_DEDUCTIONS:])
    return writer.steps


def _is_treasure_zero(deduction: Deduction) -> bool:
    """Return whether a deduction only reads a treasure number of 0, or a finished line."""
    tally = deduction.reason
    if not isinstance(tally, Tally) or deduction.is_contradiction:
        return False
    return tally.content == TREASURE_LOAD and tally.outer.number == 0


def _in_order(clues: Iterable[Clue]) -> list[Clue]:
    """Return the numbers as they come, and then the lines, rows first. A sum gives its parts."""
    parts = [part for clue in clues for part in clue.parts or [clue]]
    return sorted(parts, key=lambda clue: -min(clue.at, TOTAL))


def _roles(facts: Iterable[Fact]) -> dict[int, Role]:
    """Return how to draw the cells of some facts, leaving out any known only to be filled."""
    roles = {fact.cell: _CLAIMS[fact.content, fact.has_content].role for fact in facts}
    return {cell: role for cell, role in roles.items() if role is not Role.GROUP}


class _Writer:
    def __init__(self, position: Position, marks: set[int]) -> None:
        self.position = position
        self.say = Phrasing(position.grid)
        self.steps: list[HintStep] = []
        # The cells to call "your mark". Each is removed once the argument proves or supposes it.
        self.cited = set(marks)
        self.just_proved: Collection[Fact] = ()  # by the latest sentence that proved anything

    def write(self, text: str) -> None:
        self.steps.append(self.say.step(text))

    def conclude(self, why: str, facts: Collection[Fact]) -> None:
        """Write the sentence that proves some facts, which all say the same of their cells."""
        self._write_proving(f"{why}, so {self._claim(facts)}", facts)

    def summarise(self, skipped: Sequence[Deduction]) -> None:
        """Write one sentence in place of deductions that are too many to tell."""
        facts = [fact for deduction in skipped for fact in deduction.conclusions]
        cells = spelled(len({fact.cell for fact in facts}), "cell")
        self._write_proving(f"first, steps like the ones below settle {cells} elsewhere", facts)

    def tell(self, argument: Sequence[Deduction]) -> None:
        for are_treasure_zeros, deductions in groupby(argument, _is_treasure_zero):
            if are_treasure_zeros:
                self._tell_treasure_zeros(list(deductions))
            else:
                for deduction in deductions:
                    self._tell_one(deduction)

    def name(self, content: int, clue: Clue) -> str:
        """Return what to call a clue, such as "the 2 at 3 4"."""
        if clue.is_number:
            if content == TRAP_LOAD:
                return self.say.number(clue.at, clue.number)
            if content == TREASURE_LOAD and clue.number:
                return self.say.number(clue.at, treasure_number(clue.number))
        return self._plain_name(clue)

    def _plain_name(self, clue: Clue) -> str:
        """Return a name for a clue that leaves out its number, such as "the cell at 3 4"."""
        if clue.at == TOTAL:
            return "the whole board"
        if clue.is_line:
            return self.say.line(self.position.grid.lines[~clue.at])
        return self.say.number(clue.at, "cell")

    def _tell_one(self, deduction: Deduction) -> None:
        reason = deduction.reason
        if isinstance(reason, Tally):
            _TallyWriter(self, reason).tell(deduction.conclusions)
        elif isinstance(reason, Elimination):
            self._tell_elimination(reason.cell, deduction.conclusions)
        elif isinstance(reason, Refutation):
            self._tell_refutation(reason, deduction.conclusions)
        else:
            self._tell_unexplained(reason)

    def _tell_treasure_zeros(self, deductions: list[Deduction]) -> None:
        """Write about the cells and lines that have no treasure left, several to a sentence."""
        for first in range(0, len(deductions), _MOST_NUMBERS_NAMED):
            some = deductions[first : first + _MOST_NUMBERS_NAMED]
            clues = [each.reason.outer for each in some if isinstance(each.reason, Tally)]
            cells = [self._plain_name(clue) for clue in clues if clue.is_number]
            lines = [self._plain_name(clue) for clue in _in_order(clues) if clue.is_line]
            reasons = []
            if cells:
                verb = "has no treasure around it" if len(cells) == 1 else "touch no treasure"
                reasons.append(f"{listed(cells)} {verb}")
            if lines:
                verb = "has" if len(lines) == 1 else "have"
                reasons.append(f"{listed(lines)} {verb} {'none' if cells else 'no treasure'} left")
            facts = {fact for each in some for fact in each.conclusions}
            self.conclude(", and ".join(reasons), facts)

    def _tell_elimination(self, cell: int, conclusions: Collection[Fact]) -> None:
        if not conclusions:  # it lacks all three, which is a contradiction
            where = self.say.cells([cell])
            self.write(f"but then {where} must be a trap or a treasure, and can be neither")
            return
        (fact,) = conclusions
        claim = _CLAIMS[fact.content, True]
        where = self.say.cells([cell], claim.role)
        text = f"now {where} {_ELIMINATIONS[fact.content]}, so it {claim.singular}"
        self._write_proving(text, conclusions)

    def _tell_refutation(self, refutation: Refutation, conclusions: Collection[Fact]) -> None:
        supposed = refutation.supposed
        supposed_before = self.say.supposed  # not empty if this refutation is inside another
        opening = "now suppose also that" if supposed_before else "suppose that"
        self.say.supposed = supposed_before | _roles([supposed])
        self._write_proving(f"{opening} {self._claim([supposed])}", [supposed])
        self.tell(refutation.argument)
        self.say.supposed = supposed_before

        proved = supposed.opposite()
        verdict = "that last supposition fails" if supposed_before else "that cannot be"
        text = f"{verdict}, so {self._claim([proved])}"
        alike = [fact.cell for fact in conclusions if fact != proved]
        if alike:
            role = _CLAIMS[proved.content, proved.has_content].role
            text += f", and likewise {self.say.cells(alike, role)}"
        self._write_proving(text, conclusions)

    def _tell_unexplained(self, reason: Unexplained) -> None:
        names = [self._plain_name(clue) for clue in reason.clues[:_MOST_NUMBERS_NAMED]]
        if len(reason.clues) > _MOST_NUMBERS_NAMED:
            names.append("the clues beyond them")
        self.write(f"then {NO_REASON} {listed(names)}")

    def _write_proving(self, text: str, facts: Collection[Fact]) -> None:
        self.steps.append(self.say.step(text, _roles(facts)))
        self.cited -= {fact.cell for fact in facts}
        self.just_proved = facts

    def _claim(self, facts: Collection[Fact]) -> str:
        """Return words such as "2 2 and 2 3 are safe", for facts that differ only in the cell."""
        any_fact = min(facts)
        claim = _CLAIMS[any_fact.content, any_fact.has_content]
        where = self.say.cells([fact.cell for fact in facts], claim.role)
        return f"{where} {claim.singular if len(facts) == 1 else claim.plural}"


class _TallyWriter:
    def __init__(self, writer: _Writer, tally: Tally) -> None:
        self._writer = writer
        self._say = writer.say
        self._tally = tally.inverted() if tally.content == EMPTY_LOAD else tally
        self._content = tally.content
        self._outer = self._tally.outer
        self._noun, self._role = _NOUN_AND_ROLE[tally.content]

    def tell(self, conclusions: Collection[Fact]) -> None:
        """Write the sentences. With no conclusions, they end in a contradiction."""
        tally = self._tally
        if self._outer.at == TOTAL and self._content == TRAP_LOAD and not self._say.supposed:
            self._tell_traps_left()
        if tally.shape:
            self._tell_shape(tally.shape)
        self._tell_inners()
        if not conclusions:
            self._writer.write(self._why_impossible())
        elif min(conclusions).cell in tally.overlap:  # all are cells that two inner numbers share
            self._writer.conclude(self._why_shared(), conclusions)
        elif self._outer.parts:
            self._writer.conclude(self._why_sum_decides(), conclusions)
        elif tally.proves_present:
            self._writer.conclude(self._why_rest_present(conclusions), conclusions)
        else:
            self._writer.conclude(self._why_rest_absent(), conclusions)

    def _tell_traps_left(self) -> None:
        """Say how many traps are left to place, if there are marks or proved traps to allow for."""
        position = self._writer.position
        total = self._outer
        known = total.known_present
        marks = position.marks
        if total.need == 0 or not (known or marks):
            return
        leaves = f"which leaves {spelled(total.need, 'trap')} to place"
        if known == marks:
            self._writer.write(f"your marks are right, {leaves}")
            return
        all_traps = f"the board's {counted(total.number, 'trap')}"
        if marks and marks <= known:
            all_traps = f"the {position.traps_left} traps not yet marked"
            known -= marks
        if not known:
            proved = "none is"
        elif len(known) == 1:
            proved = "one is"
        else:
            proved = f"{spelled(len(known))} are"
        self._writer.write(f"of {all_traps}, {proved} proved so far, {leaves}")

    def _tell_shape(self, shape: Shape) -> None:
        """Name the pattern that numbers side by side make, such as a 1-2 or a 1-2-1.

        For two numbers, the name goes in front of the next sentence. A longer pattern gets
        sentences of its own, since the tally uses only the first two of the pattern's numbers.
        """
        pair = "-".join(str(number.need) for number in shape.numbers[:2])
        if len(shape.numbers) == 2:
            is_reduced = any(number.known_present for number in shape.numbers)
            reduced = f", minus known {self._noun}s" if is_reduced else ""
            self._say.prefix = f"a {pair} pattern{reduced}: "
            return
        for number in shape.numbers:
            if number.known_present:
                self._writer.write(f"{self._needs(number)}, so it acts as a {number.need}")
        names = self._name(*shape.numbers)
        self._writer.write(f"{names} make a {shape.pattern} pattern, which begins with a {pair}")

    def _tell_inners(self) -> None:
        inners = self._tally.inners
        if self._tally.overlap and not self._tally.proves_present:
            self._tell_overlap()
            return
        if self._outer.at != TOTAL or self._tally.overlap:
            for inner in inners:
                self._tell_inner(inner)
        else:
            self._tell_apart(inners)

    def _tell_apart(self, inners: Sequence[Clue]) -> None:
        """Add up clues that share no cell, in a count of the whole board."""
        plain = [inner for inner in inners if self._needs_what_it_shows(inner)]
        if len(plain) < len(inners) or len(plain) > _MOST_NUMBERS_NAMED:
            plain = [inner for inner in plain if inner.is_line]  # a line's name is short
        if len(plain) > 1:
            together = spelled(sum(inner.need for inner in plain))
            apart = f"share no cell that could hold a {self._noun}"
            self._writer.write(f"{self._name(*plain)} {apart}, so together they have {together}")
        for inner in inners:
            if len(plain) == 1 or inner not in plain:
                self._tell_inner(inner)

    def _tell_inner(self, inner: Clue) -> None:
        amount = self._amount(inner, inner.need)
        if inner.parts:
            self._writer.write(f"{self._subject(inner)} have only {amount} between them")
        elif inner.is_line and self._outer.at == TOTAL:  # there is no need to list the line's cells
            only = "only " if self._tally.proves_present else ""
            self._writer.write(f"{self._subject(inner)} has {only}{amount}")
        elif self._tally.proves_present:
            where = self._say.cells(inner.cells & self._outer.cells)
            self._writer.write(f"{self._subject(inner)} allows only {amount} in {where}")
        else:
            self._tell_least(inner)

    def _tell_overlap(self) -> None:
        first, second, *others = self._tally.inners
        self._tell_apart(others)
        for inner in (first, second):
            if inner.known_present:
                self._writer.write(self._needs(inner))
        overlap = self._tally.overlap
        needed = first.need + second.need
        self._writer.write(
            f"{self._name(first, second)} need {spelled(needed, self._noun)} "
            f"between them, and can share only {self._say.cells(overlap)}, "
            f"so they take at least {spelled(needed - len(overlap))}"
        )

    def _why_sum_decides(self) -> str:
        if self._tally.proves_present:
            others = spelled(len(self._tally.rest), "other cell")
            return f"{self._needs(self._outer)}, and have only {others}"
        return f"{self._needs(self._outer)}, and that supplies them"

    def _why_shared(self) -> str:
        left = f"{self._subject(self._outer)} has only {spelled(self._outer.need, self._noun)} left"
        return f"{left}, which is enough only if they share all that they can"

    def _tell_least(self, inner: Clue) -> None:
        """Say the fewest traps (or other content) that an inner number puts in the outer clue."""
        write = self._writer.write
        least = self._tally.used_by(inner)
        own = inner.cells - self._outer.cells  # the cells that it does not share
        where = self._say.cells(inner.cells - own, conjunction="or" if least == 1 else "and")
        if not own:
            write(f"{self._subject(inner)} has {self._amount(inner, least)} in {where}")
            return
        why = f"{self._needs(inner)}, and {self._say.cells(own)} can hold only {spelled(len(own))}"
        result = f"so it has at least {spelled(least)} in {where}"
        if self._needs_what_it_shows(inner) and len(own) <= _MOST_OWN_CELLS_INLINE:
            write(f"{why}, {result}")
        else:
            write(why)
            write(result)

    def _why_rest_present(self, conclusions: Collection[Fact]) -> str:
        outer = self._outer
        rest = self._tally.rest
        if self._tally.inners:
            return f"{self._needs(outer)} and has only {spelled(len(rest), 'other cell')}"
        cells = spelled(len(rest), "cell")
        if outer.is_number and outer.known_absent and self._needs_what_it_shows(outer):
            its = self._noun if outer.need == 1 else spelled(outer.need, self._noun)
            why = f"{self._subject(outer)} has only {cells} left for its {its}"
        elif outer.known_present or outer.known_absent or outer.at == TOTAL:
            them = "it" if outer.need == 1 else "them"
            why = f"{self._needs(outer)} and has only {cells} left for {them}"
        elif self._content == EMPTY_LOAD:
            why = f"{self._name(outer)} has {self._both_numbers(outer)} in only {cells}"
        elif outer.is_line:
            why = f"{self._needs(outer)} and has only {spelled(len(rest), 'covered cell')}"
        else:
            why = f"{self._name(outer)} touches only {spelled(len(rest), 'covered cell')}"
        marked = (rest & self._writer.cited) - {fact.cell for fact in conclusions}
        if marked:
            why += f", of which you have marked {spelled(len(marked))}"
        return why

    def _why_rest_absent(self) -> str:
        outer = self._outer
        if not self._tally.inners:
            return self._why_satisfied()
        is_one = outer.need == 1
        if self._preface(outer):
            needed = self._amount(outer, outer.need)
            them = "it" if is_one else "them"
            return f"{self._subject(outer)} needs only {needed}, and that supplies {them}"
        those = f"that {self._noun} is" if is_one else f"those {self._noun}s are"
        needs = "has left" if outer.at == TOTAL else "needs"
        return f"{those} all that {self._name(outer)} {needs}"

    def _why_satisfied(self) -> str:
        outer = self._outer
        noun = self._noun
        name = self._name(outer)
        known = outer.known_present
        are_marks = known <= self._writer.cited
        if not known:
            where = "around it" if outer.is_number else "left"
            nothing = "trap or treasure" if self._content == EMPTY_LOAD else noun
            return f"{name} has no {nothing} {where}"
        if outer.at == TOTAL:
            by_marks = " by your marks, which are right" if are_marks else ""
            return f"all the {noun}s on the board are accounted for{by_marks}"
        filled_preface = self._filled_preface(outer)
        if are_marks:
            verbs = "is right and satisfies" if len(known) == 1 else "are right and satisfy"
            return f"{self._known(known)} {verbs} {name}"
        just_proved = self._writer.just_proved
        are_just_proved = all(
            Fact(self._content, cell, has_content=True) in just_proved for cell in known
        )
        if are_just_proved and not filled_preface:
            its = f"its {noun}" if len(known) == 1 else f"all its {noun}s"
            return f"that gives {name} {its}"
        return f"{filled_preface}{name} is satisfied by {self._known(known)}"

    def _why_impossible(self) -> str:
        tally = self._tally
        outer = self._outer
        if not tally.inners:
            fault = "too few cells left for its" if tally.proves_present else "too many"
            subject = self._filled_preface(outer) + self._name(outer)
            return f"but then {subject} has {fault} {self._noun}s"
        if tally.proves_present:
            others = spelled(len(tally.rest), "other cell")
            return f"but {self._needs(outer)} and has {others}, which is too few"
        forced = spelled(tally.used, self._noun)
        return f"that makes {forced}, but {self._subject(outer)} needs only {spelled(outer.need)}"

    def _needs_what_it_shows(self, number: Clue) -> bool:
        """Return whether a number's need can be read off the board, with no sum to work out."""
        return not number.known_present and self._content != EMPTY_LOAD

    def _name(self, *clues: Clue) -> str:
        return listed([self._writer.name(self._content, clue) for clue in _in_order(clues)])

    def _needs(self, clue: Clue) -> str:
        """Return words such as "besides the trap at 2 2, the 3 at 1 1 needs two more traps"."""
        if self._content == EMPTY_LOAD:
            besides = f"besides {self._known(clue.known_present)}, " if clue.known_present else ""
            cells = spelled(clue.need, "more cell" if clue.known_present else "cell")
            return f"{besides}{self._name(clue)} needs {cells} for its {self._both_numbers(clue)}"
        if clue.parts:
            return f"{self._subject(clue)} need {self._amount(clue, clue.need)} between them"
        return f"{self._subject(clue)} needs {self._amount(clue, clue.need)}"

    def _amount(self, clue: Clue, count: int) -> str:
        """Return words such as "two traps", or "two more traps" if the clue has some already."""
        return spelled(count, f"more {self._noun}" if clue.known_present else self._noun)

    def _subject(self, clue: Clue) -> str:
        return self._preface(clue) + self._name(clue)

    def _preface(self, clue: Clue) -> str:
        """Return words such as "besides the trap at 2 2, ", or "" if none are called for.

        They explain why a clue needs something other than the number that it shows.
        """
        set_aside = clue.known_present
        if clue.at == TOTAL and self._content == TRAP_LOAD and not self._say.supposed:
            return ""  # `_tell_traps_left` has already allowed for the known traps
        if self._content == TREASURE_LOAD and clue.at != TOTAL:
            # A marked cell holds no treasure, which is why the number has fewer cells to use.
            set_aside |= clue.known_absent & self._writer.cited
        besides = f"besides {self._known(set_aside)}, " if set_aside else ""
        return self._filled_preface(clue) + besides

    def _filled_preface(self, clue: Clue) -> str:
        """Return words such as "with one trap and two treasures, " if filled cells are counted."""
        if self._content != EMPTY_LOAD:
            return ""
        return f"with {self._both_numbers(clue)}, "

    def _both_numbers(self, clue: Clue) -> str:
        """Return words such as "one trap and two treasures", for a count of filled cells."""
        position = self._writer.position
        traps = position.traps if clue.at == TOTAL else position.face(clue.at).traps
        treasures = clue.number - traps  # the clue is inverted, so its number counts filled cells
        return f"{spelled(traps, 'trap')} and {spelled(treasures, 'treasure')}"

    def _known(self, cells: Cells) -> str:
        """Return words for known cells, such as "the trap at 2 2 and your mark at 2 3"."""
        marked = cells & self._writer.cited
        proved = cells - marked
        parts = []
        if len(proved) > _MOST_KNOWN_CELLS_NAMED:
            parts.append(spelled(len(proved), f"known {self._noun}"))
        elif proved:
            nouns = self._noun if len(proved) == 1 else f"{self._noun}s"
            parts.append(f"the {nouns} at {self._say.cells(proved, self._role)}")
        if marked:
            marks = "mark" if len(marked) == 1 else "marks"
            parts.append(f"your {marks} at {self._say.cells(marked, Role.TRAP)}")
        return listed(parts)
