"""The words for each set of rules. The facts are the properties of `Rules`."""

from typing import NamedTuple

from game.model.setup import Rules


class Variant(NamedTuple):
    tags: tuple[str, ...]  # added to the name of a game; the usual rules go without saying
    summary: str  # in the menu
    how_to_read: str
    tip: str  # on screen, for a newcomer's first moves
    dig: str  # what the key that digs is for
    plain_note: str  # what a plain pencil note means
    # A small board for help, a row and its caption at a time. As in print, 1+1 is a trap and a
    # treasure. A colon is dull ground, and =1 is the row's total.
    example: dict[str, str]
    needs_template: str = "{traps} and {treasures}"
    noted_cell_words: str = "covered and noted: no treasure here"
    printed_width: int = 5
    has_treasure_numbers: bool = True
    counts_misses: bool = True


_HUNT = Variant(
    tags=("hunt",),
    summary="A second number counts the treasures nearby. Find them by logic.",
    how_to_read=(
        "A cell counts the traps around it, and then the treasures still buried there. "
        f"Digging an empty cell costs {Rules.HUNT.miss_points} points."
    ),
    tip="Dull ground has no treasure, though it may hide a trap.",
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
        tip="A number counts the traps in the eight cells around it.",
        dig="dig; on a number with all its marks, dig around it",
        plain_note="a suspicion",
        example={
            "Each 1 here touches one trap.": "0 1 1 1",
            "The 1s on the left touch only the mark: a trap.": "0 1 F #",
            "Now every 1 has its trap, so the rest is safe.": "0 1 1 #",
        },
        needs_template="{traps}",
        noted_cell_words="covered and noted",
        printed_width=3,
        has_treasure_numbers=False,
        counts_misses=False,
    ),
    Rules.HUNT: _HUNT,
    Rules.SURVEY: _HUNT._replace(
        tags=("survey",),
        summary="A hunt all over the map: some rows and columns count their treasures.",
        how_to_read=(
            f"{_HUNT.how_to_read} A total in the margin counts the treasures still buried in its "
            "row or column."
        ),
        tip="A total in the margin counts the treasures left in its row or column.",
        example={
            "Dull ground has no treasure.": "0 1 : #",
            "The last row still has one,": "0 1 F #",
            "and one cell left for it. Dig there.": "0 1 : # =1",
        },
    ),
}


def variant_of(rules: Rules) -> Variant:
    return _VARIANTS[rules]
