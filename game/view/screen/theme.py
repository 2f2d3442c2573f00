"""Themes, as data: the colours of each at every tier, and the symbols of each character set."""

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
    pips: Sequence[str]  # treasures found and left, then traps marked and left
    full_star: str
    empty_star: str
    arrows: Sequence[str]  # up, down, left, right
    box: Sequence[str]  # across, upright, then corners: top left, top right and the two below
    bars: str  # for a chart, lowest first
    dot: str  # separates the parts of a title
    half_blocks: bool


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
    treasure="+",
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


class Colours(NamedTuple):
    """The defaults are those of a terminal with no colour. Every meaning has a glyph too."""

    tiled: bool = False  # cells paint their own paper, and so need no walls
    grows: bool = True  # tiles are as large as the window allows

    # Text, which must read on dark and on light terminals.
    dim: Style = PLAIN
    title: Style = BOLD
    good: Style = BOLD
    bad: Style = BOLD
    gold: Style = BOLD
    wall: Style = PLAIN
    selected: Style = REVERSE
    win: Style = _LOUD
    loss: Style = _LOUD

    # The board. Pairs alternate like a chessboard.
    covered: Sequence[Style] = (PLAIN, PLAIN)
    shadow: int | None = None  # under the lower edge of covered ground
    ground: Sequence[int | None] = (None, None)
    numbers: Sequence[int | None] = (None,) * 8
    dug: Sequence[Style] = (BOLD, BOLD)  # a treasure
    spent: Style = BOLD  # a dug treasure in a hunt, where bright gold means buried
    buried: Style = BOLD
    faded: Style = PLAIN  # a second number, once some of its treasures are dug
    mark: Style = BOLD
    right_mark: Style = BOLD
    wrong_mark: Style = BOLD
    trap: Style = PLAIN
    sprung: Style = _LOUD
    missed: Style = BOLD
    note: Style = BOLD
    cursor: Style = REVERSE
    pressed: Style = REVERSE
    heat: Sequence[Style] = (PLAIN,)  # from the least chance of a trap to the most
    riches: Sequence[Style] = (PLAIN,)  # and of a treasure

    # Proofs and effects.
    clues: Sequence[Style] = (REVERSE,)
    groups: Sequence[Style] = (REVERSE,)
    reach: Style | None = None  # the covered cells that a clue touches
    proved_trap: Style = _LOUD
    known_trap: Style = BOLD
    safe: Style = _LOUD
    treasure: Style = _LOUD
    no_treasure: Style = BOLD
    ripple: Style = REVERSE
    glint: Style = REVERSE
    blast: Style = REVERSE
    confetti: Sequence[Style] = (REVERSE,)


def _on(ink: int, *papers: int, bold: bool = False) -> list[Style]:
    return [Style(ink, paper, bold) for paper in papers]


def _bold(ink: int, paper: int | None = None) -> Style:
    return Style(ink, paper, bold=True)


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
    covered=(Style(107, 71), Style(71, 107)),
    shadow=65,
    ground=(230, 223),
    numbers=(26, 28, 160, 55, 88, 30, 16, 240),
    dug=_on(94, 220, 221, bold=True),
    spent=_bold(130, 229),
    buried=_bold(16, 214),
    faded=_bold(94, 222),
    mark=_bold(231, 160),
    right_mark=_bold(231, 22),
    wrong_mark=_bold(16, 208),
    trap=_bold(217, 238),
    sprung=_bold(231, 196),
    missed=_bold(220, 94),
    note=_bold(16, 186),
    cursor=_bold(231, 25),
    pressed=Style(144, 187),
    heat=[*_on(16, 157, 191, 227, 214, 209), *_on(231, 167, 131)],
    riches=[*_on(16, 145, 180, 186, 227, 221, 220, 214)],
    clues=_on(16, 117, 218, 183, 123, bold=True),
    groups=_on(231, 61, 133, 30, 130, bold=True),
    reach=Style(114, 151),
    proved_trap=_bold(231, 161),
    known_trap=_bold(217, 238),
    safe=_bold(231, 28),
    treasure=_bold(16, 226),
    no_treasure=_bold(231, 243),
    ripple=Style(22, 194),
    glint=_bold(136, 231),
    blast=_bold(52, 210),
    confetti=_on(94, 227, 220, 214, 218, 159, 157),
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
    covered=(Style(33, 19), Style(33, 25)),
    shadow=17,
    ground=(231, 253),
    numbers=(19, 16, 124, 16, 19, 124, 16, 16),
    dug=_on(16, 226, 220, bold=True),
    spent=_bold(16, 230),
    buried=_bold(16, 226),
    faded=_bold(16, 222),
    mark=_bold(16, 208),
    right_mark=_bold(16, 117),
    wrong_mark=_bold(16, 208),
    trap=_bold(231, 16),
    sprung=_bold(16, 202),
    missed=_bold(226, 16),
    note=_bold(16, 153),
    cursor=_bold(226, 16),
    pressed=Style(16, 250),
    heat=[*_on(231, 24, 60, 96), *_on(16, 138, 174, 215, 208)],
    clues=_on(16, 117, 219, 180, 159, bold=True),
    groups=_on(231, 90, 240, 94, 54, bold=True),
    reach=Style(19, 75),
    proved_trap=_bold(16, 208),
    known_trap=_bold(231, 16),
    safe=_bold(16, 159),
    ripple=Style(16, 153),
    blast=_bold(16, 208),
)

