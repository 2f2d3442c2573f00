# MOVED
from game.controller.lines.dialogue import *  # noqa: F403
