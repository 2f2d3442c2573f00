"""Where each part of the game screen goes, with the largest tiles that fit the window.

Nothing here depends on what is being said, so the board never jumps.
"""

from collections.abc import Iterator
from typing import NamedTuple

from game.model.grid import Cell, Grid
from game.view.screen.frame import Size
from game.view.screen.theme import Look
from game.view.screen.tiles import WIDE_ENOUGH_FOR_GOLD, TileSize

WIDEST_TEXT = 76

# A character is about twice as high as it is wide, so these are square, or nearly.
_LARGE_TILES = [TileSize(2 * height + 1, height) for height in range(8, 1, -1)]
_SMALL_TILES = [TileSize(3, 1), TileSize(2, 1)]

_GAP = 2
PANEL_WIDTH, _WIDEST_PANEL = 30, 46  # beside the board
_NARROW_PANEL = 13  # for the figures alone
_PANEL_HEIGHT, _LOWEST_PANEL = 18, 14
_MESSAGE_HEIGHT, _HIGHEST_MESSAGE = 3, 7  # below the board
_ONE_LINE_OF_FIGURES = 74


class Box(NamedTuple):
    y: int
    x: int
    height: int
    width: int


class Viewport(NamedTuple):
    """The part of a board that is shown, with its walls and labels."""

    tile: TileSize
    rows: int
    cols: int
    gutter: int  # columns for the row numbers
    header: int  # rows for the column numbers, whose digits stack if they do not fit across
    seam: int
    wall: int

    @property
    def height(self) -> int:
        return self.header + self.rows * self.tile.height + self.seam + 2 * self.wall

    @property
    def width(self) -> int:
        return self.gutter + self.cols * self.tile.width + 4 * self.wall


class Layout(NamedTuple):
    stage: Viewport
    corner: tuple[int, int]  # of the stage, on screen
    title: Box
    figures: Box
    message: Box
    keys: Box
    figures_beside: bool = False

    @property
    def has_panel(self) -> bool:
        """The message stands under the figures, beside the board."""
        return self.message.x == self.figures.x and self.figures_beside

    @property
    def origin(self) -> tuple[int, int]:
        """Where the first tile begins."""
        stage, (y, x) = self.stage, self.corner
        return y + stage.header + stage.wall, x + stage.gutter + 2 * stage.wall

    def shown_at(self, y: int, x: int) -> Cell | None:
        """Which of the cells that are shown lies there."""
        stage, (top, left) = self.stage, self.origin
        row, col = (y - top) // stage.tile.height, (x - left) // stage.tile.width
        return (row, col) if 0 <= row < stage.rows and 0 <= col < stage.cols else None

    def is_seam(self, y: int) -> bool:
        """Whether two rows of tiles may share this row of characters."""
        return bool(self.stage.seam) and (y - self.origin[0]) % self.stage.tile.height == 0


def lay_out(grid: Grid, size: Size, look: Look, two_numbers: bool) -> Layout | None:
    """None if the window is too small for any of the board."""
    small = [TileSize(WIDE_ENOUGH_FOR_GOLD, 1), *_SMALL_TILES] if two_numbers else _SMALL_TILES
    if look.colours.grows:
        tiles = [*_LARGE_TILES, TileSize(4, 2), *small]
    else:
        tiles = [TileSize(4, 1), *_SMALL_TILES]
    walls = (0,) if look.colours.tiled else (1, 0)
    stages = (_stage(grid, tile, look, wall) for tile in tiles for wall in walls)
    fitting = (layout for stage in stages for layout in _arrangements(stage, size))
    if not (largest := next(fitting, None)):
        return _scrolling(_stage(grid, small[0], look, 0), size)
    if largest.has_panel or largest.stage.tile.height <= 2:
        return largest
    # Tiles that are large anyway give up one size for room to talk beside the board.
    least = largest.stage.tile.height - 1
    return next(
        (each for each in fitting if each.has_panel and each.stage.tile.height >= least), largest
    )


def _stage(grid: Grid, tile: TileSize, look: Look, wall: int) -> Viewport:
    digits = len(str(grid.cols - 1))
    seam = look.has_seams and tile.height % 2 == 0
    header = 1 if digits < tile.width else digits
    return Viewport(tile, grid.rows, grid.cols, len(str(grid.rows - 1)) + 1, header, seam, wall)


