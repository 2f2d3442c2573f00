"""Turns styles into curses attributes, within the colours that the terminal has.

*Ink* is the colour of text, and *paper* that of its background. None is the terminal's own colour.
"""

import curses
import os
from contextlib import suppress

from game.view.screen.frame import Style
from game.view.screen.theme import Tier
from game.view.terminal import WINDOWS

_WINE = WINDOWS and "WINECONFIGDIR" in os.environ  # Wine runs Windows programs on Unix

_MOST_PAIRS = 256  # an attribute has 8 bits for its pair
_PLAIN_PAIR = 0  # the terminal's own ink and paper; 0 is both its number and its attribute
_TERMINAL_COLOUR = -1  # how curses names the terminal's own ink or paper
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
            if style.bold and _can_be_bold(style.ink):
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


def _can_be_bold(ink: int | None) -> bool:
    """Return whether this ink keeps its hue in bold.

    Windows makes bold by adding 8 to the colour's number. That brightens a basic colour, but turns
    any other into a different one.
    """
    return not WINDOWS or ink is None or ink < len(_BASIC_COLOURS)


def _curses_colour(colour: int | None) -> int:
    if colour is None:
        return _TERMINAL_COLOUR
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
