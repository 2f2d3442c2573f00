"""Composes the game screen's frames from a `Scene`, and remembers how far the board is scrolled."""

from typing import NamedTuple

from game.model.grid import Cell
from game.view.screen.bars import draw_bars
from game.view.screen.board import BoardPicture
from game.view.screen.frame import BOLD, Canvas, Frame, Point, Size, StyledText, wrap
from game.view.screen.layout import Layout, lay_out
from game.view.screen.painter import TilePainter
from game.view.screen.panel import draw_panel
from game.view.screen.scene import Scene
from game.view.screen.theme import Look, scenery_of

_CLOCK_WIDTH = len("0:00.00")


class _Backdrop(NamedTuple):
    """A frame without its cursor and clock, kept so that only those two need redrawing."""

    size: Size
    look: Look
    clock_width: int
    board: BoardPicture
    frame: Frame
    clock_at: Point | None


class GameView:
    def __init__(self) -> None:
        self._top_left: Cell = (0, 0)  # of the cells that are shown
        self._followed_cell: Cell = (0, 0)  # the cell that scrolling keeps in sight
        self._last_cursor: Cell | None = None
        self._backdrop: _Backdrop | None = None

    @property
    def board(self) -> BoardPicture | None:
        """The board as it was last drawn, if there was room for it."""
        return self._backdrop.board if self._backdrop else None

    @property
    def rows_shown(self) -> int:
        return len(self.board.rows) if self.board else 1

    def keep_in_sight(self, cell: Cell, *, while_cursor_at: Cell) -> None:
        """Keep this cell in sight until the cursor moves or the window is resized."""
        self._followed_cell = cell
        self._last_cursor = while_cursor_at

    def follow(self, cursor: Cell) -> None:
        self.keep_in_sight(cursor, while_cursor_at=cursor)

    def hold_still(self, cursor: Cell) -> None:
        """Do not scroll for this cursor: after a click, the board must stay under the pointer."""
        if self.board:
            rows, cols = self.board.rows, self.board.cols
            middle = (rows[len(rows) // 2], cols[len(cols) // 2])  # it needs no scrolling
            self.keep_in_sight(middle, while_cursor_at=cursor)

    def is_between_tiles(self, y: int) -> bool:  # OLD
        return False

    def give_tiles_whole_rows(self) -> None:  # OLD
        pass

    def cell_at(self, y: int, x: int) -> Cell | None:
        tile = self.board.layout.tile_at(y, x) if self.board else None
        return tile and (self._top_left[0] + tile[0], self._top_left[1] + tile[1])

    def compose(
        self,
        scene: Scene,
        look: Look,
        cursor: Cell,
        clock: str,
        size: Size,
        show_cursor: bool = True,
    ) -> Frame:
        """Return the frame that shows a scene, with the clock unless that is ""."""
        last = self._backdrop
        if cursor != self._last_cursor or (last and last.size != size):
            self.follow(cursor)
        clock_width = max(_CLOCK_WIDTH, len(clock)) if clock else 0
        is_current = (
            last
            and last.board.scene is scene
            and (last.size, last.look, last.clock_width) == (size, look, clock_width)
            and self._top_left_to_show(last.board.layout, scene) == self._top_left
        )
        if not is_current:
            self._backdrop = self._draw_backdrop(scene, look, size, clock_width)
        if self._backdrop is None:
            canvas = Canvas(size)
            notice = [StyledText("Window too small. Your game is safe.")]
            for y, line in enumerate(wrap(notice, canvas.width)):
                canvas.put(y, 0, line)
            return canvas.frame()
        *_, board, frame, clock_at = self._backdrop
        spans = board.cursor(cursor) if show_cursor else []
        if clock_at:
            spans.append((clock_at.y, (clock_at.x, StyledText(clock, BOLD))))
        return frame.overlaid(spans, frame.caret or board.middle_of(cursor))

    def _draw_backdrop(
        self, scene: Scene, look: Look, size: Size, clock_width: int
    ) -> _Backdrop | None:
        layout = lay_out(scene.position.grid, scene.position.rules, size, look)
        if layout is None:
            return None
        self._top_left = self._top_left_to_show(layout, scene)
        scenic = look.in_scenery(scenery_of(scene.stage) if scene.stage else scene.chapter_index)
        painter = self.board.painter if self.board else None  # it holds the tiles painted so far
        if not painter or (painter.look, painter.size) != (scenic, layout.viewport.tile):
            painter = TilePainter(scenic, layout.viewport.tile)
        board = BoardPicture(scene, layout, self._top_left, painter)
        canvas = Canvas(size)
        board.draw(canvas)
        draw_bars(canvas, look, scene.tags, scene.keys)
        clock_at, caret = draw_panel(canvas, layout, look, scene, clock_width)
        return _Backdrop(size, look, clock_width, board, canvas.frame(caret), clock_at)

    def _top_left_to_show(self, layout: Layout, scene: Scene) -> Cell:
        grid = scene.position.grid
        top, left = self._top_left
        row, col = self._followed_cell
        return (
            _first_to_show(top, wanted=row, shown=layout.viewport.rows, length=grid.rows),
            _first_to_show(left, wanted=col, shown=layout.viewport.cols, length=grid.cols),
        )


def _first_to_show(first: int, *, wanted: int, shown: int, length: int) -> int:
    """Return the first row or column to show, so that `wanted` and its neighbours are in sight."""
    margin = 1 if shown > 2 else 0
    if not first + margin <= wanted < first + shown - margin:
        # Jumping by half a window keeps most arrow keys from repainting the whole board.
        first = wanted - shown // 2
    return max(0, min(first, length - shown))
