"""Rating a layout as a hunt of the expedition.

A layout earns points in three stages, each slower than the one before, and goes on to the next
only if it could still be kept: the outline of its play; the ideas that its turns need; and the
exact measures, with the length of the real hints.
"""

from functools import lru_cache
from typing import NamedTuple

from game.engine.deal import Layout, board_of, largest_opening
from game.engine.deal_deep import Rating, has_treasures_spread_out
from game.engine.origin import fixed_origin
from game.engine.session import Session
from game.model.board import Board
from game.model.setup import Grade, Rules
from game.solver.counting import OverBudget
from game.solver.grading import depth
from game.solver.grading.depth import HuntOutline, Puzzle, outline_hunt
from tools.expedition_ideas import Idea, can_be_won_with, idea_of_each_turn
from tools.plans import Plan

MOST_HINT_STEPS = 10
_FEWEST_TURNS_WITH_BOTH_NUMBERS = 2

# What the outline earns.
_PER_SNAG = 120  # up to the number planned
_PER_EXTRA_SNAG = 20
_PER_TREASURE_FOUND = 30
_PER_TRAP_PROVED = 30
_PER_TURN = 20  # more turns mean fewer easy moves on offer at once


class _IdeaPoints(NamedTuple):
    """What the ideas earn."""

    per_idea_turn: int  # up to the number planned
    per_turn_with_both_numbers: int
    most_such_turns_paid: int
    for_a_late_one: int


_USUAL_IDEA_POINTS = _IdeaPoints(90, 25, 4, 45)
# A chain is so rare that the search gives up anything for one, and then builds the rest around it.
_CHAIN_IDEA_POINTS = _IdeaPoints(1000, 80, 2, 60)
_PER_TURN_WITH_LATER_IDEA = -120

# What the exact measures earn, for a layout that has passed the other two stages.
_FOR_PASSING_EXACTLY = 120
_PER_HINT_STEP_TOO_MANY = -8
_PER_TREASURE_THAT_CANNOT_BE_LAST = -25


def rate_hunt(plan: Plan, puzzle: Puzzle, lowest_score: int) -> Rating | None:
    if not _is_allowed(puzzle):
        return None
    try:
        return _Rater(plan).rate(puzzle, lowest_score)
    except OverBudget:
        return None


class _Rater:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._hardest = Grade.HARD if plan.idea >= Idea.COUNT else Grade.MEDIUM
        self._points = _CHAIN_IDEA_POINTS if plan.idea == Idea.CHAIN else _USUAL_IDEA_POINTS

    def rate(self, puzzle: Puzzle, lowest_score: int) -> Rating | None:
        outline = outline_hunt(puzzle, self._hardest)
        snags = sum(turn.is_snag for turn in outline.turns)
        could_pass = not (outline.unreached or outline.unproved_traps) and snags >= self.plan.snags

        score = self._outline_points(puzzle, outline, snags)
        most_to_gain = self._most_idea_points() + (_FOR_PASSING_EXACTLY if could_pass else 0)
        if score + most_to_gain < lowest_score:
            return None

        idea_points, has_its_ideas = self._rate_ideas(puzzle, outline)
        score += idea_points

        is_wanted = False
        if could_pass and has_its_ideas:
            if score + _FOR_PASSING_EXACTLY < lowest_score:
                return None
            exact_points = _exact_points(puzzle, self.plan)
            score += exact_points
            is_wanted = exact_points == _FOR_PASSING_EXACTLY
        return Rating(score, is_wanted, *_advice(puzzle, outline))

    def _outline_points(self, puzzle: Puzzle, outline: HuntOutline, snags: int) -> int:
        treasures_found = puzzle.treasures ^ outline.unreached
        traps_proved = puzzle.traps ^ outline.unproved_traps
        points = _PER_SNAG * min(snags, self.plan.snags)
        if snags > self.plan.snags:
            # The first two chapters are to stay gentle.
            points += _PER_EXTRA_SNAG if self.plan.idea > Idea.ROOM else -_PER_EXTRA_SNAG
        points += _PER_TREASURE_FOUND * treasures_found.bit_count()
        points += _PER_TRAP_PROVED * traps_proved.bit_count()
        return points + _PER_TURN * len(outline.turns)

    def _most_idea_points(self) -> int:
        if self.plan.idea == Idea.GOLD:
            return 0
        return (
            self._points.per_idea_turn * self.plan.idea_turns
            + self._points.per_turn_with_both_numbers * self._points.most_such_turns_paid
            + self._points.for_a_late_one
        )

    def _rate_ideas(self, puzzle: Puzzle, outline: HuntOutline) -> tuple[int, bool]:
        """Return the points for the ideas that a hunt needs, and whether they are as planned."""
        plan = self.plan
        turns = idea_of_each_turn(puzzle, outline.turns)
        too_hard = sum(turn.idea > plan.idea for turn in turns)
        points = _PER_TURN_WITH_LATER_IDEA * too_hard
        if plan.idea == Idea.GOLD:
            return points, not too_hard

        with_idea = sum(turn.idea == plan.idea for turn in turns)
        with_both = [turn for turn in turns if turn.needs_both_numbers]
        has_late_one = any(3 * turn.treasures_left <= plan.treasures + 2 for turn in with_both)
        points += self._points.per_idea_turn * min(with_idea, plan.idea_turns)
        points += self._points.per_turn_with_both_numbers * min(
            len(with_both), self._points.most_such_turns_paid
        )
        if has_late_one:
            points += self._points.for_a_late_one
        is_as_planned = (
            not too_hard
            and with_idea >= plan.idea_turns
            and len(with_both) >= _FEWEST_TURNS_WITH_BOTH_NUMBERS
            and has_late_one
        )
        return points, is_as_planned


