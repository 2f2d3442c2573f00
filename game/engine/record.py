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
    """How a game began and every move since, plus the state that a replay cannot work out."""

    origin: Origin  # the board, or the seed and options that deal it
    log: Sequence[LoggedMove]  # shared with a game in progress, so that a save need not copy it
    seconds: float  # on the game's clock when the record was taken
    cursor: Cell
    assisted: bool  # the player had help, such as a hint, or could have known the layout
