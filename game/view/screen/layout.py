"""Where each part of the game screen goes, with the largest tiles that fit the window.

There are three arrangements. In order of preference:

    with a panel         figures beside        figures above

    title                title                 title
    board  figures       board  figures        figures
    board  message       message               board
    keys                 keys                  message
                                               keys

A *tile* is the rectangle of characters that shows one cell. The *figures* are the score, counts and
clock. The *panel* is a column beside the board that holds both the figures and the message.
A *seam* is a row of the screen that two tiles share, half each.

A board that fits no arrangement scrolls. Nothing here depends on the message's text, so the board
does not jump when the message changes.
"""

from collections.abc import Iterator
from typing import NamedTuple

from game.model.grid import Cell, Grid
from game.view.screen.frame import Point, Size
from game.view.screen.theme import Look
from game.view.screen.tiles import WIDE_ENOUGH_FOR_BADGE, TileSize

# A character is about twice as high as it is wide, so these are square, or nearly.
_SQUARE_TILES = [TileSize(width=2 * height + 1, height=height) for height in (6, 5, 4, 3, 2)]
_NARROW_TWO_ROW_TILE = TileSize(width=4, height=2)
_MAX_TILE_HEIGHT_WITHOUT_PICTURES = 3  # a lone character would look lost in a taller tile
_WIDE_ONE_ROW_TILE = TileSize(width=WIDE_ENOUGH_FOR_BADGE, height=1)  # has room for two numbers
_ONE_ROW_TILE = TileSize(width=3, height=1)
_SMALLEST_TILES = [_ONE_ROW_TILE, TileSize(width=2, height=1)]

_MAX_TEXT_WIDTH = 76
_MARGINS = 2  # in all: one blank column at each side of the window
_MIN_WINDOW_WIDTH_FOR_MARGINS = 21
BAR_LINES = 2  # one for the title and one for the keys
_GAP = 2  # columns between the board and what stands beside it

MIN_PANEL_WIDTH = 29  # any narrower could not hold a message
_MAX_PANEL_WIDTH = 46
_PREFERRED_PANEL_HEIGHT = 18
_MIN_PANEL_HEIGHT = 14
_MIN_WINDOW_WIDTH_FOR_PANEL = 120  # when the board scrolls

_MIN_FIGURES_WIDTH = 13  # beside the board, with no message under them
_MAX_FIGURES_WIDTH = 30
_MIN_FIGURES_HEIGHT = 8
_MIN_WINDOW_WIDTH_FOR_ONE_LINE = 74  # for figures above the board

_MESSAGE_HEIGHT = 3  # below the board
_ROOMY_MESSAGE_HEIGHT = 5
_MAX_MESSAGE_HEIGHT = 8
_FEWEST_ROWS = 3  # the message is shortened so that a scrolling board can show this many


class Box(NamedTuple):
    """A rectangle of the screen."""

    y: int
    x: int
    height: int
    width: int

    @property
    def bottom(self) -> int:
        """The first row below the box."""
        return self.y + self.height


class Viewport(NamedTuple):
    """The measures of the part of a board that is shown, with its walls and labels."""

    tile: TileSize
    rows: int
    cols: int
    gutter: int  # columns for the row numbers
    header: int  # rows for the column numbers, whose digits stack if they do not fit across
    has_seams: bool  # tiles begin half a row down, which centres their text
    has_walls: bool  # a box goes round the board

    @property
    def seam_rows(self) -> int:
        """The extra row into which the last tiles hang, if there are seams."""
        return 1 if self.has_seams else 0

    @property
    def wall_height(self) -> int:
        return 1 if self.has_walls else 0

    @property
    def wall_width(self) -> int:
        """The columns of one side's wall, with the blank one between it and the tiles."""
        return 2 if self.has_walls else 0

    @property
    def height(self) -> int:
        return self.header + self.rows * self.tile.height + self.seam_rows + 2 * self.wall_height

    @property
    def width(self) -> int:
        return self.gutter + self.cols * self.tile.width + 2 * self.wall_width


