"""What each of the campaigns' boards is to be like."""

from typing import NamedTuple

from game.model.grid import Cell


class Plan(NamedTuple):
    title: str
    size: tuple[int, int]
    traps: int
    treasures: int
    start: Cell
    snags: int  # to aim for
    idea_turns: int  # how many turns should need the chapter's idea
    seed: int
    idea: int = 1  # the number of the chapter, and so of its idea
    steps: int = 0  # of the search


def _chapter(idea: int, steps: int, *plans: Plan) -> list[Plan]:
    return [plan._replace(idea=idea, steps=steps) for plan in plans]


# The columns are the title, size, traps, treasures, start, snags, turns with the idea, and seed.
_EXPEDITION = [
    *_chapter(
        1,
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
        2,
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
        3,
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
        4,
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
        5,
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

# The same, then the idea and the steps. Each board had the best model-labelled mark of several
# finds. Those with a * were found under another rating, so a run gives another board there.
_VOYAGE = [
    Plan("Landfall", (6, 6), 6, 7, (5, 2), 1, 3, 7007, 1, 52_000),
    Plan("Driftwood", (7, 7), 8, 9, (3, 3), 3, 3, 15956, 1, 97_000),
    Plan("Turtle Beach", (7, 7), 9, 10, (3, 2), 4, 3, 15655, 1, 35_000),
    Plan("The Hammock", (7, 7), 9, 10, (2, 3), 3, 3, 11139, 1, 75_000),
    Plan("Coconuts", (8, 8), 12, 11, (4, 3), 4, 4, 11354, 1, 52_000),
    Plan("The Sandbar", (7, 8), 10, 10, (3, 4), 5, 3, 11414, 2, 26_000),
    Plan("The Slipway", (6, 6), 5, 6, (5, 2), 2, 2, 419, 2, 66_000),  # *
    Plan("Nesting Ledges", (7, 7), 8, 9, (0, 6), 4, 3, 7101, 2, 98_000),
    Plan("Spray", (7, 7), 9, 9, (3, 0), 4, 4, 7108, 2, 89_000),
    Plan("The Sea Stack", (7, 8), 9, 9, (0, 3), 4, 3, 3054, 2, 80_000),  # *
    Plan("Smugglers' Steps", (7, 8), 10, 10, (6, 0), 5, 3, 11442, 2, 70_000),
    Plan("The Lighthouse", (8, 8), 11, 11, (3, 4), 5, 4, 7162, 2, 145_000),
    Plan("The Shallows", (8, 8), 9, 10, (4, 3), 4, 2, 514, 3, 58_000),  # *
    Plan("Parrotfish", (8, 8), 9, 11, (7, 7), 4, 3, 550, 3, 120_000),  # *
    Plan("The Lagoon", (8, 8), 10, 10, (7, 3), 4, 3, 9173, 3, 84_000),
    Plan("Pearl Beds", (8, 8), 9, 10, (2, 7), 4, 3, 531, 3, 137_000),  # *
    Plan("High Tide", (8, 8), 10, 11, (0, 4), 4, 3, 255, 3, 75_000),  # *
    Plan("The Wreck", (8, 8), 10, 10, (2, 7), 5, 3, 3085, 3, 66_000),  # *
    Plan("Two Trails", (8, 8), 9, 10, (3, 0), 6, 2, 9019, 4, 81_000),
    Plan("The Canopy", (8, 8), 10, 11, (7, 4), 6, 2, 9050, 4, 97_000),
    Plan("Twin Falls", (8, 8), 10, 11, (3, 4), 6, 2, 9249, 4, 97_000),
    Plan("The Rope Bridge", (8, 8), 10, 10, (0, 7), 6, 2, 9030, 4, 112_000),
    Plan("Orchids", (8, 9), 11, 11, (7, 0), 5, 3, 3635, 4, 43_000),  # *
    Plan("The Lost Temple", (8, 8), 10, 11, (3, 4), 6, 2, 9247, 4, 56_000),
    Plan("Falling Glass", (8, 8), 10, 10, (7, 7), 5, 2, 5466, 5, 92_000),  # *
    Plan("The Squall", (8, 8), 11, 10, (4, 0), 5, 2, 3356, 5, 131_000),  # *
    Plan("Breakers", (8, 9), 11, 12, (7, 4), 6, 3, 7267, 5, 108_000),
    Plan("Dead Reckoning", (8, 9), 11, 11, (7, 4), 6, 2, 5500, 5, 91_000),  # *
    Plan("The Eye", (9, 9), 12, 12, (4, 4), 6, 2, 5522, 5, 132_000),  # *
    Plan("The Captain's Hoard", (9, 9), 13, 13, (0, 8), 7, 2, 5555, 5, 99_000),  # *
]

PLANS = {"expedition": _EXPEDITION, "voyage": _VOYAGE}
