"""Turns a tile into lines of the screen, with the cursor's frame or without it.

A *tile* is the look of one cell, and its *paper* is its background colour. If a theme gives tiles
no paper, a covered one is filled with a character instead, its *filler*.
A *pixel* is the upper or lower half of a character, drawn with a half block such as ▀.

A tile two rows high would have its text off centre. So, where there are half blocks, it begins
half a row down, and shares a row of the screen with the tile above. That row is a *seam*.
"""

from typing import NamedTuple

from game.view.screen import pixels
from game.view.screen.frame import BOLD, Style, StyledLine, StyledText
from game.view.screen.pixels import PIXELS_PER_ROW, Colour, Pixels
from game.view.screen.theme import Look
from game.view.screen.tiles import NARROWEST, Tile, TileSize, has_pictures, label, padding

TileLines = dict[int, StyledLine]  # by row, counting from the tile's first


class AdjacentPapers(NamedTuple):
    """The papers of a tile's neighbours above and below. Beyond the board they are None."""

    above: Colour = None
    below: Colour = None


class TilePainter:
    """Paints tiles of one size in one look. The lines are cached, since most tiles recur.

    `has_treasure_numbers` means that an open cell may show a second number, which counts treasures.
    """

    def __init__(
        self, look: Look, size: TileSize, *, has_seams: bool, has_treasure_numbers: bool
    ) -> None:
        self._look = look
        self._size = size
        self._width, self._height = size
        self._has_seams = has_seams
        self._has_treasure_numbers = has_treasure_numbers
        self._painted: dict[tuple[Tile, Colour], TileLines] = {}
        self._painted_cursors: dict[tuple[Tile, AdjacentPapers], TileLines] = {}
        # Of two middle rows, the text takes the lower one only if the look can draw pixels.
        self.text_row = self._height // 2 if look.can_draw_pixels else (self._height - 1) // 2

    def lines(self, tile: Tile, above: Colour) -> TileLines:
        """Return a tile's lines. With seams, the top half of the first line is in `above`."""
        if not self._has_seams:
            above = None  # it is unused, so let all values of it share one entry in the cache
        key = (tile, above)
        if key not in self._painted:
            self._painted[key] = self._paint(tile, above)
        return self._painted[key]

    def cursor_lines(self, tile: Tile, adjacent: AdjacentPapers) -> TileLines:
        """Return a tile's lines under the cursor, whose frame may add a row above or below."""
        key = (tile, adjacent)
        if key not in self._painted_cursors:
            self._painted_cursors[key] = self._paint_cursor(tile, adjacent)
        return self._painted_cursors[key]

    def seam(self, upper: Colour, lower: Colour) -> StyledLine:
        """Return a row of one tile's width, with its upper and lower halves in these colours."""
        return pixels.as_lines([[upper] * self._width, [lower] * self._width])[0]

    def _paint(self, tile: Tile, above: Colour) -> TileLines:
        picture = self._picture(tile)
        if picture:
            return self._picture_lines(picture, tile)
        blank = [StyledText(" " * self._width, Style(paper=tile.style.paper))]
        if self._look.colours.has_coloured_cells:
            lines: TileLines = dict.fromkeys(range(self._height), blank)
        else:
            tile = self._with_filler_as_text(tile)
            fill = label(tile, self._width) if tile.filler else blank
            lines = dict.fromkeys(range(self._height - 1), fill)  # the last row is a gap
        lines[self.text_row] = label(tile, self._width)
        if self._has_seams:
            lines[0] = self.seam(above, tile.style.paper)
        return lines

    def _paint_cursor(self, tile: Tile, adjacent: AdjacentPapers) -> TileLines:
        colours = self._look.colours
        if not colours.has_coloured_cells:
            return self._framed_without_colour(tile)
        if self._look.can_draw_pixels and self._height > 1:
            return self._framed_in_pixels(tile, adjacent)
        if self._width == NARROWEST or tile.text_width >= self._width:
            tile = tile._replace(style=colours.cursor)  # there is no room for a frame
        bar = [StyledText(" " * self._width, colours.cursor)]
        lines: TileLines = dict.fromkeys(range(self._height), bar)
        lines[self.text_row] = self._bracketed(tile, edge=colours.cursor, inside=colours.cursor)
        return lines

    def _framed_in_pixels(self, tile: Tile, adjacent: AdjacentPapers) -> TileLines:
        """Frame a tile with a border one pixel thick, in the cursor's colour."""
        frame_colour = self._look.colours.cursor.paper
        paper = tile.style.paper
        picture = self._picture(tile)
        if picture:
            return self._picture_lines(pixels.framed(picture, frame_colour), tile)
        above = [adjacent.above] * self._width
        below = [adjacent.below] * self._width
        height = PIXELS_PER_ROW * self._height
        if self._has_seams:
            picture = [above, *self._empty_frame(paper, height), below]
        elif self.text_row == self._height - 1:
            # The text is in the tile's last row, so the frame's bottom edge goes in the row below.
            picture = [*self._empty_frame(paper, height + 1), below]
        else:
            picture = self._empty_frame(paper, height)
        lines: TileLines = dict(enumerate(pixels.as_lines(picture)))
        # The brackets are there for screen readers. Ink of the same colour as paper hides them.
        edge = Style(frame_colour, frame_colour)
        lines[self.text_row] = self._bracketed(tile, edge=edge, inside=Style(paper, paper))
        return lines

    def _empty_frame(self, paper: Colour, height: int) -> Pixels:
        blank = pixels.filled(paper, self._width, height)
        return pixels.framed(blank, self._look.colours.cursor.paper)

    def _framed_without_colour(self, tile: Tile) -> TileLines:
        """Frame a tile that has no paper: in reverse video and, if it is high enough, in a box."""
        tile = self._with_filler_as_text(tile)
        reverse = tile.style._replace(bold=True, reverse=True)
        if self._height == 1:
            badge = tile.badge._replace(style=reverse) if tile.badge else None
            tile = tile._replace(style=reverse, badge=badge)
            return {0: self._bracketed(tile, edge=reverse, inside=reverse)}
        box = self._look.symbols.box
        inner_width = self._width - 2
        inner = tile.text if tile.filler else " " * inner_width
        across = box.across * inner_width
        gap_row = self._height - 1
        lines: TileLines = {
            row: [StyledText(box.upright + inner + box.upright, BOLD)] for row in range(gap_row)
        }
        # The top of the box is in row -1, which is the gap under the tile above.
        lines[-1] = [StyledText(box.top_left + across + box.top_right, BOLD)]
        lines[gap_row] = [StyledText(box.bottom_left + across + box.bottom_right, BOLD)]
        lines[self.text_row] = self._bracketed(tile, edge=reverse, inside=tile.style)
        return lines

    def _bracketed(self, tile: Tile, *, edge: Style, inside: Style) -> list[StyledText]:
        """Return a tile's text in brackets, or after `>` if only one column is spare.

        Of the columns around the text, the outermost are in the style `edge`, and any others in
        the style `inside`.
        """
        if not tile.text_width:
            tile = tile._replace(text=" ")
        before, after = padding(tile, self._width)
        pieces = label(tile, self._width - before - after)
        if before:
            opening = ("[" if after else ">").rjust(before)
            pieces = [StyledText(opening[0], edge), StyledText(opening[1:], inside), *pieces]
        if after:
            closing = "]".ljust(after)
            pieces += [StyledText(closing[:-1], inside), StyledText(closing[-1], edge)]
        return [piece for piece in pieces if piece.text]

    def _with_filler_as_text(self, tile: Tile) -> Tile:
        """Return a tile of bare ground with its filler as its text, if tiles are high enough."""
        if tile.filler and self._height > 1:
            return tile._replace(text=tile.filler * (self._width - 2))
        return tile

    def _picture(self, tile: Tile) -> Pixels | None:
        if not has_pictures(self._look, self._width):
            return None
        return pixels.picture_of(
            tile, self._size, self._look.colours, has_treasure_numbers=self._has_treasure_numbers
        )

    def _picture_lines(self, picture: Pixels, tile: Tile) -> TileLines:
        """Return a picture's lines, with the tile's text written over them.

        The picture shows only the tile's main character, its glyph. Any other text goes in the
        top-left corner, and a badge goes in the last row, or in the middle if there is no glyph.
        """
        lines: TileLines = dict(enumerate(pixels.as_lines(picture)))
        caption = tile.text.replace(tile.glyph, "", 1)
        if caption:
            lines[0] = pixels.line_with_text(picture, 0, 0, StyledText(caption, tile.style))
        if tile.badge:
            row = self._height - 1 if tile.glyph else self.text_row
            badge = tile.badge._replace(text=self._pips(tile.treasure_number))
            left = (self._width - len(badge.text)) // 2
            lines[row] = pixels.line_with_text(picture, row, left, badge)
        return lines

    def _pips(self, count: int) -> str:
        """Return a symbol for each treasure: "◆ ◆", or else "◆◆◆◆", or if neither fits "◆ 7"."""
        symbol = self._look.symbols.treasure
        room = self._width - 2  # inside the cursor's frame
        for pips in (" ".join(symbol * count), symbol * count):
            if len(f" {pips} ") <= room:
                return f" {pips} "
        return f" {symbol} {count} "
