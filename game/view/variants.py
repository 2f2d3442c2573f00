# MOVED
from game.view.figures import *  # noqa: F403
