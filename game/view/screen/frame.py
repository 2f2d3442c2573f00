"""Styled text, pictures in half blocks, and the frame: the whole screen, as plain data."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple
from unicodedata import category, east_asian_width, normalize

Size = tuple[int, int]  # height, width
OnClick = Callable[[], Any]

Colour = int | None  # None is the terminal's background
Pixels = list[list[Colour]]  # rows, from the top. A character is two, one above the other.

# The character to draw, given whether its upper half and its lower half are in the ink.
_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}

# A stretch of spaces, or a word. A space between digits is part of a word, so that a cell's name
# is not split: "dig 3 4." gives "dig", " " and "3 4.".
_SPACES_OR_WORD = re.compile(r" +|(?:\d \d|[^ ])+")


class Point(NamedTuple):
    y: int
    x: int


class Box(NamedTuple):
    y: int
    x: int
    height: int
    width: int

    @property
    def bottom(self) -> int:
        """The first row below the box."""
        return self.y + self.height


class Style(NamedTuple):
    """A colour is a number in the terminal's palette, or None for its default."""

    ink: int | None = None
    paper: int | None = None
    bold: bool = False
    reverse: bool = False


PLAIN = Style()
BOLD = Style(bold=True)
REVERSE = Style(reverse=True)


class StyledText(NamedTuple):
    text: str
    style: Style = PLAIN
    on_click: OnClick | None = None
    unbreakable: bool = False  # `wrap` takes it as one word, even if it has spaces


LINE_BREAK = StyledText("\n")  # `wrap` begins a new line here

StyledLine = Sequence[StyledText]
Span = tuple[int, StyledText]  # the column where a piece of text begins, and the piece
PlacedSpan = tuple[int, Span]  # the row of the screen that a span is on, and the span


class Frame(NamedTuple):
    rows: Sequence[tuple[Span, ...]]  # in each, later spans lie over earlier ones
    caret: Point | None = None  # the terminal's own cursor, which screen readers follow

    def overlaid(self, spans: Iterable[PlacedSpan], caret: Point | None) -> "Frame":
        """Rows that get no span stay the same objects, so a terminal can skip them cheaply."""
        rows = list(self.rows)
        for y, span in spans:
            if 0 <= y < len(rows):
                rows[y] += (span,)
        return Frame(rows, caret)

    def on_click_at(self, y: int, x: int) -> OnClick | None:
        if 0 <= y < len(self.rows):
            for left, piece in reversed(self.rows[y]):
                if left <= x < left + len(piece.text):
                    return piece.on_click
        return None


class Canvas:
    """A frame that is still being drawn."""

    def __init__(self, size: Size) -> None:
        self.height, self.width = size
        self._rows: list[list[Span]] = [[] for _ in range(self.height)]

    def put(self, y: int, x: int, line: Iterable[StyledText]) -> int:
        """Draw a line from this row and column, and return the column after its end."""
        for piece in line:
            if 0 <= y < self.height and piece.text:
                self._rows[y].append((x, piece))
            x += len(piece.text)
        return x

    def add(self, spans: Iterable[PlacedSpan]) -> None:
        for y, span in spans:
            if 0 <= y < self.height:
                self._rows[y].append(span)

    def frame(self, caret: Point | None = None) -> Frame:
        return Frame([tuple(row) for row in self._rows], caret)


def width_of(line: StyledLine) -> int:
    return sum(len(piece.text) for piece in line)


def display_width(text: str) -> int:
    """Return the columns that a text takes. A Chinese character takes two, and an accent none."""
    joined = normalize("NFC", text)  # this joins the parts of Korean syllables
    return sum(map(character_width, joined))


@cache
def character_width(character: str) -> int:
    if category(character) in ("Mn", "Me", "Cf"):  # accents and joiners
        return 0
    return 2 if east_asian_width(character) in ("W", "F") else 1


def clipped(line: StyledLine, width: int) -> list[StyledText]:
    pieces = []
    for piece in line:
        pieces.append(piece._replace(text=piece.text[: max(0, width)]))
        width -= len(piece.text)
    return pieces


def wrap(line: StyledLine, width: int) -> list[StyledLine]:
    """Break a line at each LINE_BREAK, and at spaces to fit the width."""
    if LINE_BREAK in line:
        break_at = line.index(LINE_BREAK)
        return wrap(line[:break_at], width) + wrap(line[break_at + 1 :], width)
    width = max(1, width)
    lines: list[StyledLine] = [[]]
    for spaces, word in _words(line):
        extended = [*lines[-1], *spaces, *word]
        if not lines[-1]:
            lines[-1] = word
        elif width_of(extended) <= width:
            lines[-1] = extended
        else:
            lines.append(word)
        if len(word) == 1 and width_of(word) > width:  # such as a long path
            text = word[0].text
            starts = range(0, len(text), width)
            lines[-1:] = [[word[0]._replace(text=text[at : at + width])] for at in starts]
    return lines


def _words(line: StyledLine) -> Iterator[tuple[StyledLine, StyledLine]]:
    """Yield the spaces before each word, and the word, which may change style part way."""
    spaces: list[StyledText] = []
    word: list[StyledText] = []
    for piece in line:
        for text in [piece.text] if piece.unbreakable else _SPACES_OR_WORD.findall(piece.text):
            is_space = text.isspace() and not piece.unbreakable
            if is_space and word:
                yield spaces, word
                spaces, word = [], []
            (spaces if is_space else word).append(piece._replace(text=text))
    if word:
        yield spaces, word


def drawings(sheet: str) -> list[tuple[str, ...]]:
    """Cut up drawings that stand side by side."""
    rows = [line.split() for line in sheet.strip().splitlines()]
    return list(zip(*rows, strict=True))


def filled(colour: Colour, width: int, height: int) -> Pixels:
    return [[colour] * width for _ in range(height)]


def as_lines(pixels: Pixels) -> list[list[StyledText]]:
    """Return the lines of half blocks that show a picture, whose height must be even."""
    rows = list(map(tuple, pixels))
    return [_line(upper, lower) for upper, lower in zip(rows[::2], rows[1::2], strict=True)]


def _line(upper: tuple[Colour, ...], lower: tuple[Colour, ...]) -> list[StyledText]:
    """Return two rows of pixels as one line, cut into pieces of at most two colours each."""
    pieces = []
    start = 0
    for x in range(len(upper)):
        if len({*upper[start : x + 1], *lower[start : x + 1]}) > 2:
            pieces.append(half_blocks(upper[start:x], lower[start:x]))
            start = x
    pieces.append(half_blocks(upper[start:], lower[start:]))
    return pieces


@cache
def half_blocks(upper: tuple[Colour, ...], lower: tuple[Colour, ...]) -> StyledText:
    counts = Counter([*upper, *lower])
    # Curses has few colour pairs. A tie goes to the higher colour number, so that the same two
    # colours do not use up a second pair with the ink and the paper swapped.
    commonest = max(counts, key=lambda colour: (counts[colour], colour or 0))
    paper = None if None in counts else commonest  # the terminal's background cannot be an ink
    ink = next((colour for colour in counts if colour != paper), None)
    halves = zip(upper, lower, strict=True)
    text = "".join(_BLOCKS[top != paper, bottom != paper] for top, bottom in halves)
    return StyledText(text, Style(ink, paper))
