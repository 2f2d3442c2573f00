"""A position as an RGB image, drawn with the tiles and colours of the game's own screen."""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from game.model.position import Position
from game.view.screen.frame import Colour, Style, filled
from game.view.screen.sprites import tile_picture
from game.view.screen.theme import THEMES, UNICODE, Look, Tier
from game.view.screen.tiles import Tile, aids_at, face_tile

Image = NDArray[np.uint8]  # height x width x 3

_LOOK = Look(THEMES["meadow"][Tier.MANY], UNICODE)
_TILE_PIXELS = 16  # a tile's width and height, before the image is enlarged
_MOST_ENLARGED_PIXELS = 512

# A terminal's colours 16 to 231 are a cube of red, green and blue, and the rest are greys.
_CUBE = product((0, 95, 135, 175, 215, 255), repeat=3)
_GREYS = ((level, level, level) for level in range(8, 248, 10))
_RGB: dict[Colour, tuple[int, ...]] = dict(enumerate([*_CUBE, *_GREYS], 16))


def image_of(position: Position) -> Image:
    """Return a new image of the cells. A survey has one more column and row, for its totals."""
    grid = position.grid
    rows = [[_cell_tile(position, index) for index in grid.row(row)] for row in range(grid.rows)]
    if position.rules.has_lines:
        totals = position.line_totals
        for row, tiles in enumerate(rows):
            tiles.append(_total_tile(totals.get(("row", row))))
        rows.append([_total_tile(totals.get(("col", col))) for col in range(grid.cols + 1)])
    image = np.vstack([np.hstack([_tile_image(tile) for tile in tiles]) for tiles in rows])
    zoom = max(1, _MOST_ENLARGED_PIXELS // max(image.shape))
    return image.repeat(zoom, axis=0).repeat(zoom, axis=1)


def _cell_tile(position: Position, index: int) -> Tile:
    aids = aids_at(position, index)._replace(won=False)  # the last frame keeps its numbers
    return face_tile(position.face(index), _LOOK, position.rules, aids)


def _total_tile(total: int | None) -> Tile:
    colours = _LOOK.colours
    style = Style(colours.badge.paper if total else colours.dim.ink, colours.edge)
    if total == 10:  # no sprite has two digits, so a badge counts them
        return Tile("", style, buried=total)
    return Tile("", style, "" if total is None else str(total))


@cache
def _tile_image(tile: Tile) -> Image:
    side = _TILE_PIXELS - 1
    face = tile_picture(tile, _LOOK.colours, side) or filled(tile.style.paper, side, side)
    if tile.buried:  # a gold strip along the foot, with a dark dot for each treasure
        ink, gold, *_ = _LOOK.colours.badge
        face[-3:] = filled(gold, side, 3)
        for count in range(tile.buried):
            face[-2 + count // 7][1 + 2 * (count % 7)] = ink
    edge = _LOOK.colours.edge
    pixels = [[*row, edge] for row in face] + filled(edge, _TILE_PIXELS, 1)
    return np.array([[_RGB[colour] for colour in row] for row in pixels], np.uint8)
