"""Turns a frame's rows into writes for curses, and its styles into attributes.

In a row, later spans are drawn over earlier ones. Text is *uneven* if some character of it takes
two columns, as in Chinese, or none, as a combining accent does.
"""

import curses
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress

from game.view.screen.frame import PLAIN, Span, Style, character_width, display_width
from game.view.screen.theme import Tier
from game.view.terminal import WINDOWS

Write = tuple[int, str, Style]  # the column where some text begins, the text, and its style

_WINE = WINDOWS and "WINECONFIGDIR" in os.environ  # Wine runs Windows programs on Unix

_MOST_PAIRS = 256  # an attribute has 8 bits for its pair
_PLAIN_PAIR = 0  # the terminal's own ink and paper; 0 is both its number and its attribute
_WHITE = 7
_BRIGHT_WHITE = 15

# What a terminal with the 256-colour palette gives as its number of colours: 256, or 768 on
# Windows. One with direct colour gives millions, and would show palette numbers as shades of blue.
_PALETTE_SIZES = range(256, 768 + 1)

# Colours 0 to 7. They are looked up by name because Windows numbers them in another order.
_BASIC_COLOURS = [
    getattr(curses, f"COLOR_{name}")
    for name in ("BLACK", "RED", "GREEN", "YELLOW", "BLUE", "MAGENTA", "CYAN", "WHITE")
]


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


class Palette:
    """Gives each style its attribute.

    Curses colours text by numbered pairs of ink and paper, and has only so many. Each pair is made
    when it is first needed. If none is left, `ran_out` is set and the text is drawn plain.
    """

    def __init__(self, *, colour: bool) -> None:
        self.tier = _start_colours() if colour else Tier.NONE
        self.free_all_pairs()

    def free_all_pairs(self) -> None:
        """Forget every pair. Whatever is on screen must then be drawn again."""
        self.ran_out = False
        # The attribute of each (ink, paper). Pairs are numbered in the order in which they come.
        self._pairs: dict[tuple[int | None, int | None], int] = {(None, None): _PLAIN_PAIR}
        self._attributes: dict[Style, int] = {}

    def attribute(self, style: Style) -> int:
        if style not in self._attributes:
            attribute = self._pair(style.ink, style.paper)
            # Windows makes bold by adding 8 to the colour's number. That brightens a basic colour,
            # but turns any other into a different one.
            keeps_hue = not WINDOWS or style.ink is None or style.ink < len(_BASIC_COLOURS)
            if style.bold and keeps_hue:
                attribute |= curses.A_BOLD
            if style.reverse:
                attribute |= curses.A_REVERSE
            self._attributes[style] = attribute
        return self._attributes[style]

    def _pair(self, ink: int | None, paper: int | None) -> int:
        """Return the attribute for this ink on this paper, making a new pair if need be."""
        if _WINE and paper is not None and ink in (None, _WHITE):
            ink = _BRIGHT_WHITE  # under plain white ink, Wine loses track of the paper
        if (ink, paper) not in self._pairs:
            new_pair = len(self._pairs)
            if new_pair >= min(_MOST_PAIRS, curses.COLOR_PAIRS):
                self.ran_out = True
                return _PLAIN_PAIR
            with suppress(curses.error, ValueError):
                curses.init_pair(new_pair, _curses_colour(ink), _curses_colour(paper))
            self._pairs[ink, paper] = curses.color_pair(new_pair)
        return self._pairs[ink, paper]


def _curses_colour(colour: int | None) -> int:
    if colour is None:
        return -1  # the terminal's own
    return _BASIC_COLOURS[colour] if colour < len(_BASIC_COLOURS) else colour


def _start_colours() -> Tier:
    """Turn colour on, and return how many colours can be used: 256 (MANY), 8 or none."""
    try:
        curses.start_color()
        curses.use_default_colors()  # keep the terminal's own background, light or dark
    except curses.error:
        return Tier.NONE
    colour_count = curses.COLORS
    if not curses.has_colors() or colour_count < len(_BASIC_COLOURS):
        return Tier.NONE
    if _WINE:
        return Tier.EIGHT  # Wine claims more, but treats the escape codes for them as text
    return Tier.MANY if colour_count in _PALETTE_SIZES else Tier.EIGHT
