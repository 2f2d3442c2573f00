"""Judging the digs of a game by what the player could see at the time."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from game.engine.session import Session, replay_of
from game.model import digging
from game.model.grid import Cell
from game.model.move import Move
from game.model.position import LOST, Position
from game.model.words import percent, place
from game.solver.clues import Reading
from game.solver.hint import Hint, proved_hint
from game.solver.odds import Odds, find_odds, risk_of_any

FIRST, PROVED, FORCED, GAMBLE = VERDICTS = ("first", "safe", "forced", "gamble")

_SMALL_BOARD = 2000
_NEARBY = 6


class Judgement(NamedTuple):
    move: Move
    verdict: str
    risk: Fraction
    exact: bool = True
    better: Hint | None = None  # for a gamble, the safe move that was there

    def sentence(self) -> str:
        risk = f"{'' if self.exact else 'about '}{percent(*self.risk.as_integer_ratio())}%"
        if self.verdict == FIRST:
            return f"was the first dig, {f'with a risk of {risk}' if self.risk else 'always safe'}."
        if self.verdict == PROVED:
            return "was safe, and provably so."
        danger = "the numbers proved a trap there" if self.risk == 1 else f"its risk was {risk}"
        if self.verdict == FORCED:
            return f"was forced: no cell was provably safe, and {danger}."
        other = place(self.better.cell) if self.better else "another cell"
        gamble = "a gamble with no chance" if self.risk == 1 else "a gamble"
        return f"was {gamble}: {danger}, while {other} was provably safe."


class ReviewedDig(NamedTuple):
    number: int  # its place in the log
    judgement: Judgement
    hit_trap: bool


def review(game: Session, *, explain: bool = True) -> Iterator[ReviewedDig]:
    """Each dig or chord that opened something or hit a trap, those later undone too.

    Unless asked to `explain`, it does not work out the safe move that a gamble passed up.
    """
    session = replay_of(game.origin)
    position = session.position
    proved: set[int] = set()  # a cell stays provably safe as more is opened
    for number, (move, seconds) in enumerate(game.log):
        cells = _cells_dug(position, move)
        if cells and position.opened and not proved.issuperset(cells):
            proved.update(_plainly_safe_near(position, position.grid.cell(cells[0])))
        judgement = None
        if cells and proved.issuperset(cells):
            judgement = Judgement(move, PROVED, Fraction(0))
        elif cells:
            odds = find_odds(position)
            proved.update(odds.safe())
            judgement = _judge(position, odds, move, session.first_dig_is_safe, explain)
        opened = position.opened
        session.replay(move, seconds)
        if position.opened < opened:
            proved.clear()
        if judgement:
            yield ReviewedDig(number, judgement, position.status == LOST)


def loss_sentence(game: Session) -> str:
    """For a game lost on a trap: whether that could have been helped."""
    assert game.last_dig is not None
    before = game.position.copy()
    digging.cover(before, game.last_dig.dug)
    judgement = _judge(before, find_odds(before), game.last_dig.move, protected=False, explain=True)
    return f"That {judgement.move.action} {judgement.sentence()}"


def _plainly_safe_near(position: Position, cell: Cell) -> list[int]:
    """Most digs follow from the numbers close by, and those cost the same on any board."""
    if position.grid.area <= _SMALL_BOARD:
        return Reading(position).safe
    part, (top, left) = position.part_around(cell, _NEARBY)
    safe = map(part.grid.cell, Reading(part).safe)
    return [position.grid.index((top + row, left + col)) for row, col in safe]


def _cells_dug(position: Position, move: Move) -> list[int]:
    if move.action not in ("dig", "chord") or position.over or move.cell is None:
        return []
    index = position.grid.index(move.cell)
    if digging.refusal(position, move.action, index):
        return []
    return digging.targets(position, move.action, index)


def _judge(position: Position, odds: Odds, move: Move, protected: bool, explain: bool) -> Judgement:
    assert move.cell is not None
    if protected:
        return Judgement(move, FIRST, Fraction(0))
    risk = Fraction(*risk_of_any(position, odds, _cells_dug(position, move)))
    if not position.opened:
        return Judgement(move, FIRST, risk)
    if not risk:
        return Judgement(move, PROVED, risk)
    if odds.safe():
        better = proved_hint(position, odds, move.cell) if explain else None
        return Judgement(move, GAMBLE, risk, odds.exact, better)
    return Judgement(move, FORCED, risk, odds.exact)
