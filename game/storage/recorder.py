"""Writing games to the --record file, without destroying anything of value.

A *record* is a whole game as text, from which it can be replayed. A *run* is one run of the
program, which may play several games. A *stream* is a path that can only be appended to, such as
a pipe or /dev/stdout.
"""

import os
from collections.abc import Callable

from game.engine.origin import Record
from game.formats.record import format_record, read_record
from game.formats.source import Source
from game.model.errors import InputError, printable
from game.storage.files import copy_to_new_file, is_stream, write_to_stream, write_whole


class Recorder:
    """Writes the first game of a run to the given path, and each later one to a file beside it.

    `tell` is called with each message for the player.
    """

    def __init__(self, path: str, tell: Callable[[str], object], *, by_person: bool) -> None:
        self._first_path = path
        self._latest_path = path
        self._tell = tell
        self._by_person = by_person  # a person is playing, and not a script
        self._has_written = False
        self._is_stream = is_stream(path)

    def wants(self, *, has_moves: bool, closing: bool) -> bool:
        """Return whether a game should be written now. `closing` means that the run is ending."""
        if self._is_stream:
            return closing  # a stream cannot be rewritten, so it gets only the last game
        if has_moves:
            return True
        # A game with no move is written only if the run ends with nothing else written, and only
        # to a file that is missing or empty.
        return closing and not self._has_written and not self._holds_something()

    def write(self, record: Record, *, again: bool) -> None:
        """Write a game. The first write may back up what the file already holds.

        `again` means that this is the same game as in the last call, so its file is rewritten.
        """
        text = format_record(record)
        if self._is_stream:
            write_to_stream(self._first_path, text)
        elif not self._has_written:
            self._back_up_old_file()
            write_whole(self._first_path, text)
            self._has_written = True
        elif again:
            write_whole(self._latest_path, text)
        else:
            path = free_path(self._first_path)
            write_whole(path, text)
            self._latest_path = path
            self._tell(f"This run's earlier record is kept: the next is in {printable(path)}.")

    def finish(self) -> None:
        """At the end of the run, tell the player if the file was never written."""
        if not self._has_written and not self._is_stream:
            self._tell(f"No move was made, so {printable(self._first_path)} is left as it was.")

    def _back_up_old_file(self) -> None:
        """Keep a copy of what is at the path, unless it is a record and a script is playing."""
        if not self._holds_something():
            return
        if not self._by_person and self._holds_record():
            return  # a script's record can be made again, by running the script
        path = self._first_path
        backup = _free_backup_path(path)
        copy_to_new_file(path, backup)
        self._tell(f"The old {printable(path)} is kept as {printable(backup)}.")

    def _holds_something(self) -> bool:
        return os.path.exists(self._first_path) and os.path.getsize(self._first_path) > 0

    def _holds_record(self) -> bool:
        try:
            with Source.open(self._first_path) as source:
                read_record(source)
        except InputError:
            return False
        return True


def free_path(path: str) -> str:
    """Return the first of NAME.EXT, NAME-2.EXT, NAME-3.EXT and so on that does not exist."""
    stem, extension = os.path.splitext(path)
    return _first_free(path, lambda count: f"{stem}-{count}{extension}")


def _free_backup_path(path: str) -> str:
    """Return the first of PATH.bak, PATH.bak2, PATH.bak3 and so on that does not exist."""
    return _first_free(f"{path}.bak", lambda count: f"{path}.bak{count}")


def _first_free(first: str, numbered: Callable[[int], str]) -> str:
    """Return the first of `first`, `numbered(2)`, `numbered(3)` and so on that does not exist."""
    path = first
    count = 1
    while os.path.lexists(path):
        count += 1
        path = numbered(count)
    return path
