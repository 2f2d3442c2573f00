"""A limit on the solver's work.

Work is counted in steps, not seconds, so that every machine gives the same answer. Dealing
a board runs the solver too, so changing how many steps any work is charged can change the board
that a seed gives.
"""

from game.model.progress import allow_cancel


class OverBudget(Exception):
    """The work would take more steps than were allowed."""


class Budget:
    """The steps that a piece of work may still take."""

    def __init__(self, steps: int) -> None:
        # Slow reasoning makes many budgets, so checking here lets the user cancel it promptly.
        allow_cancel()  # raises if the user has cancelled
        self.steps = steps  # how many are left

    def spend(self, steps: int) -> None:
        """Take steps from the budget. Raise OverBudget if it had fewer than that."""
        self.steps -= steps
        if self.steps < 0:
            raise OverBudget
