"""The score and the kind of game, in words that the screen and line mode share."""

from __future__ import annotations

from game.model.position import MARK_POINTS, TREASURE_POINTS, Position
from game.model.setup import FIXED
from game.model.words import counted
from game.session import Session


def stake(marks: int) -> str:
    return f" (+{MARK_POINTS * marks} if your marks hold)"


def score_note(position: Position) -> str:
    """What follows the score: the points at stake or, at the end, its two parts."""
    if position.correct_marks is None:
        return stake(len(position.marks)) if position.marks else ""
    for_marks = MARK_POINTS * position.correct_marks
    return f" = {position.score - for_marks} + {for_marks} for marks"


def score_sum(position: Position) -> str:
    return (
        f"{counted(len(position.found), 'treasure')} x {TREASURE_POINTS} + "
        f"{counted(position.correct_marks or 0, 'right mark')} x {MARK_POINTS} = "
        f"{position.score}, of a possible {position.best_score}."
    )


def tags(session: Session) -> list[str]:
    """What kind of game this is, most important first."""
    origin = session.origin
    grade = origin.grade or origin.setup.logic
    found = [
        origin.name,
        "fixed board" if origin.deal == FIXED else f"{origin.deal} deal",
        grade and f"{grade} logic",
        origin.daily and f"daily {origin.daily}",
        "assisted" if session.assisted else None,
        str(origin.setup.grid),
    ]
    return [tag for tag in found if tag]


def goal(position: Position) -> str:
    traps = counted(position.traps, "trap")
    wanted = f"Dig up {counted(position.treasures, 'treasure')}"
    return (
        f"{wanted if position.treasures else 'Open every safe cell'}, avoid {traps}. "
        "A number counts the traps around it."
    )
