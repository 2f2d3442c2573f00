"""Dealing random, safe and fair boards.

A seed must give the same board for ever. So the order of draws here is fixed.
"""

from typing import NamedTuple

from game.engine.deal_hunt import fair_hunt
from game.engine.draws import SeededDraws
from game.model.board import EMPTY, MARGIN, TRAP, TREASURE, Board
from game.model.errors import InputError
from game.model.grid import Cell
from game.model.progress import checkpoint
from game.model.setup import GRADES, Deal, Grade, Setup
from game.model.words import cell_text
from game.solver.grading.cellsets import cell_sets
from game.solver.grading.classic import ClassicGrader

# Tries at a fair board, scaled so that giving up takes about as long at any size.
_WORK = 1_000_000
_FEWEST_TRIES, _MOST_TRIES = 40, 4000

# Dealing afresh favours no fair board over another, but on a large one it would never end.
# So only tries that add up to this many cells are fresh; the later ones are repairs.
_FRESH_CELLS = 16_384

# A repair moves one trap in each square of this side in which the logic got stuck.
_REPAIR_SQUARE = 8


class NoFairBoard(InputError):
    """A fair board was asked for outright, and the bounded search found none."""


class DealtBoard(NamedTuple):
    board: Board
    deal: Deal
    grade: Grade | None = None


def deal(setup: Setup, seed: int, start: Cell) -> DealtBoard:
    """Deal the board whose first dig is `start`."""
    setup.grid.check(start)
    if setup.deal in (Deal.SAFE, Deal.RANDOM):
        return _Dealer(setup, seed, start).uniform(setup.deal)
    if fair := _Dealer(setup, seed, start).fair():
        return fair
    if setup.deal is None:
        return _Dealer(setup, seed, start).uniform(Deal.SAFE)
    kind, change = (f"{setup.logic} ", "--logic") if setup.logic else ("", "--deal fair")
    raise NoFairBoard(
        f"no fair {kind}board of {setup} was found from {cell_text(start)}: "
        f"change --size, --traps or --treasures, or leave out {change}"
    )


class _Dealer:
    def __init__(self, setup: Setup, seed: int, start: Cell) -> None:
        self.setup = setup
        self.start = start
        self.start_index = setup.grid.index(start)
        self.sets = cell_sets(setup.grid)
        self.draws = SeededDraws(seed, setup.rules)

    def uniform(self, kind: Deal) -> DealtBoard:
        sets = self.sets
        spared = 1 << self.start_index if kind is Deal.SAFE else 0
        traps = self.draws.some(sets.members(sets.everything ^ spared), self.setup.traps)
        treasures = self.draws.some(
            sets.members(sets.everything ^ sets.of(traps)), self.setup.treasures
        )
        return DealtBoard(self._board(traps, treasures, self.start if spared else None), kind)

    def fair(self) -> DealtBoard | None:
        if not self.setup.rules.counts_treasure:
            return self._fair_traps()
        if hunt := fair_hunt(self.setup, self.draws, self.start_index):
            traps, treasures = map(self.sets.members, (hunt.traps, hunt.treasures))
            return DealtBoard(self._board(traps, treasures, self.start), Deal.FAIR, hunt.grade)
        return None

    def _fair_traps(self) -> DealtBoard | None:
        setup, sets = self.setup, self.sets
        allowed = sets.everything & ~sets.grow(1 << self.start_index)
        cells = sets.members(allowed)
        if setup.traps + setup.treasures > len(cells):
            return None
        area = setup.grid.area
        traps = None
        for tried in range(min(_MOST_TRIES, max(_FEWEST_TRIES, _WORK // area))):
            checkpoint()
            if traps is None:
                traps = sets.of(self.draws.some(cells, setup.traps))
            clearing = ClassicGrader(sets, traps, self.start_index)
            if clearing.beyond_opening.bit_count() < setup.treasures:
                traps = None
            elif not clearing.run(setup.logic or Grade.MEDIUM):
                fresh = tried * area < _FRESH_CELLS
                traps = None if fresh else self._repair(traps, allowed, clearing)
            elif setup.logic and setup.logic not in clearing.beyond:
                traps = None  # easier logic cleared it
            else:
                return self._bury_treasures(traps, clearing)
        return None

    def _repair(self, traps: int, allowed: int, stuck: ClassicGrader) -> int | None:
        """Move traps from where the logic stopped to anywhere at all, so that none pile up."""
        sets = self.sets
        in_sight = traps & sets.grow(stuck.safe ^ stuck.safe_left)
        unproved = in_sight & stuck.traps_left
        # Safe cells that no number touches are walled in by traps that are proved.
        walls = in_sight & sets.grow(stuck.safe_left & ~sets.grow(sets.grow(unproved)))
        blockers = sets.members(unproved | walls)
        by_square = {}
        for index in self.draws.some(blockers, len(blockers)):
            row, col = sets.grid.cell(index)
            by_square[row // _REPAIR_SQUARE, col // _REPAIR_SQUARE] = index
        free = sets.members(allowed ^ traps)
        if not 0 < len(by_square) <= len(free):
            return None
        return traps ^ sets.of([*by_square.values(), *self.draws.some(free, len(by_square))])

    def _bury_treasures(self, traps: int, clearing: ClassicGrader) -> DealtBoard:
        sets, logic = self.sets, self.setup.logic
        treasures = self.draws.some(sets.members(clearing.beyond_opening), self.setup.treasures)
        if treasures and logic and logic is not Grade.EASY:
            # The win needs the logic asked for only if a treasure lies beyond the easier kind.
            beyond = clearing.beyond[GRADES[GRADES.index(logic) - 1]]
            if not beyond & sets.of(treasures):
                treasures[-1:] = self.draws.some(sets.members(beyond), 1)
        board = self._board(sets.members(traps), treasures, self.start)
        return DealtBoard(board, Deal.FAIR, clearing.grade(sets.of(treasures)))

    def _board(self, traps: list[int], treasures: list[int], start: Cell | None) -> Board:
        grid = self.setup.grid
        contents = bytearray(grid.with_margin([bytes([EMPTY]) * grid.cols] * grid.rows, MARGIN))
        for index in traps:
            contents[index] = TRAP
        for index in treasures:
            contents[index] = TREASURE
        return Board(grid, bytes(contents), start)
