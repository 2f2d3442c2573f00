# MOVED
from game.solver.counting.layout_counter import *  # noqa: F403
