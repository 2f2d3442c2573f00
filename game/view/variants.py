"""What the view shows differently under each set of rules.

Under classic rules, an open cell counts the traps around it. In a hunt it counts the treasures too.
"""

from typing import NamedTuple

from game.model.setup import Rules


class Variant(NamedTuple):
    """The words and measures of one set of rules."""

    tags: tuple[str, ...]  # what is added to the description of a game
    how_to_read: str  # explains the numbers
    tip: str  # is shown on screen for the first few moves
    needs_template: str  # what a number still needs; its fields are words, such as "one trap"
    noted_cell_words: str  # how a cell with a pencil note is spoken
    printed_width: int  # of a cell on a printed board
    has_treasure_numbers: bool  # an open cell also counts the treasures buried around it
    counts_misses: bool  # a safe dig that finds no treasure costs points


_VARIANTS = {
    Rules.CLASSIC: Variant(
        tags=(),
        how_to_read="A number counts the traps around it.",
        tip="A number counts the traps in the eight cells around it.",
        needs_template="{traps}",
        noted_cell_words="covered and noted",
        printed_width=3,
        has_treasure_numbers=False,
        counts_misses=False,
    ),
    Rules.HUNT: Variant(
        tags=(Rules.HUNT.value,),
        how_to_read=(
            "A cell counts the traps around it, and then the treasures still buried there. "
            f"Digging an empty cell costs {Rules.HUNT.miss_points} points."
        ),
        tip="Dull ground has no treasure, though it may hide a trap.",
        needs_template="{traps} and {treasures}",
        noted_cell_words="covered and noted: no treasure here",
        printed_width=5,
        has_treasure_numbers=True,
        counts_misses=True,
    ),
}


def variant_of(rules: Rules) -> Variant:
    return _VARIANTS[rules]
