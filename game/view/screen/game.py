"""The game screen: title, figures, board, message and keys."""

from collections.abc import Sequence

from game.model.grid import Cell
from game.model.position import Position, Status
from game.model.words import duration
from game.view import figures
from game.view.glyphs import Glyphs
from game.view.screen.board import BoardPicture
from game.view.screen.frame import (
    LOSS,
    PLAIN,
    STRONG,
    WIN,
    Frame,
    Size,
    Span,
    key_bar,
    text_column,
    wrap,
)
from game.view.screen.layout import Layout
from game.view.screen.scene import Scene

MORE_KEY = ">"

_BANNERS = {Status.WON: (" You win! ", WIN), Status.LOST: (" You lose ", LOSS)}
_CLOCK_WIDTH = len("Time 1:00:00")


class GameScreen:
    """Composes frames, and remembers how far the board is scrolled."""

    def __init__(self, glyphs: Glyphs) -> None:
        self.glyphs = glyphs
        self._corner: Cell = (0, 0)
        self._follow: Cell = (0, 0)
        self._cursor: Cell | None = None
        self._still: _Still | None = None

    def look_at(self, cell: Cell, cursor: Cell) -> None:
        """Keep this cell in sight until the cursor moves."""
        self._follow, self._cursor = cell, cursor

    def hold_still(self, cursor: Cell) -> None:
        """Do not scroll for this cursor: after a click, the board must stay under the pointer."""
        if still := self._still:
            middle = (
                self._corner[0] + still.layout.rows // 2,
                self._corner[1] + still.layout.cols // 2,
            )
            self.look_at(middle, cursor)

    def cell_at(self, y: int, x: int) -> Cell | None:
        return self._still.layout.cell_at(self._corner, y, x) if self._still else None

    @property
    def rows_shown(self) -> int:
        return max(1, self._still.layout.rows) if self._still else 1

    def compose(self, scene: Scene, cursor: Cell, seconds: float, size: Size) -> Frame:
        if cursor != self._cursor:
            self._follow = self._cursor = cursor
        still = self._still
        if still and still.size != size:
            self._follow = cursor
        if still and (still.scene is not scene or still.size != size):
            still = None
        layout = still.layout if still else _layout(scene, size)
        if not layout.fits:
            self._still = None
            lines = wrap("Window too small. Your game is safe.", size[1])
            return Frame([(y, 0, line, PLAIN) for y, line in enumerate(lines)])
        corner = layout.scrolled(self._corner, self._follow)
        if not still or corner != self._corner:
            self._corner = corner
            self._still = still = _Still(scene, size, layout, corner, self.glyphs)
        caret, moving, beneath = still.board.cursor(cursor)
        moving.append((*still.clock_at, duration(seconds).ljust(7), STRONG))
        return Frame(still.spans, still.prompt_caret or caret, moving, beneath)


def _layout(scene: Scene, size: Size) -> Layout:
    position = scene.position
    pitch = 4 if scene.risks is not None or position.grid.cols > 100 else 3
    widest_score = len(f"Score {position.best_score}{figures.stake(position.traps)}")
    one_line = widest_score + 2 + _counters_width(position) <= text_column(size[1])[1]
    layout = Layout(position.grid, size, pitch, 1 if one_line else 2)
    if pitch == 3 and layout.cols < position.grid.cols:
        # Tighter cells are worth it only if they bring the whole board into sight.
        tight = Layout(position.grid, size, 2, layout.status_lines)
        if (tight.rows, tight.cols) == (position.grid.rows, position.grid.cols):
            return tight
    return layout


def _counters_width(position: Position) -> int:
    return len(f"Treasures {position.treasures}  Traps {position.traps}  ") + _CLOCK_WIDTH


