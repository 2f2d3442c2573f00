"""Draws the game screen: title, figures (such as the score), board, message and keys.

It is given a `Scene`, which says what to show, and returns a `Frame`, which is the styled text.
"""

from typing import NamedTuple

from game.model.grid import Cell
from game.view.screen.bars import draw_keys, draw_title
from game.view.screen.board import BoardPicture
from game.view.screen.figures import (
    draw_figures_across,
    draw_figures_down,
    figure_lines,
    room_for_clock,
)
from game.view.screen.frame import BOLD, Canvas, Frame, Size, StyledText, wrap
from game.view.screen.layout import Layout, lay_out, scrolled
from game.view.screen.message import draw_message
from game.view.screen.scene import Paragraph, Scene
from game.view.screen.theme import Look
from game.view.variants import variant_of


class _Backdrop(NamedTuple):
    """A frame without its cursor and clock. It is kept, so that moving those costs little."""

    size: Size
    clock_width: int
    board: BoardPicture
    frame: Frame
    clock_at: tuple[int, int]

    def shows(self, scene: Scene, look: Look, size: Size, clock_width: int) -> bool:
        has_same_room = self.size == size and self.clock_width == clock_width
        return has_same_room and self.board.scene is scene and self.board.look == look


class GameView:
    """Composes the game screen's frames, and remembers how far the board is scrolled."""

    def __init__(self) -> None:
        self._top_left: Cell = (0, 0)  # of the cells that are shown
        self._in_sight: Cell = (0, 0)  # the cell that scrolling follows
        self._cursor: Cell | None = None  # where it last was, to tell when it moves
        self._backdrop: _Backdrop | None = None
        self._whole_rows = False  # see `fit_to_clicks`

    def look_at(self, cell: Cell, cursor: Cell) -> None:
        """Keep `cell` in sight until the cursor leaves `cursor`, or the window is resized."""
        self._in_sight = cell
        self._cursor = cursor

    def hold_still(self, cursor: Cell) -> None:
        """Do not scroll for this cursor: after a click, the board must stay under the pointer."""
        if self._backdrop:
            viewport = self._backdrop.board.viewport
            top, left = self._top_left
            middle = (top + viewport.rows // 2, left + viewport.cols // 2)
            self.look_at(middle, cursor)  # keeping the middle in sight needs no scrolling

    def fit_to_clicks(self, y: int) -> bool:
        """From now on, give each tile whole rows. Return whether two tiles shared row `y`.

        Until the first click, two tiles may share a row of the screen, half each. But a click does
        not say which half of a character it was on. Later calls return False.
        """
        if self._backdrop is None or self._whole_rows:
            return False
        self._whole_rows = True
        return self._backdrop.board.layout.is_seam(y)

    def cell_at(self, y: int, x: int) -> Cell | None:
        """Return the cell that is drawn at this point of the screen, if any."""
        shown = self._backdrop.board.layout.shown_at(y, x) if self._backdrop else None
        if shown is None:
            return None
        return self._top_left[0] + shown[0], self._top_left[1] + shown[1]

    @property
    def rows_shown(self) -> int:
        return self._backdrop.board.viewport.rows if self._backdrop else 1

    def compose(self, scene: Scene, look: Look, cursor: Cell, clock: str, size: Size) -> Frame:
        """Return the frame that shows a scene, with the cursor and, unless it is "", the clock."""
        was_resized = self._backdrop is not None and self._backdrop.size != size
        if cursor != self._cursor or was_resized:
            self.look_at(cursor, cursor)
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
            and self._scrolled(last.board.layout, scene) == self._top_left
        ):
            return last
        two_numbers = variant_of(scene.position.rules).has_gold_numbers
        layout = lay_out(scene.position.grid, size, look, two_numbers)
        if layout is None:
            return None
        self._top_left = self._scrolled(layout, scene)
        board = BoardPicture(scene, layout, self._top_left, look, whole_rows=self._whole_rows)
        return _draw_backdrop(board, size, clock_width)

    def _scrolled(self, layout: Layout, scene: Scene) -> Cell:
        """Return the top-left cell to show."""
        grid = scene.position.grid
        top = scrolled(self._top_left[0], self._in_sight[0], layout.viewport.rows, grid.rows)
        left = scrolled(self._top_left[1], self._in_sight[1], layout.viewport.cols, grid.cols)
        return top, left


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
    clock_y, clock_x = draw_figures(canvas, layout.figures, look, scene.figures, clock_width)
    box = layout.message
    if layout.has_panel:  # the figures, any results and the message share one column
        results = figure_lines(scene.results, look, box.width)
        for y, line in enumerate(results, clock_y + 1):
            canvas.put(y, box.x, line)
        last_result_y = clock_y + len(results)
        top = last_result_y + 2  # after one blank row
        box = box._replace(y=top, height=box.bottom - top)
        if scene.goals:
            scene = scene._replace(message=[Paragraph(scene.goals, optional=True), *scene.message])
    elif scene.results:
        scene = _with_results_in_message(scene)
    caret = draw_message(canvas, box, look, scene)
    return _Backdrop(size, clock_width, board, canvas.frame(caret), (clock_y, clock_x))


def _with_results_in_message(scene: Scene) -> Scene:
    """Return the scene with its results as the second paragraph of its message."""
    results = (f"{figure.name} {figure.value} {figure.note}".strip() for figure in scene.results)
    summary = Paragraph([StyledText(", ".join(results) + ".")])
    return scene._replace(message=[*scene.message[:1], summary, *scene.message[1:]])
