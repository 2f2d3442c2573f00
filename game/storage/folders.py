"""Where the store and the settings live."""

import os
import re
import sys

_NETWORK_SYSTEMS = re.compile(r"nfs4?|cifs|smb.*|afs|9p|ceph|lustre|gpfs|.*sshfs|.*glusterfs")


def store_path() -> str:
    folder = _folder(on_windows=("LOCALAPPDATA", "Local"), xdg=("XDG_DATA_HOME", ".local/share"))
    return os.path.join(folder, "games.sqlite3")


def settings_path() -> str:
    folder = _folder(on_windows=("APPDATA", "Roaming"), xdg=("XDG_CONFIG_HOME", ".config"))
    return os.path.join(folder, "settings.ini")


def _folder(on_windows: tuple[str, str], xdg: tuple[str, str]) -> str:
    """Each pair is a variable that names the platform's folder, and where that is otherwise."""
    if home := os.environ.get("TRAPSWEEPER_HOME"):
        return home
    platform: str = sys.platform
    if platform == "win32":
        base = os.environ.get(on_windows[0]) or os.path.expanduser(f"~/AppData/{on_windows[1]}")
    elif platform == "darwin":
        base = os.path.expanduser("~/Library/Application Support")
    else:
        base = os.environ.get(xdg[0], "")
        if not os.path.isabs(base):  # the XDG rule: a relative path counts as unset
            base = os.path.expanduser(f"~/{xdg[1]}")
    return os.path.join(base, "trapsweeper")


def make_folder_for(path: str) -> None:
    os.makedirs(os.path.dirname(os.path.abspath(path)), mode=0o700, exist_ok=True)


def is_on_network(path: str, mount_table: str = "/proc/self/mounts") -> bool:
    """As far as can be told: by a Windows share's name, or by Linux's table of mounts."""
    path = os.path.realpath(path)
    try:
        with open(mount_table, encoding="utf-8", errors="replace") as table:
            mounts = [line.split()[1:3] for line in table]
    except OSError:
        return path.startswith("\\\\")
    systems = {folder.replace("\\040", " ").rstrip("/") + "/": system for folder, system in mounts}
    deepest = max((folder for folder in systems if path.startswith(folder)), key=len, default="")
    return bool(_NETWORK_SYSTEMS.fullmatch(systems.get(deepest, "")))
