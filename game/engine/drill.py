"""Small fresh positions that turn on one pattern, and a run of them."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.clock import Clock
from game.engine.draws import SeededDraws
from game.model import digging
from game.model.board import IS_TRAP, Board
from game.model.grid import Cell
from game.model.position import FaceKind, Position
from game.model.setup import Grade
from game.model.words import percent
from game.solver.grading.cellsets import cell_sets
from game.solver.grading.classic import ClassicGrader, two_numbers
from game.solver.hint import Hint, proved_hint
from game.solver.odds import Odds, find_odds
from game.solver.one_clue import OneClueSolver
from game.solver.proof.patterns import Pattern, pattern_of
from game.solver.proof.sentences import HintStep, Phrasing
from game.solver.proof.steps import Cells, Clue, two_clue_steps

_FEWEST_COVERED = 5

# What each pattern is looked for in: x is a trap, o is clear, and each ? is a trap by this
# chance in a hundred. Play starts in the top row. The rarer shapes have their wall planted.
_OPEN_GROUND = ("?ooo??", "?ooo??", "??????", "??????", "??????")
_SEARCHES = {
    Pattern.ONE_TWO: (("?ooo?", "?ooo?", "oxox?", "?????", "?????"), 45),
    Pattern.ONE_TWO_ONE: (("?ooooo?", "?ooooo?", "?oxoxo?", "???????"), 45),
    Pattern.ONE_TWO_TWO_ONE: (("?oooooo?", "?oooooo?", "?ooxxoo?", "????????"), 45),
    Pattern.PAIR: (_OPEN_GROUND, 68),
    Pattern.CHAIN: (_OPEN_GROUND, 45),
    Pattern.COUNT: (("oooo", "oooo", "????", "????"), 50),
}
_USUAL_SEARCH = (_OPEN_GROUND, 28)
_START_COLUMN = 2
_ONE_CLUE = (Pattern.SATISFIED, Pattern.FULL)
_BEYOND_PAIRS = (Pattern.CHAIN, Pattern.COUNT)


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
    draws = SeededDraws(seed * len(Pattern) + pattern.difficulty)
    while True:
        position = _stuck_position(
            _random_board(draws, *_SEARCHES.get(pattern, _USUAL_SEARCH)), pattern
        )
        if position and _offers_nothing_easier(position, pattern):
            odds = find_odds(position)
            if odds.safe() and len(odds.safe()) < len(odds.weights) - len(position.marks):
                hint = proved_hint(position, odds, (0, 0))
                if hint.pattern is pattern:
                    return Drill(pattern, position, odds, hint)


def _random_board(draws: SeededDraws, template: Sequence[str], density: int) -> Board:
    """The template, with more ground around it, and turned any of the eight ways."""
    left, right = "?" * draws.below(2), "?" * draws.below(2)
    rows = [*template[: draws.below(2)], *template, *template[len(template) - draws.below(2) :]]
    density -= draws.below(density // 3)

    def fill(symbol: str) -> str:
        return symbol if symbol != "?" else "x" if draws.below(100) < density else "o"

    layout = ["".join(map(fill, left + row + right)) for row in rows]
    start = (0, _START_COLUMN + len(left))
    if draws.below(2):
        layout, start = [row[::-1] for row in layout], (start[0], len(layout[0]) - 1 - start[1])
    if draws.below(2):
        layout, start = layout[::-1], (len(layout) - 1 - start[0], start[1])
    if draws.below(2):
        layout, start = list(map("".join, zip(*layout, strict=True))), (start[1], start[0])
    return Board.from_layout(layout, start)


def _stuck_position(board: Board, pattern: Pattern) -> Position | None:
    """The board, played as far as logic easier than the pattern goes."""
    assert board.start is not None
    sets = cell_sets(board.grid)
    traps = sets.from_flags(board.contents.translate(IS_TRAP))
    clearing = ClassicGrader(sets, traps, board.grid.index(board.start))
    if pattern not in _ONE_CLUE:
        clearing.run(Grade.EASY)
    if (
        clearing.safe_left | clearing.traps_left
    ).bit_count() < _FEWEST_COVERED or not clearing.safe_left:
        return None
    numbers = clearing.safe ^ clearing.safe_left
    has_pair = two_numbers(sets, numbers, clearing.safe_left, clearing.traps_left)
    if pattern not in _ONE_CLUE and bool(has_pair) == (pattern in _BEYOND_PAIRS):
        return None
    position = Position(board.grid, board.traps, 0)
    digging.dig(position, board, sets.members(numbers))
    for index in OneClueSolver(position, rounds=1).traps if pattern is not Pattern.FULL else ():
        digging.toggle_mark(position, index)
    return position


def _offers_nothing_easier(position: Position, pattern: Pattern) -> bool:
    if pattern in (*_ONE_CLUE, *_BEYOND_PAIRS):
        return True
    rules = OneClueSolver(position).constraints()
    clues = {at: Clue(at, need, Cells(cells)) for at, (need, cells) in rules.items()}
    steps = two_clue_steps(list(clues.values()))
    offered = [pattern_of(step, clues, position.grid.stride).difficulty for step in steps]
    return bool(offered) and min(offered) == pattern.difficulty


class DrillRun:
    """An endless run of drills. Each is answered by digging a cell; marks are free."""

    def __init__(self, pattern: Pattern, seed: int) -> None:
        self.pattern = pattern
        self.attempts: list[DrillAttempt] = []
        self.clock = Clock()
        self._seed = seed
        self.drill = deal_drill(pattern, seed)

    @property
    def solved(self) -> int:
        return sum(attempt.solved for attempt in self.attempts)

    @property
    def mean_seconds(self) -> float:
        return sum(attempt.seconds for attempt in self.attempts) / (len(self.attempts) or 1)

    def is_answer(self, cell: Cell) -> bool:
        return self.drill.position.face_at(cell).kind is FaceKind.COVERED

    def toggle_mark(self, cell: Cell) -> None:
        position = self.drill.position
        if (index := position.grid.index(cell)) in self.drill.odds.weights:
            digging.toggle_mark(position, index)

    def answer(self, cell: Cell | None) -> list[HintStep]:
        """Dig a cell, or with None give up. Returns what there is to learn: nothing, if right."""
        position, odds = self.drill.position, self.drill.odds
        index = position.grid.index(cell) if cell else None
        solved = index is not None and not odds.weights[index]
        self.clock.run(False)
        self.attempts.append(DrillAttempt(self.pattern, solved, self.clock.seconds))
        if solved:
            return []
        say, slips = Phrasing(position.grid), []
        if index is not None:
            risk = percent(odds.weights[index], odds.total)
            fault = "is a trap" if risk == 100 else f"could be a trap, with a risk of {risk}%"
            slips.append(say.step(f"not quite: {say.cells([index])} {fault}"))
        return [*slips, *self.drill.hint.steps]

    def advance(self) -> None:
        self.drill = deal_drill(self.pattern, self._seed + len(self.attempts))
        self.clock = Clock()
