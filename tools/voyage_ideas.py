"""Playing a survey as a person would, to tell which idea each turn needs.

A *trick* is one use of an idea, written with a letter for each clue and the number that it wants.
L is a line, N a treasure number, X a trap number, and R the rest outside the surveyed rows or
columns. The side that the trick decides comes first.

    N1:L1      a line's one treasure uses up a number's, so the number's other cells have none
    L3:N1+N1   a line wants 3, and two numbers allow it 1 each, so its other cell is treasure
"""

from collections.abc import Collection, Iterator
from enum import IntEnum
from itertools import combinations, product
from typing import NamedTuple

from game.solver.grading.depth import Puzzle
from game.solver.grading.hunt import TRAP_LAYER, HuntGrader
from game.solver.grading.survey import SurveyGrader


class Idea(IntEnum):
    """A way of finding treasure. From USE_UP on, each is brought by the island of its number."""

    SHOWN = -3  # the screen's dull ground leaves some clue only as many cells as it needs
    NUMBER = -2  # one number at a time, with what is known of the traps
    LINE = -1  # the same, with one line at a time
    PAIR = 0  # two numbers together, or the count of treasures and one clue
    USE_UP = 1  # one clue's cells lie within another's, and hold all its treasure
    OVERFLOW = 2  # one clue wants more than another allows, so its own cells are treasure
    CROWD = 3  # a number leaves no cell empty: what is no treasure is a trap, and the reverse
    TWO_FOR_ONE = 4  # USE_UP or OVERFLOW, with two clues that share no cell taken as one
    ADD_UP = 5  # the count of treasures, less those of the surveyed rows or columns


# A clue, and up to two to hold against it. Each is the set of its cells that are still in question.
Comparison = tuple[int, int, int]


class Step(NamedTuple):
    idea: Idea
    clues: Comparison
    decided: int


class Turn(NamedTuple):
    opened: int  # before it
    dug: int
    left: int  # how many treasures were buried before it
    leaps: int  # the cells dug that touch no open cell
    idea: Idea
    tricks: list[str]
    effort: int  # about how many comparisons of clues it took
    clues: list[int]  # the numbers and lines that still wanted treasure
    unproved_traps: int

    @property
    def story(self) -> str:
        return " ".join([*self.tricks, "leap"] if self.leaps else self.tricks)


