"""Screens of text: help, lists and reports."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple

from game.view.screen.bars import KeyHint, draw_keys, draw_title
from game.view.screen.frame import (
    BOLD,
    PLAIN,
    Canvas,
    Frame,
    Size,
    Style,
    StyledLine,
    StyledText,
    clipped,
    width_of,
    wrap,
)
from game.view.screen.layout import Box, text_width
from game.view.screen.theme import Look

_LOWEST_BODY = 20  # in a window that has the room
_HIGHEST_BODY = 40
_LOWEST_SPACED_WINDOW = 19  # from this height, blank lines set the body apart from the bars
_BARS = 2  # lines for the title and the keys
_TABLE_GAP = 2
_NARROWEST_MEANING = 20  # with less room than this, a meaning goes below its term


class Page(NamedTuple):
    """Where the parts of a screen of text go. It is centred in a large window."""

    title: Box
    body: Box
    keys: Box

    @classmethod
    def of(cls, size: Size, lines: int = _HIGHEST_BODY, picture_width: int = 0) -> "Page":
        """Lay out a page for this many lines of text, in a window of this size.

        The page widens for a picture, as far as the window allows.
        """
        window_height, window_width = size
        gap = 1 if window_height >= _LOWEST_SPACED_WINDOW else 0
        room = window_height - _BARS - 3 * gap  # a gap under each of the three parts
        wanted = min(max(lines, _LOWEST_BODY), _HIGHEST_BODY)
        height = max(1, min(room, wanted))
        width = max(text_width(window_width), min(picture_width, window_width))
        spare = window_height - height - _BARS - 2 * gap
        y = max(0, (spare + 1) // 2)
        x = (window_width - width) // 2
        body = Box(y + 1 + gap, x, height, width)
        return cls(Box(y, x, 1, width), body, Box(body.bottom + gap, x, 1, width))

    def compose(
        self,
        look: Look,
        size: Size,
        tags: Sequence[str],
        lines: Sequence[StyledLine],
        keys: Sequence[KeyHint],
        caret_line: int = 0,
        *,
        turf: bool = True,
    ) -> Frame:
        """Return the page's frame, with the caret at the start of one of its lines.

        `turf` is a strip of grass under the title, which a page with a picture leaves out.
        """
        canvas = Canvas(size)
        draw_title(canvas, self.title, look, tags)
        if turf and look.has_seams and self.body.y > self.title.y + 1:
            strip = cycle(StyledText("▀▀", Style(style.paper)) for style in look.colours.covered)
            canvas.put(self.title.y + 1, self.title.x, islice(strip, self.title.width // 2))
        for y, line in enumerate(lines[: self.body.height], self.body.y):
            canvas.put(y, self.body.x, clipped(line, self.body.width))
        draw_keys(canvas, self.keys, look, keys)
        return canvas.frame((self.body.y + caret_line, self.body.x))


def heading(text: str, look: Look) -> list[StyledLine]:
    """Return a heading, with a blank line before it."""
    return [[], [StyledText(text, look.colours.gold)]]


def paragraph(text: str, width: int, style: Style = PLAIN) -> list[StyledLine]:
    return wrap([StyledText(text, style)], width)


def table(
    rows: Sequence[tuple[StyledLine | str, StyledLine | str]], width: int, style: Style = BOLD
) -> list[StyledLine]:
    """Return terms with their meanings beside them or, in a narrow window, below them."""
    terms = [_as_line(term, style) for term, _ in rows]
    meanings = [_as_line(meaning, PLAIN) for _, meaning in rows]
    indent = max(map(width_of, terms)) + _TABLE_GAP
    if width - indent < _NARROWEST_MEANING:
        indent = _TABLE_GAP
    margin = StyledText(" " * indent)
    lines: list[StyledLine] = []
    for term, meaning in zip(terms, meanings, strict=True):
        first, *rest = wrap(meaning, width - indent)
        if width_of(term) < indent:
            lines.append([*term, StyledText(" " * (indent - width_of(term))), *first])
        else:
            lines += [term, [margin, *first]]
        lines += [[margin, *line] for line in rest]
    return lines


def _as_line(text: StyledLine | str, style: Style) -> StyledLine:
    return [StyledText(text, style)] if isinstance(text, str) else text
