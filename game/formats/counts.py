"""Finding a count of traps in words, such as `Mines: 10`, above or below a grid."""

import re
from typing import NamedTuple

from game.formats.cells import DELIMITERS, Line

_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {"no": 0, "none": 0} | {word: value for value, word in enumerate(_NUMBER_WORDS.split())}

_DIGITS = "-?[0-9]{1,9}"  # a game's counter goes below 0 when there are more marks than traps
_NUMBER = "|".join([_DIGITS, *_NUMBERS])
_TRAPS = "(?:mine|bomb|trap)s?"
_LEFT = "(?:left|remains?|remaining|to[ ]go|unflagged|unmarked)"
_TOTAL = r"total|in all|\d ?x ?\d|beginner|intermediate|expert"

# A line that says any more is a title: in "I flagged 3 mines", 3 is not the count.
_COUNT = rf"""(?x)
  (?: total[ ] )? (?: number[ ]of[ ] | {_LEFT}[ ] )? (?: {_TRAPS} | flags(?=[ ]left) )
  (?: [ ] (?: total | count | {_LEFT} ) )?
  (?: [ ]?[:=][ ]? ({_NUMBER}) | [ ]({_DIGITS}) )        # Mines left: 7, but not "Trap two"
|
  (?: (?: there[ ]are | there[ ]is | i[ ]have | it[ ]has | only
        | \d+[ ]?x[ ]?\d+ | beginner | intermediate | expert ) [ ] )? (?: with[ ] )?
  ({_NUMBER}) [ ]? (?: {_LEFT}[ ] )? {_TRAPS}
  (?: [ ] (?: total | in[ ]total | in[ ]all | {_LEFT} ) )?  # There are 10 mines in all
"""


class Count(NamedTuple):
    """A stated count of traps. Plain `Mines: 7` may be the total, or a counter of what is left."""

    line: Line
    traps: int
    may_be_total: bool
    may_be_left: bool

    def totals(self, marks: int) -> set[int]:
        """Return what the count of all the traps may be, in a grid with this many marks."""
        as_total = {self.traps} if self.may_be_total else set()
        return as_total | {self.traps + marks} if self.may_be_left else as_total


def take_counts(lines: list[Line]) -> tuple[list[Count], list[Line]]:
    counts = []
    others = []
    for line in lines:
        words = line.words.lower().strip(" .!*()")
        # The first test spares most files the time that it takes to compile the second.
        stated = re.search("mine|bomb|trap|flag", words) and re.fullmatch(_COUNT, words)
        # In a spreadsheet, `1,,mine` is a label and cells.
        is_row = line.separator in DELIMITERS and re.fullmatch(r"\d+ (?:mine|trap)", words)
        if stated and not is_row:
            number = stated[1] or stated[2] or stated[3]
            traps = _NUMBERS[number] if number in _NUMBERS else int(number)
            is_left, is_total = re.search(_LEFT, words), re.search(_TOTAL, words)
            counts.append(Count(line, traps, not is_left, bool(is_left) or not is_total))
        else:
            others.append(line)
    return counts, others
