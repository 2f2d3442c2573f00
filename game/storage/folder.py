"""Where saved games and scores live."""

from __future__ import annotations

import os
import sys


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
