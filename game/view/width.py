"""How many of a terminal's columns some text takes."""

from functools import cache
from unicodedata import category, east_asian_width, normalize


def display_width(text: str) -> int:
    """Return the columns that a text takes. A Chinese character takes two, and an accent none."""
    joined = normalize("NFC", text)  # this joins the parts of Korean syllables
    return sum(map(character_width, joined))


@cache
def character_width(character: str) -> int:
    if category(character) in ("Mn", "Me", "Cf"):  # accents and joiners
        return 0
    return 2 if east_asian_width(character) in ("W", "F") else 1
