# MOVED
from game.cli.modes.script import *  # noqa: F403
