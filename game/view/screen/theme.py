"""Themes, as data: each one's colours for every kind of terminal, and the symbols that it can show.

*Ink* is a foreground colour and *paper* a background. Both are numbers in the 256-colour palette.
A *tile* is the look of one cell. A *mark* is a flag. A *hunt* is a game whose open cells also show
a *gold number*, the treasures buried around them; a *miss* is a safe dig there that finds none.
docs/glossary.md has the game's other words.
"""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from game.view.screen.frame import BOLD, PLAIN, REVERSE, Style

BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE = range(8)


class Tier(Enum):
    """How many colours a terminal shows."""

    MANY = auto()  # 256
    EIGHT = auto()
    NONE = auto()


class Symbols(NamedTuple):
    """The characters that one kind of terminal can show. The screen draws no others but ASCII."""

    covered: str
    zero: str  # an open cell with no number, where there is no colour to show it
    turf: str  # fills a large covered tile, where there is no colour to do it
    safe: str
    treasure: str
    small_gold: str  # a hunt's gold numbers, 1 to 8, where there is room for only one character
    pips: Sequence[str]  # for rows of counters: treasure found and left, trap marked and left
    full_star: str
    empty_star: str
    arrows: Sequence[str]  # up, down, left, right
    box: Sequence[str]  # across, upright, then corners: top left, top right and the two below
    bars: str  # for a chart, lowest first
    dot: str  # separates the parts of a title
    half_blocks: bool  # whether ▀ and ▄ can be drawn


UNICODE = Symbols(
    covered="■",
    zero="·",
    turf="░",
    safe="✓",
    treasure="◆",
    small_gold="¹²³⁴⁵⁶⁷⁸",
    pips="◆◇●○",
    full_star="★",
    empty_star="☆",
    arrows="▲▼◄►",
    box="─│┌┐└┘",
    bars="▁▂▃▄▅▆▇█",
    dot="·",
    half_blocks=True,
)

# What the fonts of both the Linux console and Windows' classic console have.
CONSOLE = UNICODE._replace(
    safe="ok",
    treasure="♦",
    small_gold="abcdefgh",
    pips="♦·■·",
    full_star="*",
    empty_star="·",
    arrows="^v<>",
    bars="_░▒█",
    half_blocks=False,
)

ASCII = Symbols(
    covered="#",
    zero=".",
    turf="#",
    safe="ok",
    treasure="$",
    small_gold="abcdefgh",
    pips="$-F-",
    full_star="*",
    empty_star="-",
    arrows="^v<>",
    box="-|++++",
    bars="_.-=+*%#",
    dot="-",
    half_blocks=False,
)

_LOUD = Style(bold=True, reverse=True)


class Scenery(NamedTuple):
    """The colours of one chapter of the expedition, a series of hunts."""

    covered: Sequence[Style]  # two styles for covered cells, which alternate as on a chessboard
    land: Style  # the chapter's background on the map


