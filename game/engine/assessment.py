"""Summing up how a game was played, for a teacher."""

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


class Assessment(NamedTuple):
    status: Status
    score: int
    digs: int  # moves that opened a cell or hit a trap, even if undone later
    gambles: int
    undos: int  # not counting an undo that had nothing to take back
    hints: int  # requests for a hint or for the odds, before the end
    stars: int
    misses: int
    board: Board | None  # None if the moves ended before a board was dealt


def assess(origin: Origin, moves: Iterable[Move]) -> Assessment:
    session = Session(origin, paused=True)
    undos = 0
    hints = 0
    for move in moves:
        if move.action in SOLVER_ACTIONS and not session.position.is_over:
            hints += 1
        if move.action in QUESTIONS:
            # A hint costs a star, so it must be logged, but nobody needs the slow answer.
            session.replay(LoggedMove(move, session.clock.seconds))
        elif session.play(move).result is Result.UNDONE:
            undos += 1
    record = session.record()
    digs = list(review(record, explain=False))
    return Assessment(
        status=session.position.status,
        score=session.position.score,
        digs=len(digs),
        gambles=sum(dig.judgement.verdict is Verdict.GAMBLE for dig in digs),
        undos=undos,
        hints=hints,
        stars=stars_from_review(record, digs).earned,
        misses=len(session.position.misses),
        board=session.origin.board,
    )
