"""What is said at the start and the end of a game, on screen and in line mode alike."""

from collections import Counter

from game.controller.game_manager import GameManager
from game.controller.tutor import lesson_of
from game.engine import narrate
from game.engine.effort import effort_of
from game.engine.origin import today
from game.engine.review import Verdict, review
from game.engine.session import Session
from game.model.move import Action
from game.model.position import Position, Status
from game.model.words import counted, listed, precise_duration
from game.storage.catalog import lesson_after
from game.view import figures, text


def welcome(session: Session, how_to_move: str) -> str:
    origin, position = session.origin, session.position
    if session.log:
        return " ".join(["Your game is back as you left it.", *narrate.reminder(position)])
    if lesson := lesson_of(session):
        return f"{lesson.title}."
    parts = [figures.goal(position), how_to_move]
    if session.first_dig_is_safe:
        parts.append("The first dig is safe.")
    if origin.daily and session.assisted:
        parts.append("Only the first try on the day counts, so this one is practice.")
    return " ".join(parts + narrate.reminder(position))


def praise(position: Position) -> list[str]:
    is_perfect = (
        position.rules.miss_points and position.status is Status.WON and not position.misses
    )
    return ["A perfect hunt: not one miss!"] if is_perfect else []


def after_course(session: Session, how_to_choose: str) -> str:
    """Once the last lesson of a course is won: what to play next."""
    lesson = lesson_of(session)
    if not lesson or lesson_after(lesson) or session.position.status is not Status.WON:
        return ""
    if lesson.rules.counts_treasure:
        return f"That was the last lesson. {how_to_choose} for a whole hunt, or the daily one."
    return (
        f"That was the last lesson on traps. {how_to_choose} for a game: try easy logic, then "
        "medium, then hard. There are drills too, and lessons on the hunt."
    )


def records_broken(manager: GameManager) -> list[str]:
    """Call once the finished game has been saved."""
    session, position = manager.session, manager.session.position
    if session.assisted or not manager.is_saved:
        return []
    best = manager.store.bests(session.origin, manager.slot.game)
    seconds, won = round(session.clock.seconds, 3), position.status is Status.WON
    news = []
    if won and best.seconds is None:
        news.append(f"New record: your first win of this kind, in {precise_duration(seconds)}!")
    elif won and best.seconds is not None and seconds < best.seconds:
        new, old = precise_duration(seconds), precise_duration(best.seconds)
        news.append(f"New record time: {new}, down from {old}!")
    if best.score is not None and position.score > best.score:
        news.append(f"New record score: {position.score}, up from {best.score}!")
    return news


def results(manager: GameManager) -> list[tuple[str, str, str]]:
    """A finished game's figures: each name, its value, and the best of earlier wins."""
    session = manager.session
    effort = effort_of(session.record(), session.position)
    best = manager.store.bests(session.origin, manager.slot.game)
    best_time = [] if best.seconds is None else [("Best time", precise_duration(best.seconds), "")]
    return [
        *best_time,
        ("3BV", f"{effort.solved} of {effort.bv}", ""),
        ("3BV/s", f"{effort.speed:.2f}", f"(best {best.speed:.2f})" if best.speed else ""),
        ("Clicks", str(effort.clicks), ""),
        (
            "Efficiency",
            f"{effort.efficiency:.0%}",
            f"(best {best.efficiency:.0%})" if best.efficiency else "",
        ),
    ]


def daily_result(manager: GameManager, session: Session) -> list[str]:
    if not (session.origin.daily and session.position.is_over):
        return []
    streak = manager.store.daily_standing(today(), session.position.rules).streak
    won = session.position.status is Status.WON
    return [text.daily_share_text(session, _story(session), streak if won else 0)]


def _story(session: Session) -> str:
    """How a game went, with nothing of where."""
    verdicts = Counter(dig.judgement.verdict for dig in review(session.record(), explain=False))
    actions = Counter(move.action for move, _ in session.log)
    counts = {
        "gamble": verdicts[Verdict.GAMBLE],
        "hint": actions[Action.HINT] + actions[Action.ODDS],
        "undo": actions[Action.UNDO] if session.assisted else 0,
    }
    slips = [counted(count, name) for name, count in counts.items() if count]
    if misses := len(session.position.misses):
        slips.append(counted(misses, "miss", "misses"))
    return f"{counted(verdicts.total(), 'dig')}, with {listed(slips) or 'no gamble and no hint'}."
