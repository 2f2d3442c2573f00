"""Drawing in half blocks, where each character is two square pixels, one above the other.

A *sprite* is a small picture of a *glyph*, the main character of a cell's tile. A *gold number*,
`tile.buried`, counts the treasures around a cell, and is drawn on a *badge*, a filled rectangle.
*Ink* is a foreground colour, and *paper* a background.
"""

from collections import Counter
from collections.abc import Sequence

from game.view.screen import sprites
from game.view.screen.frame import Style, StyledText
from game.view.screen.sprites import Sheet, Sprite
from game.view.screen.theme import Colours
from game.view.screen.tiles import Tile, TileSize

Colour = int | None  # None is the terminal's background
Pixels = list[list[Colour]]  # rows, from the top

# The character to draw, given whether its upper half and its lower half are in the ink.
_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}

_FRAME = 2  # pixels of a tile's width, and of its height, that are kept clear for the cursor
_BADGE = 2  # pixels that a gold number's badge adds to its width, and to its height
_NARROWEST_DIGIT = 3
_GAP = 1  # pixels between a number and the badge beside it


def filled(colour: Colour, width: int, height: int) -> Pixels:
    return [[colour] * width for _ in range(height)]


def framed(pixels: Pixels, colour: Colour) -> Pixels:
    """Return a copy of a picture with its outermost pixels in this colour."""
    edge = [colour] * len(pixels[0])
    return [edge, *([colour, *row[1:-1], colour] for row in pixels[1:-1]), edge]


def picture_of(tile: Tile, size: TileSize, colours: Colours, two_numbers: bool) -> Pixels | None:
    """Return a large tile's picture, or None if it has no gold number and no glyph with a sprite.

    With `two_numbers`, all digits are small enough for two to stand side by side.
    """
    width = size.width - _FRAME
    height = 2 * size.height - _FRAME
    digit_width = max(_NARROWEST_DIGIT, (width - _BADGE - _GAP) // 2) if two_numbers else width
    pixels = filled(tile.style.paper, size.width, 2 * size.height)
    inks = {sprites.INK: tile.style.ink, sprites.DARK: colours.dark, sprites.BRIGHT: colours.bright}
    sprite = _largest(sprites.DIGITS, tile.glyph, digit_width, height)
    gold = _largest(sprites.DIGITS, str(tile.buried), digit_width, height)
    if gold:
        badge = (sprites.INK * (len(gold[0]) + _BADGE),) * (len(gold) + _BADGE)
        badge_left = _left_when_centred(badge, size)
        if sprite:
            pair_width = len(sprite[0]) + _GAP + len(badge[0])
            if pair_width < width:
                pair_width += 1  # a wider gap, where there is room for it
            left = max(1, (size.width - pair_width) // 2)
            _stamp(pixels, sprite, left, inks)
            badge_left = min(left + pair_width, size.width) - len(badge[0])
        _stamp(pixels, badge, badge_left, {sprites.INK: colours.buried.paper})
        _stamp(pixels, gold, badge_left + _BADGE // 2, {sprites.INK: colours.buried.ink})
        return pixels
    sprite = sprite or _largest(sprites.ICONS, tile.glyph, width, height)
    if sprite is None:
        return None
    _stamp(pixels, sprite, _left_when_centred(sprite, size), inks)
    return pixels


def _largest(sheets: Sequence[Sheet], glyph: str, width: int, height: int) -> Sprite | None:
    """Return the glyph's largest sprite that fits this many pixels, if it has one."""
    for sheet in reversed(sheets):
        sprite = sheet.get(glyph)
        if sprite and len(sprite) <= height and len(sprite[0]) <= width:
            return sprite
    return None


def _left_when_centred(sprite: Sprite, size: TileSize) -> int:
    return (size.width - len(sprite[0])) // 2


def _stamp(pixels: Pixels, sprite: Sprite, left: int, inks: dict[str, Colour]) -> None:
    """Draw a sprite into `pixels`, half way down. `inks` gives a colour for each kind of dot."""
    top = (len(pixels) - len(sprite) + 1) // 2
    for y, row in enumerate(sprite, top):
        for x, dot in enumerate(row, left):
            if dot in inks:
                pixels[y][x] = inks[dot]


def as_lines(pixels: Pixels) -> list[list[StyledText]]:
    """Return the lines of half blocks that show a picture, whose height must be even."""
    return [_line(upper, lower) for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)]


def _line(upper: Sequence[Colour], lower: Sequence[Colour]) -> list[StyledText]:
    """Return two rows of pixels in few pieces. A piece can have two colours: ink and paper."""
    pieces = []
    start = 0
    for x in range(len(upper)):
        if len({*upper[start : x + 1], *lower[start : x + 1]}) > 2:
            pieces.append(_piece(upper[start:x], lower[start:x]))
            start = x
    pieces.append(_piece(upper[start:], lower[start:]))
    return pieces


def _piece(upper: Sequence[Colour], lower: Sequence[Colour]) -> StyledText:
    """Return the half blocks for two rows of pixels that have at most two colours."""
    counts = Counter([*upper, *lower])
    # A tie always goes the same way, since a terminal has only so many pairs of ink and paper.
    commonest = max(counts, key=lambda colour: (counts[colour], colour or 0))
    paper = None if None in counts else commonest  # the terminal's background cannot be an ink
    ink = next((colour for colour in counts if colour != paper), None)
    halves = zip(upper, lower, strict=True)
    text = "".join(_BLOCKS[top != paper, bottom != paper] for top, bottom in halves)
    return StyledText(text, Style(ink, paper))
