"""Screens of text: help, menus and the pause screen."""

from collections.abc import Sequence

from game.view.screen.frame import (
    LIT,
    PLAIN,
    STRONG,
    Frame,
    KeyHint,
    Size,
    key_bar,
    text_column,
    wrap,
)

Line = tuple[str, str]  # text, style


def heading(text: str) -> list[Line]:
    return [("", PLAIN), (text, STRONG)]


def paragraph(text: str, width: int) -> list[Line]:
    return [(line, PLAIN) for line in wrap(text, width)]


def hanging(text: str, indent: int, width: int) -> list[Line]:
    """A line that, if it is too long, goes on under its own column."""
    if len(text) <= width or width < 2 * indent:
        return paragraph(text, width)
    first, *rest = wrap(text[indent:], width - indent)
    return [(text[:indent] + first, PLAIN), *((" " * indent + line, PLAIN) for line in rest)]


def table(rows: Sequence[tuple[str, str]], width: int) -> list[Line]:
    """Terms with their meanings beside them or, in a narrow window, below them."""
    indent = max(len(term) for term, _ in rows) + 2
    lines = []
    for term, meaning in rows:
        if width - indent < 24:
            lines += paragraph(term, width)
            lines += [(f"  {line}", PLAIN) for line in wrap(meaning, max(1, width - 2))]
        else:
            for number, line in enumerate(wrap(meaning, width - indent)):
                lines.append((f"{'' if number else term:{indent}}{line}", PLAIN))
    return lines


def body_height(size: Size) -> int:
    return max(1, size[0] - 3)


def compose_page(
    title: str, lines: Sequence[Line], top: int, keys: Sequence[KeyHint], size: Size
) -> Frame:
    """The lines from `top` on. The caret rests on the lit line, if there is one."""
    (height, width), room = size, body_height(size)
    left, text_width = text_column(width)
    spans = [(0, left, title, STRONG)]
    if len(lines) > room:
        more = "more below" if top + room < len(lines) else "end"
        spans.append((0, left + max(len(title) + 1, text_width - len(more)), more, PLAIN))
    caret = (0, left)
    for y, (text, style) in enumerate(lines[top : top + room], 2):
        spans.append((y, left, text[:text_width], style))
        caret = (y, left) if style == LIT else caret
    if height > 3:
        spans += key_bar(keys, height - 1, 1, width)
    return Frame(spans, caret)
