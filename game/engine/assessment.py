"""Summing up how a game was played, for a teacher who grades the moves that a class hands in.

An `Origin` is what a game starts from: its board, or the seed and options that deal a board.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from game.engine.event import Result
from game.engine.origin import LoggedMove, Origin
from game.engine.review import Verdict, review
from game.engine.session import SOLVER_ACTIONS, Session
from game.engine.stars import stars_from_review
from game.model.board import Board
from game.model.move import QUESTIONS, Move
from game.model.position import Status
from game.model.setup import Rules


class Assessment(NamedTuple):
    """A game's result, and counts of what the player did."""

    status: Status
    score: int
    digs: int  # moves that opened a cell or hit a trap, even if undone later
    gambles: int  # risky digs made while some cell was provably safe
    undos: int  # not counting an undo that had nothing to take back
    hints: int  # requests for a hint or for the odds, before the end
    stars: int  # the game's rating, which stars.py explains
    misses: int  # under the hunt's rules, the safe digs that found no treasure
    board: Board | None  # None if the moves ended before a board was dealt
    rules: Rules


def assess(origin: Origin, moves: Iterable[Move]) -> Assessment:
    """Play the moves in the game that `origin` begins, and return a summary of the play."""
    session = Session(origin, paused=True)
    undos = 0
    hints = 0
    for move in moves:
        if move.action in SOLVER_ACTIONS and not session.position.is_over:
            hints += 1
        if move.action in QUESTIONS:
            # A question, such as `hint`, can cost a star, so it must be in the log. Unlike `play`,
            # `replay` logs a question without the slow work of answering, which nobody needs here.
            session.replay(LoggedMove(move, session.clock.seconds))
            continue
        event = session.play(move)
        if event.result is Result.UNDONE:
            undos += 1
    record = session.record()
    digs = list(review(record, explain=False))
    verdicts = Counter(dig.judgement.verdict for dig in digs)
    return Assessment(
        status=session.position.status,
        score=session.position.score,
        digs=verdicts.total(),
        gambles=verdicts[Verdict.GAMBLE],
        undos=undos,
        hints=hints,
        stars=stars_from_review(record, digs).earned,
        misses=len(session.position.misses),
        board=session.origin.board,
        rules=session.position.rules,
    )
