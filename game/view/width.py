"""How many of a terminal's columns some text takes."""

from functools import cache
from unicodedata import category, east_asian_width, normalize

_WIDE = ("W", "F")  # the East Asian widths of characters that take two columns
_ZERO_WIDTH = ("Mn", "Me", "Cf")  # the Unicode categories of those that take none


def display_width(text: str) -> int:
    """Return the columns that a text takes. A Chinese character takes two, and an accent none."""
    joined = normalize("NFC", text)  # this joins the parts of Korean syllables
    return sum(map(character_width, joined))


@cache
def character_width(character: str) -> int:
    if category(character) in _ZERO_WIDTH:
        return 0
    return 2 if east_asian_width(character) in _WIDE else 1
