"""Improving a layout one small change at a time, by simulated annealing.

Each step swaps what two cells hold. The new layout is kept if it scores no worse than the old, and
now and then if it scores a little worse, so that the search can leave a dead end.
The caller says how to rate a layout, as deal_deep.py does. A `Puzzle` is a layout and a first dig.

A seed must give the same board for ever, so neither the order of draws nor the figures below may
change. Sets of cells are ints with one bit a cell (see `solver.grading.cellsets`).
"""

import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.engine.draws import SeededDraws
from game.model.progress import allow_cancel
from game.solver.grading.depth import Puzzle

# How many points a step may lose. One of these is drawn for each step. They follow an exponential
# distribution whose mean is 20, and are written out because `math.log` varies between systems.
_ALLOWED_LOSSES = (
    0, 1, 2, 2, 3, 4, 5, 5, 6, 7, 8, 9, 10, 11, 12, 13,
    14, 16, 17, 19, 20, 22, 24, 27, 29, 32, 35, 39, 44, 51, 61, 83,
)  # fmt: skip

_ANY_SCORE = -sys.maxsize  # a `lowest_score` that every layout reaches


class Rating(NamedTuple):
    """How good a layout is, and where a change is likeliest to help."""

    score: int
    is_wanted: bool  # it looks like what the search is for
    misplaced: int  # traps and treasures that stand in the way of a better score
    destinations: int  # cells where they would probably do better


# A rater is given a layout and the lowest score that would be kept. It may return None as soon as
# it knows that the score is lower, and it returns None for a layout that is not allowed at all.
Rater = Callable[[Puzzle, int], Rating | None]


def anneal(
    puzzle: Puzzle, rate: Rater, draws: SeededDraws, patience: int
) -> Iterator[tuple[Puzzle, Rating] | None]:
    """Change a layout step by step, until `patience` steps in a row set no new best score.

    For each step, yield the new layout and its rating if it is kept, and None if it is not. The
    layout given counts as the first step. If `rate` does not allow that layout, the search ends.
    """
    rating = rate(puzzle, _ANY_SCORE)
    if rating is None:
        yield None
        return
    yield puzzle, rating
    best_score = rating.score
    steps_since_best = 0
    while steps_since_best < patience:
        allow_cancel()
        steps_since_best += 1
        changed = _swap_two_cells(puzzle, rating, draws)
        lowest_score = rating.score - draws.one(_ALLOWED_LOSSES)
        new_rating = None if changed == puzzle else rate(changed, lowest_score)
        if new_rating is None or new_rating.score < lowest_score:
            yield None
            continue
        puzzle = changed
        rating = new_rating
        if rating.score > best_score:
            best_score = rating.score
            steps_since_best = 0
        yield puzzle, rating


def _swap_two_cells(puzzle: Puzzle, rating: Rating, draws: SeededDraws) -> Puzzle:
    """Return the layout with a trap or a treasure swapped with what another cell holds.

    Nothing moves onto the first dig or its neighbours. The swap may happen to change nothing.
    """
    sets = puzzle.sets
    room = sets.everything & ~sets.grow(1 << puzzle.start)
    source = _draw_cell(puzzle, rating.misplaced, puzzle.traps | puzzle.treasures, draws)
    destination = _draw_cell(puzzle, rating.destinations & room, room, draws)
    pair = source ^ destination  # both cells, or the empty set if they are the same cell
    return puzzle._replace(
        traps=_swapped(puzzle.traps, pair), treasures=_swapped(puzzle.treasures, pair)
    )


def _draw_cell(puzzle: Puzzle, advised: int, allowed: int, draws: SeededDraws) -> int:
    """Return a set of one random cell.

    The cell comes from `advised` half the time, if `advised` has any, and otherwise from `allowed`.
    """
    takes_advice = advised != 0 and draws.below(2) == 1
    cells = advised if takes_advice else allowed
    return 1 << draws.one(puzzle.sets.members(cells))


def _swapped(cells: int, pair: int) -> int:
    """If just one cell of the pair is in the set, put the other in its place."""
    return cells ^ pair if (cells & pair).bit_count() == 1 else cells
