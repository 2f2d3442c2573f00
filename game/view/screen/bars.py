"""The title bar and the key bar, which every screen has."""

from collections.abc import Sequence
from typing import NamedTuple

from game.view.screen.frame import BOLD, Canvas, Style, StyledText, Target, clipped, width_of
from game.view.screen.layout import Box
from game.view.screen.theme import Look


class KeyHint(NamedTuple):
    key: str
    word: str
    target: Target | None = None

    def runs(self, look: Look) -> list[StyledText]:
        return [
            StyledText(self.key, BOLD, self.target),
            StyledText(f" {self.word}", look.colours.dim, self.target),
        ]


def draw_title(
    canvas: Canvas, box: Box, look: Look, tags: Sequence[str], name: StyledText | None = None
) -> None:
    """The tags lose their nouns, and then the last of them go, until they fit. One that is
    too long by itself takes the place of the game's name."""
    title = name or StyledText(" Trapsweeper ", look.colours.title)
    room, short, between = box.width - len(title.text) - 1, list(tags), f" {look.symbols.dot} "
    for noun in (" deal", " board", " logic", between):
        if len(between.join(short)) >= room:
            short = [tag.replace(noun, "") for tag in short]
            between = ", " if noun == between else between
    while len(short) > 1 and len(between.join(short)) > room:
        short.pop()
    if short and not name and len(short[0]) > room:
        title = StyledText("")
    gap = "" if not title.text else "  " if len(between.join(short)) < room else " "
    if box.height:
        line = [title, StyledText(gap + between.join(short), look.colours.dim)]
        canvas.put(box.y, box.x, clipped(line, box.width))


def draw_keys(canvas: Canvas, box: Box, look: Look, hints: Sequence[KeyHint]) -> None:
    """As many as fit. The last two, which lead to help and out, always stay."""
    shown, gap = list(hints), StyledText("   " if box.width > 60 else "  ", Style())
    while True:
        lines: list[list[StyledText]] = [[]]
        for runs in (hint.runs(look) for hint in shown):
            if lines[-1] and width_of([*lines[-1], gap, *runs]) > box.width:
                lines.append([])
            lines[-1] += [gap, *runs] if lines[-1] else runs
        if len(lines) <= box.height or len(shown) <= 2:
            break
        del shown[-3]
    for y, line in enumerate(lines[: box.height], box.y):
        canvas.put(y, box.x, line)
