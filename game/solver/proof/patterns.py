"""Names for the sorts of step in a proof, by which they are taught and practised.

A *step* decides some covered cells from one or more clues. A *clue* is an open number or the
*total*, which is the count of traps on the whole board. A clue's `at` is the index of its cell (or
TOTAL), its `cells` are those still undecided, and its `need` is how many of them are traps.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from game.model.words import TextEnum
from game.solver.proof.steps import TOTAL, Clue, Step

# A "wall" is a straight line of covered cells. A number beside one touches three of its cells,
# and shares two of them with the next number along.
_WALL_CELLS = 3
_SHARED_WALL_CELLS = 2


class Pattern(TextEnum):
    """The sorts of step, from the easiest to the hardest."""

    SATISFIED = "satisfied"
    FULL = "full"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    PAIR = "pair"
    CHAIN = "chain"
    COUNT = "count"

    @property
    def difficulty(self) -> int:
        """The pattern's rank, from 0 for the easiest."""
        return _IN_ORDER.index(self)

    @property
    def title_words(self) -> str:
        """What to call the pattern in a title or a sentence, such as "the 1-2 pattern"."""
        return _TITLES.get(self, f"the {self} pattern")


_IN_ORDER = tuple(Pattern)

# The patterns that are named for a row of numbers side by side.
SHAPES = (Pattern.ONE_ONE, Pattern.ONE_TWO, Pattern.ONE_TWO_ONE, Pattern.ONE_TWO_TWO_ONE)

_TITLES = {
    Pattern.SATISFIED: "a satisfied number",
    Pattern.FULL: "a full number",
    Pattern.PAIR: "two numbers together",
    Pattern.CHAIN: "a chain of numbers",
    Pattern.COUNT: "counting what is left",
}

# One sentence that teaches each pattern.
IDEAS = {
    Pattern.SATISFIED: "A number that has all its traps makes its other neighbours safe.",
    Pattern.FULL: "When a number touches only as many covered cells as it needs, they are traps.",
    Pattern.ONE_ONE: "If one 1 touches all that another 1 does, its further cells are safe.",
    Pattern.ONE_TWO: "If a 1 and a 2 share two cells, the 2's third is a trap, the 1's is safe.",
    Pattern.ONE_TWO_ONE: "Along a wall, the traps face the 1s, and the cell facing the 2 is safe.",
    Pattern.ONE_TWO_TWO_ONE: "Along a wall, the traps face the 2s, and the 1s face safe cells.",
    Pattern.PAIR: "Ask how many traps the cells that two numbers share can hold.",
    Pattern.CHAIN: "Carry what one number says through a second, and on to a third.",
    Pattern.COUNT: "The count of traps is a clue too: see which numbers use it up.",
}


class Shape(NamedTuple):
    """Numbers side by side that make one of the SHAPES."""

    pattern: Pattern
    numbers: tuple[Clue, ...]  # in the order of the pattern's name: for a 1-2, the 1 is first


def hardest(patterns: Iterable[Pattern]) -> Pattern:
    return max(patterns, key=lambda pattern: pattern.difficulty)


def pattern_of(step: Step, clues: Mapping[int, Clue], stride: int) -> Pattern:
    """Return the pattern of a step. The arguments are those of `shape_of`."""
    if any(clue.at == TOTAL for clue in step.clues):
        return Pattern.COUNT
    if len(step.clues) == 1:
        proves_traps = bool(step.present)
        return Pattern.FULL if proves_traps else Pattern.SATISFIED
    if len(step.clues) > 2:
        return Pattern.CHAIN
    shape = shape_of(step, clues, stride)
    return shape.pattern if shape else Pattern.PAIR


def shape_of(step: Step, clues: Mapping[int, Clue], stride: int) -> Shape | None:
    """Return the shape that a step of two numbers is part of, if there is one.

    A number counts as the traps that it still needs, so a 3 beside one known trap is a 2. The two
    numbers must be side by side. A 1-2 is the start of a 1-2-1 or a 1-2-2-1 if the row of numbers
    goes on in that way along a wall of covered cells.

    `clues` has the numbers, by their index, as they stand at this step. `stride` is the difference
    between the indexes of a cell and the cell below it.
    """
    if len(step.clues) != 2 or any(clue.at == TOTAL for clue in step.clues):
        return None
    first, second = step.clues
    direction = second.at - first.at
    if abs(direction) not in (1, stride):  # they are not neighbours in a row or in a column
        return None
    if (first.need, second.need) == (1, 1):
        return Shape(Pattern.ONE_ONE, (first, second))
    if (first.need, second.need) != (1, 2):
        return None
    third = _next_along_wall(second, direction, clues)
    if third and third.need == 1:
        return Shape(Pattern.ONE_TWO_ONE, (first, second, third))
    if third and third.need == 2:
        fourth = _next_along_wall(third, direction, clues)
        if fourth and fourth.need == 1:
            return Shape(Pattern.ONE_TWO_TWO_ONE, (first, second, third, fourth))
    return Shape(Pattern.ONE_TWO, (first, second))


def _next_along_wall(number: Clue, direction: int, clues: Mapping[int, Clue]) -> Clue | None:
    """Return the next number in a direction, or None unless the two lie along one wall."""
    following = clues.get(number.at + direction)
    if following is None or len(number.cells) != _WALL_CELLS:
        return None
    if len(number.cells & following.cells) != _SHARED_WALL_CELLS:
        return None
    return following
