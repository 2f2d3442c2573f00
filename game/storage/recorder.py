"""Writing the games of a run to the --record file."""

import os
from collections.abc import Callable

from game.engine.record import Record
from game.formats.record import format_record
from game.model.errors import printable
from game.storage.files import is_stream, write_whole


class Recorder:
    """The first game goes to the path given. Later ones go beside it, so that none is lost."""

    def __init__(self, path: str, tell: Callable[[str], object]) -> None:
        self._first_path = self._path = path
        self._tell = tell
        self._has_written = False
        # A pipe or a device cannot be written again, so it gets only the last game, at the end.
        self._rewritable = not is_stream(path)

    def wants(self, has_moves: bool, closing: bool) -> bool:
        if closing:
            return has_moves or not self._has_written
        return has_moves and self._rewritable

    def write(self, record: Record, *, again: bool) -> None:
        """`again` says that this is the game written last, which has gone on since."""
        is_another = self._has_written and not again
        path = self._free_path() if is_another else self._path
        write_whole(path, format_record(record))
        self._path, self._has_written = path, True
        if is_another:
            self._tell(f"This run's earlier record is kept: the next is in {printable(path)}.")

    def _free_path(self) -> str:
        stem, extension = os.path.splitext(self._first_path)
        number = 2
        while os.path.lexists(path := f"{stem}-{number}{extension}"):
            number += 1
        return path
