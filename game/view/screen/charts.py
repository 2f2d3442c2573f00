"""Tiles and charts for the Progress page, in the board's own colours.

A *tile* is a block of text on a coloured background, drawn like a cell of the board: as *covered*
ground, or as *open* ground that has been dug. *Ink* is a text colour and *paper* a background.
A tile's `shade`, 0 or 1, picks one of two papers, which alternate as on a chessboard.
A `Look` holds the colours and symbols in use.
"""

from collections.abc import Sequence
from typing import NamedTuple

from game.model.position import Status
from game.view.results import ResultFigure
from game.view.screen.frame import BOLD, PLAIN, Style, StyledLine, StyledText
from game.view.screen.theme import Look, shade_at

COLUMN_WIDTH = 6  # of a bar chart: a bar, and a space on each side of it

_TILE_PADDING = 2  # a space on each side of a figure's text
_WIDEST_TILE = 20


class Column(NamedTuple):
    """One column of a bar chart: a bar, and the label that it stands on."""

    label: StyledText
    share: float = 0  # of the chart's height; with 0 there is no bar
    bar_style: Style = PLAIN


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
    rows = _rows_of_figures(figures, width)
    row_width = min(width, max(map(len, rows)) * _WIDEST_TILE)
    lines: list[StyledLine] = []
    for row, in_row in enumerate(rows):
        widths = [_least_width(figure) for figure in in_row]
        while sum(widths) < row_width:  # make them as nearly equal as their texts allow
            widths[widths.index(min(widths))] += 1
        tiles = [
            _figure_tile(figure, look, open_style(look, shade_at(row, col)), widths[col])
            for col, figure in enumerate(in_row)
        ]
        lines += zip(*tiles, strict=True)  # each line takes one piece from every tile
    return lines


def _least_width(figure: ResultFigure) -> int:
    return max(len(text) for text in figure) + _TILE_PADDING


def _rows_of_figures(figures: Sequence[ResultFigure], width: int) -> list[list[ResultFigure]]:
    """Return the figures in rows, each with as many as fit the width."""
    rows = [[figures[0]]]
    for figure in figures[1:]:
        if sum(map(_least_width, [*rows[-1], figure])) <= width:
            rows[-1].append(figure)
        else:
            rows.append([figure])
    return rows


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
    # The lines share a left edge, since texts of odd and even length cannot share a centre.
    margin = " " * ((width - max(len(text) for text, _ in texts)) // 2)
    return [StyledText((margin + text).ljust(width), text_style) for text, text_style in texts]


def with_rims(lines: Sequence[StyledLine], look: Look) -> list[StyledLine]:
    """Return lines of tiles with half a line of their paper added above and below.

    Where half lines cannot be drawn, a blank line is added instead.
    """
    if not look.can_draw_pixels:
        return [[], *lines, []]
    top = [StyledText("▄" * len(piece.text), ink_of(piece.style)) for piece in lines[0]]
    bottom = [StyledText("▀" * len(piece.text), ink_of(piece.style)) for piece in lines[-1]]
    return [top, *lines, bottom]


def covered_tile(look: Look, shade: int, width: int) -> StyledText:
    """Return a tile of covered ground, which stands for something yet to be played."""
    # Where colour does not set the tiles apart, each shows a dot.
    text = "" if look.colours.is_chequered else look.symbols.zero
    return StyledText(text.center(width), look.colours.covered[shade])


def gold_style(look: Look) -> Style:
    """Return the style of a star on a gold tile."""
    colours = look.colours
    if not colours.has_coloured_cells:
        return BOLD
    return colours.text_on_gold()._replace(bold=False)


def bar_chart(columns: Sequence[Column], look: Look, width: int, height: int) -> list[StyledLine]:
    """Return `height` lines of bars, and under them a baseline that holds their labels."""
    lines: list[StyledLine] = []
    for lines_below in reversed(range(height)):
        line = []
        for column in columns:
            filled = height * column.share - lines_below
            is_bottom_line = lines_below == 0
            symbol = " "
            if column.share:
                symbol = _bar_symbol(filled, look, is_bottom_line=is_bottom_line)
            line.append(StyledText(f" {symbol * (COLUMN_WIDTH - 2)} ", column.bar_style))
        lines.append(line)
    return [*lines, _baseline(columns, look, width)]


def _baseline(columns: Sequence[Column], look: Look, width: int) -> StyledLine:
    """Return the columns' labels, on a strip of ground that runs the whole width."""
    fill = " " if look.colours.has_coloured_cells else look.symbols.box.across
    labels = [column.label for column in columns]
    line = [label._replace(text=label.text.center(COLUMN_WIDTH, fill)) for label in labels]
    unused = width - len(columns) * COLUMN_WIDTH
    return [*line, StyledText(fill * unused, baseline_style(look))]


def baseline_style(look: Look) -> Style:
    """Return the style of a chart's baseline: open ground, in the shade that shows on white."""
    return open_style(look, shade=1)


def _bar_symbol(filled: float, look: Look, *, is_bottom_line: bool) -> str:
    """Return the character for one line of a bar, which is never blank on the bottom line.

    `filled` is how much of the line the bar fills: 0 or less for none, and 1 or more for all.
    """
    symbols = look.symbols.bars  # from the lowest to the tallest
    if not look.symbols.half_blocks:
        # Such a terminal's middle symbols, such as ░ and ▒, differ in shade and not in height.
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
