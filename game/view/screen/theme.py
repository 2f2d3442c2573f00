"""Themes, as data: each one's colours for every kind of terminal, and the symbols that it can show.

*Ink* is a foreground colour and *paper* a background. Both are numbers in the 256-colour palette.
A *tile* is the look of one cell. A *mark* is a flag. A *hunt* is a game whose open cells also show
a *treasure number*, the treasures buried around them; a *miss* is a safe dig there that finds none.
docs/glossary.md has the game's other words.
"""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from game.view.screen.frame import BOLD, PLAIN, REVERSE, Style

# A terminal has its own shades of the first eight colours. From 16 up, the palette is standard.
BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE = range(8)
_DEEP_BLACK = 16
_PURE_WHITE = 231


class Tier(Enum):
    """How many colours a terminal shows."""

    MANY = auto()  # 256
    EIGHT = auto()
    NONE = auto()


class Arrows(NamedTuple):
    up: str
    down: str
    left: str
    right: str


class BoxLines(NamedTuple):
    """The characters that draw a box."""

    across: str
    upright: str
    top_left: str
    top_right: str
    bottom_left: str
    bottom_right: str


class Pips(NamedTuple):
    """The counters that stand in a row beside the number of treasures or traps, one for each."""

    found_treasure: str
    buried_treasure: str
    marked_trap: str
    unmarked_trap: str


class Symbols(NamedTuple):
    """The characters that one kind of terminal can show. All other text on screen is ASCII."""

    covered: str
    zero: str  # an open cell with no number, where there is no colour to show it
    filler: str  # fills a large covered tile, where there is no colour to do it
    safe: str
    treasure: str
    short_badges: str  # the treasure numbers 1 to 8, where there is room for only one character
    pips: Pips
    full_star: str
    empty_star: str
    arrows: Arrows
    box: BoxLines
    bars: str  # for a chart, lowest first
    dot: str  # separates the parts of a title
    half_blocks: bool  # whether ▀ and ▄ can be drawn


UNICODE = Symbols(
    covered="■",
    zero="·",
    filler="░",
    safe="✓",
    treasure="◆",
    short_badges="¹²³⁴⁵⁶⁷⁸",
    pips=Pips(*"◆◇●○"),
    full_star="★",
    empty_star="☆",
    arrows=Arrows(*"▲▼◄►"),
    box=BoxLines(*"─│┌┐└┘"),
    bars="▁▂▃▄▅▆▇█",
    dot="·",
    half_blocks=True,
)

# What the fonts of both the Linux console and Windows' classic console have.
CONSOLE = UNICODE._replace(
    safe="ok",
    treasure="♦",
    short_badges="abcdefgh",
    pips=Pips(*"♦·■·"),
    full_star="*",
    empty_star="·",
    arrows=Arrows(*"^v<>"),
    bars="_░▒█",
    half_blocks=False,
)

ASCII = Symbols(
    covered="#",
    zero=".",
    filler="#",
    safe="ok",
    treasure="$",
    short_badges="abcdefgh",
    pips=Pips(*"$-F-"),
    full_star="*",
    empty_star="-",
    arrows=Arrows(*"^v<>"),
    box=BoxLines(*"-|++++"),
    bars="_.-=+*%#",
    dot="-",
    half_blocks=False,
)

_LOUD = Style(bold=True, reverse=True)


class Scenery(NamedTuple):
    """The colours of one chapter of the expedition, a series of hunts."""

    covered: Sequence[Style]  # two styles for covered cells, which alternate as on a chessboard
    dull: Sequence[Style]  # the same, darker, for those that can hold no treasure
    land: Style  # the chapter's background on the map


