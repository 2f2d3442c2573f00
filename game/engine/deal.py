"""Making a board from a seed, in the way that `setup.deal` asks for.

    Deal.RANDOM   traps and treasures go anywhere
    Deal.SAFE     the same, but no trap goes under the first dig
    Deal.FAIR     the board can be won from the first dig with no guess
    None          FAIR if such a board is found, and SAFE if not

This module makes the first two kinds itself. For a fair board it calls a *dealer*, a search that
may give up. `setup.logic` can ask for a grade (easy, medium or hard), or for a "deep" board: a fair
board on which reading one clue at a time gets stuck several times. Whenever `logic` is given,
`make_setup` sets the deal to Deal.FAIR, so such a setup never falls back to SAFE.

A seed must give the same board for ever, so the order of the random draws must not change.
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

# A label gives a seed a separate stream of random draws. A new label would change the boards.
_DRAW_LABELS = {Rules.CLASSIC: "", Rules.HUNT: "hunt"}
_DEEP_DRAW_LABELS = {Rules.CLASSIC: "deep classic", Rules.HUNT: "deep hunt"}


class NoFairBoard(OptionError):
    """The setup asks for Deal.FAIR, and the dealer gave up without finding such a board."""


class DealtBoard(NamedTuple):
    board: Board
    deal: Deal  # the kind that was made: Deal.SAFE if the search for a fair board fell back
    grade: Grade | None = None  # how hard a fair board is; None for the other kinds


def deal(setup: Setup, seed: int, start: Cell) -> DealtBoard:
    """Return the seed's board for a first dig at `start`, or raise NoFairBoard."""
    setup.grid.check(start)
    if setup.deal in (Deal.SAFE, Deal.RANDOM):
        return _deal_by_chance(setup, seed, start, setup.deal)

    if setup.logic is Depth.DEEP:
        find_layout = _DEEP_DEALERS[setup.rules]
        draws = SeededDraws(seed, label=_DEEP_DRAW_LABELS[setup.rules])
    else:
        find_layout = _FAIR_DEALERS[setup.rules]
        draws = SeededDraws(seed, label=_DRAW_LABELS[setup.rules])
    layout = find_layout(setup, draws, setup.grid.index(start))
    if layout:
        board = board_with(setup.grid, layout.traps, layout.treasures, start)
        return DealtBoard(board, Deal.FAIR, layout.grade)
    if setup.deal is None:  # a fair board was preferred, but not required
        return _deal_by_chance(setup, seed, start, Deal.SAFE)
    raise _no_fair_board(setup, start)


def _deal_by_chance(setup: Setup, seed: int, start: Cell, how: Deal) -> DealtBoard:
    """Make every layout equally likely, except that a safe deal puts no trap on the start."""
    sets = cell_sets(setup.grid)  # converts between lists of indexes and ints with one bit a cell
    draws = SeededDraws(seed, label=_DRAW_LABELS[setup.rules])
    room_for_traps = sets.members(sets.everything)
    if how is Deal.SAFE:
        room_for_traps.remove(setup.grid.index(start))
    traps = draws.some(room_for_traps, setup.traps)
    room_for_treasures = sets.members(sets.everything & ~sets.of(traps))
    treasures = draws.some(room_for_treasures, setup.treasures)
    safe_start = start if how is Deal.SAFE else None
    return DealtBoard(board_with(setup.grid, traps, treasures, safe_start), how)


def board_with(grid: Grid, traps: list[int], treasures: list[int], start: Cell | None) -> Board:
    """Return the board that has traps and treasures at these indexes."""
    empty_row = bytes([EMPTY]) * grid.cols
    contents = bytearray(grid.with_margin([empty_row] * grid.rows, MARGIN))
    for index in traps:
        contents[index] = TRAP
    for index in treasures:
        contents[index] = TREASURE
    return Board(grid, bytes(contents), start)


def _no_fair_board(setup: Setup, start: Cell) -> NoFairBoard:
    """Return the error to raise. It names options in backticks, as every OptionError does."""
    wanted = f"fair {setup.logic} board" if setup.logic else "fair board"
    option = "`logic`" if setup.logic else "`deal` fair"
    return NoFairBoard(
        f"no {wanted} of {setup} was found from {cell_text(start)}: "
        f"change `size`, `traps` or `treasures`, or leave out {option}"
    )
