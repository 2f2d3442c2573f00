"""What comes of a move."""

from collections.abc import Sequence
from typing import NamedTuple

from game.model.move import Move
from game.model.words import TextEnum


class Result(TextEnum):
    OPENED = "opened"
    TREASURE = "treasure"
    TRAP = "trap"
    MARKED = "marked"
    UNMARKED = "unmarked"
    NOTED = "noted"
    MOVED = "moved"
    UNDONE = "undone"
    REDONE = "redone"
    ANSWERED = "answered"
    RESIGNED = "resigned"
    IGNORED = "ignored"


_NO_CHANGE = frozenset((Result.NOTED, Result.MOVED, Result.ANSWERED, Result.IGNORED))


class Event(NamedTuple):
    move: Move
    result: Result
    message: str
    dug: Sequence[int] = ()

    @property
    def changed_board(self) -> bool:
        return self.result not in _NO_CHANGE
