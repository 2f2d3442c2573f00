"""The dealers of deep classic boards and deep hunts.

A random layout almost never has enough snags, so it is annealed, and each step is rated by its
outline. A layout that looks deep is then measured exactly.
"""

from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from game.engine.annealing import Rater, Rating, anneal, has_treasures_spread_out, random_puzzle
from game.engine.deal_classic import fair_classic_layout
from game.engine.dealing import Layout, SeededDraws, room_for_traps
from game.model.setup import Grade, Setup
from game.solver.counting import OverBudget
from game.solver.grading import depth
from game.solver.grading.cellsets import cell_sets
from game.solver.grading.depth import Puzzle

# The fewest snags that make a board deep.
CLASSIC_SNAGS = 5
HUNT_SNAGS = 3

# A turn "needs traps" if the treasure numbers, read singly or in pairs, prove no treasure without
# the trap numbers. Such turns are a hunt's best moments, so a deep hunt has at least this many.
_TURNS_THAT_NEED_TRAPS = 2

# With the default size and counts, the search goes on until it succeeds, which takes some thousands
# of steps. With any others, it gives up as soon as it reaches either of these limits.
_MOST_CELLS_PLAYED = 10_000_000  # the steps times the board's area
_MOST_STEPS = 30_000

_PATIENCE = 600  # steps with no new best score, after which the search begins again

# What a layout scores. A step that loses a few tens of points may still be kept: see `annealing`.
_POINTS_PER_SNAG = 130
_POINTS_PER_SAFE_CELL_CLEARED = 10
_POINTS_PER_TREASURE_FOUND = 15
_POINTS_PER_TRAP_PROVED = 20
_POINTS_PER_TURN = 15  # with more turns, each turn hands the player fewer treasures
_POINTS_PER_TURN_THAT_NEEDS_TRAPS = 60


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

    return _search(setup, draws, start, first_layout, _rate_classic, layout_if_deep)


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

    return _search(setup, draws, start, first_layout, _rate_hunt, layout_if_deep)


def _search(
    setup: Setup,
    draws: SeededDraws,
    start: int,
    first_layout: Callable[[], Puzzle | None],
    rate: Rater,
    layout_if_deep: Callable[[Puzzle], Layout | None],
) -> Layout | None:
    room = room_for_traps(cell_sets(setup.grid), start)
    if setup.traps == 0 or setup.traps + setup.treasures > len(room):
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
