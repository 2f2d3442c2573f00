"""Writing safely to files and to *streams*: paths that must not be replaced, such as a pipe."""

import errno
import os
import re
import shutil
import stat
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TextIO

from game.model.progress import allow_cancel

_MOST_LINKS_FOLLOWED = 40


def write_whole(path: str, text: str) -> None:
    """Replace a file's contents. If this fails or is cut short, the file is as it was."""
    target = os.path.realpath(path)
    try:
        # The text goes to a draft, which then replaces the target. The draft is an ordinary file
        # in a temporary folder, since only its owner could read a file that `tempfile` made. The
        # folder is beside the target, since a rename cannot cross file systems.
        with tempfile.TemporaryDirectory(
            prefix=".trapsweeper-", dir=os.path.dirname(target), ignore_cleanup_errors=True
        ) as folder:
            draft = os.path.join(folder, "draft")
            with open(draft, "x", encoding="utf-8", newline="\n") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):  # the target may be new, or its file system may have no modes
                shutil.copymode(target, draft)
            os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None  # name the path, not the draft


def copy_to_new_file(path: str, new_path: str) -> None:
    """Copy a file and its permissions, and wait for the disk. Fail if `new_path` exists."""
    with open(path, "rb") as original, open(new_path, "xb") as copy:
        with suppress(OSError):  # some file systems do not store permissions
            shutil.copymode(path, new_path)
        shutil.copyfileobj(original, copy)
        copy.flush()
        os.fsync(copy.fileno())


def is_open_as(path: str, open_file: TextIO | None) -> bool:
    if open_file is None:
        return False
    try:
        return os.path.samestat(os.stat(path), os.fstat(open_file.fileno()))
    except (OSError, ValueError):
        return False


def is_stream(path: str) -> bool:
    """Only a regular file may be replaced, and not one that a shell opened, as with `> out`."""
    if not os.path.exists(path):
        return False
    return not os.path.isfile(path) or bool(_own_output(path)) or _leads_to_descriptor(path)


def _own_output(path: str) -> TextIO | None:
    return next((output for output in (sys.stdout, sys.stderr) if is_open_as(path, output)), None)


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


def write_to_stream(path: str, text: str) -> None:
    """Append text to a stream. The user can interrupt the wait for a pipe's reader."""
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
