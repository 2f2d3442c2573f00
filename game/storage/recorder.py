"""Writing games to the --record file, without destroying anything of value.

A *stream* is a path that must not be replaced: a pipe, a device, or a file that a shell has opened,
as with `> out`.
"""

import errno
import os
import re
import shutil
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from typing import TextIO

from game.engine.origin import Record
from game.formats.record import check_version, format_moves, format_record, is_record, read_record
from game.formats.source import STDIN, Source
from game.model.errors import InputError, printable
from game.model.progress import allow_cancel
from game.storage.catalog import SCRIPT_EXTENSION, find_file
from game.storage.files import settings_path, store_path, write_whole

_MOST_LINKS_FOLLOWED = 40


class Recorder:
    """Writes the first game of a run to the given path, and each later one to a file beside it.

    A program's game takes no time, and can be played again. So a record with time on its clock is a
    person's, and is never replaced without a copy.
    """

    def __init__(
        self, path: str, tell: Callable[[str], object], *, by_person: bool, asked: bool = True
    ) -> None:
        """The path is `asked` for by this run, or else is where an earlier run recorded a game."""
        self.path = path  # of the current game
        self._first_path = path
        self._tell = tell
        self._by_person = by_person
        self._is_unused = asked  # so the next game to be written takes the path, whatever it holds
        self._has_current_game = False
        self._is_stream = asked and _is_stream(path)

    def turn_to(self, record: Record, earlier_path: str | None) -> None:
        """Make this the current game. It keeps its earlier file, unless another has taken that."""
        self._has_current_game = False
        if self._is_unused:
            return
        if earlier_path and _can_go_on_in(earlier_path, record):
            self.path = earlier_path
        else:
            self.path = free_path(self._first_path)

    def wants(self, *, has_moves: bool, closing: bool) -> bool:
        """`closing` means that the run is ending."""
        if self._is_stream:
            return closing  # a stream cannot be rewritten, so it gets only the last game
        return has_moves or (closing and self._is_unused and not _holds_something(self.path))

    def write(self, record: Record) -> None:
        if self._by_person:  # even a game that its first dig ended
            record = record._replace(seconds=max(record.seconds, 0.001))
        text = format_record(record)
        if self._is_stream:
            _write_to_stream(self.path, text)
            return
        is_first_write = not self._has_current_game
        if is_first_write and (self._is_unused or not _can_go_on_in(self.path, record)):
            self._back_up_old_file()
        write_whole(self.path, text)
        if is_first_write and not self._is_unused:
            self._tell(f"The game is recorded in {printable(self.path)}.")
        self._is_unused = False
        self._has_current_game = True

    def finish(self) -> None:
        if self._is_unused and not self._is_stream:
            self._tell(f"No move was made, so {printable(self.path)} is left as it was.")

    def _back_up_old_file(self) -> None:
        path = self.path
        if _holds_something(path) and (self._by_person or not _is_programs_record(path)):
            backup = _first_free(f"{path}.bak", lambda number: f"{path}.bak{number}")
            copy_to_new_file(path, backup)
            self._tell(f"The old {printable(path)} is kept as {printable(backup)}.")


def free_path(path: str) -> str:
    """Return the first of NAME.EXT, NAME-2.EXT, NAME-3.EXT and so on that does not exist."""
    stem, extension = os.path.splitext(path)
    return _first_free(path, lambda number: f"{stem}-{number}{extension}")


def _first_free(path: str, numbered: Callable[[int], str]) -> str:
    others = map(numbered, count(2))
    while os.path.lexists(path):
        path = next(others)
    return path


def _holds_something(path: str) -> bool:
    return os.path.exists(path) and os.path.getsize(path) > 0


def _record_in(path: str) -> Record | None:
    try:
        with Source.open(path) as source:
            return read_record(source)
    except InputError:
        return None


def _is_programs_record(path: str) -> bool:
    record = _record_in(path)
    return record is not None and record.seconds == 0


def _can_go_on_in(path: str, record: Record) -> bool:
    """Return whether the path is free, or holds the start of this very game."""
    if not os.path.lexists(path):
        return True
    old = _record_in(path) if os.path.isfile(path) else None
    if old is None or old.origin.seed != record.origin.seed:
        return False
    # A game that was recorded before its first dig has since had another board from its seed.
    is_same_deal = old.origin.seed is not None or old.origin.board == record.origin.board
    return is_same_deal and format_moves(record.log).startswith(format_moves(old.log))


