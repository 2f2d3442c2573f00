"""Taking over the terminal, drawing frames on it, and giving it back."""

from __future__ import annotations

import curses
import os
import signal
import sys
import time
from collections.abc import Sequence
from contextlib import suppress

from game.view.screen.frame import Frame, Size, Span
from game.view.terminal import WINDOWS, Abilities, TerminalClosed, symbols_for
from game.view.terminal.input import RESIZE, SUSPEND, Input
from game.view.terminal.palette import Palette
from game.view.terminal.reader import InputReader

# Windows hears Ctrl-C only between reads.
_LONGEST_WAIT = 0.2 if WINDOWS else 1.1

# Reports of a mouse that moves with a button down, in the form that names the button released.
_DRAGS_ON, _DRAGS_OFF = b"\x1b[?1002h\x1b[?1006h", b"\x1b[?1002l\x1b[?1006l"


class Window:
    def __init__(self, *, colour: bool, ascii_only: bool) -> None:
        self._suspend_asked = self._reports_drags = False
        self._shown: Sequence[tuple[Span, ...]] = ()
        self._caret_shown: bool | None = None
        _on_ctrl_z(self._ask_to_suspend)  # first, or curses would put in its own
        try:
            self._window = curses.initscr()
            curses.noecho()
            curses.cbreak()
            self._palette = Palette(colour)
            self._reader = InputReader(self._window)
            with suppress(curses.error, AttributeError):
                curses.mouseinterval(0)  # tell of a press at once, not of a click later
                self._reports_drags = (
                    bool(curses.mousemask(curses.ALL_MOUSE_EVENTS)[0]) and not WINDOWS
                )
            self._send(_DRAGS_ON)
        except BaseException:
            self._give_back()
            raise
        encoding = "ascii" if ascii_only else "utf-8" if WINDOWS else self._window.encoding
        self.abilities = Abilities(self._palette.tier, symbols_for(encoding))

    def __enter__(self) -> Window:
        return self

    def __exit__(self, *_: object) -> None:
        self._give_back()

    def size(self) -> Size:
        return self._window.getmaxyx()

    def draw(self, frame: Frame) -> None:
        self._draw_rows(frame.rows)
        if self._palette.ran_out:
            self._palette.start_again()
            self._forget_screen()
            self._draw_rows(frame.rows)
        height, width = self.size()
        with suppress(curses.error):  # some terminals cannot hide the caret
            if frame.caret and frame.caret[0] < height and frame.caret[1] < width:
                self._window.move(*frame.caret)
            self._window.refresh()
            if self._caret_shown != (frame.caret is not None):
                self._caret_shown = frame.caret is not None
                curses.curs_set(self._caret_shown)

    def _draw_rows(self, rows: Sequence[tuple[Span, ...]]) -> None:
        """Only those that differ from what is there."""
        window, attribute = self._window, self._palette.attribute
        height, width = self.size()
        shown, self._shown = self._shown, rows
        for y, row in enumerate(rows[:height]):
            if y < len(shown) and (row is shown[y] or row == shown[y]):
                continue
            window.move(y, 0)
            window.clrtoeol()
            for x, run in row:
                if 0 <= x < width:
                    try:
                        window.addstr(y, x, run.text[: width - x], attribute(run.style))
                    except curses.error:
                        continue  # the bottom-right cell is drawn, and then reported as an error
                    except UnicodeEncodeError:  # as a path or a typed key may be
                        window.addstr(y, x, "?" * min(len(run.text), width - x - 1))

    def read(self, seconds: float) -> Input | None:
        key = None if self._suspend_asked else self._reader.read(min(seconds, _LONGEST_WAIT))
        if key == RESIZE:
            if WINDOWS:
                with suppress(curses.error):
                    curses.resize_term(0, 0)
            self._forget_screen()
        elif key is None and self._suspend_asked:
            self._suspend_asked = False
            return SUSPEND
        elif key is None and seconds:
            if not os.isatty(0):
                raise TerminalClosed
            time.sleep(0.001)  # whatever else makes reads fail at once, it must not spin
        return key

    def suspend(self) -> None:
        self._give_back()
        if sys.platform != "win32":
            os.kill(os.getpid(), signal.SIGTSTP)
        _on_ctrl_z(self._ask_to_suspend)
        self._shown = ()
        try:
            self._window.refresh()
        except curses.error:
            raise TerminalClosed from None
        self._send(_DRAGS_ON)

    def _forget_screen(self) -> None:
        self._shown = ()
        self._window.clearok(True)

    def _ask_to_suspend(self, *_: object) -> None:
        self._suspend_asked = True

    def _send(self, mouse_mode: bytes) -> None:
        if self._reports_drags:
            with suppress(OSError):  # the terminal may have gone
                os.write(sys.stdout.fileno(), mouse_mode)

    def _give_back(self) -> None:
        self._send(_DRAGS_OFF)
        with suppress(curses.error):
            curses.endwin()
        _on_ctrl_z(signal.SIG_DFL)


def _on_ctrl_z(handler: signal._HANDLER) -> None:
    if sys.platform != "win32":
        signal.signal(signal.SIGTSTP, handler)
