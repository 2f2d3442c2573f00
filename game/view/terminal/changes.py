"""Works out how to turn one version of a screen row into the next, without redrawing all of it.

A row is a sequence of *spans*, each a column and the piece of styled text that begins there. Later
spans are drawn over earlier ones. Text is *uneven* if some character of it takes two columns, as in
Chinese, or none, as a combining accent does.
"""

from collections.abc import Iterator, Sequence

from game.view.screen.frame import PLAIN, Span, Style
from game.view.width import character_width, display_width

Write = tuple[int, str, Style]  # the column where some text begins, the text, and its style


def writes_for_row(row: Sequence[Span], width: int) -> list[Write]:
    """Return the writes that draw a row over whatever was there."""
    writes = [(0, " " * width, PLAIN)]
    for x, text, style in _within(row, 0, width):
        writes.append((x, _cut_to_fit(text, width - x), style))
    return writes


def writes_for_change(old: Sequence[Span], new: Sequence[Span], width: int) -> list[Write]:
    """Return the writes that turn the old row into the new one.

    Usually only the last spans differ, because what changes often, such as the board's cursor, is
    laid on top. So blank the old row's last spans, draw what lay under them, and add the new ones.
    """
    shared = _count_shared(old, new)
    removed = old[shared:]
    added = new[shared:]
    # The columns of uneven text cannot be found from its length, so its row is drawn afresh.
    if shared == 0 or _any_uneven(removed) or _any_uneven(added):
        return writes_for_row(new, width)

    writes: list[Write] = []
    for x, piece in removed:
        left = max(0, x)
        right = min(width, x + len(piece.text))
        if left < right:
            beneath = _may_reach(new[:shared], left, right)
            if _any_uneven(beneath):
                return writes_for_row(new, width)
            writes.append((left, " " * (right - left), PLAIN))
            writes += _within(beneath, left, right)
    writes += _within(added, 0, width)
    return writes


def _count_shared(old: Sequence[Span], new: Sequence[Span]) -> int:
    """Return how many spans at the start are the same in both rows."""
    shared = 0
    for old_span, new_span in zip(old, new, strict=False):
        if old_span is not new_span and old_span != new_span:  # the first test is for speed
            break
        shared += 1
    return shared


def _may_reach(spans: Sequence[Span], left: int, right: int) -> list[Span]:
    """Return the spans that may overlap these columns, given that a character can be two wide."""
    return [(x, piece) for x, piece in spans if x < right and x + 2 * len(piece.text) > left]


def _within(spans: Sequence[Span], left: int, right: int) -> Iterator[Write]:
    """Yield the part of each span that lies from column `left` up to column `right`."""
    for x, piece in spans:
        if x < right and x + len(piece.text) > left:
            start = max(x, left)
            yield start, piece.text[start - x : right - x], piece.style


def _cut_to_fit(text: str, columns: int) -> str:
    """Return as much of the text as fits. Curses would wrap the rest onto the next row."""
    # `_within` has already cut the text by its length, so only wide characters can overflow.
    if 2 * len(text) <= columns or not _is_uneven(text):
        return text
    while display_width(text) > columns:
        text = text[:-1]
    return text


def _any_uneven(spans: Sequence[Span]) -> bool:
    return any(_is_uneven(piece.text) for _, piece in spans)


def _is_uneven(text: str) -> bool:
    return not text.isascii() and any(character_width(character) != 1 for character in set(text))
