"""Where the saved games and the settings are kept."""

import os
import sys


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
    """Return $TRAPSWEEPER_HOME, or else a folder of ours inside this system's usual one."""
    usual = {"win32": windows, "darwin": "~/Library/Application Support"}.get(sys.platform, xdg)
    ours = os.path.join(os.path.expanduser(usual), "trapsweeper")
    return os.environ.get("TRAPSWEEPER_HOME") or ours


def make_folder_for(path: str) -> None:
    """Make the folder that is to hold this file, private to the user, unless it exists."""
    os.makedirs(os.path.dirname(os.path.abspath(path)), mode=0o700, exist_ok=True)