class Colours(NamedTuple):
    """A theme's colours for one `Tier`. The defaults are those of a terminal with no colour."""

    tiled: bool = False  # cells paint their own paper, so the board needs no box around it
    grows: bool = True  # tiles are as large as the window allows

    # Text, which must be legible on dark and on light terminals.
    dim: Style = PLAIN
    title: Style = BOLD
    good: Style = BOLD
    bad: Style = BOLD
    gold: Style = BOLD
    wall: Style = PLAIN  # the box around the board
    selected: Style = REVERSE
    win: Style = _LOUD
    loss: Style = _LOUD

    # Covered cells. Where there are two styles, they alternate as on a chessboard.
    covered: Sequence[Style] = (PLAIN, PLAIN)
    dull: Sequence[Style] = (PLAIN, PLAIN)  # ground that can hold no treasure
    sceneries: Sequence[Scenery] = ()  # by chapter; a theme with none keeps its own ground
    note: Style = BOLD
    mark: Style = BOLD
    flag: int | None = None  # if set, a large tile draws a mark in this ink, on covered ground

    # Open cells.
    ground: Sequence[int | None] = (None, None)  # the two papers, which alternate
    dug: Sequence[Style] = (PLAIN, PLAIN)  # where a treasure was dug up
    miss_ground: int | None = None  # the paper of a miss
    numbers: Sequence[int | None] = (None,) * 8  # the inks of 1 to 8
    bold_numbers: bool = True
    finished: Mapping[int | None, int] = {}  # by paper, the ink of a number that is satisfied
    overmarked: Style = _LOUD  # a number with too many marks
    buried: Style = BOLD  # a hunt's gold number

    # What the end of a game reveals.
    right_mark: Style = BOLD
    wrong_mark: Style = BOLD
    trap: Style = PLAIN
    sprung: Style = _LOUD  # the trap that was dug
    missed: Style = BOLD  # a treasure that was not found

    # The details of the pictures on large tiles.
    dark: int | None = None
    bright: int | None = None

    cursor: Style = REVERSE  # its frame has the colour of this paper
    pressed: Style = REVERSE  # cells under a mouse button that is down
    trap_odds: Sequence[Style] = (PLAIN,)  # from the least chance of a trap to the most
    treasure_odds: Sequence[Style] = (PLAIN,)  # from the least chance of a treasure to the most

    # Proofs: the steps of a hint.
    clues: Sequence[Style] = (REVERSE,)  # for the open numbers that a sentence uses, in turn
    groups: Sequence[Style] = (REVERSE,)  # for its groups of covered cells, in turn
    reach: Style | None = None  # the covered cells that a clue touches
    cited_mark: Style = _LOUD  # a mark that a sentence mentions
    proved_trap: Style = _LOUD  # by the step on show
    known_trap: Style = BOLD  # from an earlier step
    safe: Style = _LOUD
    treasure: Style = _LOUD
    no_treasure: Style = BOLD

    # Animations.
    ripple: Style = REVERSE  # spreads over cells that open together
    glint: Style = REVERSE  # blinks on a treasure that is found
    blast: Style = REVERSE  # spreads from a trap that is dug
    confetti: Sequence[Style] = (REVERSE,)  # spreads after a win

    @property
    def is_chequered(self) -> bool:
        """Whether colour alone shows where one covered cell ends and the next begins."""
        return self.covered[0].paper != self.covered[1].paper


def _ink_on(ink: int, *papers: int, bold: bool = False) -> list[Style]:
    """Return a style with this ink for each of the papers."""
    return [Style(ink, paper, bold) for paper in papers]


def _bold(ink: int, paper: int | None = None) -> Style:
    return Style(ink, paper, bold=True)


NO_COLOUR = Colours()

# No scenery is gold, which means treasure, or grey, which is dull ground.
_GRASS = Scenery(covered=_ink_on(16, 71, 107), land=Style(231, 65))
_SCENERIES = (
    _GRASS,  # The Meadow
    Scenery(covered=_ink_on(16, 36, 72), land=Style(231, 23)),  # The Marsh
    Scenery(covered=_ink_on(16, 173, 137), land=Style(231, 95)),  # The Dunes
    Scenery(covered=_ink_on(16, 110, 74), land=Style(231, 60)),  # The Glacier
    Scenery(covered=_ink_on(231, 132, 96), land=Style(231, 238)),  # The Volcano
)

