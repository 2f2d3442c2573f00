"""Where the board and its panel go, with the largest tiles that fit between the two bars.

The *panel* holds the figures and the message. It stands beside the board, or else below it. A board
that fits neither way scrolls. Nothing here depends on the message, so the board never jumps.
"""

from collections.abc import Iterator
from typing import NamedTuple

from game.model.grid import Cell, Grid
from game.model.setup import Rules
from game.view.screen.frame import Box, Point, Size
from game.view.screen.painter import LEAST_PICTURE_HEIGHT
from game.view.screen.theme import Look
from game.view.screen.tiles import TileSize

# A character is about twice as high as it is wide, so these are nearly square.
_EDGED_SIZES = [(14, 6), (12, 5), (10, 4), (8, 3), (7, 3), (6, 2), (5, 2)]
_FLAT_SIZES = [(7, 3), (5, 2)]  # with no pictures, a lone character is lost in a taller tile
_SNUG_WIDTH = 5  # for tiles this wide, the panel and the gaps are squeezed; wider ones give way

_BAR_LINES = 2
_GAP = 2  # columns between the board and the panel
_MAX_TEXT_WIDTH = 76
_PANEL_WIDTHS = (20, 29, 46)  # the least, the least beside large tiles, and the most
_PANEL_HEIGHTS = (14, 18)  # beside the board: the least, and the height that is centred
_MOST_PANEL_ROWS_BELOW = 9
_WIDTH_TO_SCROLL_BESIDE_PANEL = 120
_FEWEST_ROWS = 3  # the panel is shortened so that a scrolling board can show this many


class Viewport(NamedTuple):
    """The measures of the part of a board that is shown, with what stands round it."""

    tile: TileSize
    rows: int
    cols: int
    gutter: int  # columns for the rows' labels
    header: int  # rows for the columns' labels, whose digits stack if they do not fit across
    rim: int  # 1 if there is a row above the tiles, for a wall or for their top edge
    wall: int  # 1 if a box goes round the board. Each side has a blank column within it.
    totals: Size  # for a survey's totals: rows above the columns' labels, and columns on the right

    @property
    def head(self) -> int:
        """The rows above the first tile."""
        return self.totals[0] + self.header + self.rim

    @property
    def height(self) -> int:
        # Within walls, the blank last row of the lowest tiles is the wall's.
        foot = self.wall if self.tile.height == 1 else 0
        return self.head + self.rows * self.tile.height + foot

    @property
    def width(self) -> int:
        return self.gutter + self.cols * self.tile.width + 4 * self.wall + self.totals[1]


class Layout(NamedTuple):
    viewport: Viewport
    corner: Point  # the viewport's top left
    panel: Box
    panel_is_beside: bool

    @property
    def tiles_corner(self) -> Point:
        viewport = self.viewport
        y = self.corner.y + viewport.head
        return Point(y, self.corner.x + viewport.gutter + 2 * viewport.wall)

    def tile_at(self, y: int, x: int) -> Cell | None:
        """Return the row and column, within the viewport, of any tile at this screen point."""
        top, left = self.tiles_corner
        row = (y - top) // self.viewport.tile.height
        col = (x - left) // self.viewport.tile.width
        if 0 <= row < self.viewport.rows and 0 <= col < self.viewport.cols:
            return row, col
        return None


def lay_out(grid: Grid, rules: Rules, size: Size, look: Look) -> Layout | None:
    """Return None if the window is too small for any of the board."""
    height, width = size
    body = height - _BAR_LINES
    rows_below = 4 if width >= _MAX_TEXT_WIDTH else 5  # three of message, and the figures
    for viewport in _viewports(grid, rules, look):
        is_snug = viewport.tile.width <= _SNUG_WIDTH
        least_panel, gap_above = (_PANEL_WIDTHS[0], 0) if is_snug else (_PANEL_WIDTHS[1], 1)
        has_room_beside = viewport.width + _GAP + least_panel + 2 <= width
        if has_room_beside and body >= max(viewport.height + gap_above, _PANEL_HEIGHTS[0]):
            return _beside(viewport, size)
        may_stack = is_snug or width < _MAX_TEXT_WIDTH
        if may_stack and viewport.width <= width and viewport.height + rows_below <= body:
            return _below(viewport, size)

    tile = TileSize(4 if rules.counts_treasure else 3, 1)
    viewport = _viewport(grid, rules, tile)
    if rules.has_lines:  # a line is hard to read in part, so the message gives way
        for whole in (viewport, _viewport(grid, rules, TileSize(3, 1))):
            if whole.width <= width and whole.height + 2 <= body:
                return _below(whole, size)
    if width >= _WIDTH_TO_SCROLL_BESIDE_PANEL and body >= _PANEL_HEIGHTS[0]:
        return _beside(_cropped(viewport, body, width - _PANEL_WIDTHS[-1]), size)
    least_height = min(body - 1, viewport.header + _FEWEST_ROWS)
    viewport = _cropped(viewport, max(body - rows_below, least_height), width - 2)
    return _below(viewport, size) if viewport.rows > 0 and viewport.cols > 0 else None


