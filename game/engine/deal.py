"""Making a board from a seed, in the way that its setup asks for.

A fair board is found by a *dealer*, a search that may give up. If the setup only preferred a fair
board, a safe one is then dealt in its place.

A seed must give the same board for ever. So no dealer's order of draws, limits or points may
change, and nor may what the graders can prove.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module
from random import Random
from typing import NamedTuple

from game.model.board import EMPTY, MARGIN, TRAP, TREASURE, Board
from game.model.errors import OptionError
from game.model.grid import Cell, Grid, Line
from game.model.setup import Deal, Depth, Grade, Rules, Setup
from game.model.words import cell_text
from game.solver.grading.cellsets import CellSets, cell_sets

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


class SeededDraws:
    """Random choices that a seed fixes. Streams with different labels are unrelated.

    They use only `Random.random`, the one method whose sequence Python promises to keep.
    """

    def __init__(self, seed: int, label: str = "") -> None:
        # `Random` would treat -7 as 7. To keep them apart, map 0, -1, 1, -2, 2 to 0, 1, 2, 3, 4.
        natural = 2 * seed if seed >= 0 else -2 * seed - 1
        full_seed = f"{label} {natural:x}" if label else natural
        self._random = Random(full_seed).random

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def one(self, choices: Sequence[int]) -> int:
        return choices[self.below(len(choices))]

    def some(self, cells: list[int], count: int) -> list[int]:
        """Return `count` of the cells. This reorders `cells`, and later draws depend on that."""
        random = self._random
        size = len(cells)
        for drawn in range(count):  # the first `count` swaps of a Fisher-Yates shuffle
            other = drawn + int(random() * (size - drawn))
            cells[drawn], cells[other] = cells[other], cells[drawn]
        return cells[:count]


class Layout(NamedTuple):
    traps: int  # a bit set, as are the dealers' other sets of cells
    treasures: int
    grade: Grade | None = None  # if it is fair
    lines: tuple[Line, ...] = ()  # those that are surveyed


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

    room = _cells_away_from(cell_sets(grid), grid.index(start))
    if setup.deal in (Deal.FAIR, None) and setup.traps + setup.treasures <= len(room):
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
    room = sets.members(sets.everything)
    if spared:
        room.remove(setup.grid.index(spared))
    traps = sets.of(draws.some(room, setup.traps))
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


# What the dealers share.


class Search:
    def __init__(self, setup: Setup, draws: SeededDraws, start: int) -> None:
        self.setup = setup
        self.draws = draws
        self.start = start
        self.sets = cell_sets(setup.grid)
        self._room = room_for_traps(self.sets, start)

    def draw_traps(self) -> int:
        return self.sets.of(self.draws.some(self._room, self.setup.traps))


def room_for_traps(sets: CellSets, start: int) -> list[int]:
    """Return the indexes of the cells that may hold a trap if the start is to show 0."""
    return list(_cells_away_from(sets, start))  # a new list, since `SeededDraws.some` reorders it


@lru_cache(maxsize=8)
def _cells_away_from(sets: CellSets, start: int) -> tuple[int, ...]:
    return tuple(sets.members(sets.everything & ~sets.grow(1 << start)))


def largest_opening(grid: Grid) -> int:
    """Return the most cells that the first dig of a fair hunt may open."""
    return max(9, grid.area // 3)


def some_lines(grid: Grid, draws: SeededDraws) -> tuple[Line, ...]:
    """Choose the lines to survey: from a third to a half of them, and nearer a half."""
    lines = grid.lines
    count = max(len(lines) // 2 - draws.below(2), math.ceil(len(lines) / 3))
    return tuple(lines[rank] for rank in sorted(draws.some(list(range(len(lines))), count)))
