"""Decides what the end of a game says and offers."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from game.controller.commentary import lesson_of
from game.controller.game_manager import GameManager
from game.controller.next_game import NextGame, next_game, suggestion
from game.engine.effort import effort_of
from game.engine.origin import local_today
from game.engine.review import (
    Shortfall,
    Stars,
    Verdict,
    explain_loss,
    explain_shortfall,
    review,
    stars_of,
)
from game.engine.session import Session
from game.formats.board_code import board_code
from game.model import digging
from game.model.move import Action
from game.model.position import MOST_STARS, FaceKind, Position, Status
from game.model.words import counted, listed, precise_duration
from game.solver.proof.sentences import HintStep, Phrasing
from game.storage.catalog import lessons
from game.view.figures import stars_in_words
from game.view.text import daily_share_lines

if TYPE_CHECKING:
    from game.view.screen.theme import Symbols

LONGEST_CODE = 240  # that is printed on quitting: enough for an expert board


class Explanation(NamedTuple):
    """Why a dig lost the game or a star, or why a trap could have been marked."""

    position_before: Position
    steps: list[HintStep]  # the verdict, and then its proof


class NextStar(NamedTuple):
    advice: HintStep
    explanation: Explanation | None


class Statistic(NamedTuple):
    name: str
    value: str
    comparison: str = ""  # such as "(best 1.25)"


class Ending(NamedTuple):
    won: bool
    stars: int | None  # None in a lesson, and on a board with no treasures
    next_star: NextStar | None
    loss: Explanation | None  # set if a trap was dug
    news: list[str]  # the end of a chapter or a course, and broken records
    statistics: list[Statistic]  # only for a board with no treasures
    text_to_share: list[str]  # only for a daily
    streak: int  # of dailies, if this game won one
    next_game: NextGame
    suggestion: NextGame | None
    code: str | None

    @property
    def explanation(self) -> Explanation | None:
        return self.next_star.explanation if self.next_star else self.loss


def ending_of(manager: GameManager) -> Ending:
    manager.save_new_moves()  # records and streaks are read from the store
    session = manager.session
    position = session.position
    won = position.status is Status.WON
    # A lesson asks for only some of the marks, so a player who follows it is not rated.
    stars = manager.stars() if position.treasures and not lesson_of(session) else None
    repeats_daily = session.origin.daily == local_today() and session.origin.layout_known
    return Ending(
        won=won,
        stars=stars.earned if stars else None,
        next_star=_next_star(session, stars) if stars else None,
        loss=None if won or session.resigned else Explanation(*explain_loss(session)),
        news=[*_milestones(session), *records_broken(manager)],
        statistics=[] if position.treasures or position.hides_layout else _statistics(manager),
        text_to_share=[] if repeats_daily else daily_result(manager, session),
        streak=_daily_streak(manager, session),
        next_game=next_game(manager),
        suggestion=suggestion(manager),
        code=code_to_show(session, LONGEST_CODE),
    )


def _next_star(session: Session, stars: Stars) -> NextStar | None:
    position = session.position
    record = session.record()
    shown = explain_shortfall(record, stars)
    explanation = Explanation(*shown) if shown else None
    dug = []
    if explanation:
        dug = digging.targets(explanation.position_before, record.log[stars.moves_before].move)
    say = Phrasing(position.grid)
    match stars.shortfall:
        case Shortfall.HELP:
            task = "win with no hint or odds"
        case Shortfall.UNDO:
            task = "win without undoing a dig"
        case Shortfall.GAMBLE:
            task = f"never guess: digging {say.cells(dug)} was a gamble"
        case Shortfall.UNPROVED_DIG:
            outcome = "miss" if position.misses.intersection(dug) else "lucky find"
            task = f"dig only proved treasure: {say.cells(dug)} was a {outcome}"
        case Shortfall.UNMARKED_TRAP:
            task = f"mark {say.cells(stars.unmarked_traps)} before the last dig"
        case Shortfall.WRONG_MARK:
            wrong = [at for at in position.marks if position.face(at).kind is FaceKind.WRONG_MARK]
            task = f"mark only traps: there was none at {say.cells(wrong)}"
        case _:
            return None
    star = "second" if stars.earned == 1 else "third"
    return NextStar(say.step(f"for the {star} star, {task}"), explanation)


def _milestones(session: Session) -> list[str]:
    if session.position.status is not Status.WON:
        return []
    lesson = lesson_of(session)
    if lesson and lesson.name == lessons(lesson.rules)[-1].name:
        return ["That was the last lesson of this course."]
    stage = session.origin.stage
    if not stage or not stage.ends_chapter:
        return []
    campaign = stage.campaign
    if stage == campaign.stages[-1]:
        return [f"That was the end of the {campaign.name}. Well dug!"]
    return [f"{campaign.chapters[stage.chapter_index + 1].name} lies ahead."]


def records_broken(manager: GameManager) -> list[str]:
    """Return a sentence for each record that a finished and saved game has set."""
    session = manager.session
    if session.assisted or not manager.is_saved:
        return []
    best = manager.store.bests(session.origin, besides=manager.slot.game)
    news = []
    if session.position.status is Status.WON:
        seconds = round(session.clock.seconds, 3)  # as the store keeps it
        time = precise_duration(seconds)
        if best.seconds is None:
            news.append(f"New record: your first win of this kind, in {time}!")
        elif seconds < best.seconds:
            news.append(f"New record time: {time}, down from {precise_duration(best.seconds)}!")
    score = session.position.score
    if session.position.treasures and best.score is not None and score > best.score:
        news.append(f"New record score: {score}, up from {best.score}!")
    return news


def _statistics(manager: GameManager) -> list[Statistic]:
    session = manager.session
    effort = effort_of(session.record(), session.position)
    best = manager.store.bests(session.origin, besides=manager.slot.game)
    statistics = []
    if best.seconds is not None:
        statistics.append(Statistic("Best time", precise_duration(best.seconds)))
    speed = Statistic(
        "3BV/s", f"{effort.speed:.2f}", f"(best {best.speed:.2f})" if best.speed else ""
    )
    if session.position.status is Status.WON:
        comparison = f"(best {best.efficiency:.0%})" if best.efficiency else ""
        efficiency = Statistic("Efficiency", f"{effort.efficiency:.0%}", comparison)
        return [*statistics, Statistic("3BV", str(effort.bv)), speed, efficiency]
    progress = Statistic("3BV", f"{effort.solved} of {effort.bv}")
    if not effort.speed:
        return [progress]
    heading_for = Statistic("Heading for", precise_duration(effort.bv / effort.speed))
    return [heading_for, *statistics, progress, speed]


def code_to_show(session: Session, longest: int = 48) -> str | None:
    """Return a finished board's code, if it is short and has no other name. 48 fits any 8x8."""
    origin = session.origin
    if origin.name or origin.daily or origin.is_secret:
        return None
    code = board_code(origin.dealt_board())
    return code if len(code) <= longest else None


