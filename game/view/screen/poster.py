"""A picture with words on it, such as the expedition's map or the daily's calendar."""

from collections.abc import Iterator
from itertools import groupby, product

from game.view.screen.frame import Style, StyledLine, StyledText, Target
from game.view.screen.layout import Box
from game.view.screen.pixels import Colour, filled


class Poster:
    """Coloured ground, with text over it and areas that can be clicked.

    Each character of the ground is two pixels, one above the other. Where the terminal has no half
    blocks, paint only whole characters.
    """

    def __init__(self, height: int, width: int) -> None:
        self.height = height
        self.width = width
        self._pixels = filled(None, width, 2 * height)
        self._text: dict[tuple[int, int], tuple[str, Style]] = {}
        self._targets: dict[tuple[int, int], Target] = {}

    def paint(self, box: Box, colour: Colour, rim: int = 0) -> None:
        """Colour a box of characters, and `rim` pixels more above and below it."""
        self.paint_pixels(Box(2 * box.y - rim, box.x, 2 * (box.height + rim), box.width), colour)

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
        is_plain = self._pixels[2 * y][x] == self._pixels[2 * y + 1][x] == colour
        return is_plain and (y, x) not in self._text

    def link(self, box: Box, target: Target) -> None:
        """Say what a click in a box of characters does."""
        self._targets |= dict.fromkeys(_points(box), target)

    def lines(self, height: int, width: int, focus: Box) -> tuple[list[StyledLine], Box]:
        """Return as much as fits the room, around the box `focus`, and that box's place in it."""
        rows = _window(self.height, height, focus.y + focus.height // 2)
        columns = _window(self.width, width, focus.x + focus.width // 2)
        lines = [self._line(y, columns) for y in rows]
        return lines, focus._replace(y=focus.y - rows.start, x=focus.x - columns.start)

    def _line(self, y: int, columns: range) -> StyledLine:
        characters = (self._character(y, x) for x in columns)
        return [
            StyledText("".join(each.text for each in alike), style, target)
            for (style, target), alike in groupby(characters, lambda it: (it.style, it.target))
        ]

    def _character(self, y: int, x: int) -> StyledText:
        text, style = self._text.get((y, x)) or _block(
            self._pixels[2 * y][x], self._pixels[2 * y + 1][x]
        )
        return StyledText(text, style, self._targets.get((y, x)))


def _block(upper: Colour, lower: Colour) -> tuple[str, Style]:
    """Return the character and the style that show two pixels."""
    if upper == lower:
        return " ", Style(paper=upper)
    if upper is None:  # no ink has the terminal's background colour
        return "▄", Style(lower)
    return "▀", Style(upper, lower)


def _points(box: Box) -> Iterator[tuple[int, int]]:
    return product(range(box.y, box.bottom), range(box.x, box.x + box.width))


def _window(length: int, room: int, middle: int) -> range:
    """Return the part of a length that fits the room, centred on `middle` if it can be."""
    start = max(0, min(middle - room // 2, length - room))
    return range(start, min(length, start + room))
