"""Tiles and charts for the Progress page, in the board's own colours.

A *tile* is a block of text on a coloured background, drawn like a cell of the board: as *covered*
ground, or as *open* ground that has been dug. *Ink* is a text colour and *paper* a background.
A tile's `shade`, 0 or 1, picks one of two papers, which alternate as on a chessboard.
A `Look` holds the colours and symbols in use.

The charts of recent games give each game a column of the same width, so they line up.
"""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.standings import PlayedGame
from game.engine.stars import MOST_STARS
from game.model.position import Status
from game.view.results import ResultFigure
from game.view.screen.frame import BOLD, PLAIN, Style, StyledLine, StyledText
from game.view.screen.theme import Look, shade_at

COLUMN_WIDTH = 3

_NARROWEST_TILE = 11
_WIDEST_TILE = 16
_RESULT_LETTERS = {Status.WON: "W", Status.LOST: "L", Status.PLAYING: "-"}


class Bar(NamedTuple):
    """One bar of a bar chart."""

    value: float
    style: Style


def ink_of(tile_style: Style) -> Style:
    """Return a style whose ink is this tile's paper, for drawing shapes in the tile's colour."""
    return Style(ink=tile_style.paper)


def open_style(look: Look, shade: int = 0) -> Style:
    """Return the style of dark text on open ground."""
    colours = look.colours
    return colours.text_on_open(shade) if colours.has_coloured_cells else PLAIN


def result_style(look: Look, status: Status) -> Style:
    """Return the style of a result's tile. Without colour, only a win stands out."""
    colours = look.colours
    if status is Status.WON:
        return colours.win
    if status is Status.LOST and colours.loss != colours.win:
        return colours.loss
    return colours.dim


def figure_tiles(figures: Sequence[ResultFigure], look: Look, width: int) -> list[StyledLine]:
    """Return the figures as tiles of open ground, in as many rows as the width needs."""
    across = max(1, min(len(figures), width // _NARROWEST_TILE))
    row_width = min(width, across * _WIDEST_TILE)
    lines: list[StyledLine] = []
    for row, first in enumerate(range(0, len(figures), across)):
        in_row = figures[first : first + across]
        widths = share_widths([1] * len(in_row), row_width)
        tiles = [
            _figure_tile(figure, look, open_style(look, shade_at(row, col)), widths[col])
            for col, figure in enumerate(in_row)
        ]
        lines += zip(*tiles, strict=True)  # each line takes one piece from every tile
    return lines


def _figure_tile(figure: ResultFigure, look: Look, style: Style, width: int) -> list[StyledText]:
    """Return a tile's three lines: the figure's name, its value and its note."""
    colours = look.colours
    value_style = BOLD
    note_style = colours.dim
    if colours.has_coloured_cells:
        # The value borrows the bright ink of the number 1, and the note the quiet ink of 8.
        value_style = Style(colours.number_inks[0], style.paper, colours.bold_numbers)
        note_style = style._replace(ink=colours.number_inks[-1])
    texts = [(figure.name, style), (figure.value or "-", value_style), (figure.note, note_style)]
    return [StyledText(text[:width].center(width), text_style) for text, text_style in texts]


def with_rims(lines: Sequence[StyledLine], look: Look) -> list[StyledLine]:
    """Return lines of tiles with half a line of their paper added above and below.

    Where that cannot be drawn, a blank line is added instead.
    """
    if not look.can_draw_pixels:
        return [[], *lines, []]
    top = [StyledText("▄" * len(piece.text), ink_of(piece.style)) for piece in lines[0]]
    bottom = [StyledText("▀" * len(piece.text), ink_of(piece.style)) for piece in lines[-1]]
    return [top, *lines, bottom]


def covered_tile(look: Look, shade: int, width: int = COLUMN_WIDTH) -> StyledText:
    """Return a tile of covered ground, which stands for something yet to be played."""
    # Where colour does not set the tiles apart, each shows a dot.
    text = "" if look.colours.is_chequered else look.symbols.zero
    return StyledText(text.center(width), look.colours.covered[shade])


def gold_style(look: Look, shade: int = 0) -> Style:
    """Return the style of a star on a gold tile."""
    colours = look.colours
    if not colours.has_coloured_cells:
        return BOLD
    return colours.text_on_gold(shade)._replace(bold=False)


def result_strip(games: Sequence[PlayedGame], look: Look) -> StyledLine:
    """Return a tile for each game, which says whether it was won, lost or abandoned."""
    return [
        StyledText(
            _RESULT_LETTERS[game.status].center(COLUMN_WIDTH), result_style(look, game.status)
        )
        for game in games
    ]


def star_chart(games: Sequence[PlayedGame], look: Look, columns: int) -> list[StyledLine]:
    """Return a stack of stars for each game, and covered tiles to fill up the `columns`."""
    lines: list[StyledLine] = []
    for level in range(MOST_STARS, 0, -1):
        line = []
        for col, game in enumerate(games):
            if game.stars and game.stars >= level:
                star = look.symbols.full_star.center(COLUMN_WIDTH)
                line.append(StyledText(star, gold_style(look)))
            else:
                line.append(StyledText(" " * COLUMN_WIDTH, open_style(look, shade_at(level, col))))
        line += [covered_tile(look, shade_at(level, col)) for col in range(len(games), columns)]
        lines.append(line)
    return lines


def bar_chart(bars: Sequence[Bar | None], look: Look, height: int) -> list[StyledLine]:
    """Return the bars, side by side, with a gap for None. The tallest fills `height`."""
    tallest = max(bar.value for bar in bars if bar) or 1  # never 0, since it is divided by
    lines: list[StyledLine] = []
    for lines_below in reversed(range(height)):
        line = []
        for bar in bars:
            if bar is None:
                line.append(StyledText(" " * COLUMN_WIDTH))
                continue
            filled = height * bar.value / tallest - lines_below
            symbol = _bar_symbol(filled, look, is_bottom_line=lines_below == 0)
            line.append(StyledText(symbol * (COLUMN_WIDTH - 1) + " ", bar.style))
        lines.append(line)
    return lines


def _bar_symbol(filled: float, look: Look, *, is_bottom_line: bool) -> str:
    """Return the character for one line of a bar, which is never blank on the bottom line.

    `filled` is how much of the line the bar fills: 0 or less for none, and 1 or more for all.
    """
    symbols = look.symbols.bars  # from the lowest to the tallest
    if not look.symbols.half_blocks:  # then those between the ends are shades, and not heights
        symbols = symbols[0] + symbols[-1]
    steps = min(len(symbols), round(filled * len(symbols)))
    if steps > 0:
        return symbols[steps - 1]
    return symbols[0] if is_bottom_line else " "


def share_widths(counts: Sequence[int], width: int) -> list[int]:
    """Split a width in proportion to these counts, which must not all be 0.

    A count above 0 gets at least one column. The widest part makes up for the rounding.
    """
    total = sum(counts)
    widths = [max(1, width * count // total) if count else 0 for count in counts]
    widths[widths.index(max(widths))] += width - sum(widths)
    return widths
