"""Exact measures of how much thought a known layout asks for.

A "snag" is a time when reading one clue at a time (a number, or a count for the whole board) leads
to no dig. The player then learns everything that the position proves, makes the digs that follow,
and goes on. That leaves no choices, so the count of snags depends only on the board and its start.

In a "hunt", open cells count treasures as well as traps, and only proved treasures are dug. The
graders, in classic.py and hunt.py, play a layout by logic and keep track of what is proved. What
they call "medium logic" uses one or two clues at a time.

Each measure raises OverBudget if the layouts that fit some position are too hard to count.
"""

from typing import NamedTuple

from game.solver.counting.budget import OverBudget
from game.solver.grading.cellsets import CellSets
from game.solver.grading.classic import ClassicGrader
from game.solver.grading.hunt import HuntGrader
from game.solver.grading.treasure_only import TreasureOnlyPlayer


class Puzzle(NamedTuple):
    """A layout and its first dig, in the form that the graders take."""

    sets: CellSets
    traps: int  # a set with one bit a cell (see `cellsets`)
    treasures: int  # likewise
    start: int  # an index

    @property
    def opening(self) -> int:
        """The cells that the first dig opens."""
        return self.sets.cascade(1 << self.start, self.sets.zeros(self.traps))

    def classic_grader(self) -> ClassicGrader:
        """Return a new game by the classic rules, with the first dig made."""
        return ClassicGrader(self.sets, self.traps, self.start)

    def hunt_grader(self) -> HuntGrader:
        """Return a new hunt, with the first dig made."""
        return HuntGrader(self.sets, self.traps, self.treasures, self.start)


def classic_snags(puzzle: Puzzle) -> int | None:
    """Count the snags in a win by the classic rules. Return None if it needs a guess."""
    grader = puzzle.classic_grader()
    goal = puzzle.treasures or grader.safe  # with no treasures, a win opens every safe cell
    snags = 0
    grader.use_single_clues()
    while goal & grader.safe_left:
        snags += 1
        odds = grader.odds()
        if not odds.exact:
            raise OverBudget
        if not odds.safe():
            return None
        grader.learn(puzzle.sets.of(odds.safe() + odds.traps()))
        grader.use_single_clues()
    return snags


def hunt_snags(puzzle: Puzzle) -> int | None:
    """Count the snags in a win by the hunt rules. Return None if it needs a guess."""
    grader = puzzle.hunt_grader()
    snags = 0
    while grader.buried:
        if not grader.prove_treasure_by_single_clues():
            snags += 1
            grader.use_every_clue()
        if not grader.dig(grader.proved_treasures()):
            return None
    return snags


def needs_traps(puzzle: Puzzle) -> bool:
    """Return whether a player who ignores the trap numbers and the count of traps gets stuck."""
    player = TreasureOnlyPlayer(puzzle.sets, puzzle.treasures)
    zeros = puzzle.sets.zeros(puzzle.traps)
    opened = puzzle.opening
    while puzzle.treasures & ~opened:
        proved = player.proved_by_every_clue(opened)
        if not proved:
            return True
        opened |= puzzle.sets.cascade(proved, zeros)
    return False


def is_perfect(puzzle: Puzzle) -> bool:
    """Return whether, in some order of digs, every trap is proved before the last treasure is dug.

    The puzzle must be a hunt that can be won with no guess.
    """
    for last in puzzle.sets.members(puzzle.treasures & ~puzzle.opening):
        if not play_all_but(puzzle, last).unproved_traps:
            return True
    return False


def play_all_but(puzzle: Puzzle, last: int) -> HuntGrader:
    """Play a hunt by any logic, but leave the treasure of index `last` buried.

    Stop when every trap is proved, or when nothing more can be. Return the grader as it then is.
    """
    grader = puzzle.hunt_grader()
    # A 0 opens its neighbours, so also hold back any dig that would go on to open `last`.
    held_back = puzzle.sets.digs_that_open(1 << last, grader.zeros)
    while True:
        grader.use_medium_logic()
        if not grader.unproved_traps:
            return grader
        if grader.dig(grader.proved_treasures() & ~held_back):
            continue
        learnt_something = grader.use_every_clue()
        if not learnt_something:
            return grader
