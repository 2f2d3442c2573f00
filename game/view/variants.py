"""The words for each set of rules. The facts are the properties of `Rules`."""

from typing import NamedTuple

from game.model.position import MARK_POINTS, TREASURE_POINTS, Position
from game.model.setup import Rules


class Variant(NamedTuple):
    tags: tuple[str, ...]  # added to the name of a game; the usual rules go without saying
    summary: str  # in the menu
    how_to_read: str
    tips: tuple[str, ...]  # shown one at a time, in a newcomer's first moves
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
    tips=(
        "A cell's second number counts the treasures still buried around it.",
        "Dull ground has no treasure, though it may hide a trap.",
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
        tips=("A number counts the traps in the eight cells around it.",),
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
        tips=(
            "A second number counts the treasures still buried around a cell, and a total those "
            "in its line.",
            _HUNT.tips[-1],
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
