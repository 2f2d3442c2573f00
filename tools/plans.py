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
    climax: str = ""  # the tricks of a survey's last turn that needs the idea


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

# The same, then the idea, the steps and the climax. Each seed is the one, of several, whose board
# had the best model-labelled mark when played blind.
_VOYAGE = [
    Plan("Landfall", (6, 6), 6, 7, (0, 5), 3, 3, 70257, 1, 34_000, "L1:N1"),
    Plan("Driftwood", (7, 7), 8, 9, (0, 6), 5, 4, 50705, 1, 56_000, "N1:L1"),
    Plan("Turtle Beach", (7, 7), 9, 10, (3, 0), 6, 4, 88382, 1, 79_000, "L1:N1 leap"),
    Plan("The Hammock", (7, 7), 9, 10, (4, 6), 6, 4, 62524, 1, 92_000, "N1:L1 leap"),
    Plan("Coconuts", (7, 8), 11, 11, (2, 4), 7, 4, 41024, 1, 46_000, "L2:N2 leap"),
    Plan("The Sandbar", (8, 8), 13, 12, (3, 2), 8, 5, 99492, 1, 98_000, "L2:N2"),
    Plan("The Slipway", (7, 7), 9, 9, (0, 3), 5, 3, 35174, 2, 128_000, "L2:N1 leap"),
    Plan("Nesting Ledges", (7, 7), 10, 10, (2, 0), 6, 3, 91581, 2, 81_000, "N2:L1"),
    Plan("Spray", (7, 8), 10, 11, (2, 4), 7, 3, 18041, 2, 103_000, "L3:N2 leap"),
    Plan("The Sea Stack", (7, 8), 12, 11, (0, 2), 7, 3, 98012, 2, 126_000, "N2:L1 leap"),
    Plan("Smugglers' Steps", (8, 8), 11, 12, (2, 5), 8, 4, 58403, 2, 97_000, "L3:N1 leap"),
    Plan("The Lighthouse", (8, 8), 11, 12, (3, 4), 9, 4, 42525, 2, 83_000, "L2:N1"),
    Plan("The Shallows", (8, 8), 10, 11, (4, 4), 7, 2, 60210, 3, 84_000, "N2:X1"),
    Plan("Parrotfish", (8, 8), 12, 11, (3, 0), 8, 3, 20714, 3, 75_000, "N2:X2"),
    Plan("The Lagoon", (8, 8), 12, 12, (3, 3), 8, 3, 86054, 3, 44_000, "N2:X1 leap"),
    Plan("Pearl Beds", (8, 8), 13, 12, (2, 3), 9, 3, 29381, 3, 85_000, "N3:X1"),
    Plan("High Tide", (8, 8), 13, 12, (5, 4), 9, 3, 27764, 3, 65_000, "X2:N2 N2:X1"),
    Plan("The Wreck", (8, 8), 14, 13, (5, 5), 10, 3, 19274, 3, 108_000, "N2:X2 leap"),
    Plan("Two Trails", (8, 8), 10, 11, (2, 5), 8, 2, 62064, 4, 67_000, "L2:N1+N1 leap"),
    Plan("The Canopy", (8, 8), 10, 12, (4, 7), 9, 2, 34400, 4, 129_000, "L2+N1:N2 leap"),
    Plan("Twin Falls", (8, 8), 13, 12, (4, 4), 9, 3, 46104, 4, 57_000, "L3:N1+N1 leap"),
    Plan("The Rope Bridge", (8, 8), 13, 12, (4, 4), 9, 3, 59206, 4, 46_000, "L1+L1:N2 leap"),
    Plan("Orchids", (8, 9), 14, 13, (2, 5), 10, 3, 21307, 4, 87_000, "N3:L1+L1"),
    Plan("The Lost Temple", (8, 9), 14, 13, (5, 4), 10, 3, 24079, 4, 27_000, "L1+N1:N2 leap"),
    Plan("Falling Glass", (8, 8), 12, 11, (0, 2), 8, 2, 94398, 5, 65_000, "R1:N1"),
    Plan("The Squall", (8, 8), 12, 12, (2, 2), 9, 2, 85155, 5, 68_000, "R1 leap"),
    Plan("Breakers", (8, 9), 11, 13, (3, 5), 10, 2, 86985, 5, 80_000, "R0 leap"),
    Plan("Dead Reckoning", (8, 9), 13, 13, (3, 3), 10, 3, 43915, 5, 106_000, "R2 leap"),
    Plan("The Eye", (9, 9), 15, 14, (6, 4), 11, 3, 56100, 5, 53_000, "R1:L1 leap"),
    Plan("The Captain's Hoard", (9, 9), 16, 15, (6, 8), 12, 3, 26967, 5, 111_000, "L2:R1 leap"),
]

PLANS = {"expedition": _EXPEDITION, "voyage": _VOYAGE}
