"""Reads input from a curses window: as raw bytes on Unix, and as curses's key codes on Windows."""

from __future__ import annotations

import curses
from collections import deque
from collections.abc import Mapping

from game.view.terminal.decoder import InputDecoder
from game.view.terminal.input import (
    FUNCTION_KEYS,
    RESIZE,
    UNKNOWN,
    Button,
    Input,
    Motion,
    Mouse,
    character_name,
)

# Each build of curses defines different constants, so they are looked up in `vars(curses)`.
Constants = Mapping[str, object]

_ESCAPE_WAIT_SECONDS = 0.025  # an Esc that nothing follows within this time is the Esc key

# Each key, with the constants that may stand for it. KEY_A1 to KEY_C3 are the keypad's keys, which
# Windows may deliver in place of the arrows and their neighbours. Ctrl or Alt with an arrow counts
# as Shift.
_KEY_CONSTANTS = {
    "up": ("KEY_UP", "KEY_A2"),
    "down": ("KEY_DOWN", "KEY_C2"),
    "left": ("KEY_LEFT", "KEY_B1"),
    "right": ("KEY_RIGHT", "KEY_B3"),
    "shift-up": ("KEY_SR", "KEY_SUP", "CTL_UP", "ALT_UP"),
    "shift-down": ("KEY_SF", "KEY_SDOWN", "CTL_DOWN", "ALT_DOWN"),
    "shift-left": ("KEY_SLEFT", "CTL_LEFT", "ALT_LEFT"),
    "shift-right": ("KEY_SRIGHT", "CTL_RIGHT", "ALT_RIGHT"),
    "home": ("KEY_HOME", "KEY_A1"),
    "end": ("KEY_END", "KEY_C1"),
    "page-up": ("KEY_PPAGE", "KEY_A3"),
    "page-down": ("KEY_NPAGE", "KEY_C3"),
    "enter": ("KEY_ENTER", "PADENTER"),
    "backspace": ("KEY_BACKSPACE",),
    "delete": ("KEY_DC",),
    "shift-tab": ("KEY_BTAB",),
    "+": ("PADPLUS",),
    "-": ("PADMINUS",),
    **{key: (f"KEY_{key.upper()}",) for key in FUNCTION_KEYS},
    RESIZE: ("KEY_RESIZE",),
}

_BUTTON_CONSTANTS = {Button.LEFT: "BUTTON1", Button.MIDDLE: "BUTTON2", Button.RIGHT: "BUTTON3"}
_WHEEL_CONSTANTS = {"up": "BUTTON4_PRESSED", "down": "BUTTON5_PRESSED"}

# Each of these reports a press and its release together. The second of two quick clicks is
# reported as a double click.
_CLICKS = ("CLICKED", "DOUBLE_CLICKED", "TRIPLE_CLICKED")


def key_names(constants: Constants) -> dict[int, str]:
    """Return the name of each special key, by the code that this curses gives it."""
    names = {}
    for key, constant_names in _KEY_CONSTANTS.items():
        for constant_name in constant_names:
            code = constants.get(constant_name)
            if isinstance(code, int):
                names[code] = key
    return names


class MouseReports:
    """Turns curses's mouse reports into events.

    PDCurses, the curses of Windows, reports a held button as pressed again after every movement.
    So this remembers which buttons are down, and drops those presses.
    """

    def __init__(self, constants: Constants) -> None:
        self._constants = constants
        self._held: set[Button] = set()

    def events(self, y: int, x: int, state: int) -> list[Input]:
        """Return the events in one report. `state` is its set of BUTTON bits."""
        events: list[Input] = []
        modified = self._has(state, "BUTTON_CTRL") or self._has(state, "BUTTON_ALT")
        for button, name in _BUTTON_CONSTANTS.items():
            clicked = any(self._has(state, f"{name}_{click}") for click in _CLICKS)
            pressed = clicked or self._has(state, f"{name}_PRESSED")
            released = clicked or self._has(state, f"{name}_RELEASED")
            if pressed and button not in self._held:
                self._held.add(button)
                events.append(Mouse(y, x, button, Motion.PRESS, modified))
            if released:
                self._held.discard(button)
                events.append(Mouse(y, x, button, Motion.RELEASE, modified))
        events += [key for key, name in _WHEEL_CONSTANTS.items() if self._has(state, name)]
        return events

    def _has(self, state: int, constant_name: str) -> bool:
        bits = self._constants.get(constant_name)
        return isinstance(bits, int) and bool(state & bits)


class ByteReader:
    def __init__(self, window: curses.window) -> None:
        self._window = window
        self._decoder = InputDecoder(window.encoding)
        self._ready: deque[Input] = deque()
        window.keypad(False)  # curses is to pass escape sequences on as they are

    def read(self, seconds: float) -> Input | None:
        """Return the next input, or None if the bytes stop before one is complete.

        The wait for each byte is `seconds`, except after a byte such as Esc, which may be a key or
        the start of a sequence. Then it is only a moment.
        """
        while not self._ready:
            wait = _ESCAPE_WAIT_SECONDS if self._decoder.holds_key else seconds
            self._window.timeout(int(1000 * wait))
            code = self._window.getch()
            if code == -1:  # the time is up
                self._ready += self._decoder.pause()
                break
            if code > 255:  # a message from curses itself, such as a resize
                return RESIZE if code == curses.KEY_RESIZE else UNKNOWN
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
        self._window.timeout(int(1000 * seconds))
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
