"""Where our files live, and writing a file whole."""

import os
import stat
import sys
from contextlib import suppress


def is_stream(path: str) -> bool:
    """A pipe or a device, which can be written to but never replaced."""
    return os.path.exists(path) and not os.path.isfile(path)


def write_whole(path: str, text: str) -> None:
    """Afterwards the file holds either all of the text or what it held before."""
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


def store_path() -> str:
    return os.path.join(os.environ.get("TRAPSWEEPER_HOME") or _data_folder(), "games.sqlite3")


def _data_folder() -> str:
    platform: str = sys.platform
    if platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/AppData/Local")
    elif platform == "darwin":
        base = os.path.expanduser("~/Library/Application Support")
    else:
        base = os.environ.get("XDG_DATA_HOME", "")
        if not os.path.isabs(base):  # the XDG rule: a relative path counts as unset
            base = os.path.expanduser("~/.local/share")
    return os.path.join(base, "trapsweeper")
