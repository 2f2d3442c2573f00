"""The best next move, and the reason for it."""

from collections.abc import Collection
from typing import NamedTuple

from game.model.grid import Cell
from game.model.move import Action, Move
from game.model.position import Position
from game.model.setup import Deal
from game.model.words import listed, percent
from game.solver.counting.loads import TRAP_LOAD, TREASURE_LOAD
from game.solver.guess import best_guess
from game.solver.odds import Odds
from game.solver.proof.hunt import find_hunt_proof
from game.solver.proof.patterns import Pattern
from game.solver.proof.search import Proof, find_proof
from game.solver.proof.sentences import HintStep, Phrasing, Role, steps_text
from game.solver.proof.steps import TOTAL

_NUMBERS_NUDGED = 4


class Hint(NamedTuple):
    move: Move
    cell: Cell
    certain: bool
    steps: tuple[HintStep, ...]
    pattern: Pattern | None = None
    because: tuple[Cell, ...] = ()
    uses_total: bool = False

    @property
    def text(self) -> str:
        return steps_text(self.steps)


def opening_cell(position: Position, deal: Deal) -> Cell | None:
    """Where best to begin, if this is a first dig that the deal makes safe."""
    if position.opened or not deal.spares_first_dig:
        return None
    # A corner is likeliest to be a 0. A fair deal gives one anywhere, and most room in the centre.
    return position.grid.centre if deal is Deal.FAIR else (0, 0)


def find_hint(position: Position, odds: Odds, deal: Deal, cursor: Cell) -> Hint:
    grid = position.grid
    if opening := opening_cell(position, deal):
        index, say = grid.index(opening), Phrasing(grid)
        if index in position.marks:
            index = next(index for index in odds.weights if index not in position.marks)
        text = f"any cell is safe for the first dig: try {say.cells([index], Role.SAFE)}"
        step = say.step(text, {index: Role.SAFE})
        return Hint(_move_at(position, index), grid.cell(index), True, (step,))
    if odds.safe():
        return proved_hint(position, odds, cursor)
    return _guessed_hint(position, odds)


def proved_hint(position: Position, odds: Odds, near: Cell) -> Hint:
    """The hint for a position in which some cell is provably safe."""
    grid, say = position.grid, Phrasing(position.grid)
    safe = set(odds.safe())
    remarks = []
    if wrong := safe & position.marks:
        verdict = "is wrong: that cell is" if len(wrong) == 1 else "are wrong: those cells are"
        where = f"mark{'s' if len(wrong) > 1 else ''} at {say.cells(wrong)}"
        remarks.append(say.step(f"your {where} {verdict} provably safe"))
    if treasures := set(odds.treasures()):
        goals = treasures - position.marks or treasures
        proof = find_hunt_proof(position, goals, TREASURE_LOAD, True, grid.index(near))
    else:
        proof = prove(position, odds, odds.richest(safe - position.marks or safe), near)
        if odds.treasure_weights is not None:
            chance = percent(odds.treasure_weights[proof.cell], odds.total)
            text = f"no treasure is provable, and the likeliest safe cell has a {chance}% chance"
            remarks.append(say.step(text))
    return Hint(
        _move_at(position, proof.cell),
        grid.cell(proof.cell),
        certain=True,
        steps=(*remarks, *proof.steps),
        pattern=proof.pattern,
        because=tuple(grid.cell(at) for at in proof.because if at != TOTAL),
        uses_total=TOTAL in proof.because,
    )


def prove(position: Position, odds: Odds, goals: Collection[int], near: Cell) -> Proof:
    """The simplest proof for any of some cells that are all provably safe, or all traps."""
    start = position.grid.index(near)
    if position.rules.counts_treasure:
        return find_hunt_proof(position, goals, TRAP_LOAD, bool(odds.weights[min(goals)]), start)
    return find_proof(position, odds, goals, start)


def nudge(position: Position, hint: Hint) -> HintStep | None:
    """Where to look, without the answer. None unless the hint is a proof."""
    if hint.pattern is None:
        return None
    say = Phrasing(position.grid)
    cells = dict.fromkeys(cell for step in reversed(hint.steps) for cell in step.clues)
    indexes = sorted(map(position.grid.index, list(cells)[:_NUMBERS_NUDGED]))
    names = [say.number(index, position.face(index).traps) for index in indexes]
    advice = [f"look at {listed(names)}"] if names else []
    if hint.pattern is Pattern.COUNT:
        advice.append("count what is left to find")
    return say.step(", and ".join(advice) or "look at your marks")


def _guessed_hint(position: Position, odds: Odds) -> Hint:
    index, say = best_guess(position, odds), Phrasing(position.grid)
    risk = percent(odds.weights[index], odds.total)
    least = percent(min(odds.weights.values()), odds.total)
    guess = f"the best guess is {say.cells([index])}"
    if odds.exact:
        texts = ["no cell is provably safe", f"{guess}, with a {risk}% risk"]
    else:
        too_hard = "this position is too hard to work out exactly, and no safe cell was found"
        texts = [too_hard, f"{guess}, with a risk of about {risk}%"]
    if least < risk:
        texts.append(f"the lowest risk is {least}%, but this dig gives the better chance to win")
    if index in position.marks:
        texts.append("unmark it first")
    steps = tuple(map(say.step, texts))
    return Hint(_move_at(position, index), position.grid.cell(index), False, steps)


def _move_at(position: Position, index: int) -> Move:
    return Move(Action.UNMARK if index in position.marks else Action.DIG, position.grid.cell(index))
