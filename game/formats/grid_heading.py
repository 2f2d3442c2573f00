"""The line of numbers that may stand above a grid: its size, its count of traps, or both."""

import re
from typing import NamedTuple

from game.formats.grid_line import UNDECODED, Alphabet, Line
from game.formats.move_text import words_of

Size = tuple[int, int]  # rows, then columns

_NUMBER = "[0-9]{1,9}"
_TIMES = f" ?[x\u00d7{UNDECODED} ] ?"  # as in `8 8`, `8x8` and `8 x 8`
_ONE_TO_THREE_NUMBERS = re.compile(f"{_NUMBER}(?:{_TIMES}{_NUMBER}){{0,2}}")


class Heading(NamedTuple):
    line: Line
    size: Size | None
    traps: int | None


def read_heading(line: Line, alphabet: Alphabet) -> Heading | None:
    """Return what a line says if it is `N`, `ROWS COLS` or `ROWS COLS TRAPS`, or else None."""
    text = " ".join(words_of(line.text))
    if "#" in line.text or not _ONE_TO_THREE_NUMBERS.fullmatch(text) or line.has_inner_gap:
        return None
    match [int(number) for number in re.findall(_NUMBER, text)]:
        case [rows, cols, traps]:
            return Heading(line, (rows, cols), traps)
        case [rows, cols]:
            return Heading(line, (rows, cols), None)
        case [side] if not alphabet.has_count_line:
            return Heading(line, (side, side), None)
        case [traps] if "".join(line.tokens).isdigit():  # `(1)` only numbers an exercise
            return Heading(line, None, traps)
    return None
