"""What is said of a game while it is played."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.engine.event import UNFAIR_DEAL, Event, Result, reminder
from game.engine.origin import hours_and_minutes_until_tomorrow
from game.engine.session import Session
from game.model.position import Position
from game.model.words import counted, listed
from game.storage.catalog import ShippedBoard, lesson_named
from game.view import figures

if TYPE_CHECKING:
    from game.model.setup import Rules
    from game.solver.hint import Hint
    from game.storage.store import Store

WINS_TO_KNOW_THE_RULES = 3


def lesson_of(session: Session) -> ShippedBoard | None:
    """A lesson's board under other rules is no lesson."""
    lesson = lesson_named(session.origin.name or "")
    return lesson if lesson and lesson.rules is session.position.rules else None


def is_newcomer(store: Store, rules: Rules) -> bool:
    return store.wins(rules) < WINS_TO_KNOW_THE_RULES


def keeps_score(session: Session) -> bool:
    """Lessons are not rated, and a campaign is played for its stars."""
    return bool(session.position.treasures) and not (lesson_of(session) or session.origin.stage)


def welcome(session: Session) -> str:
    """Return all that a new or resumed game begins with, for a player who cannot see a screen."""
    if session.log:
        return situation(session)
    lesson = lesson_of(session)
    if lesson:
        return f"{lesson.title}."
    first_dig = " The first dig is safe." if session.first_dig_is_safe else ""
    return f"{figures.goal(session.position)}{first_dig} {situation(session)}".strip()


def situation(session: Session) -> str:
    """Return what even a player who knows the rules must be told as a game appears, if anything."""
    sentences = reminder(session.position)
    if session.log:
        sentences = ["Your game is back as you left it.", *sentences]
    elif session.origin.daily and session.assisted:
        sentences = ["Only the first try on the day counts, so this one is practice."]
    return " ".join(sentences)


def hint_title(hint: Hint) -> str:
    if hint.pattern is None:
        return "Hint"
    # These names mean nothing to a player who has not been shown them, and no lesson uses "full".
    if hint.pattern in ("satisfied", "full"):
        return "Hint: one clue at a time"
    return f"Hint: {hint.pattern.title_words}"


def remark_on(event: Event, position: Position) -> str:
    """Return the one thing to say of a move to a player who can see the board. It is often ""."""
    if UNFAIR_DEAL in event.message:
        return UNFAIR_DEAL
    if event.result is Result.UNDONE:
        return event.message
    found = len(position.found.intersection(event.dug))
    cheer = ["Treasure!" if found == 1 else f"{found} treasures!"] if found else []
    return " ".join([*cheer, *reminder(position)])


def next_daily() -> str:
    hours, minutes = hours_and_minutes_until_tomorrow()
    wait = {"hour": hours, "minute": minutes}
    parts = [counted(count, unit) for unit, count in wait.items() if count]
    return f"Next daily in {listed(parts)}."
