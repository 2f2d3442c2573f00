"""Writing a file so that it holds either all of the text or what it held before."""

from __future__ import annotations

import os
import stat
from contextlib import suppress


def is_stream(path: str) -> bool:
    """A pipe or a device, which can be written to but never replaced."""
    return os.path.exists(path) and not os.path.isfile(path)


def write_whole(path: str, text: str) -> None:
    try:
        if is_stream(path):
            with open(path, "w", encoding="utf-8") as stream:
                stream.write(text)
        else:
            _replace(os.path.realpath(path), text)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None


def _replace(target: str, text: str) -> None:
    draft = os.path.join(os.path.dirname(target), f".trapsweeper-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "x", encoding="utf-8", newline="\n") as stream:
            stream.write(text)
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(OSError):
            os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
        os.replace(draft, target)
    finally:
        with suppress(OSError):
            os.remove(draft)
