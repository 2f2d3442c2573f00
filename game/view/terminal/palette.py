"""Styles as curses's attributes, within what the terminal can show."""

import curses
import os
from contextlib import suppress

from game.view.screen.frame import Style
from game.view.screen.theme import Tier
from game.view.terminal import WINDOWS

_MOST_PAIRS = 256  # an attribute has 8 bits for its pair

_WINE = WINDOWS and "WINECONFIGDIR" in os.environ
_WHITE, _BRIGHT_WHITE = 7, 15

# Windows numbers these in another order.
_NAMED = [
    getattr(curses, f"COLOR_{name}")
    for name in ("BLACK", "RED", "GREEN", "YELLOW", "BLUE", "MAGENTA", "CYAN", "WHITE")
]


class Palette:
    """Makes each pair of ink and paper when it is first needed."""

    def __init__(self, colour: bool) -> None:
        self.tier = _tier() if colour else Tier.NONE
        self.ran_out = False
        self._pairs: dict[tuple[int | None, int | None], int] = {(None, None): 0}
        self._attributes: dict[Style, int] = {}

    def start_again(self) -> None:
        """Free all the pairs. Whatever is on screen must then be drawn again."""
        self._pairs, self._attributes, self.ran_out = {(None, None): 0}, {}, False

    def attribute(self, style: Style) -> int:
        if style not in self._attributes:
            # Windows makes bold by adding 8 to the colour, which here would be another hue.
            bold = style.bold and not (WINDOWS and (style.ink or 0) >= len(_NAMED))
            self._attributes[style] = (
                self._pair(style.ink, style.paper)
                | (curses.A_BOLD if bold else 0)
                | (curses.A_REVERSE if style.reverse else 0)
            )
        return self._attributes[style]

    def _pair(self, ink: int | None, paper: int | None) -> int:
        if _WINE and paper is not None and ink in (None, _WHITE):
            ink = _BRIGHT_WHITE  # under plain white ink, Wine loses track of the paper
        if (ink, paper) not in self._pairs:
            number = len(self._pairs)
            if number >= min(_MOST_PAIRS, curses.COLOR_PAIRS):
                self.ran_out = True
                return 0
            with suppress(curses.error, ValueError):
                curses.init_pair(number, _colour(ink), _colour(paper))
            self._pairs[ink, paper] = curses.color_pair(number)
        return self._pairs[ink, paper]


def _colour(number: int | None) -> int:
    return -1 if number is None else _NAMED[number] if number < len(_NAMED) else number


def _tier() -> Tier:
    try:
        curses.start_color()
        curses.use_default_colors()  # keep the terminal's own background, light or dark
    except curses.error:
        return Tier.NONE
    if not curses.has_colors() or len(_NAMED) > curses.COLORS:
        return Tier.NONE
    if _WINE:
        return Tier.EIGHT  # Wine claims more, but stores their escape codes as text
    # With direct colour, which has millions, a number from the palette would be a shade of blue.
    return Tier.MANY if 256 <= curses.COLORS <= 768 else Tier.EIGHT
