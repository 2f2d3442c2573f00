"""Analysing a position that a user typed or pasted, for the `analyse` command and the API.

No board lies behind such a position, so it is first checked for numbers that contradict each other.
"""

from typing import NamedTuple

from game.model.errors import ImpossiblePosition
from game.model.position import Position
from game.model.setup import Deal
from game.model.words import cell_text, counted, listed
from game.solver.clash import find_clash
from game.solver.hint import Hint, find_hint
from game.solver.odds import Odds, find_odds
from game.solver.proof.steps import TOTAL, Clue

_MOST_NUMBERS_NAMED = 20  # in the message about an impossible position


class Analysis(NamedTuple):
    """A position with its odds and its hint.

    If the position has no count of traps, only the certainties among the odds mean anything.
    `hint` is None if only traps are left, or if a guess is needed and there is no count.
    """

    position: Position
    odds: Odds
    hint: Hint | None

    @property
    def wrong_marks(self) -> set[int]:
        """The indexes of the marks that are on provably safe cells."""
        return self.position.marks.intersection(self.odds.safe())


def analyse_position(position: Position) -> Analysis:
    """Return a position's analysis. Raise ImpossiblePosition if no layout is found to fit it."""
    clash = find_clash(position)
    if clash:
        raise ImpossiblePosition(f"no layout fits this position: {_describe(position, clash)}")
    odds = find_odds(position)
    only_traps_left = len(odds.traps()) == len(odds.weights)
    can_guess = position.traps_are_counted and not only_traps_left
    hint = None
    if odds.safe() or can_guess:
        hint = find_hint(position, odds, Deal.FIXED, (0, 0))  # with the cursor at the top left
    return Analysis(position, odds, hint)


def _describe(position: Position, clash: list[Clue]) -> str:
    """Return a clause that names the clues which contradict each other."""
    numbers = [clue for clue in clash if clue.at != TOTAL]
    names = [f"the {clue.number} at {cell_text(position.grid.cell(clue.at))}" for clue in numbers]
    if len(names) > _MOST_NUMBERS_NAMED:
        names = [f"{len(names)} numbers, from {names[0]} to {names[-1]},"]
    if any(clue.at == TOTAL for clue in clash):
        names.append(f"the count of {counted(position.traps, 'trap')}")
    if len(clash) == 1:
        return f"{names[0]} is too high for {counted(len(clash[0].cells), 'covered cell')}"
    both_or_all = "both" if len(clash) == 2 else "all"
    return f"{listed(names)} cannot {both_or_all} be true"
