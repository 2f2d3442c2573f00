"""Checking whether a given board can be won with no guess, and from which starts."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from game.engine.effort import needed_digs
from game.model import digging
from game.model.board import Board
from game.model.grid import Cell
from game.model.position import Position
from game.model.progress import allow_cancel
from game.model.setup import Grade, Rules
from game.solver.counting import OverBudget
from game.solver.grading import depth
from game.solver.grading.cellsets import first_of
from game.solver.grading.depth import Puzzle

# The depth of a board of more cells would take too long to measure.
_LARGEST_CLASSIC_MEASURED = 10_000
_LARGEST_HUNT_MEASURED = 500

_Measure = TypeVar("_Measure")


class BoardCheck(NamedTuple):
    rules: Rules
    start: Cell | None  # None if no start was given, and the board has no good start
    logic: Grade | None  # None if a guess is needed
    stuck: Position | None  # where logic then stops; with no start, the furthest from any 0
    good_starts: list[Cell]  # the 0s from which no guess is needed
    bv: int
    exact: bool  # False if some position was too hard to count, so that a win may have been missed
    # Each of these is None if a guess is needed, or if it is too slow to work out.
    snags: int | None = None
    needs_traps: bool | None = None
    perfect: bool | None = None
    needs_lines: bool | None = None


def check_board(board: Board, start: Cell | None = None, rules: str | None = None) -> BoardCheck:
    """Check a board from `start`, or else from its own start, or else from the first good one."""
    board = board.under(rules)
    rules = Rules(board.rules)
    if start:
        board = board.starting_at(start)
    grid = board.grid
    puzzle = Puzzle.of(board)
    good_starts, opened, exact = _try_every_start(puzzle, rules)
    start = board.start or min(good_starts, default=None)
    grade = None
    if start:
        puzzle = puzzle._replace(start=grid.index(start))
        grade, opened, gave_up = _play(puzzle, rules)
        exact = exact and not gave_up
    stuck = None
    if opened and not grade:
        stuck = Position.of(board)
        digging.dig(stuck, board, puzzle.sets.members(opened))
    check = BoardCheck(rules, start, grade, stuck, good_starts, len(needed_digs(board)), exact)
    return _with_depth(check, puzzle) if grade else check


def logic_from(board: Board, start: Cell, rules: str | None = None) -> Grade | None:
    """Return the grade of the win from this cell, or None if it needs a guess."""
    board = board.under(rules).starting_at(start)
    grade, _, _ = _play(Puzzle.of(board), Rules(board.rules))
    return grade


def _play(puzzle: Puzzle, rules: Rules) -> tuple[Grade | None, int, bool]:
    """Play by any logic. Return any win's grade, the cells opened, and whether it gave up."""
    if rules.counts_treasure:
        hunt = puzzle.hunt_grader()
        is_won = hunt.run(Grade.HARD)
        return (hunt.grade if is_won else None), hunt.opened, hunt.gave_up
    grader = puzzle.classic_grader()
    grader.run(Grade.HARD)
    return grader.grade(puzzle.treasures), grader.opened, False


def _try_every_start(puzzle: Puzzle, rules: Rules) -> tuple[list[Cell], int, bool]:
    """Return the good starts, the largest set that logic opens from a bad one, and `exact`.

    Few 0s have to be tried. Connected 0s open each other, so they are all alike. And if logic
    gets stuck from a start, it gets stuck from every 0 that it opened on the way.
    """
    sets = puzzle.sets
    zeros = sets.zeros(puzzle.traps)
    untried = zeros
    good_starts = 0
    furthest = 0
    exact = True
    while untried:
        allow_cancel()
        start = first_of(untried)
        puzzle = puzzle._replace(start=start.bit_length() - 1)
        # By the classic rules, to open a good start is to win, and it is far quicker.
        has_short_cut = good_starts != 0 and not rules.counts_treasure
        is_good = has_short_cut and puzzle.classic_grader().reaches(good_starts)
        if not is_good:
            grade, opened, gave_up = _play(puzzle, rules)
            exact = exact and not gave_up
            is_good = grade is not None
        if is_good:
            good_starts |= sets.cascade(start, zeros) & zeros
            untried &= ~good_starts
        else:
            furthest = max(furthest, opened, key=int.bit_count)
            untried &= ~opened
    return [sets.grid.cell(index) for index in sets.members(good_starts)], furthest, exact


def _with_depth(check: BoardCheck, puzzle: Puzzle) -> BoardCheck:
    def measured(measure: Callable[[Puzzle], _Measure]) -> _Measure | None:
        try:
            return measure(puzzle)
        except OverBudget:
            return None

    is_hunt = check.rules.counts_treasure
    if puzzle.sets.grid.area > (_LARGEST_HUNT_MEASURED if is_hunt else _LARGEST_CLASSIC_MEASURED):
        return check
    if not is_hunt:
        return check._replace(snags=measured(depth.classic_snags))
    turns = measured(depth.hunt_turns)
    return check._replace(
        snags=None if turns is None else depth.snags_in(turns),
        needs_traps=measured(depth.needs_traps),
        perfect=measured(depth.is_perfect),
        needs_lines=measured(depth.needs_lines) if check.rules.has_lines else None,
    )
