"""The names and chapters of the expedition, a series of fifty boards that come with the game.

Each board is a *hunt*: its open cells show two numbers, the traps and the treasures around them.
The hunts are numbered from 1, and each chapter of ten teaches a new way of reasoning.
"""

from collections.abc import Mapping
from typing import NamedTuple

NAME_PREFIX = "expedition"  # the boards are named expedition01, expedition02 and so on
HUNTS_PER_CHAPTER = 10


class Chapter(NamedTuple):
    name: str
    idea: str  # what it teaches, in one sentence for the player


CHAPTERS = (
    Chapter("The Meadow", "Compare two treasure numbers that touch the same cells."),
    Chapter("The Marsh", "Work out the traps too: where a trap is, no treasure can be."),
    Chapter(
        "The Dunes",
        "If a cell's two numbers use up all its neighbours, a safe neighbour is treasure.",
    ),
    Chapter(
        "The Glacier", "Count the traps and treasures left: two numbers may have to share one."
    ),
    Chapter("The Volcano", "Follow a chain: suppose one thing, and see which number breaks."),
)

HUNT_NUMBERS = range(1, len(CHAPTERS) * HUNTS_PER_CHAPTER + 1)


def hunt_name(number: int) -> str:
    """Return the name of the shipped board of a hunt, counting from 1."""
    return f"{NAME_PREFIX}{number:02}"


_NUMBER_BY_NAME = {hunt_name(number): number for number in HUNT_NUMBERS}


def hunt_number(name: str | None) -> int | None:
    """Return the number of the hunt whose board has this name, or None for any other name."""
    return _NUMBER_BY_NAME.get(name or "")


def ends_chapter(number: int) -> bool:
    """Return whether a hunt is the last of its chapter."""
    return number % HUNTS_PER_CHAPTER == 0


def chapter_index(number: int) -> int:
    """Return the index in `CHAPTERS` of the chapter that a hunt is in."""
    return (number - 1) // HUNTS_PER_CHAPTER


def next_hunt(stars: Mapping[int, int]) -> int:
    """Return the first hunt not yet won or, if all are won, the first with the fewest stars.

    `stars` maps the number of each hunt that is won to its rating, from 1 to 3.
    """
    return min(HUNT_NUMBERS, key=lambda number: stars.get(number, 0))