class Layout(NamedTuple):
    """Where each part of the game screen goes."""

    viewport: Viewport
    corner: Point  # the viewport's top left
    title: Box
    figures: Box
    message: Box
    keys: Box
    figures_beside: bool = False

    @property
    def has_panel(self) -> bool:
        """Whether the message stands under the figures, beside the board."""
        return self.figures_beside and self.message.x == self.figures.x

    @property
    def tiles_corner(self) -> Point:
        """Where the first tile begins."""
        viewport = self.viewport
        y = self.corner.y + viewport.header + viewport.wall_height
        x = self.corner.x + viewport.gutter + viewport.wall_width
        return Point(y, x)

    def tile_at(self, y: int, x: int) -> Cell | None:
        """Return the row and column, within the viewport, of any tile at this screen point."""
        top, left = self.tiles_corner
        row = (y - top) // self.viewport.tile.height
        col = (x - left) // self.viewport.tile.width
        if 0 <= row < self.viewport.rows and 0 <= col < self.viewport.cols:
            return row, col
        return None

    def is_seam(self, y: int) -> bool:
        """Say whether two rows of tiles share this row of the screen, half each."""
        row_in_tile = (y - self.tiles_corner.y) % self.viewport.tile.height
        return self.viewport.has_seams and row_in_tile == 0


def text_width(window_width: int) -> int:
    """Return how wide running text is in a window of this width."""
    if window_width < _MIN_WINDOW_WIDTH_FOR_MARGINS:
        return window_width
    return min(_MAX_TEXT_WIDTH, window_width - _MARGINS)


def lay_out(grid: Grid, size: Size, look: Look, *, has_treasure_numbers: bool) -> Layout | None:
    """Return the best layout, or None if the window is too small for any of the board.

    `has_treasure_numbers` means that an open cell may count treasures as well as traps.
    """
    # Coloured tiles need no walls. Uncoloured tiles get walls if there is room.
    wall_options = [False] if look.colours.has_coloured_cells else [True, False]
    layouts = (
        layout
        for tile in _tile_sizes(look, has_treasure_numbers)
        for has_walls in wall_options
        for layout in _arrangements(_viewport(grid, tile, look, has_walls), size)
    )
    largest = next(layouts, None)
    if largest is None:
        tile = _WIDE_ONE_ROW_TILE if has_treasure_numbers else _ONE_ROW_TILE
        return _scrolling(_viewport(grid, tile, look, has_walls=False), size)
    # Prefer tiles up to one row shorter, if that makes room for a panel. Two rows is the least.
    least_height = largest.viewport.tile.height - 1
    if not largest.has_panel and least_height >= _SQUARE_TILES[-1].height:
        for layout in layouts:  # those after `largest`
            if layout.has_panel and layout.viewport.tile.height >= least_height:
                return layout
    return largest


def _tile_sizes(look: Look, has_treasure_numbers: bool) -> list[TileSize]:
    """Return the sizes of tile to try, largest first."""
    if not look.colours.has_large_tiles:
        return [_WIDE_ONE_ROW_TILE, *_SMALLEST_TILES]
    sizes = [
        size
        for size in _SQUARE_TILES
        if look.can_draw_pixels or size.height <= _MAX_TILE_HEIGHT_WITHOUT_PICTURES
    ]
    sizes.append(_NARROW_TWO_ROW_TILE)
    if has_treasure_numbers:
        sizes.append(_WIDE_ONE_ROW_TILE)
    return sizes + _SMALLEST_TILES


def _viewport(grid: Grid, tile: TileSize, look: Look, has_walls: bool) -> Viewport:
    """Return the viewport that shows the whole of a board."""
    gutter = len(str(grid.rows - 1)) + 1
    digits = len(str(grid.cols - 1))
    header = 1 if digits < tile.width else digits
    has_seams = look.can_draw_pixels and tile.height == 2
    return Viewport(tile, grid.rows, grid.cols, gutter, header, has_seams, has_walls)


def _arrangements(viewport: Viewport, size: Size) -> Iterator[Layout]:
    """Yield each arrangement in which the viewport fits the window, the best first."""
    height, width = size
    room_beside = width - viewport.width - _GAP - _MARGINS
    room_below = height - viewport.height - BAR_LINES
    panel_fits = room_beside >= MIN_PANEL_WIDTH and height - BAR_LINES >= _MIN_PANEL_HEIGHT
    if panel_fits and room_below >= 0:
        yield _with_panel(viewport, size)
    figures_fit = room_beside >= _MIN_FIGURES_WIDTH and viewport.height >= _MIN_FIGURES_HEIGHT
    if figures_fit and room_below > _MESSAGE_HEIGHT:
        yield _stacked(viewport, size, figure_lines=0)
    figure_lines = _lines_for_figures(width)
    if width >= viewport.width and room_below >= figure_lines + _MESSAGE_HEIGHT:
        yield _stacked(viewport, size, figure_lines)


def _lines_for_figures(width: int) -> int:
    return 1 if width >= _MIN_WINDOW_WIDTH_FOR_ONE_LINE else 2