# Bold black is grey on many terminals, so it is never asked for.
_TILES_IN_EIGHT = Colours(
    tiled=True,
    title=Style(BLACK, YELLOW),
    good=_bold(GREEN),
    bad=_bold(RED),
    selected=_bold(WHITE, BLUE),
    win=Style(BLACK, GREEN),
    loss=_bold(WHITE, RED),
    covered=_on(BLACK, GREEN, GREEN),
    ground=(WHITE, WHITE),
    numbers=(BLUE, BLACK, RED, MAGENTA, RED, BLUE, BLACK, BLACK),
    dug=_on(BLACK, YELLOW, YELLOW),
    spent=Style(BLACK, WHITE),
    buried=Style(BLACK, YELLOW),
    faded=Style(RED, YELLOW),
    mark=_bold(WHITE, RED),
    right_mark=_bold(WHITE, BLUE),
    wrong_mark=_bold(WHITE, MAGENTA),
    trap=_bold(WHITE, BLACK),
    sprung=_bold(WHITE, RED),
    missed=_bold(YELLOW, BLACK),
    note=Style(BLACK, CYAN),
    cursor=_bold(WHITE, BLUE),
    pressed=Style(BLACK, CYAN),
    heat=[*_on(BLACK, GREEN, CYAN, YELLOW, YELLOW), *_on(WHITE, RED, RED, bold=True)],
    riches=_on(BLACK, GREEN, CYAN, YELLOW, YELLOW),
    clues=_on(BLACK, CYAN),
    groups=_on(WHITE, MAGENTA, bold=True),
    proved_trap=_bold(WHITE, RED),
    known_trap=_bold(WHITE, BLACK),
    safe=_bold(WHITE, BLUE),
    treasure=Style(BLACK, YELLOW),
    no_treasure=Style(WHITE, BLACK),
    ripple=Style(BLACK, CYAN),
    glint=Style(BLACK, WHITE),
    blast=_bold(WHITE, RED),
    confetti=_on(BLACK, YELLOW, CYAN, MAGENTA),
)

_CONTRAST_IN_EIGHT = _TILES_IN_EIGHT._replace(
    good=BOLD,
    bad=BOLD,
    win=_bold(WHITE, BLUE),
    loss=Style(BLACK, YELLOW),
    covered=_on(WHITE, BLUE, BLUE),
    numbers=(BLACK,) * 8,
    right_mark=Style(BLACK, CYAN),
    cursor=_bold(YELLOW, BLACK),
    heat=[Style(WHITE, BLUE), Style(BLACK, CYAN), Style(BLACK, YELLOW)],
    riches=[Style(WHITE, BLUE), Style(BLACK, CYAN), Style(BLACK, YELLOW)],
    safe=_bold(WHITE, BLACK),
)

_PLAIN = Colours(
    grows=False,
    good=_bold(GREEN),
    bad=Style(RED),
    wall=Style(BLUE),
    win=Style(BLACK, GREEN),
    loss=_bold(WHITE, RED),
    numbers=(CYAN, GREEN, MAGENTA, *[RED] * 5),
    dug=_on(BLACK, YELLOW, YELLOW),
    buried=Style(BLACK, YELLOW),
    faded=BOLD,
    mark=_bold(RED),
    right_mark=_bold(GREEN),
    wrong_mark=_bold(RED),
    trap=Style(RED),
    sprung=_bold(WHITE, RED),
    known_trap=Style(RED),
    heat=(PLAIN, PLAIN, Style(MAGENTA), Style(RED)),
    confetti=_on(BLACK, YELLOW),
)

THEMES: Mapping[str, Mapping[Tier, Colours]] = {
    "meadow": {Tier.MANY: _MEADOW, Tier.EIGHT: _TILES_IN_EIGHT, Tier.NONE: Colours()},
    "plain": {Tier.MANY: _PLAIN, Tier.EIGHT: _PLAIN, Tier.NONE: Colours(grows=False)},
    "contrast": {Tier.MANY: _CONTRAST, Tier.EIGHT: _CONTRAST_IN_EIGHT, Tier.NONE: Colours()},
}


class Look(NamedTuple):
    """A theme, as this terminal can show it."""

    colours: Colours
    symbols: Symbols

    @property
    def has_seams(self) -> bool:
        """Two rows of tiles can share a row of characters, which keeps their glyphs centred."""
        return self.colours.tiled and self.symbols.half_blocks
