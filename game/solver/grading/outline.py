"""A quick outline of how a known layout plays, for a search that tries thousands of layouts.

A *snag* is a time when reading one clue at a time leads to no dig. depth.py counts snags exactly,
by using all the clues together at each snag. An outline mostly uses medium logic, two clues at a
time, so it may count too many snags or miss a proof. A layout that the search picks is therefore
measured again, exactly.

In a *hunt*, open cells count treasures as well as traps, and only proved treasures are dug. Sets of
cells are ints with one bit a cell (see `cellsets`).
"""

from typing import NamedTuple

from game.model.setup import Grade
from game.solver.grading.cellsets import first_of
from game.solver.grading.classic import ClassicGrader
from game.solver.grading.depth import Puzzle
from game.solver.grading.treasure_only import TreasureOnlyPlayer

_HARD_STEP_BUDGET = 20_000  # steps of counting, each time that all the clues are used together


class Turn(NamedTuple):
    """A time in a hunt when the player digs all the treasures that are proved."""

    opened: int  # the cells that were open before it
    dug: int  # the treasures that were proved
    is_snag: bool


class HuntOutline(NamedTuple):
    """A hunt's turns, and its state at the end: when the logic got stuck, or just before a win."""

    turns: list[Turn]
    opened: int  # the cells that were open at the end
    unreached: int  # the treasures that the logic never proved; none if it can win
    unproved_traps: int  # the traps that were still not proved at the end


def outline_classic(puzzle: Puzzle) -> tuple[int, ClassicGrader]:
    """Play as far as medium logic goes. Return how many snags it got past, and the grader."""
    grader = puzzle.classic_grader()
    snags = 0
    grader.use_single_clues()
    while grader.safe_left:
        safe_left_at_snag = grader.safe_left
        while grader.safe_left == safe_left_at_snag:  # a step may prove only traps
            if not grader.take_harder_step(Grade.MEDIUM):
                return snags, grader
            grader.use_single_clues()
        snags += 1
    return snags, grader


def outline_hunt(puzzle: Puzzle, hardest: Grade = Grade.MEDIUM) -> HuntOutline:
    """Play a hunt by logic up to this grade, and stop short of the last treasure.

    `hardest` is MEDIUM or HARD. With HARD, this may raise OverBudget.
    """
    sets = puzzle.sets
    grader = puzzle.hunt_grader()
    turns: list[Turn] = []
    while True:
        is_snag = not grader.prove_treasure_by_single_clues()
        if is_snag:
            grader.use_medium_logic()
        is_stuck = not grader.proved_treasures()
        if is_stuck and hardest is Grade.HARD and grader.might_prove_treasure():
            grader.use_every_clue(_HARD_STEP_BUDGET)
        proved = grader.proved_treasures()
        if not proved:
            return HuntOutline(turns, grader.opened, grader.buried, grader.unproved_traps)
        turns.append(Turn(grader.opened, proved, is_snag))
        would_win = not (grader.buried & ~sets.cascade(proved, grader.zeros))
        if would_win:
            break
        grader.dig(proved)

    # Play the winning turn with one treasure held back, to see which traps can be proved before the
    # win. A 0 opens its neighbours, so any dig that would go on to open that treasure waits too.
    held_back = sets.digs_that_open(first_of(grader.buried), grader.zeros)
    grader.dig(proved & ~held_back)
    grader.use_medium_logic()
    return HuntOutline(turns, grader.opened, unreached=0, unproved_traps=grader.unproved_traps)


def turns_that_need_traps(puzzle: Puzzle, turns: list[Turn]) -> list[Turn]:
    """Return the turns in which treasure numbers alone, singly or in pairs, prove no treasure."""
    player = TreasureOnlyPlayer(puzzle.sets, puzzle.treasures)
    return [turn for turn in turns if not player.proved_by_two_clues(turn.opened)]
