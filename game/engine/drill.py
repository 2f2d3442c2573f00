"""Drills: small positions in which one given pattern is the easiest way to find a safe cell.

A drill is found by trial. A random board is played as far as easier logic goes, and is kept if
the hint for the position reached uses the pattern. As with boards, a seed keeps its drill for ever.
"""

from typing import NamedTuple

from game.engine.deal import SeededDraws
from game.engine.session import Clock
from game.model import digging
from game.model.board import Board
from game.model.grid import Cell
from game.model.position import Position
from game.model.setup import Grade
from game.model.words import percent
from game.solver.grading.cellsets import proved_by_pairs
from game.solver.grading.depth import Puzzle
from game.solver.hint import Hint, proved_hint
from game.solver.odds import Odds, find_odds
from game.solver.one_clue import OneClueSolver
from game.solver.proof.clues import read_clues, two_clue_steps
from game.solver.proof.patterns import Pattern, pattern_of
from game.solver.proof.sentences import HintStep, Phrasing

DRILL_TASK = "Dig a cell that is provably safe."


# A template is some rows, in which ? may be a trap or empty, and the highest percentage of traps.
# The rarer patterns have their traps planted, since chance would take too long to place them.
_NOTHING_PLANTED = ("?ooo??", "?ooo??", "??????", "??????", "??????")
_TEMPLATES = {
    Pattern.SATISFIED: (_NOTHING_PLANTED, 28),
    Pattern.FULL: (_NOTHING_PLANTED, 28),
    Pattern.ONE_ONE: (_NOTHING_PLANTED, 28),
    Pattern.ONE_TWO: (("?ooo?", "?ooo?", "oxox?", "?????", "?????"), 45),
    Pattern.ONE_TWO_ONE: (("?ooooo?", "?ooooo?", "?oxoxo?", "???????"), 45),
    Pattern.ONE_TWO_TWO_ONE: (("?oooooo?", "?oooooo?", "?ooxxoo?", "????????"), 45),
    Pattern.PAIR: (_NOTHING_PLANTED, 68),
    Pattern.CHAIN: (_NOTHING_PLANTED, 45),
    Pattern.COUNT: (("oooo", "oooo", "????", "????"), 50),
}
_START_COLUMN = 2  # of the first dig, which is in a template's top row

_FEWEST_UNSOLVED = 5  # cells that easier logic leaves unsolved; with fewer, a drill is too easy
_ONE_CLUE_PATTERNS = (Pattern.SATISFIED, Pattern.FULL)
_MANY_CLUE_PATTERNS = (Pattern.CHAIN, Pattern.COUNT)


class Drill(NamedTuple):
    pattern: Pattern
    position: Position
    odds: Odds
    hint: Hint


class DrillAttempt(NamedTuple):
    pattern: Pattern
    solved: bool
    seconds: float


def deal_drill(pattern: Pattern, seed: int) -> Drill:
    # `difficulty` is a pattern's rank, so each pair of seed and pattern gets draws of its own.
    draws = SeededDraws(seed * len(Pattern) + pattern.difficulty)
    while True:
        board = _random_board(draws, *_TEMPLATES[pattern])
        position = _play_easier_logic(board, pattern)
        if position is None or not _offers_nothing_easier(position, pattern):
            continue
        odds = find_odds(position)
        covered = len(odds.weights)  # there is a weight for each covered cell, marked or not
        unmarked = covered - len(position.marks)
        # There must be a right answer, and also a wrong one.
        if 0 < len(odds.safe()) < unmarked:
            hint = proved_hint(position, odds, near=(0, 0))  # ties go to the top left
            if hint.pattern is pattern:
                return Drill(pattern, position, odds, hint)