class Colours(NamedTuple):
    """A theme's colours for one `Tier`. The defaults are those of a terminal with no colour."""

    has_coloured_cells: bool = False  # each cell has a paper, so the board needs no box around it
    has_large_tiles: bool = True  # tiles are as large as the window allows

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
    large_mark_ink: int | None = None  # if set, large marks are in this ink, on covered ground

    # Open cells.
    open_papers: Sequence[int | None] = (None, None)  # they alternate too
    dug_treasure: Sequence[Style] = (PLAIN, PLAIN)  # a cell where a treasure was found
    miss_paper: int | None = None
    number_inks: Sequence[int | None] = (None,) * 8  # of the numbers 1 to 8
    bold_numbers: bool = True
    finished_inks: Mapping[int | None, int] = {}  # by paper, for a number that needs nothing more
    overmarked: Style = _LOUD  # a number with too many marks
    badge: Style = BOLD  # the patch that shows a treasure number

    # What the end of a game reveals.
    right_mark: Style = BOLD
    wrong_mark: Style = BOLD
    trap: Style = PLAIN
    dug_trap: Style = _LOUD
    unfound_treasure: Style = BOLD

    # The details of the pictures on large tiles.
    dark: int | None = None
    bright: int | None = None

    cursor: Style = REVERSE  # the cursor's frame is drawn in this style's paper
    pressed: Style = REVERSE  # cells under a mouse button that is down
    trap_odds: Sequence[Style] = (PLAIN,)  # from the least chance of a trap to the most
    treasure_odds: Sequence[Style] = (PLAIN,)  # from the least chance of a treasure to the most

    # Proofs: the steps of a hint.
    clues: Sequence[Style] = (REVERSE,)  # for the open numbers that a sentence uses, in turn
    groups: Sequence[Style] = (REVERSE,)  # for a sentence's groups of covered cells, in turn
    touched_by_clue: Style | None = None  # covered cells beside the clues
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

    def text_on_open(self, shade: int = 0) -> Style:
        """Return the style of ordinary text on an open cell's paper. `shade` is 0 or 1."""
        return Style(self.title.ink, self.open_papers[shade])

    def text_on_gold(self, shade: int = 0) -> Style:
        """Return the style of text on a gold tile. `shade` is 0 or 1."""
        golds = (self.title.paper, self.dug_treasure[0].paper)
        return self.title._replace(paper=golds[shade])


def shade_at(row: int, col: int) -> int:
    """Return 0 or 1: which of two shades a tile has, when they alternate as on a chessboard."""
    return (row + col) % 2


def _ink_on(ink: int, *papers: int, bold: bool = False) -> list[Style]:
    """Return a style with this ink for each of the papers."""
    return [Style(ink, paper, bold) for paper in papers]


def _bold(ink: int, paper: int | None = None) -> Style:
    return Style(ink, paper, bold=True)


NO_COLOUR = Colours()


def _scenery(covered: tuple[int, int], dull: tuple[int, int], land: int) -> Scenery:
    """Return the scenery that has these papers."""
    return Scenery(
        _ink_on(_DEEP_BLACK, *covered), _ink_on(_PURE_WHITE, *dull), Style(_PURE_WHITE, land)
    )


# No scenery is gold, which means treasure.
_GRASS = _scenery(covered=(71, 107), dull=(65, 101), land=65)
_SCENERIES = (
    _GRASS,  # The Meadow
    _scenery(covered=(36, 72), dull=(29, 65), land=23),  # The Marsh
    _scenery(covered=(173, 137), dull=(95, 59), land=95),  # The Dunes
    _scenery(covered=(110, 74), dull=(60, 67), land=60),  # The Glacier
    _scenery(covered=(132, 96), dull=(240, 242), land=238),  # The Volcano
)

