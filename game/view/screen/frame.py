"""A picture of the whole screen, as plain data, and the pieces that every screen shares."""

from collections.abc import Sequence
from typing import NamedTuple

Size = tuple[int, int]  # height, width
Span = tuple[int, int, str, str]  # y, x, text, style
KeyHint = tuple[str, str]  # a key, and what it does in a word

# Styles say what a text is. The terminal decides how each looks.
PLAIN, STRONG, LIT, WALL = "plain", "strong", "lit", "wall"
GOOD, BAD, TREASURE, MARK, WIN, LOSS = "good", "bad", "treasure", "mark", "win", "loss"
ONE, TWO, THREE, MANY = "one", "two", "three", "many"

WIDEST_TEXT = 76


class Frame(NamedTuple):
    """`spans` is the still picture, and `moving` what lies over it: the cursor and the clock.

    While `spans` stays the same list, a terminal need only draw the last frame's `beneath`
    and then the new `moving`. That keeps an arrow key's cost the same on any board.
    """

    spans: list[Span]
    caret: tuple[int, int] | None = None  # where screen readers and magnifiers should look
    moving: Sequence[Span] = ()
    beneath: Sequence[Span] = ()


def text_column(width: int) -> tuple[int, int]:
    """The left edge and the width of running text in a window this wide."""
    text_width = min(WIDEST_TEXT, width - 2 if width > 20 else width)
    return (width - text_width) // 2, text_width


def wrap(text: str, width: int) -> list[str]:
    """Break text into lines, never between a row and its column."""
    lines = []
    for paragraph in text.split("\n"):
        words: list[str] = []
        for word in paragraph.split(" "):
            if words and words[-1].isdigit() and word[:1].isdigit():
                words[-1] += " " + word
            else:
                words.append(word)
        line = words[0]
        for word in words[1:]:
            if len(line) + 1 + len(word) <= width:
                line += " " + word
            else:
                lines.append(line)
                line = word
        lines.append(line)
    return [line[at : at + width] for line in lines for at in range(0, len(line) or 1, width)]


def key_bar(hints: Sequence[KeyHint], top: int, lines: int, width: int) -> list[Span]:
    """As many key hints as fit. The last two, which lead to help and out, always stay."""
    shown = list(hints)
    while len(rows := _packed(shown, min(width, WIDEST_TEXT))) > lines and len(shown) > 2:
        del shown[-3]
    spans = []
    for y, row in enumerate(rows[:lines], top):
        x = max(0, (width - _bar_width(row)) // 2)
        for key, does in row:
            spans += [(y, x, key, STRONG), (y, x + len(key) + 1, does, PLAIN)]
            x += len(key) + len(does) + 3
    return spans


def _packed(hints: Sequence[KeyHint], width: int) -> list[list[KeyHint]]:
    rows: list[list[KeyHint]] = [[]]
    for hint in hints:
        if rows[-1] and _bar_width([*rows[-1], hint]) > width:
            rows.append([])
        rows[-1].append(hint)
    return rows


def _bar_width(hints: Sequence[KeyHint]) -> int:
    return sum(len(key) + len(does) + 3 for key, does in hints) - 2
