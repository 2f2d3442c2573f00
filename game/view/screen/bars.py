"""The title and the bar of keys, which have the first and last rows of every screen."""

from collections.abc import Sequence
from typing import NamedTuple

from game.view.screen.frame import BOLD, Canvas, OnClick, StyledText, clipped, width_of
from game.view.screen.theme import Look

_MOST_KEYS = 7
_KEYS_ALWAYS_SHOWN = 2  # at the end of the bar, such as help and the way out
_NARROW = 60  # up to this width, keys stand closer together and the name may give way to tags


class KeyHint(NamedTuple):
    key: str
    word: str  # what it does
    on_click: OnClick | None = None

    def styled(self, look: Look) -> list[StyledText]:
        return [
            StyledText(self.key or "Click", BOLD, self.on_click),
            StyledText(f" {self.word}", look.colours.dim, self.on_click),
        ]


def draw_bars(canvas: Canvas, look: Look, tags: Sequence[str], keys: Sequence[KeyHint]) -> None:
    """Draw as many as fit of the keys, and of the tags: phrases such as "easy logic"."""
    width = canvas.width - 2
    canvas.put(0, 1, clipped(_title(tags, look, width), width))
    canvas.put(canvas.height - 1, 1, clipped(_keys(keys, look, width), width))


def _title(tags: Sequence[str], look: Look, width: int) -> list[StyledText]:
    separator = f" {look.symbols.dot} "
    name = [StyledText(" Trapsweeper ", look.colours.title), StyledText("  ")]
    if width <= _NARROW and width_of(name) + len(separator.join(tags)) > width:
        name = []
    kept = list(tags)
    while len(kept) > 1 and width_of(name) + len(separator.join(kept)) > width:
        kept.pop()
    return [*name, StyledText(separator.join(kept), look.colours.dim)]


def _keys(hints: Sequence[KeyHint], look: Look, width: int) -> list[StyledText]:
    gap = StyledText("   " if width > _NARROW else "  ")
    shown = list(hints)
    while True:
        line = [piece for hint in shown for piece in (gap, *hint.styled(look))][1:]
        fits = len(shown) <= _MOST_KEYS and width_of(line) <= width
        if fits or len(shown) <= _KEYS_ALWAYS_SHOWN:
            return line
        del shown[-_KEYS_ALWAYS_SHOWN - 1]