def _random_board(draws: SeededDraws, rows: tuple[str, ...], most_percent: int) -> Board:
    """Return a board made from the template, with up to one more row or column on each side."""
    left = "?" * draws.below(2)
    right = "?" * draws.below(2)
    if draws.below(2):
        rows = (rows[0], *rows)
    if draws.below(2):
        rows = (*rows, rows[-1])
    # Lower the template's chance by up to a third, so that the boards vary more.
    trap_percent = most_percent - draws.below(most_percent // 3)

    def fill(symbol: str) -> str:
        if symbol != "?":
            return symbol
        return "x" if draws.below(100) < trap_percent else "o"

    layout = ["".join(map(fill, left + row + right)) for row in rows]
    return _randomly_turned(draws, layout, start=(0, _START_COLUMN + len(left)))


def _randomly_turned(draws: SeededDraws, layout: list[str], start: Cell) -> Board:
    """Return a board with this layout in one of its eight rotations and reflections."""
    row, col = start
    if draws.below(2):  # swap left and right
        layout = [line[::-1] for line in layout]
        col = len(layout[0]) - 1 - col
    if draws.below(2):  # swap top and bottom
        layout = layout[::-1]
        row = len(layout) - 1 - row
    if draws.below(2):  # swap rows and columns
        layout = ["".join(column) for column in zip(*layout, strict=True)]
        row, col = col, row
    return Board.from_layout(layout, (row, col))


def _play_easier_logic(board: Board, pattern: Pattern) -> Position | None:
    """Return the position in which the pattern is needed, or None if the board is unsuitable.

    For a pattern of one clue, this is the position just after the first dig. For other patterns,
    play goes on until single clues prove nothing more.
    """
    puzzle = Puzzle.of(board)
    sets = puzzle.sets
    grader = puzzle.classic_grader()
    if pattern not in _ONE_CLUE_PATTERNS:
        grader.run(Grade.EASY)
    unsolved = grader.safe_left | grader.traps_left
    if not grader.safe_left or unsolved.bit_count() < _FEWEST_UNSOLVED:
        return None
    opened = grader.opened
    if pattern not in _ONE_CLUE_PATTERNS:
        two_clues_suffice = bool(proved_by_pairs(sets, opened, grader.safe_left, grader.traps_left))
        is_two_clue_pattern = pattern not in _MANY_CLUE_PATTERNS
        if two_clues_suffice != is_two_clue_pattern:
            return None  # the position is too hard for the pattern, or too easy
    position = Position.of(board)
    digging.dig(position, board, sets.members(opened))
    # Mark the traps that the numbers show at a glance.
    if pattern is not Pattern.FULL:  # in a FULL drill, finding these traps is the exercise
        for index in OneClueSolver(position, rounds=1).traps:
            digging.toggle_mark(position, index)
    return position


def _offers_nothing_easier(position: Position, pattern: Pattern) -> bool:
    """Return whether `pattern` is the easiest of the two-clue patterns in the position."""
    if pattern in _ONE_CLUE_PATTERNS or pattern in _MANY_CLUE_PATTERNS:
        return True  # there is nothing to compare
    clues = {clue.at: clue for clue in read_clues(OneClueSolver(position).constraints())}
    steps = two_clue_steps(list(clues.values()))
    difficulties = [pattern_of(step, clues, position.grid.stride).difficulty for step in steps]
    return min(difficulties, default=None) == pattern.difficulty


class DrillRun:
    """An endless series of drills on one pattern. The player answers each by digging a cell."""

    def __init__(self, pattern: Pattern, seed: int) -> None:
        self.pattern = pattern
        self.attempts: list[DrillAttempt] = []
        self.clock = Clock()  # times the current drill; whoever shows the drill starts it
        self._seed = seed
        self.drill = deal_drill(pattern, seed)

    @property
    def solved(self) -> int:
        return sum(attempt.solved for attempt in self.attempts)

    @property
    def mean_seconds(self) -> float:
        """Of the right answers."""
        times = [attempt.seconds for attempt in self.attempts if attempt.solved]
        return sum(times) / len(times) if times else 0.0

    def toggle_mark(self, cell: Cell) -> None:
        """The cell must not be open. Marks do not affect the result."""
        position = self.drill.position
        digging.toggle_mark(position, position.grid.index(cell))

    def answer(self, cell: Cell | None) -> list[HintStep]:
        """Answer with a cell, or give up with None. Return the explanation, or [] if right."""
        grid = self.drill.position.grid
        solved = cell is not None and grid.index(cell) in self.drill.odds.safe()
        self.clock.stop()
        self.attempts.append(DrillAttempt(self.pattern, solved, self.clock.seconds))
        if solved:
            return []
        if cell is None:
            return list(self.drill.hint.steps)
        return [self._why_wrong(grid.index(cell)), *self.drill.hint.steps]

    def advance(self) -> None:
        self.drill = deal_drill(self.pattern, self._seed + len(self.attempts))
        self.clock = Clock()

    def _why_wrong(self, index: int) -> HintStep:
        odds = self.drill.odds
        risk = percent(odds.weights[index], odds.total)
        fault = "is a trap" if risk == 100 else f"could be a trap, with a risk of {risk}%"
        say = Phrasing(self.drill.position.grid)
        return say.step(f"not quite: {say.cells([index])} {fault}")
