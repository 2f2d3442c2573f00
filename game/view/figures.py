"""What the screen and line mode both say: the legend, the score, the kind of game and its rules."""

from typing import NamedTuple

from game.engine.campaigns import Stage
from game.engine.origin import Origin, local_today
from game.engine.session import Session
from game.model.move import Note
from game.model.position import (
    COVERED,
    MARK_POINTS,
    MOST_STARS,
    TREASURE_POINTS,
    Face,
    FaceKind,
    Position,
)
from game.model.setup import Deal, Grade, Rules
from game.model.words import counted

NOTE = "?"

GLYPHS = {
    FaceKind.COVERED: "#",
    FaceKind.MARKED: "F",
    FaceKind.RIGHT_MARK: "F",
    FaceKind.WRONG_MARK: "!",
    FaceKind.TRAP: "*",
    FaceKind.TRAP_DUG: "X",
}

# Example faces for help.
MEANINGS = {
    Face(FaceKind.COVERED): "a covered cell",
    Face(FaceKind.OPEN, 2): "an open cell, with two traps among the 8 cells around it",
    Face(FaceKind.OPEN, 2, treasure=True): "the same, where you dug up a treasure",
    Face(FaceKind.OPEN, 1, buried=2): "in a hunt, one trap and two buried treasures around it",
    Face(FaceKind.MARKED): "your mark; at the end, a right one",
    Face(FaceKind.COVERED, note=Note.PLAIN): "your note; in a hunt it says: no treasure here",
    Face(FaceKind.TRAP): "an unmarked trap: at the end, or once it is proved",
    Face(FaceKind.TRAP_DUG): "the trap that you dug",
    Face(FaceKind.WRONG_MARK): "at the end, a wrong mark",
    Face(FaceKind.COVERED, treasure=True): "at the end, a treasure that you missed",
}

_ENDING_NAMES = {
    Face(FaceKind.TRAP_DUG): "dug trap",
    Face(FaceKind.TRAP): "trap",
    Face(FaceKind.RIGHT_MARK): "right mark",
    Face(FaceKind.WRONG_MARK): "wrong mark",
    Face(FaceKind.COVERED, treasure=True): "missed treasure",
}

GRADE_NEEDS = {
    Grade.EASY: "one clue at a time is enough",
    Grade.MEDIUM: "some step needs two clues together",
    Grade.HARD: "some step needs three clues or more",
}


def printed(face: Face) -> str:
    """Return a cell's text on a printed board. A 0 is written out, for screen readers."""
    if face.kind is FaceKind.OPEN:
        text = str(face.traps)
    elif face.note:
        text = NOTE if face.note is Note.PLAIN else NOTE + face.note.value[0]
    else:
        text = GLYPHS[face.kind]
    if face.treasure:
        text = f"${text}"
    if face.buried:
        text += f"+{face.buried}"
    return text


def is_dull(position: Position, index: int) -> bool:
    if not position.rules.counts_treasure or (position.is_over and not position.hides_layout):
        return False
    row, col = position.grid.cell(index)
    totals = position.line_totals
    if 0 in (totals.get(("row", row)), totals.get(("col", col))):
        return True
    return any(not position.face(other).buried for other in open_neighbours(position, index))


def open_neighbours(position: Position, index: int) -> list[int]:
    neighbours = (index + step for step in position.grid.offsets)
    return [other for other in neighbours if position.cells[other] < COVERED]


def ending_legend(position: Position) -> list[tuple[Face, str]]:
    """Return each face that the end of this game has revealed, with its name."""
    seen = {face for row in position.faces() for face in row}
    # Add each face's kind alone, so that a wrong mark on a treasure still counts as a wrong mark.
    seen |= {Face(face.kind) for face in seen}
    return [(face, name) for face, name in _ENDING_NAMES.items() if face in seen]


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


def goal(position: Position) -> str:
    if position.treasures:
        task = f"Dig up {counted(position.treasures, 'treasure')}"
    else:
        task = "Open every safe cell"
    traps = counted(position.traps, "trap")
    return f"{task}, avoid {traps}. {variant_of(position.rules).how_to_read}"


class Variant(NamedTuple):
    tags: tuple[str, ...]  # added to the name of a game; the usual rules go without saying
    summary: str  # in the menu
    how_to_read: str
    dig: str  # what the key that digs is for
    plain_note: str  # what a plain pencil note means
    # A small board for help, a row and its caption at a time. As in print, 1+1 is a trap and a
    # treasure. A colon is dull ground, and =1 is the row's total.
    example: dict[str, str]


_HUNT = Variant(
    tags=("hunt",),
    summary="A second number counts the treasures nearby. Find them by logic.",
    how_to_read=(
        "A cell counts the traps around it, and then the treasures still buried there. "
        "Digging an empty cell is a miss, which costs stars."
    ),
    dig="dig where a treasure must be",
    plain_note="no treasure here",
    example={
        "The 1s on the left touch only the mark: a trap.": "0 1 1+1 1+1",
        "The top right has one treasure beside it,": "0 1 F #",
        "and one cell left for it. Dig there.": "0 1 1+1 #",
    },
)

_VARIANTS = {
    Rules.CLASSIC: Variant(
        tags=(),
        summary="Dig up every treasure, and step on no trap.",
        how_to_read="A number counts the traps around it.",
        dig="dig; on a number with all its marks, dig around it",
        plain_note="a suspicion",
        example={
            "Each 1 here touches one trap.": "0 1 1 1",
            "The 1s on the left touch only the mark: a trap.": "0 1 F #",
            "Now every 1 has its trap, so the rest is safe.": "0 1 1 #",
        },
    ),
    Rules.HUNT: _HUNT,
    Rules.SURVEY: _HUNT._replace(
        tags=("survey",),
        summary="A hunt all over the map: some rows and columns count their treasures.",
        how_to_read=(
            f"{_HUNT.how_to_read} A total in the margin counts the treasures still buried in its "
            "row or column."
        ),
        example={
            "Dull ground has no treasure.": "0 1 : #",
            "The last row still has one,": "0 1 F #",
            "and one cell left for it. Dig there.": "0 1 : # =1",
        },
    ),
}


def variant_of(rules: Rules) -> Variant:
    return _VARIANTS[rules]


def how_it_ends(position: Position) -> str:
    task = "Dig up every treasure" if position.treasures else "Open every safe cell"
    miss_points = position.rules.miss_points
    misses = f", and an empty cell costs {miss_points} points" if miss_points else ""
    return f"{task}. A trap loses{misses}."


def scoring(position: Position) -> str:
    if not position.treasures:
        return (
            "A win is timed. 3BV is the fewest digs that would open every safe cell. "
            "With a hint, the odds or an undone dig, a game sets no record."
        )
    slips = "guess, miss" if position.rules.miss_points else "guess"
    return (
        f"A treasure scores {TREASURE_POINTS}, and a right mark {MARK_POINTS} at the end. "
        f"A win earns a star, or two with no {slips}, hint, odds or undo. For three, also mark "
        "every trap that you can prove before the last treasure."
    )
