"""The board itself on the game screen: cells, walls, and row and column numbers."""

from game.model.grid import Cell
from game.model.position import Kind
from game.view.glyphs import Glyphs
from game.view.screen.frame import BAD, GOOD, LIT, PLAIN, STRONG, TREASURE, WALL, Span
from game.view.screen.layout import Layout
from game.view.screen.scene import Scene


class BoardPicture:
    def __init__(self, scene: Scene, layout: Layout, corner: Cell, glyphs: Glyphs) -> None:
        self.scene = scene
        self.layout = layout
        self.glyphs = glyphs
        self.rows = range(corner[0], corner[0] + layout.rows)
        self.cols = range(corner[1], corner[1] + layout.cols)
        self._row_labels = [
            (y, layout.box_left - 1 - len(str(row)), str(row))
            for y, row in enumerate(self.rows, layout.board_y)
        ]
        self._col_labels = [
            (layout.labels_y, layout.glyph_x(shown) + 1 - len(str(col)), str(col))
            for shown, col in enumerate(self.cols)
        ]
        self._tight = layout.pitch == 2  # a cell's `$` then stands where a bracket would
        self._widths: dict[Cell, int] = {}  # of the cells that take more than one character
        self._dollars: dict[tuple[int, int], Span] = {}  # by where they are drawn
        labels = [
            label
            for col, label in zip(self.cols, self._col_labels, strict=True)
            if self._has_label(col)
        ]
        self.spans = [(*label, PLAIN) for label in self._row_labels + labels]
        self._add_walls()
        self._add_cells()

    def cursor(self, cell: Cell) -> tuple[tuple[int, int] | None, list[Span], list[Span]]:
        """Where the cursor's cell is, the spans that show it, and those that erase it."""
        row, col = cell[0] - self.rows.start, cell[1] - self.cols.start
        if not (0 <= row < self.layout.rows and 0 <= col < self.layout.cols):
            return None, [], []
        y, x = self.layout.board_y + row, self.layout.glyph_x(col)
        left = x - (1 if self._tight else self._widths.get(cell, 1))
        across, down = self._row_labels[row], self._col_labels[col]
        erased = [self._dollars.get((y, at), (y, at, " ", PLAIN)) for at in (left, x + 1)]
        # A bracket that hides a `$` takes its colour.
        shown = [(y, left, "[", erased[0][3]), (y, x + 1, "]", erased[1][3])]
        shown += [(*across, LIT), (*down, LIT)]
        erased += [(*across, PLAIN), (*down, PLAIN)]
        if not self._has_label(cell[1]):  # it is shown only while lit, in place of those beside it
            beside = [(*label, PLAIN) for label in self._col_labels[col - 1 : col + 2 : 2]]
            shown[:0] = [(y, x, " " * len(text), PLAIN) for y, x, text, _ in beside]
            erased[-1:] = [(down[0], down[1], "  ", PLAIN), *beside]
        return (y, x), shown, erased

    def _has_label(self, col: int) -> bool:
        return not self._tight or col < 9 or col % 2 == 0

    def _add_cells(self) -> None:
        scene, position = self.scene, self.scene.position
        for y, row in enumerate(self.rows, self.layout.board_y):
            indexes = position.grid.row(row)
            for shown, col in enumerate(self.cols):
                index, x = indexes[col], self.layout.glyph_x(shown)
                face = position.face(index)
                treasure, (text, style) = face.treasure, self.glyphs.cell(face)
                if scene.risks is not None and face.kind is Kind.COVERED:
                    text, style = _risk(scene.risks[index])
                if index == scene.safe_cell:
                    text, style = "ok", LIT
                elif index in scene.spotlight:
                    style = LIT
                elif index in scene.proved_traps:
                    text, style = "*", BAD
                elif index in scene.flash:
                    style = TREASURE
                self.spans.append((y, x + 1 - len(text), text, style))
                if treasure:
                    dollar = (y, x - 1, "$", TREASURE if index in position.found else STRONG)
                    self._dollars[y, x - 1] = dollar
                    self.spans.append(dollar)
                if treasure or len(text) > 1:
                    self._widths[row, col] = treasure + len(text)

    def _add_walls(self) -> None:
        layout, glyphs, grid = self.layout, self.glyphs, self.layout.grid
        left, right = layout.box_left, layout.box_left + layout.box_width - 1
        top, bottom = layout.board_y - 1, layout.board_y + layout.rows
        for x, arrow, goes_on in (
            (left, glyphs.left, self.cols.start > 0),
            (right, glyphs.right, self.cols.stop < grid.cols),
        ):
            places = [(y, x) for y in range(top + 1, bottom)]
            self._add_wall(places, glyphs.upright, arrow * goes_on, 3, glyphs.upright)
        for y, arrow, goes_on, corners in (
            (top, glyphs.up, self.rows.start > 0, glyphs.top_corners),
            (bottom, glyphs.down, self.rows.stop < grid.rows, glyphs.bottom_corners),
        ):
            if layout.bordered:
                places = [(y, x) for x in range(left + 1, right)]
                self._add_wall(places, glyphs.across, arrow * goes_on, 3 * layout.pitch, "$")
                self.spans += [(y, left, corners[0], WALL), (y, right, corners[1], WALL)]

    def _add_wall(
        self, places: list[tuple[int, int]], line: str, arrow: str, period: int, spark: str
    ) -> None:
        """A wall is set with arrows if the board goes on beyond it, and glitters after a win."""
        sparkle = self.scene.sparkle
        for step, (y, x) in enumerate(places):
            if sparkle and (x + y + sparkle) % 4 == 0:
                self.spans.append((y, x, spark, TREASURE))
            elif arrow and (step - len(places) // 2) % period == 0:
                self.spans.append((y, x, arrow, STRONG))
            else:
                self.spans.append((y, x, line, WALL))


def _risk(percentage: int) -> tuple[str, str]:
    if percentage == 100:
        return "100", BAD
    return f"{percentage}%", PLAIN if percentage else GOOD