def daily_result(
    manager: GameManager, session: Session, symbols: Symbols | None = None
) -> list[str]:
    """Return a finished daily's lines to share, with drawn stars if `symbols` has real ones."""
    if not session.origin.daily or not session.position.is_over:
        return []
    earned = stars_of(session.record()).earned
    stars = stars_in_words(earned)
    if symbols and not symbols.full_star.isascii():
        stars = symbols.full_star * earned + symbols.empty_star * (MOST_STARS - earned)
    streak = _daily_streak(manager, session)
    return daily_share_lines(session, stars, _summary_of_play(session), streak)


def _daily_streak(manager: GameManager, session: Session) -> int:
    if not session.origin.daily or session.position.status is not Status.WON:
        return 0
    return manager.store.daily_standing(local_today(), session.position.rules).streak


def _summary_of_play(session: Session) -> str:
    """Return a sentence that counts the digs and each kind of slip, naming no cell."""
    digs = [dig.judgement for dig in review(session.record(), explain=False)]
    guesses = [dig for dig in digs if not dig.was_sure_to_lose]
    actions = Counter(logged.move.action for logged in session.log)
    counts = {
        ("gamble", "gambles"): sum(dig.verdict is Verdict.GAMBLE for dig in guesses),
        ("dig of a proved trap", "digs of proved traps"): len(digs) - len(guesses),
        ("hint", "hints"): actions[Action.HINT] + actions[Action.ODDS],
        # In an unassisted game only marks were undone, and that is no slip.
        ("undo", "undos"): actions[Action.UNDO] if session.assisted else 0,
        ("miss", "misses"): len(session.position.misses),
    }
    slips = [counted(count, *nouns) for nouns, count in counts.items() if count]
    return f"{counted(len(digs), 'dig')}, with {listed(slips or ['no gamble and no hint'])}."
