"""Sentences that point at cells and lines.

A step of a hint is one sentence, made of plain words and of *mentions*. As text, a mention reads
as "2 0 or 2 1", or as "row 2". A screen draws it as a coloured chip, and gives the same colour to
those cells on the board. To write a sentence:

    say = Phrasing(grid)
    where = say.cells(indexes, conjunction="or")
    step = say.step(f"{say.number(index, name=1)} has its trap in {where}")
"""

import re
from collections.abc import Collection, Iterable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from game.model.grid import Cell, Grid, Line
from game.model.words import cell_text, line_text, listed

_MOST_WORDS = 40  # a longer sentence has its lists of cells cut short

_NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")

# A list of cells names its first few, and counts the rest: "1 2, 1 3 and two more".
_MOST_NAMED = 8
FEWEST_NAMED = 2  # when the list is cut short

# Stands in a sentence for a mention until the step is made: "{0}" for the first mention.
_PLACEHOLDER = re.compile(r"(\{\d+\})")


class Role(Enum):
    """What a sentence says of some cells."""

    NUMBER = auto()
    LINE = auto()
    GROUP = auto()  # covered cells that it speaks of, without saying what each one is
    TRAP = auto()
    SAFE = auto()
    TREASURE = auto()
    EMPTY = auto()
    NO_TREASURE = auto()  # but perhaps a trap


SAFE_ROLES = (Role.SAFE, Role.TREASURE, Role.EMPTY)


class Mention(NamedTuple):
    role: Role
    cells: tuple[Cell, ...]
    words: str  # how it reads as text
    line: Line | None = None  # for Role.LINE

    @property
    def conjunction(self) -> str:
        return "or" if " or " in self.words else "and"


class HintStep(NamedTuple):
    sentence: tuple[str | Mention, ...]
    proved: Mapping[Cell, Role]
    supposed: Mapping[Cell, Role]  # taken to be so for now, on the way to a contradiction

    @property
    def text(self) -> str:
        return "".join(part if isinstance(part, str) else part.words for part in self.sentence)

    @property
    def mentions(self) -> list[Mention]:
        return [part for part in self.sentence if isinstance(part, Mention)]

    @property
    def clues(self) -> list[Cell]:
        numbers = (mention for mention in self.mentions if mention.role is Role.NUMBER)
        return list(dict.fromkeys(cell for number in numbers for cell in number.cells))

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(dict.fromkeys(mention.line for mention in self.mentions if mention.line))

    @property
    def is_too_long(self) -> bool:
        return len(self.text.split()) > _MOST_WORDS

    def proves(self, *roles: Role) -> list[Cell]:
        return sorted(cell for cell, role in self.proved.items() if role in roles)


def steps_text(steps: Iterable[HintStep]) -> str:
    return " ".join(step.text for step in steps)


def spelled(count: int, noun: str = "") -> str:
    """Return a count in words if it is small, with any noun: "no traps", "one trap", "12 traps"."""
    word = _NUMBER_WORDS[count] if count < len(_NUMBER_WORDS) else str(count)
    if not noun:
        return word
    return f"{word} {noun}" if count == 1 else f"{word} {noun}s"


def treasure_number(buried: int) -> str:
    """A sentence may be heard, so colour alone cannot tell this number from the other."""
    return f"treasure number {buried}"


class Phrasing:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        # By index, the cells that are supposed for now, and those proved from that supposition.
        self.supposed: dict[int, Role] = {}
        self.prefix = ""  # words to put before the next sentence
        self._mentions: dict[str, Mention] = {}  # by their placeholders

    def number(self, index: int, name: str | int) -> str:
        """Return words for an open cell, which will read as "the NAME at ROW COL" in the step."""
        cell = self.grid.cell(index)
        mention = Mention(Role.NUMBER, (cell,), f"{name} at {cell_text(cell)}")
        return f"the {self._placeholder(mention)}"

    def line(self, line: Line) -> str:
        cells = tuple(map(self.grid.cell, self.grid.line(line)))
        return self._placeholder(Mention(Role.LINE, cells, line_text(line), line))

    def cells(
        self, indexes: Collection[int], role: Role = Role.GROUP, conjunction: str = "and"
    ) -> str:
        cells = tuple(map(self.grid.cell, sorted(indexes)))
        words = listed(cell_names(cells, most=_MOST_NAMED), conjunction)
        return self._placeholder(Mention(role, cells, words))

    def step(self, text: str, proved: Mapping[int, Role] | None = None) -> HintStep:
        """Return the step for a sentence, adding its capital letter and its full stop.

        `proved` has the cells that the sentence proves, by index. While something is supposed,
        they are only supposed too, so they are added to `self.supposed` instead.
        """
        text = self.prefix + text
        self.prefix = ""
        pieces = _PLACEHOLDER.split(f"{text[0].upper()}{text[1:]}.")
        sentence = [self._mentions.get(piece, piece) for piece in pieces]
        if not sentence[0] and isinstance(first := sentence[1], Mention):
            sentence[1] = first._replace(words=first.words.capitalize())
        if self.supposed and proved:
            self.supposed = self.supposed | dict(proved)
            proved = None
        step = HintStep(tuple(sentence), self._by_cell(proved or {}), self._by_cell(self.supposed))
        return _shortened(step)

    def _placeholder(self, mention: Mention) -> str:
        placeholder = "{" + str(len(self._mentions)) + "}"
        self._mentions[placeholder] = mention
        return placeholder

    def _by_cell(self, roles: Mapping[int, Role]) -> dict[Cell, Role]:
        return {self.grid.cell(index): role for index, role in roles.items()}


def _shortened(step: HintStep) -> HintStep:
    parts = list(step.sentence)
    for part_index, part in enumerate(parts):
        if isinstance(part, str) or part.line or len(part.cells) <= FEWEST_NAMED:
            continue
        if not step.is_too_long:
            break
        words = listed(cell_names(part.cells, most=FEWEST_NAMED), part.conjunction)
        parts[part_index] = part._replace(words=words)
        step = step._replace(sentence=tuple(parts))
    return step


def cell_names(cells: tuple[Cell, ...], most: int) -> list[str]:
    names = [cell_text(cell) for cell in cells[:most]]
    if len(cells) > most:
        names.append(f"{spelled(len(cells) - most)} more")
    return names
