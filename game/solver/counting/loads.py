# MOVED
from game.solver.counting.fronts import *  # noqa: F403