def _viewports(grid: Grid, rules: Rules, look: Look) -> Iterator[Viewport]:
    """Yield the ways to show a whole board, from the largest."""
    colours = look.colours
    tiles = []
    if colours.has_large_tiles:
        sizes = _EDGED_SIZES if look.can_draw_pixels else _FLAT_SIZES
        tiles += [TileSize(*size) for size in sizes]
    if rules.counts_treasure or not colours.has_large_tiles:
        tiles.append(TileSize(4, 1))
    tiles.append(TileSize(3, 1))
    if not rules.has_lines:  # totals this close would run together
        tiles.append(TileSize(2, 1))
    for tile in tiles:
        bare = _viewport(grid, rules, tile)
        if not colours.has_coloured_cells:
            yield bare._replace(rim=1, wall=1)
        elif look.can_draw_pixels and tile.height > 1:
            yield bare._replace(rim=1, gutter=bare.gutter + 1 - tile.width % 2)
        if not (look.can_draw_pixels and tile.width > _SNUG_WIDTH):
            yield bare


def _viewport(grid: Grid, rules: Rules, tile: TileSize) -> Viewport:
    gutter = len(str(grid.rows - 1)) + 1
    digits = len(str(grid.cols - 1))
    header = 1 if digits < tile.width else digits
    totals = (0, 0)
    if rules.has_lines:
        totals = (3, 7) if tile.height >= LEAST_PICTURE_HEIGHT else (1, 4)
    return Viewport(tile, grid.rows, grid.cols, gutter, header, rim=0, wall=0, totals=totals)


def _cropped(viewport: Viewport, height: int, width: int) -> Viewport:
    """Cut a viewport, whose tiles are one row high, down to this size."""
    frame = viewport._replace(rows=0, cols=0)
    rows = min(viewport.rows, height - frame.height)
    cols = min(viewport.cols, (width - frame.width) // viewport.tile.width)
    return viewport._replace(rows=rows, cols=cols)


def _beside(viewport: Viewport, size: Size) -> Layout:
    height, width = size
    body = height - _BAR_LINES
    room = width - viewport.width - _GAP - 2
    panel_width = min(_PANEL_WIDTHS[-1], room)
    gap = _GAP + min(_GAP, room - panel_width)
    x = (width - viewport.width - gap - panel_width) // 2
    y = 1 + max(0, body - max(viewport.height, _PANEL_HEIGHTS[-1]) + 1) // 2
    # Where there is room, the panel begins about level with the tiles, and is clear of the keys.
    inset = 1 if body > _PANEL_HEIGHTS[-1] else 0
    top = y + inset * (viewport.header + viewport.rim)
    panel = Box(top, x + viewport.width + gap, height - 1 - inset - top, panel_width)
    return Layout(viewport, Point(y, x), panel, panel_is_beside=True)


def _below(viewport: Viewport, size: Size) -> Layout:
    height, width = size
    spare = height - _BAR_LINES - viewport.height
    gap = 1 if spare > 6 else 0
    y = 1 + max(0, spare - gap - _MOST_PANEL_ROWS_BELOW + 1) // 2
    top = y + viewport.height + gap
    margins = 2 if width > 20 else 0
    panel_width = max(viewport.width, min(_MAX_TEXT_WIDTH, width - margins))
    panel = Box(top, (width - panel_width) // 2, height - 1 - top, panel_width)
    return Layout(viewport, Point(y, (width - viewport.width) // 2), panel, panel_is_beside=False)
