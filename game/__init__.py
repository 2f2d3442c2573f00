"""Trapsweeper: dig up the treasures without stepping on a trap.

The public API is the names in ``__all__``, the types in `game.dicts` (both described in
docs/scripting.md) and the environment in `game.gym`. Everything else in this package may change.
"""

# This file uses no new syntax, so that an old Python gets as far as the message below.
import sys

if sys.version_info < (3, 10):  # noqa: UP036
    sys.stderr.write(
        "Trapsweeper needs Python 3.10 or newer; this is " + sys.version.split()[0] + ". "
        "Get one from https://www.python.org/downloads/ or, on a Mac, with 'brew install python'.\n"
    )
    sys.exit(1)

from importlib import import_module
from typing import TYPE_CHECKING

from game.model.board import Board
from game.model.errors import InputError

if TYPE_CHECKING:
    from game.api import Game, analyse, check, deal_board, load_board, parse_board
else:

    def __getattr__(name):
        """Import the API only when one of its names is used, so that the game starts sooner."""
        if name in __all__:
            return getattr(import_module("game.api"), name)
        raise AttributeError("module 'game' has no attribute " + repr(name))

    def __dir__():
        return sorted(set(globals()) | set(__all__))


__version__ = "1.3.0"
__all__ = [
    "Board",
    "Game",
    "InputError",
    "analyse",
    "check",
    "deal_board",
    "load_board",
    "parse_board",
]
