"""Chooses the best next move, and gives the reason for it: a safe first dig, a proof or a guess.

The provers and the guesses are slow to load, so each is imported when it is first used.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

from game.model.grid import Cell, Line
from game.model.move import Action, Move
from game.model.position import Position
from game.model.setup import Deal
from game.model.words import listed, percent
from game.solver.proof.patterns import Pattern
from game.solver.proof.sentences import HintStep, Phrasing, Role, steps_text

if TYPE_CHECKING:
    from game.solver.odds import Odds
    from game.solver.proof.explain import Proof

_MOST_CLUES_IN_A_NUDGE = 4
_TOO_HARD = "this position is too hard to work out exactly"


class Hint(NamedTuple):
    move: Move  # a dig, or an unmark if the cell is marked
    cell: Cell
    certain: bool  # false for a guess
    steps: tuple[HintStep, ...]
    pattern: Pattern | None = None  # only for a proof
    because: tuple[Cell, ...] = ()  # open numbers that prove the cell, without redundant ones
    uses_total: bool = False  # whether the proof needs the board's count of traps (and treasures)
    lines: tuple[Line, ...] = ()

    @property
    def text(self) -> str:
        return steps_text(self.steps)


def find_hint(position: Position, odds: Odds, deal: Deal, cursor: Cell) -> Hint:
    opening = opening_cell(position, deal)
    if opening is not None:
        return _opening_hint(position, odds, opening)
    if odds.safe():
        return proved_hint(position, odds, cursor)
    return _guessed_hint(position, odds)


def opening_cell(position: Position, deal: Deal) -> Cell | None:
    """Return the best cell for the first dig, or None if that dig is past or may hit a trap."""
    if position.opened or not deal.spares_first_dig:
        return None
    # A 0 opens its neighbours. A fair deal always puts a 0 under the first dig, and a 0 in the
    # centre opens most. Otherwise a corner is likeliest to be a 0, as it has fewest neighbours.
    return position.grid.centre if deal is Deal.FAIR else (0, 0)


def proved_hint(position: Position, odds: Odds, near: Cell) -> Hint:
    """Prove a treasure, or else the safe cell that is likeliest to hold one. Some cell is safe."""
    from game.solver.proof.clues import TOTAL

    grid = position.grid
    treasures = odds.treasures()
    goals = set(treasures or odds.safe())
    goals = goals - position.marks or goals
    proof = prove(position, odds, odds.richest(goals), near, as_treasure=bool(treasures))
    remarks = _wrong_mark_warnings(position, odds)
    if odds.treasure_weights is not None and not treasures:
        chance = percent(odds.treasure_weights[proof.cell], odds.total)
        text = f"no treasure is provable, and the likeliest safe cell has a {chance}% chance"
        if not odds.exact:
            text = f"{_TOO_HARD}, and no sure treasure was found"
        remarks.append(Phrasing(grid).step(text))
    return Hint(
        _move_at(position, proof.cell),
        grid.cell(proof.cell),
        certain=True,
        steps=(*remarks, *proof.steps),
        pattern=proof.pattern,
        because=tuple(grid.cell(at) for at in proof.because if at > TOTAL),
        uses_total=TOTAL in proof.because,
        lines=tuple(grid.lines[~at] for at in reversed(proof.because) if at < TOTAL),
    )


def prove(
    position: Position, odds: Odds, goals: Collection[int], near: Cell, *, as_treasure: bool = False
) -> Proof:
    """Return the simplest proof found for any one of `goals`, the closest to `near` in a tie.

    The goals are all provably safe, all provably traps or, with `as_treasure`, all treasures.
    """

    def distance(index: int) -> tuple[int, int]:
        row, col = position.grid.cell(index)
        return abs(row - near[0]) + abs(col - near[1]), index

    nearest_first = sorted(goals, key=distance)
    if position.rules.counts_treasure:
        from game.solver.proof.hunt import prove_hunt

        return prove_hunt(position, odds, nearest_first, as_treasure=as_treasure)
    from game.solver.proof.classic import prove_classic

    return prove_classic(position, odds, nearest_first)


def nudge(position: Position, hint: Hint) -> HintStep | None:
    """Return a sentence that says where to look but not the answer, if the hint is a proof."""
    if hint.pattern is None:
        return None
    grid = position.grid
    say = Phrasing(grid)
    # The clues that the proof uses last are those closest to its conclusion, so they are named.
    latest_first = [clue for step in reversed(hint.steps) for clue in (*step.clues, *step.lines)]
    named = list(dict.fromkeys(latest_first))[:_MOST_CLUES_IN_A_NUDGE]
    cells = sorted({cell for step in hint.steps for cell in step.clues if cell in named})
    names = [say.number(grid.index(cell), position.face_at(cell).traps) for cell in cells]
    names += [say.line(line) for line in grid.lines if line in named]
    advice = []
    if names:
        advice.append(f"look at {listed(names)}")
    if hint.pattern is Pattern.COUNT:
        advice.append("count what is left to find")
    if not advice:  # no step names a clue, so the proof rests on the marks alone
        advice.append("look at your marks")
    return say.step(", and ".join(advice))


def _opening_hint(position: Position, odds: Odds, opening: Cell) -> Hint:
    say = Phrasing(position.grid)
    index = position.grid.index(opening)
    if index in position.marks:
        # Any other cell will do. Some cell has no mark, since there are no more marks than traps.
        index = next(other for other in odds.weights if other not in position.marks)
    text = f"any cell is safe for the first dig: try {say.cells([index], Role.SAFE)}"
    step = say.step(text, proved={index: Role.SAFE})
    return Hint(_move_at(position, index), position.grid.cell(index), certain=True, steps=(step,))


def _wrong_mark_warnings(position: Position, odds: Odds) -> list[HintStep]:
    wrong = position.marks.intersection(odds.safe())
    if not wrong:
        return []
    say = Phrasing(position.grid)
    where = say.cells(wrong)
    if len(wrong) == 1:
        return [say.step(f"your mark at {where} is wrong: that cell is provably safe")]
    return [say.step(f"your marks at {where} are wrong: those cells are provably safe")]


def _guessed_hint(position: Position, odds: Odds) -> Hint:
    from game.solver.guess import best_guess

    say = Phrasing(position.grid)
    index = best_guess(position, odds)
    risk = percent(odds.weights[index], odds.total)
    least = percent(min(odds.weights.values()), odds.total)
    guess = f"the best guess is {say.cells([index])}"
    if odds.exact:
        texts = ["no cell is provably safe", f"{guess}, at {risk}% risk"]
    else:
        texts = [
            f"{_TOO_HARD}, and no safe cell was found",
            f"{guess}, with a risk of about {risk}%",
        ]
    if least < risk:
        texts.append(f"the lowest risk is {least}%, but this dig gives the better chance to win")
    if index in position.marks:
        texts.append("unmark it first")
    steps = tuple(map(say.step, texts))
    return Hint(_move_at(position, index), position.grid.cell(index), certain=False, steps=steps)


def _move_at(position: Position, index: int) -> Move:
    action = Action.UNMARK if index in position.marks else Action.DIG
    return Move(action, position.grid.cell(index))
