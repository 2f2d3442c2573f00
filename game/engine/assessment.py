"""A summary of how a game was played, for a teacher who marks a class's scripts."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from game.engine.event import Result
from game.engine.origin import Origin
from game.engine.review import Verdict, review
from game.engine.session import HELP_ACTIONS, Session
from game.model.move import QUESTIONS, Move
from game.model.position import Status


class Assessment(NamedTuple):
    """A game's result, and counts of what the player did."""

    status: Status
    score: int
    digs: int  # digs and chords that opened a cell or hit a trap, even if undone later
    gambles: int  # risky digs made while some cell was provably safe
    undos: int  # only those that took a move back
    hints: int  # requests for a hint or for the odds


def assess(origin: Origin, moves: Iterable[Move]) -> Assessment:
    """Play the moves, and return a summary of the game."""
    session = Session(origin, paused=True)
    undos = 0
    hints = 0
    for move in moves:
        if move.action in HELP_ACTIONS and not session.position.is_over:
            hints += 1
        if move.action in QUESTIONS:
            continue  # the answer would be slow to work out, and nobody reads it
        event = session.play(move)
        if event.result is Result.UNDONE:
            undos += 1
    digs = review(session.record(), explain=False)
    verdicts = Counter(dig.judgement.verdict for dig in digs)
    return Assessment(
        status=session.position.status,
        score=session.position.score,
        digs=verdicts.total(),
        gambles=verdicts[Verdict.GAMBLE],
        undos=undos,
        hints=hints,
    )
