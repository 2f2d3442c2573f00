"""Turns a tile into lines of the screen, with the cursor or without it.

Every character belongs to one tile, so a click is never in doubt. Where there are half blocks, a
tile of several rows has a dark *edge* that parts it from its neighbours: half a row at its foot,
and a column at its right. A tile of odd width has half a column at each side instead, which saves
room but shows hairlines in some fonts. A tile of two rows has no middle row, so it is drawn as a
block, with its number centred on the top face and a darker side below:

    ▐ 2 ▌
    ▝▀▀▀▘
"""

from functools import cache

from game.view.screen.frame import Colour, Pixels, Style, StyledText, as_lines, filled, width_of
from game.view.screen.theme import Look
from game.view.screen.tiles import Tile, TileSize, joined, pieces_of, tile_label

LEAST_PICTURE_HEIGHT = 4

Patch = list[tuple[int, int, StyledText]]  # pieces, each after its row and column within a tile


class TilePainter:
    def __init__(self, look: Look, size: TileSize) -> None:
        self.look = look
        self.size = size
        self.has_edges = look.can_draw_pixels and size.height > 1
        self.has_pictures = self.has_edges and size.height >= LEAST_PICTURE_HEIGHT
        self._side = 2 * size.height - 1  # in pixels, of the square between the cursor's sides
        self.paint = cache(self._paint)  # most tiles recur

    def picture(self, tile: Tile) -> Pixels | None:
        """Return the face of a tile that is drawn large, or None if it is drawn as text."""
        is_trophy = self.size.height == 3 and tile.style == self.look.colours.won_treasure
        if not self.has_pictures and not (self.has_edges and is_trophy):
            return None
        from game.view.screen.sprites import tile_picture, two_numbers

        return (two_numbers if tile.buried else tile_picture)(tile, self.look.colours, self._side)

    def edge_of(self, tile: Tile) -> Colour:
        return self.look.colours.edge if tile.edge is None else tile.edge

    def _paint(self, tile: Tile, has_cursor: bool) -> Patch:
        if self.has_edges:
            return self._edged(tile, has_cursor)
        width, height = self.size
        if self.look.colours.has_coloured_cells:
            blank = Tile("", Style(paper=tile.style.paper), edge=tile.edge, rail=tile.rail)
        else:
            height = max(1, height - 1)  # the last row parts it from the next tile
            if tile.filler and self.size.height > 1:
                tile = tile._replace(text=tile.filler * (width - 2))
            blank = tile if tile.filler else Tile("", Style(), rail=tile.rail)
        patch: Patch = []
        for y in range(height):
            shown = tile if y == self.size.text_row else blank
            ends = "[]" if shown is tile or not self.look.colours.has_coloured_cells else "  "
            if has_cursor:
                patch += _placed(y, self._under_cursor(shown, ends))
            else:
                patch += _placed(y, tile_label(shown, self.look, width))
        return patch

    def _under_cursor(self, tile: Tile, ends: str) -> list[StyledText]:
        """Return a line of a tile between two ends, or after `>`, if it can spare the columns."""
        colours = self.look.colours
        width = self.size.width
        spare = width - width_of(pieces_of(tile, self.look, width))
        if not spare or colours.cursor.reverse:
            inverted = Style(reverse=spare > 0 or not tile.style.reverse)  # even on a lit clue
            style = colours.cursor if colours.has_coloured_cells else inverted
            tile = tile._replace(style=style, lead_ink=None)
        if not spare:
            return tile_label(tile, self.look, width)
        if spare == 1 or width == 2:
            pieces = pieces_of(tile._replace(text=tile.text or " " * (spare - 1)), self.look, width)
            return [StyledText(">", colours.cursor), *pieces]
        left, right = (StyledText(end, colours.cursor) for end in ends)
        return [left, *tile_label(tile, self.look, width, margin=1), right]

    def _edged(self, tile: Tile, has_cursor: bool) -> Patch:
        """Paint a tile or, to keep an arrow key quick, only what the cursor's frame changes."""
        height = self.size.height
        inner = self._side
        picture = self.picture(tile)
        pixels = picture or filled(tile.style.paper, inner, inner)
        base = [_darker(tile.style.paper)] * inner if height == 2 else pixels[-1]
        if has_cursor:
            patch = self._frame(pixels, base)
        else:
            lines = as_lines(pixels[:-1])
            if not picture:
                bare = tile._replace(buried=0)
                lines[self.size.text_row] = tile_label(bare, self.look, inner + 2, margin=1)
            patch = self._with_edge(lines, pixels[0], base, tile)
        if picture:
            return patch + self._beside_picture(tile)
        if tile.buried:
            badge = f"{self.look.symbols.buried} {tile.buried}".center(min(inner, 5))
            y = height - 1 if tile.text else self.size.text_row
            x = self.size.text_column - len(badge) // 2
            patch.append((y, x, StyledText(badge, self.look.colours.badge)))
        return patch

    def _with_edge(
        self, lines: list[list[StyledText]], top: list[Colour], base: list[Colour], tile: Tile
    ) -> Patch:
        """Put edges round the lines of a face. `top` and `base` are its first and last pixels."""
        edge = self.edge_of(tile)
        under = tile.foot or edge
        if self.size.width % 2:
            before = [StyledText("▐", Style(top[0], edge))]
            after = [StyledText("▌", Style(top[-1], edge))]
            halves = zip(f"▝{'▀' * len(base)}▘", [base[0], *base, base[-1]], strict=True)
            foot = joined([StyledText(half, Style(colour, under)) for half, colour in halves])
        else:
            before = [StyledText(" ", Style(paper=top[0]))]
            after = [StyledText(" ", Style(paper=colour)) for colour in (top[-1], edge)]
            foot = as_lines([[base[0], *base, base[-1], edge], [under] * self.size.width])[0]
        patch = _placed(len(lines), foot)
        for y, line in enumerate(lines):
            patch += _placed(y, joined([*before, *line, *after]))
        return patch

    def _frame(self, pixels: Pixels, base: list[Colour]) -> Patch:
        colour = self.look.colours.cursor.paper
        inner = len(pixels)
        last = self.size.height - 1
        patch = _placed(last, as_lines([[colour, *base, colour], [colour] * (inner + 2)])[0])
        for y in range(last):
            # The brackets are for screen readers: ink like the paper hides them.
            ends = "[]" if y == self.size.text_row else "  "
            for x, end in zip((0, inner + 1), ends, strict=True):
                patch.append((y, x, StyledText(end, Style(colour, colour))))
        if self.size.text_row and len(set(pixels[1])) <= 2:  # else numbers have the top row
            patch += _placed(0, as_lines([[colour] * inner, pixels[1]])[0], x=1)
        return patch

    def _beside_picture(self, tile: Tile) -> Patch:
        """Return, as text, what a picture leaves out."""
        from game.view.screen.sprites import draws_lead

        patch = []
        if tile.lead and tile.lead != tile.glyph and not draws_lead(tile, self._side):
            patch.append((0, 0, pieces_of(tile, self.look, self._side)[0]))
        if tile.text != tile.glyph:  # such as the ? of a supposition
            patch.append((0, self._side + 1, StyledText(tile.text[-1], tile.style)))
        return patch


def _placed(y: int, line: list[StyledText], x: int = 0) -> Patch:
    patch = []
    for piece in line:
        if piece.text:
            patch.append((y, x, piece))
        x += len(piece.text)
    return patch


def _darker(colour: Colour) -> Colour:
    """Return a darker colour. The palette is 16 basic colours, a 6x6x6 cube, and then greys."""
    if colour is None or colour < 16:
        return colour
    if colour >= 232:
        return max(232, colour - 3)
    levels = {step: (colour - 16) // step % 6 for step in (36, 6, 1)}
    if max(levels.values()) <= 2:
        return 238  # the cube's darkest colours are garish
    return colour - sum(step for step, level in levels.items() if level)
