"""The board on the game screen: its tiles, walls, row and column numbers, and the cursor.

A *tile* is the look of one cell, and its *paper* is its background colour. A *seam* is a row of the
screen that two tiles share, half each. *Walls* are a box around the board. A *treasure number* is
an open cell's second number, which counts treasures under some rules.
"""

from collections.abc import Iterator
from typing import NamedTuple

from game.model.grid import Cell
from game.model.position import FaceKind
from game.view.screen.aids import aids_at
from game.view.screen.frame import BOLD, Canvas, PlacedSpan, Point, Style, StyledText
from game.view.screen.layout import Layout
from game.view.screen.odds import odds_highlight
from game.view.screen.painter import AdjacentPapers, TileLines, TilePainter
from game.view.screen.pixels import Colour
from game.view.screen.scene import Scene
from game.view.screen.theme import NO_COLOUR, Look, shade_at
from game.view.screen.tiles import NARROWEST, Tile, covered_style, highlighted, tile_of
from game.view.variants import variant_of


class CursorDrawing(NamedTuple):
    """The text that shows the cursor, and its middle point. A cursor out of sight has neither."""

    spans: list[PlacedSpan]
    middle: Point | None


class BoardPicture:
    """The part of a scene's board that is in sight, starting at the cell `top_left`.

    A `row` or `col` here counts from that cell. `y` and `x` are on the screen. With `whole_rows`
    there are no seams, so that a click always falls on one tile.
    """

    def __init__(
        self, scene: Scene, layout: Layout, top_left: Cell, look: Look, *, whole_rows: bool
    ) -> None:
        self.scene = scene
        self.layout = layout
        self.look = look
        viewport = layout.viewport
        self.viewport = viewport
        self.whole_rows = whole_rows
        self._first_row, self._first_col = top_left
        self._top, self._left = layout.tiles_corner
        self._has_seams = viewport.has_seams and not whole_rows
        self._has_treasure_numbers = variant_of(scene.position.rules).has_treasure_numbers
        self._painter = TilePainter(
            look,
            viewport.tile,
            has_seams=self._has_seams,
            has_treasure_numbers=self._has_treasure_numbers,
        )
        scenic_look = look.in_scenery(scene.chapter_index)  # an expedition recolours the ground
        self._tiles = [
            [self._tile(row, col, scenic_look) for col in range(viewport.cols)]
            for row in range(viewport.rows)
        ]

    def draw(self, canvas: Canvas) -> None:
        """Draw everything but the cursor."""
        dim = self.look.colours.dim
        for col in range(self.viewport.cols):
            canvas.add(self._column_label(col, dim))
        for row, tiles in enumerate(self._tiles):
            canvas.add([self._row_label(row, dim)])
            for col, tile in enumerate(tiles):
                lines = self._painter.lines(tile, above=self._paper(row - 1, col))
                canvas.add(self._placed(lines, row, col))
        if self._has_seams:
            for col, tile in enumerate(self._tiles[-1]):
                last_seam = self._painter.seam(upper=tile.style.paper, lower=None)
                canvas.put(self._y(self.viewport.rows), self._x(col), last_seam)
        if self.viewport.has_walls:
            self._draw_walls(canvas)
        self._draw_arrows(canvas)

    def cursor(self, cell: Cell) -> CursorDrawing:
        """Return the cursor, as it looks on this cell of the whole board."""
        row = cell[0] - self._first_row
        col = cell[1] - self._first_col
        if not (0 <= row < self.viewport.rows and 0 <= col < self.viewport.cols):
            return CursorDrawing(spans=[], middle=None)
        is_narrow = self.viewport.tile.width == NARROWEST
        tile = self._narrow_cursor_tile(row, col) if is_narrow else self._tiles[row][col]
        adjacent = AdjacentPapers(self._paper(row - 1, col), self._paper(row + 1, col))
        lines = self._painter.cursor_lines(tile, adjacent)
        style = BOLD if self.look.colours.has_coloured_cells else self.look.colours.cursor
        spans = [
            *self._placed(lines, row, col),
            self._row_label(row, style),
            *self._column_label(col, style),
        ]
        return CursorDrawing(spans, Point(self._text_y(row), self._middle_x(col)))

    def _index(self, row: int, col: int) -> int:
        return self.scene.position.grid.index((self._first_row + row, self._first_col + col))

    def _tile(self, row: int, col: int, look: Look) -> Tile:
        """Return a cell's tile with its highlight, or else its odds, and any animation on top."""
        scene = self.scene
        width = self.viewport.tile.width
        index = self._index(row, col)
        face = scene.position.face(index)
        aids = aids_at(scene.position, index)
        shade = shade_at(self._first_row + row, self._first_col + col)
        highlight = scene.highlights.get(index)
        if highlight is None and scene.odds_overlay and face.kind is FaceKind.COVERED:
            style = covered_style(look.colours, shade, aids.dull)
            highlight = odds_highlight(
                scene.odds_overlay, scene.position, index, look, style, width
            )
        tile = tile_of(face, look, width, shade, self._has_treasure_numbers, aids)
        tile = highlighted(tile, highlight)
        return highlighted(tile, scene.animation(index)) if scene.animation else tile

    def _narrow_cursor_tile(self, row: int, col: int) -> Tile:
        """Return the tile under a cursor that has no room for a frame, and so recolours the tile.

        The tile's own colours are then hidden, so it gets the text of a terminal with no colour.
        Odds, which such narrow tiles round to tenths, are given here as a percentage.
        """
        tile = self._tile(row, col, self.look._replace(colours=NO_COLOUR))
        overlay = self.scene.odds_overlay
        index = self._index(row, col)
        if overlay and self.scene.position.face(index).kind is FaceKind.COVERED:
            percentage = overlay.percentages[index]
            if 0 < percentage < 100:
                return tile._replace(text=f"{percentage:02}")
        coloured = self._tiles[row][col]
        return coloured if coloured.badge else tile  # a treasure number keeps its colours

    def _paper(self, row: int, col: int) -> Colour:
        """Return the colour of a tile, or None for a row beyond those shown."""
        return self._tiles[row][col].style.paper if 0 <= row < self.viewport.rows else None

    def _x(self, col: int) -> int:
        return self._left + col * self.viewport.tile.width

    def _y(self, row: int) -> int:
        return self._top + row * self.viewport.tile.height

    def _middle_x(self, col: int) -> int:
        return self._x(col) + self.viewport.tile.width // 2

    def _text_y(self, row: int) -> int:
        return self._y(row) + self._painter.text_row

    def _placed(self, lines: TileLines, row: int, col: int) -> Iterator[PlacedSpan]:
        """Yield a tile's lines as spans, at its place on the screen."""
        top = self._y(row)
        left = self._x(col)
        for down, line in lines.items():
            x = left
            for piece in line:
                yield top + down, (x, piece)
                x += len(piece.text)

    def _row_label(self, row: int, style: Style) -> PlacedSpan:
        text = str(self._first_row + row).rjust(self.viewport.gutter - 1)
        return self._text_y(row), (self.layout.corner.x, StyledText(text, style))

    def _column_label(self, col: int, style: Style) -> list[PlacedSpan]:
        """Return a column's number, written across or, in a header of several rows, downwards."""
        text = str(self._first_col + col)
        top = self.layout.corner.y
        x = self._middle_x(col)
        if self.viewport.header == 1:
            return [(top, (x - len(text) // 2, StyledText(text, style)))]
        first_y = top + self.viewport.header - len(text)
        return [(y, (x, StyledText(digit, style))) for y, digit in enumerate(text, first_y)]

    def _draw_walls(self, canvas: Canvas) -> None:
        box = self.look.symbols.box
        style = self.look.colours.wall
        left = self._left - self.viewport.wall_width
        right = self._x(self.viewport.cols) + self.viewport.wall_width - 1
        bottom = self._y(self.viewport.rows)
        if self.viewport.tile.height > 1:
            bottom -= 1  # a tile's last row is only the gap before the next
        for y in range(self._top, bottom):
            canvas.put(y, left, [StyledText(box.upright, style)])
            canvas.put(y, right, [StyledText(box.upright, style)])
        line = box.across * (right - left - 1)
        canvas.put(self._top - 1, left, [StyledText(box.top_left + line + box.top_right, style)])
        canvas.put(bottom, left, [StyledText(box.bottom_left + line + box.bottom_right, style)])

    def _draw_arrows(self, canvas: Canvas) -> None:
        """Draw an arrow for each direction in which the board goes on beyond the window."""
        arrows = self.look.symbols.arrows
        grid = self.scene.position.grid
        rows = self.viewport.rows
        cols = self.viewport.cols

        def put(y: int, x: int, arrow: str) -> None:
            canvas.put(y, x, [StyledText(arrow, BOLD)])

        if self._first_row > 0:
            put(self._top, self._left - 1, arrows.up)
        if self._first_row + rows < grid.rows:
            put(self._y(rows - 1), self._left - 1, arrows.down)
        if self._first_col > 0:
            put(self._top - 1, self._left - 1, arrows.left)
        if self._first_col + cols < grid.cols:
            put(self._top - 1, self._x(cols), arrows.right)
