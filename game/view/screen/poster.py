"""A picture with words on it, such as a campaign's map or the calendar."""

from collections.abc import Iterator, Sequence
from itertools import groupby, product

from game.view.screen.frame import Box, OnClick, Point, Style, StyledLine, StyledText

_Colour = int | None  # None is the terminal's background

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


class Poster:
    """Coloured ground, with text over it and areas that can be clicked.

    Each character of the ground is two pixels, one above the other. They may differ only if
    `look.can_draw_pixels`.
    """

    def __init__(self, height: int, width: int) -> None:
        self.height = height
        self.width = width
        self.focus = Point(0, 0)  # where the selected thing begins
        self._pixels: dict[tuple[int, int], _Colour] = {}
        self._text: dict[tuple[int, int], tuple[str, Style]] = {}
        self._on_click: dict[tuple[int, int], OnClick] = {}

    def paint(self, box: Box, colour: _Colour, rim: int = 0) -> None:
        """Colour a box of characters, and `rim` pixels more above and below it."""
        self.paint_pixels(box._replace(y=2 * box.y - rim, height=2 * (box.height + rim)), colour)

    def paint_pixels(self, box: Box, colour: _Colour) -> None:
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
        upper = self._pixels.get((2 * y, x))
        lower = self._pixels.get((2 * y + 1, x))
        if (y, x) in self._text:
            text, style = self._text[y, x]
        elif upper == lower:
            text, style = " ", Style(paper=upper)
        elif upper is None:  # the terminal's background cannot be an ink
            text, style = "▄", Style(ink=lower)
        else:
            text, style = "▀", Style(ink=upper, paper=lower)
        return StyledText(text, style, self._on_click.get((y, x)))


def drawings(sheet: str) -> list[tuple[str, ...]]:
    """Cut up drawings that stand side by side."""
    rows = [line.split() for line in sheet.strip().splitlines()]
    return list(zip(*rows, strict=True))


def _points(box: Box) -> Iterator[tuple[int, int]]:
    return product(range(box.y, box.bottom), range(box.x, box.x + box.width))


def _window(length: int, room: int, middle: int) -> range:
    room = max(1, room)
    start = max(0, min(middle - room // 2, length - room))
    return range(start, min(length, start + room))