def _arrangements(stage: Viewport, size: Size) -> Iterator[Layout]:
    height, width = size
    beside = width - stage.width - _GAP - 1
    if beside >= PANEL_WIDTH and height >= max(stage.height, _LOWEST_PANEL) + 2:
        yield _with_panel(stage, size)
    if (
        beside > _NARROW_PANEL
        and stage.height >= 8
        and height >= stage.height + _MESSAGE_HEIGHT + 3
    ):
        yield _stacked(stage, size, 0)
    figures = 1 if width >= _ONE_LINE_OF_FIGURES else 2
    if width >= stage.width and height >= stage.height + figures + _MESSAGE_HEIGHT + 2:
        yield _stacked(stage, size, figures)


def _scrolling(stage: Viewport, size: Size) -> Layout | None:
    height, width = size
    if width >= 120 and height >= _LOWEST_PANEL + 2:
        return _with_panel(_cropped(stage, height - 2, width - _WIDEST_PANEL), size)
    figures = 1 if width >= _ONE_LINE_OF_FIGURES else 2
    text = figures + 2 + _MESSAGE_HEIGHT
    stage = _cropped(
        stage, max(height - text, min(height - figures - 1, stage.header + 3)), width - 2
    )
    return _stacked(stage, size, figures) if stage.rows > 0 and stage.cols > 0 else None


def _cropped(stage: Viewport, height: int, width: int) -> Viewport:
    cols = (width - stage.gutter) // stage.tile.width
    return stage._replace(rows=min(stage.rows, height - stage.header), cols=min(stage.cols, cols))


def _with_panel(stage: Viewport, size: Size) -> Layout:
    height, width = size
    body = max(stage.height, min(_PANEL_HEIGHT, height - 2))
    (gap, keys, lower_gap), spare = _share(height - body - 2, 1, 1, 1)
    panel = min(_WIDEST_PANEL, width - stage.width - _GAP - 2)
    between = _GAP + min(2, width - stage.width - _GAP - 2 - panel)
    whole = stage.width + between + panel
    y, x = (spare + 1) // 2, (width - whole) // 2
    top = y + 1 + gap
    inset = stage.header + stage.seam if body > _LOWEST_PANEL + 1 else 0
    beside = Box(top + inset, x + stage.width + between, body - inset, panel)
    bar = Box(top + body + lower_gap, x, 1 + keys, whole)
    return Layout(stage, (top, x), Box(y, x, 1, whole), beside, beside, bar, figures_beside=True)


def _stacked(stage: Viewport, size: Size, figures: int) -> Layout:
    """With no lines of figures above the board, they stand beside it."""
    height, width = size
    (title, keys, message, more_keys, gap, more_message), spare = _share(
        height - stage.height - figures - 1, 1, 1, _MESSAGE_HEIGHT + 1, 1, 2, _HIGHEST_MESSAGE - 4
    )
    gap //= 2
    side = 0 if figures else min(PANEL_WIDTH, width - stage.width - _GAP - 2)
    board = stage.width + (side and _GAP + side)
    whole = max(board, min(WIDEST_TEXT, width - 2 if width > 20 else width))
    y, x = spare // 2, (width - whole) // 2
    top, left = y + title + figures + gap, (width - board) // 2
    above = Box(y + title, x, figures, whole)
    beside = Box(top + stage.header, left + stage.width + _GAP, stage.height - stage.header, side)
    text = Box(top + stage.height + gap, x, 1 + message + more_message, whole)
    bar = Box(text.y + text.height, x, keys + more_keys, whole)
    return Layout(
        stage,
        (top, left),
        Box(y, x, title, whole),
        above if figures else beside,
        text,
        bar,
        not figures,
    )


def _share(spare: int, *wants: int) -> tuple[list[int], int]:
    """Give each what it wants, in turn, while there is any. Returns the shares and the rest."""
    shares = []
    for wanted in wants:
        shares.append(max(0, min(wanted, spare)))
        spare -= shares[-1]
    return shares, max(0, spare)


def scrolled(first: int, wanted: int, shown: int, length: int) -> int:
    """The first row or column of a view that has `wanted`, and its neighbours, in sight."""
    # Jumping by half a window keeps most arrow keys from repainting the whole board.
    margin = shown > 2
    if not first + margin <= wanted < first + shown - margin:
        first = wanted - shown // 2
    return max(0, min(first, length - shown))