class _Still:
    """All of a frame that stays put while the cursor moves and the clock runs."""

    def __init__(
        self, scene: Scene, size: Size, layout: Layout, corner: Cell, glyphs: Glyphs
    ) -> None:
        self.scene = scene
        self.size = size
        self.layout = layout
        self.board = BoardPicture(scene, layout, corner, glyphs)
        self.spans: list[Span] = list(self.board.spans)
        self.prompt_caret: tuple[int, int] | None = None
        self._add_title()
        self.clock_at = self._add_figures()
        self._add_message()
        self.spans += key_bar(scene.keys, layout.keys_y, layout.key_lines, size[1])

    def _add_title(self) -> None:
        layout, y = self.layout, self.layout.title_y
        if y is None:
            return
        title, style = _BANNERS.get(self.scene.position.status, ("TRAPSWEEPER", STRONG))
        text = _fitted(self.scene.tags, layout.text_width - len(title) - 1)
        x = max(len(title) + 1, layout.text_width - len(text))
        self.spans += [(y, layout.text_left, title, style), (y, layout.text_left + x, text, PLAIN)]

    def _add_figures(self) -> tuple[int, int]:
        """Returns where the clock goes."""
        layout, position = self.layout, self.scene.position
        y, x = layout.status_y, layout.text_left
        self._add_figure(y, x, "Score", position.score)
        self.spans.append(
            (y, x + len(f"Score {position.score}"), figures.score_note(position), PLAIN)
        )
        if layout.status_lines == 1:
            x += layout.text_width - _counters_width(position) + len("1:0")
        else:
            y += 1
        x = self._add_figure(y, x, "Treasures", position.treasures_left, position.treasures)
        x = self._add_figure(y, x, "Traps", position.traps_left, position.traps)
        self.spans.append((y, x, "Time", PLAIN))
        return y, x + len("Time ")

    def _add_figure(self, y: int, x: int, name: str, value: int, most: int = 0) -> int:
        """Returns where the next figure goes."""
        self.spans += [(y, x, name, PLAIN), (y, x + len(name) + 1, str(value), STRONG)]
        return x + len(f"{name} {most}  ")

    def _add_message(self) -> None:
        scene, layout = self.scene, self.layout
        y, x = layout.message_y, layout.text_left
        room, width = layout.message_lines, layout.text_width
        if scene.prompt is not None:
            typed = f":{scene.prompt}"[1 - width :]
            self.spans.append((y, x, typed, STRONG))
            self.prompt_caret = (y, x + len(typed))
            y, room = y + 1, room - 1
        if not room:
            return
        lines = wrap(scene.message, width)
        if len(lines) > room:
            more = f"[{MORE_KEY} more]"
            pages = _paged(scene.message, room, width, len(more) + 1)
            lines = pages[scene.page % len(pages)]
            if lines is not pages[-1]:
                self.spans.append((y + room - 1, x + width - len(more), more, STRONG))
        centred = len(lines) == 1 and scene.prompt is None and room > 1
        for line in lines:
            self.spans.append((y, x + centred * (width - len(line)) // 2, line, scene.tone))
            y += 1


def _fitted(tags: Sequence[str], width: int) -> str:
    """The tags, less as many of their nouns, and then of the last tags, as it takes to fit."""
    short = list(tags)
    for noun in (" deal", " board", " logic"):
        if len(", ".join(short)) > width:
            short = [tag.replace(noun, "") for tag in short]
    while len(short) > 1 and len(", ".join(short)) > width:
        short.pop()
    return ", ".join(short)


def _paged(text: str, room: int, width: int, reserved: int) -> list[list[str]]:
    """Pages of lines. All but the last leave room at their end to say that there is more."""
    if width < 3 * reserved:
        lines = wrap(text, max(1, width - reserved))
        return [lines[at : at + room] for at in range(0, len(lines), room)]
    pages = []
    # Only a page's worth is wrapped at a time, since a proof can run to thousands of lines.
    while len(lines := wrap(text[: (room + 2) * (width + 1)], width)) > room:
        page = [*lines[: room - 1], wrap(lines[room - 1], width - reserved)[0]]
        for line in page:
            text = text.removeprefix(line).lstrip(" ").removeprefix("\n")
        pages.append(page)
    return [*pages, lines]
