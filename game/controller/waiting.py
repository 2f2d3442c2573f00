# MOVED
from game.controller.interrupts import *  # noqa: F403
