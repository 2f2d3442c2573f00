"""Reading keys and clicks."""

from __future__ import annotations

import codecs
import curses
import time

from game.view.terminal import WINDOWS
from game.view.terminal.input import (
    UNKNOWN,
    Input,
    character_name,
    curses_mouse,
    decode_sequence,
    key_names,
)

_NOTHING, _ESCAPE, _BRACKET, _LETTER_O = -1, 27, ord("["), ord("O")
_ESCAPE_WAIT_MS = 25
_LONGEST_SEQUENCE = 32

# On a slow link the rest of an arrow key can trail its Esc, and its last letter may be a D.
_STRAGGLER_SECONDS = 0.5


class InputReader:
    def __init__(self, window: curses.window, decodes_keys: bool = not WINDOWS) -> None:
        """Where it can, it decodes sequences itself, because ncurses drops clicks that arrive
        together, and hands over the letters of any sequence that TERM does not list."""
        self._window = window
        self._decodes_keys = decodes_keys
        self._names = key_names(vars(curses))
        self._waiting: list[Input] = []
        self._escaped_at = -_STRAGGLER_SECONDS
        window.keypad(not decodes_keys)

    def read(self, seconds: float) -> Input | None:
        if self._waiting:
            return self._waiting.pop(0)
        self._window.timeout(int(1000 * seconds))
        return self._read_bytes() if self._decodes_keys else self._read_wide()

    def _read_wide(self) -> Input | None:
        """Only a wide read tells the letter U+0103 from the Up key, whose code is the same."""
        try:
            key = self._window.get_wch()
            if key == curses.KEY_MOUSE:
                _, x, y, _, state = curses.getmouse()
                first, *self._waiting = curses_mouse(y, x, state, vars(curses))
                return first
        except curses.error:
            return None
        return character_name(key) if isinstance(key, str) else self._names.get(key, UNKNOWN)

    def _read_bytes(self) -> Input | None:
        code = self._window.getch()
        if code == _NOTHING:
            return None
        if code == _ESCAPE:
            return self._after_escape()
        if code == _BRACKET and time.monotonic() - self._escaped_at < _STRAGGLER_SECONDS:
            return self._sequence("[")
        if code > 255:
            return self._names.get(code, UNKNOWN)
        return character_name(chr(code) if code < 128 else self._wide_character(code))

    def _wide_character(self, code: int) -> str:
        text = ""
        decoder = codecs.getincrementaldecoder(self._window.encoding)("replace")
        self._window.timeout(_ESCAPE_WAIT_MS)
        while 0 <= code < 256 and not (text := decoder.decode(bytes([code]))):
            code = self._window.getch()
        return text[:1] or "\0"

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
