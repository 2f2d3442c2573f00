# MOVED
from game.storage.files import *  # noqa: F403
