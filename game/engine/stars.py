"""The stars that a game earns, and what kept it from the next one.

A game earns a star only if it has earned all the earlier stars.

1. A win.
2. By logic alone: after the first dig, the player took no gamble, asked for no hint or odds, and
   undid no dig. A gamble is a risky dig while another cell was provably safe. In a hunt, where open
   cells count treasures too, the player also dug a provable treasure whenever there was one.
3. Just before the last dig, every trap that could be proved was marked. On a board with no
   treasures, this star comes free with the second.
"""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from game.engine.playback import session_before
from game.engine.record import Record
from game.engine.review import (
    ReviewedDig,
    Verdict,
    in_words,
    judge,
    position_before_last_dig,
    review,
)
from game.engine.session import SOLVER_ACTIONS, Session
from game.model.move import Action
from game.model.position import Position, Status
from game.model.progress import allow_cancel
from game.solver.hint import prove
from game.solver.odds import find_odds
from game.solver.proof.sentences import HintStep, Phrasing, Role

MOST_STARS = 3


class Shortfall(Enum):
    """What kept a game from its next star."""

    NOT_WON = auto()
    GAMBLE = auto()
    UNPROVED_DIG = auto()  # in a hunt, a safe dig elsewhere while a treasure could be proved
    HELP = auto()  # a hint or the odds
    UNDO = auto()
    UNMARKED_TRAP = auto()


class Stars(NamedTuple):
    """How many stars a game earned, and why it did not earn the next."""

    earned: int  # from 0 to 3
    shortfall: Shortfall | None = None  # None with all three stars
    moves_before: int = 0  # how many moves came before the move that cost the star
    unmarked_traps: tuple[int, ...] = ()  # for UNMARKED_TRAP, the indexes of the traps' cells


class _Lapse(NamedTuple):
    """A move that costs the second star."""

    moves_before: int  # how many moves were played before it
    shortfall: Shortfall


def stars_of(record: Record) -> Stars:
    """Return a game's stars. A lost or unfinished game has none."""
    return stars_from_review(record, review(record, explain=False))


def stars_from_review(record: Record, digs: Iterable[ReviewedDig]) -> Stars:
    """Return a game's stars, given its whole review. No more of `digs` is read than is needed."""
    session = Session(record.origin, paused=True)
    lapses = _replay_noting_help_and_undo(session, record)
    if session.position.status is not Status.WON:
        return Stars(earned=0, shortfall=Shortfall.NOT_WON)
    moves_before_last_dig = 0
    for dig in digs:
        moves_before_last_dig = dig.moves_before
        if dig.judgement.verdict is Verdict.GAMBLE:
            lapses.append(_Lapse(dig.moves_before, Shortfall.GAMBLE))
            break
        if dig.judgement.passed_up_treasure:
            lapses.append(_Lapse(dig.moves_before, Shortfall.UNPROVED_DIG))
            break
    if lapses:
        first = min(lapses, key=lambda lapse: lapse.moves_before)
        return Stars(earned=1, shortfall=first.shortfall, moves_before=first.moves_before)

    was_won_from_the_start = session.last_dig is None  # by a dig that was made for the player
    if not session.position.treasures or was_won_from_the_start:
        return Stars(MOST_STARS)
    before = position_before_last_dig(session)
    unmarked = sorted(set(find_odds(before).traps()) - before.marks)
    if unmarked:
        return Stars(
            earned=2,
            shortfall=Shortfall.UNMARKED_TRAP,
            moves_before=moves_before_last_dig,
            unmarked_traps=tuple(unmarked),
        )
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


def _replay_noting_help_and_undo(session: Session, record: Record) -> list[_Lapse]:
    """Replay the record in `session`, which must be new, and return the lapses found on the way.

    Each request for a hint or the odds is a lapse, if it came after the first dig and before the
    end. So is each undo that took back a dig.
    """
    position = session.position
    lapses = []
    for moves_before, logged in enumerate(record.log):
        allow_cancel()
        if logged.move.action in SOLVER_ACTIONS and position.opened and not position.is_over:
            lapses.append(_Lapse(moves_before, Shortfall.HELP))
        opened_and_status = (position.opened, position.status)
        session.replay(logged)
        changed_cells_or_status = (position.opened, position.status) != opened_and_status
        if logged.move.action is Action.UNDO and changed_cells_or_status:
            lapses.append(_Lapse(moves_before, Shortfall.UNDO))
    return lapses
