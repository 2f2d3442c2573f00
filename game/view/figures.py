"""The score and the kind of game, in words that the screen and line mode share."""

from game.engine.origin import today
from game.engine.session import Session
from game.model.position import MARK_POINTS, TREASURE_POINTS, Position
from game.model.setup import Deal
from game.model.words import counted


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
    # With counts of the player's own, whether a board can be fair is not known until it is dealt.
    doubtful = origin.deal is Deal.FAIR and not (
        origin.board or origin.setup.deal or origin.setup.preset
    )
    found = [
        origin.name,
        origin.daily and ("daily" if origin.daily == today() else f"daily {origin.daily}"),
        "fixed board"
        if origin.deal is Deal.FIXED
        else f"{origin.deal} deal{' if possible' if doubtful else ''}",
        grade and f"{grade} logic",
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
