"""Taking over the terminal, drawing frames on it, and giving it back."""

from __future__ import annotations

import curses
import os
import signal
import sys
import time
from contextlib import suppress

from game.view.screen.frame import Frame, Size, Span
from game.view.terminal import WINDOWS, TerminalClosed
from game.view.terminal.input import RESIZE, SUSPEND, Input
from game.view.terminal.palette import attributes_by_style
from game.view.terminal.reader import Reader

# Windows hears Ctrl-C only between reads.
_LONGEST_WAIT = 0.2 if WINDOWS else 1.1


class Window:
    def __init__(self, colour: bool) -> None:
        self._suspend_asked = False
        self._last = Frame([])
        self._caret_shown: bool | None = None
        _on_ctrl_z(self._ask_to_suspend)  # first, or curses would put in its own
        try:
            self._window = curses.initscr()
            curses.noecho()
            curses.cbreak()
            self._attributes = attributes_by_style(colour)
            self._reader = Reader(self._window)
        except BaseException:
            _give_back()
            raise

    def __enter__(self) -> Window:
        return self

    def __exit__(self, *_: object) -> None:
        _give_back()

    @property
    def shows_unicode(self) -> bool:
        if WINDOWS:
            return True
        # Python turns LANG=C into this by itself, which says nothing about the terminal.
        coerced = sys.flags.utf8_mode and os.environ.get("LC_CTYPE") == "C.UTF-8"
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
        key = None if self._suspend_asked else self._reader.read(min(seconds, _LONGEST_WAIT))
        if key == RESIZE:
            if WINDOWS:
                curses.resize_term(0, 0)
            self._last = Frame([])
            self._window.clearok(True)
        elif key is None and self._suspend_asked:
            self._suspend_asked = False
            return SUSPEND
        elif key is None and seconds:
            if not os.isatty(0):
                raise TerminalClosed
            time.sleep(0.001)  # whatever else makes reads fail at once, it must not spin
        return key

    def suspend(self) -> None:
        """Hand the terminal back to the shell until the game is brought forward again."""
        _give_back()
        if sys.platform != "win32":
            os.kill(os.getpid(), signal.SIGTSTP)
        _on_ctrl_z(self._ask_to_suspend)
        self._last = Frame([])
        try:
            self._window.refresh()
        except curses.error:
            raise TerminalClosed from None

    def _ask_to_suspend(self, *_: object) -> None:
        self._suspend_asked = True


def _give_back() -> None:
    with suppress(curses.error):  # the terminal may have gone
        curses.endwin()
    _on_ctrl_z(signal.SIG_DFL)


def _on_ctrl_z(handler: signal._HANDLER) -> None:
    if sys.platform != "win32":
        signal.signal(signal.SIGTSTP, handler)
