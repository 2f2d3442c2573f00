"""Sentences that point at cells. Text names those by row and column; a screen can draw them."""

import re
from collections.abc import Collection, Iterable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from game.model.grid import Cell, Grid
from game.model.words import cell_text, listed

MOST_WORDS = 40

_NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")
_MOST_NAMED, _FEWEST_NAMED = 8, 2


class Role(Enum):
    """What a sentence says of some cells."""

    NUMBER = auto()  # an open cell that it reads
    GROUP = auto()  # nothing yet, of any one of them
    TRAP = auto()
    SAFE = auto()
    TREASURE = auto()
    EMPTY = auto()
    NO_TREASURE = auto()


SAFE_ROLES = (Role.SAFE, Role.TREASURE, Role.EMPTY)


class Mention(NamedTuple):
    role: Role
    cells: tuple[Cell, ...]
    words: str


class HintStep(NamedTuple):
    sentence: tuple[str | Mention, ...]
    proved: Mapping[Cell, Role]
    supposed: Mapping[Cell, Role]  # inside an argument that ends in a contradiction

    @property
    def text(self) -> str:
        return "".join(part if isinstance(part, str) else part.words for part in self.sentence)

    @property
    def mentions(self) -> list[Mention]:
        return [part for part in self.sentence if isinstance(part, Mention)]

    @property
    def clues(self) -> list[Cell]:
        numbers = (each for each in self.mentions if each.role is Role.NUMBER)
        return list(dict.fromkeys(cell for number in numbers for cell in number.cells))

    def proves(self, *roles: Role) -> list[Cell]:
        return sorted(cell for cell, role in self.proved.items() if role in roles)


def steps_text(steps: Iterable[HintStep]) -> str:
    return " ".join(step.text for step in steps)


def spelled(count: int, noun: str = "") -> str:
    word = _NUMBER_WORDS[count] if count < len(_NUMBER_WORDS) else str(count)
    return f"{word} {noun}{'' if count == 1 else 's'}" if noun else word


class Phrasing:
    """Gives placeholders to write into a sentence, and then makes a step of the sentence."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.supposed: dict[int, Role] = {}
        self.opening = ""  # words to put before the next sentence
        self._mentions: list[Mention] = []

    def number(self, index: int, name: object) -> str:
        cell = self.grid.cell(index)
        return "the " + self._hold(Mention(Role.NUMBER, (cell,), f"{name} at {cell_text(cell)}"))

    def cells(self, indexes: Collection[int], role: Role = Role.GROUP, last: str = "and") -> str:
        cells = tuple(map(self.grid.cell, sorted(indexes)))
        return self._hold(Mention(role, cells, _named(cells, _MOST_NAMED, last)))

    def step(self, text: str, proved: Mapping[int, Role] | None = None) -> HintStep:
        """While something is supposed, what a step proves is only supposed too."""
        text, self.opening = self.opening + text, ""
        pieces = re.split(r"\{(\d+)\}", f"{text[0].upper()}{text[1:]}.")
        parts = [self._mentions[int(piece)] if n % 2 else piece for n, piece in enumerate(pieces)]
        if self.supposed and proved:
            self.supposed, proved = self.supposed | dict(proved), None
        step = HintStep(tuple(parts), self._by_cell(proved or {}), self._by_cell(self.supposed))
        for number, part in enumerate(parts):
            is_list = isinstance(part, Mention) and len(part.cells) > _FEWEST_NAMED
            if isinstance(part, Mention) and is_list and len(step.text.split()) > MOST_WORDS:
                parts[number] = part._replace(words=_named(part.cells, _FEWEST_NAMED, "and"))
                step = step._replace(sentence=tuple(parts))
        return step

    def _hold(self, mention: Mention) -> str:
        self._mentions.append(mention)
        return f"{{{len(self._mentions) - 1}}}"

    def _by_cell(self, roles: Mapping[int, Role]) -> dict[Cell, Role]:
        return {self.grid.cell(index): role for index, role in roles.items()}


def _named(cells: tuple[Cell, ...], most: int, last: str) -> str:
    names = [cell_text(cell) for cell in cells[:most]]
    return listed([*names, f"{spelled(len(cells) - most)} more"] if cells[most:] else names, last)
