"""Where the saved games and the settings are kept, and whether a path is on a network."""

import os
import re
import sys
from typing import NamedTuple

# The types of network file system, as Linux names them in its table of mounts.
_NETWORK_TYPES = re.compile(r"nfs4?|cifs|smb.*|afs|9p|ceph|lustre|gpfs|.*sshfs|.*glusterfs")
_SPACE_IN_MOUNT_TABLE = r"\040"
_WINDOWS_SHARE_PREFIX = "\\\\"


class _Parent(NamedTuple):
    """The folder in which an operating system has each program keep a folder of its own."""

    variable: str  # the environment variable that names the folder
    default: str  # the folder's path if the variable is unset


def store_path() -> str:
    """Return the path of the SQLite file that holds games and scores."""
    folder = _our_folder(
        windows=_Parent("LOCALAPPDATA", default="~/AppData/Local"),
        xdg=_Parent("XDG_DATA_HOME", default="~/.local/share"),
    )
    return os.path.join(folder, "games.sqlite3")


def settings_path() -> str:
    """Return the path of the settings file."""
    folder = _our_folder(
        windows=_Parent("APPDATA", default="~/AppData/Roaming"),
        xdg=_Parent("XDG_CONFIG_HOME", default="~/.config"),
    )
    return os.path.join(folder, "settings.ini")


def _our_folder(windows: _Parent, xdg: _Parent) -> str:
    """Return the game's folder: $TRAPSWEEPER_HOME, or else the usual one for this system.

    `xdg` is for Linux and the like, which follow the XDG Base Directory rules.
    """
    home = os.environ.get("TRAPSWEEPER_HOME")
    if home:
        return home
    platform: str = sys.platform  # typed as str, so that mypy checks every branch
    if platform == "win32":
        base = os.environ.get(windows.variable) or os.path.expanduser(windows.default)
    elif platform == "darwin":
        base = os.path.expanduser("~/Library/Application Support")
    else:
        base = os.environ.get(xdg.variable, "")
        if not os.path.isabs(base):  # the XDG rule: a relative path counts as unset
            base = os.path.expanduser(xdg.default)
    return os.path.join(base, "trapsweeper")


def make_folder_for(path: str) -> None:
    """Make the folder that is to hold this file, private to the user, unless it exists."""
    os.makedirs(os.path.dirname(os.path.abspath(path)), mode=0o700, exist_ok=True)


def is_on_network(path: str, mount_table: str = "/proc/self/mounts") -> bool:
    """Return whether the path is on a Linux network mount, or is named as a Windows share."""
    path = os.path.realpath(path)
    try:
        types = _mount_types(mount_table)
    except OSError:  # there is no such table outside Linux
        return path.startswith(_WINDOWS_SHARE_PREFIX)
    mounts_above = [folder for folder in types if path.startswith(folder)]
    if not mounts_above:
        return False
    deepest = max(mounts_above, key=len)
    return bool(_NETWORK_TYPES.fullmatch(types[deepest]))


def _mount_types(mount_table: str) -> dict[str, str]:
    """Return the type of file system at each mount point. Each key ends with a slash."""
    types = {}
    with open(mount_table, encoding="utf-8", errors="replace") as table:
        for line in table:
            _device, escaped_folder, file_system, *_options = line.split()
            folder = escaped_folder.replace(_SPACE_IN_MOUNT_TABLE, " ")
            types[folder.rstrip("/") + "/"] = file_system
    return types
