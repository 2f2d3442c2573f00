"""The real terminal: the only part that uses curses. This module loads without it."""

from __future__ import annotations

import os
import re
import sys
from contextlib import suppress
from typing import NamedTuple, Protocol

from game.model.errors import quoted
from game.view.screen.frame import Frame, Size
from game.view.screen.theme import ASCII, CONSOLE, UNICODE, Symbols, Tier
from game.view.terminal.input import Input

WINDOWS = os.name == "nt"


class TerminalClosed(BrokenPipeError):
    """The window or connection has gone, so nobody is left to tell."""


class Abilities(NamedTuple):
    tier: Tier
    symbols: Symbols


class Terminal(Protocol):
    """What the screen loop needs of a terminal."""

    def size(self) -> Size: ...

    def draw(self, frame: Frame) -> None: ...

    def read(self, seconds: float) -> Input | None:
        """The next key or click, or None if there is none within about this time."""

    def suspend(self) -> None:
        """Hand the terminal back to the shell until the game is brought forward again."""


def why_unusable() -> str | None:
    """Why there can be no full screen. Ask first: curses exits from C if it cannot start."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return "input or output is not a terminal"
    try:
        import curses
    except ImportError:
        advice = ": install the windows-curses package" if WINDOWS else ""
        return f"this Python has no curses module{advice}"
    if WINDOWS:
        return None if _is_windows_console() else "input or output is not a console"
    name = os.environ.get("TERM")
    if not name:
        return "TERM is not set"
    # These would freeze the size, and ncurses reads them at this first call.
    os.environ.pop("LINES", None)
    os.environ.pop("COLUMNS", None)
    # An older system, as macOS is, may know screen's names and not tmux's.
    for known_as in dict.fromkeys((name, re.sub("^tmux", "screen", name))):
        with suppress(curses.error, ValueError):
            curses.setupterm(known_as, sys.stdout.fileno())
            os.environ["TERM"] = known_as
            break
    else:
        return f"TERM is {quoted(name)}, which is not known here"
    return (
        None if curses.tigetstr("cup") else f"TERM is {quoted(name)}, which cannot move the cursor"
    )


def symbols_for(encoding: str) -> Symbols:
    terminal = os.environ.get("TERM", "")
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") or os.environ.get("LANG", "")
    is_utf8 = encoding.lower().replace("-", "") == "utf8" and not _python_chose_the_locale()
    # In East Asian locales, blocks and box lines may take two columns.
    if not is_utf8 or re.match(r"vt\d", terminal) or locale.startswith(("ja", "ko_", "zh")):
        return ASCII
    return CONSOLE if terminal.startswith("linux") else UNICODE


def _python_chose_the_locale() -> bool:
    """Python turns LANG=C into LC_CTYPE=C.UTF-8, which says nothing about the terminal."""
    if os.environ.get("LC_CTYPE") != "C.UTF-8":
        return False
    try:
        with open("/proc/self/environ", "rb") as at_start:
            return b"LC_CTYPE=C.UTF-8" not in at_start.read().split(b"\0")
    except OSError:
        return False


def _is_windows_console() -> bool:
    """To Windows, NUL is a terminal too."""
    return all(
        type(getattr(stream.buffer, "raw", stream.buffer)).__name__ == "_WindowsConsoleIO"
        for stream in (sys.stdin, sys.stdout)
    )
