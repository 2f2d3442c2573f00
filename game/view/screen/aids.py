# MOVED
from game.view.screen.tiles import *  # noqa: F403
