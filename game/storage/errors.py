# MOVED
from game.model.errors import *  # noqa: F403
