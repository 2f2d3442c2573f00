# MOVED
from game.formats.board_grid import *  # noqa: F403
