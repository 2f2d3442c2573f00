# MOVED
from game.view.screen.frame import *  # noqa: F403