def check_record_path(path: str, board: str | None, moves: str | None) -> None:
    """Raise, before play begins, unless a record can be written to `path` and lose no file."""
    option = f"--record {printable(path)}"
    if path in ("", STDIN) or os.path.isdir(path) or path.endswith(("/", os.sep)):
        raise InputError(f"{option}: give the name of a file to write")
    if os.path.isfile(path) and (use := _other_use(path, board, moves)):
        raise InputError(f"{option} would overwrite {use}: choose another name")
    if _is_stream(path):
        return
    exists = os.path.exists(path)
    folder = os.path.dirname(os.path.realpath(path))
    if not os.path.isdir(folder):
        raise InputError(f"{option}: there is no folder {printable(folder)}")
    if not os.access(folder, os.W_OK) or (exists and not os.access(path, os.W_OK | os.R_OK)):
        raise InputError(f"{option}: you may not write there")
    if exists:
        with Source.open(path) as source:
            source.lenient = True  # it need not be text
            if is_record(source):
                check_version(source)


def _other_use(path: str, board: str | None, moves: str | None) -> str | None:
    uses = {store_path() + suffix: "your saved games" for suffix in ("", "-journal", "-wal")}
    uses[settings_path()] = "your settings"
    if board:
        uses[find_file(board)] = "the --board file"
    if moves:
        uses[find_file(moves, SCRIPT_EXTENSION)] = "the --moves file"
    for file, use in uses.items():
        if os.path.exists(file) and os.path.samefile(file, path):
            return use
    return "the file on standard input" if _is_open_as(path, sys.stdin) else None


def copy_to_new_file(path: str, new_path: str) -> None:
    with open(path, "rb") as original, open(new_path, "xb") as copy:
        with suppress(OSError):  # some file systems do not store permissions
            shutil.copymode(path, new_path)
        shutil.copyfileobj(original, copy)
        copy.flush()
        os.fsync(copy.fileno())


def _is_open_as(path: str, open_file: TextIO | None) -> bool:
    if open_file is None:
        return False
    try:
        return os.path.samestat(os.stat(path), os.fstat(open_file.fileno()))
    except (OSError, ValueError):
        return False


def _is_stream(path: str) -> bool:
    if not os.path.exists(path):
        return False
    return not os.path.isfile(path) or bool(_own_output(path)) or _leads_to_descriptor(path)


def _own_output(path: str) -> TextIO | None:
    return next((output for output in (sys.stdout, sys.stderr) if _is_open_as(path, output)), None)


def _leads_to_descriptor(path: str) -> bool:
    """Return whether the path is like /dev/fd/3, or is a link that leads through such a path."""
    for _ in range(_MOST_LINKS_FOLLOWED):
        folder = os.path.realpath(os.path.dirname(path))
        if re.fullmatch("/dev/fd|/proc/.+/fd", folder):
            return True
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return False


def _write_to_stream(path: str, text: str) -> None:
    own_output = _own_output(path)
    if own_output:
        own_output.write(text)
        return
    # Never block: `_when_ready` waits instead, and can be interrupted. Windows has no O_NONBLOCK.
    flags = os.O_WRONLY | os.O_APPEND | getattr(os, "O_NONBLOCK", 0)
    descriptor = _when_ready(path, partial(os.open, path, flags))
    try:
        unwritten = text.encode()
        while unwritten:
            written = _when_ready(path, partial(os.write, descriptor, unwritten))
            unwritten = unwritten[written:]
    finally:
        os.close(descriptor)


def _when_ready(path: str, operation: Callable[[], int]) -> int:
    """Return the operation's result, trying again while the pipe is full or has no reader."""
    while True:
        try:
            return operation()
        except OSError as error:
            is_full = isinstance(error, BlockingIOError)
            has_no_reader = error.errno == errno.ENXIO and stat.S_ISFIFO(os.stat(path).st_mode)
            if not is_full and not has_no_reader:
                raise OSError(error.errno, error.strerror, path) from None
        allow_cancel()
        time.sleep(0.01)
