"""The stars that a game earns (see docs/playing.md), and what kept it from the next one."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from game.engine.origin import Record
from game.engine.playback import session_before
from game.engine.review import (
    ReviewedDig,
    Verdict,
    in_words,
    judge,
    position_before_last_dig,
    review,
)
from game.model.move import Action
from game.model.position import MOST_STARS, FaceKind, Position, Status
from game.solver.hint import prove
from game.solver.odds import find_odds
from game.solver.proof.sentences import HintStep, Phrasing, Role


class Shortfall(Enum):
    """What kept a game from its next star."""

    NOT_WON = auto()
    GAMBLE = auto()
    UNPROVED_DIG = auto()  # in a hunt, a safe dig elsewhere while a treasure could be proved
    HELP = auto()  # a hint or the odds
    UNDO = auto()
    UNMARKED_TRAP = auto()
    WRONG_MARK = auto()


class Stars(NamedTuple):
    """How many stars a game earned, and why it did not earn the next."""

    earned: int  # from 0 to 3
    shortfall: Shortfall | None = None  # None with all three stars
    moves_before: int = 0  # how many moves came before the move that cost the star
    unmarked_traps: tuple[int, ...] = ()  # for UNMARKED_TRAP, the indexes of the traps' cells


def stars_of(record: Record) -> Stars:
    """Return a game's stars. A lost or unfinished game has none."""
    return stars_from_review(record, review(record, explain=False))


def stars_from_review(record: Record, digs: Iterable[ReviewedDig]) -> Stars:
    """Return a game's stars, given its whole review. No more of `digs` is read than is needed."""
    session = session_before(record, len(record.log))
    position = session.position
    if position.status is not Status.WON:
        return Stars(0, Shortfall.NOT_WON)

    first_help = session.first_help
    moves_before = 0
    for moves_before, judgement, _steps in digs:
        if first_help is not None and first_help < moves_before:
            break
        if judgement.verdict is Verdict.GAMBLE:
            return Stars(1, Shortfall.GAMBLE, moves_before)
        if judgement.passed_up_treasure:
            return Stars(1, Shortfall.UNPROVED_DIG, moves_before)
    if first_help is not None:
        undid = record.log[first_help].move.action is Action.UNDO
        return Stars(1, Shortfall.UNDO if undid else Shortfall.HELP, first_help)

    if not position.treasures or session.last_dig is None:  # the given first dig may win
        return Stars(MOST_STARS)
    if len(position.found.intersection(session.last_dig.dug)) > 1:
        # The reminder to mark comes with one treasure left, so this win gave no warning.
        if any(position.face(index).kind is FaceKind.WRONG_MARK for index in position.marks):
            return Stars(2, Shortfall.WRONG_MARK, moves_before)
        return Stars(MOST_STARS)
    before = position_before_last_dig(session)
    unmarked = sorted(set(find_odds(before).traps()) - before.marks)
    if unmarked:
        return Stars(2, Shortfall.UNMARKED_TRAP, moves_before, tuple(unmarked))
    return Stars(MOST_STARS)


def explain_shortfall(record: Record, stars: Stars) -> tuple[Position, list[HintStep]] | None:
    """Return the position in which a won game lost its next star, and steps that show how.

    Return None if there is nothing to show on the board, as for a hint or an undo.
    """
    if stars.shortfall not in (Shortfall.GAMBLE, Shortfall.UNPROVED_DIG, Shortfall.UNMARKED_TRAP):
        return None
    session = session_before(record, stars.moves_before)
    position = session.position
    if stars.shortfall in (Shortfall.GAMBLE, Shortfall.UNPROVED_DIG):
        judgement = judge(session, record.log[stars.moves_before].move)
        assert judgement is not None
        return position, in_words(position, judgement)
    proof = prove(position, find_odds(position), stars.unmarked_traps, session.cursor)
    say = Phrasing(position.grid)
    claim = say.step(f"the numbers proved a trap at {say.cells([proof.cell], Role.TRAP)}")
    return position, [claim, *proof.steps]
