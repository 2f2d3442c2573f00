# MOVED
from game.formats.board.foreign import *  # noqa: F403
