"""Sprites: the pictures that a large tile shows in place of a glyph, such as 3 or ⚑.

Each character of a sprite is a pixel: `#` is the ink, `o` a dark detail, `+` a bright one, `-` a
gem's facet and `.` the paper.
"""

from game.view.screen.frame import Colour, Pixels, drawings, filled
from game.view.screen.theme import Colours
from game.view.screen.tiles import Tile

Sprite = tuple[str, ...]  # its rows, from the top


def _sheet(glyphs: str, drawing: str) -> dict[str, Sprite]:
    return dict(zip(glyphs, drawings(drawing), strict=True))


# From the largest to the smallest.
SHEETS = (
    _sheet(
        "0123456789",
        """
        .###. ..##. ####. ####. ##.## ##### .###. ##### .###. .###.
        ##.## .###. ...## ...## ##.## ##... ##... ...## ##.## ##.##
        ##.## ..##. ...## ...## ##.## ####. ####. ...## ##.## ##.##
        ##.## ..##. .###. .###. ##### ...## ##.## ..##. .###. .####
        ##.## ..##. ##... ...## ...## ...## ##.## ..##. ##.## ...##
        ##.## ..##. ##... ...## ...## ...## ##.## .##.. ##.## ...##
        .###. .#### ##### ####. ...## ####. .###. .##.. .###. .###.
        """,
    ),
    _sheet(
        "⚑●✸◆✓abc",
        """
        o###### .....-+ #..#..# ..#####.. ......# ..... ##... .....
        o###### ..##-.. .#.#.#. .#+----#. .....## ..... ##... .....
        o###### .#####. ..###.. #+------# ....### .###. ####. .####
        o###### .#+###. ###+### .#######. #..###. ...## ##.## ##...
        o...... .#####. ..###.. ..#---#.. #####.. .#### ##.## ##...
        o...... .#####. .#.#.#. ...#-#... .###... ##.## ##.## ##...
        oo..... ..###.. #..#..# ....#.... ..#.... .#### ####. .####
        """,
    ),
    _sheet(
        "0123456789",
        """
        ### .#. ### ### #.# ### ### ### ### ###
        #.# ##. ..# ..# #.# #.. #.. ..# #.# #.#
        #.# .#. ### .## ### ### ### ..# ### ###
        #.# .#. #.. ..# ..# ..# #.# .#. #.# ..#
        ### ### ### ### ..# ### ### .#. ### ###
        """,
    ),
    _sheet(
        "⚑●✸◆✓!?∅abc",
        """
        o#### ...-+ #.#.# .#####. .....## ### ### .###. .##.. #... ....
        o#### .###. .###. #+----# ....##. ### ..# #..## ...#. #... .###
        o#### #+### ##+## .#---#. ##.##.. .#. .## #.#.# .###. ###. #...
        o.... ##### .###. ..#-#.. .###... ... ... ##..# #..#. #..# #...
        oo... .###. #.#.# ...#... ..#.... .#. .#. .###. .#### ###. .###
        """,
    ),
    _sheet(
        "◆",
        """
        .###.
        #+--#
        #---#
        .#-#.
        ..#..
        """,
    ),
    {"◆": ("###", "#-#", ".#.")},
)


def picture(
    glyph: str, ink: Colour, paper: Colour, colours: Colours, width: int, height: int
) -> Pixels:
    """Return a glyph's largest sprite that fits, centred."""
    pixels = filled(paper, width, height)
    sprite = _largest(glyph, width, height)
    inks = {"#": ink, "o": colours.dark, "+": colours.bright, "-": colours.facet}
    for y, row in enumerate(sprite, (height - len(sprite)) // 2):
        for x, dot in enumerate(row, (width - len(row)) // 2):
            pixels[y][x] = inks.get(dot, paper)
    return pixels


def tile_picture(tile: Tile, colours: Colours, side: int) -> Pixels | None:
    """Return a square with a tile's glyph and any gem beside it, or None if it has no sprite."""
    if not _largest(tile.glyph, side, side):
        return None
    ink, paper, *_ = tile.style
    if tile.ground is not None:
        ink, paper = paper, tile.ground
    if not draws_lead(tile, side):
        return picture(tile.glyph, ink, paper, colours, side, side)
    gem = picture("◆", tile.lead_ink or ink, paper, colours, 5, side)
    glyph = picture(tile.glyph, ink, paper, colours, side - 6, side)
    return [[*left, paper, *right] for left, right in zip(gem, glyph, strict=True)]


def two_numbers(tile: Tile, colours: Colours, side: int) -> Pixels:
    """Return a square face like a domino: the glyph, and on gold the treasures buried around."""
    ink, paper, *_ = tile.style
    dark, gold, *_ = colours.badge
    left = picture(tile.glyph, ink, paper, colours, max(3, side - 6), side)
    right = picture(str(tile.buried), dark, gold, colours, 3, side)
    gap = [paper] if side > 7 else []
    return [[*a, *gap, gold, *b, gold][:side] for a, b in zip(left, right, strict=True)]


def draws_lead(tile: Tile, width: int) -> bool:
    """Say whether a tile's picture includes what leads its text: a gem, if there is room."""
    is_beside = tile.lead == "◆" != tile.glyph and not tile.buried
    return is_beside and bool(_largest(tile.glyph, width - 6, height=width))


def _largest(glyph: str, width: int, height: int) -> Sprite:
    sprites = (sheet[glyph] for sheet in SHEETS if glyph in sheet)
    tallest = max(5, height - 2)  # a pixel to spare above and below, on all but the smallest
    return next((each for each in sprites if len(each) <= tallest and len(each[0]) <= width), ())
