"""Making a board from a seed, in the way that its setup asks for.

A fair board is found by a *dealer*, a search that may give up. If the setup only preferred a fair
board, a safe one is then dealt in its place.
"""

from importlib import import_module
from typing import NamedTuple

from game.engine.dealing import Layout, SeededDraws, some_lines
from game.model.board import EMPTY, MARGIN, TRAP, TREASURE, Board
from game.model.errors import OptionError
from game.model.grid import Cell, Grid
from game.model.setup import Deal, Depth, Grade, Rules, Setup
from game.model.words import cell_text
from game.solver.grading.cellsets import cell_sets

# For fair boards and for deep ones: the dealer's module, its name, and the label of its draws.
_DEALERS = {
    Rules.CLASSIC: (
        ("deal_classic", "fair_classic_layout", ""),
        ("deal_deep", "deep_classic_layout", "deep classic"),
    ),
    Rules.HUNT: (
        ("deal_hunt", "fair_hunt_layout", "hunt"),
        ("deal_deep", "deep_hunt_layout", "deep hunt"),
    ),
    Rules.SURVEY: (
        ("deal_survey", "fair_survey_layout", "survey"),
        ("deal_survey", "fair_survey_layout", "deep survey"),
    ),
}


class NoFairBoard(OptionError):
    """The setup asks for a fair board, and the dealer gave up."""


class DealtBoard(NamedTuple):
    board: Board
    deal: Deal  # the kind that was made
    grade: Grade | None = None  # if it is fair


def deal(setup: Setup, seed: int, start: Cell) -> DealtBoard:
    """Return the seed's board for a first dig at `start`, or raise NoFairBoard."""
    grid = setup.grid
    grid.check(start)
    fair, deep = _DEALERS[setup.rules]
    module, name, label = deep if setup.logic is Depth.DEEP else fair

    if setup.deal in (Deal.FAIR, None):
        dealer = getattr(import_module(f"game.engine.{module}"), name)
        layout = dealer(setup, SeededDraws(seed, label), grid.index(start))
        if layout:
            return DealtBoard(board_of(grid, layout, start, setup.rules), Deal.FAIR, layout.grade)
    if setup.deal is Deal.FAIR:
        wanted = f"fair {setup.logic} board" if setup.logic else "fair board"
        option = "`logic`" if setup.logic else "`deal` fair"
        raise NoFairBoard(
            f"no {wanted} of {setup} was found from {cell_text(start)}: "
            f"change `size`, `traps` or `treasures`, or leave out {option}"
        )

    spared = None if setup.deal is Deal.RANDOM else start
    layout = _layout_by_chance(setup, SeededDraws(seed, label), spared)
    return DealtBoard(board_of(grid, layout, spared, setup.rules), setup.deal or Deal.SAFE)


def _layout_by_chance(setup: Setup, draws: SeededDraws, spared: Cell | None) -> Layout:
    """Make every layout equally likely that has no trap on the spared cell."""
    sets = cell_sets(setup.grid)
    room_for_traps = sets.members(sets.everything)
    if spared:
        room_for_traps.remove(setup.grid.index(spared))
    traps = sets.of(draws.some(room_for_traps, setup.traps))
    treasures = sets.of(draws.some(sets.members(sets.everything ^ traps), setup.treasures))
    lines = some_lines(setup.grid, draws) if setup.rules.has_lines else ()
    return Layout(traps, treasures, lines=lines)


def board_of(grid: Grid, layout: Layout, start: Cell | None, rules: Rules) -> Board:
    sets = cell_sets(grid)
    empty_row = bytes([EMPTY]) * grid.cols
    contents = bytearray(grid.with_margin([empty_row] * grid.rows, MARGIN))
    for index in sets.members(layout.traps):
        contents[index] = TRAP
    for index in sets.members(layout.treasures):
        contents[index] = TREASURE
    return Board(grid, bytes(contents), start, rules, layout.lines)
