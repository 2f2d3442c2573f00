# MOVED
from game.formats.any_board import *  # noqa: F403
