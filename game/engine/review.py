"""Judging the digs of a game by what the player could see at the time."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from game.engine.playback import Playback
from game.engine.record import Record
from game.engine.session import Session
from game.model import digging
from game.model.grid import Cell
from game.model.move import Move
from game.model.position import Position, Status
from game.model.progress import checkpoint
from game.model.words import Name, percent, place
from game.solver.clues import Reading
from game.solver.hint import Hint, proved_hint
from game.solver.odds import Odds, find_odds, risk_of_any

_SMALL_BOARD = 2000
_NEARBY = 6


class Verdict(Name):
    FIRST = "first"  # nothing was open
    SAFE = "safe"  # provably
    FORCED = "forced"  # nothing was provably safe
    GAMBLE = "gamble"  # something was


class Judgement(NamedTuple):
    move: Move
    verdict: Verdict
    risk: Fraction
    exact: bool = True
    better: Hint | None = None  # for a gamble, the safe move that was there

    def sentence(self) -> str:
        risk = f"{'' if self.exact else 'about '}{percent(*self.risk.as_integer_ratio())}%"
        if self.verdict is Verdict.FIRST:
            return f"was the first dig, {f'with a risk of {risk}' if self.risk else 'always safe'}."
        if self.verdict is Verdict.SAFE:
            return "was safe, and provably so."
        danger = "the numbers proved a trap there" if self.risk == 1 else f"its risk was {risk}"
        if self.verdict is Verdict.FORCED:
            return f"was forced: no cell was provably safe, and {danger}."
        other = place(self.better.cell) if self.better else "another cell"
        gamble = "a gamble with no chance" if self.risk == 1 else "a gamble"
        return f"was {gamble}: {danger}, while {other} was provably safe."


class ReviewedDig(NamedTuple):
    number: int  # its place in the log
    judgement: Judgement
    hit_trap: bool


def review(record: Record, *, explain: bool = True, start: int = 0) -> Iterator[ReviewedDig]:
    """Each dig or chord that opened something or hit a trap, those later undone too.

    Unless asked to `explain`, it does not work out the safe move that a gamble passed up.
    """
    session = Playback(record).before(start)
    position = session.position
    proved: set[int] = set()  # a cell stays provably safe as more is opened
    for number, logged in enumerate(record.log[start:], start):
        checkpoint()
        cells = digging.targets(position, logged.move)
        if cells and position.opened and not proved.issuperset(cells):
            proved.update(_plainly_safe_near(position, position.grid.cell(cells[0])))
        judgement = None
        if cells and proved.issuperset(cells):
            judgement = Judgement(logged.move, Verdict.SAFE, Fraction(0))
        elif cells:
            odds = find_odds(position)
            proved.update(odds.safe())
            judgement = _judge(position, odds, logged.move, session.first_dig_is_safe, explain)
        opened = position.opened
        session.replay(logged)
        if position.opened < opened:
            proved.clear()
        if judgement:
            yield ReviewedDig(number, judgement, position.status is Status.LOST)


def judge(position: Position, move: Move, protected: bool = False) -> Judgement | None:
    """None unless the move digs something. A first dig that the deal spares is `protected`."""
    if not digging.targets(position, move):
        return None
    return _judge(position, find_odds(position), move, protected, explain=True)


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


def _judge(position: Position, odds: Odds, move: Move, protected: bool, explain: bool) -> Judgement:
    assert move.cell is not None
    if protected:
        return Judgement(move, Verdict.FIRST, Fraction(0))
    risk = Fraction(*risk_of_any(position, odds, digging.targets(position, move)))
    if not position.opened:
        return Judgement(move, Verdict.FIRST, risk)
    if not risk:
        return Judgement(move, Verdict.SAFE, risk)
    if odds.safe():
        better = proved_hint(position, odds, move.cell) if explain else None
        return Judgement(move, Verdict.GAMBLE, risk, odds.exact, better)
    return Judgement(move, Verdict.FORCED, risk, odds.exact)
