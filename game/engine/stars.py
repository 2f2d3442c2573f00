# MOVED
from game.engine.review import *  # noqa: F403
