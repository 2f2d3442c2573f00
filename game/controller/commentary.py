"""What is said at the start and the end of a game, on screen and in line mode alike."""

from game.controller.keeper import Keeper
from game.controller.tutor import current_stage
from game.engine import narrate
from game.engine.origin import today
from game.engine.review import explain_loss
from game.engine.session import Session
from game.model.position import Status
from game.model.words import precise_duration
from game.solver.proof.sentences import joined
from game.storage.catalog import lesson_named
from game.view import figures, text


def welcome(session: Session, how_to_move: str) -> str:
    origin, position = session.origin, session.position
    if session.log:
        return " ".join(["Your game is back as you left it.", *narrate.reminder(position)])
    if idea := lesson_text(session):
        return idea
    parts = [figures.goal(position), how_to_move]
    if session.first_dig_is_safe:
        parts.append("The first dig is safe.")
    if origin.daily and session.assisted:
        parts.append("Only the first try on the day counts, so this one is practice.")
    return " ".join(parts + narrate.reminder(position))


def lesson_text(session: Session) -> str:
    if not session.origin.name:
        return ""
    lesson = lesson_named(session.origin.name)
    return f"{lesson.title}. {joined(current_stage(session))}" if lesson else ""


def verdict(session: Session) -> list[str]:
    if session.position.status is not Status.LOST or session.resigned:
        return []
    return [joined(explain_loss(session)[1])]


def records_broken(keeper: Keeper) -> list[str]:
    """Call once the finished game has been saved."""
    session = keeper.session
    if session.assisted or not keeper.is_saved:
        return []
    (best_time, best_score, _, _), position = (
        keeper.store.bests(session.origin, keeper.slot.game),
        session.position,
    )
    seconds, won = round(session.clock.seconds, 3), position.status is Status.WON
    news = []
    if won and best_time is None:
        news.append(f"New record: your first win at this size, in {precise_duration(seconds)}!")
    elif won and best_time is not None and seconds < best_time:
        new, old = precise_duration(seconds), precise_duration(best_time)
        news.append(f"New record time: {new}, down from {old}!")
    if best_score is not None and position.score > best_score:
        news.append(f"New record score: {position.score}, up from {best_score}!")
    return news


def daily_result(keeper: Keeper) -> list[str]:
    session = keeper.session
    if not (session.origin.daily and session.position.over):
        return []
    streak = keeper.store.daily_standing(today(), session.position.rules).streak
    return [text.daily_result(session, streak if session.position.status is Status.WON else 0)]
