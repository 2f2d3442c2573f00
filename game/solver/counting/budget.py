"""A limit on the solver's work.

Work is counted in steps, not seconds, so that every machine gives the same answer. The dealer's
graders have budgets too, so a change to what they are charged can change the board of a seed.
"""

from game.model.progress import checkpoint


class OverBudget(Exception):
    """The work would take more steps than were allowed."""


class Budget:
    """The steps that a piece of work may still take."""

    def __init__(self, steps: int) -> None:
        # Slow reasoning makes many budgets, so this is a good moment to let the user cancel it.
        checkpoint()
        self.steps = steps

    def spend(self, steps: int) -> None:
        """Take steps from the budget. Raise OverBudget if it had fewer than that."""
        self.steps -= steps
        if self.steps < 0:
            raise OverBudget
