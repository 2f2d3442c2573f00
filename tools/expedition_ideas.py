"""Telling which way of thinking each turn of a hunt needs.

Players who know less and less are shown the position before the turn. The turn needs the idea of
the simplest player who can prove a treasure there.
"""

from enum import IntEnum
from typing import NamedTuple

from game.model.setup import Grade
from game.solver.counting import Budget
from game.solver.counting.fronts import TREASURE_LOAD, WITH_TREASURES, split_into_fronts
from game.solver.grading.depth import Puzzle, TreasureOnlyPlayer, Turn
from game.solver.grading.hunt import HuntGrader
from game.solver.odds import COUNTING_BUDGET_STEPS


class Idea(IntEnum):
    """A way of thinking. Each chapter brings one, and needs none of those that come after it."""

    GOLD = 1  # the treasure numbers alone, one or two at a time
    ROOM = 2  # where a trap is, no treasure can be
    FULL_GROUND = 3  # a cell's two numbers leave no room for an empty cell
    COUNT = 4  # the treasures or traps that are left on the whole board
    CHAIN = 5  # three numbers or more together


class TurnIdea(NamedTuple):
    idea: Idea
    needs_both_numbers: bool
    treasures_left: int  # before the turn


class _NumbersOnly(HuntGrader):
    """A player who never counts what is left on the whole board."""

    def _read_totals(self) -> None:
        """Learn nothing."""


class _ShownNumbersOnly(_NumbersOnly):
    """A player who also never works out how many empty cells a number touches."""

    def _numbers(self) -> int:
        return self._stack(self.opened, self.opened, empty=0)


def idea_of_each_turn(puzzle: Puzzle, turns: list[Turn]) -> list[TurnIdea]:
    """Return what each of a hunt's turns needs."""
    gold_reader = TreasureOnlyPlayer(puzzle)
    shown_numbers_reader = _ShownNumbersOnly(*puzzle[:4])
    numbers_reader = _NumbersOnly(*puzzle[:4])
    ideas = []
    for turn in turns:
        if gold_reader.proved_by_two_clues(turn.opened):
            idea = Idea.GOLD
        elif _proves_by_two_clues(shown_numbers_reader, turn):
            idea = Idea.ROOM
        elif _proves_by_two_clues(numbers_reader, turn):
            idea = Idea.FULL_GROUND
        elif _proves_by_every_number(numbers_reader):
            idea = Idea.CHAIN
        else:
            idea = Idea.COUNT
        needs_both = idea is not Idea.GOLD and not gold_reader.proved_by_every_clue(turn.opened)
        buried = puzzle.treasures & ~turn.opened
        ideas.append(TurnIdea(idea, needs_both, buried.bit_count()))
    return ideas


def can_be_won_with(puzzle: Puzzle, idea: Idea) -> bool:
    """Return whether a player wins who knows ROOM or FULL_GROUND, and no later idea."""
    player = _ShownNumbersOnly(*puzzle[:4]) if idea is Idea.ROOM else _NumbersOnly(*puzzle[:4])
    return player.run(Grade.MEDIUM)


def _proves_by_two_clues(player: HuntGrader, turn: Turn) -> bool:
    player.dig(turn.opened & ~player.opened)
    player.use_medium_logic()
    return bool(player.proved_treasures())


def _proves_by_every_number(player: HuntGrader) -> bool:
    """Return whether some cell is a treasure in every layout that fits the open numbers."""
    for front in split_into_fronts(player.constraints()):
        layouts_by_load = front.count(Budget(COUNTING_BUDGET_STEPS), WITH_TREASURES)
        layouts_with_treasure = front.weigh_cells(dict.fromkeys(layouts_by_load, 1), TREASURE_LOAD)
        if sum(layouts_by_load.values()) in layouts_with_treasure.values():
            return True
    return False
