"""Works out what to write to turn one version of a screen row into the next, sparing what it can.

A row is a sequence of *spans*, each a column and the piece of styled text that begins there. Later
spans are drawn over earlier ones.
"""

from collections.abc import Iterator, Sequence
from unicodedata import east_asian_width

from game.view.screen.frame import PLAIN, Span, Style

Write = tuple[int, str, Style]  # the column where some text begins, the text, and its style

_WIDE = ("W", "F")  # the classes of character that take two columns


def writes_for_row(row: Sequence[Span], width: int) -> list[Write]:
    """Return the writes that draw a row over whatever was there."""
    return [(0, " " * width, PLAIN), *_within(row, 0, width)]


def writes_for_change(old: Sequence[Span], new: Sequence[Span], width: int) -> list[Write]:
    """Return the writes that turn the old row into the new one.

    Usually only the last spans differ, because what changes often, such as the board's cursor, is
    laid on top. So blank the old row's last spans, draw what lay under them, and add the new ones.
    """
    shared = 0  # how many spans at the start are the same in both
    for old_span, new_span in zip(old, new, strict=False):
        if old_span is not new_span and old_span != new_span:  # the first test is for speed
            break
        shared += 1
    removed = old[shared:]
    # A wide character takes two columns, so blanking by the length of its text would miss some.
    if shared == 0 or any(_has_wide_character(piece.text) for _, piece in removed):
        return writes_for_row(new, width)

    writes: list[Write] = []
    for x, piece in removed:
        left = max(0, x)
        right = min(width, x + len(piece.text))
        if left < right:
            writes.append((left, " " * (right - left), PLAIN))
            writes += _within(new[:shared], left, right)
    writes += _within(new[shared:], 0, width)
    return writes


def _within(spans: Sequence[Span], left: int, right: int) -> Iterator[Write]:
    """Yield the part of each span that lies from column `left` up to column `right`."""
    for x, piece in spans:
        if x < right and x + len(piece.text) > left:
            start = max(x, left)
            yield start, piece.text[start - x : right - x], piece.style


def _has_wide_character(text: str) -> bool:
    return not text.isascii() and any(east_asian_width(each) in _WIDE for each in set(text))
