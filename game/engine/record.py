"""A game as a value: what is saved, written to a file, reviewed and replayed."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.origin import Origin
from game.model.grid import Cell
from game.model.move import Move


class LoggedMove(NamedTuple):
    move: Move
    seconds: float  # the clock's reading


class Record(NamedTuple):
    origin: Origin
    log: Sequence[LoggedMove]  # a live game's own list, so that a save need not copy it
    seconds: float
    cursor: Cell
    assisted: bool
