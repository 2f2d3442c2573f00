"""The title bar and the key bar, which every screen has.

The title bar has the game's name, some *tags* (short phrases such as "easy logic", most important
first) and perhaps a *footnote* at its right end.
"""

from collections.abc import Sequence
from typing import NamedTuple

from game.view.screen.frame import BOLD, Canvas, OnClick, StyledText, clipped, width_of
from game.view.screen.layout import Box
from game.view.screen.theme import Look

_TAG_NOUNS = (" deal", " logic")  # a tag is clear without these: "easy" for "easy logic"
_NARROWEST_BESIDE_FOOTNOTE = 26  # the columns that a footnote must leave for the name and tags
_GAP_BEFORE_FOOTNOTE = 2
_MOST_KEYS = 7
_KEYS_ALWAYS_SHOWN = 2  # at the end of the bar, such as help and the way out
_NARROW_BAR = 60  # up to this width, keys stand closer together


class KeyHint(NamedTuple):
    """A key, and a word for what it does."""

    key: str
    word: str
    on_click: OnClick | None = None  # what a click on it does

    def styled(self, look: Look) -> list[StyledText]:
        return [
            StyledText(self.key, BOLD, self.on_click),
            StyledText(f" {self.word}", look.colours.dim, self.on_click),
        ]


def draw_title(
    canvas: Canvas, box: Box, look: Look, tags: Sequence[str], footnote: str = ""
) -> None:
    """Draw the game's name and as many of the tags as fit, and the footnote if there is room."""
    if not box.height:
        return
    width = box.width
    if footnote and width - len(footnote) >= _NARROWEST_BESIDE_FOOTNOTE:
        width -= len(footnote)
        canvas.put(box.y, box.x + width, [StyledText(footnote, look.colours.dim)])
        line = _title_line(look, tags, width - _GAP_BEFORE_FOOTNOTE)
    else:
        line = _title_line(look, tags, width)
    canvas.put(box.y, box.x, line)


def _title_line(look: Look, tags: Sequence[str], width: int) -> list[StyledText]:
    """Return the name and the tags, or the tags alone if the name would crowd any out."""
    name = StyledText(" Trapsweeper ", look.colours.title)
    separator = f" {look.symbols.dot} "
    room = width - len(name.text) - 1  # at least one space follows the name
    beside_name = _shortened(tags, room, separator)
    alone = _shortened(tags, width, separator)
    tags_beside_name = separator.join(beside_name)
    overflows = len(tags_beside_name) > room
    name_crowds_out_tags = overflows or len(beside_name) < len(alone)
    if tags_beside_name and name_crowds_out_tags:
        return clipped([StyledText(separator.join(alone), look.colours.dim)], width)
    gap = "  " if len(tags_beside_name) < room else " "
    return clipped([name, StyledText(gap + tags_beside_name, look.colours.dim)], width)


def _shortened(tags: Sequence[str], room: int, separator: str) -> list[str]:
    """Return the tags, shortened to fit the room when they are joined by the separator.

    The words in `_TAG_NOUNS` are dropped first, and then the last tags. The first tag always stays.
    """
    kept = list(tags)
    for noun in _TAG_NOUNS:
        has_column_to_spare = len(separator.join(kept)) < room  # for a wider gap after the name
        if not has_column_to_spare:
            kept = [tag.removesuffix(noun) for tag in kept]
    while len(kept) > 1 and len(separator.join(kept)) > room:
        kept.pop()
    return kept


def draw_keys(canvas: Canvas, box: Box, look: Look, hints: Sequence[KeyHint]) -> None:
    """Draw one line of as many keys as fit, seven at most. The last two are always kept."""
    if not box.height:
        return
    shown = list(hints)
    while len(shown) > _KEYS_ALWAYS_SHOWN:
        if len(shown) <= _MOST_KEYS and width_of(_key_line(shown, look, box.width)) <= box.width:
            break
        del shown[-_KEYS_ALWAYS_SHOWN - 1]  # the key just before the ones that are always shown
    canvas.put(box.y, box.x, clipped(_key_line(shown, look, box.width), box.width))


def _key_line(hints: Sequence[KeyHint], look: Look, width: int) -> list[StyledText]:
    gap = StyledText("   " if width > _NARROW_BAR else "  ")
    line: list[StyledText] = []
    for hint in hints:
        if line:
            line.append(gap)
        line += hint.styled(look)
    return line
