"""Finds the least that must be written to turn one version of a row into the next."""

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

    The cursor and other passing things are laid over a row, so they are its last spans. Only what
    lay under the old ones has to be drawn again, and then the new ones on top.
    """
    shared = 0
    for old_span, new_span in zip(old, new, strict=False):
        if old_span is not new_span and old_span != new_span:
            break
        shared += 1
    removed = old[shared:]
    # Wide text reaches further than its length says.
    if not shared or any(_has_wide_character(piece.text) for _, piece in removed):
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
