"""What a teacher wants to know of a game: not only how it ended, but how it was played."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from game.engine.event import Result
from game.engine.origin import Origin
from game.engine.review import Verdict, review
from game.engine.session import Session
from game.model.move import QUESTIONS, Action, Move
from game.model.position import Status


class Assessment(NamedTuple):
    status: Status
    score: int
    digs: int  # that opened something or hit a trap, those later undone too
    gambles: int
    undos: int  # that took something back
    hints: int  # and odds


def assess(origin: Origin, moves: Iterable[Move]) -> Assessment:
    session = Session(origin, paused=True)
    undos = hints = 0
    for move in moves:
        if move.action in QUESTIONS:  # nobody will read the answer
            hints += move.action is not Action.HELP and not session.position.is_over
        else:
            undos += session.play(move).result is Result.UNDONE
    verdicts = Counter(dig.judgement.verdict for dig in review(session.record(), explain=False))
    position = session.position
    return Assessment(
        position.status, position.score, verdicts.total(), verdicts[Verdict.GAMBLE], undos, hints
    )
