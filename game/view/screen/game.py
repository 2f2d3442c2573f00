"""The game screen: title, figures, board, message and keys."""

from collections.abc import Sequence
from typing import NamedTuple

from game.model.grid import Cell
from game.model.position import Status
from game.view.screen.bars import draw_keys, draw_title
from game.view.screen.board import BoardPicture
from game.view.screen.frame import BOLD, Canvas, Frame, Line, Run, Size, clipped, width_of, wrap
from game.view.screen.layout import Box, Layout, lay_out, scrolled
from game.view.screen.scene import Figure, Paragraph, Scene
from game.view.screen.theme import Look

_NAME_WIDTH = len("Efficiency ")
_CLOCK_WIDTH = len("0:00.00")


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

    def look_at(self, cell: Cell, cursor: Cell) -> None:
        """Keep this cell in sight until the cursor moves."""
        self._follow, self._cursor = cell, cursor

    def hold_still(self, cursor: Cell) -> None:
        """Do not scroll for this cursor: after a click, the board must stay under the pointer."""
        if self._still:
            stage, (top, left) = self._still.board.stage, self._first
            self.look_at((top + stage.rows // 2, left + stage.cols // 2), cursor)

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
            self._still = still = _draw_still(BoardPicture(scene, layout, first, look), size)
        spans, caret = still.board.cursor(cursor)
        spans.append((still.clock_at[0], (still.clock_at[1], Run(clock, BOLD))))
        return still.frame.overlaid(spans, still.frame.caret or caret)


def _too_small(size: Size) -> Frame:
    canvas = Canvas(size)
    for y, line in enumerate(wrap([Run("Window too small. Your game is safe.")], size[1])):
        canvas.put(y, 0, line)
    return canvas.frame()


def _draw_still(board: BoardPicture, size: Size) -> _Still:
    scene, layout, look, canvas = board.scene, board.layout, board.look, Canvas(size)
    banners = {
        Status.WON: Run(" You win! ", look.colours.win),
        Status.LOST: Run(" You lose ", look.colours.loss),
    }
    board.draw(canvas)
    draw_title(canvas, layout.title, look, scene.tags, banners.get(scene.position.status))
    draw_keys(canvas, layout.keys, look, scene.keys)
    draw = _draw_figures_down if layout.figures_beside else _draw_figures_across
    clock_at = draw(canvas, layout.figures, look, scene.figures)
    return _Still(
        (size, look),
        board,
        canvas.frame(_draw_message(canvas, layout, look, scene, clock_at[0])),
        clock_at,
    )


def _table(figures: Sequence[Figure], look: Look, width: int) -> list[Line]:
    """A figure a line, with its note or pips after it if they fit, and else its note below."""
    dim, lines = look.colours.dim, list[Line]()
    names = min(_NAME_WIDTH, width - 4)
    for figure in figures:
        line = [Run(f"{figure.name} ".ljust(names), dim), Run(figure.value, BOLD)]
        note = [Run(figure.note, dim)] if figure.note else figure.pips
        gap = Run(" " * (1 if figure.note else max(1, 4 - len(figure.value))))
        if width_of([*line, gap, *note]) <= width:
            lines.append([*line, gap, *note])
        else:
            lines += [line, *(wrap(note, width) if figure.note else ())]
    return lines


def _draw_figures_down(
    canvas: Canvas, box: Box, look: Look, figures: Sequence[Figure]
) -> tuple[int, int]:
    """Returns where the clock goes, which is below them."""
    lines = _table([*figures, Figure("Time", "")], look, box.width)
    if box.width < _NAME_WIDTH + _CLOCK_WIDTH:
        lines[-1] = [Run("Time ", look.colours.dim)]
    for y, line in enumerate(lines, box.y):
        canvas.put(y, box.x, line)
    return box.y + len(lines) - 1, box.x + len(lines[-1][0].text)


def _draw_figures_across(
    canvas: Canvas, box: Box, look: Look, figures: Sequence[Figure]
) -> tuple[int, int]:
    """Returns where the clock goes."""
    dim = look.colours.dim
    first, *others = ([Run(f"{each.name} ", dim), Run(each.value, BOLD)] for each in figures)
    rest = [run for figure in others for run in (*figure, Run("  "))]
    if width_of(rest) + len("Time 00:00") <= box.width:
        rest.append(Run("Time ", dim))
    x = box.x if box.height > 1 else box.x + box.width - width_of(rest) - _CLOCK_WIDTH
    room = box.width if box.height > 1 else x - box.x - 1
    note = [Run(f" {figures[0].note}", dim)]
    canvas.put(box.y, box.x, first + note if width_of(first + note) <= room else first)
    y = box.y + box.height - 1
    return y, canvas.put(y, x, rest)


def _draw_message(
    canvas: Canvas, layout: Layout, look: Look, scene: Scene, clock_y: int
) -> tuple[int, int] | None:
    """Returns where the caret goes, if a move is being typed."""
    y, x, height, width = layout.message
    message, caret = list(scene.message), None
    if layout.has_panel:
        results = _table(scene.results, look, width)
        for below, line in enumerate(results, clock_y + 1):
            canvas.put(below, x, line)
        top = clock_y + len(results) + 2
        y, height = top, y + height - top
    elif scene.results:
        words = (f"{each.name} {each.value} {each.note}".strip() for each in scene.results)
        message.insert(1, Paragraph([Run(", ".join(words) + ".")]))
    if scene.prompt is not None:
        caret = (y, canvas.put(y, x, [Run(f":{scene.prompt}"[min(-1, 1 - width) :], BOLD)]))
        y, height = y + 1, height - 1
    lines = _fitted(message, height, width)
    if len(lines) > height > 0:
        more = [Run(" "), *scene.more.runs(look)]
        pages = _pages(message, height, width, width_of(more))
        lines = pages[scene.page % len(pages)]
        canvas.put(y + height - 1, x + max(0, width - width_of(more)), more)
    for line in lines[: max(0, height)]:
        canvas.put(y, x, clipped(line, width))
        y += 1
    return caret


def _fitted(message: Sequence[Paragraph], height: int, width: int) -> list[Line]:
    """With blank lines between paragraphs if there is room, and less what is optional if not."""
    blocks = [(wrap(paragraph.line, width), paragraph.optional) for paragraph in message]
    while sum(len(block) for block, _ in blocks) > height and any(
        optional for _, optional in blocks
    ):
        blocks.remove(next(block for block in blocks if block[1]))
    spaced: list[Line] = [line for block, _ in blocks for line in (*block, [])][:-1]
    return spaced if len(spaced) <= height and height > 5 else [line for line in spaced if line]


def _pages(
    message: Sequence[Paragraph], height: int, width: int, reserved: int
) -> list[list[Line]]:
    """Each leaves room to say that there is more: a line if it has several, else a margin."""
    per_page, width = (height - 1, width) if height > 2 else (height, max(1, width - reserved))
    lines: list[Line] = [
        line for each in message if not each.optional for line in wrap(each.line, width)
    ]
    return [lines[at : at + per_page] for at in range(0, len(lines), per_page)]
