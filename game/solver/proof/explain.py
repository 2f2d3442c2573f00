"""Puts an argument into plain sentences, one to a step of the hint. narrator.py has the tallies."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from game.model.position import Position
from game.model.words import listed
from game.solver.counting.loads import EMPTY_LOAD, TRAP_LOAD, TREASURE_LOAD
from game.solver.proof.clues import Fact
from game.solver.proof.deductions import Deduction, Elimination, Refutation, Unexplained
from game.solver.proof.narrator import (
    CLAIMS,
    MOST_NUMBERS_NAMED,
    Narrator,
    TallyWriter,
    in_order,
    roles_of,
)
from game.solver.proof.patterns import Pattern
from game.solver.proof.sentences import HintStep, spelled
from game.solver.proof.tally import Tally

# What a hint says in place of an argument, when the search gave up before it found one.
NO_REASON = "no way to fill the cells fits"

# At most this many deductions, the last of an argument, are told in full, since nobody would read
# more. An argument is longer only when it counts all the traps on a huge board.
_MOST_DEDUCTIONS = 100


class Proof(NamedTuple):
    cell: int
    because: list[int]  # the `at` of the clues that prove it, less any found to be unneeded
    steps: list[HintStep]  # which skip the proof of any trap that is rightly marked
    pattern: Pattern  # the hardest sort of reasoning that it uses


# Why a cell must have a content, once the other two are ruled out.
_ELIMINATIONS = {
    TRAP_LOAD: "is a trap or a treasure, and it holds no treasure",
    TREASURE_LOAD: "is a trap or a treasure, and it is no trap",
    EMPTY_LOAD: "holds neither a trap nor a treasure",
}


def explain(position: Position, argument: Sequence[Deduction], marks: set[int]) -> list[HintStep]:
    """Return an argument's sentences. A known trap in `marks` is called the player's mark."""
    writer = _Explainer(position, marks)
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


class _Explainer(Narrator):
    def summarise(self, skipped: Sequence[Deduction]) -> None:
        """Write one sentence in place of deductions that are too many to tell."""
        facts = [fact for deduction in skipped for fact in deduction.conclusions]
        cells = spelled(len({fact.cell for fact in facts}), "cell")
        self.write_proving(f"first, steps like the ones below settle {cells} elsewhere", facts)

    def tell(self, argument: Sequence[Deduction]) -> None:
        for are_treasure_zeros, deductions in groupby(argument, _is_treasure_zero):
            if are_treasure_zeros:
                self._tell_treasure_zeros(list(deductions))
            else:
                for deduction in deductions:
                    self._tell_one(deduction)

    def _tell_one(self, deduction: Deduction) -> None:
        reason = deduction.reason
        if isinstance(reason, Tally):
            TallyWriter(self, reason).tell(deduction.conclusions)
        elif isinstance(reason, Elimination):
            self._tell_elimination(reason.cell, deduction.conclusions)
        elif isinstance(reason, Refutation):
            self._tell_refutation(reason, deduction.conclusions)
        else:
            self._tell_unexplained(reason)

    def _tell_treasure_zeros(self, deductions: list[Deduction]) -> None:
        """Write about the cells and lines that have no treasure left, several to a sentence."""
        for first in range(0, len(deductions), MOST_NUMBERS_NAMED):
            some = deductions[first : first + MOST_NUMBERS_NAMED]
            clues = [each.reason.outer for each in some if isinstance(each.reason, Tally)]
            cells = [self.plain_name(clue) for clue in clues if clue.is_number]
            lines = [self.plain_name(clue) for clue in in_order(clues) if clue.is_line]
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
        claim = CLAIMS[fact.content, True]
        where = self.say.cells([cell], claim.role)
        text = f"now {where} {_ELIMINATIONS[fact.content]}, so it {claim.singular}"
        self.write_proving(text, conclusions)

    def _tell_refutation(self, refutation: Refutation, conclusions: Collection[Fact]) -> None:
        supposed = refutation.supposed
        supposed_before = self.say.supposed  # not empty if this refutation is inside another
        opening = "now suppose also that" if supposed_before else "suppose that"
        self.say.supposed = supposed_before | roles_of([supposed])
        self.write_proving(f"{opening} {self.claim([supposed])}", [supposed])
        self.tell(refutation.argument)
        self.say.supposed = supposed_before

        proved = supposed.opposite()
        verdict = "that last supposition fails" if supposed_before else "that cannot be"
        text = f"{verdict}, so {self.claim([proved])}"
        alike = [fact.cell for fact in conclusions if fact != proved]
        if alike:
            role = CLAIMS[proved.content, proved.has_content].role
            text += f", and likewise {self.say.cells(alike, role)}"
        self.write_proving(text, conclusions)

    def _tell_unexplained(self, reason: Unexplained) -> None:
        names = [self.plain_name(clue) for clue in reason.clues[:MOST_NUMBERS_NAMED]]
        if len(reason.clues) > MOST_NUMBERS_NAMED:
            names.append("the clues beyond them")
        self.write(f"then {NO_REASON} {listed(names)}")
