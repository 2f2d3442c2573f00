"""A limit on the solver's work.

Work is counted in steps, not seconds, so that every machine gives the same answer. Dealing
a board runs the solver too, so a change to what any work costs can change the board that a seed
gives.
"""

from game.model.progress import allow_cancel


class OverBudget(Exception):
    """The work would take more steps than were allowed."""


class Budget:
    """The steps that a piece of work may still take."""

    def __init__(self, steps: int) -> None:
        # Slow reasoning makes many budgets, so this is a good moment to let the user cancel it.
        allow_cancel()  # raises if the user has done so
        self.steps = steps  # that are left

    def spend(self, steps: int) -> None:
        """Take steps from the budget. Raise OverBudget if it had fewer than that."""
        self.steps -= steps
        if self.steps < 0:
            raise OverBudget
