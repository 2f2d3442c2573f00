"""Finds the part of a row that must be drawn again, such as the tile that the cursor left."""

from collections.abc import Iterator, Sequence
from unicodedata import east_asian_width

from game.view.screen.frame import Span, Style

_WIDE = ("W", "F")  # the classes of character that take two columns


def changed_columns(old: Sequence[Span], new: Sequence[Span], width: int) -> range:
    """Return columns outside which two versions of a row look the same."""
    # The cursor and other passing things are laid over a row, so they are its last spans.
    shared = 0
    for old_span, new_span in zip(old, new, strict=False):
        if old_span != new_span:
            break
        shared += 1
    changed = [*old[shared:], *new[shared:]]
    if not changed:
        return range(0)
    if any(_has_wide_character(piece.text) for _, piece in changed):
        return range(width)  # its text reaches further than its length says
    left = min(x for x, _ in changed)
    right = max(x + len(piece.text) for x, piece in changed)
    return range(max(0, left), min(width, right))


def spans_within(row: Sequence[Span], columns: range) -> Iterator[tuple[int, str, Style]]:
    """Yield the column, text and style of each span's part that lies in these columns."""
    left = columns.start
    right = columns.stop
    for x, piece in row:
        if x < right and x + len(piece.text) > left:
            start = max(x, left)
            yield start, piece.text[start - x : right - x], piece.style


def _has_wide_character(text: str) -> bool:
    return not text.isascii() and any(east_asian_width(each) in _WIDE for each in set(text))
