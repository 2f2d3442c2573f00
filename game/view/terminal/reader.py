"""Reading keys and clicks."""

from __future__ import annotations

import curses
import time

from game.view.terminal import WINDOWS
from game.view.terminal.input import NON_ASCII, UNKNOWN, Click, Input, decode_sequence, key_names

_NOTHING, _ESCAPE, _BRACKET, _LETTER_O = -1, 27, ord("["), ord("O")
_ESCAPE_WAIT_MS = 25
_LONGEST_SEQUENCE = 32

# On a slow link the rest of an arrow key can trail its Esc, and its last letter may be a D.
_STRAGGLER_SECONDS = 0.5


class Reader:
    def __init__(self, window: curses.window) -> None:
        self._window = window
        self._names = key_names(vars(curses))
        self._escaped_at = -_STRAGGLER_SECONDS
        # Elsewhere sequences are decoded here, because ncurses drops clicks that arrive
        # together, and hands over the letters of any sequence that TERM does not list.
        window.keypad(WINDOWS)
        try:
            curses.mouseinterval(0)  # act on the press, without waiting to see if it is a click
            curses.mousemask(curses.ALL_MOUSE_EVENTS)
        except (curses.error, AttributeError):
            pass

    def read(self, seconds: float) -> Input | None:
        self._window.timeout(int(1000 * seconds))
        code = self._window.getch()
        if code == _NOTHING:
            return None
        if code == _ESCAPE and not WINDOWS:
            return self._after_escape()
        if code == _BRACKET and time.monotonic() - self._escaped_at < _STRAGGLER_SECONDS:
            return self._sequence("[")
        if name := self._names.get(code):
            return name
        if code == curses.KEY_MOUSE:
            return _mouse_input()
        return chr(code) if 32 < code < 127 else NON_ASCII if 127 < code < 256 else UNKNOWN

    def _after_escape(self) -> Input:
        self._window.timeout(_ESCAPE_WAIT_MS)
        opener = self._window.getch()
        if opener in (_BRACKET, _LETTER_O):
            return self._sequence(chr(opener))
        if opener == _NOTHING:
            self._escaped_at = time.monotonic()
        else:
            curses.ungetch(opener)
        return "escape"

    def _sequence(self, sequence: str) -> Input:
        self._window.timeout(int(1000 * _STRAGGLER_SECONDS))
        while len(sequence) < _LONGEST_SEQUENCE and (code := self._window.getch()) != _NOTHING:
            sequence += chr(code)
            if (decoded := decode_sequence(sequence)) is not None:
                return decoded
        return UNKNOWN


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
