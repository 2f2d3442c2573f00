# MOVED
from game.controller.screens.base import *  # noqa: F403
