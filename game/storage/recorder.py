"""Writing the games of a run to the --record file, without destroying anything."""

import os
from collections.abc import Callable, Iterator
from itertools import count

from game.engine.record import Record
from game.formats.record import format_record, read_record
from game.formats.source import Source
from game.model.errors import InputError, printable
from game.storage.files import is_stream, keep_copy, write_to_stream, write_whole


class Recorder:
    """The first game goes to the path given. Later ones go beside it, so that none is lost."""

    def __init__(self, path: str, tell: Callable[[str], object], *, by_person: bool) -> None:
        self._first_path = self._path = path
        self._tell = tell
        self._by_person = by_person  # who, unlike a script, cannot play the old game again
        self._has_written = False
        self._is_stream = is_stream(path)

    def wants(self, has_moves: bool, closing: bool) -> bool:
        if self._is_stream:  # which cannot be written again, so it gets only the last game
            return closing
        return has_moves or (closing and not self._has_written and not self._is_taken())

    def write(self, record: Record, *, again: bool) -> None:
        """`again` says that this is the game written last, which has gone on since."""
        text = format_record(record)
        if self._is_stream:
            write_to_stream(self._path, text)
            return
        is_another = self._has_written and not again
        path = free_path(self._first_path) if is_another else self._path
        if not self._has_written and self._is_taken() and self._is_precious():
            copy = keep_copy(path, _first_free(_backup_names(path)))
            self._tell(f"The old {printable(path)} is kept as {printable(copy)}.")
        write_whole(path, text)
        self._path, self._has_written = path, True
        if is_another:
            self._tell(f"This run's earlier record is kept: the next is in {printable(path)}.")

    def finish(self) -> None:
        if not (self._has_written or self._is_stream):
            self._tell(f"No move was made, so {printable(self._path)} is left as it was.")

    def _is_taken(self) -> bool:
        return os.path.exists(self._path) and os.path.getsize(self._path) > 0

    def _is_precious(self) -> bool:
        try:
            with Source.open(self._path) as source:
                read_record(source)
        except InputError:
            return True
        return self._by_person


def free_path(path: str) -> str:
    """The path itself if nothing is there, or else the first free one of NAME-2.EXT and so on."""
    stem, extension = os.path.splitext(path)
    return _first_free(f"{stem}-{number}{extension}" if number > 1 else path for number in count(1))


def _backup_names(path: str) -> Iterator[str]:
    return (f"{path}.bak{number if number > 1 else ''}" for number in count(1))


def _first_free(paths: Iterator[str]) -> str:
    return next(path for path in paths if not os.path.lexists(path))
