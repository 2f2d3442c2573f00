"""Posters: pictures with words on them, such as the menu's cards and the daily's calendar."""

from calendar import Calendar
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import date
from functools import partial
from itertools import groupby, product
from typing import Any, NamedTuple

from game.view.screen.frame import (
    PLAIN,
    REVERSE,
    Box,
    Colour,
    OnClick,
    Point,
    Style,
    StyledLine,
    StyledText,
    drawings,
    half_blocks,
)
from game.view.screen.theme import Look, shade_at

# The letters that drawings are made of, and their numbers in the palette of 256.
_PAINTS = {
    "a": 153,  # air, and ice in the shade
    "b": 94,  # bark
    "c": 230,  # cream
    "d": 216,  # dawn
    "D": 211,  # the sky above it
    "g": 113,  # leaves
    "i": 231,  # ice, clouds and sails
    "k": 235,  # rock
    "K": 245,  # stone
    "m": 71,  # meadow
    "M": 65,  # meadow in the shade
    "n": 26,  # the ink of a 1
    "o": 202,  # lava
    "r": 160,  # red
    "s": 223,  # sand
    "S": 137,  # sand in the shade
    "v": 240,  # volcanic rock
    "w": 74,  # water
    "W": 31,  # deep water
    "y": 227,  # sunlight
}

_CARD_SHEET = """
aaaaaaaaaaaaoayaaa  aaaaaaabrraaaaaaaa  DDDDDDDDyDDDDDDDDD  cccccccccmmmmmmmmm
aiiaaaaaaaaaaoaaaa  aaaaaaabaaaaaaiiia  DDDyDDDDyDDDDyDDDD  cccccccccmmmmmmmmm
iiiiiaaaaaaavovaaa  aaaaaiabiaaaaaaaaa  ddddydddddddyddddd  ccccnncccmmkrrmmmm
aaaaaaaaaaavvovvaa  aaaaiiabiiaaaggagg  dddddddyyydddddddd  cccnnncccmmkrrrrmm
aagggaaaaavvvvovva  aaaiiiabiiiaagmmmg  ddddddyyyyyddddddd  ccccnncccmmkrrrrmm
agrgggaasavvvvovvv  aaiiiiabiiiiaaabaa  ddyydyyyyyyydyyddd  ccccnncccmmkrrmmmm
agggrgassSvvvvvvvv  aaaaaaabaaaaaaabaa  dddddyyyyyyydddMMM  ccccnncccmmkmmmmmm
mmgggmsssSSmmmmmmm  wwbbbbbbbbbbwwsssw  mmmmdyyyyyyyMMMMMM  cccnnnnccmmkkmmmmm
mmmbmmmmmmmmccccmm  wwwbbbbbbbbwwsssss  mmmmmmmmmMMMMMMMMM  cccccccccmmmmmmmmm
mmmbmccccccccmmmmm  WwwWWWWWWWWWwwWWWW  mmmmmmmmmmmmmMMMMM  cccccccccmmmmmmmmm
"""
_CARDS = ("Expedition", "Voyage", "Daily", "Lessons")
_PICTURES = dict(zip(_CARDS, drawings(_CARD_SHEET), strict=True))
_PICTURE_WIDTH = 18
_PICTURE_HEIGHT = 5  # in characters

# Each # is a tile that has been dug.
_NAME = [
    "",
    "### ##   #  ##   ## #   # ### ### ##  ### ## ",
    " #  # # # # # # #   #   # #   #   # # #   # #",
    " #  ##  ### ##   #  # # # ##  ##  ##  ##  ## ",
    " #  # # # # #     # ## ## #   #   #   #   # #",
    " #  # # # # #   ##  #   # ### ### #   ### # #",
    "",
]

_WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_MOST_WEEKS = 6
_DAY_SIZES = ((4, 11), (2, 7), (2, 5), (1, 5))  # height and width
_UNPLAYED = (Style(ink=231, paper=240), Style(ink=231, paper=242))


class Poster:
    """Coloured ground, with text over it and areas that can be clicked.

    The two pixels of a character may differ only if `look.can_draw_pixels`.
    """

    def __init__(self, height: int, width: int) -> None:
        self.height = height
        self.width = width
        self.focus = Point(0, 0)  # where the selected thing begins
        self._pixels: dict[tuple[int, int], Colour] = {}
        self._text: dict[tuple[int, int], tuple[str, Style]] = {}
        self._on_click: dict[tuple[int, int], OnClick] = {}

    def paint(self, box: Box, colour: Colour, rim: int = 0) -> None:
        """Colour a box of characters, and `rim` pixels more above and below it."""
        self.paint_pixels(box._replace(y=2 * box.y - rim, height=2 * (box.height + rim)), colour)

    def paint_pixels(self, box: Box, colour: Colour) -> None:
        self._pixels |= dict.fromkeys(_points(box), colour)

    def stamp(self, drawing: Sequence[str], top: int, left: int, zoom: int) -> None:
        """Paint rows of letters from this pixel on. A dot leaves the ground as it is."""
        for y, row in enumerate(drawing):
            for x, letter in enumerate(row):
                if letter != ".":
                    pixel = Box(top + zoom * y, left + zoom * x, zoom, zoom)
                    self.paint_pixels(pixel, _PAINTS[letter])

    def write(self, y: int, x: int, text: str, style: Style) -> None:
        for column, character in enumerate(text, x):
            self._text[y, column] = (character, style)

    def enclose(self, y: int, box: Box, ends: str, style: Style) -> None:
        """Write two characters, such as brackets, at the two ends of one row of a box."""
        self.write(y, box.x, ends[0], style)
        self.write(y, box.x + box.width - 1, ends[1], style)

    def scatter(self, box: Box, character: str, style: Style) -> None:
        """Dot a box with a character, where there is bare ground of its paper on either side."""
        for y, x in _points(box):
            is_spot = (x - 7 * y) % 17 == 1  # each row is shifted, so that they do not line up
            bare = StyledText(" ", Style(paper=style.paper))
            if is_spot and all(self._character(y, x + side) == bare for side in (-1, 0, 1)):
                self.write(y, x, character, style)

    def link(self, box: Box, on_click: OnClick) -> None:
        self._on_click |= dict.fromkeys(_points(box), on_click)

    def excerpt(self, height: int, width: int) -> tuple[list[StyledLine], Point]:
        """Return as much as fits around the focus, and where the focus is in those lines."""
        rows = _window(self.height, height, self.focus.y)
        columns = _window(self.width, width, self.focus.x)
        lines = [self._line(y, columns) for y in rows]
        return lines, Point(self.focus.y - rows.start, self.focus.x - columns.start)

    def _line(self, y: int, columns: range) -> StyledLine:
        characters = (self._character(y, x) for x in columns)
        runs = groupby(characters, key=lambda each: (each.style, each.on_click))
        return [
            StyledText("".join(each.text for each in run), style, on_click)
            for (style, on_click), run in runs
        ]

    def _character(self, y: int, x: int) -> StyledText:
        if (y, x) in self._text:
            text, style = self._text[y, x]
        else:
            upper = self._pixels.get((2 * y, x))
            lower = self._pixels.get((2 * y + 1, x))
            text, style, *_ = half_blocks((upper,), (lower,))
        return StyledText(text, style, self._on_click.get((y, x)))


