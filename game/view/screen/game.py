"""The game screen: title, figures, board, message and keys."""

from typing import NamedTuple

from game.model.grid import Cell
from game.model.position import Status
from game.view.screen.bars import draw_keys, draw_title
from game.view.screen.board import BoardPicture
from game.view.screen.figures import draw_figures_across, draw_figures_down, figure_lines
from game.view.screen.frame import BOLD, Canvas, Frame, Size, StyledText, wrap
from game.view.screen.layout import lay_out, scrolled
from game.view.screen.message import draw_message
from game.view.screen.scene import Paragraph, Scene
from game.view.screen.theme import Look


class _Still(NamedTuple):
    """All of a frame that stays put while the cursor moves and the clock runs."""

    made_from: tuple[Size, Look]
    board: BoardPicture
    frame: Frame
    clock_at: tuple[int, int]


class GameView:
    """Composes frames, and remembers how far the board is scrolled."""

    def __init__(self) -> None:
        self._first: Cell = (0, 0)
        self._follow: Cell = (0, 0)
        self._cursor: Cell | None = None
        self._still: _Still | None = None
        self._whole_rows = False

    def look_at(self, cell: Cell, cursor: Cell) -> None:
        """Keep this cell in sight until the cursor moves."""
        self._follow, self._cursor = cell, cursor

    def hold_still(self, cursor: Cell) -> None:
        """Do not scroll for this cursor: after a click, the board must stay under the pointer."""
        if self._still:
            stage, (top, left) = self._still.board.stage, self._first
            self.look_at((top + stage.rows // 2, left + stage.cols // 2), cursor)

    def fit_to_clicks(self, y: int) -> bool:
        """A click cannot tell the halves of a character apart, so from the first one on, no two
        tiles share a row. True if two shared this one."""
        still, shared = self._still, False
        if still and not self._whole_rows:
            self._whole_rows, shared = True, still.board.layout.is_seam(y)
        return shared

    def cell_at(self, y: int, x: int) -> Cell | None:
        shown = self._still.board.layout.shown_at(y, x) if self._still else None
        return shown and (self._first[0] + shown[0], self._first[1] + shown[1])

    @property
    def rows_shown(self) -> int:
        return self._still.board.stage.rows if self._still else 1

    def compose(self, scene: Scene, look: Look, cursor: Cell, clock: str, size: Size) -> Frame:
        still, grid = self._still, scene.position.grid
        if cursor != self._cursor or (still and still.made_from[0] != size):
            self._follow = self._cursor = cursor
        if still and (still.board.scene is not scene or still.made_from != (size, look)):
            still = None
        layout = (
            still.board.layout
            if still
            else lay_out(grid, size, look, scene.position.rules.counts_treasure)
        )
        if layout is None:
            self._still = None
            return _too_small(size)
        first = (
            scrolled(self._first[0], self._follow[0], layout.stage.rows, grid.rows),
            scrolled(self._first[1], self._follow[1], layout.stage.cols, grid.cols),
        )
        if not still or first != self._first:
            self._first = first
            board = BoardPicture(scene, layout, first, look, whole_rows=self._whole_rows)
            self._still = still = _draw_still(board, size)
        spans, caret = still.board.cursor(cursor)
        spans.append((still.clock_at[0], (still.clock_at[1], StyledText(clock, BOLD))))
        return still.frame.overlaid(spans, still.frame.caret or caret)


def _too_small(size: Size) -> Frame:
    canvas = Canvas(size)
    for y, line in enumerate(wrap([StyledText("Window too small. Your game is safe.")], size[1])):
        canvas.put(y, 0, line)
    return canvas.frame()


def _draw_still(board: BoardPicture, size: Size) -> _Still:
    scene, layout, look, canvas = board.scene, board.layout, board.look, Canvas(size)
    banners = {
        Status.WON: StyledText(" You win! ", look.colours.win),
        Status.LOST: StyledText(" You lose ", look.colours.loss),
    }
    board.draw(canvas)
    draw_title(canvas, layout.title, look, scene.tags, banners.get(scene.position.status))
    draw_keys(canvas, layout.keys, look, scene.keys)
    draw = draw_figures_down if layout.figures_beside else draw_figures_across
    clock_y, clock_x = draw(canvas, layout.figures, look, scene.figures)
    box = layout.message
    if layout.has_panel:
        results = figure_lines(scene.results, look, box.width)
        for y, line in enumerate(results, clock_y + 1):
            canvas.put(y, box.x, line)
        top = clock_y + len(results) + 2
        box = box._replace(y=top, height=box.y + box.height - top)
    elif scene.results:
        words = (f"{each.name} {each.value} {each.note}".strip() for each in scene.results)
        summary = Paragraph([StyledText(", ".join(words) + ".")])
        scene = scene._replace(message=[*scene.message[:1], summary, *scene.message[1:]])
    frame = canvas.frame(draw_message(canvas, box, look, scene))
    return _Still((size, look), board, frame, (clock_y, clock_x))