def _advice(puzzle: Puzzle, outline: HuntOutline) -> tuple[int, int]:
    """Return the traps and treasures that had best move, and the cells to move them to.

    A change that no number touches until after the last snag leaves the snags as they are.
    """
    sets = puzzle.sets
    at_snags = [turn.opened for turn in outline.turns if turn.is_snag]
    seen = sets.grow(at_snags[-1]) if at_snags else 0
    unseen_things = (puzzle.traps | puzzle.treasures) & ~seen
    misplaced = outline.unreached | outline.unproved_traps | unseen_things
    return misplaced, sets.grow(outline.opened) & ~seen


def _is_allowed(puzzle: Puzzle) -> bool:
    if puzzle.treasures & puzzle.sets.zeros(puzzle.traps):
        return False  # its cascade could hand out other treasures, with no proof
    opening = puzzle.opening
    is_too_open = opening.bit_count() > largest_opening(puzzle.sets.grid)
    return not is_too_open and has_treasures_spread_out(puzzle, opening)


@lru_cache(maxsize=10_000)  # the search often comes back to a layout
def _exact_points(puzzle: Puzzle, plan: Plan) -> int:
    """Return the full points if a layout keeps every promise, and fewer the further off it is."""
    if depth.snags_in(depth.hunt_turns(puzzle)) < plan.snags:
        return 0
    if depth.needs_traps(puzzle) != (plan.idea > Idea.GOLD):
        return 0
    if plan.idea in (Idea.ROOM, Idea.FULL_GROUND) and not can_be_won_with(puzzle, Idea(plan.idea)):
        return 0
    points = _FOR_PASSING_EXACTLY
    points += _PER_TREASURE_THAT_CANNOT_BE_LAST * _last_treasures_that_hide_a_trap(puzzle)
    for steps in hint_lengths(as_board(puzzle, Rules.HUNT)):
        points += _PER_HINT_STEP_TOO_MANY * max(0, steps - MOST_HINT_STEPS)
    return max(0, points)


def _last_treasures_that_hide_a_trap(puzzle: Puzzle) -> int:
    """Count the treasures that could be left for last, and would then leave a trap unproved."""
    count = 0
    for index in puzzle.sets.members(puzzle.treasures):
        ending = depth.play_all_but(puzzle, index)
        if ending.buried == 1 << index and puzzle.traps & ending.unsure:
            count += 1
    return count


def hint_lengths(board: Board) -> list[int]:
    """Play a hunt by its hints, with no marks, and return each hint's number of steps."""
    session = Session(fixed_origin(board))
    lengths = []
    while not session.position.is_over:
        hint = session.hint()
        lengths.append(len(hint.steps))
        session.play(hint.move)
    return lengths


def as_board(puzzle: Puzzle, rules: Rules) -> Board:
    grid = puzzle.sets.grid
    layout = Layout(puzzle.traps, puzzle.treasures, lines=puzzle.lines)
    return board_of(grid, layout, grid.cell(puzzle.start), rules)
