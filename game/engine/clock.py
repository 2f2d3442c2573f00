# MOVED
from game.engine.session import *  # noqa: F403
