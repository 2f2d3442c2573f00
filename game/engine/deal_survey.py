"""The dealer of fair surveys, deep ones too.

The lines are drawn first, and a random layout is annealed to suit them. The search ends at the
first layout that is good enough, so that its treasure is moved no further from random than need be.
"""

from contextlib import suppress

from game.engine.annealing import Rating, anneal, has_treasures_spread_out
from game.engine.dealing import Layout, SeededDraws, largest_opening, room_for_traps, some_lines
from game.model.setup import Depth, Grade, Setup
from game.solver.counting.budget import OverBudget
from game.solver.grading import depth
from game.solver.grading.cellsets import cell_sets
from game.solver.grading.depth import HuntOutline, Puzzle

# A *fine* survey is perfect, needs the lines, and has at least these. On the classic size the
# search goes on until it has one. On others it settles for the best fair one, or gives up.
_CLUMPS = 4
_LEAPS = 2
_SNAGS = 1  # unless it is easy
_DEEP_SNAGS = 3
_STEPS_BEFORE_SETTLING = 2000
_MOST_STEPS = 20_000

_PATIENCE = 300

_POINTS_PER_SNAG = 130
_POINTS_PER_TREASURE_FOUND = 30
_POINTS_PER_TRAP_PROVED = 20
_POINTS_PER_CLUMP = 50
_POINTS_PER_LEAP = 50
_POINTS_PER_TURN = 10
_POINTS_FOR_HARD_STEP = 200
_POINTS_FOR_WIN = 60


def fair_survey_layout(setup: Setup, draws: SeededDraws, start: int) -> Layout | None:
    search = _SurveySearch(setup, draws, start)
    if setup.traps + setup.treasures > len(search.room_for_traps):
        return None
    for steps, _ in enumerate(anneal(search.first_layout, search.rate, draws, _PATIENCE)):
        patience = _STEPS_BEFORE_SETTLING if search.best else _MOST_STEPS
        if search.is_best_fine or (steps >= patience and not setup.is_always_dealable):
            break
    return search.best


class _SurveySearch:
    def __init__(self, setup: Setup, draws: SeededDraws, start: int) -> None:
        self.setup = setup
        self.draws = draws
        self.start = start
        self.sets = cell_sets(setup.grid)
        self.room_for_traps = room_for_traps(self.sets, start)
        self.grade = setup.logic if isinstance(setup.logic, Grade) else None
        self.snags = _DEEP_SNAGS if setup.logic is Depth.DEEP else _SNAGS
        if self.grade is Grade.EASY:
            self.snags = 0
        self.best: Layout | None = None
        self.best_score = 0
        self.is_best_fine = False

    def first_layout(self) -> Puzzle:
        sets = self.sets
        traps = sets.of(self.draws.some(self.room_for_traps, self.setup.traps))
        puzzle = Puzzle(sets, traps, 0, self.start, some_lines(sets.grid, self.draws))
        room = sets.members(sets.everything & ~(traps | puzzle.opening))
        if len(room) < self.setup.treasures:
            return puzzle  # which `rate` refuses
        return puzzle._replace(treasures=sets.of(self.draws.some(room, self.setup.treasures)))

    def rate(self, puzzle: Puzzle, lowest_score: int) -> Rating | None:
        """Rate a layout by its outline, and keep it if it is the best so far."""
        opening = puzzle.opening
        if opening.bit_count() > largest_opening(self.sets.grid):
            return None
        if puzzle.treasures and has_treasures_spread_out(puzzle, opening):
            with suppress(OverBudget):
                return self._rate(puzzle, depth.outline_hunt(puzzle, self.grade or Grade.MEDIUM))
        return None

    def _rate(self, puzzle: Puzzle, outline: HuntOutline) -> Rating | None:
        snags = depth.snags_in(outline.turns)
        leaps = depth.leaps_in(puzzle, outline.turns)
        clumps = len(self.sets.clumps(puzzle.treasures))
        score = _POINTS_PER_SNAG * min(snags, self.snags)
        score += _POINTS_PER_LEAP * min(leaps, _LEAPS)
        score += _POINTS_PER_CLUMP * min(clumps, _CLUMPS)
        score += _POINTS_PER_TURN * len(outline.turns)
        score += _POINTS_PER_TREASURE_FOUND * (puzzle.treasures ^ outline.unreached).bit_count()
        score += _POINTS_PER_TRAP_PROVED * (puzzle.traps ^ outline.unproved_traps).bit_count()
        score += _POINTS_FOR_HARD_STEP * outline.has_hard_step
        score += _POINTS_FOR_WIN * (not outline.unreached)

        looks_fair = not outline.unreached and outline.has_hard_step == (self.grade is Grade.HARD)
        if self.setup.logic:
            looks_fair = looks_fair and snags >= self.snags
        looks_fine = looks_fair and not outline.unproved_traps and snags >= self.snags
        looks_fine = looks_fine and leaps >= _LEAPS and clumps >= _CLUMPS
        may_settle = looks_fair and score > self.best_score and not self.setup.is_always_dealable
        if (looks_fine or may_settle) and not self._keep(puzzle, score, looks_fine):
            return None  # or the search would linger among layouts that only look right
        misplaced = outline.unreached | outline.unproved_traps
        return Rating(score, looks_fine, misplaced, self.sets.grow(outline.opened) ^ outline.opened)

    def _keep(self, puzzle: Puzzle, score: int, looks_fine: bool) -> bool:
        """Measure a layout exactly. Keep it, and return True, if it is what its outline said."""
        turns = depth.hunt_turns(puzzle)
        if (looks_fine or self.setup.logic) and depth.snags_in(turns) < self.snags:
            return False
        if looks_fine and (depth.leaps_in(puzzle, turns) < _LEAPS or not depth.needs_lines(puzzle)):
            return False
        grader = puzzle.hunt_grader()
        if not grader.run(Grade.HARD) or self.grade not in (None, grader.grade):
            return False
        self.best = Layout(puzzle.traps, puzzle.treasures, grader.grade, puzzle.lines)
        self.best_score = score
        self.is_best_fine = looks_fine
        return True
