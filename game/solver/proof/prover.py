"""What the provers for the two sets of rules have in common, and the proof that they return."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from typing import NamedTuple

from game.model.grid import Cell
from game.model.position import Position
from game.solver.counting.fronts import Constraint
from game.solver.odds import Odds
from game.solver.proof.patterns import Pattern
from game.solver.proof.sentences import HintStep
from game.solver.proof.steps import TOTAL, Cells, Clue


class Proof(NamedTuple):
    cell: int  # the index of the cell that is proved
    because: list[int]  # the indexes of clues that prove it, none spare, perhaps with TOTAL
    steps: list[HintStep]  # a provable trap that the player has marked is cited, not argued
    pattern: Pattern  # that of the hardest step


class Prover(ABC):
    """Proves cells that the odds show to be certain. Of equal proofs, the nearest cell's wins."""

    def __init__(self, position: Position, odds: Odds, near: Cell) -> None:
        self.position = position
        self.odds = odds
        self.near = near

    @abstractmethod
    def prove(self, cells: Collection[int]) -> Proof:
        """Return the simplest proof for any of some cells, which are all safe or all traps."""

    @abstractmethod
    def prove_best_dig(self) -> Proof:
        """Return the proof for the cell that is best to dig. Some cell must be provably safe."""

    def unmarked_if_any(self, cells: Collection[int]) -> set[int]:
        """Return those of the cells that have no mark, or all of them if each has one."""
        unmarked = set(cells) - self.position.marks
        return unmarked if unmarked else set(cells)

    def distance(self, index: int) -> tuple[int, int]:
        """Return a key that sorts cells by how near they are, and then in reading order."""
        row, col = self.position.grid.cell(index)
        near_row, near_col = self.near
        return abs(row - near_row) + abs(col - near_col), index

    def read_clues(
        self, numbers: Mapping[int, Constraint], covered: Collection[int], total: int
    ) -> dict[int, Clue]:
        """Return the clues by their index: the numbers, and last the total if it is known."""
        clues = {at: Clue(at, need, Cells(cells)) for at, (need, cells) in numbers.items()}
        if self.position.traps_are_counted:
            clues[TOTAL] = Clue(TOTAL, total, Cells(covered))
        return clues
