"""Drawing in half blocks, where each character is two square pixels, one above the other."""

from collections import Counter
from collections.abc import Sequence

from game.view.screen.frame import Style, StyledText

Colour = int | None  # None is the terminal's background
Pixels = list[list[Colour]]  # rows, from the top

PIXELS_PER_ROW = 2

# The character to draw, given whether its upper half and its lower half are in the ink.
_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


def filled(colour: Colour, width: int, height: int) -> Pixels:
    return [[colour] * width for _ in range(height)]


def as_lines(pixels: Pixels) -> list[list[StyledText]]:
    """Return the lines of half blocks that show a picture, whose height must be even."""
    return [_line(upper, lower) for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)]


def _line(upper: Sequence[Colour], lower: Sequence[Colour]) -> list[StyledText]:
    """Return two rows of pixels as one line, cut into pieces of at most two colours each."""
    pieces = []
    start = 0
    for x in range(len(upper)):
        if len({*upper[start : x + 1], *lower[start : x + 1]}) > 2:
            pieces.append(_piece(upper[start:x], lower[start:x]))
            start = x
    pieces.append(_piece(upper[start:], lower[start:]))
    return pieces


def _piece(upper: Sequence[Colour], lower: Sequence[Colour]) -> StyledText:
    """Return the half blocks for two rows of pixels that have at most two colours."""
    counts = Counter([*upper, *lower])
    # Curses has few colour pairs. A tie goes to the higher colour number, so that the same two
    # colours do not use up a second pair with the ink and the paper swapped.
    commonest = max(counts, key=lambda colour: (counts[colour], colour or 0))
    paper = None if None in counts else commonest  # the terminal's background cannot be an ink
    ink = next((colour for colour in counts if colour != paper), None)
    halves = zip(upper, lower, strict=True)
    text = "".join(_BLOCKS[top != paper, bottom != paper] for top, bottom in halves)
    return StyledText(text, Style(ink, paper))
