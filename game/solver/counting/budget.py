"""A limit on work, counted in steps so that every machine gives the same answer."""

from game.model.progress import checkpoint


class OverBudget(Exception):
    """The work would take more steps than were allowed."""


class Budget:
    def __init__(self, steps: int) -> None:
        checkpoint()  # since all long reasoning is made of pieces that have a budget
        self.steps = steps

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OverBudget
