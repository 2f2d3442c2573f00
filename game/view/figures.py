"""The score, the goal and the kind of game, in words that the screen and line mode share."""

from game.engine.campaigns import EXPEDITION, Stage
from game.engine.origin import Origin, local_today
from game.engine.session import Session
from game.model.position import MARK_POINTS, MOST_STARS, TREASURE_POINTS, Position
from game.model.setup import Deal, Grade
from game.model.words import counted
from game.view.variants import variant_of

# The reasoning that a board of each grade needs. A clue is a number, or a count of what is left.
GRADE_NEEDS = {
    Grade.EASY: "one clue at a time is enough",
    Grade.MEDIUM: "some step needs two clues together",
    Grade.HARD: "some step needs three clues or more",
}


def score_sum(position: Position) -> str:
    """Return the sum that gives a finished game's score, as it is printed for a script."""
    treasures = counted(len(position.found), "treasure")
    marks = counted(position.correct_marks or 0, "right mark")
    terms = f"{treasures} x {TREASURE_POINTS} + {marks} x {MARK_POINTS}"
    if position.misses:
        misses = counted(len(position.misses), "miss", "misses")
        terms += f" - {misses} x {position.rules.miss_points}"
    return f"{terms} = {position.score}, of a possible {position.best_score}."


def stars_in_words(earned: int) -> str:
    return f"{earned} of {MOST_STARS} stars"


def expedition_number(origin: Origin) -> int | None:  # OLD
    return origin.stage.number if origin.stage and origin.stage.campaign is EXPEDITION else None


def expedition_tags(number: int) -> list[str]:  # OLD
    return stage_tags(Stage(EXPEDITION, number))


def stage_tags(stage: Stage) -> list[str]:
    """Return where in its campaign a board lies: ["Expedition", "The Marsh", "4 of 10"]."""
    place = f"{stage.number_in_chapter} of {stage.campaign.chapter_size}"
    return [stage.campaign.name.capitalize(), stage.chapter.name, place]


def tags(session: Session) -> list[str]:
    """Return short phrases that say what kind of game this is, most important first."""
    origin = session.origin
    if origin.stage:
        return stage_tags(origin.stage)
    phrases = [origin.name] if origin.name else []
    phrases += variant_of(origin.setup.rules).tags
    if origin.daily:
        phrases.append("daily" if origin.daily == local_today() else f"daily {origin.daily}")
    phrases.append(_deal_tag(origin))
    if session.assisted:
        phrases.append("assisted")
    phrases += _logic_tags(origin)
    phrases.append(str(origin.setup.grid))
    return phrases


def title_tags(session: Session) -> list[str]:
    """Return tags for the title bar. They omit the size, and the deal if it is fair or fixed."""
    origin = session.origin
    phrases = list(variant_of(origin.setup.rules).tags)
    if origin.daily:
        day = "" if origin.daily == local_today() else origin.daily
        phrases = [" ".join(["daily", *phrases, day]).strip()]
    if origin.name:
        phrases.insert(0, origin.name)
    if origin.deal in (Deal.SAFE, Deal.RANDOM):
        phrases.append(f"{origin.deal} deal")
    phrases += _logic_tags(origin)
    if session.assisted:
        phrases.append("assisted")
    return phrases


def _logic_tags(origin: Origin) -> list[str]:
    logic = origin.setup.logic or origin.grade
    return [f"{logic} logic"] if logic else []


def _deal_tag(origin: Origin) -> str:
    if origin.deal is Deal.FIXED:
        return "fixed board"
    # If the player gave their own size or counts and chose no deal, the dealer tries for a fair
    # board but may settle for a safe one.
    is_deal_settled = bool(origin.board or origin.setup.deal or origin.setup.preset)
    if origin.deal is Deal.FAIR and not is_deal_settled:
        return "fair deal if possible"
    return f"{origin.deal} deal"


def star_goals(position: Position) -> list[str]:
    """Return what each of the three stars is given for, in a game with treasures."""
    treasures = "the treasure" if position.treasures == 1 else f"all {position.treasures} treasures"
    slip = "miss" if position.rules.miss_points else "guess"
    return [f"Find {treasures}", f"with no {slip} and no hint", "and mark each provable trap"]


def goal(position: Position) -> str:
    """Return what the player must do to win, and how to read the numbers."""
    if position.treasures:
        task = f"Dig up {counted(position.treasures, 'treasure')}"
    else:
        task = "Open every safe cell"
    traps = counted(position.traps, "trap")
    return f"{task}, avoid {traps}. {variant_of(position.rules).how_to_read}"
