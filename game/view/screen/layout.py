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

A board that fits no arrangement scrolls. Nothing here depends on the message, so the board
does not jump when that changes.
"""

from collections.abc import Iterator
from typing import NamedTuple

from game.model.grid import Cell, Grid
from game.view.screen.frame import Size
from game.view.screen.theme import Look
from game.view.screen.tiles import WIDE_ENOUGH_FOR_GOLD, TileSize

# A character is about twice as high as it is wide, so these are square, or nearly.
_SQUARE_TILES = [TileSize(2 * height + 1, height) for height in range(6, 1, -1)]
_MAX_TILE_HEIGHT_WITHOUT_PICTURES = 3  # a lone character would look lost in a taller tile
_NARROWEST_FOR_TWO_LARGE_DIGITS = 13
_WIDE_ONE_ROW_TILE = TileSize(WIDE_ENOUGH_FOR_GOLD, 1)  # fits a cell that shows two numbers
_SMALLEST_TILES = [TileSize(3, 1), TileSize(2, 1)]

_MAX_TEXT_WIDTH = 76
_MARGINS = 2  # a blank column at each side of the window
_MIN_WINDOW_WIDTH_FOR_MARGINS = 21
_BARS = 2  # lines for the title and the keys
_GAP = 2  # columns between the board and what stands beside it

PANEL_WIDTH = 30  # the least width of a panel: any narrower could not hold a message
_MAX_PANEL_WIDTH = 46
_PREFERRED_PANEL_HEIGHT = 18
_MIN_PANEL_HEIGHT = 14
_MIN_WINDOW_WIDTH_FOR_PANEL = 120  # when the board scrolls

_MIN_FIGURES_WIDTH = 13  # beside the board, with no message under them
_MIN_FIGURES_HEIGHT = 8
_MIN_WINDOW_WIDTH_FOR_ONE_LINE = 74  # for figures above the board

_MESSAGE_HEIGHT = 3  # below the board
_ROOMY_MESSAGE_HEIGHT = 5
_MAX_MESSAGE_HEIGHT = 8
_FEWEST_ROWS = 3  # of a scrolling board: the message shrinks before these do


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
    seam: int  # 1 if tiles begin half a row down, which centres their text; otherwise 0
    wall: int  # 1 if a box goes round the board, taking a row or two columns on each side; else 0

    @property
    def height(self) -> int:
        return self.header + self.rows * self.tile.height + self.seam + 2 * self.wall

    @property
    def width(self) -> int:
        return self.gutter + self.cols * self.tile.width + 4 * self.wall


class Layout(NamedTuple):
    """Where each part of the game screen goes."""

    viewport: Viewport
    corner: tuple[int, int]  # the viewport's top left, on screen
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
    def origin(self) -> tuple[int, int]:
        """The row and column of the screen where the first tile begins."""
        viewport = self.viewport
        y, x = self.corner
        return y + viewport.header + viewport.wall, x + viewport.gutter + 2 * viewport.wall

    def shown_at(self, y: int, x: int) -> Cell | None:
        """Return the cell at this point of the screen, counting from the first one shown."""
        top, left = self.origin
        row = (y - top) // self.viewport.tile.height
        col = (x - left) // self.viewport.tile.width
        if 0 <= row < self.viewport.rows and 0 <= col < self.viewport.cols:
            return row, col
        return None

    def is_seam(self, y: int) -> bool:
        """Say whether two rows of tiles share this row of the screen, half each."""
        top, _ = self.origin
        return self.viewport.seam > 0 and (y - top) % self.viewport.tile.height == 0


def text_width(window_width: int) -> int:
    """Return how wide running text is in a window of this width."""
    if window_width < _MIN_WINDOW_WIDTH_FOR_MARGINS:
        return window_width
    return min(_MAX_TEXT_WIDTH, window_width - _MARGINS)


def lay_out(grid: Grid, size: Size, look: Look, two_numbers: bool) -> Layout | None:
    """Return the best layout, or None if the window is too small for any of the board.

    `two_numbers` means that an open cell may show a count of treasures beside its count of traps.
    """
    # Coloured tiles need no wall. Others get one if it fits.
    walls = (0,) if look.colours.tiled else (1, 0)
    fitting = (
        layout
        for tile in _tile_sizes(look, two_numbers)
        for wall in walls
        for layout in _arrangements(_viewport(grid, tile, look, wall), size)
    )
    largest = next(fitting, None)
    if largest is None:
        tile = _WIDE_ONE_ROW_TILE if two_numbers else _SMALLEST_TILES[0]
        return _scrolling(_viewport(grid, tile, look, wall=0), size)
    if largest.has_panel:
        return largest
    # Large tiles give up one size, if that makes room for the message beside the board.
    one_size_less = largest.viewport.tile.height - 1
    if one_size_less >= _SQUARE_TILES[-1].height:
        for layout in fitting:  # the generator goes on from the one after `largest`
            if layout.has_panel and layout.viewport.tile.height >= one_size_less:
                return layout
    return largest


def _tile_sizes(look: Look, two_numbers: bool) -> list[TileSize]:
    """Return the sizes of tile to try, largest first."""
    if not look.colours.grows:
        return [_WIDE_ONE_ROW_TILE, *_SMALLEST_TILES]
    sizes = [*_SQUARE_TILES, TileSize(4, 2)]
    if not look.has_seams:  # there are no half blocks in which to draw pictures
        sizes = [size for size in sizes if size.height <= _MAX_TILE_HEIGHT_WITHOUT_PICTURES]
    if two_numbers:
        # Two large digits side by side need a wide tile, or they read as one number.
        large = [size for size in sizes if size.height > _MAX_TILE_HEIGHT_WITHOUT_PICTURES]
        sizes = [size for size in sizes if size not in large]
        large += [TileSize(width + 2, height) for width, height in large]
        sizes += [size for size in large if size.width >= _NARROWEST_FOR_TWO_LARGE_DIGITS]
        sizes.append(_WIDE_ONE_ROW_TILE)
        sizes.sort(key=lambda size: (size.height, size.width), reverse=True)
    return sizes + _SMALLEST_TILES


def _viewport(grid: Grid, tile: TileSize, look: Look, wall: int) -> Viewport:
    """Return the viewport that shows the whole of a board."""
    gutter = len(str(grid.rows - 1)) + 1
    digits = len(str(grid.cols - 1))
    header = 1 if digits < tile.width else digits
    seam = 1 if look.has_seams and tile.height == 2 else 0
    return Viewport(tile, grid.rows, grid.cols, gutter, header, seam, wall)


def _arrangements(viewport: Viewport, size: Size) -> Iterator[Layout]:
    """Yield each arrangement in which the viewport fits the window, the best first."""
    height, width = size
    # This allows for one margin only. The tests with `>` below ask for one more column, or row.
    room_beside = width - viewport.width - _GAP - 1
    room_below = height - viewport.height - _BARS
    if room_beside >= PANEL_WIDTH and room_below >= 0 and height - _BARS >= _MIN_PANEL_HEIGHT:
        yield _with_panel(viewport, size)
    figures_fit_beside = room_beside > _MIN_FIGURES_WIDTH and viewport.height >= _MIN_FIGURES_HEIGHT
    if figures_fit_beside and room_below > _MESSAGE_HEIGHT:
        yield _stacked(viewport, size, figure_lines=0)
    figure_lines = _lines_for_figures(width)
    if width >= viewport.width and room_below >= figure_lines + _MESSAGE_HEIGHT:
        yield _stacked(viewport, size, figure_lines)


def _lines_for_figures(width: int) -> int:
    return 1 if width >= _MIN_WINDOW_WIDTH_FOR_ONE_LINE else 2


def _scrolling(viewport: Viewport, size: Size) -> Layout | None:
    """Return a layout that shows part of the board, or None if there is no room for any."""
    height, width = size
    if width >= _MIN_WINDOW_WIDTH_FOR_PANEL and height - _BARS >= _MIN_PANEL_HEIGHT:
        return _with_panel(_cropped(viewport, height - _BARS, width - _MAX_PANEL_WIDTH), size)
    figure_lines = _lines_for_figures(width)
    # These three are heights for the board.
    comfortable = height - figure_lines - _BARS - _MESSAGE_HEIGHT
    most = height - figure_lines - 1  # leaves one line of message, and no bars
    least = min(most, viewport.header + _FEWEST_ROWS)
    viewport = _cropped(viewport, max(comfortable, least), width - _MARGINS)
    if viewport.rows <= 0 or viewport.cols <= 0:
        return None
    return _stacked(viewport, size, figure_lines)


def _cropped(viewport: Viewport, height: int, width: int) -> Viewport:
    """Cut a viewport, whose tiles are one row high, down to this size."""
    rows = height - viewport.header
    cols = (width - viewport.gutter) // viewport.tile.width
    return viewport._replace(rows=min(viewport.rows, rows), cols=min(viewport.cols, cols))


class _Spare:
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
    body_height = max(viewport.height, min(_PREFERRED_PANEL_HEIGHT, height - _BARS))
    spare = _Spare(height - body_height - _BARS)
    gap_above = spare.take(1)
    gap_below = spare.take(1)

    room_beside = width - viewport.width - _GAP - _MARGINS
    panel_width = min(_MAX_PANEL_WIDTH, room_beside)
    gap_beside = _GAP + min(_GAP, room_beside - panel_width)
    whole_width = viewport.width + gap_beside + panel_width

    x = (width - whole_width) // 2
    title = Box((spare.rows + 1) // 2, x, 1, whole_width)
    top = title.bottom + gap_above
    # If it can spare the rows, the panel begins level with the first tile.
    inset = viewport.header + viewport.seam if body_height > _MIN_PANEL_HEIGHT + 1 else 0
    panel = Box(top + inset, x + viewport.width + gap_beside, body_height - inset, panel_width)
    keys = Box(panel.bottom + gap_below, x, 1, whole_width)
    return Layout(viewport, (top, x), title, panel, panel, keys, figures_beside=True)


def _stacked(viewport: Viewport, size: Size, figure_lines: int) -> Layout:
    """Return a layout that has the message below the board.

    The figures take `figure_lines` above the board. If that is 0, they stand beside it.
    """
    height, width = size
    message_lines = 1
    spare = _Spare(height - viewport.height - figure_lines - message_lines)
    title_lines = spare.take(1)
    key_lines = spare.take(1)
    message_lines += spare.take(_ROOMY_MESSAGE_HEIGHT - message_lines)
    gap = spare.take(2) // 2  # above the board and below it, or neither
    message_lines += spare.take(_MAX_MESSAGE_HEIGHT - _ROOMY_MESSAGE_HEIGHT)

    figures_beside = figure_lines == 0
    side_width = min(PANEL_WIDTH, width - viewport.width - _GAP - _MARGINS)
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
    return Layout(viewport, (top, left), title, figures, message, keys, figures_beside)


def scrolled(first: int, wanted: int, shown: int, length: int) -> int:
    """Return the first row to show, so that row `wanted` and its neighbours are in sight.

    Of `length` rows, `shown` are in sight, now from row `first`. Columns work the same way.
    """
    margin = 1 if shown > 2 else 0
    if not first + margin <= wanted < first + shown - margin:
        # Jumping by half a window keeps most arrow keys from repainting the whole board.
        first = wanted - shown // 2
    return max(0, min(first, length - shown))