_MEADOW = Colours(
    has_coloured_cells=True,
    dim=Style(244),
    title=_bold(_DEEP_BLACK, 220),
    good=_bold(34),
    bad=_bold(167),
    gold=_bold(172),
    selected=_bold(_PURE_WHITE, 25),
    win=_bold(_PURE_WHITE, 28),
    loss=_bold(_PURE_WHITE, 160),
    covered=_GRASS.covered,
    dull=_GRASS.dull,
    sceneries=_SCENERIES,
    note=_bold(_DEEP_BLACK, 152),
    mark=_bold(_PURE_WHITE, 160),
    large_mark_ink=160,
    open_papers=(230, 187),
    dug_treasure=_ink_on(178, 222, 222, bold=True),
    miss_paper=181,
    number_inks=(26, 28, 160, 55, 88, 30, _DEEP_BLACK, 240),
    finished_inks={230: 144, 187: 101, 222: 137, 181: 138},
    overmarked=_bold(_PURE_WHITE, 199),
    badge=_bold(52, 214),
    right_mark=_bold(_PURE_WHITE, 22),
    wrong_mark=_bold(_PURE_WHITE, 127),
    trap=_bold(210, 237),
    dug_trap=_bold(_PURE_WHITE, 196),
    unfound_treasure=_bold(220, 94),
    dark=235,
    bright=_PURE_WHITE,
    cursor=_bold(_PURE_WHITE, 27),
    pressed=Style(144, 187),
    trap_odds=[*_ink_on(_DEEP_BLACK, 157, 157, 218, 217, 210), *_ink_on(_PURE_WHITE, 167, 124)],
    treasure_odds=_ink_on(_DEEP_BLACK, 152, 152, 228, 227, 221, 220, 214),
    clues=_ink_on(_DEEP_BLACK, 117, 218, 183, 123, bold=True),
    groups=_ink_on(_PURE_WHITE, 61, 133, 30, 130, bold=True),
    touched_by_clue=Style(151, 151),
    cited_mark=_bold(124, 217),
    proved_trap=_bold(_PURE_WHITE, 161),
    known_trap=_bold(210, 237),
    safe=_bold(_PURE_WHITE, 28),
    treasure=_bold(226, 94),
    no_treasure=_bold(_PURE_WHITE, 243),
    ripple=Style(22, 194),
    glint=_bold(136, _PURE_WHITE),
    blast=_bold(52, 210),
    confetti=_ink_on(94, 227, 220, 214, 218, 159, 157),
)

# This theme sets blue against orange and yellow, and light against dark, because those contrasts
# can be seen with every common kind of colour blindness.
_CONTRAST = _MEADOW._replace(
    dim=PLAIN,
    title=_bold(_DEEP_BLACK, 226),
    good=_bold(32),
    bad=_bold(166),
    selected=_bold(_DEEP_BLACK, 226),
    win=_bold(_PURE_WHITE, 20),
    loss=_bold(_DEEP_BLACK, 208),
    covered=_ink_on(_PURE_WHITE, 26, 25),
    dull=_ink_on(_PURE_WHITE, 237, 239),
    sceneries=(),
    note=_bold(_DEEP_BLACK, 153),
    mark=_bold(_DEEP_BLACK, 208),
    large_mark_ink=None,
    open_papers=(_PURE_WHITE, 253),
    dug_treasure=_ink_on(136, 229, 229, bold=True),
    miss_paper=None,
    number_inks=(19, _DEEP_BLACK, 124, _DEEP_BLACK, 19, 124, _DEEP_BLACK, _DEEP_BLACK),
    finished_inks={_PURE_WHITE: 244, 253: 243, 229: 244},
    overmarked=_bold(_PURE_WHITE, 90),
    badge=_bold(_DEEP_BLACK, 220),
    right_mark=_bold(_DEEP_BLACK, 117),
    wrong_mark=_bold(_DEEP_BLACK, 208),
    trap=_bold(_PURE_WHITE, _DEEP_BLACK),
    dug_trap=_bold(_DEEP_BLACK, 202),
    unfound_treasure=_bold(226, _DEEP_BLACK),
    dark=244,
    cursor=_bold(_DEEP_BLACK, 201),
    pressed=Style(_DEEP_BLACK, 250),
    trap_odds=[*_ink_on(_PURE_WHITE, 24, 60, 96), *_ink_on(_DEEP_BLACK, 138, 174, 215, 208)],
    clues=_ink_on(_DEEP_BLACK, 117, 219, 180, 159, bold=True),
    groups=_ink_on(_PURE_WHITE, 90, 240, 94, 54, bold=True),
    touched_by_clue=Style(75, 75),
    cited_mark=_bold(208, _DEEP_BLACK),
    proved_trap=_bold(_DEEP_BLACK, 208),
    known_trap=_bold(_PURE_WHITE, _DEEP_BLACK),
    safe=_bold(_DEEP_BLACK, 159),
    treasure=_bold(_DEEP_BLACK, 226),
    ripple=Style(_DEEP_BLACK, 153),
    blast=_bold(_DEEP_BLACK, 208),
)

