"""Judging the digs of a game by what the player could see at the time."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from game.engine.playback import Playback
from game.engine.record import Record
from game.engine.session import Session
from game.model import digging
from game.model.board import Board
from game.model.grid import Cell
from game.model.move import Move
from game.model.position import Position
from game.model.progress import checkpoint
from game.model.words import TextEnum, percent
from game.solver.hint import Hint, prove, proved_hint
from game.solver.odds import Odds, find_odds, risk_of_any
from game.solver.one_clue import OneClueSolver
from game.solver.proof.sentences import HintStep, Phrasing, Role

_SMALL_BOARD = 2000
_NEARBY = 6


class Verdict(TextEnum):
    FIRST = "first"  # nothing was open
    SAFE = "safe"  # provably
    FORCED = "forced"  # nothing was provably safe
    GAMBLE = "gamble"  # something was


class Judgement(NamedTuple):
    move: Move
    verdict: Verdict
    risk: Fraction = Fraction(0)
    exact: bool = True
    sprung: int | None = None  # the trap that it hit
    miss: bool = False
    needless_miss: bool = False  # a treasure was provable
    better: Hint | None = None  # for a gamble or a needless miss, the move that was there

    @property
    def is_notable(self) -> bool:
        return self.miss or self.verdict in (Verdict.FORCED, Verdict.GAMBLE)


class ReviewedDig(NamedTuple):
    number: int  # its place in the log
    judgement: Judgement
    steps: list[HintStep]  # the judgement in words


def review(record: Record, *, explain: bool = True, start: int = 0) -> Iterator[ReviewedDig]:
    """Each dig or chord that opened something or hit a trap, those later undone too.

    Unless asked to `explain`, it works out neither words nor the move that was passed up.
    """
    session = Playback(record).before(start)
    position = session.position
    proved: set[int] = set()  # a cell stays provably safe as more is opened
    for number, logged in enumerate(record.log[start:], start):
        checkpoint()
        move, opened = logged.move, position.opened
        if cells := digging.targets(position, move):
            if opened and not proved.issuperset(cells):
                proved.update(_plainly_safe_near(position, position.grid.cell(cells[0])))
            if proved.issuperset(cells) and not position.rules.miss_points:
                judgement = Judgement(move, Verdict.SAFE)
            else:
                odds = find_odds(position)
                proved.update(odds.safe())
                judgement = _judge_in(session, odds, move, explain)
            yield ReviewedDig(number, judgement, in_words(position, judgement) if explain else [])
        session.replay(logged)
        if position.opened < opened:
            proved.clear()


def judge(session: Session, move: Move) -> Judgement | None:
    """A move that is yet to be played. None unless it digs something."""
    if not digging.targets(session.position, move):
        return None
    return _judge_in(session, find_odds(session.position), move, explain=True)


def explain_loss(game: Session) -> tuple[Position, list[HintStep]]:
    """For a game lost on a trap: the position before, and whether that could have been helped."""
    assert game.last_dig is not None
    before = game.position.copy()
    digging.cover(before, game.last_dig.dug)
    board, move = game.origin.dealt_board(), game.last_dig.move
    return before, in_words(before, _judge(before, board, find_odds(before), move, explain=True))


def in_words(position: Position, judgement: Judgement) -> list[HintStep]:
    """The verdict; why a trap could be known for one; and why another move was better."""
    say, move, better = Phrasing(position.grid), judgement.move, judgement.better
    cells = digging.targets(position, move)
    risk = f"{'' if judgement.exact else 'about '}{percent(*judgement.risk.as_integer_ratio())}%"
    if judgement.verdict is Verdict.FIRST:
        how = f"with a risk of {risk}" if judgement.risk else "which is always safe"
        return [say.step(f"this was the first dig, {how}")]
    dug = f"{'digging' if len(cells) == 1 else 'the chord over'} {say.cells(cells)}"
    if judgement.verdict is Verdict.SAFE:
        miss = ", but a miss" if judgement.miss else ""
        because = ": no treasure could be proved" if miss and not judgement.needless_miss else ""
        steps = [say.step(f"{dug} was provably safe{miss}{because}")]
    elif judgement.risk == 1 and (steps := _known_trap(position, cells)):
        pass
    elif judgement.verdict is Verdict.FORCED:
        steps = [say.step(f"{dug} was forced: no cell was provably safe, and its risk was {risk}")]
    else:
        steps = [say.step(f"{dug} was a gamble: nothing proved it safe, and its risk was {risk}")]
    if judgement.sprung is not None and judgement.risk < 1:
        steps.append(
            say.step(f"the luck was bad: {say.cells([judgement.sprung], Role.TRAP)} was a trap")
        )
    if better:
        role = better.steps[-1].proved[better.cell]
        what = "a treasure" if role is Role.TREASURE else "safe"
        where = say.cells([position.grid.index(better.cell)], role)
        steps += [
            say.step(f"there was a sure move instead: {where} was provably {what}"),
            *better.steps,
        ]
    return steps


def _known_trap(position: Position, cells: list[int]) -> list[HintStep]:
    odds, say = find_odds(position), Phrasing(position.grid)
    if not (traps := set(odds.traps()).intersection(cells)):
        return []
    proof = prove(position, odds, traps, position.grid.cell(cells[0]))
    return [
        say.step(f"the numbers proved that {say.cells([proof.cell], Role.TRAP)} was a trap"),
        *proof.steps,
    ]


def _plainly_safe_near(position: Position, cell: Cell) -> list[int]:
    """Most digs follow from the numbers close by, and those cost the same on any board."""
    if position.grid.area <= _SMALL_BOARD:
        return OneClueSolver(position).safe
    part, (top, left) = position.part_around(cell, _NEARBY)
    safe = map(part.grid.cell, OneClueSolver(part).safe)
    return [position.grid.index((top + row, left + col)) for row, col in safe]


def _judge_in(session: Session, odds: Odds, move: Move, explain: bool) -> Judgement:
    if session.first_dig_is_safe:
        return Judgement(move, Verdict.FIRST)
    return _judge(session.position, session.origin.dealt_board(), odds, move, explain)


def _judge(position: Position, board: Board, odds: Odds, move: Move, explain: bool) -> Judgement:
    assert move.cell is not None
    cells = digging.targets(position, move)
    risk = Fraction(*risk_of_any(position, odds, cells))
    if not position.opened:
        return Judgement(move, Verdict.FIRST, risk)
    verdict = Verdict.GAMBLE if odds.safe() else Verdict.FORCED
    digging.dig(after := position.copy(), board, cells)
    miss = after.misses != position.misses
    needless = miss and bool(odds.treasures())
    passed_up = explain and (needless or (risk and odds.safe()))
    return Judgement(
        move,
        verdict if risk else Verdict.SAFE,
        risk,
        exact=odds.exact or not risk,
        sprung=next((cell for cell in cells if board.is_trap(*board.grid.cell(cell))), None),
        miss=miss,
        needless_miss=needless,
        better=proved_hint(position, odds, move.cell) if passed_up else None,
    )
