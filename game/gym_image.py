# MOVED
from game.gym import *  # noqa: F403
