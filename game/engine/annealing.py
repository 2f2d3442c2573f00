"""Improving a layout one small change at a time, by simulated annealing.

Each step swaps what two cells hold, or which line is surveyed. The new layout is kept if it scores
no worse than the old, and now and then if it scores a little worse, so as to leave a dead end.
"""

import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import NamedTuple

from game.engine.dealing import SeededDraws, room_for_traps
from game.model.progress import allow_cancel
from game.model.setup import Setup
from game.solver.grading.cellsets import cell_sets
from game.solver.grading.depth import Puzzle

# How many points a step may lose. One of these is drawn for each step. They follow an exponential
# distribution whose mean is 20, and are written out because `math.log` varies between systems.
_ALLOWED_LOSSES = (
    0, 1, 2, 2, 3, 4, 5, 5, 6, 7, 8, 9, 10, 11, 12, 13,
    14, 16, 17, 19, 20, 22, 24, 27, 29, 32, 35, 39, 44, 51, 61, 83,
)  # fmt: skip


class Rating(NamedTuple):
    """How good a layout is, and where a change is likeliest to help."""

    score: int
    is_wanted: bool  # it looks like what the search is for
    misplaced: int  # traps and treasures that stand in the way of a better score
    destinations: int  # cells where they would probably do better


# A rater is given a layout and the lowest score that would be kept. It may return None as soon as
# it knows that the score is lower, and it returns None for a layout that is not allowed at all.
Rater = Callable[[Puzzle, int], Rating | None]


Rated = tuple[Puzzle, Rating]
Step = Rated | None  # None if the change was not kept


def anneal(
    first_layout: Callable[[], Puzzle | None],
    rate: Rater,
    draws: SeededDraws,
    patience: int,
    heats: Sequence[int] = (1,),
) -> Iterator[Step]:
    """Yield each step. A heat multiplies the losses that are allowed.

    After `patience` steps with no new best score, go on from the best layout at the next heat, and
    after the last heat begin with a new layout.
    """
    while puzzle := first_layout():
        allow_cancel()
        rating = rate(puzzle, -sys.maxsize)
        if not rating:
            yield None
            continue
        best = puzzle, rating
        yield best
        for heat in heats:
            best = yield from _improve(best, rate, draws, patience, heat)


def _improve(
    best: Rated, rate: Rater, draws: SeededDraws, patience: int, heat: int
) -> Generator[Step, None, Rated]:
    puzzle, rating = best
    steps_since_best = 0
    while steps_since_best < patience:
        allow_cancel()
        steps_since_best += 1
        if puzzle.lines and draws.below(12) == 0:
            changed = _swap_a_line(puzzle, draws)
        else:
            changed = _swap_two_cells(puzzle, rating, draws)
        lowest_score = rating.score - heat * draws.one(_ALLOWED_LOSSES)
        new_rating = None if changed == puzzle else rate(changed, lowest_score)
        if new_rating is None or new_rating.score < lowest_score:
            yield None
            continue
        puzzle = changed
        rating = new_rating
        if rating.score > best[1].score:
            best = puzzle, rating
            steps_since_best = 0
        yield puzzle, rating
    return best


def _swap_a_line(puzzle: Puzzle, draws: SeededDraws) -> Puzzle:
    others = [line for line in puzzle.sets.grid.lines if line not in puzzle.lines]
    lines = list(puzzle.lines)
    lines[draws.below(len(lines))] = others[draws.below(len(others))]
    return puzzle._replace(lines=tuple(lines))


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
    """Return a set of one random cell, which half the time is one of those advised."""
    takes_advice = advised != 0 and draws.below(2) == 1
    cells = advised if takes_advice else allowed
    return 1 << draws.one(puzzle.sets.members(cells))


def _swapped(cells: int, pair: int) -> int:
    """If just one cell of the pair is in the set, put the other in its place."""
    return cells ^ pair if (cells & pair).bit_count() == 1 else cells


def random_puzzle(setup: Setup, draws: SeededDraws, start: int) -> Puzzle:
    """Scatter the traps and treasures anywhere but on the start and its neighbours."""
    sets = cell_sets(setup.grid)
    cells = draws.some(room_for_traps(sets, start), setup.traps + setup.treasures)
    return Puzzle(sets, sets.of(cells[: setup.traps]), sets.of(cells[setup.traps :]), start)


def has_treasures_spread_out(puzzle: Puzzle, opening: int) -> bool:
    """Return whether no treasure lies in the opening, and few lie beside it.

    Left alone, a search crowds treasures around the opening, which would reward guessing there.
    """
    if puzzle.treasures & opening:
        return False
    beside_opening = (puzzle.treasures & puzzle.sets.grow(opening)).bit_count()
    return beside_opening <= max(3, puzzle.treasures.bit_count() // 3)
