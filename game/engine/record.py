"""Records: games as plain data, to be saved, written to a file, reviewed or replayed."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.origin import Origin
from game.model.grid import Cell
from game.model.move import Move


class LoggedMove(NamedTuple):
    """A move, and when it was played."""

    move: Move
    seconds: float  # on the game's clock


class Record(NamedTuple):
    """A game's origin and moves, with its clock, cursor and assistance as they last stood."""

    origin: Origin
    log: Sequence[LoggedMove]  # a live game's own list, so that a save need not copy it
    seconds: float
    cursor: Cell
    assisted: bool
