"""The board on the game screen: its tiles, walls, row and column numbers, and the cursor.

A *tile* is the look of one cell, and its *paper* is its background colour. A *seam* is a row of the
screen that two tiles share, half each. *Walls* are a box around the board. A *gold number* is an
open cell's second number, which counts treasures under some rules.
"""

from collections.abc import Iterator

from game.model.grid import Cell
from game.model.position import FaceKind
from game.view.screen.aids import aids_at
from game.view.screen.frame import BOLD, Canvas, PlacedSpan, Style, StyledText
from game.view.screen.layout import Layout
from game.view.screen.odds import odds_highlight
from game.view.screen.painter import Between, TileLines, TilePainter
from game.view.screen.pixels import Colour
from game.view.screen.scene import Scene
from game.view.screen.theme import NO_COLOUR, Look
from game.view.screen.tiles import NARROWEST, Tile, ground_of, highlighted, tile_of
from game.view.variants import variant_of


class BoardPicture:
    """The part of a scene's board that is in sight, from the cell `first` at its top left.

    A `row` or `col` here counts from that cell. `y` and `x` are on the screen. With `whole_rows`
    there are no seams, so that a click always falls on one tile.
    """

    def __init__(
        self, scene: Scene, layout: Layout, first: Cell, look: Look, *, whole_rows: bool
    ) -> None:
        self.scene = scene
        self.layout = layout
        self.look = look
        viewport = layout.viewport
        self.viewport = viewport
        self._first = first
        self._top, self._left = layout.origin
        self._has_seams = viewport.seam > 0 and not whole_rows
        self._two_numbers = variant_of(scene.position.rules).has_gold_numbers
        self._painter = TilePainter(
            look, viewport.tile, seams=self._has_seams, two_numbers=self._two_numbers
        )
        scenic_look = look.in_scenery(scene.scenery)  # the scene may recolour covered cells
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
                last_seam = self._painter.seam(tile.style.paper, None)
                canvas.put(self._y(self.viewport.rows), self._x(col), last_seam)
        if self.viewport.wall:
            self._draw_walls(canvas)
        self._draw_arrows(canvas)

    def cursor(self, cell: Cell) -> tuple[list[PlacedSpan], tuple[int, int] | None]:
        """Return the spans (placed text) that show the cursor, and the (y, x) of its middle.

        If the cell is out of sight, there are no spans and no middle.
        """
        row = cell[0] - self._first[0]
        col = cell[1] - self._first[1]
        if not (0 <= row < self.viewport.rows and 0 <= col < self.viewport.cols):
            return [], None
        is_narrow = self.viewport.tile.width == NARROWEST
        tile = self._narrow_cursor_tile(row, col) if is_narrow else self._tiles[row][col]
        between = Between(self._paper(row - 1, col), self._paper(row + 1, col))
        lines = self._painter.cursor_lines(tile, between)
        style = BOLD if self.look.colours.tiled else self.look.colours.cursor
        spans = [
            *self._placed(lines, row, col),
            self._row_label(row, style),
            *self._column_label(col, style),
        ]
        return spans, (self._text_y(row), self._middle_x(col))

    def _index(self, row: int, col: int) -> int:
        return self.scene.position.grid.index((self._first[0] + row, self._first[1] + col))

    def _tile(self, row: int, col: int, look: Look) -> Tile:
        """Return a cell's tile, under its highlight or else its odds, and any animation."""
        scene = self.scene
        width = self.viewport.tile.width
        index = self._index(row, col)
        face = scene.position.face(index)
        aids = aids_at(scene.position, index)
        odd = (sum(self._first) + row + col) % 2  # alternates as on a chessboard
        highlight = scene.highlights.get(index)
        if highlight is None and scene.odds_overlay and face.kind is FaceKind.COVERED:
            ground = ground_of(look.colours, odd, aids.dull)
            highlight = odds_highlight(
                scene.odds_overlay, scene.position, index, look, ground, width
            )
        tile = highlighted(tile_of(face, look, width, odd, self._two_numbers, aids), highlight)
        return highlighted(tile, scene.flash(index)) if scene.flash else tile

    def _narrow_cursor_tile(self, row: int, col: int) -> Tile:
        """Return the tile under a cursor that has no room for a frame, and so paints over it.

        The cursor hides the tile's colours, so the text is that of a terminal with no colour.
        Odds, which such narrow tiles round to tenths, are given here as a percentage.
        """
        tile = self._tile(row, col, self.look._replace(colours=NO_COLOUR))
        overlay = self.scene.odds_overlay
        index = self._index(row, col)
        if overlay and self.scene.position.face(index).kind is FaceKind.COVERED:
            percentage = overlay.percentages[index]
            if 0 < percentage < 100:
                return tile._replace(text=f"{percentage:02}")
        shown = self._tiles[row][col]
        return shown if shown.gold else tile  # a gold number keeps its colours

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
        text = str(self._first[0] + row).rjust(self.viewport.gutter - 1)
        return self._text_y(row), (self.layout.corner[1], StyledText(text, style))

    def _column_label(self, col: int, style: Style) -> list[PlacedSpan]:
        """Return a column's number, written across or, in a header of several rows, downwards."""
        text = str(self._first[1] + col)
        top = self.layout.corner[0]
        x = self._middle_x(col)
        if self.viewport.header == 1:
            return [(top, (x - len(text) // 2, StyledText(text, style)))]
        first_y = top + self.viewport.header - len(text)
        return [(y, (x, StyledText(digit, style))) for y, digit in enumerate(text, first_y)]

    def _draw_walls(self, canvas: Canvas) -> None:
        across, upright, top_left, top_right, bottom_left, bottom_right = self.look.symbols.box
        style = self.look.colours.wall
        left = self._left - 2  # a blank column stands between each wall and the tiles
        right = self._x(self.viewport.cols) + 1
        bottom = self._y(self.viewport.rows)
        if self.viewport.tile.height > 1:
            bottom -= 1  # a tile's last row is only the gap before the next
        for y in range(self._top, bottom):
            canvas.put(y, left, [StyledText(upright, style)])
            canvas.put(y, right, [StyledText(upright, style)])
        line = across * (right - left - 1)
        canvas.put(self._top - 1, left, [StyledText(top_left + line + top_right, style)])
        canvas.put(bottom, left, [StyledText(bottom_left + line + bottom_right, style)])

    def _draw_arrows(self, canvas: Canvas) -> None:
        """Draw an arrow for each direction in which the board goes on beyond the window."""
        up, down, left, right = ([StyledText(arrow, BOLD)] for arrow in self.look.symbols.arrows)
        grid = self.scene.position.grid
        first_row, first_col = self._first
        if first_row > 0:
            canvas.put(self._top, self._left - 1, up)
        if first_row + self.viewport.rows < grid.rows:
            canvas.put(self._y(self.viewport.rows - 1), self._left - 1, down)
        if first_col > 0:
            canvas.put(self._top - 1, self._left - 1, left)
        if first_col + self.viewport.cols < grid.cols:
            canvas.put(self._top - 1, self._x(self.viewport.cols), right)
