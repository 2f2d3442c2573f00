"""Names for the kinds of step, by which they are taught and practised."""

from collections.abc import Mapping

from game.model.words import TextEnum
from game.solver.proof.steps import TOTAL, Clue, Step


class Pattern(TextEnum):
    """From the easiest to the hardest."""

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
        return _IN_ORDER.index(self)

    @property
    def title_words(self) -> str:
        return _TITLES.get(self, f"the {self} pattern")


_IN_ORDER = tuple(Pattern)

SHAPES = (Pattern.ONE_ONE, Pattern.ONE_TWO, Pattern.ONE_TWO_ONE, Pattern.ONE_TWO_TWO_ONE)

_TITLES = {
    Pattern.SATISFIED: "a satisfied number",
    Pattern.FULL: "a full number",
    Pattern.PAIR: "two numbers together",
    Pattern.CHAIN: "a chain of numbers",
    Pattern.COUNT: "counting what is left",
}

IDEAS = {
    Pattern.SATISFIED: "A number that has all its traps makes its other neighbours safe.",
    Pattern.FULL: "A number that touches just as many covered cells as it needs makes them traps.",
    Pattern.ONE_ONE: "If one 1 touches all that another 1 does, its further cells are safe.",
    Pattern.ONE_TWO: "If a 1 and a 2 share two cells, the 2's third is a trap, the 1's is safe.",
    Pattern.ONE_TWO_ONE: "Along a wall, the traps face the 1s, and the cell facing the 2 is safe.",
    Pattern.ONE_TWO_TWO_ONE: "Along a wall, the traps face the 2s, and the 1s face safe cells.",
    Pattern.PAIR: "Ask how many traps the cells that two numbers share can hold.",
    Pattern.CHAIN: "Carry what one number says through a second, and on to a third.",
    Pattern.COUNT: "The count of traps is a clue too: see which numbers use it up.",
}


def pattern_of(step: Step, clues: Mapping[int, Clue], stride: int) -> Pattern:
    """`clues` are all the numbers as they stand at this step, by their index."""
    if any(clue.at == TOTAL for clue in step.clues):
        return Pattern.COUNT
    if len(step.clues) == 1:
        return Pattern.FULL if step.traps else Pattern.SATISFIED
    if len(step.clues) > 2:
        return Pattern.CHAIN
    first, second = step.clues
    along = second.at - first.at
    if abs(along) not in (1, stride):
        return Pattern.PAIR
    if (first.need, second.need) == (1, 1):
        return Pattern.ONE_ONE
    if (first.need, second.need) != (1, 2):
        return Pattern.PAIR
    third, fourth = (clues.get(second.at + along * further) for further in (1, 2))
    if third and len(second.cells) == 3 and len(second.cells & third.cells) == 2:
        if third.need == 1:
            return Pattern.ONE_TWO_ONE
        if third.need == 2 and fourth and fourth.need == 1 and len(third.cells & fourth.cells) == 2:
            return Pattern.ONE_TWO_TWO_ONE if len(third.cells) == 3 else Pattern.ONE_TWO
    return Pattern.ONE_TWO
