"""Takes over the terminal, draws frames on it, reads from it, and gives it back."""

from __future__ import annotations

import curses
import os
import signal
import sys
import time
from collections.abc import Sequence
from contextlib import suppress

from game.view.screen.frame import Frame, Size, Span, Style
from game.view.terminal import WINDOWS, Abilities, TerminalClosed, symbols_for
from game.view.terminal.drawing import Palette, writes_for_change, writes_for_row
from game.view.terminal.input import RESIZE, SUSPEND, Input
from game.view.terminal.reader import ByteReader, KeyCodeReader

if sys.platform != "win32":
    import termios

_STDIN = 0
_Reader = KeyCodeReader if WINDOWS else ByteReader

# Windows notices Ctrl-C only between reads, so there each wait is short. On Unix the limit is just
# over a second, so that it does not cut short a wait for the clock's next tick.
_LONGEST_WAIT_SECONDS = 0.2 if WINDOWS else 1.1

# Modes of a Unix terminal that curses does not set for us.
_REPORT_DRAGS = 1002  # report the mouse as it moves with a button down
_MODERN_MOUSE_REPORTS = 1006  # unlike the old ones, these name a released button and any column
_REPORT_FOCUS = 1004  # say when the window comes to the front
_BRACKETED_PASTE = 2004  # mark the start and end of pasted text
_MOUSE_MODES = (_REPORT_DRAGS, _MODERN_MOUSE_REPORTS)


