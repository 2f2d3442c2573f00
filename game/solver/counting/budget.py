# MOVED
from game.solver.counting import *  # noqa: F403
