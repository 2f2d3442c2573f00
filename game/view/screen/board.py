"""The board on the game screen: tiles, walls, and row and column numbers."""

from collections.abc import Iterator

from game.model.grid import Cell
from game.model.position import COVERED, FaceKind
from game.view.legend import GLYPHS
from game.view.screen.frame import BOLD, Canvas, Span, Style, StyledText
from game.view.screen.layout import Layout
from game.view.screen.scene import OddsOverlay, Scene
from game.view.screen.theme import Look
from game.view.screen.tiles import Highlight, Tile, chance_light, label, lit, tile_of


class BoardPicture:
    """Rows and columns here count from the first that is shown."""

    def __init__(
        self, scene: Scene, layout: Layout, first: Cell, look: Look, *, whole_rows: bool
    ) -> None:
        self.scene, self.layout, self.first, self.look = scene, layout, first, look
        self.viewport = viewport = layout.viewport
        self.seam = 0 if whole_rows else viewport.seam
        self.top, self.left = layout.origin
        self.tiles = [
            [self._tile(row, col) for col in range(viewport.cols)] for row in range(viewport.rows)
        ]

    def draw(self, canvas: Canvas) -> None:
        dim = self.look.colours.dim
        spans = [span for col in range(self.viewport.cols) for span in self._column_label(col, dim)]
        for row, tiles in enumerate(self.tiles):
            spans.append(self._row_label(row, dim))
            for col, tile in enumerate(tiles):
                spans += self._tile_spans(row, col, tile, cursor=False)
        for y, (x, run) in spans:
            canvas.put(y, x, [run])
        self._draw_walls(canvas)
        self._draw_arrows(canvas)

    def cursor(self, cell: Cell) -> tuple[list[tuple[int, Span]], tuple[int, int] | None]:
        """What shows the cursor, and where its middle is."""
        row, col = cell[0] - self.first[0], cell[1] - self.first[1]
        if not (0 <= row < self.viewport.rows and 0 <= col < self.viewport.cols):
            return [], None
        colours, tile, width = self.look.colours, self.tiles[row][col], self.viewport.tile.width
        if width < 3 and self.scene.odds_overlay and tile.raised:
            exact = self.scene.odds_overlay.percentages.get(self.scene.position.grid.index(cell), 0)
            tile = tile._replace(text=f"{exact:02}") if 0 < exact < 100 else tile
        if not colours.tiled:
            if len(tile.text) + len(tile.gold.text if tile.gold else "") + 2 > width:
                tile = tile._replace(style=tile.style._replace(reverse=not tile.style.reverse))
        elif tile.plain or (width < 3 and tile.style != colours.sprung):
            tile = tile._replace(style=colours.cursor)
        style = BOLD if colours.tiled else colours.cursor
        spans = [*self._tile_spans(row, col, tile, cursor=True), self._row_label(row, style)]
        return [*spans, *self._column_label(col, style)], (
            self._text_y(row),
            self._x(col) + width // 2,
        )

    def _tile(self, row: int, col: int) -> Tile:
        scene, position, width = self.scene, self.scene.position, self.viewport.tile.width
        cell = (self.first[0] + row, self.first[1] + col)
        index = position.grid.index(cell)
        face = position.face(index)
        tile = tile_of(face, self.look, width, sum(cell) % 2, position.rules.counts_treasure)
        light = scene.highlights.get(index)
        if light is None and scene.odds_overlay and face.kind is FaceKind.COVERED:
            light = self._chance(scene.odds_overlay, index, tile)
        return lit(lit(tile, light), scene.flash(index) if scene.flash else None)

    def _chance(self, odds_overlay: OddsOverlay, index: int, tile: Tile) -> Highlight | None:
        colours, percentage = self.look.colours, odds_overlay.percentages[index]
        position, width = self.scene.position, self.viewport.tile.width
        if 0 < percentage < 100:
            if any(position.cells[index + step] < COVERED for step in position.grid.offsets):
                return chance_light(
                    percentage, colours.riches if odds_overlay.of_treasure else colours.heat, width
                )
            # Cells away from the numbers all have one chance, which would drown the rest.
            turf = tile.style._replace(ink=colours.heat[0].ink)
            return chance_light(percentage, [turf], width) if width > 2 else None
        if odds_overlay.of_treasure:
            return (
                Highlight(colours.treasure, "$")
                if percentage
                else Highlight(colours.no_treasure, "-")
            )
        if percentage:
            return Highlight(colours.known_trap, GLYPHS[FaceKind.TRAP])
        return Highlight(colours.safe, self.look.symbols.safe)

    def _x(self, col: int) -> int:
        return self.left + col * self.viewport.tile.width

    def _text_y(self, row: int) -> int:
        height = self.viewport.tile.height
        return self.top + row * height + (height + self.seam - 1) // 2

    def _tile_spans(
        self, row: int, col: int, tile: Tile, cursor: bool
    ) -> Iterator[tuple[int, Span]]:
        (width, height), seam = self.viewport.tile, self.seam
        top, x, text_y = self.top + row * height, self._x(col), self._text_y(row)
        below = self.tiles[row + 1][col] if row + 1 < self.viewport.rows else None
        fill = StyledText(" " * width, Style(paper=tile.style.paper))
        is_turf = not self.look.colours.tiled and height > 1 and tile.raised and tile.plain
        if is_turf:
            tile = tile._replace(text=self.look.symbols.turf * (width - 2))
            fill = StyledText(f" {tile.text} ")
        for y in range(top + seam, top + height):
            if y == text_y:
                at = x
                for run in label(tile, width, cursor):
                    yield y, (at, run)
                    at += len(run.text)
            elif y == top + height - 1 and not seam and self.look.has_seams:
                yield y, (x, _half_blocks(tile.style.paper, self._foot(tile, below), width))
            elif self.look.colours.tiled or y < top + height - 1:  # which is otherwise a gap
                yield y, (x, fill)
        if seam:
            above = self._foot(self.tiles[row - 1][col], tile) if row else None
            yield top, (x, _half_blocks(above, tile.style.paper, width))
            if cursor or below is None:
                under = below.style.paper if below else None
                yield top + height, (x, _half_blocks(self._foot(tile, below), under, width))

    def _foot(self, tile: Tile, below: Tile | None) -> int | None:
        """The colour of a tile's lower edge, which is in shadow where covered ground ends."""
        colours = self.look.colours
        at_edge = tile.raised and tile.style in colours.covered and not (below and below.raised)
        return colours.shadow if at_edge and colours.shadow else tile.style.paper

    def _row_label(self, row: int, style: Style) -> tuple[int, Span]:
        text = str(self.first[0] + row)
        return self._text_y(row), (
            self.layout.corner[1] + self.viewport.gutter - 1 - len(text),
            StyledText(text, style),
        )

    def _column_label(self, col: int, style: Style) -> list[tuple[int, Span]]:
        text, y = str(self.first[1] + col), self.layout.corner[0]
        x = self._x(col) + self.viewport.tile.width // 2
        if self.viewport.header == 1:
            return [(y, (x - len(text) // 2, StyledText(text, style)))]
        y += self.viewport.header - len(text)
        return [(y + down, (x, StyledText(digit, style))) for down, digit in enumerate(text)]

    def _draw_walls(self, canvas: Canvas) -> None:
        if not self.viewport.wall:
            return
        across, upright, *corners = self.look.symbols.box
        style, width = self.look.colours.wall, self.viewport.cols * self.viewport.tile.width + 2
        bottom = self.top + self.viewport.rows * self.viewport.tile.height
        if self.viewport.tile.height == 2:
            bottom -= 1  # a tile's second row is only the gap to the next
        for y in range(self.top, bottom):
            for x in (self.left - 2, self.left + width - 1):
                canvas.put(y, x, [StyledText(upright, style)])
        for y, (left, right) in ((self.top - 1, corners[:2]), (bottom, corners[2:])):
            canvas.put(y, self.left - 2, [StyledText(left + across * width + right, style)])

    def _draw_arrows(self, canvas: Canvas) -> None:
        """They show where a board goes on beyond the window."""
        viewport, grid, (top, left) = self.viewport, self.scene.position.grid, self.first
        label_y, right = self.top - 1, self._x(viewport.cols)
        for arrow, goes_on, y, x in zip(
            self.look.symbols.arrows,
            (top > 0, top + viewport.rows < grid.rows, left > 0, left + viewport.cols < grid.cols),
            (self.top, self.top + viewport.rows - 1, label_y, label_y),
            (self.left - 1, self.left - 1, self.left - 1, right),
            strict=True,
        ):
            if goes_on:
                canvas.put(y, x, [StyledText(arrow, BOLD)])


def _half_blocks(upper: int | None, lower: int | None, width: int) -> StyledText:
    if upper == lower:
        return StyledText(" " * width, Style(paper=upper))
    # Either half may be the ink. One order for both keeps down the pairs of colours in use.
    if lower is None or (upper is not None and upper < lower):
        return StyledText("▀" * width, Style(upper, lower))
    return StyledText("▄" * width, Style(lower, upper))
