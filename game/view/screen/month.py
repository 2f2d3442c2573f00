"""Draws a month of dailies. Only a day that was played has a colour of the board."""

from calendar import Calendar
from collections.abc import Callable, Collection
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from game.view.screen.frame import PLAIN, Box, Point, Style
from game.view.screen.poster import Poster
from game.view.screen.theme import Look, shade_at

_WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_MOST_WEEKS = 6
_TILE_SIZES = ((4, 11), (2, 7), (2, 5), (1, 5))  # height and width
_UNPLAYED = (Style(ink=231, paper=240), Style(ink=231, paper=242))
_TO_COME = (Style(ink=245, paper=236), Style(ink=245, paper=237))


class Days(NamedTuple):
    last: date  # the latest that can be opened
    won: Collection[str]
    tried: Collection[str]


def draw_month(
    selected: date, days: Days, look: Look, room: Box, on_click: Callable[[date], Any]
) -> Poster:
    """Return the selected day's month, with the largest tiles that fit the room."""
    for height, width in _TILE_SIZES:
        # A tile of even height has no middle row for its text, unless it is moved a pixel down.
        shift = 1 if look.can_draw_pixels and height % 2 == 0 else 0
        poster = Poster(1 + _MOST_WEEKS * height + shift, len(_WEEKDAYS) * width)
        if poster.height <= room.height and poster.width <= room.width:
            break
    colours = look.colours
    for column, weekday in enumerate(_WEEKDAYS):
        poster.write(0, column * width, f"{weekday} ".center(width), colours.dim)
    for index, day in enumerate(Calendar().itermonthdates(selected.year, selected.month)):
        if day.month != selected.month:
            continue
        week, column = divmod(index, len(_WEEKDAYS))
        box = Box(1 + week * height, column * width, height, width)
        pixels = box._replace(y=2 * box.y + shift, height=2 * height)
        middle = box.y + (height - 1 + shift) // 2
        sign, style = _sign_and_style(day, days, look, shade_at(week, column))
        if day == selected and shift:  # a frame, so that the day's colour still shows
            poster.paint_pixels(pixels, colours.cursor.paper)
            pixels = Box(pixels.y + 1, pixels.x + 1, pixels.height - 2, width - 2)
        poster.paint_pixels(pixels, style.paper)
        poster.write(middle, box.x, f"{day.day:2}{sign}".center(width), style)
        if day == selected:
            poster.enclose(middle, box, "[]", colours.cursor)
            poster.focus = Point(middle, box.x)
        if day <= days.last:
            poster.link(box, partial(on_click, day))
    return poster


def _sign_and_style(day: date, days: Days, look: Look, shade: int) -> tuple[str, Style]:
    colours = look.colours
    if str(day) in days.won:
        return look.symbols.treasure, colours.text_on_gold()
    if str(day) in days.tried:
        return look.symbols.zero, colours.text_on_open(shade)
    if day > days.last:
        return " ", _TO_COME[shade] if colours.is_chequered else colours.dim
    return " ", _UNPLAYED[shade] if colours.is_chequered else PLAIN
