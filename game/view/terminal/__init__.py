"""The real terminal: the only part that uses curses. This module loads without it."""

from __future__ import annotations

import os
import sys
from typing import Protocol

from game.model.errors import quoted
from game.view.screen.frame import Frame, Size
from game.view.terminal.input import Input

WINDOWS = os.name == "nt"


class TerminalClosed(BrokenPipeError):
    """The window or connection has gone, so nobody is left to tell."""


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
    try:
        curses.setupterm(name, sys.stdout.fileno())
    except (curses.error, ValueError):
        return f"TERM is {quoted(name)}, which is not known here"
    return (
        None if curses.tigetstr("cup") else f"TERM is {quoted(name)}, which cannot move the cursor"
    )


def _is_windows_console() -> bool:
    """To Windows, NUL is a terminal too."""
    return all(
        type(getattr(stream.buffer, "raw", stream.buffer)).__name__ == "_WindowsConsoleIO"
        for stream in (sys.stdin, sys.stdout)
    )
