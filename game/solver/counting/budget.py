"""A limit on work, counted in steps so that every machine gives the same answer."""


class OverBudget(Exception):
    """The work would take more steps than were allowed."""


class Budget:
    def __init__(self, steps: int) -> None:
        self.steps = steps

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OverBudget