def _points(box: Box) -> Iterator[tuple[int, int]]:
    return product(range(box.y, box.bottom), range(box.x, box.x + box.width))


def _window(length: int, room: int, middle: int) -> range:
    room = max(1, room)
    start = max(0, min(middle - room // 2, length - room))
    return range(start, min(length, start + room))


class Card(NamedTuple):
    name: str
    note: str  # its two parts, which a comma divides, get a line each
    is_selected: bool
    on_click: OnClick


def draw_cards(cards: Sequence[Card], look: Look, height: int, width: int) -> Poster | None:
    """Return the menu's cards, under the game's name if there is room; or None if none fit."""
    has_pictures = look.can_draw_pixels and bool(look.colours.sceneries)
    for zoom, has_name in ((2, True), (2, False), (1, False)):
        top = len(_NAME) + 1 if has_name else 0
        picture_height = zoom * _PICTURE_HEIGHT if has_pictures else 0
        card_height = picture_height + (3 if has_pictures and zoom == 1 else 5)
        step = zoom * (_PICTURE_WIDTH + 1)
        poster = Poster(top + card_height, len(cards) * step - zoom)
        if poster.height > height or poster.width > width:
            continue
        if has_name:
            _draw_name(poster, look)
        for index, card in enumerate(cards):
            box = Box(top, index * step, card_height, step - zoom)
            if has_pictures:
                poster.stamp(_PICTURES[card.name], 2 * box.y, box.x, zoom)
            label = box._replace(y=top + picture_height, height=card_height - picture_height)
            _draw_label(poster, card, label, look)
            poster.link(box, card.on_click)
        return poster
    return None


def _draw_name(poster: Poster, look: Look) -> None:
    colours = look.colours
    columns = poster.width // 2
    for row, letters in enumerate(_NAME):
        for col, letter in enumerate(letters.center(columns)):
            if colours.has_coloured_cells:
                ground = colours.covered[shade_at(row, col)].paper
                paper = colours.open_papers[0] if letter == "#" else ground
                poster.paint(Box(row, 2 * col, 1, 2), paper)
            elif letter == "#":
                poster.write(row, 2 * col, "  ", REVERSE)


def _draw_label(poster: Poster, card: Card, box: Box, look: Look) -> None:
    colours = look.colours
    style = colours.text_on_open(shade=1) if colours.has_coloured_cells else PLAIN
    name = card.name
    if card.is_selected:
        style = colours.selected._replace(bold=False)
        name = f"{look.symbols.arrows.right} {name} {look.symbols.arrows.left}"
    top = box.y + (box.height - 3) // 2
    for y in range(box.y, box.bottom):
        poster.write(y, box.x, " " * box.width, style)
    poster.write(top, box.x, name.center(box.width), style._replace(bold=colours.bold_numbers))
    for y, part in enumerate(card.note.split(", "), top + 1):
        poster.write(y, box.x, part.center(box.width), style)
    if not colours.has_coloured_cells:
        lines = look.symbols.box
        across = lines.across * (box.width - 2)
        for y in range(box.y, box.bottom):
            poster.enclose(y, box, 2 * lines.upright, style)
        poster.write(box.y, box.x, lines.top_left + across + lines.top_right, style)
        poster.write(box.bottom - 1, box.x, lines.bottom_left + across + lines.bottom_right, style)
    if card.is_selected:
        poster.focus = Point(top, box.x + (box.width - len(name)) // 2)


class Days(NamedTuple):
    last: date  # the latest that can be opened
    won: Collection[str]
    tried: Collection[str]


def draw_month(
    selected: date, days: Days, look: Look, room: Box, on_click: Callable[[date], Any]
) -> Poster:
    """Return the selected day's month. Only a day that was played has a colour of the board."""
    for height, width in _DAY_SIZES:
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
        return look.symbols.treasure, colours.title
    if str(day) in days.tried:
        return look.symbols.zero, colours.text_on_open(shade)
    if day > days.last:
        return " ", colours.dim
    return " ", _UNPLAYED[shade] if colours.is_chequered else PLAIN
