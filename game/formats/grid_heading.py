"""Reading a grid's heading: the line above it that gives its size, its count of traps or both."""

import re
from typing import NamedTuple

from game.formats.grid_line import Alphabet, Line
from game.formats.move_text import words_of
from game.formats.source import UNDECODED

_NUMBER = "[0-9]{1,9}"
# Between two numbers: a space, an x, or a multiplication sign, which may have arrived undecoded.
_TIMES = f" ?[x\u00d7{UNDECODED} ] ?"
_ONE_TO_THREE_NUMBERS = f"{_NUMBER}(?:{_TIMES}{_NUMBER}){{0,2}}"


class Size(NamedTuple):
    height: int
    width: int


class Heading(NamedTuple):
    """A heading's line and what it states. What it does not state is None."""

    line: Line
    size: Size | None
    traps: int | None


def read_heading(line: Line, alphabet: Alphabet) -> Heading | None:
    """Return what a line says if it is `N`, `ROWS COLS` or `ROWS COLS TRAPS`, or else None.

    A lone `N` is the count of traps or the side of a square, as the alphabet says.
    """
    text = " ".join(words_of(line.text))
    # `words_of` has made rows such as `1 2 # #` and `1,,2` look like the heading `1 2`.
    may_have_lost_cells = "#" in line.text or line.has_inner_gap
    if may_have_lost_cells or not re.fullmatch(_ONE_TO_THREE_NUMBERS, text):
        return None
    match [int(number) for number in re.findall(_NUMBER, text)]:
        case [rows, cols, traps]:
            return Heading(line, Size(rows, cols), traps)
        case [rows, cols]:
            return Heading(line, Size(rows, cols), traps=None)
        case [side] if not alphabet.lone_number_is_count:
            return Heading(line, Size(side, side), traps=None)
        # `words_of` has dropped any brackets, but `(1)` numbers a puzzle, and is no count.
        case [traps] if "".join(line.tokens).isdigit():
            return Heading(line, size=None, traps=traps)
    return None
