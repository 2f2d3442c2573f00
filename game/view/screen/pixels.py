"""Drawing in half blocks, where each character is two square pixels, one above the other.

A *sprite* is a small picture of a *glyph*, the main character of a cell's tile.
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

_FRAME = 1  # pixels at each edge of a tile that are kept clear for the cursor


def filled(colour: Colour, width: int, height: int) -> Pixels:
    return [[colour] * width for _ in range(height)]


def framed(pixels: Pixels, colour: Colour) -> Pixels:
    """Return a copy of a picture with its outermost pixels in this colour."""
    edge = [colour] * len(pixels[0])
    return [edge, *([colour, *row[1:-1], colour] for row in pixels[1:-1]), edge]


def picture_of(
    tile: Tile, size: TileSize, colours: Colours, *, has_treasure_numbers: bool
) -> Pixels | None:
    """Return a large tile's picture, or None if it has no badge and no glyph with a sprite.

    Under some rules an open cell also has a *treasure number*, which is shown on a *badge*. The
    caller draws the badge in the last row of characters. With `has_treasure_numbers` every digit is
    small enough to leave that row free, so that digits are the same size with or without a badge.
    """
    height = PIXELS_PER_ROW * size.height
    height_above_badge = height - PIXELS_PER_ROW
    room_across = size.width - 2 * _FRAME
    room_down = height - 2 * _FRAME
    room_for_digit = height_above_badge - _FRAME if has_treasure_numbers else room_down
    digit = _largest(sprites.DIGITS, tile.glyph, room_across, room_for_digit)
    sprite = digit or _largest(sprites.ICONS, tile.glyph, room_across, room_down)
    pixels = filled(tile.style.paper, size.width, height)
    if sprite is None:
        return pixels if tile.badge else None
    inks = {sprites.INK: tile.style.ink, sprites.DARK: colours.dark, sprites.BRIGHT: colours.bright}
    _stamp_centred(pixels[:height_above_badge] if tile.badge else pixels, sprite, inks)
    return pixels


def _width(sprite: Sprite) -> int:
    return len(sprite[0])


def _largest(sheets: Sequence[Sheet], glyph: str, width: int, height: int) -> Sprite | None:
    """Return the glyph's largest sprite that fits this many pixels, if it has one."""
    for sheet in reversed(sheets):
        sprite = sheet.get(glyph)
        if sprite and len(sprite) <= height and _width(sprite) <= width:
            return sprite
    return None


def _stamp_centred(pixels: Pixels, sprite: Sprite, inks: dict[str, Colour]) -> None:
    """Draw a sprite into the middle of these rows. `inks` gives a colour for each kind of dot."""
    top = max(_FRAME, (len(pixels) - len(sprite)) // 2)
    left = (len(pixels[0]) - _width(sprite)) // 2
    for y, row in enumerate(sprite, top):
        for x, dot in enumerate(row, left):
            if dot in inks:
                pixels[y][x] = inks[dot]


def as_lines(pixels: Pixels) -> list[list[StyledText]]:
    """Return the lines of half blocks that show a picture, whose height must be even."""
    return [_line(upper, lower) for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)]


def line_with_text(pixels: Pixels, row: int, left: int, text: StyledText) -> list[StyledText]:
    """Return one of a picture's lines, with text written over it from column `left`."""
    upper = pixels[PIXELS_PER_ROW * row]
    lower = pixels[PIXELS_PER_ROW * row + 1]
    right = left + len(text.text)
    return [*_line(upper[:left], lower[:left]), text, *_line(upper[right:], lower[right:])]


def _line(upper: Sequence[Colour], lower: Sequence[Colour]) -> list[StyledText]:
    """Return two rows of pixels as one line, cut into pieces of at most two colours each."""
    if not upper:
        return []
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
    # Curses has few colour pairs. A tie goes to the higher colour number, so that the same two
    # colours do not use up a second pair with the ink and the paper swapped.
    commonest = max(counts, key=lambda colour: (counts[colour], colour or 0))
    paper = None if None in counts else commonest  # the terminal's background cannot be an ink
    ink = next((colour for colour in counts if colour != paper), None)
    halves = zip(upper, lower, strict=True)
    text = "".join(_BLOCKS[top != paper, bottom != paper] for top, bottom in halves)
    return StyledText(text, Style(ink, paper))
