"""Counting the layouts that fit some constraints, within a budget. Read fronts.py first.

Here a cell is only an int, with no neighbours. The dealers count too, so changing what any work is
charged can change a seed's board.
"""

from game.model.progress import allow_cancel


class OverBudget(Exception):
    """The work would take more steps than were allowed."""


class Budget:
    def __init__(self, steps: int) -> None:
        allow_cancel()  # slow reasoning makes many budgets, so it can be cancelled promptly
        self.steps = steps  # how many are left

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OverBudget
