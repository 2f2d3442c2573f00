"""Judging a game: each dig by what the player could see at the time, and the whole by its stars.

A chord is judged as one dig. A move's *targets* are the cells that it digs directly.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from game.engine.origin import Record
from game.engine.playback import session_before
from game.engine.session import Session
from game.model import digging
from game.model.board import TRAP, Board
from game.model.grid import Cell
from game.model.move import Action, Move
from game.model.position import MOST_STARS, FaceKind, Position, Status
from game.model.progress import allow_cancel
from game.model.words import TextEnum, percent
from game.solver.counting import OverBudget
from game.solver.counting.fronts import TREASURE_LOAD
from game.solver.hint import Hint, prove, proved_hint
from game.solver.odds import Odds, certainties_near, find_odds, risk_of_any
from game.solver.one_clue import HuntOneClueSolver, OneClueSolver
from game.solver.proof.sentences import HintStep, Phrasing, Role

# The odds read the whole board, so finding them for every dig would take quadratic time. Most digs
# are proved more cheaply: on a small board by one clue at a time, and else by the nearby numbers.
_SMALL_BOARD_AREA = 500
_NEARBY_RADII = (2, 4, 8)


class Verdict(TextEnum):
    """How sound a dig was. The values appear in JSON."""

    FIRST = "first"  # nothing was open yet
    SAFE = "safe"  # it was provably safe
    FORCED = "forced"  # it was risky, but no cell was provably safe
    GAMBLE = "gamble"  # it was risky, and another cell was provably safe
    UNKNOWN = "unknown"  # the survey was too hard to count, so it may have had a proof


class Judgement(NamedTuple):
    move: Move
    verdict: Verdict
    risk: Fraction = Fraction(0)  # the chance of hitting a trap
    exact: bool = True  # False if the risk is an estimate
    trap_hit: int | None = None  # the index of a trap that it hit
    miss: bool = False
    passed_up_treasure: bool = False  # a treasure could be proved, but not in the cell dug
    better: Hint | None = None  # the sure move that was passed up, if there was one

    @property
    def needless_miss(self) -> bool:
        return self.miss and self.passed_up_treasure

    @property
    def was_sure_to_lose(self) -> bool:
        return self.risk == 1

    @property
    def label(self) -> str:
        """The name for the dig that a person is shown. JSON has `verdict`, with fewer values."""
        if self.was_sure_to_lose:
            return "proved trap"
        if self.miss and self.verdict is Verdict.SAFE:
            return "miss"
        if self.passed_up_treasure and self.verdict is Verdict.SAFE:
            return "lucky find"
        return self.verdict.value

    @property
    def is_notable(self) -> bool:
        was_risky = self.verdict not in (Verdict.FIRST, Verdict.SAFE)
        return was_risky or self.miss or self.passed_up_treasure


class ReviewedDig(NamedTuple):
    moves_before: int
    judgement: Judgement
    steps: list[HintStep]  # the judgement in words


def review(record: Record, *, explain: bool = True, start: int = 0) -> Iterator[ReviewedDig]:
    """Judge each dig or chord that opened a cell or hit a trap, even if it was undone later.

    The first `start` moves are skipped. Without `explain`, `steps` and `better` are left empty,
    which is quicker.
    """
    session = session_before(record, start)
    position = session.position  # changes as the session replays each move
    sound: set[int] = set()  # kept between digs, since opening cells spoils no proof
    for moves_before, logged in enumerate(record.log[start:], start):
        allow_cancel()
        if digging.targets(position, logged.move):
            judgement = _judge_with_shortcut(session, logged.move, sound, explain=explain)
            steps = in_words(position, judgement) if explain else []
            yield ReviewedDig(moves_before, judgement, steps)
        opened_before = position.opened
        session.replay(logged)
        if position.opened < opened_before:  # an undo has covered numbers that proofs used
            sound.clear()


def judge(session: Session, move: Move) -> Judgement | None:
    """Judge a move before it is played. Return None if it would dig nothing."""
    if not digging.targets(session.position, move):
        return None
    return _judge_in_session(session, find_odds(session.position), move, explain=True)


def explain_loss(game: Session) -> tuple[Position, list[HintStep]]:
    """Return the position just before a game was lost on a trap, and that dig's judgement."""
    assert game.last_dig is not None
    before = _before_last_dig(game)
    board = game.origin.dealt_board()
    judgement = _judge(before, board, find_odds(before), game.last_dig.move, explain=True)
    return before, in_words(before, judgement)


