# MOVED
from game.formats.board_code import *  # noqa: F403
