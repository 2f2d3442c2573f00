"""A position as an RGB image, drawn with the tiles and colours of the game's own screen."""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from game.model.position import Face, Position
from game.view.screen.aids import Aids, aids_at
from game.view.screen.pixels import PIXELS_PER_ROW, Colour, Pixels, filled, picture_of
from game.view.screen.theme import THEMES, UNICODE, Look, Tier
from game.view.screen.tiles import TileSize, tile_of

Image = NDArray[np.uint8]  # height x width x 3

# The theme in its 256-colour form, with Unicode symbols.
_LOOK = Look(THEMES["meadow"][Tier.MANY], UNICODE)
_TILE_PIXELS = 16  # a tile's width and height, before the image is enlarged
_TILE_SIZE = TileSize(_TILE_PIXELS, _TILE_PIXELS // 2)  # a character is two pixels high
_MOST_ENLARGED_PIXELS = 512  # enlarging a small image never makes a side longer than this

# A terminal's colours 16 to 231 are a cube of six levels each of red, green and blue.
# Colours 232 to 255 are greys. The theme uses none below 16.
_FIRST_IN_CUBE = 16
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_GREY_LEVELS = range(8, 248, 10)
_PALETTE = [
    *product(_CUBE_LEVELS, repeat=3),
    *((level, level, level) for level in _GREY_LEVELS),
]
_RGB: dict[Colour, tuple[int, ...]] = dict(enumerate(_PALETTE, _FIRST_IN_CUBE))


def image_of(position: Position) -> Image:
    """Return a new image of the position's cells, with no labels or score around them."""
    grid = position.grid
    is_hunt = position.rules.counts_treasure
    strips = []
    for row in range(grid.rows):
        tiles = [
            _tile_image(position.face(index), aids_at(position, index), (row + col) % 2, is_hunt)
            for col, index in enumerate(grid.row(row))
        ]
        strips.append(np.hstack(tiles))
    image = np.vstack(strips)
    zoom = max(1, _MOST_ENLARGED_PIXELS // (_TILE_PIXELS * max(grid.rows, grid.cols)))
    return image.repeat(zoom, axis=0).repeat(zoom, axis=1)


@cache
def _tile_image(face: Face, aids: Aids, parity: int, is_hunt: bool) -> Image:
    """Return the image of one cell.

    `face` is what the cell shows, and `aids` is what the screen adds to help the player. `parity`
    is 0 or 1, alternating as on a chessboard. In a hunt, an open cell shows two numbers.
    """
    tile = tile_of(face, _LOOK, _TILE_SIZE.width, parity, is_hunt, aids)
    pixels = picture_of(tile, _TILE_SIZE, _LOOK.colours, has_treasure_numbers=is_hunt)
    if pixels is None:  # the tile has no picture, so it is all background
        pixels = filled(tile.style.paper, _TILE_PIXELS, _TILE_PIXELS)
    if tile.badge:  # the patch that shows a hunt's treasure number
        _draw_badge(pixels, tile.treasure_number)
    return np.array([[_RGB[colour] for colour in row] for row in pixels], np.uint8)


def _draw_badge(pixels: Pixels, treasures: int) -> None:
    """Draw a gold strip along the foot of a tile, with a dark bar for each treasure."""
    ink = _LOOK.colours.badge.ink
    paper = _LOOK.colours.badge.paper
    strip = [paper, ink] * treasures + [paper]
    strip = strip[:_TILE_PIXELS]
    left = (_TILE_PIXELS - len(strip)) // 2
    for row in pixels[-PIXELS_PER_ROW:]:
        row[left : left + len(strip)] = strip
