"""Events: what the game reports back for each move."""

from collections.abc import Sequence
from typing import NamedTuple

from game.model.move import Move
from game.model.words import TextEnum


class Result(TextEnum):
    """What a move did. The values appear in JSON."""

    OPENED = "opened"
    TREASURE = "treasure"
    TRAP = "trap"
    MARKED = "marked"
    UNMARKED = "unmarked"
    NOTED = "noted"  # a pencil note was put on a cell, or taken off
    MOVED = "moved"  # the cursor moved
    UNDONE = "undone"
    REDONE = "redone"
    ANSWERED = "answered"  # the move was hint, odds, help or quit, so it only gets a message
    RESIGNED = "resigned"
    IGNORED = "ignored"


_NO_CHANGE = frozenset((Result.NOTED, Result.MOVED, Result.ANSWERED, Result.IGNORED))


class Event(NamedTuple):
    """A move, its result, and the message that tells the player."""

    move: Move
    result: Result
    message: str
    dug: Sequence[int] = ()  # the index of every cell that the move uncovered

    @property
    def changed_board(self) -> bool:
        """Whether the move changed the cells, the marks or the status. A note does not count."""
        return self.result not in _NO_CHANGE
