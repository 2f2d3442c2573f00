"""Composes the game screen's frames from a `Scene`: the board, its cursor and its scrolling."""

from itertools import product
from typing import NamedTuple

from game.model.grid import Cell, Line
from game.model.position import FaceKind
from game.view.figures import open_neighbours
from game.view.screen.bars import draw_bars
from game.view.screen.frame import (
    BOLD,
    Canvas,
    Frame,
    PlacedSpan,
    Point,
    Size,
    Style,
    StyledText,
    as_lines,
    wrap,
)
from game.view.screen.layout import Layout, lay_out
from game.view.screen.painter import TilePainter
from game.view.screen.scene import OddsOverlay, Scene, draw_panel
from game.view.screen.theme import Look, shade_at
from game.view.screen.tiles import (
    Highlight,
    Tile,
    aids_at,
    face_tile,
    highlighted,
    total_style,
)


class BoardPicture:
    """The part of a scene's board that is in sight, starting at the cell `top_left`."""

    def __init__(self, scene: Scene, layout: Layout, top_left: Cell, painter: TilePainter) -> None:
        self.scene = scene
        self.layout = layout
        self.painter = painter
        self.rows = range(top_left[0], top_left[0] + layout.viewport.rows)
        self.cols = range(top_left[1], top_left[1] + layout.viewport.cols)
        self._look = painter.look
        self._size = painter.size
        self._top, self._left = layout.tiles_corner
        self.tiles = {(row, col): self._tile(row, col) for row in self.rows for col in self.cols}

    def draw(self, canvas: Canvas) -> None:
        """Draw everything but the cursor."""
        for cell, tile in self.tiles.items():
            canvas.add(self._painted(cell, tile, has_cursor=False))
        totals = self.scene.position.line_totals
        for line in [*(("row", row) for row in self.rows), *(("col", col) for col in self.cols)]:
            lit = self.scene.highlights.get(line)
            canvas.add(self._label(line, lit.style if lit else self._look.colours.dim))
            if line in totals and self.scene.position.treasures_left:
                self._draw_total(canvas, line, totals[line], lit)
        if self.layout.viewport.wall:
            self._draw_walls(canvas)
        elif self.layout.viewport.rim:
            self._draw_rim(canvas)
        self._draw_arrows(canvas)

    def middle_of(self, cell: Cell) -> Point | None:
        """Return where a cell's number stands, or None if the cell is out of sight."""
        if cell not in self.tiles:
            return None
        row, col = cell
        return Point(self._y(row) + self._size.text_row, self._x(col) + self._size.text_column)

    def cursor(self, cell: Cell) -> list[PlacedSpan]:
        if cell not in self.tiles:
            return []
        tile = self.tiles[cell]
        overlay = self.scene.odds_overlay
        if overlay and self._size.width == 2:  # elsewhere, tiles this narrow round the odds
            percentage = overlay.percentages.get(self.scene.position.grid.index(cell), 0)
            if 0 < percentage < 100 and self.scene.position.face_at(cell).kind is FaceKind.COVERED:
                tile = tile._replace(text=f"{percentage:02}")
        spans = self._painted(cell, tile, has_cursor=True)
        colours = self._look.colours
        for line in (("row", cell[0]), ("col", cell[1])):
            if line not in self.scene.highlights:
                spans += self._label(line, BOLD if colours.has_coloured_cells else colours.cursor)
        return spans

    def _tile(self, row: int, col: int) -> Tile:
        scene = self.scene
        position = scene.position
        index = position.grid.index((row, col))
        face = position.face(index)
        aids = aids_at(position, index)
        shade = 0 if self.painter.has_edges else shade_at(row, col)
        tile = face_tile(face, self._look, position.rules, aids, shade)
        highlight = scene.highlights.get(index)
        if highlight is None and scene.odds_overlay and face.kind is FaceKind.COVERED:
            grounds = self._look.colours.dull if aids.dull else self._look.colours.covered
            highlight = self._odds(scene.odds_overlay, index, grounds[shade])
        tile = highlighted(tile, highlight)
        for line, rail in ((("col", col), self._look.symbols.box.upright), (("row", row), "_")):
            if lit := scene.highlights.get(line):
                tile = tile._replace(edge=lit.style.paper, rail=rail)
        if below := scene.highlights.get(("row", row + 1)):
            tile = tile._replace(foot=below.style.paper)
        return highlighted(tile, scene.animation(index)) if scene.animation else tile

    def _odds(self, overlay: OddsOverlay, index: int, ground: Style) -> Highlight | None:
        colours, symbols = self._look
        percentage = overlay.percentages[index]
        if overlay.of_treasure:
            scale = colours.treasure_odds
            never = Highlight(colours.dull[0], symbols.no_treasure)
            surely = Highlight(colours.treasure, symbols.treasure)
        else:
            scale = colours.trap_odds
            never = Highlight(colours.safe, symbols.safe)
            surely = Highlight(colours.known_trap, symbols.trap)
        if percentage in (0, 100):
            return surely if percentage else never
        text = chance_text(percentage, self._size.width)
        if open_neighbours(self.scene.position, index) or self.scene.position.rules.has_lines:
            return Highlight(scale[percentage * len(scale) // 100], text)
        # Cells away from the numbers share one chance. Colouring them all would drown the others.
        return Highlight(ground, text) if self._size.width > 2 else None

    def _x(self, col: int) -> int:
        return self._left + (col - self.cols.start) * self._size.width

    def _y(self, row: int) -> int:
        return self._top + (row - self.rows.start) * self._size.height

    def _painted(self, cell: Cell, tile: Tile, *, has_cursor: bool) -> list[PlacedSpan]:
        top = self._y(cell[0])
        left = self._x(cell[1])
        return [
            (top + y, (left + x, piece)) for y, x, piece in self.painter.paint(tile, has_cursor)
        ]

    def _label(self, line: Line, style: Style) -> list[PlacedSpan]:
        kind, number = line
        text = str(number)
        viewport, corner, *_ = self.layout
        if kind == "row":
            piece = StyledText(text.rjust(len(str(self.scene.position.grid.rows - 1))), style)
            return [(self._y(number) + self._size.text_row, (corner.x, piece))]
        x = self._x(number) + self._size.text_column
        top = corner.y + viewport.totals[0]
        if viewport.header == 1:
            return [(top, (x - len(text) // 2, StyledText(text, style)))]
        first_y = top + viewport.header - len(text)
        return [(y, (x, StyledText(digit, style))) for y, digit in enumerate(text, first_y)]

    def _draw_total(self, canvas: Canvas, line: Line, total: int, lit: Highlight | None) -> None:
        """A column's total stands over its label. Under the tiles, it would pass for a badge."""
        colours, symbols = self._look
        viewport, corner, *_ = self.layout
        style = lit.style if lit else total_style(total, self._look)
        if self.painter.has_pictures and total < 10:
            from game.view.screen.sprites import picture

            ink = style.ink if lit or not total else colours.gold.ink
            paper = style.paper if lit else None
            lines = as_lines(picture(str(total), ink, paper, colours, 3, 7)[:6])
            for y, pieces in enumerate(lines):
                sign = symbols.buried if y == 1 else ""
                pieces.append(StyledText(" ", Style(paper=paper)))
                pieces.insert(0, StyledText(sign.ljust(2), Style(ink, paper, bold=True)))
            left = -3
        else:
            gap = " " if self.painter.has_edges and total < 10 else ""
            lines = [[StyledText(f"{symbols.buried}{gap}{total}", style)]]
            left = -1
        kind, number = line
        if kind == "row":
            top = self._y(number) + (self._size.height - len(lines)) // 2
            x = corner.x + viewport.width - viewport.totals[1] + 1
        else:
            top = corner.y + viewport.totals[0] - len(lines)
            x = self._x(number) + self._size.text_column + left
        for y, pieces in enumerate(lines, top):
            canvas.put(y, x, pieces)

    def _draw_rim(self, canvas: Canvas) -> None:
        """Draw an edge above the first row, and one left of the first column and each lit one."""
        for col in self.cols:
            x = self._x(col)
            style = Style(ink=self.painter.edge_of(self.tiles[self.rows.start, col]))
            canvas.put(self._top - 1, x, [StyledText("▄" * self._size.width, style)])
            is_lit = ("col", col) in self.scene.highlights
            if self._size.width % 2 == 0 and (is_lit or col == self.cols.start):
                canvas.put(self._top - 1, x - 1, [StyledText("▄", style)])
                for row, down in product(self.rows, range(self._size.height)):
                    edge = Style(paper=self.painter.edge_of(self.tiles[row, col]))
                    canvas.put(self._y(row) + down, x - 1, [StyledText(" ", edge)])

    def _draw_walls(self, canvas: Canvas) -> None:
        box = self._look.symbols.box
        style = self._look.colours.wall
        viewport, corner, *_ = self.layout
        left = self._left - 2
        right = self._x(self.cols.stop) + 1
        bottom = corner.y + viewport.height - 1
        for y, x in product(range(self._top, bottom), (left, right)):
            canvas.put(y, x, [StyledText(box.upright, style)])
        line = box.across * (right - left - 1)
        canvas.put(self._top - 1, left, [StyledText(box.top_left + line + box.top_right, style)])
        canvas.put(bottom, left, [StyledText(box.bottom_left + line + box.bottom_right, style)])

    def _draw_arrows(self, canvas: Canvas) -> None:
        """Draw an arrow for each direction in which the board goes on beyond the window."""
        grid = self.scene.position.grid
        up, down, left, right = [[StyledText(arrow, BOLD)] for arrow in self._look.symbols.arrows]
        if self.rows.start:
            canvas.put(self._top, self._left - 1, up)
        if self.rows.stop < grid.rows:
            canvas.put(self._y(self.rows[-1]), self._left - 1, down)
        if self.cols.start:
            canvas.put(self._top - 1, self._left - 1, left)
        if self.cols.stop < grid.cols:
            canvas.put(self._top - 1, self._x(self.cols.stop), right)


def chance_text(percentage: int, width: int) -> str:
    """Return a chance as "25%", "25" or ".3", so that it does not run into the next tile's."""
    if width == 2:
        tenths = max(1, min((percentage + 5) // 10, 9))  # 0 or 10 would read as a certainty
        return f".{tenths}"
    return f"{percentage}%" if width > 4 or percentage < 10 else str(percentage)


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
        last = self._backdrop
        if cursor != self._last_cursor or (last and last.size != size):
            self.follow(cursor)
        clock_width = max(len("0:00.00"), len(clock)) if clock else 0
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
        scenic = look.at(scene.stage)
        if scene.highlights and not look.colours.has_coloured_cells:
            # Reverse video is then the only way to point, so the cursor keeps just its brackets.
            scenic = look._replace(colours=look.colours._replace(cursor=BOLD))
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