_MEADOW = Colours(
    tiled=True,
    dim=Style(244),
    title=_bold(16, 220),
    good=_bold(34),
    bad=_bold(167),
    gold=_bold(172),
    selected=_bold(231, 25),
    win=_bold(231, 28),
    loss=_bold(231, 160),
    covered=_GRASS.covered,
    dull=_ink_on(231, 241, 240),
    sceneries=_SCENERIES,
    note=_bold(16, 152),
    mark=_bold(231, 160),
    flag=160,
    ground=(230, 187),
    dug=_ink_on(178, 222, 222, bold=True),
    miss_ground=181,
    numbers=(26, 28, 160, 55, 88, 30, 16, 240),
    finished={230: 144, 187: 144, 222: 137, 181: 138},
    overmarked=_bold(231, 199),
    buried=_bold(52, 214),
    right_mark=_bold(231, 22),
    wrong_mark=_bold(231, 127),
    trap=_bold(210, 237),
    sprung=_bold(231, 196),
    missed=_bold(220, 94),
    dark=235,
    bright=231,
    cursor=_bold(231, 21),
    pressed=Style(144, 187),
    trap_odds=[*_ink_on(16, 157, 157, 218, 217, 210), *_ink_on(231, 167, 124)],
    treasure_odds=_ink_on(16, 152, 152, 228, 227, 221, 220, 214),
    clues=_ink_on(16, 117, 218, 183, 123, bold=True),
    groups=_ink_on(231, 61, 133, 30, 130, bold=True),
    reach=Style(151, 151),
    cited_mark=_bold(124, 217),
    proved_trap=_bold(231, 161),
    known_trap=_bold(210, 237),
    safe=_bold(231, 28),
    treasure=_bold(130, 226),
    no_treasure=_bold(231, 243),
    ripple=Style(22, 194),
    glint=_bold(136, 231),
    blast=_bold(52, 210),
    confetti=_ink_on(94, 227, 220, 214, 218, 159, 157),
)

# Blue against orange and yellow, and light against dark, survive every common colour blindness.
_CONTRAST = _MEADOW._replace(
    dim=PLAIN,
    title=_bold(16, 226),
    good=_bold(32),
    bad=_bold(166),
    selected=_bold(16, 226),
    win=_bold(231, 20),
    loss=_bold(16, 208),
    covered=_ink_on(231, 26, 25),
    dull=_ink_on(231, 237, 239),
    sceneries=(),
    note=_bold(16, 153),
    mark=_bold(16, 208),
    flag=None,
    ground=(231, 253),
    dug=_ink_on(136, 229, 229, bold=True),
    miss_ground=None,
    numbers=(19, 16, 124, 16, 19, 124, 16, 16),
    finished={231: 244, 253: 243, 229: 244},
    overmarked=_bold(231, 90),
    buried=_bold(16, 220),
    right_mark=_bold(16, 117),
    wrong_mark=_bold(16, 208),
    trap=_bold(231, 16),
    sprung=_bold(16, 202),
    missed=_bold(226, 16),
    dark=244,
    cursor=_bold(16, 201),
    pressed=Style(16, 250),
    trap_odds=[*_ink_on(231, 24, 60, 96), *_ink_on(16, 138, 174, 215, 208)],
    clues=_ink_on(16, 117, 219, 180, 159, bold=True),
    groups=_ink_on(231, 90, 240, 94, 54, bold=True),
    reach=Style(75, 75),
    cited_mark=_bold(208, 16),
    proved_trap=_bold(16, 208),
    known_trap=_bold(231, 16),
    safe=_bold(16, 159),
    treasure=_bold(16, 226),
    ripple=Style(16, 153),
    blast=_bold(16, 208),
)

# Among eight colours, bold gives another colour, and bold black is grey. There are no sceneries:
# every colour but green already has a meaning.
_MEADOW_IN_EIGHT = Colours(
    tiled=True,
    title=Style(BLACK, YELLOW),
    good=_bold(GREEN),
    bad=_bold(RED),
    selected=_bold(WHITE, BLUE),
    win=Style(BLACK, GREEN),
    loss=_bold(WHITE, RED),
    covered=_ink_on(BLACK, GREEN, GREEN),
    dull=_ink_on(GREEN, BLACK, BLACK),
    note=Style(BLACK, CYAN),
    mark=_bold(WHITE, RED),
    ground=(WHITE, WHITE),
    dug=_ink_on(BLACK, YELLOW, YELLOW),
    numbers=(BLUE, BLACK, RED, MAGENTA, RED, BLUE, BLACK, BLACK),
    bold_numbers=False,
    finished={WHITE: CYAN, YELLOW: GREEN},
    overmarked=_bold(WHITE, MAGENTA),
    buried=Style(YELLOW, BLACK),
    right_mark=_bold(WHITE, BLUE),
    wrong_mark=_bold(WHITE, MAGENTA),
    trap=_bold(WHITE, BLACK),
    sprung=_bold(WHITE, RED),
    missed=_bold(YELLOW, BLACK),
    dark=BLACK,
    bright=WHITE,
    cursor=_bold(WHITE, BLUE),
    pressed=Style(BLACK, CYAN),
    trap_odds=[
        *_ink_on(BLACK, GREEN, CYAN),
        *_ink_on(WHITE, MAGENTA, MAGENTA, RED, RED, bold=True),
    ],
    treasure_odds=_ink_on(BLACK, GREEN, CYAN, YELLOW, YELLOW),
    clues=_ink_on(BLACK, CYAN),
    groups=_ink_on(WHITE, MAGENTA, bold=True),
    cited_mark=Style(RED, WHITE),
    proved_trap=_bold(WHITE, RED),
    known_trap=_bold(WHITE, BLACK),
    safe=_bold(GREEN, BLACK),
    treasure=Style(BLACK, YELLOW),
    no_treasure=Style(WHITE, BLACK),
    ripple=Style(BLACK, CYAN),
    glint=Style(BLACK, WHITE),
    blast=_bold(WHITE, RED),
    confetti=_ink_on(BLACK, YELLOW, CYAN, MAGENTA),
)

