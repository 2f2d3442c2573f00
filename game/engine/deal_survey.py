"""The dealer of fair surveys, deep ones too.

The lines are drawn first, and a random layout is annealed to suit them. The search ends at the
first layout that is good enough, so that its treasure is moved no further from random than need be.
"""

import math
import sys
from contextlib import suppress

from game.engine.deal import Layout, Search, SeededDraws, largest_opening, some_lines
from game.engine.deal_deep import Rating, anneal
from game.model.setup import Depth, Grade, Setup
from game.solver.counting import OverBudget
from game.solver.grading import depth
from game.solver.grading.depth import HuntOutline, Puzzle, Turn

# A *fine* survey is perfect, needs the lines, and has at least these. On the classic size the
# search goes on until it has one. On others it settles for the best fair one, or gives up.
_CLUMPS = 5
_LEAPS = 2
_TURNS = 6  # with more turns, each hands the player fewer treasures
_SNAGS = 1  # unless it is easy; a snag over the last treasure is too slight to count
_DEEP_SNAGS = 3
_STEPS_BEFORE_SETTLING = 2000
_MOST_STEPS = 20_000

_PATIENCE = 600

# A layout's *shortfall* is the points that it lacks to be fine.
_POINTS_PER_SNAG = 130
_POINTS_PER_TREASURE_FOUND = 30
_POINTS_PER_TRAP_PROVED = 20
_POINTS_PER_CLUMP = 50
_POINTS_PER_LEAP = 50
_POINTS_PER_TURN = 30
_POINTS_PER_SURPLUS_TREASURE = 50
_POINTS_FOR_HARD_STEP = 120


def fair_survey_layout(setup: Setup, draws: SeededDraws, start: int) -> Layout | None:
    search = _SurveySearch(setup, draws, start)
    for steps, _ in enumerate(anneal(search.first_layout, search.rate, draws, _PATIENCE)):
        most_steps = _STEPS_BEFORE_SETTLING if search.best else _MOST_STEPS
        if not search.shortfall or (steps >= most_steps and not setup.is_always_dealable):
            break
    return search.best


class _SurveySearch(Search):
    def __init__(self, setup: Setup, draws: SeededDraws, start: int) -> None:
        super().__init__(setup, draws, start)
        self.grade = setup.logic if isinstance(setup.logic, Grade) else None
        self.snags = _DEEP_SNAGS if setup.logic is Depth.DEEP else _SNAGS
        if self.grade is Grade.EASY:
            self.snags = 0
        self.turns = _TURNS - 1 if self.grade is Grade.HARD else _TURNS  # hard ones are rare
        self.best: Layout | None = None
        self.shortfall = sys.maxsize  # of the best

    def first_layout(self) -> Puzzle:
        sets = self.sets
        puzzle = Puzzle(sets, self.draw_traps(), 0, self.start, some_lines(sets.grid, self.draws))
        room = sets.members(sets.everything & ~(puzzle.traps | puzzle.opening))
        if len(room) < self.setup.treasures:
            return puzzle  # which `rate` refuses
        return puzzle._replace(treasures=sets.of(self.draws.some(room, self.setup.treasures)))

    def rate(self, puzzle: Puzzle, lowest_score: int) -> Rating | None:
        """Rate a layout by its outline, and keep it if it is the best so far."""
        opening = puzzle.opening
        if opening.bit_count() > largest_opening(self.sets.grid):
            return None
        if puzzle.treasures and not (puzzle.treasures & opening):
            with suppress(OverBudget):
                return self._rate(puzzle, depth.outline_hunt(puzzle, self.grade or Grade.MEDIUM))
        return None

    def _rate(self, puzzle: Puzzle, outline: HuntOutline) -> Rating | None:
        turns = outline.turns
        clumps = len(self.sets.clumps(puzzle.treasures))
        shortfall = _POINTS_PER_SNAG * max(0, self.snags - _real_snags(puzzle, turns))
        shortfall += _POINTS_PER_LEAP * max(0, _LEAPS - depth.leaps_in(puzzle, turns))
        shortfall += _POINTS_PER_CLUMP * max(0, _CLUMPS - clumps)
        shortfall += _POINTS_PER_TURN * max(0, self.turns - len(turns))
        shortfall += _POINTS_PER_SURPLUS_TREASURE * _surplus_beside_opening(puzzle)
        shortfall += _POINTS_PER_TREASURE_FOUND * outline.unreached.bit_count()
        shortfall += _POINTS_PER_TRAP_PROVED * outline.unproved_traps.bit_count()
        lacks_hard_step = self.grade is Grade.HARD and not outline.has_hard_step
        shortfall += _POINTS_FOR_HARD_STEP * lacks_hard_step

        is_fair = not (outline.unreached or lacks_hard_step) and self._is_as_asked(turns)
        may_settle = not self.setup.is_always_dealable and shortfall < self.shortfall
        is_wanted = is_fair and (may_settle or not shortfall)
        if is_wanted and not self._keep(puzzle, shortfall):
            return None  # or the search would linger among layouts that only look right
        misplaced = outline.unreached | outline.unproved_traps
        edge = self.sets.grow(outline.opened) ^ outline.opened
        return Rating(-shortfall, is_wanted, misplaced, destinations=edge)

    def _is_as_asked(self, turns: list[Turn]) -> bool:
        return self.setup.logic is None or depth.snags_in(turns) >= self.snags

    def _keep(self, puzzle: Puzzle, shortfall: int) -> bool:
        """Measure a layout exactly. Keep it, and return True, if it is what its outline said."""
        turns = depth.hunt_turns(puzzle)
        if not self._is_as_asked(turns):
            return False
        if not shortfall and not (
            _real_snags(puzzle, turns) >= self.snags
            and depth.leaps_in(puzzle, turns) >= _LEAPS
            and depth.needs_lines(puzzle)
        ):
            return False
        grader = puzzle.hunt_grader()
        if not grader.run(Grade.HARD) or self.grade not in (None, grader.grade):
            return False
        self.best = Layout(puzzle.traps, puzzle.treasures, grader.grade, puzzle.lines)
        self.shortfall = shortfall
        return True


def _real_snags(puzzle: Puzzle, turns: list[Turn]) -> int:
    return sum(turn.is_snag and (puzzle.treasures & ~turn.opened).bit_count() > 1 for turn in turns)


def _surplus_beside_opening(puzzle: Puzzle) -> int:
    """Count the treasures beside the opening beyond what chance would put there, rounded up."""
    opening = puzzle.opening
    room = puzzle.sets.everything & ~(opening | puzzle.traps)
    beside = room & puzzle.sets.grow(opening)
    by_chance = math.ceil(puzzle.treasures.bit_count() * beside.bit_count() / room.bit_count())
    return max(0, (puzzle.treasures & beside).bit_count() - by_chance)
