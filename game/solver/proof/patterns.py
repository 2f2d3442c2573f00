"""Names for the sorts of step in a proof, by which they are taught and practised."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from game.model.words import TextEnum

if TYPE_CHECKING:  # a start needs the names, but no prover
    from game.solver.proof.clues import Clue, Step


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
        return list(Pattern).index(self)

    @property
    def title_words(self) -> str:
        """What to call the pattern in a title or a sentence, such as "the 1-2 pattern"."""
        return _TITLES.get(self, f"the {self} pattern")


# The key is the `need` of each of two numbers side by side, the lower first.
_PAIR_SHAPES = {(1, 1): Pattern.ONE_ONE, (1, 2): Pattern.ONE_TWO}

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
    """A row of numbers side by side that a pattern is named for, such as 1-2-1."""

    pattern: Pattern
    numbers: tuple[Clue, ...]  # in the order of the pattern's name: for a 1-2, the 1 is first


def hardest(patterns: Iterable[Pattern]) -> Pattern:
    return max(patterns, key=lambda pattern: pattern.difficulty)


def pattern_of(step: Step, clues: Mapping[int, Clue], stride: int) -> Pattern:
    if not all(clue.is_number for clue in step.clues):
        return Pattern.COUNT
    if len(step.clues) == 1:
        return Pattern.FULL if step.present else Pattern.SATISFIED
    if len(step.clues) > 2:
        return Pattern.CHAIN
    shape = shape_of(step, clues, stride)
    return shape.pattern if shape else Pattern.PAIR


def shape_of(step: Step, clues: Mapping[int, Clue], stride: int) -> Shape | None:
    """Return the shape that a step of two numbers is part of, if there is one.

    The shape is the `pair_shape` of the two numbers, except that a 1-2 grows into a 1-2-1 or a
    1-2-2-1 if the row of numbers goes on in that way along a wall. `clues` has all the numbers, by
    their index, as they stand at this step.
    """
    shape = pair_shape(step.clues, stride)
    if shape is None or shape.pattern is not Pattern.ONE_TWO:
        return shape
    first, second = shape.numbers
    third = _next_along_wall(first, second, clues)
    if third and third.need == 1:
        return Shape(Pattern.ONE_TWO_ONE, (first, second, third))
    if third and third.need == 2:
        fourth = _next_along_wall(second, third, clues)
        if fourth and fourth.need == 1:
            return Shape(Pattern.ONE_TWO_TWO_ONE, (first, second, third, fourth))
    return shape


def pair_shape(clues: Sequence[Clue], stride: int) -> Shape | None:
    """Return the 1-1 or 1-2 that these clues make, if they are two such numbers side by side.

    A number counts as the traps that it still needs, so a 3 beside one known trap is a 2.
    """
    if len(clues) != 2 or not all(clue.is_number for clue in clues):
        return None
    lower, higher = sorted(clues, key=lambda clue: clue.need)
    are_side_by_side = abs(higher.at - lower.at) in (1, stride)  # in a row, or in a column
    pattern = _PAIR_SHAPES.get((lower.need, higher.need))
    if pattern is None or not are_side_by_side:
        return None
    return Shape(pattern, (lower, higher))


def _next_along_wall(before: Clue, middle: Clue, clues: Mapping[int, Clue]) -> Clue | None:
    """Return the number next in line after these two, if there is a *wall* along all three.

        a b c d e     The 2 touches three cells of the wall: b, c and d.
        . 1 2 1 .     It shares two with the first 1, and two with the second.

    A wall may cross to the other side of the numbers, which changes no deduction.
    """
    direction = middle.at - before.at
    after = clues.get(middle.at + direction)
    if after is None or len(middle.cells) != 3:
        return None
    if any(len(middle.cells & other.cells) != 2 for other in (before, after)):
        return None
    return after
