"""What each of the expedition's fifty hunts is to be like."""

from enum import IntEnum
from typing import NamedTuple

from game.model.grid import Cell


class Idea(IntEnum):
    """A way of thinking. Each chapter brings one, and needs none of those that come after it."""

    GOLD = 1  # the treasure numbers alone, one or two at a time
    ROOM = 2  # where a trap is, no treasure can be
    FULL_GROUND = 3  # a cell's two numbers leave no room for an empty cell
    COUNT = 4  # the treasures or traps that are left on the whole board
    CHAIN = 5  # three numbers or more together


class Plan(NamedTuple):
    title: str
    size: tuple[int, int]
    traps: int
    treasures: int
    start: Cell
    snags: int  # at least so many
    idea_turns: int  # at least so many turns need the chapter's idea
    seed: int
    idea: Idea = Idea.GOLD
    steps: int = 0  # of the search


def _chapter(idea: Idea, steps: int, *plans: Plan) -> list[Plan]:
    return [plan._replace(idea=idea, steps=steps) for plan in plans]


# The columns are the title, size, traps, treasures, start, snags, turns with the idea, and seed.
PLANS = [
    *_chapter(
        Idea.GOLD,
        12_000,
        Plan("The Garden Gate", (4, 5), 2, 4, (0, 0), 1, 0, 1),
        Plan("Clover", (5, 5), 3, 4, (4, 2), 0, 0, 2),
        Plan("The Stile", (4, 6), 3, 5, (0, 3), 1, 0, 3),
        Plan("Molehills", (5, 5), 3, 4, (2, 0), 1, 0, 4),
        Plan("The Orchard", (5, 6), 4, 5, (4, 5), 1, 0, 5),
        Plan("Haystacks", (6, 6), 4, 6, (0, 2), 2, 0, 6),
        Plan("The Beehives", (6, 6), 4, 6, (5, 0), 2, 0, 7),
        Plan("Long Grass", (5, 7), 5, 6, (2, 6), 2, 0, 8),
        Plan("The Old Oak", (6, 6), 5, 7, (2, 3), 2, 0, 9),
        Plan("The Far Hedge", (7, 7), 6, 9, (6, 3), 3, 0, 10),
    ),
    *_chapter(
        Idea.ROOM,
        30_000,
        Plan("Wet Boots", (6, 6), 5, 5, (2, 0), 1, 1, 11),
        Plan("The Reeds", (5, 7), 5, 6, (4, 3), 1, 2, 12),
        Plan("Stepping Stones", (6, 6), 5, 6, (3, 5), 1, 2, 13),
        Plan("Heron Pool", (6, 6), 6, 6, (0, 5), 1, 2, 14),
        Plan("The Sunken Punt", (6, 7), 6, 7, (5, 3), 2, 2, 15),
        Plan("Eel Traps", (6, 7), 7, 7, (2, 0), 2, 2, 16),
        Plan("Marsh Lights", (7, 7), 7, 7, (3, 3), 2, 2, 17),
        Plan("The Peat Cutting", (7, 7), 8, 8, (6, 6), 2, 3, 18),
        Plan("Fog", (7, 7), 8, 8, (0, 3), 2, 3, 19),
        Plan("The Causeway", (7, 8), 8, 9, (3, 0), 3, 3, 20),
    ),
    *_chapter(
        Idea.FULL_GROUND,
        70_000,
        Plan("First Sand", (8, 8), 8, 8, (0, 0), 2, 1, 21),
        Plan("The Dry Well", (8, 8), 9, 9, (7, 3), 2, 1, 22),
        Plan("Camel Tracks", (8, 8), 10, 10, (3, 7), 2, 1, 23),
        Plan("The Oasis", (8, 8), 10, 10, (4, 4), 2, 2, 24),
        Plan("Mirage", (8, 8), 10, 10, (7, 7), 2, 2, 25),
        Plan("The Salt Pan", (8, 8), 10, 10, (0, 4), 2, 2, 26),
        Plan("Scorpion Rock", (8, 8), 10, 10, (4, 0), 3, 2, 27),
        Plan("The Buried Gate", (8, 8), 10, 10, (1, 6), 3, 2, 28),
        Plan("Sandstorm", (8, 8), 10, 10, (7, 0), 3, 2, 29),
        Plan("The Great Dune", (8, 8), 10, 10, (3, 2), 3, 2, 30),
    ),
    *_chapter(
        Idea.COUNT,
        60_000,
        Plan("The Snow Line", (8, 8), 10, 10, (7, 4), 3, 1, 31),
        Plan("Meltwater", (8, 8), 10, 10, (0, 7), 3, 1, 32),
        Plan("The Moraine", (8, 8), 10, 10, (3, 0), 3, 1, 33),
        Plan("Blue Ice", (8, 8), 10, 10, (0, 3), 3, 1, 34),
        Plan("The Frozen Lake", (8, 8), 10, 10, (3, 3), 3, 1, 35),
        Plan("Crevasses", (8, 8), 10, 10, (7, 7), 3, 1, 36),
        Plan("The Snow Bridge", (8, 8), 10, 10, (4, 7), 4, 1, 37),
        Plan("Whiteout", (8, 8), 10, 10, (0, 0), 4, 1, 38),
        Plan("The Icefall", (8, 8), 10, 10, (6, 2), 4, 1, 39),
        Plan("The High Pass", (8, 8), 10, 10, (7, 0), 4, 1, 40),
    ),
    *_chapter(
        Idea.CHAIN,
        50_000,
        Plan("Ash Fields", (8, 8), 10, 10, (0, 4), 4, 1, 41),
        Plan("Hot Springs", (8, 8), 10, 10, (7, 2), 4, 1, 42),
        Plan("Brimstone", (8, 8), 10, 10, (4, 7), 4, 1, 43),
        Plan("The Lava Tube", (8, 8), 10, 10, (2, 0), 4, 1, 44),
        Plan("Black Glass", (8, 8), 10, 10, (7, 3), 4, 1, 45),
        Plan("The Vents", (9, 9), 12, 12, (4, 4), 4, 1, 46),
        Plan("Cinder Cone", (9, 9), 12, 12, (0, 8), 4, 1, 47),
        Plan("The Rim", (9, 9), 12, 12, (4, 0), 4, 1, 48),
        Plan("The Crater", (9, 9), 12, 12, (8, 4), 5, 1, 49),
        Plan("The Heart of the Mountain", (10, 10), 15, 15, (0, 5), 5, 1, 50),
    ),
]
