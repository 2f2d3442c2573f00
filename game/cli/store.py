"""Opening the store (the database of games and scores), for the commands that only read it."""

import sys
from contextlib import closing

from game.storage.store import Store


def open_store() -> closing[Store]:
    """Return the store, for use in a `with` block. Its notices go to stderr."""
    return closing(Store(lambda notice: print(notice, file=sys.stderr)))
