"""Proofs in line mode, the game played by typed lines. Each 'hint' says one more sentence."""

from collections.abc import Sequence

from game.model.position import Position
from game.model.words import counted
from game.solver.hint import Hint, nudge
from game.solver.proof.sentences import HintStep


class SpokenProof:
    """The steps of a proof that are still to be heard. `closing` is said after the last."""

    def __init__(self, steps: Sequence[HintStep] = (), closing: str = "") -> None:
        self._steps = list(steps)
        self._closing = closing

    @property
    def has_more(self) -> bool:
        return bool(self._steps)

    def next_step(self) -> str:
        """Remove the next step and return its text, with how many are left or else the closing."""
        step = self._steps.pop(0)
        if self._steps:
            return f"{step.text} Type 'hint' for more ({counted(len(self._steps), 'step')})."
        return f"{step.text} {self._closing}".strip()


def begin_hint(position: Position, hint: Hint) -> tuple[str, SpokenProof]:
    """Return what to say first of a hint, and the steps that are left to say.

    A proof of several steps begins with a nudge, which only says where to look. Any other hint is
    said all at once.
    """
    where_to_look = nudge(position, hint)
    if where_to_look is None or len(hint.steps) == 1:
        return hint.text, SpokenProof()
    proof = SpokenProof([where_to_look, *hint.steps], closing=f"Type '{hint.move}'.")
    return proof.next_step(), proof
