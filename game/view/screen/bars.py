"""The title bar and the key bar, which every screen has."""

from collections.abc import Sequence
from typing import NamedTuple

from game.view.screen.frame import BOLD, Canvas, StyledText, Target, clipped, width_of
from game.view.screen.layout import Box
from game.view.screen.theme import Look

_TAG_NOUNS = (" deal", " board", " logic")  # a tag is still clear without these
_KEYS_ALWAYS_SHOWN = 2  # at the end of the bar: help, and the way out
_NARROW_BAR = 60  # up to this width, keys stand closer together


class KeyHint(NamedTuple):
    """A key, and a word for what it does."""

    key: str
    word: str
    target: Target | None = None

    def styled(self, look: Look) -> list[StyledText]:
        return [
            StyledText(self.key, BOLD, self.target),
            StyledText(f" {self.word}", look.colours.dim, self.target),
        ]


def draw_title(
    canvas: Canvas, box: Box, look: Look, tags: Sequence[str], name: StyledText | None = None
) -> None:
    """Draw the game's name, or `name` in its place, and then as many of the tags as fit."""
    if not box.height:
        return
    title = name or StyledText(" Trapsweeper ", look.colours.title)
    room = box.width - len(title.text) - 1
    text = _shortened(tags, room, f" {look.symbols.dot} ")
    if len(text) > room and not name:
        line = [StyledText(text, look.colours.dim)]  # the tag matters more than the game's name
    else:
        gap = "  " if len(text) < room else " "
        line = [title, StyledText(gap + text, look.colours.dim)]
    canvas.put(box.y, box.x, clipped(line, box.width))


def _shortened(tags: Sequence[str], room: int, separator: str) -> str:
    """Join the tags. To fit the room, drop their nouns and then the last tags, but keep one."""
    kept = list(tags)
    for noun in _TAG_NOUNS:
        if len(separator.join(kept)) >= room:
            kept = [tag.replace(noun, "") for tag in kept]
    if len(separator.join(kept)) >= room:
        separator = ", "
    while len(kept) > 1 and len(separator.join(kept)) > room:
        kept.pop()
    return separator.join(kept)


def draw_keys(canvas: Canvas, box: Box, look: Look, hints: Sequence[KeyHint]) -> None:
    """Draw as many of the keys as fit. The last two are always kept."""
    shown = list(hints)
    lines = _key_lines(shown, look, box.width)
    while len(lines) > box.height and len(shown) > _KEYS_ALWAYS_SHOWN:
        del shown[-_KEYS_ALWAYS_SHOWN - 1]
        lines = _key_lines(shown, look, box.width)
    for y, line in enumerate(lines[: box.height], box.y):
        canvas.put(y, box.x, line)


def _key_lines(hints: Sequence[KeyHint], look: Look, width: int) -> list[list[StyledText]]:
    gap = StyledText("   " if width > _NARROW_BAR else "  ")
    lines: list[list[StyledText]] = []
    for hint in hints:
        pieces = hint.styled(look)
        if lines and width_of([*lines[-1], gap, *pieces]) <= width:
            lines[-1] += [gap, *pieces]
        else:
            lines.append(pieces)
    return lines