class Window:
    """The real `Terminal`. Making one takes it over, and leaving the `with` block gives it back."""

    def __init__(self, *, colour: bool, ascii_only: bool) -> None:
        self._suspend_asked = False
        self._wants_mouse = False
        self._reports_mouse = False  # whether reports are on: not every terminal can send them
        self._rows_on_screen: Sequence[tuple[Span, ...]] = ()
        # The caret is the terminal's own cursor. None means that it has not been set yet.
        self._caret_visible: bool | None = None
        # This comes before initscr, or curses would install a handler of its own.
        _set_ctrl_z_handler(self._ask_to_suspend)
        try:
            self._window = curses.initscr()
            curses.noecho()
            curses.cbreak()  # deliver each key at once, without waiting for Enter
            _turn_off_flow_control()
            self._palette = Palette(colour=colour)
            self._reader = _Reader(self._window)
            self._switch_modes(on=True)
        except BaseException:
            self._give_back()
            raise
        encoding = "utf-8" if WINDOWS else self._window.encoding
        symbols = symbols_for("ascii" if ascii_only else encoding)
        self.abilities = Abilities(self._palette.tier, symbols)

    def __enter__(self) -> Window:
        return self

    def __exit__(self, *_: object) -> None:
        self._give_back()

    # Drawing.

    def size(self) -> Size:
        return self._window.getmaxyx()

    def draw(self, frame: Frame) -> None:
        self._draw_changed_rows(frame.rows)
        if self._palette.ran_out:  # of colour pairs, so some text was drawn plain
            self._palette.free_all_pairs()
            self._forget_screen()
            self._draw_changed_rows(frame.rows)
        height, width = self.size()
        with suppress(curses.error):  # some terminals cannot hide the caret
            if frame.caret:
                y, x = frame.caret
                if y < height and x < width:
                    self._window.move(y, x)
            self._window.refresh()
            if self._caret_visible != bool(frame.caret):
                self._caret_visible = bool(frame.caret)
                curses.curs_set(int(self._caret_visible))

    def _draw_changed_rows(self, rows: Sequence[tuple[Span, ...]]) -> None:
        height, width = self.size()
        old_rows = self._rows_on_screen
        self._rows_on_screen = rows
        for y, row in enumerate(rows[:height]):
            if y >= len(old_rows):
                writes = writes_for_row(row, width)
            elif row is old_rows[y] or row == old_rows[y]:  # most are the very same object
                continue
            else:
                writes = writes_for_change(old_rows[y], row, width)
            for x, text, style in writes:
                self._write(y, x, text, style)

    def _write(self, y: int, x: int, text: str, style: Style) -> None:
        try:
            self._window.addstr(y, x, text, self._palette.attribute(style))
        except curses.error:
            pass  # curses draws the bottom-right cell, and then reports it as an error
        except UnicodeEncodeError:  # a path or a typed key may not fit the locale's encoding
            _, width = self.size()
            room = width - x - 1  # avoid the last column, where curses may report an error
            self._window.addstr(y, x, "?" * min(len(text), room))

    def _forget_screen(self) -> None:
        """Make the next `draw` paint everything."""
        self._rows_on_screen = ()
        self._window.clearok(True)

    # Reading.

    def read(self, seconds: float) -> Input | None:
        """Return the next input, SUSPEND after Ctrl-Z, or None, perhaps before the time is up.

        Raise `TerminalClosed` if a wait finds that the terminal has gone.
        """
        if not self._suspend_asked:
            event = self._reader.read(min(seconds, _LONGEST_WAIT_SECONDS))
            if event == RESIZE:
                self._follow_resize()
            if event is not None:
                return event
        if self._suspend_asked:  # perhaps during that read
            self._suspend_asked = False
            return SUSPEND
        if seconds > 0:
            # Once the terminal has closed, every read fails at once.
            if not os.isatty(_STDIN):
                raise TerminalClosed
            time.sleep(0.001)  # if reads fail at once for another reason, do not spin
        return None

    def _follow_resize(self) -> None:
        if WINDOWS:
            with suppress(curses.error):
                curses.resize_term(0, 0)  # on Windows, this means "to the window's size"
        self._forget_screen()

    def use_mouse(self, wanted: bool) -> None:
        if wanted == self._wants_mouse:
            return
        self._wants_mouse = wanted
        if self._reports_mouse:
            _send_modes(_MOUSE_MODES, on=False)
        with suppress(curses.error, AttributeError):  # not every curses has a mouse
            curses.mouseinterval(0)  # report a press at once, without waiting for a click
            granted_events, _ = curses.mousemask(curses.ALL_MOUSE_EVENTS if wanted else 0)
            self._reports_mouse = bool(granted_events)
        if self._reports_mouse:
            _send_modes(_MOUSE_MODES, on=True)

    # Giving the terminal back.

    def suspend(self) -> None:
        self._give_back()
        if sys.platform != "win32":
            os.kill(os.getpid(), signal.SIGTSTP)  # the process stops here until `fg`
        _set_ctrl_z_handler(self._ask_to_suspend)
        self._rows_on_screen = ()
        try:
            self._window.refresh()  # this makes curses take over the terminal again
        except curses.error:
            raise TerminalClosed from None
        self._reader = _Reader(self._window)  # drop any half-read paste: the shell got the rest
        self._switch_modes(on=True)

    def _ask_to_suspend(self, *_: object) -> None:
        """Handle Ctrl-Z by only noting it, so that the game can pause before the process stops."""
        self._suspend_asked = True

    def _give_back(self) -> None:
        self._switch_modes(on=False)
        with suppress(curses.error):
            curses.endwin()
        _set_ctrl_z_handler(signal.SIG_DFL)

    def _switch_modes(self, *, on: bool) -> None:
        _send_modes([_BRACKETED_PASTE, _REPORT_FOCUS], on=on)
        if self._reports_mouse:
            _send_modes(_MOUSE_MODES, on=on)


def _send_modes(modes: Sequence[int], *, on: bool) -> None:
    """Turn modes of a Unix terminal on or off."""
    if WINDOWS:
        return
    final = "h" if on else "l"  # the terminal's letters for "set" and "reset"
    sequences = "".join(f"\x1b[?{mode}{final}" for mode in modes)
    with suppress(OSError):  # the terminal may have closed
        os.write(sys.stdout.fileno(), sequences.encode())


def _turn_off_flow_control() -> None:
    """Stop Ctrl-S (and Ctrl-O on a Mac) from freezing the screen while keys still act.

    Curses restores the shell's settings at `endwin`. `def_prog_mode` makes it remember the game's
    settings too, for when the game resumes.
    """
    if sys.platform != "win32":
        input_flags, output_flags, control_flags, local_flags, *rest = termios.tcgetattr(_STDIN)
        input_flags &= ~termios.IXON  # Ctrl-S
        local_flags &= ~termios.IEXTEN  # Ctrl-O
        settings = [input_flags, output_flags, control_flags, local_flags, *rest]
        termios.tcsetattr(_STDIN, termios.TCSANOW, settings)
        curses.def_prog_mode()


def _set_ctrl_z_handler(handler: signal._HANDLER) -> None:
    if sys.platform != "win32":
        signal.signal(signal.SIGTSTP, handler)
