"""The store, as the commands that only read it see it."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from game.model.errors import InputError
from game.storage.database import Database, NewerStore
from game.storage.folder import store_path


@contextmanager
def open_store() -> Iterator[Database]:
    with closing(Database(store_path(), lambda notice: print(notice, file=sys.stderr))) as database:
        try:
            yield database
        except NewerStore as error:
            raise InputError(str(error)) from None
