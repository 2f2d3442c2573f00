"""Simulated annealing, and the dealers of deep classic boards and deep hunts that use it.

A random layout almost never has enough snags. So each step swaps what two cells hold, or which line
is surveyed, and rates the result by its outline. It is kept if it scores no worse, and now and then
if it scores a little worse, so as to leave a dead end. One that looks deep is measured exactly.
"""

import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from game.engine.deal import Layout, SeededDraws, room_for_traps
from game.engine.deal_classic import fair_classic_layout
from game.model.progress import allow_cancel
from game.model.setup import Grade, Setup
from game.solver.counting import OverBudget
from game.solver.grading import depth
from game.solver.grading.cellsets import cell_sets
from game.solver.grading.depth import Puzzle

# How many points a step may lose. One of these is drawn for each step. They follow an exponential
# distribution whose mean is 20, and are written out because `math.log` varies between systems.
_ALLOWED_LOSSES = (
    0, 1, 2, 2, 3, 4, 5, 5, 6, 7, 8, 9, 10, 11, 12, 13,
    14, 16, 17, 19, 20, 22, 24, 27, 29, 32, 35, 39, 44, 51, 61, 83,
)  # fmt: skip


# The fewest snags that make a board deep.
CLASSIC_SNAGS = 5
HUNT_SNAGS = 3

# A turn "needs traps" if the treasure numbers, read singly or in pairs, prove no treasure without
# the trap numbers. Such turns are a hunt's best moments, so a deep hunt has at least this many.
_TURNS_THAT_NEED_TRAPS = 2

# On the classic size, a deep dealer goes on until it succeeds, which takes some thousands of
# steps. On any other, it gives up as soon as it reaches either of these limits.
_MOST_CELLS_PLAYED = 10_000_000  # the steps times the board's area
_MOST_STEPS = 30_000

_PATIENCE = 600  # steps with no new best score, after which the search begins again

# What a layout scores. A step that loses a few tens of points may still be kept.
_POINTS_PER_SNAG = 130
_POINTS_PER_SAFE_CELL_CLEARED = 10
_POINTS_PER_TREASURE_FOUND = 15
_POINTS_PER_TRAP_PROVED = 20
_POINTS_PER_TURN = 15  # with more turns, each turn hands the player fewer treasures
_POINTS_PER_TURN_THAT_NEEDS_TRAPS = 60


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


def deep_classic_layout(setup: Setup, draws: SeededDraws, start: int) -> Layout | None:
    """Only the traps are moved. The treasures are buried at the end, wherever they fall."""
    sets = cell_sets(setup.grid)

    def first_layout() -> Puzzle | None:
        fair = fair_classic_layout(setup._replace(logic=None), draws, start)
        return Puzzle(sets, fair.traps, treasures=0, start=start) if fair else None

    def layout_if_deep(puzzle: Puzzle) -> Layout | None:
        grader = puzzle.classic_grader()
        room = sets.members(grader.beyond_opening)
        if len(room) < setup.treasures:
            return None
        treasures = sets.of(draws.some(room, setup.treasures))
        if (depth.classic_snags(puzzle._replace(treasures=treasures)) or 0) < CLASSIC_SNAGS:
            return None
        grader.run(Grade.HARD)
        return Layout(puzzle.traps, treasures, grader.grade(treasures))

    return _search(setup, draws, first_layout, _rate_classic, layout_if_deep)


def deep_hunt_layout(setup: Setup, draws: SeededDraws, start: int) -> Layout | None:
    def first_layout() -> Puzzle:
        return random_puzzle(setup, draws, start)

    def layout_if_deep(puzzle: Puzzle) -> Layout | None:
        # The outline has already shown that it is perfect.
        if depth.snags_in(depth.hunt_turns(puzzle)) < HUNT_SNAGS or not depth.needs_traps(puzzle):
            return None
        grader = puzzle.hunt_grader()
        grader.run(Grade.HARD)
        return Layout(puzzle.traps, puzzle.treasures, grader.grade)

    return _search(setup, draws, first_layout, _rate_hunt, layout_if_deep)


def _search(
    setup: Setup,
    draws: SeededDraws,
    first_layout: Callable[[], Puzzle | None],
    rate: Rater,
    layout_if_deep: Callable[[Puzzle], Layout | None],
) -> Layout | None:
    if setup.traps == 0:
        return None
    steps = anneal(first_layout, rate, draws, _PATIENCE)
    if not setup.is_always_dealable:
        steps = islice(steps, min(_MOST_STEPS, _MOST_CELLS_PLAYED // setup.grid.area))
    for puzzle, rating in filter(None, steps):
        with suppress(OverBudget):  # a layout that is too slow to measure is passed over
            if rating.is_wanted and (layout := layout_if_deep(puzzle)):
                return layout
    return None


def _is_too_open(puzzle: Puzzle, opening: int) -> bool:
    return opening.bit_count() > puzzle.sets.grid.area // 3


def _rate_classic(puzzle: Puzzle, lowest_score: int) -> Rating | None:
    if _is_too_open(puzzle, puzzle.opening):
        return None
    snags, grader = depth.outline_classic(puzzle)
    # One spare snag earns points too, since the exact measure may find fewer than the outline.
    score = _POINTS_PER_SNAG * min(snags, CLASSIC_SNAGS + 1)
    score += _POINTS_PER_SAFE_CELL_CLEARED * grader.opened.bit_count()
    is_wanted = snags >= CLASSIC_SNAGS and not grader.safe_left
    # The unproved traps beside open cells are what stopped the logic. They may move anywhere.
    blockers = grader.traps_left & puzzle.sets.grow(grader.opened)
    return Rating(score, is_wanted, misplaced=blockers, destinations=0)


def _rate_hunt(puzzle: Puzzle, lowest_score: int) -> Rating | None:
    opening = puzzle.opening
    if _is_too_open(puzzle, opening) or not has_treasures_spread_out(puzzle, opening):
        return None
    outline = depth.outline_hunt(puzzle)
    snags = depth.snags_in(outline.turns)
    treasures_found = puzzle.treasures & ~outline.unreached
    traps_proved = puzzle.traps & ~outline.unproved_traps
    score = _POINTS_PER_SNAG * min(snags, HUNT_SNAGS)
    score += _POINTS_PER_TREASURE_FOUND * treasures_found.bit_count()
    score += _POINTS_PER_TRAP_PROVED * traps_proved.bit_count()
    score += _POINTS_PER_TURN * len(outline.turns)
    most_still_to_add = _POINTS_PER_TURN_THAT_NEEDS_TRAPS * _TURNS_THAT_NEED_TRAPS
    if score + most_still_to_add < lowest_score:
        return None  # which saves the slow count below
    player = depth.TreasureOnlyPlayer(puzzle)
    trap_turns = sum(not player.proved_by_two_clues(turn.opened) for turn in outline.turns)
    score += _POINTS_PER_TURN_THAT_NEEDS_TRAPS * min(trap_turns, _TURNS_THAT_NEED_TRAPS)
    misplaced = outline.unreached | outline.unproved_traps
    is_wanted = snags >= HUNT_SNAGS and trap_turns >= _TURNS_THAT_NEED_TRAPS and not misplaced
    destinations = puzzle.sets.grow(outline.opened) & ~opening
    return Rating(score, is_wanted, misplaced, destinations)