def _scrolling(viewport: Viewport, size: Size) -> Layout | None:
    """Return a layout that shows part of the board, or None if there is no room for any."""
    height, width = size
    if width >= _MIN_WINDOW_WIDTH_FOR_PANEL and height - BAR_LINES >= _MIN_PANEL_HEIGHT:
        return _with_panel(_cropped(viewport, height - BAR_LINES, width - _MAX_PANEL_WIDTH), size)
    figure_lines = _lines_for_figures(width)
    usual_height = height - figure_lines - BAR_LINES - _MESSAGE_HEIGHT
    greatest_height = height - figure_lines - 1  # leaves one line of message, and no bars
    least_height = min(greatest_height, viewport.header + _FEWEST_ROWS)
    viewport = _cropped(viewport, max(usual_height, least_height), width - _MARGINS)
    if viewport.rows <= 0 or viewport.cols <= 0:
        return None
    return _stacked(viewport, size, figure_lines)


def _cropped(viewport: Viewport, height: int, width: int) -> Viewport:
    """Cut a viewport, whose tiles are one row high, down to this size."""
    rows = height - viewport.header
    cols = (width - viewport.gutter) // viewport.tile.width
    return viewport._replace(rows=min(viewport.rows, rows), cols=min(viewport.cols, cols))


class _SpareRows:
    """Rows of the screen that are left to hand out."""

    def __init__(self, rows: int) -> None:
        self.rows = max(0, rows)

    def take(self, wanted: int) -> int:
        """Hand out this many rows, or all that are left."""
        taken = min(wanted, self.rows)
        self.rows -= taken
        return taken


def _with_panel(viewport: Viewport, size: Size) -> Layout:
    """Return the layout that has the figures and the message beside the board."""
    height, width = size
    body_height = max(viewport.height, min(_PREFERRED_PANEL_HEIGHT, height - BAR_LINES))
    spare = _SpareRows(height - body_height - BAR_LINES)
    gap_above = spare.take(1)
    gap_below = spare.take(1)

    room_beside = width - viewport.width - _GAP - _MARGINS
    panel_width = min(_MAX_PANEL_WIDTH, room_beside)
    gap_beside = _GAP + min(_GAP, room_beside - panel_width)
    whole_width = viewport.width + gap_beside + panel_width

    x = (width - whole_width) // 2
    title = Box((spare.rows + 1) // 2, x, 1, whole_width)
    top = title.bottom + gap_above
    # A panel that is tall enough starts lower, to be level with the first tile.
    can_spare_rows = body_height > _MIN_PANEL_HEIGHT + 1
    inset = viewport.header + viewport.seam_rows if can_spare_rows else 0
    panel = Box(top + inset, x + viewport.width + gap_beside, body_height - inset, panel_width)
    keys = Box(panel.bottom + gap_below, x, 1, whole_width)
    corner = Point(top, x)
    return Layout(
        viewport, corner, title, figures=panel, message=panel, keys=keys, figures_beside=True
    )


def _stacked(viewport: Viewport, size: Size, figure_lines: int) -> Layout:
    """Return a layout that has the message below the board.

    The figures take `figure_lines` above the board or, with 0 lines, stand beside the board.
    """
    height, width = size
    message_lines = 1
    spare = _SpareRows(height - viewport.height - figure_lines - message_lines)
    title_lines = spare.take(1)
    key_lines = spare.take(1)
    message_lines += spare.take(_ROOMY_MESSAGE_HEIGHT - message_lines)
    gap = 1 if spare.take(2) == 2 else 0  # a blank row both above the board and below it, or none
    message_lines += spare.take(_MAX_MESSAGE_HEIGHT - _ROOMY_MESSAGE_HEIGHT)

    figures_beside = figure_lines == 0
    side_width = min(_MAX_FIGURES_WIDTH, width - viewport.width - _GAP - _MARGINS)
    middle_width = viewport.width + _GAP + side_width if figures_beside else viewport.width
    whole_width = max(middle_width, text_width(width))

    x = (width - whole_width) // 2
    title = Box(spare.rows // 2, x, title_lines, whole_width)
    top = title.bottom + figure_lines + gap
    left = (width - middle_width) // 2
    if figures_beside:
        tiles_height = viewport.height - viewport.header
        figures = Box(top + viewport.header, left + viewport.width + _GAP, tiles_height, side_width)
    else:
        figures = Box(title.bottom, x, figure_lines, whole_width)
    message = Box(top + viewport.height + gap, x, message_lines, whole_width)
    keys = Box(message.bottom, x, key_lines, whole_width)
    return Layout(viewport, Point(top, left), title, figures, message, keys, figures_beside)
