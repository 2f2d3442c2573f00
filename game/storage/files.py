"""Writing files, pipes and devices so that nothing in them is lost."""

import errno
import os
import re
import stat
import sys
import time
from contextlib import suppress
from typing import TextIO

from game.model.progress import checkpoint

_DESCRIPTOR_FOLDER = re.compile(r"/dev/fd|/proc/.+/fd")
_MOST_LINKS = 40
_CHUNK = 1 << 16


def write_whole(path: str, text: str) -> None:
    """Afterwards the file holds either all of the text or what it held before."""
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".trapsweeper-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "x", encoding="utf-8", newline="\n") as stream:
            stream.write(text)
            stream.flush()
            os.fsync(stream.fileno())
        _copy_mode(target, draft)
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    finally:
        with suppress(OSError):
            os.remove(draft)


def keep_copy(path: str, copy: str) -> str:
    """Copy a file to a name that must be free."""
    with open(path, "rb") as original, open(copy, "xb") as stream:
        _copy_mode(path, copy)
        while chunk := original.read(_CHUNK):
            stream.write(chunk)
        stream.flush()
        os.fsync(stream.fileno())
    return copy


def _copy_mode(model: str, path: str) -> None:
    with suppress(OSError):
        os.chmod(path, stat.S_IMODE(os.stat(model).st_mode))


def is_open_as(path: str, stream: TextIO | None) -> bool:
    try:
        return stream is not None and os.path.samestat(os.stat(path), os.fstat(stream.fileno()))
    except (OSError, ValueError):
        return False


def _own_output(path: str) -> TextIO | None:
    return next((stream for stream in (sys.stdout, sys.stderr) if is_open_as(path, stream)), None)


def is_stream(path: str) -> bool:
    """A pipe, a device, or a file that a shell has opened for us: written to, never replaced."""
    if not os.path.exists(path):
        return False
    if not os.path.isfile(path) or _own_output(path):
        return True
    for _ in range(_MOST_LINKS):
        folder = os.path.realpath(os.path.dirname(path))
        if _DESCRIPTOR_FOLDER.fullmatch(folder):
            return True
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return False


def write_to_stream(path: str, text: str) -> None:
    """A pipe may have no reader yet, or a slow one, so this waits where it can be stopped."""
    if own := _own_output(path):
        own.write(text)
        return
    flags = os.O_WRONLY | os.O_APPEND | getattr(os, "O_NONBLOCK", 0)
    descriptor, data = None, text.encode()
    try:
        while data:
            try:
                descriptor = os.open(path, flags) if descriptor is None else descriptor
                data = data[os.write(descriptor, data) :]
            except OSError as error:
                no_reader = error.errno == errno.ENXIO and stat.S_ISFIFO(os.stat(path).st_mode)
                if not (no_reader or isinstance(error, BlockingIOError)):
                    raise OSError(error.errno, error.strerror, path) from None
                checkpoint()
                time.sleep(0.01)
    finally:
        if descriptor is not None:
            os.close(descriptor)
