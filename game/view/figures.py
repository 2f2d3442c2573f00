"""The score and the kind of game, in words that the screen and line mode share."""

from game.engine.origin import today
from game.engine.session import Session
from game.model.position import MARK_POINTS, TREASURE_POINTS, Position
from game.model.setup import Deal, Grade, Rules
from game.model.words import counted

GRADE_NEEDS = {
    Grade.EASY: "one clue at a time is enough",
    Grade.MEDIUM: "some step needs two clues together",
    Grade.HARD: "some step needs three clues or more",
}


def score_sum(position: Position) -> str:
    misses, cost = len(position.misses), position.rules.miss_points
    lost = f" - {counted(misses, 'miss', 'misses')} x {cost}" if misses else ""
    return (
        f"{counted(len(position.found), 'treasure')} x {TREASURE_POINTS} + "
        f"{counted(position.correct_marks or 0, 'right mark')} x {MARK_POINTS}{lost} = "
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
        origin.setup.rules is not Rules.CLASSIC and origin.setup.rules.value,
        origin.daily and ("daily" if origin.daily == today() else f"daily {origin.daily}"),
        "fixed board"
        if origin.deal is Deal.FIXED
        else f"{origin.deal} deal{' if possible' if doubtful else ''}",
        "assisted" if session.assisted else None,
        grade and f"{grade} logic",
        str(origin.setup.grid),
    ]
    return [tag for tag in found if tag]


def goal(position: Position) -> str:
    traps = counted(position.traps, "trap")
    wanted = f"Dig up {counted(position.treasures, 'treasure')}"
    goal = f"{wanted if position.treasures else 'Open every safe cell'}, avoid {traps}."
    if position.rules.counts_treasure:
        return (
            f"{goal} A cell's first number counts the traps around it, and its gold second "
            f"one the buried treasures. A dig that finds none costs {position.rules.miss_points}."
        )
    return f"{goal} A number counts the traps around it."
