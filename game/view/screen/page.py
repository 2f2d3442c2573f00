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
from game.view.screen.layout import WIDEST_TEXT, Box
from game.view.screen.theme import Look

_HIGHEST = 40


class Page(NamedTuple):
    """Where its parts go: centred in a large window, and filling a small one."""

    title: Box
    body: Box
    keys: Box

    @classmethod
    def of(cls, size: Size, lines: int = _HIGHEST) -> "Page":
        height, width = size
        text = min(WIDEST_TEXT, width - 2 if width > 20 else width)
        gap = 1 if height > 18 else 0
        body = max(1, min(height - 2 - 3 * gap, _HIGHEST, max(lines, 20)))
        y, x = max(0, (height - body - 1 - 2 * gap) // 2), (width - text) // 2
        top = y + 1 + gap
        return cls(Box(y, x, 1, text), Box(top, x, body, text), Box(top + body + gap, x, 1, text))

    def compose(
        self,
        look: Look,
        size: Size,
        tags: Sequence[str],
        lines: Sequence[StyledLine],
        keys: Sequence[KeyHint],
        caret_line: int = 0,
    ) -> Frame:
        canvas = Canvas(size)
        draw_title(canvas, self.title, look, tags)
        if look.has_seams and self.body.y > self.title.y + 1:
            turf = cycle(StyledText("▀▀", Style(style.paper)) for style in look.colours.covered)
            canvas.put(self.title.y + 1, self.title.x, islice(turf, self.title.width // 2))
        for y, line in enumerate(lines[: self.body.height], self.body.y):
            canvas.put(y, self.body.x, clipped(line, self.body.width))
        draw_keys(canvas, self.keys, look, keys)
        return canvas.frame((self.body.y + caret_line, self.body.x))


def heading(text: str, look: Look) -> list[StyledLine]:
    return [[], [StyledText(text, look.colours.gold)]]


def paragraph(text: str, width: int, style: Style = PLAIN) -> list[StyledLine]:
    return wrap([StyledText(text, style)], width)


def table(
    rows: Sequence[tuple[StyledLine | str, StyledLine | str]], width: int, style: Style = BOLD
) -> list[StyledLine]:
    """Terms with their meanings beside them or, in a narrow window, below them."""
    terms = [[StyledText(term, style)] if isinstance(term, str) else term for term, _ in rows]
    indent = max(map(width_of, terms)) + 2
    indent = indent if width - indent >= 20 else 2
    lines: list[StyledLine] = []
    for term, (_, meaning) in zip(terms, rows, strict=True):
        if width_of(term) >= indent:
            lines.append(term)
            term = []
        for line in wrap(
            [StyledText(meaning)] if isinstance(meaning, str) else meaning, width - indent
        ):
            lines.append([*term, StyledText(" " * (indent - width_of(term))), *line])
            term = []
    return lines
