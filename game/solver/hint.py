"""The best next move, and the reason for it."""

from typing import NamedTuple

from game.model.grid import Cell
from game.model.move import Action, Move
from game.model.position import Position
from game.model.setup import Deal
from game.model.words import listed, percent, place
from game.solver.guess import best_guess
from game.solver.odds import Odds
from game.solver.proof.explain import explain
from game.solver.proof.search import find_proof
from game.solver.proof.steps import TOTAL

_PLACES_NAMED = 4


class Hint(NamedTuple):
    move: Move
    cell: Cell
    certain: bool
    text: str
    because: tuple[Cell, ...] = ()
    uses_total: bool = False
    spotlight: tuple[Cell, ...] = ()  # the numbers that the text talks about
    traps: tuple[Cell, ...] = ()  # the unmarked ones that it proves on the way
    counts_traps: bool = False  # the text talks about the count of traps

    @property
    def nudge(self) -> str:
        """Where to look, without the answer."""
        places = [place(cell) for cell in self.spotlight]
        numbers = "number" if len(places) == 1 else "numbers"
        where = f" at {listed(places)}" if len(places) <= _PLACES_NAMED else ""
        count = ", and count the traps left" if self.counts_traps else ""
        return f"Look at the lit {numbers}{where}{count}."


def opening_cell(position: Position, deal: Deal) -> Cell | None:
    """Where best to begin, if this is a first dig that the deal makes safe."""
    if position.opened or not deal.spares_first_dig:
        return None
    # A corner is likeliest to be a 0. A fair deal gives one anywhere, and most room in the centre.
    return position.grid.centre if deal is Deal.FAIR else (0, 0)


def find_hint(position: Position, odds: Odds, deal: Deal, cursor: Cell) -> Hint:
    grid = position.grid
    if opening := opening_cell(position, deal):
        unmarked = (index for index in odds.weights if index not in position.marks)
        cell = grid.cell(next(unmarked)) if grid.index(opening) in position.marks else opening
        text = f"Any cell is safe for the first dig. Try {place(cell)}."
        return Hint(Move(Action.DIG, cell), cell, True, text)
    if odds.safe():
        return proved_hint(position, odds, cursor)
    return _guessed_hint(position, odds)


def proved_hint(position: Position, odds: Odds, near: Cell) -> Hint:
    """The hint for a position in which some cell is provably safe."""
    grid = position.grid
    safe = set(odds.safe())
    proof = find_proof(position, odds, safe - position.marks or safe, grid.index(near))
    text = explain(position, proof.steps)
    wrong = [place(grid.cell(index)) for index in sorted(safe & position.marks)]
    if len(wrong) == 1:
        text += f" Your mark at {wrong[0]} is wrong: that cell is provably safe."
    elif wrong:
        if len(wrong) > _PLACES_NAMED + 1:
            wrong[_PLACES_NAMED:] = [f"{len(wrong) - _PLACES_NAMED} more"]
        text += f" Your marks at {listed(wrong)} are wrong: those cells are provably safe."
    spoken = {clue.at for step in proof.steps for clue in step.clues}
    traps = {cell for step in proof.steps for cell in step.traps} - position.marks
    return Hint(
        _move_at(position, proof.cell),
        grid.cell(proof.cell),
        certain=True,
        text=text,
        because=tuple(grid.cell(at) for at in proof.because if at != TOTAL),
        uses_total=TOTAL in proof.because,
        spotlight=tuple(grid.cell(at) for at in sorted(spoken - {TOTAL})),
        traps=tuple(map(grid.cell, sorted(traps))),
        counts_traps=TOTAL in spoken,
    )


def _guessed_hint(position: Position, odds: Odds) -> Hint:
    index = best_guess(position, odds)
    cell = position.grid.cell(index)
    risk = percent(odds.weights[index], odds.total)
    least = percent(min(odds.weights.values()), odds.total)
    if odds.exact:
        text = f"No cell is provably safe. The best guess is {place(cell)}, with a {risk}% risk."
    else:
        text = (
            "This position is too hard to work out exactly, and no safe cell was found. "
            f"The best guess is {place(cell)}, with a risk of about {risk}%."
        )
    if least < risk:
        text += f" The lowest risk is {least}%, but this dig gives the better chance to win."
    if index in position.marks:
        text += " Unmark it first."
    return Hint(_move_at(position, index), cell, False, text)


def _move_at(position: Position, index: int) -> Move:
    return Move(Action.UNMARK if index in position.marks else Action.DIG, position.grid.cell(index))
