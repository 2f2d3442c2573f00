"""Finding a count of traps in words, such as `Mines: 10`, on a line above or below a grid."""

import re
from typing import NamedTuple

from game.formats.grid_decorations import undecorated
from game.formats.source import NumberedLines


class _Form(NamedTuple):
    """One way to word the count. `StatedCount` explains the last two fields."""

    pattern: str  # must match the whole line, in upper or lower case
    leaves_out_marks: bool = False
    is_ours: bool = False


_NUMBER_WORDS = {
    "no": 0, "none": 0, "zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6,
    "seven": 7, "eight": 8, "nine": 9, "ten": 10, "eleven": 11, "twelve": 12,
}  # fmt: skip

# A game's counter goes below 0 when there are more marks than traps.
_DIGITS = "-?[0-9]{1,9}"
_COUNT_IN_DIGITS = f"(?P<count>{_DIGITS})"
_COUNT = f"(?P<count>{_DIGITS}|{'|'.join(_NUMBER_WORDS)})"
_TRAPS = "(?:(?:mine|bomb|trap)s?|\N{BOMB})"
_ALL_TRAPS = f"(?:total |(?:total )?number of )?{_TRAPS}(?: total| count)?"
_LEFT = "(?:left|remain|remains|remaining|to go|unflagged|unmarked)"
# Between the word and the count: `:`, `=`, a space, `,` or `;`. A bomb emoji needs none of them.
_JOINER = "(?: ?[:=] ?|[ ,;]|(?<=\N{BOMB}))"
# What may stand before the count: "there are", "only", "8x8, " or "expert with".
_LEAD_IN = (
    "(?:there (?:are|is) |(?:i have|it has|with|only) |(?:[0-9]+ ?x ?[0-9]+|beginner|"
    "intermediate|expert)(?:,| with)? )?"
)

# A line that says anything more is a title: in "I flagged 3 mines", 3 is not the count.
_FORMS = (
    # Score 0 ... Traps 7 left
    _Form(f"Score .*Traps {_COUNT_IN_DIGITS} left.*", leaves_out_marks=True, is_ours=True),
    # Total mines: 10
    _Form(f"{_ALL_TRAPS}{_JOINER}{_COUNT_IN_DIGITS}"),
    # Mines: ten (but "Trap two" is a title)
    _Form(f"{_ALL_TRAPS} ?[:=] ?{_COUNT}"),
    # There are 10 mines in all
    _Form(f"{_LEAD_IN}{_COUNT} ?{_TRAPS}(?: total| in total| in all)?"),
    # Mines left: 7
    _Form(
        f"(?:{_TRAPS} {_LEFT}|{_LEFT} {_TRAPS}|flags left){_JOINER}{_COUNT}", leaves_out_marks=True
    ),
    # Only 7 mines to go
    _Form(f"{_LEAD_IN}{_COUNT} (?:{_TRAPS} {_LEFT}|{_LEFT} {_TRAPS})", leaves_out_marks=True),
)

_AROUND_THE_WORDS = " .!,;*()\"'"  # punctuation, Markdown's bold and a spreadsheet's padding
_LONGEST_LINE = 200


class StatedCount(NamedTuple):
    """What one line says of the count of traps."""

    line_number: int
    traps: int
    leaves_out_marks: bool  # `traps` is the count of all traps minus the player's marks (flags)
    is_ours: bool  # it is the line that Trapsweeper prints under a board

    def total(self, marks: int) -> int:
        """Return the count of all the traps, for a grid with this many marks."""
        return self.traps + marks if self.leaves_out_marks else self.traps


def find_counts(lines: NumberedLines) -> list[StatedCount]:
    """Return a `StatedCount` for each line that gives the count of traps in words."""
    counts = []
    for number, text in lines:
        if len(text) > _LONGEST_LINE:
            continue
        words = " ".join(undecorated(text).split()).strip(_AROUND_THE_WORDS)
        for form in _FORMS:
            match = re.fullmatch(form.pattern, words, re.IGNORECASE | re.ASCII)
            if match:
                count = _number(match["count"].lower())
                counts.append(StatedCount(number, count, form.leaves_out_marks, form.is_ours))
                break
    return counts


def _number(word: str) -> int:
    return _NUMBER_WORDS[word] if word in _NUMBER_WORDS else int(word)


def without_counts(lines: NumberedLines, counts: list[StatedCount]) -> NumberedLines:
    """Return the lines, less those on which these counts stand."""
    numbers = {stated.line_number for stated in counts}
    return [(number, text) for number, text in lines if number not in numbers]
