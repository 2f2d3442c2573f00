"""Finding a deep board: one that needs no guess, but has several snags.

A *snag* is a time when reading one clue at a time leads to no dig. A random layout almost never has
enough snags, so `annealing` improves the layout, one small change or *step* at a time. Each step is
rated by an *outline*, a quick and rough play of the layout (solver/grading/outline.py). A layout
that looks deep is then measured exactly (solver/grading/depth.py).

A `Puzzle` is a layout with its first dig, and its *opening* is the cells that this dig opens. In a
*hunt*, open cells count treasures as well as traps, and a *turn* digs all the proved treasures.

A seed must give the same board for ever, so neither the order of draws nor the figures below may
change. Sets of cells are ints with one bit a cell (see `solver.grading.cellsets`).
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from game.engine.annealing import Rating, anneal
from game.engine.deal_classic import fair_classic_layout
from game.engine.draws import SeededDraws
from game.engine.fair_layout import FairLayout, room_for_traps
from game.model.setup import Grade, Setup
from game.solver.counting.budget import OverBudget
from game.solver.grading import depth
from game.solver.grading.cellsets import NO_CELLS, cell_sets
from game.solver.grading.depth import Puzzle
from game.solver.grading.outline import outline_classic, outline_hunt, turns_that_need_traps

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

# Left alone, the search crowds treasures around the opening, which would reward guessing there. So
# only this many may lie beside the opening, or a third of all the treasures if that is more.
_TREASURES_BESIDE_OPENING = 3


class _DeepSearch(ABC):
    """The search, apart from what depends on the rules."""

    def __init__(self, setup: Setup, draws: SeededDraws, start: int) -> None:
        self.setup = setup
        self.draws = draws
        self.start = start
        self.sets = cell_sets(setup.grid)

    @abstractmethod
    def first_layout(self) -> Puzzle | None:
        """Return a layout to start from, or None if there can be none."""

    @abstractmethod
    def rate(self, puzzle: Puzzle, lowest_score: int) -> Rating | None:
        """Return a layout's rating, or None if the layout is not allowed.

        To save time, None may also be returned once the score cannot reach `lowest_score`.
        """

    @abstractmethod
    def layout_if_deep(self, puzzle: Puzzle) -> FairLayout | None:
        """Measure the depth exactly. Return the layout if it really is deep, or else None."""

    def run(self) -> FairLayout | None:
        """Return a deep layout, or None if the search gives up."""
        setup = self.setup
        if setup.traps == 0 or setup.traps + setup.treasures > len(self._room_for_traps()):
            return None
        most_steps: int | None = min(_MOST_STEPS, _MOST_CELLS_PLAYED // setup.grid.area)
        if setup.is_always_dealable:
            most_steps = None
        for kept in islice(self._steps(), most_steps):
            if kept is None:
                continue
            puzzle, rating = kept
            if not rating.is_wanted:
                continue
            with suppress(OverBudget):  # a layout that is too slow to measure is passed over
                layout = self.layout_if_deep(puzzle)
                if layout:
                    return layout
        return None

    def _steps(self) -> Iterator[tuple[Puzzle, Rating] | None]:
        """Yield each step's layout and rating, or None if the step was not kept.

        Whenever the annealing stops improving, begin again from a new first layout.
        """
        while True:
            puzzle = self.first_layout()
            if puzzle is None:
                return
            yield from anneal(puzzle, self.rate, self.draws, _PATIENCE)

    def _room_for_traps(self) -> list[int]:
        return room_for_traps(self.sets, self.start)

    def _is_too_open(self, opening: int) -> bool:
        return opening.bit_count() > self.setup.grid.area // 3


class _DeepClassicSearch(_DeepSearch):
    """Only the traps are moved. The treasures are buried at the end, wherever they fall."""

    def first_layout(self) -> Puzzle | None:
        any_fair_board = self.setup._replace(logic=None)
        layout = fair_classic_layout(any_fair_board, self.draws, self.start)
        if layout is None:
            return None
        return Puzzle(self.sets, self.sets.of(layout.traps), treasures=NO_CELLS, start=self.start)

    def rate(self, puzzle: Puzzle, lowest_score: int) -> Rating | None:
        if self._is_too_open(puzzle.opening):
            return None
        snags, grader = outline_classic(puzzle)
        # One spare snag earns points too, since the exact measure may find fewer than the outline.
        score = _POINTS_PER_SNAG * min(snags, CLASSIC_SNAGS + 1)
        score += _POINTS_PER_SAFE_CELL_CLEARED * grader.opened.bit_count()
        is_wanted = snags >= CLASSIC_SNAGS and not grader.safe_left
        # The unproved traps beside open cells are what stopped the logic. They may move anywhere.
        blockers = grader.traps_left & self.sets.grow(grader.opened)
        return Rating(score, is_wanted, misplaced=blockers, destinations=NO_CELLS)

    def layout_if_deep(self, puzzle: Puzzle) -> FairLayout | None:
        grader = puzzle.classic_grader()
        room = self.sets.members(grader.beyond_opening)
        if len(room) < self.setup.treasures:
            return None
        treasures = self.draws.some(room, self.setup.treasures)
        puzzle = puzzle._replace(treasures=self.sets.of(treasures))
        snags = depth.classic_snags(puzzle)  # None if it needs a guess
        if snags is None or snags < CLASSIC_SNAGS:
            return None
        grader.run(Grade.HARD)  # plays the layout, to find its grade
        return FairLayout(
            self.sets.members(puzzle.traps), treasures, grader.grade(puzzle.treasures)
        )


class _DeepHuntSearch(_DeepSearch):
    """Traps and treasures are both moved.

    Besides having snags, a deep hunt cannot be won without its trap numbers, and lets the player
    prove every trap before the win.
    """

    def first_layout(self) -> Puzzle:
        return random_puzzle(self.setup, self.draws, self.start)

    def rate(self, puzzle: Puzzle, lowest_score: int) -> Rating | None:
        opening = puzzle.opening
        if self._is_too_open(opening) or not has_treasures_spread_out(puzzle, opening):
            return None
        outline = outline_hunt(puzzle)
        snags = sum(turn.is_snag for turn in outline.turns)
        treasures_found = puzzle.treasures & ~outline.unreached
        traps_proved = puzzle.traps & ~outline.unproved_traps
        score = _POINTS_PER_SNAG * min(snags, HUNT_SNAGS)
        score += _POINTS_PER_TREASURE_FOUND * treasures_found.bit_count()
        score += _POINTS_PER_TRAP_PROVED * traps_proved.bit_count()
        score += _POINTS_PER_TURN * len(outline.turns)
        most_still_to_add = _POINTS_PER_TURN_THAT_NEEDS_TRAPS * _TURNS_THAT_NEED_TRAPS
        if score + most_still_to_add < lowest_score:
            return None  # which saves the slow count below
        trap_turns = len(turns_that_need_traps(puzzle, outline.turns))
        score += _POINTS_PER_TURN_THAT_NEEDS_TRAPS * min(trap_turns, _TURNS_THAT_NEED_TRAPS)
        misplaced = outline.unreached | outline.unproved_traps
        is_wanted = snags >= HUNT_SNAGS and trap_turns >= _TURNS_THAT_NEED_TRAPS and not misplaced
        destinations = self.sets.grow(outline.opened) & ~opening
        return Rating(score, is_wanted, misplaced, destinations)

    def layout_if_deep(self, puzzle: Puzzle) -> FairLayout | None:
        # The outline has already proved every trap before the win, so that is not checked again.
        snags = depth.hunt_snags(puzzle)  # None if it needs a guess
        if snags is None or snags < HUNT_SNAGS or not depth.needs_traps(puzzle):
            return None
        grader = puzzle.hunt_grader()
        grader.run(Grade.HARD)
        members = self.sets.members
        return FairLayout(members(puzzle.traps), members(puzzle.treasures), grader.grade)


def deep_classic_layout(setup: Setup, draws: SeededDraws, start: int) -> FairLayout | None:
    """Return a deep layout for the classic rules, or None if the search gives up."""
    return _DeepClassicSearch(setup, draws, start).run()


def deep_hunt_layout(setup: Setup, draws: SeededDraws, start: int) -> FairLayout | None:
    """Return a deep hunt, or None if the search gives up."""
    return _DeepHuntSearch(setup, draws, start).run()


def random_puzzle(setup: Setup, draws: SeededDraws, start: int) -> Puzzle:
    """Scatter the traps and treasures anywhere but on the start and its neighbours."""
    sets = cell_sets(setup.grid)
    cells = draws.some(room_for_traps(sets, start), setup.traps + setup.treasures)
    return Puzzle(sets, sets.of(cells[: setup.traps]), sets.of(cells[setup.traps :]), start)


def has_treasures_spread_out(puzzle: Puzzle, opening: int) -> bool:
    """Return whether no treasure lies in the opening, and few lie beside it."""
    if puzzle.treasures & opening:
        return False
    beside_opening = (puzzle.treasures & puzzle.sets.grow(opening)).bit_count()
    return beside_opening <= max(_TREASURES_BESIDE_OPENING, puzzle.treasures.bit_count() // 3)
