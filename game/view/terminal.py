"""The real terminal: the only module that uses curses."""

from __future__ import annotations

import os
import signal
import sys
import time

from game.model.errors import quoted
from game.view import frame as styles
from game.view.frame import Frame, Size, Span
from game.view.keyboard import (
    NON_ASCII,
    RESIZE,
    SUSPEND,
    UNKNOWN,
    Click,
    Input,
    decode_sequence,
    key_names,
)

try:
    import curses
except ImportError:
    HAS_CURSES = False
else:
    HAS_CURSES = True

_WINDOWS = os.name == "nt"
_ESCAPE = 27
_ESCAPE_WAIT_MS = 25
_LONGEST_SEQUENCE = 32

# Windows hears Ctrl-C only between reads.
_LONGEST_WAIT = 0.2 if _WINDOWS else 1.0


class TerminalClosed(BrokenPipeError):
    """The window or connection has gone, so nobody is left to tell."""


def why_unusable() -> str | None:
    """Why there can be no full screen. Ask first: curses exits from C if it cannot start."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return "input or output is not a terminal"
    if not HAS_CURSES:
        advice = ": install the windows-curses package" if _WINDOWS else ""
        return f"this Python has no curses module{advice}"
    if _WINDOWS:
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


class Terminal:
    def __init__(self, colour: bool) -> None:
        os.environ.setdefault("ESCDELAY", str(_ESCAPE_WAIT_MS))
        self._suspend_asked = False
        self._on_ctrl_z(self._ask_to_suspend)
        self._window = curses.initscr()
        self._last = Frame([])
        self._caret_shown: bool | None = None
        self._colour = colour
        self._attributes: dict[str, int] = {}
        self._key_names: dict[int, str] = {}

    def __enter__(self) -> Terminal:
        try:
            curses.noecho()
            curses.cbreak()
            self._window.keypad(True)
            self._attributes = _attributes(self._colour and _start_colours())
            self._key_names = key_names(vars(curses))
            _listen_to_mouse()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._leave()
        self._on_ctrl_z(signal.SIG_DFL)

    @property
    def shows_unicode(self) -> bool:
        if _WINDOWS:
            return True
        # Python turns LANG=C into UTF-8 by itself, which says nothing about the terminal.
        coerced = (
            sys.flags.utf8_mode and os.environ.get("LC_CTYPE") and not os.environ.get("LC_ALL")
        )
        utf8 = self._window.encoding.lower().replace("-", "") == "utf8"
        return utf8 and not coerced and not os.environ.get("TERM", "").startswith("vt")

    def size(self) -> Size:
        return self._window.getmaxyx()

    def draw(self, frame: Frame) -> None:
        if frame.spans is self._last.spans:
            spans: list[Span] = [*self._last.beneath, *frame.moving]
        else:
            self._window.erase()
            spans = [*frame.spans, *frame.moving]
        self._last = frame
        window, attributes = self._window, self._attributes
        height, width = window.getmaxyx()
        for y, x, text, style in spans:
            if y < height and 0 <= x < width:
                try:
                    window.addstr(y, x, text[: width - x], attributes[style])
                except curses.error:
                    continue  # the bottom-right cell is drawn, and then reported as an error
        try:
            if frame.caret and frame.caret[0] < height and frame.caret[1] < width:
                window.move(*frame.caret)
            window.refresh()
            if self._caret_shown != (frame.caret is not None):
                self._caret_shown = frame.caret is not None
                curses.curs_set(self._caret_shown)
        except curses.error:
            pass  # some terminals cannot hide the caret

    def read(self, seconds: float) -> Input | None:
        """The next key or click, or None if there is none within about this time."""
        code = (
            -1 if self._suspend_asked else self._read_code(int(1000 * min(seconds, _LONGEST_WAIT)))
        )
        if name := self._key_names.get(code):
            if name == RESIZE:
                self._resized()
            return name
        if code == -1:
            return self._no_key(waited=seconds > 0)
        if code == _ESCAPE:
            return self._after_escape()
        if code == curses.KEY_MOUSE:
            return _mouse_input()
        return chr(code) if 32 < code < 127 else NON_ASCII if 127 < code < 256 else UNKNOWN

    def suspend(self) -> None:
        """Hand the terminal back to the shell until the game is brought forward again."""
        self._leave()
        self._on_ctrl_z(signal.SIG_DFL)
        if sys.platform != "win32":
            os.kill(os.getpid(), signal.SIGTSTP)
        self._on_ctrl_z(self._ask_to_suspend)
        self._last = Frame([])
        try:
            self._window.refresh()
        except curses.error:
            raise TerminalClosed from None

    def _read_code(self, milliseconds: int) -> int:
        self._window.timeout(milliseconds)
        return self._window.getch()

    def _no_key(self, waited: bool) -> Input | None:
        if self._suspend_asked:
            self._suspend_asked = False
            return SUSPEND
        if waited:
            if not os.isatty(0):
                raise TerminalClosed
            time.sleep(0.001)  # whatever else makes reads fail at once, it must not spin
        return None

    def _after_escape(self) -> Input:
        """Read a sequence that curses did not know, so that its letters do not act as keys."""
        opener = self._read_code(0)
        if opener not in (ord("["), ord("O")):
            if opener != -1:
                curses.ungetch(opener)
            return "escape"
        sequence = chr(opener)
        while len(sequence) < _LONGEST_SEQUENCE and (code := self._read_code(_ESCAPE_WAIT_MS)) >= 0:
            sequence += chr(code)
            if (decoded := decode_sequence(sequence)) is not None:
                return decoded
        return UNKNOWN

    def _resized(self) -> None:
        if _WINDOWS:
            curses.resize_term(0, 0)
        self._last = Frame([])
        self._window.clearok(True)

    def _leave(self) -> None:
        try:
            curses.endwin()
        except curses.error:
            return  # the terminal has gone

    def _ask_to_suspend(self, *_: object) -> None:
        self._suspend_asked = True

    @staticmethod
    def _on_ctrl_z(handler: signal._HANDLER) -> None:
        if sys.platform != "win32":
            signal.signal(signal.SIGTSTP, handler)


def _start_colours() -> bool:
    try:
        curses.start_color()
        curses.use_default_colors()  # keep the terminal's own background, light or dark
    except curses.error:
        return False
    return curses.has_colors() and curses.COLORS >= 8


def _attributes(colour: bool) -> dict[str, int]:
    normal, bold, reverse = curses.A_NORMAL, curses.A_BOLD, curses.A_REVERSE
    # Ink, paper and attribute in colour; then the attribute without it.
    looks = {
        styles.PLAIN: (-1, -1, normal, normal),
        styles.STRONG: (-1, -1, bold, bold),
        styles.LIT: (-1, -1, reverse, reverse),
        styles.WALL: (curses.COLOR_BLUE, -1, normal, normal),
        styles.GOOD: (curses.COLOR_GREEN, -1, bold, bold),
        styles.BAD: (curses.COLOR_RED, -1, normal, normal),
        styles.MARK: (curses.COLOR_RED, -1, bold, bold),
        styles.TREASURE: (curses.COLOR_BLACK, curses.COLOR_YELLOW, normal, bold),
        styles.WIN: (curses.COLOR_BLACK, curses.COLOR_GREEN, normal, reverse),
        styles.LOSS: (curses.COLOR_WHITE, curses.COLOR_RED, bold, reverse),
        styles.ONE: (curses.COLOR_CYAN, -1, normal, normal),
        styles.TWO: (curses.COLOR_GREEN, -1, normal, normal),
        styles.THREE: (curses.COLOR_MAGENTA, -1, normal, normal),
        styles.MORE: (curses.COLOR_RED, -1, normal, normal),
    }
    attributes = {style: look[3] for style, look in looks.items()}
    for pair, (style, (ink, paper, attribute, _)) in enumerate(looks.items(), 1):
        if colour and ink != -1:
            try:
                curses.init_pair(pair, ink, paper)
            except (curses.error, ValueError):
                continue
            attributes[style] = attribute | curses.color_pair(pair)
    return attributes


def _listen_to_mouse() -> None:
    try:
        curses.mouseinterval(0)  # act on the press, without waiting to see if it is a click
        curses.mousemask(curses.ALL_MOUSE_EVENTS)
    except (curses.error, AttributeError):
        return


def _mouse_input() -> Input:
    try:
        _, x, y, _, buttons = curses.getmouse()
    except curses.error:
        return UNKNOWN
    if buttons & (curses.BUTTON1_PRESSED | curses.BUTTON1_CLICKED):
        return Click(y, x, left=True)
    if buttons & (curses.BUTTON3_PRESSED | curses.BUTTON3_CLICKED):
        return Click(y, x, left=False)
    if buttons & curses.BUTTON4_PRESSED:
        return "up"
    return "down" if buttons & getattr(curses, "BUTTON5_PRESSED", 0) else UNKNOWN