_CONTRAST_IN_EIGHT = _MEADOW_IN_EIGHT._replace(
    good=BOLD,
    bad=BOLD,
    win=_bold(WHITE, BLUE),
    loss=Style(BLACK, YELLOW),
    covered=_ink_on(WHITE, BLUE, BLUE),
    dull=_ink_on(WHITE, BLACK, BLACK),
    numbers=(BLACK,) * 8,
    finished={},
    right_mark=Style(BLACK, CYAN),
    cursor=_bold(WHITE, MAGENTA),
    trap_odds=[Style(WHITE, BLUE), Style(BLACK, CYAN), Style(BLACK, YELLOW)],
    treasure_odds=[Style(WHITE, BLUE), Style(BLACK, CYAN), Style(BLACK, YELLOW)],
    safe=_bold(WHITE, BLACK),
)

_PLAIN_THEME = Colours(
    grows=False,
    good=_bold(GREEN),
    bad=Style(RED),
    wall=Style(BLUE),
    win=Style(BLACK, GREEN),
    loss=_bold(WHITE, RED),
    mark=_bold(RED),
    dug=_ink_on(BLACK, YELLOW, YELLOW),
    numbers=(CYAN, GREEN, MAGENTA, *[RED] * 5),
    bold_numbers=False,
    buried=Style(BLACK, YELLOW),
    right_mark=_bold(GREEN),
    wrong_mark=_bold(RED),
    trap=Style(RED),
    sprung=_bold(WHITE, RED),
    known_trap=Style(RED),
    trap_odds=(PLAIN, PLAIN, Style(MAGENTA), Style(RED)),
    confetti=_ink_on(BLACK, YELLOW),
)

THEMES: Mapping[str, Mapping[Tier, Colours]] = {
    "meadow": {Tier.MANY: _MEADOW, Tier.EIGHT: _MEADOW_IN_EIGHT, Tier.NONE: NO_COLOUR},
    "plain": {Tier.MANY: _PLAIN_THEME, Tier.EIGHT: _PLAIN_THEME, Tier.NONE: Colours(grows=False)},
    "contrast": {Tier.MANY: _CONTRAST, Tier.EIGHT: _CONTRAST_IN_EIGHT, Tier.NONE: NO_COLOUR},
}


class Look(NamedTuple):
    """A theme, as this terminal can show it."""

    colours: Colours
    symbols: Symbols

    @property
    def has_seams(self) -> bool:
        """Whether tiles can be drawn in half blocks, so that two may share a row of the screen."""
        return self.colours.tiled and self.symbols.half_blocks

    def in_scenery(self, chapter: int | None) -> "Look":
        """Return this look with a chapter's covered ground, if the theme has sceneries."""
        if chapter is None or not self.colours.sceneries:
            return self
        covered = self.colours.sceneries[chapter].covered
        return self._replace(colours=self.colours._replace(covered=covered))
