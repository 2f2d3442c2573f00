"""The store, for the commands that only read it."""

from __future__ import annotations

import sys
from contextlib import closing

from game.storage.database import Database
from game.storage.folder import store_path


def open_store() -> closing[Database]:
    return closing(Database(store_path(), lambda notice: print(notice, file=sys.stderr)))
