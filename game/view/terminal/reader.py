"""Reads input from a curses window: as raw bytes on Unix, and as curses's key codes on Windows."""

from __future__ import annotations

import curses
from collections import deque

from game.view.terminal.curses_codes import MouseReports, key_names
from game.view.terminal.decoder import InputDecoder
from game.view.terminal.input import UNKNOWN, Input, character_name

_NOTHING = -1  # what getch returns when its time is up
_LARGEST_BYTE = 255
_ESCAPE_WAIT_SECONDS = 0.025  # an Esc that nothing follows within this time is the Esc key


class ByteReader:
    """Reads bytes, and leaves their meaning to an `InputDecoder`."""

    def __init__(self, window: curses.window) -> None:
        self._window = window
        self._decoder = InputDecoder(window.encoding)
        self._key_names = key_names(vars(curses))
        self._ready: deque[Input] = deque()
        window.keypad(False)  # curses is to pass escape sequences on as they are

    def read(self, seconds: float) -> Input | None:
        """Return the next input, or None if the bytes stop before one is complete.

        The wait for each byte is `seconds`, except after a byte such as Esc, which may be a key or
        the start of a sequence. Then it is only a moment.
        """
        while not self._ready:
            wait = _ESCAPE_WAIT_SECONDS if self._decoder.holds_key else seconds
            _set_timeout(self._window, wait)
            code = self._window.getch()
            if code == _NOTHING:
                self._ready += self._decoder.pause()
                break
            if code > _LARGEST_BYTE:  # a message from curses itself, such as a resize
                return self._key_names.get(code, UNKNOWN)
            self._ready += self._decoder.feed(code)
        return self._ready.popleft() if self._ready else None


class KeyCodeReader:
    """Reads characters, key codes and mouse reports that curses has already decoded."""

    def __init__(self, window: curses.window) -> None:
        self._window = window
        self._mouse = MouseReports(vars(curses))
        self._key_names = key_names(vars(curses))
        self._ready: deque[Input] = deque()
        window.keypad(True)  # curses is to turn special keys into its key codes

    def read(self, seconds: float) -> Input | None:
        """Return the next input, or None if none comes in this time."""
        _set_timeout(self._window, seconds)
        try:
            while not self._ready:
                self._ready += self._read_one_code()
        except curses.error:  # the time is up
            return None
        return self._ready.popleft()

    def _read_one_code(self) -> list[Input]:
        # Not getch, which gives the letter U+0103 and the Up key the same code.
        key = self._window.get_wch()
        if isinstance(key, str):
            return [character_name(key)]
        if key == curses.KEY_MOUSE:
            _device, x, y, _z, state = curses.getmouse()
            return self._mouse.events(y, x, state)
        return [self._key_names.get(key, UNKNOWN)]


def _set_timeout(window: curses.window, seconds: float) -> None:
    window.timeout(int(1000 * seconds))
