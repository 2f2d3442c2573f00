# MOVED
from game.cli.main import *  # noqa: F403
