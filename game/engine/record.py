# MOVED
from game.engine.origin import *  # noqa: F403
