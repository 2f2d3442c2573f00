"""The daily's calendar: a month of days, drawn as the tiles of a board."""

from calendar import Calendar
from collections.abc import Callable, Collection
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from game.view.screen.frame import Size, Style
from game.view.screen.layout import Box
from game.view.screen.poster import Poster
from game.view.screen.theme import Look

WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_MOST_WEEKS = 6
_TILE_SIZES = ((4, 9), (2, 7), (2, 5), (1, 5))  # the largest first


class Days(NamedTuple):
    """What has become of the dailies. The days are written as YYYY-MM-DD."""

    today: date
    won: Collection[str]
    tried: Collection[str]


def poster_size(tile: Size) -> Size:
    """Return the size of any month, with its line of weekdays and room for its tiles' rims."""
    height, width = tile
    return 1 + _MOST_WEEKS * height + (1 if height > 1 else 0), len(WEEKDAYS) * width


def tile_size_for(height: int, width: int) -> Size:
    """Return the largest size of tile with which a month fits this room, or else the smallest."""
    for tile in _TILE_SIZES:
        month_height, month_width = poster_size(tile)
        if month_height <= height and month_width <= width:
            return tile
    return _TILE_SIZES[-1]


def draw_month(
    selected: date, days: Days, look: Look, tile: Size, on_click: Callable[[date], Any]
) -> tuple[Poster, Box]:
    """Return the month of the selected day, and where that day's number is on it."""
    height, width = tile
    poster = Poster(*poster_size(tile))
    for column, weekday in enumerate(WEEKDAYS):
        poster.write(0, column * width, f"{weekday} ".center(width), look.colours.dim)
    # Tiles begin half a row down where they can, which centres their text.
    seam = 1 if look.has_seams and height > 1 else 0
    focus = Box(0, 0, 1, width)
    for index, day in enumerate(Calendar().itermonthdates(selected.year, selected.month)):
        if day.month != selected.month:
            continue
        week, column = divmod(index, len(WEEKDAYS))
        box = Box(1 + week * height, column * width, height, width)
        label = box._replace(y=box.y + (height - 1 + seam) // 2, height=1)
        text, style = _face(day, days, look, square=(week + column) % 2)
        if day == selected:
            style = look.colours.cursor
            focus = label
        poster.paint_pixels(box._replace(y=2 * box.y + seam, height=2 * height), style.paper)
        poster.write(label.y, label.x, text.center(width), style)
        if day == selected:
            poster.enclose(label.y, label, "[]", style)
        poster.link(box, partial(on_click, day))
    return poster, focus


def _face(day: date, days: Days, look: Look, square: int) -> tuple[str, Style]:
    """Return a day's text and style. `square` is 0 or 1, as on a chessboard."""
    colours = look.colours
    if str(day) in days.won:
        golds = (colours.title, colours.title._replace(paper=colours.dug[0].paper))
        return f"{day.day:2}{look.symbols.treasure}", golds[square]
    if str(day) in days.tried:
        return f"{day.day:2}{look.symbols.zero}", Style(colours.title.ink, colours.ground[square])
    if day > days.today:
        return f"{day.day:2} ", colours.dim
    return f"{day.day:2} ", colours.covered[square]
