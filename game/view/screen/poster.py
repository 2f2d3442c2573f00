"""A picture with words on it, such as the expedition's map or the daily's calendar."""

from collections.abc import Iterator
from itertools import groupby, product
from typing import NamedTuple

from game.view.screen.frame import OnClick, Style, StyledLine, StyledText
from game.view.screen.layout import Box
from game.view.screen.pixels import PIXELS_PER_ROW, Colour, filled


class Excerpt(NamedTuple):
    """The part of a poster that fits some room."""

    lines: list[StyledLine]
    focus: Box  # the box that had to be shown, measured from the top left of these lines


class Poster:
    """Coloured ground, with text over it and areas that can be clicked.

    Each character of the ground is two pixels, one above the other. Where the terminal has no half
    blocks, the caller must give both pixels of a character the same colour.
    """

    def __init__(self, height: int, width: int) -> None:
        self.height = height
        self.width = width
        self._pixels = filled(None, width, PIXELS_PER_ROW * height)
        self._text: dict[tuple[int, int], tuple[str, Style]] = {}
        self._on_click: dict[tuple[int, int], OnClick] = {}

    def paint(self, box: Box, colour: Colour, rim: int = 0) -> None:
        """Colour a box of characters, and `rim` pixels more above and below it."""
        top = PIXELS_PER_ROW * box.y - rim
        height = PIXELS_PER_ROW * box.height + 2 * rim
        self.paint_pixels(box._replace(y=top, height=height), colour)

    def paint_pixels(self, box: Box, colour: Colour) -> None:
        """Colour a box that is measured in pixels. What falls off the poster is left out."""
        for y, x in _points(box):
            if 0 <= y < len(self._pixels) and 0 <= x < self.width:
                self._pixels[y][x] = colour

    def write(self, y: int, x: int, text: str, style: Style) -> None:
        for column, character in enumerate(text, x):
            self._text[y, column] = (character, style)

    def enclose(self, y: int, box: Box, ends: str, style: Style) -> None:
        """Write two characters, such as brackets, at the two ends of one row of a box."""
        self.write(y, box.x, ends[0], style)
        self.write(y, box.x + box.width - 1, ends[1], style)

    def is_bare(self, y: int, x: int, colour: Colour) -> bool:
        """Return whether a character has no text, and is all of this colour."""
        return self._halves(y, x) == (colour, colour) and (y, x) not in self._text

    def link(self, box: Box, on_click: OnClick) -> None:
        """Say what a click in a box of characters does."""
        self._on_click |= dict.fromkeys(_points(box), on_click)

    def excerpt(self, height: int, width: int, focus: Box) -> Excerpt:
        """Return as much of the poster as fits this height and width, around the box `focus`."""
        rows = _window(self.height, height, focus.y + focus.height // 2)
        columns = _window(self.width, width, focus.x + focus.width // 2)
        lines = [self._line(y, columns) for y in rows]
        return Excerpt(lines, focus._replace(y=focus.y - rows.start, x=focus.x - columns.start))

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
            text, style = _block(*self._halves(y, x))
        return StyledText(text, style, self._on_click.get((y, x)))

    def _halves(self, y: int, x: int) -> tuple[Colour, Colour]:
        """Return the colours of a character's upper and lower pixels."""
        top = PIXELS_PER_ROW * y
        return self._pixels[top][x], self._pixels[top + 1][x]


def _block(upper: Colour, lower: Colour) -> tuple[str, Style]:
    """Return the character and the style that show two pixels."""
    if upper == lower:
        return " ", Style(paper=upper)
    if upper is None:  # the terminal's own background, which cannot be a foreground colour
        return "▄", Style(ink=lower)
    return "▀", Style(ink=upper, paper=lower)


def _points(box: Box) -> Iterator[tuple[int, int]]:
    return product(range(box.y, box.bottom), range(box.x, box.x + box.width))


def _window(length: int, room: int, middle: int) -> range:
    """Return the part of a length that fits the room, centred on `middle` if it can be."""
    start = max(0, min(middle - room // 2, length - room))
    return range(start, min(length, start + room))