class Player(SurveyGrader):
    """Knows some of the ideas. Of empty cells, it notices only a number that leaves none."""

    def __init__(self, puzzle: Puzzle, ideas: Collection[Idea]) -> None:
        super().__init__(*puzzle)
        self.zeros = 0  # no treasure of the voyage lies on a 0, so no dig opens more
        self.ideas = sorted(ideas)
        self.rests = [
            self.sets.everything
            - sum(self.sets.lines[line] for line in puzzle.lines if kind in line)
            for kind in ("row", "col")
        ]

    def play(self) -> list[Turn]:
        """Play until stuck, or until the next dig would win. Return the turns, that one too."""
        turns = []
        while turn := self.think():
            turns.append(turn)
            if turn.dug == self.buried:
                break
            self.dig(turn.dug)
        return turns

    def wins(self) -> bool:
        self.play()
        return self.proved_treasures() == self.buried

    def finds_treasure(self, opened: int) -> bool:
        """Follow another player to a later position, and return whether this one could go on."""
        self.dig(opened & ~self.opened)
        return self.think() is not None

    def think(self) -> Turn | None:
        """Take up one idea after another, until some treasure is proved."""
        while HuntGrader.use_single_clues(self):
            pass
        by_numbers = self.proved_treasures()
        while self.read_lines():
            self._use_each_clue()
        clues = [*self._wanting(self.lines), *self._wanting_numbers()]
        if self.proved_treasures():
            idea = Idea.SHOWN if self._is_shown() else Idea.NUMBER if by_numbers else Idea.LINE
            return self._turn(idea, [], 0, clues)

        effort = 0
        tricks = []
        known: list[Idea] = []
        for idea in self.ideas:
            known.append(idea)
            while (steps := self._easiest_steps(known)) is not None:
                key = next(filter(self._gives_way, steps), None)
                if steps and steps[0].idea is not Idea.PAIR:
                    tricks.append(self._trick_of(key or steps[0]))
                self._take([key] if key else steps)
                effort += 2 if len(steps) > 1 and not key else 1
                if self.proved_treasures():
                    return self._turn(idea, tricks, effort, clues)
        return None

    def learn_all(self) -> None:
        self._use_each_clue()
        while (steps := self._easiest_steps(self.ideas)) is not None:
            self._take(steps)

    def _turn(self, idea: Idea, tricks: list[str], effort: int, clues: list[int]) -> Turn:
        dug = self.proved_treasures()
        left = self.buried.bit_count()
        leaps = dug & ~self.sets.grow(self.opened)
        return Turn(self.opened, dug, left, leaps, idea, tricks, effort, clues, self.unproved_traps)

    def _trick_of(self, step: Step) -> str:
        clue, one, other = step.clues
        lines = self._wanting(self.lines)

        def name(cells: int, letter: str = "") -> str:
            letter = letter or ("L" if cells in lines else "N")
            return f"{letter}{(cells & self.treasures).bit_count()}"

        if step.idea is Idea.CROWD:
            first = name(clue, "N")
            second = f"X{(one & self.traps).bit_count()}"
        else:
            first = name(clue, "R") if step.idea is Idea.ADD_UP else name(clue)
            second = "+".join(sorted(name(cells) for cells in (one, other) if cells))
        if (step.decided & self.treasures or step.decided) & clue:
            return f"{first}:{second}".rstrip(":")
        return f"{second}:{first}"

    def _is_shown(self) -> bool:
        grow = self.sets.grow
        buried = self.buried
        dull = grow(self.opened & ~grow(buried))
        for line in self.lines:
            dull |= 0 if line & buried else line
        others = self.sets.everything & ~(self.opened | dull | buried)
        full_numbers = self.opened & ~grow(others)
        has_full_line = any(line & buried and not (line & others) for line in self.lines)
        return has_full_line or bool(grow(full_numbers) & buried)

    def _gives_way(self, step: Step) -> bool:
        """Return whether this step alone would lead to a treasure."""
        doubts, unsure = self._doubts, self.unsure
        self._take([step])
        proved = self.proved_treasures()
        self._doubts, self.unsure = doubts, unsure
        return bool(proved)

    def _take(self, steps: list[Step]) -> None:
        for step in steps:
            if step.idea is Idea.CROWD:
                self._settle(step.decided)
            else:
                self.learn_treasures(step.decided)
        self._use_each_clue()

    def _use_each_clue(self) -> None:
        while self.use_single_clues():
            pass

    def _easiest_steps(self, ideas: list[Idea]) -> list[Step] | None:
        """Return the steps of the easiest idea that has any, or None.

        Pairs of numbers come first. The grader takes those itself, which leaves an empty list.
        """
        if HuntGrader.use_pairs(self):
            return []
        lines = self._wanting(self.lines)
        numbers = self._wanting_numbers()
        for idea in ideas:
            found = self._crowds() if idea is Idea.CROWD else self._steps(idea, lines, numbers)
            if steps := list(found):
                return steps
        return None

    def _crowds(self) -> Iterator[Step]:
        may_be_trap = self.unproved_traps | self._layer_of(self._doubts, TRAP_LAYER)
        may_be_treasure = self._candidates()
        for cells in sorted(self.cells_of_numbers(may_be_trap | may_be_treasure)):
            decided = cells & (may_be_trap ^ may_be_treasure)
            if decided and not (cells & self.empty):
                yield Step(Idea.CROWD, (cells & may_be_treasure, cells & may_be_trap, 0), decided)

    def _steps(self, idea: Idea, lines: list[int], numbers: list[int]) -> Iterator[Step]:
        treasures = self.treasures
        for clue, one, other in self._comparisons(idea, lines, numbers):
            # Each side's own cells must be all treasure, or have none.
            decided = clue ^ (one | other)
            gained = decided & treasures
            is_tight = decided and gained in (decided & clue, decided & ~clue)
            if is_tight and idea is not (Idea.USE_UP if gained else Idea.OVERFLOW):
                yield Step(idea, (clue, one, other), decided)

    def _comparisons(self, idea: Idea, lines: list[int], numbers: list[int]) -> list[Comparison]:
        clues = lines + numbers
        if idea is Idea.PAIR:
            total = self._candidates()
            return [(total, clue, 0) for clue in clues]
        if idea is Idea.TWO_FOR_ONE:
            return [
                (clue, one, other)
                for clue in clues
                for one, other in combinations([each for each in clues if each & clue], 2)
                if not (one & other) and self._allows_three(clue, one, other, lines)
            ]
        if idea is Idea.ADD_UP:
            rests = self._wanting(self.rests)
            alone = [(rest, 0, 0) for rest in rests]
            return alone + [(rest, clue, 0) for rest in rests for clue in clues if rest & clue]
        return [(line, clue, 0) for line in lines for clue in clues if line & clue]

    def _allows_three(self, clue: int, one: int, other: int, lines: list[int]) -> bool:
        return clue in lines or one in lines or other in lines

    def _candidates(self) -> int:
        return (self.treasures & self.unsure) | self.treasure_doubts

    def _wanting(self, clues: Collection[int]) -> list[int]:
        candidates = self._candidates()
        return [clue & candidates for clue in clues if clue & candidates]

    def _wanting_numbers(self) -> list[int]:
        return sorted(self.cells_of_numbers(self._candidates()))

    def _numbers(self) -> int:
        return self._stack(self.opened, self.opened, empty=0)


class Rival(Player):
    """Knows every idea but one, and some tricks besides. Where it is stuck, that idea is needed.

    It uses TWO_FOR_ONE only on numbers, if that would bring back the idea that it lacks.
    """

    def __init__(self, puzzle: Puzzle, lacking: Idea) -> None:
        super().__init__(puzzle, {*ideas_of_island(Idea.ADD_UP)} - {lacking} | {Idea.TWO_FOR_ONE})
        self._adds_lines = lacking in (Idea.CROWD, Idea.ADD_UP)
        self._counts_empty_cells = lacking is not Idea.CROWD

    def _comparisons(self, idea: Idea, lines: list[int], numbers: list[int]) -> list[Comparison]:
        comparisons = super()._comparisons(idea, lines, numbers)
        if idea is Idea.TWO_FOR_ONE:  # the count of treasures, against a number and another clue
            total = self._candidates()
            pairs = product(numbers, lines + numbers if self._adds_lines else numbers)
            comparisons += [(total, one, other) for one, other in pairs if not (one & other)]
        return comparisons

    def _allows_three(self, clue: int, one: int, other: int, lines: list[int]) -> bool:
        return self._adds_lines or not super()._allows_three(clue, one, other, lines)

    def _numbers(self) -> int:
        return self._in_every_layer(self.opened) if self._counts_empty_cells else super()._numbers()


class TrapBlindPlayer(Player):
    def __init__(self, puzzle: Puzzle, ideas: Collection[Idea]) -> None:
        super().__init__(puzzle, {*ideas} - {Idea.CROWD})

    def _numbers(self) -> int:
        return self._stack(0, self.opened, 0)


def ideas_of_island(number: int) -> list[Idea]:
    return [idea for idea in Idea if Idea.PAIR <= idea <= number]
