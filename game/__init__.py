"""Trapsweeper: dig up the treasures without stepping on a trap.

The names in ``__all__`` are the public API, described in docs/scripting.md.
Everything else in this package may change.
"""

# This file must still parse on an old Python, to be able to say so.
import sys

if sys.version_info < (3, 10):  # noqa: UP036
    sys.stderr.write(
        "Trapsweeper needs Python 3.10 or newer; this is " + sys.version.split()[0] + ". "
        "Get one from https://www.python.org/downloads/ or, on a Mac, with 'brew install python'.\n"
    )
    sys.exit(1)

from game.api import Game, analyse, check, deal_board, load_board, parse_board
from game.model.board import Board
from game.model.errors import InputError

__version__ = "1.1.0"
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
