"""Drawing in half blocks, where each character is two square pixels, one above the other.

A *sprite* is a small picture of a *glyph*, the main character of a cell's tile. A *gold number*
counts the treasures around a cell, and is drawn on a *badge*, a filled rectangle.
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

PIXELS_PER_ROW = 2  # a row of characters is this many pixels high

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

    `two_numbers` means that cells can have gold numbers. All digits are then drawn small enough
    for two to stand side by side.
    """
    width = size.width - _FRAME
    height = PIXELS_PER_ROW * size.height - _FRAME
    digit_width = max(_NARROWEST_DIGIT, (width - _BADGE - _GAP) // 2) if two_numbers else width
    pixels = filled(tile.style.paper, size.width, PIXELS_PER_ROW * size.height)
    inks = {sprites.INK: tile.style.ink, sprites.DARK: colours.dark, sprites.BRIGHT: colours.bright}
    digit = _largest(sprites.DIGITS, tile.glyph, digit_width, height)
    gold_digit = _largest(sprites.DIGITS, str(tile.gold_number), digit_width, height)
    if gold_digit is None:  # the gold number is 0, which has no sprite
        sprite = digit or _largest(sprites.ICONS, tile.glyph, width, height)
        if sprite is None:
            return None
        _stamp(pixels, sprite, _left_when_centred(sprite, size), inks)
        return pixels

    badge = _badge_for(gold_digit)
    badge_left = _left_when_centred(badge, size)
    if digit:
        pair_width = _width(digit) + _GAP + _width(badge)
        if pair_width < width:
            pair_width += 1  # a wider gap, where there is room for it
        left = max(1, (size.width - pair_width) // 2)
        _stamp(pixels, digit, left, inks)
        badge_left = min(left + pair_width, size.width) - _width(badge)
    _stamp(pixels, badge, badge_left, {sprites.INK: colours.gold_number.paper})
    _stamp(pixels, gold_digit, badge_left + _BADGE // 2, {sprites.INK: colours.gold_number.ink})
    return pixels


def _width(sprite: Sprite) -> int:
    return len(sprite[0])


def _badge_for(digit: Sprite) -> Sprite:
    """Return a filled rectangle that is a little larger than the digit."""
    row = sprites.INK * (_width(digit) + _BADGE)
    return (row,) * (len(digit) + _BADGE)


def _largest(sheets: Sequence[Sheet], glyph: str, width: int, height: int) -> Sprite | None:
    """Return the glyph's largest sprite that fits this many pixels, if it has one."""
    for sheet in reversed(sheets):
        sprite = sheet.get(glyph)
        if sprite and len(sprite) <= height and _width(sprite) <= width:
            return sprite
    return None


def _left_when_centred(sprite: Sprite, size: TileSize) -> int:
    return (size.width - _width(sprite)) // 2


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
