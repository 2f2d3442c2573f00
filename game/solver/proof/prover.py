"""The base class of the classic prover and the hunt's prover, and the proof that they return.

A proof rests on *clues*. Each open number is a clue about its covered neighbours. The *total* is
one more clue: it counts the traps in all the covered cells, and in a hunt the treasures too. A cell
is named by its index in the board's flat array. A number has the index of its open cell, and the
total has the index TOTAL.
"""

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
    because: list[int]  # the indexes of clues that prove it, less any found to be unneeded
    steps: list[HintStep]  # its sentences, which skip the proof of any trap that is rightly marked
    pattern: Pattern  # the hardest sort of reasoning that it uses


class Prover(ABC):
    """Proves cells that the odds show to be certain.

    Of several cells with equally simple proofs, it prefers the closest to the cell `near`.
    """

    def __init__(self, position: Position, odds: Odds, near: Cell) -> None:
        self.position = position
        self.odds = odds
        self.near = near

    @abstractmethod
    def prove(self, cells: Collection[int]) -> Proof:
        """Return the simplest proof found for any one cell. The cells are all safe or all traps."""

    @abstractmethod
    def prove_best_dig(self) -> Proof:
        """Return the proof for the cell that is best to dig. Some cell must be provably safe."""

    def unmarked_if_any(self, cells: Collection[int]) -> set[int]:
        """Return those of the cells that have no mark, or all of them if each has one."""
        unmarked = set(cells) - self.position.marks
        return unmarked if unmarked else set(cells)

    def distance_key(self, index: int) -> tuple[int, int]:
        """Return a key that sorts cells by their distance from `near`, then in reading order."""
        row, col = self.position.grid.cell(index)
        near_row, near_col = self.near
        return abs(row - near_row) + abs(col - near_col), index

    def read_clues(
        self, numbers: Mapping[int, Constraint], covered: Collection[int], total: int
    ) -> dict[int, Clue]:
        """Return the clues by their index: the numbers, then the total if it is known.

        `numbers` has, for each open cell, what its covered neighbours hold and which they are.
        `total` is what all the `covered` cells hold. In a hunt these amounts are *loads*: a count
        of traps and a count of treasures, packed in one int.
        """
        clues = {at: Clue(at, load, Cells(cells)) for at, (load, cells) in numbers.items()}
        if self.position.traps_are_counted:
            clues[TOTAL] = Clue(TOTAL, total, Cells(covered))
        return clues
