"""Where our files are kept, and replacing a file safely."""

import os
import sys
from contextlib import suppress


def store_path() -> str:
    folder = _our_folder(
        windows=os.environ.get("LOCALAPPDATA") or "~/AppData/Local",
        xdg=_xdg_folder("XDG_DATA_HOME") or "~/.local/share",
    )
    return os.path.join(folder, "games.sqlite3")


def settings_path() -> str:
    folder = _our_folder(
        windows=os.environ.get("APPDATA") or "~/AppData/Roaming",
        xdg=_xdg_folder("XDG_CONFIG_HOME") or "~/.config",
    )
    return os.path.join(folder, "settings.ini")


def _xdg_folder(variable: str) -> str | None:
    folder = os.environ.get(variable, "")
    return folder if os.path.isabs(folder) else None  # XDG takes a relative path as unset


def _our_folder(windows: str, xdg: str) -> str:
    usual = {"win32": windows, "darwin": "~/Library/Application Support"}.get(sys.platform, xdg)
    ours = os.path.join(os.path.expanduser(usual), "trapsweeper")
    return os.environ.get("TRAPSWEEPER_HOME") or ours


def make_folder_for(path: str) -> None:
    os.makedirs(os.path.dirname(os.path.abspath(path)), mode=0o700, exist_ok=True)


def write_whole(path: str, text: str) -> None:
    """Replace a file's contents. If this fails or is cut short, the file is as it was."""
    import shutil
    import tempfile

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