# With eight colours, bold changes an ink's colour: bold black is grey. There are no sceneries,
# because every colour but green already has a meaning.
_MEADOW_IN_EIGHT = Colours(
    has_coloured_cells=True,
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
    open_papers=(WHITE, WHITE),
    dug_treasure=_ink_on(BLACK, YELLOW, YELLOW),
    number_inks=(BLUE, BLACK, RED, MAGENTA, RED, BLUE, BLACK, BLACK),
    bold_numbers=False,
    finished_inks={WHITE: CYAN, YELLOW: GREEN},
    overmarked=_bold(WHITE, MAGENTA),
    badge=Style(YELLOW, BLACK),
    right_mark=_bold(WHITE, BLUE),
    wrong_mark=_bold(WHITE, MAGENTA),
    trap=_bold(WHITE, BLACK),
    dug_trap=_bold(WHITE, RED),
    unfound_treasure=_bold(YELLOW, BLACK),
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
    number_inks=(BLACK,) * 8,
    finished_inks={},
    right_mark=Style(BLACK, CYAN),
    cursor=_bold(WHITE, MAGENTA),
    trap_odds=[Style(WHITE, BLUE), Style(BLACK, CYAN), Style(BLACK, YELLOW)],
    treasure_odds=[Style(WHITE, BLUE), Style(BLACK, CYAN), Style(BLACK, YELLOW)],
    safe=_bold(WHITE, BLACK),
)

_PLAIN_THEME = Colours(
    has_large_tiles=False,
    good=_bold(GREEN),
    bad=Style(RED),
    wall=Style(BLUE),
    win=Style(BLACK, GREEN),
    loss=_bold(WHITE, RED),
    mark=_bold(RED),
    dug_treasure=_ink_on(BLACK, YELLOW, YELLOW),
    number_inks=(CYAN, GREEN, MAGENTA, *[RED] * 5),
    bold_numbers=False,
    badge=Style(BLACK, YELLOW),
    right_mark=_bold(GREEN),
    wrong_mark=_bold(RED),
    trap=Style(RED),
    dug_trap=_bold(WHITE, RED),
    known_trap=Style(RED),
    trap_odds=(PLAIN, PLAIN, Style(MAGENTA), Style(RED)),
    confetti=_ink_on(BLACK, YELLOW),
)

THEMES: Mapping[str, Mapping[Tier, Colours]] = {
    "meadow": {Tier.MANY: _MEADOW, Tier.EIGHT: _MEADOW_IN_EIGHT, Tier.NONE: NO_COLOUR},
    "plain": {
        Tier.MANY: _PLAIN_THEME,
        Tier.EIGHT: _PLAIN_THEME,
        Tier.NONE: Colours(has_large_tiles=False),
    },
    "contrast": {Tier.MANY: _CONTRAST, Tier.EIGHT: _CONTRAST_IN_EIGHT, Tier.NONE: NO_COLOUR},
}


class Look(NamedTuple):
    """A theme, as this terminal can show it."""

    colours: Colours
    symbols: Symbols

    @property
    def can_draw_pixels(self) -> bool:
        """Whether the upper and lower halves of a character can be given different colours."""
        return self.colours.has_coloured_cells and self.symbols.half_blocks

    def in_scenery(self, chapter: int | None) -> "Look":
        """Return this look with a chapter's colours for covered cells, if the theme has any."""
        if chapter is None or not self.colours.sceneries:
            return self
        scenery = self.colours.sceneries[chapter]
        colours = self.colours._replace(covered=scenery.covered, dull=scenery.dull)
        return self._replace(colours=colours)
