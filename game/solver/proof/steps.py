# MOVED
from game.solver.proof.clues import *  # noqa: F403
