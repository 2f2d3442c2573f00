# MOVED
from game.engine.event import *  # noqa: F403
