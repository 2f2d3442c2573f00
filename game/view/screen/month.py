"""Draws a month of dailies (the boards of the day), with each day as a tile of a board.

It draws on a `Poster`, whose background has two *pixels* to a character, one above the other. So a
tile can begin half way down a row of the screen.
"""

from calendar import Calendar
from collections.abc import Callable, Collection
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from game.view.screen.frame import Size, Style
from game.view.screen.layout import Box
from game.view.screen.pixels import PIXELS_PER_ROW
from game.view.screen.poster import Poster
from game.view.screen.theme import Look, shade_at
from game.view.screen.tiles import TileSize

WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_HEADING_HEIGHT = 1  # the line of weekdays
_MOST_WEEKS = 6
_TILE_SIZES = (  # the largest first
    TileSize(width=9, height=4),
    TileSize(width=7, height=2),
    TileSize(width=5, height=2),
    TileSize(width=5, height=1),
)


class Days(NamedTuple):
    """Today's date, and the days whose dailies were won or tried, as YYYY-MM-DD."""

    today: date
    won: Collection[str]
    tried: Collection[str]


def poster_size(tile: TileSize) -> Size:
    """Return the height and width that any month needs, with tiles of this size."""
    spare_row = 1 if tile.height % 2 == 0 else 0  # `draw_month` moves these half a row down
    height = _HEADING_HEIGHT + _MOST_WEEKS * tile.height + spare_row
    return height, len(WEEKDAYS) * tile.width


def tile_size_for(height: int, width: int) -> TileSize:
    """Return the largest size of tile with which a month fits this room, or else the smallest."""
    for tile in _TILE_SIZES:
        month_height, month_width = poster_size(tile)
        if month_height <= height and month_width <= width:
            return tile
    return _TILE_SIZES[-1]


def draw_month(
    selected: date, days: Days, look: Look, tile: TileSize, on_click: Callable[[date], Any]
) -> tuple[Poster, Box]:
    """Return a picture of the selected day's month, and the box where that day's text is."""
    width, height = tile
    poster = Poster(*poster_size(tile))
    for column, weekday in enumerate(WEEKDAYS):
        poster.write(0, column * width, f"{weekday} ".center(width), look.colours.dim)
    # A tile of even height has no middle row for its text, unless it is moved half a row down.
    pixels_down = 1 if look.can_draw_pixels and height % 2 == 0 else 0
    middle_row = height // 2 if pixels_down else (height - 1) // 2
    selected_label = Box(y=0, x=0, height=1, width=width)
    for index, day in enumerate(Calendar().itermonthdates(selected.year, selected.month)):
        if day.month != selected.month:
            continue
        week, column = divmod(index, len(WEEKDAYS))
        box = Box(_HEADING_HEIGHT + week * height, column * width, height, width)
        label = box._replace(y=box.y + middle_row, height=1)
        text, style = _text_and_style(day, days, look, shade_at(week, column))
        if day == selected:
            style = look.colours.cursor
            selected_label = label
        top_pixel = PIXELS_PER_ROW * box.y + pixels_down
        poster.paint_pixels(box._replace(y=top_pixel, height=PIXELS_PER_ROW * height), style.paper)
        poster.write(label.y, label.x, text.center(width), style)
        if day == selected:
            poster.enclose(label.y, label, "[]", style)
        poster.link(box, partial(on_click, day))
    return poster, selected_label


def _text_and_style(day: date, days: Days, look: Look, shade: int) -> tuple[str, Style]:
    """Return a day's text and style. `shade` is 0 or 1, and alternates as on a chessboard.

    A day that was won looks like a treasure, and a day that was only tried looks like an open cell.
    Any other day looks like a covered cell, or is dim if it is still to come.
    """
    colours = look.colours
    if str(day) in days.won:
        return f"{day.day:2}{look.symbols.treasure}", colours.text_on_gold(shade)
    if str(day) in days.tried:
        return f"{day.day:2}{look.symbols.zero}", colours.text_on_open(shade)
    if day > days.today:
        return f"{day.day:2} ", colours.dim
    return f"{day.day:2} ", colours.covered[shade]
