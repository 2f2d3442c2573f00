"""The store, for the commands that only read it."""

import sys
from contextlib import closing

from game.storage.store import Store


def open_store() -> closing[Store]:
    return closing(Store(lambda notice: print(notice, file=sys.stderr)))