def _before_last_dig(game: Session) -> Position:
    assert game.last_dig is not None
    before = game.position.copy()
    digging.cover(before, game.last_dig.dug)
    return before


def in_words(position: Position, judgement: Judgement) -> list[HintStep]:
    """Explain a judgement: its verdict, any bad luck, and any better move with its proof."""
    say = Phrasing(position.grid)
    if judgement.verdict is Verdict.FIRST:
        if judgement.risk:
            return [say.step(f"this was the first dig, with a risk of {_risk_text(judgement)}")]
        return [say.step("this was the first dig, which is always safe")]

    targets = digging.targets(position, judgement.move)
    steps = []
    if judgement.was_sure_to_lose:
        steps = _proof_of_trap(position, targets, near=position.grid.cell(targets[0]))
    if not steps:
        action = "digging" if len(targets) == 1 else "the chord over"
        steps = [say.step(f"{action} {say.cells(targets)} {_verdict_text(judgement)}")]

    if judgement.trap_hit is not None and not judgement.was_sure_to_lose:
        trap = say.cells([judgement.trap_hit], Role.TRAP)
        steps.append(say.step(f"the luck was bad: {trap} was a trap"))

    better = judgement.better
    if better:
        conclusion = better.steps[-1]
        role = conclusion.proved[better.cell]
        what = "a treasure" if role is Role.TREASURE else "safe"
        where = say.cells([position.grid.index(better.cell)], role)
        steps.append(say.step(f"there was a sure move instead: {where} was provably {what}"))
        # The proof of the trap may have proved this cell on its way.
        if not any(step.proved.get(better.cell) is role for step in steps):
            steps.extend(better.steps)
    return steps


def _verdict_text(judgement: Judgement) -> str:
    """Return the rest of a sentence that begins with the dig, as in "digging 2 3 ..."."""
    if judgement.was_sure_to_lose:
        return "was sure to hit a trap"
    if judgement.verdict is Verdict.FORCED:
        return f"was forced: no cell was provably safe, and its risk was {_risk_text(judgement)}"
    if judgement.verdict is Verdict.GAMBLE:
        return f"was a gamble: nothing proved it safe, and its risk was {_risk_text(judgement)}"
    if judgement.verdict is Verdict.UNKNOWN:
        return f"was too hard to judge: its risk seemed to be {_risk_text(judgement)}"
    if judgement.needless_miss:
        return "was provably safe, but a miss"
    if judgement.passed_up_treasure:
        return "was provably safe, but nothing proved a treasure there"
    if judgement.miss:
        return "was provably safe, but a miss: no treasure could be proved"
    return "was provably safe"


def _risk_text(judgement: Judgement) -> str:
    risk = percent(judgement.risk.numerator, judgement.risk.denominator)
    return f"{risk}%" if judgement.exact else f"about {risk}%"


def _proof_of_trap(position: Position, cells: Iterable[int], near: Cell) -> list[HintStep]:
    """Return a proof that one of these cells is a trap, or [] if no cell is a proved trap."""
    odds = find_odds(position)
    traps = set(odds.traps()).intersection(cells)
    if not traps:
        return []
    proof = prove(position, odds, traps, near)
    say = Phrasing(position.grid)
    claim = say.step(f"the numbers proved that {say.cells([proof.cell], Role.TRAP)} was a trap")
    return [claim, *proof.steps]


