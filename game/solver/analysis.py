"""Analysing a position that a user typed or pasted, with no board behind it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from game.model.errors import ImpossiblePosition, OptionError
from game.model.grid import Cell
from game.model.position import Position
from game.model.setup import Deal
from game.model.words import cell_text, counted, listed
from game.solver.clash import find_clash
from game.solver.hint import Hint, find_hint
from game.solver.odds import Odds, find_odds
from game.solver.open_sides import SIDES, Widened, sides_named
from game.solver.proof.clues import TOTAL, Clue


class Analysis(NamedTuple):
    """A position with its odds and its hint.

    If the position has no count of traps, `odds` shows only which cells are certain.
    `hint` is None if only traps are left, or if a guess is needed and there is no count.
    """

    position: Position
    odds: Odds
    hint: Hint | None
    open_sides: tuple[str, ...] = ()

    @property
    def wrong_marks(self) -> set[int]:
        return self.position.marks.intersection(self.odds.safe())


def analyse_position(
    position: Position,
    is_whole: bool = True,
    other_count: int | None = None,
    *,
    open_sides: str | Iterable[str] | None = None,
) -> Analysis:
    """Return a position's analysis. Raise ImpossiblePosition if no layout fits it.

    Unless `open_sides` are named, a position that is not known to be whole is open on all sides.
    `other_count` is the count of all the traps if the position's own is only of those left.
    """
    assumed = () if is_whole else SIDES
    sides = assumed if open_sides is None else sides_named(open_sides)
    if sides:
        return _analyse_part(position, sides)
    if other_count is None:
        return _analyse_whole(position)

    other = Position.showing(position.faces(), other_count)
    if find_clash(other):
        return _analyse_whole(position)
    if find_clash(position):
        return _analyse_whole(other)
    analysis = _analyse_whole(position)
    if set(analysis.odds.safe()) != set(find_odds(other).safe()):
        raise OptionError(
            f"{position.traps} could be all the traps, or those left beside the marks: "
            f"give `traps` {position.traps}, or write '{position.traps} mines left'"
        )
    return analysis


def more_if_whole(analysis: Analysis) -> tuple[set[int], set[int]]:
    """Return the further safe cells and traps that a part would have, were its edges walls."""
    if not find_clash(analysis.position):
        odds = find_odds(analysis.position)
        return {*odds.safe()} - {*analysis.odds.safe()}, {*odds.traps()} - {*analysis.odds.traps()}
    return set(), set()


def _analyse_whole(position: Position) -> Analysis:
    _check_some_layout_fits(position, position.grid.cell)
    odds = find_odds(position)
    return Analysis(position, odds, _hint(position, odds))


def _analyse_part(position: Position, open_sides: tuple[str, ...]) -> Analysis:
    part = Position.showing(position.faces(), traps=None)  # some traps may lie outside it
    widened = Widened(part, open_sides)
    _check_some_layout_fits(widened.position, widened.cell_in_part)
    odds = widened.without_unseen(find_odds(widened.position))
    hint = _hint(widened.position, odds)
    if hint:
        hint = widened.hint_in_part(hint)
    return Analysis(part, widened.odds_in_part(odds), hint, open_sides)


def _hint(position: Position, odds: Odds) -> Hint | None:
    """Return a safe dig, or else the best guess if there is a count of traps, or else None."""
    covered_count = len(odds.weights)
    only_traps_left = len(odds.traps()) == covered_count
    can_guess = position.traps_are_counted and not only_traps_left
    if odds.safe() or can_guess:
        # Deal.FIXED keeps the hint from assuming that the first dig will be made safe.
        return find_hint(position, odds, Deal.FIXED, (0, 0))
    return None


def _check_some_layout_fits(position: Position, cell_at: Callable[[int], Cell]) -> None:
    """Raise ImpossiblePosition for a clash. `cell_at` turns an index into the cell to name."""
    clash = find_clash(position)
    if clash:
        cause = _describe(position, clash, cell_at)
        raise ImpossiblePosition(f"no layout fits this position: {cause}")


def _describe(position: Position, clash: list[Clue], cell_at: Callable[[int], Cell]) -> str:
    """Return a clause that names the clues which contradict each other."""
    numbers = [clue for clue in clash if clue.at != TOTAL]  # all but the count of traps
    names = [f"the {clue.number} at {cell_text(cell_at(clue.at))}" for clue in numbers]
    if len(names) > 20:
        names = [f"{len(names)} numbers, from {names[0]} to {names[-1]},"]
    if any(clue.at == TOTAL for clue in clash):
        names.append(f"the count of {counted(position.traps, 'trap')}")
    if len(clash) == 1:
        return f"{names[0]} is too high for {counted(len(clash[0].cells), 'covered cell')}"
    both_or_all = "both" if len(clash) == 2 else "all"
    return f"{listed(names)} cannot {both_or_all} be true"
