"""The real terminal. Only this package uses curses, and this module loads without it."""

import os
import sys
from contextlib import suppress
from typing import NamedTuple, Protocol

from game.model.errors import printable, quoted
from game.view.screen.frame import Frame, Size
from game.view.screen.theme import ASCII, CONSOLE, UNICODE, Symbols, Tier
from game.view.terminal.input import Input

WINDOWS = os.name == "nt"

# The builds of CPython for which the windows-curses package has wheels.
_NEWEST_PYTHON_WITH_WHEEL = (3, 14)
_PLATFORMS_WITH_WHEEL = ("win32", "win-amd64")

_EAST_ASIAN_LOCALES = ("ja", "ko_", "zh")  # where a block or a box line may take two columns
_DEC_TERMINALS = ("vt1", "vt2", "vt3", "vt4", "vt5")  # vt100, vt220 and the like


class TerminalClosed(BrokenPipeError):
    """The terminal's window or connection has closed, so nothing more can be shown."""


class Abilities(NamedTuple):
    tier: Tier
    symbols: Symbols


class Terminal(Protocol):
    """What the screen loop needs of a terminal."""

    def size(self) -> Size: ...

    def draw(self, frame: Frame) -> None: ...

    def read(self, seconds: float) -> Input | None:
        """Return the next key, click or paste, or None if none comes within about this time."""

    def suspend(self) -> None:
        """Hand the terminal back to the shell until the game is brought forward again."""

    def use_mouse(self, wanted: bool) -> None:
        """Start or stop reporting the mouse. While stopped, the mouse selects text as usual."""


def why_unusable() -> str | None:
    """Call this first: it prepares the environment, and curses exits if it cannot start."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return "input or output is not a terminal"
    try:
        import curses
    except ImportError:
        return f"this Python has no curses module: {how_to_get_curses()}"
    if WINDOWS:
        return None if _is_windows_console() else "input or output is not a console"

    name = os.environ.get("TERM")
    if not name:
        return "TERM is not set"
    # If LINES and COLUMNS were set, curses would keep to their size when the window is resized.
    os.environ.pop("LINES", None)
    os.environ.pop("COLUMNS", None)
    # A remote machine often lacks the description of a newer terminal, such as xterm-kitty. Those
    # all understand xterm's codes, and tmux understands screen's.
    for known_name in (name, name.replace("tmux", "screen"), "xterm-256color"):
        with suppress(curses.error, ValueError):
            curses.setupterm(known_name, sys.stdout.fileno())
            os.environ["TERM"] = known_name
            if not curses.tigetstr("cup"):
                return f"TERM is {quoted(name)}, which cannot move the cursor"
            return None
    return f"TERM is {quoted(name)}, which is not known here"


def _is_windows_console() -> bool:
    """Return whether input and output are a console. On Windows, `isatty` is true of NUL too."""
    # An unbuffered stream has no `raw`. The class is matched by name, as only Windows has it.
    files = [getattr(stream.buffer, "raw", stream.buffer) for stream in (sys.stdin, sys.stdout)]
    return all(type(file).__name__ == "_WindowsConsoleIO" for file in files)


def how_to_get_curses() -> str:
    if not WINDOWS:
        return "for the full screen, use a Python that was built with ncurses"
    if _has_windows_curses_wheel():
        python = printable(sys.executable)
        if " " in python:
            python = f'"{python}"'
        return f"run {python} -m pip install windows-curses to get the full screen"
    major, minor = _NEWEST_PYTHON_WITH_WHEEL
    return (
        "windows-curses has no build for it, so for the full screen install the ordinary x64 "
        f"Python {major}.{minor} from python.org, and add windows-curses to that"
    )


def _has_windows_curses_wheel() -> bool:
    import sysconfig  # slow to load, and seldom needed

    is_free_threaded = sysconfig.get_config_var("Py_GIL_DISABLED")
    return (
        sys.implementation.name == "cpython"
        and sys.version_info[:2] <= _NEWEST_PYTHON_WITH_WHEEL
        and sysconfig.get_platform() in _PLATFORMS_WITH_WHEEL
        and not is_free_threaded
    )


def symbols_for(encoding: str) -> Symbols:
    terminal = os.environ.get("TERM", "")
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") or os.environ.get("LANG", "")
    is_utf8 = encoding.lower().replace("-", "") == "utf8" and not _python_chose_the_locale()
    if not is_utf8 or terminal.startswith(_DEC_TERMINALS) or locale.startswith(_EAST_ASIAN_LOCALES):
        return ASCII
    # The fonts of the Linux console and the classic Windows console have few symbols. The newer
    # Windows Terminal, which sets WT_SESSION, has them all.
    is_classic_windows_console = WINDOWS and not os.environ.get("WT_SESSION")
    if terminal.startswith("linux") or is_classic_windows_console:
        return CONSOLE
    return UNICODE


def _python_chose_the_locale() -> bool:
    """Return whether LC_CTYPE=C.UTF-8 was set by Python, and not by the user.

    Python sets that value when the locale is C, whether or not the terminal can show UTF-8.
    Only Linux's /proc shows what the variable was at the start, so elsewhere this returns False.
    """
    if os.environ.get("LC_CTYPE") != "C.UTF-8":
        return False
    try:
        with open("/proc/self/environ", "rb") as environment_at_start:
            return b"LC_CTYPE=C.UTF-8" not in environment_at_start.read().split(b"\0")
    except OSError:
        return False
