"""The dealer of fair classic boards.

Traps are drawn at random until the grader clears them. Only then are the treasures buried.
"""

from game.engine.deal import Layout, SeededDraws, room_for_traps
from game.model.progress import allow_cancel
from game.model.setup import Grade, Logic, Setup
from game.solver.grading.cellsets import cell_sets
from game.solver.grading.classic import ClassicGrader

# The "cells played" are the layouts tried times the board's area. Limiting them makes the search
# take about as long at any size. The tries allowed stay between _FEWEST_TRIES and _MOST_TRIES.
_MOST_CELLS_PLAYED = 1_000_000
_FEWEST_TRIES = 40
_MOST_TRIES = 4000

# Drawing all the traps afresh makes every fair layout equally likely, but on a large board it would
# almost never succeed. So once this many cells have been played, a stuck layout is repaired.
_CELLS_PLAYED_BEFORE_REPAIRS = 16_384

# A repair divides the board into squares of this side, and moves at most one trap from each.
_REPAIR_SQUARE = 8

_NEXT_EASIER: dict[Logic, Grade] = {Grade.MEDIUM: Grade.EASY, Grade.HARD: Grade.MEDIUM}


def fair_classic_layout(setup: Setup, draws: SeededDraws, start: int) -> Layout | None:
    """Its grade is `setup.logic` or, if that is None, easy or medium."""
    sets = cell_sets(setup.grid)
    room = room_for_traps(sets, start)
    area = setup.grid.area
    tries = min(_MOST_TRIES, max(_FEWEST_TRIES, _MOST_CELLS_PLAYED // area))
    hardest = Grade(setup.logic or Grade.MEDIUM)
    repaired = 0  # the traps to try next, in place of a new draw
    for tried in range(tries):
        allow_cancel()
        traps = repaired or sets.of(draws.some(room, setup.traps))
        repaired = 0
        grader = ClassicGrader(sets, traps, start)
        if grader.beyond_opening.bit_count() < setup.treasures:
            continue  # the treasures would not fit outside the opening
        is_cleared = grader.run(hardest)
        if not is_cleared:
            if tried * area >= _CELLS_PLAYED_BEFORE_REPAIRS:
                repaired = _repair(grader, draws, start)
            continue
        grade_to_clear = grader.grade(treasures=0)  # to open every safe cell
        if setup.logic in (None, grade_to_clear):
            treasures = sets.of(_bury_treasures(setup, grader, draws))
            return Layout(traps, treasures, grader.grade(treasures))
    return None


def _repair(stuck: ClassicGrader, draws: SeededDraws, start: int) -> int:
    """Move some of the traps that stopped the logic. Return all the traps, or 0 if none moved.

    A trap may move to anywhere but the start and its neighbours, so that traps do not pile up.
    """
    sets = stuck.sets
    traps = sets.everything & ~stuck.safe
    beside_open_ground = traps & sets.grow(stuck.opened)
    unproved = beside_open_ground & stuck.traps_left
    # Cells can share a number only if they are at most two apart. So a covered safe cell that is
    # further from every `unproved` trap is not held up by those traps: proved traps wall it in.
    walled_in = stuck.safe_left & ~sets.grow(sets.grow(unproved))
    walls = beside_open_ground & sets.grow(walled_in)

    blockers = sets.members(unproved | walls)
    blocker_by_square = {}  # the loop goes in random order, so each square keeps a random one
    for index in draws.some(blockers, len(blockers)):
        row, col = sets.grid.cell(index)
        blocker_by_square[row // _REPAIR_SQUARE, col // _REPAIR_SQUARE] = index
    taken_away = list(blocker_by_square.values())

    free = sets.members(stuck.safe & ~sets.grow(1 << start))
    if not taken_away or len(taken_away) > len(free):
        return 0
    put_down = draws.some(free, len(taken_away))
    return (traps & ~sets.of(taken_away)) | sets.of(put_down)


def _bury_treasures(setup: Setup, cleared: ClassicGrader, draws: SeededDraws) -> list[int]:
    sets = cleared.sets
    treasures = draws.some(sets.members(cleared.beyond_opening), setup.treasures)
    if treasures and setup.logic in _NEXT_EASIER:
        # The win needs the grade asked for only if easier logic cannot reach some treasure.
        hard_to_reach = cleared.out_of_reach[_NEXT_EASIER[setup.logic]]
        if not (hard_to_reach & sets.of(treasures)):
            treasures[-1] = draws.one(sets.members(hard_to_reach))
    return treasures
