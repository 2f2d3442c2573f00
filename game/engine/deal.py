"""Dealing a board from a seed: choosing the dealer, and the deals that are left to chance.

A seed must give the same board for ever, so no dealer may change its order of draws.
"""

from typing import NamedTuple

from game.engine.deal_classic import fair_classic_layout
from game.engine.deal_deep import deep_classic_layout, deep_hunt_layout
from game.engine.deal_hunt import fair_hunt_layout
from game.engine.draws import SeededDraws
from game.model.board import EMPTY, MARGIN, TRAP, TREASURE, Board
from game.model.errors import OptionError
from game.model.grid import Cell, Grid
from game.model.setup import Deal, Depth, Grade, Rules, Setup
from game.model.words import cell_text
from game.solver.grading.cellsets import cell_sets

_FAIR_DEALERS = {Rules.CLASSIC: fair_classic_layout, Rules.HUNT: fair_hunt_layout}
_DEEP_DEALERS = {Rules.CLASSIC: deep_classic_layout, Rules.HUNT: deep_hunt_layout}


class NoFairBoard(OptionError):
    """A fair board was asked for outright, and the bounded search found none."""


class DealtBoard(NamedTuple):
    board: Board
    deal: Deal  # how it was really dealt, which is safe if no fair board was found
    grade: Grade | None = None  # of a fair board


def deal(setup: Setup, seed: int, start: Cell) -> DealtBoard:
    """Deal the board whose first dig is `start`."""
    setup.grid.check(start)
    if setup.deal in (Deal.SAFE, Deal.RANDOM):
        return _deal_by_chance(setup, seed, start, setup.deal)

    if setup.logic is Depth.DEEP:
        find_layout = _DEEP_DEALERS[setup.rules]
        draws = SeededDraws(seed, f"deep {setup.rules}")
    else:
        find_layout = _FAIR_DEALERS[setup.rules]
        draws = SeededDraws(seed, setup.rules)
    layout = find_layout(setup, draws, setup.grid.index(start))
    if layout:
        board = _board_of(setup.grid, layout.traps, layout.treasures, start)
        return DealtBoard(board, Deal.FAIR, layout.grade)
    if setup.deal is None:
        return _deal_by_chance(setup, seed, start, Deal.SAFE)
    raise _no_fair_board(setup, start)


def _deal_by_chance(setup: Setup, seed: int, start: Cell, how: Deal) -> DealtBoard:
    """Make every layout equally likely, except that a safe deal puts no trap on the start."""
    sets = cell_sets(setup.grid)
    draws = SeededDraws(seed, setup.rules)
    room_for_traps = sets.members(sets.everything)
    if how is Deal.SAFE:
        room_for_traps.remove(setup.grid.index(start))
    traps = draws.some(room_for_traps, setup.traps)
    room_for_treasures = sets.members(sets.everything ^ sets.of(traps))
    treasures = draws.some(room_for_treasures, setup.treasures)
    safe_start = start if how is Deal.SAFE else None
    return DealtBoard(_board_of(setup.grid, traps, treasures, safe_start), how)


def _board_of(grid: Grid, traps: list[int], treasures: list[int], start: Cell | None) -> Board:
    empty_row = bytes([EMPTY]) * grid.cols
    contents = bytearray(grid.with_margin([empty_row] * grid.rows, MARGIN))
    for index in traps:
        contents[index] = TRAP
    for index in treasures:
        contents[index] = TREASURE
    return Board(grid, bytes(contents), start)


def _no_fair_board(setup: Setup, start: Cell) -> NoFairBoard:
    wanted = f"fair {setup.logic} board" if setup.logic else "fair board"
    option = "`logic`" if setup.logic else "`deal` fair"
    return NoFairBoard(
        f"no {wanted} of {setup} was found from {cell_text(start)}: "
        f"change `size`, `traps` or `treasures`, or leave out {option}"
    )