def _judge_with_shortcut(
    session: Session, move: Move, sound: set[int], *, explain: bool
) -> Judgement:
    """Judge a dig, skipping the odds if they could not change the judgement.

    `sound` gathers the cells that are beyond reproach: proved safe or, in a hunt, treasure.
    """
    position = session.position
    targets = digging.targets(position, move)
    attempts = _sound_cells(position, position.grid.cell(targets[0]))
    while not sound.issuperset(targets):
        cells = next(attempts, None)
        if cells is None:
            odds = find_odds(position)
            sound.update(_sound_by(position, odds))
            return _judge_in_session(session, odds, move, explain=explain)
        sound.update(cells)
    return Judgement(move, Verdict.SAFE)


def _sound_cells(position: Position, cell: Cell) -> Iterator[list[int]]:
    """Yield what each of the cheap ways proves, the cheapest first."""
    if position.grid.area > _SMALL_BOARD_AREA:
        with suppress(OverBudget):
            for radius in _NEARBY_RADII:
                yield _sound_by(position, certainties_near(position, cell, radius))
    elif position.rules.miss_points:
        yield HuntOneClueSolver(position).sure[TREASURE_LOAD]
    else:
        yield OneClueSolver(position).safe


def _sound_by(position: Position, odds: Odds) -> list[int]:
    return odds.treasures() if position.rules.miss_points else odds.safe()


def _judge_in_session(session: Session, odds: Odds, move: Move, *, explain: bool) -> Judgement:
    if session.first_dig_is_safe:
        return Judgement(move, Verdict.FIRST)
    return _judge(session.position, session.origin.dealt_board(), odds, move, explain=explain)


def _judge(position: Position, board: Board, odds: Odds, move: Move, *, explain: bool) -> Judgement:
    """Judge a dig by the odds. `board` is used only to see if the dig hit a trap or missed."""
    assert move.cell is not None
    targets = digging.targets(position, move)
    risk = Fraction(*risk_of_any(position, odds, targets))
    if not position.opened:
        return Judgement(move, Verdict.FIRST, risk)

    after = position.copy()
    digging.dig(after, board, targets)
    miss = after.misses != position.misses
    trap_hit = next((index for index in targets if board.contents[index] == TRAP), None)

    # An estimate follows each front, but not a survey's lines, so there it may well miss a proof.
    # The dig is then blamed only for what its outcome shows.
    may_miss_proofs = position.rules.has_lines and not odds.exact
    may_be_proved_safe = may_miss_proofs and trap_hit is None
    if risk == 0:
        verdict = Verdict.SAFE
    elif odds.safe() and not may_be_proved_safe:
        verdict = Verdict.GAMBLE
    else:
        verdict = Verdict.UNKNOWN if may_miss_proofs else Verdict.FORCED
    treasures = odds.treasures()
    may_be_proved_treasure = targets[0] in treasures or (may_be_proved_safe and not miss)
    passed_up_treasure = bool(treasures) and not may_be_proved_treasure
    better = None
    if explain and (passed_up_treasure or verdict is Verdict.GAMBLE):
        better = proved_hint(position, odds, move.cell)
    exact = odds.exact or risk == 0
    return Judgement(move, verdict, risk, exact, trap_hit, miss, passed_up_treasure, better)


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
    earned: int
    shortfall: Shortfall | None = None  # None with all three stars
    moves_before: int = 0  # the move that cost the star
    unmarked_traps: tuple[int, ...] = ()  # for UNMARKED_TRAP


def stars_of(record: Record) -> Stars:
    return stars_from_review(record, review(record, explain=False))


def stars_from_review(record: Record, digs: Iterable[ReviewedDig]) -> Stars:
    """`digs` is the game's whole review, of which no more is read than is needed."""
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
    before = _before_last_dig(session)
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
    if stars.shortfall is Shortfall.UNMARKED_TRAP:
        return position, _proof_of_trap(position, stars.unmarked_traps, session.cursor)
    judgement = judge(session, record.log[stars.moves_before].move)
    assert judgement is not None
    return position, in_words(position, judgement)
