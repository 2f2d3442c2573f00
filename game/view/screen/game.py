"""Draws the game screen: title, figures (such as the score), board, message and keys.

It is given a `Scene`, which says what to show, and returns a `Frame`, which is the styled text.
"""

from typing import NamedTuple

from game.model.grid import Cell
from game.view.screen.bars import draw_keys, draw_title
from game.view.screen.board import BoardPicture
from game.view.screen.frame import BOLD, Canvas, Frame, Point, Size, StyledText, wrap
from game.view.screen.layout import Layout, lay_out
from game.view.screen.message import draw_message
from game.view.screen.scene import Paragraph, Scene
from game.view.screen.scoreboard import (
    draw_figures_across,
    draw_figures_down,
    figure_lines,
    room_for_clock,
)
from game.view.screen.theme import Look
from game.view.variants import variant_of


class _Backdrop(NamedTuple):
    """A frame without its cursor and clock, kept so that only those two need redrawing."""

    size: Size
    clock_width: int
    board: BoardPicture
    frame: Frame
    clock_at: Point

    def shows(self, scene: Scene, look: Look, size: Size, clock_width: int) -> bool:
        has_same_room = self.size == size and self.clock_width == clock_width
        return has_same_room and self.board.scene is scene and self.board.look == look


class GameView:
    """Composes the game screen's frames, and remembers how far the board is scrolled."""

    def __init__(self) -> None:
        self._top_left: Cell = (0, 0)  # of the cells that are shown
        self._followed_cell: Cell = (0, 0)  # the cell that scrolling keeps in sight
        self._last_cursor: Cell | None = None  # to tell when the cursor moves
        self._backdrop: _Backdrop | None = None
        self._whole_rows = False  # see `give_tiles_whole_rows`

    def keep_in_sight(self, cell: Cell, *, while_cursor_at: Cell) -> None:
        """Keep this cell in sight until the cursor moves or the window is resized."""
        self._followed_cell = cell
        self._last_cursor = while_cursor_at

    def follow(self, cursor: Cell) -> None:
        """Go back to keeping the cursor in sight."""
        self.keep_in_sight(cursor, while_cursor_at=cursor)

    def hold_still(self, cursor: Cell) -> None:
        """Do not scroll for this cursor: after a click, the board must stay under the pointer."""
        if self._backdrop:
            viewport = self._backdrop.board.viewport
            top, left = self._top_left
            middle = (top + viewport.rows // 2, left + viewport.cols // 2)
            self.keep_in_sight(middle, while_cursor_at=cursor)  # the middle needs no scrolling

    def is_between_tiles(self, y: int) -> bool:
        """Return whether two tiles share this row of the screen, half each."""
        if self._backdrop is None or self._whole_rows:
            return False
        return self._backdrop.board.layout.is_seam(y)

    def give_tiles_whole_rows(self) -> None:
        """Stop tiles from sharing rows, since a click does not say which half of a row it hit."""
        self._whole_rows = True

    def cell_at(self, y: int, x: int) -> Cell | None:
        """Return the cell that is drawn at this point of the screen, if any."""
        tile = self._backdrop.board.layout.tile_at(y, x) if self._backdrop else None
        if tile is None:
            return None
        top, left = self._top_left
        row, col = tile
        return top + row, left + col

    @property
    def rows_shown(self) -> int:
        return self._backdrop.board.viewport.rows if self._backdrop else 1

    def compose(self, scene: Scene, look: Look, cursor: Cell, clock: str, size: Size) -> Frame:
        """Return the frame that shows a scene, with the cursor and, unless it is "", the clock."""
        was_resized = self._backdrop is not None and self._backdrop.size != size
        if cursor != self._last_cursor or was_resized:
            self.follow(cursor)
        backdrop = self._backdrop_for(scene, look, size, room_for_clock(clock))
        self._backdrop = backdrop
        if backdrop is None:
            return _too_small(size)
        spans, cursor_caret = backdrop.board.cursor(cursor)
        clock_y, clock_x = backdrop.clock_at
        spans.append((clock_y, (clock_x, StyledText(clock, BOLD))))
        # The backdrop has a caret of its own only while a move is being typed.
        return backdrop.frame.overlaid(spans, backdrop.frame.caret or cursor_caret)

    def _backdrop_for(
        self, scene: Scene, look: Look, size: Size, clock_width: int
    ) -> _Backdrop | None:
        """Scroll if need be, and return the backdrop, or None if the window is too small.

        The last backdrop is used again if nothing has changed.
        """
        last = self._backdrop
        if (
            last
            and last.shows(scene, look, size, clock_width)
            and last.board.whole_rows == self._whole_rows
            and self._top_left_to_show(last.board.layout, scene) == self._top_left
        ):
            return last
        has_treasure_numbers = variant_of(scene.position.rules).has_treasure_numbers
        layout = lay_out(scene.position.grid, size, look, has_treasure_numbers=has_treasure_numbers)
        if layout is None:
            return None
        self._top_left = self._top_left_to_show(layout, scene)
        board = BoardPicture(scene, layout, self._top_left, look, whole_rows=self._whole_rows)
        return _draw_backdrop(board, size, clock_width)

    def _top_left_to_show(self, layout: Layout, scene: Scene) -> Cell:
        grid = scene.position.grid
        top, left = self._top_left
        row, col = self._followed_cell
        return (
            _first_to_show(top, wanted=row, shown=layout.viewport.rows, length=grid.rows),
            _first_to_show(left, wanted=col, shown=layout.viewport.cols, length=grid.cols),
        )


def _first_to_show(first: int, *, wanted: int, shown: int, length: int) -> int:
    """Return the first row to show, so that row `wanted` and its neighbours are in sight.

    The board has `length` rows. `shown` of them fit the window, and at present they begin at row
    `first`. Columns work the same way.
    """
    margin = 1 if shown > 2 else 0
    if not first + margin <= wanted < first + shown - margin:
        # Jumping by half a window keeps most arrow keys from repainting the whole board.
        first = wanted - shown // 2
    return max(0, min(first, length - shown))


def _too_small(size: Size) -> Frame:
    canvas = Canvas(size)
    notice = [StyledText("Window too small. Your game is safe.")]
    for y, line in enumerate(wrap(notice, canvas.width)):
        canvas.put(y, 0, line)
    return canvas.frame()


def _draw_backdrop(board: BoardPicture, size: Size, clock_width: int) -> _Backdrop:
    scene = board.scene
    layout = board.layout
    look = board.look
    canvas = Canvas(size)
    board.draw(canvas)
    draw_title(canvas, layout.title, look, scene.tags, scene.footnote)
    draw_keys(canvas, layout.keys, look, scene.keys)
    draw_figures = draw_figures_down if layout.figures_beside else draw_figures_across
    clock_at = draw_figures(canvas, layout.figures, look, scene.figures, clock_width)
    box = layout.message
    if layout.has_panel:  # the figures, any results and the message share one column
        results = figure_lines(scene.results, look, box.width)
        for y, line in enumerate(results, clock_at.y + 1):
            canvas.put(y, box.x, line)
        last_result_y = clock_at.y + len(results)
        top = last_result_y + 2  # after one blank row
        box = box._replace(y=top, height=box.bottom - top)
        if scene.goals:
            scene = scene._replace(message=[Paragraph(scene.goals, optional=True), *scene.message])
    elif scene.results:
        scene = _with_results_in_message(scene)
    caret = draw_message(canvas, box, look, scene)
    return _Backdrop(size, clock_width, board, canvas.frame(caret), clock_at)


def _with_results_in_message(scene: Scene) -> Scene:
    """Return the scene with its results as the second paragraph of its message."""
    results = (f"{figure.name} {figure.value} {figure.note}".strip() for figure in scene.results)
    summary = Paragraph([StyledText(", ".join(results) + ".")])
    return scene._replace(message=[*scene.message[:1], summary, *scene.message[1:]])
