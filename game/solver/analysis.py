"""All that can be said of a position that has no layout behind it."""

from typing import NamedTuple

from game.model.errors import ImpossiblePosition
from game.model.position import Position
from game.model.setup import Deal
from game.model.words import cell_text, counted, listed
from game.solver.clash import find_clash
from game.solver.hint import Hint, find_hint
from game.solver.odds import Odds, find_odds
from game.solver.proof.steps import TOTAL, Clue

_MOST_NAMED = 20


class Analysis(NamedTuple):
    position: Position
    odds: Odds  # without a count of traps, only their certainties mean anything
    hint: Hint | None  # None if only traps are left, or a guess is needed and there are no odds

    @property
    def wrong_marks(self) -> set[int]:
        return self.position.marks.intersection(self.odds.safe())


def analyse_position(position: Position) -> Analysis:
    if clash := find_clash(position):
        raise ImpossiblePosition(f"no layout fits this position: {_in_words(position, clash)}")
    odds = find_odds(position)
    can_guess = position.traps_are_counted and len(odds.traps()) < len(odds.weights)
    has_move = odds.safe() or can_guess
    return Analysis(
        position, odds, find_hint(position, odds, Deal.FIXED, (0, 0)) if has_move else None
    )


def _in_words(position: Position, clash: list[Clue]) -> str:
    numbers = [clue for clue in clash if clue.at != TOTAL]
    names = [f"the {clue.number} at {cell_text(position.grid.cell(clue.at))}" for clue in numbers]
    if len(names) > _MOST_NAMED:
        names = [f"{len(names)} numbers, from {names[0]} to {names[-1]},"]
    if len(numbers) < len(clash):
        names.append(f"the count of {counted(position.traps, 'trap')}")
    if len(clash) == 1:
        return f"{names[0]} is too high for {counted(len(clash[0].cells), 'covered cell')}"
    return f"{listed(names)} cannot {'both' if len(clash) == 2 else 'all'} be true"
