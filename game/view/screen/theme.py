"""Themes, as data: colours for each kind of terminal, and the symbols that it can show."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from game.engine.campaigns import CAMPAIGNS, Stage
from game.view.screen.frame import BOLD, PLAIN, REVERSE, Style

# A terminal has its own shades of the first eight colours. From 16 up, the palette is standard.
BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE = range(8)
_DEEP_BLACK = 16
_PURE_WHITE = 231


class Tier(Enum):
    MANY = auto()  # 256 colours
    EIGHT = auto()
    NONE = auto()


class Arrows(NamedTuple):
    up: str
    down: str
    left: str
    right: str


class BoxLines(NamedTuple):
    across: str
    upright: str
    top_left: str
    top_right: str
    bottom_left: str
    bottom_right: str


class Symbols(NamedTuple):
    """The characters that one kind of terminal can show. All other text on screen is ASCII."""

    covered: str = "■"
    zero: str = "·"  # an open cell with no number, where there is no colour to show it
    filler: str = "░"  # fills a large covered tile, where there is no colour to do it
    mark: str = "⚑"
    trap: str = "●"
    dug_trap: str = "✸"
    safe: str = "✓"
    finished: str = "✓"  # follows a number that needs nothing more, where it cannot fade
    groups: str = "▲▼§¤&@"  # name a hint's groups of cells. A letter would be taken for a note.
    treasure: str = "◆"
    no_treasure: str = "∅"
    buried: str = "◇"  # stands before a count of the treasures that are still buried
    short_badges: str = "¹²³⁴⁵⁶⁷⁸"  # such a count, where there is room for only one character
    pips: str = "◆◇●○"  # counters: a treasure found and buried, a trap marked and unmarked
    full_star: str = "★"
    empty_star: str = "☆"
    arrows: Arrows = Arrows(*"▲▼◄►")
    box: BoxLines = BoxLines(*"─│┌┐└┘")
    bars: str = "▁▂▃▄▅▆▇█"  # for a chart
    dot: str = "·"  # separates the parts of a title
    half_blocks: bool = True  # whether ▀, ▌ and their kin can be drawn


UNICODE = Symbols()

# What the fonts of both the Linux console and Windows' classic console have.
CONSOLE = Symbols(
    mark="F",
    trap="*",
    dug_trap="X",
    safe="ok",
    finished="'",
    groups="@%&=^~",
    treasure="♦",
    no_treasure="-",
    buried="+",
    short_badges="abcdefgh",
    pips="♦·■·",
    full_star="*",
    empty_star="·",
    arrows=Arrows(*"^v<>"),
    bars="_░▒█",
    half_blocks=False,
)

ASCII = CONSOLE._replace(
    covered="#",
    zero=".",
    filler="#",
    treasure="$",
    pips="$-F-",
    empty_star="-",
    box=BoxLines(*"-|++++"),
    bars="_.-=+*%#",
    dot="-",
)

_LOUD = Style(bold=True, reverse=True)


class Scenery(NamedTuple):
    """The colours of one chapter of a campaign."""

    covered: Sequence[Style]
    dull: Sequence[Style]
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

    # Covered cells. Of two styles, `shade_at` picks one, as on a chessboard.
    covered: Sequence[Style] = (PLAIN, PLAIN)
    dull: Sequence[Style] = (PLAIN, PLAIN)
    sceneries: Sequence[Scenery] = ()  # see `scenery_of`; with none, the ground never changes
    mark: Style = BOLD

    # Open cells.
    open_papers: Sequence[int | None] = (None, None)
    found_treasure: Style = PLAIN  # its ink is the gem's
    miss_paper: int | None = None
    number_inks: Sequence[int | None] = (None,) * 8  # of the numbers 1 to 8
    bold_numbers: bool = True
    finished_inks: Mapping[int | None, int] = {}  # by paper, for a number that needs nothing more
    overmarked: Style = _LOUD
    badge: Style = BOLD

    # What the end of a game reveals.
    right_mark: Style = BOLD
    wrong_mark: Style = BOLD
    trap: Style = PLAIN
    dug_trap: Style = _LOUD
    unfound_treasure: Style = BOLD
    won_treasure: Style = _LOUD

    # The edges of tall tiles, and the details of their pictures.
    edge: int | None = None
    dark: int | None = None
    bright: int | None = None
    facet: int | None = None

    cursor: Style = REVERSE  # the cursor's frame is drawn in this style's paper
    pressed: Style = REVERSE  # cells under a mouse button that is down
    trap_odds: Sequence[Style] = (PLAIN,)  # from the least chance of a trap to the most
    treasure_odds: Sequence[Style] = (PLAIN,)  # from the least chance of a treasure to the most

    # Proofs.
    clues: Sequence[Style] = (REVERSE,)  # for the numbers and lines that a sentence uses, in turn
    groups: Sequence[Style] = (REVERSE,)  # for a sentence's groups of covered cells, in turn
    touched_by_clue: Style | None = None  # covered cells beside the clues
    cited_mark: Style = _LOUD  # a mark that a sentence mentions
    proved_trap: Style = _LOUD  # by the step on show
    known_trap: Style = BOLD  # from an earlier step
    safe: Style = _LOUD
    treasure: Style = _LOUD
    no_treasure: Style = REVERSE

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
        return Style(self.title.ink, self.open_papers[shade])


def shade_at(row: int, col: int) -> int:
    return (row + col) % 2


def _ink_on(ink: int, *papers: int, bold: bool = False) -> list[Style]:
    return [Style(ink, paper, bold) for paper in papers]


def _bold(ink: int, paper: int | None = None) -> Style:
    return Style(ink, paper, bold=True)


NO_COLOUR = Colours()


def _scenery(covered: tuple[int, int], dull: int, land: int) -> Scenery:
    # Dull ground is not chequered: two dull shades read as two different states.
    dull_styles = _ink_on(_PURE_WHITE, dull, dull)
    return Scenery(_ink_on(_DEEP_BLACK, *covered), dull_styles, Style(_PURE_WHITE, land))


# No scenery is gold, which means treasure.
_GRASS = _scenery(covered=(71, 107), dull=65, land=65)
_SCENERIES = (
    _GRASS,  # The Meadow
    _scenery(covered=(36, 72), dull=23, land=23),  # The Marsh
    _scenery(covered=(173, 137), dull=95, land=95),  # The Dunes
    _scenery(covered=(110, 74), dull=60, land=60),  # The Glacier
    _scenery(covered=(132, 96), dull=241, land=238),  # The Volcano
    _scenery(covered=(149, 113), dull=101, land=101),  # Palm Cay
    _scenery(covered=(109, 145), dull=241, land=241),  # Gull Rock
    _scenery(covered=(175, 174), dull=66, land=30),  # Coral Ring
    _scenery(covered=(35, 71), dull=65, land=22),  # Fern Island
    _scenery(covered=(104, 140), dull=60, land=54),  # Storm Head
)


def scenery_of(stage: Stage) -> int:
    """Return an index into `Colours.sceneries`, which has the campaigns' chapters in turn."""
    earlier = CAMPAIGNS[: CAMPAIGNS.index(stage.campaign)]
    return sum(len(campaign.chapters) for campaign in earlier) + stage.chapter_index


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
    mark=_bold(_PURE_WHITE, 160),
    open_papers=(230, 187),
    found_treasure=_bold(166, 222),
    miss_paper=181,
    number_inks=(20, 28, 160, 91, 88, 30, _DEEP_BLACK, 240),
    finished_inks={230: 144, 187: 101, 222: 137, 181: 138},
    overmarked=_bold(_PURE_WHITE, 199),
    badge=_bold(52, 214),
    right_mark=_bold(_PURE_WHITE, 28),
    wrong_mark=_bold(_PURE_WHITE, 127),
    trap=_bold(_DEEP_BLACK, 248),
    dug_trap=_bold(_PURE_WHITE, 196),
    unfound_treasure=_bold(220, 94),
    won_treasure=_bold(130, 220),
    edge=236,
    dark=237,
    bright=_PURE_WHITE,
    facet=214,
    cursor=_bold(_PURE_WHITE, 27),
    pressed=Style(144, 187),
    trap_odds=[*_ink_on(_DEEP_BLACK, 157, 157, 218, 217, 210), *_ink_on(_PURE_WHITE, 167, 124)],
    treasure_odds=_ink_on(_DEEP_BLACK, 152, 152, 228, 227, 221, 220, 214),
    clues=_ink_on(_DEEP_BLACK, 117, 183, 218, 123, bold=True),
    groups=_ink_on(_PURE_WHITE, 61, 133, 30, 130, bold=True),
    touched_by_clue=Style(151, 151),
    cited_mark=_bold(124, 217),
    proved_trap=_bold(_PURE_WHITE, 161),
    known_trap=_bold(_DEEP_BLACK, 248),
    safe=_bold(_PURE_WHITE, 28),
    treasure=_bold(220, 94),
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
    dull=_ink_on(_PURE_WHITE, 239, 239),
    sceneries=(),
    mark=_bold(_DEEP_BLACK, 208),
    open_papers=(_PURE_WHITE, 253),
    found_treasure=_bold(130, 229),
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
    won_treasure=_bold(94, 226),
    edge=234,
    dark=235,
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
    mark=_bold(WHITE, RED),
    open_papers=(WHITE, WHITE),
    found_treasure=Style(BLACK, YELLOW),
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
    won_treasure=Style(RED, YELLOW),
    edge=BLACK,
    dark=BLACK,
    bright=WHITE,
    facet=YELLOW,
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
    found_treasure=Style(BLACK, YELLOW),
    number_inks=(CYAN, GREEN, MAGENTA, *[RED] * 5),
    bold_numbers=False,
    badge=Style(BLACK, YELLOW),
    right_mark=_bold(GREEN),
    wrong_mark=_bold(RED),
    trap=Style(RED),
    dug_trap=_bold(WHITE, RED),
    won_treasure=Style(BLACK, YELLOW),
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

    def at(self, stage: Stage | None) -> "Look":
        """Return the look with the ground of this stage's chapter."""
        if stage is None or not self.colours.sceneries:
            return self
        covered, dull, _ = self.colours.sceneries[scenery_of(stage)]
        return self._replace(colours=self.colours._replace(covered=covered, dull=dull))
