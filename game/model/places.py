# MOVED
from game.model.digging import *  # noqa: F403
