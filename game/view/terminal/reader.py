"""Reads keys, mouse events and pastes: from curses's codes on Windows, and from bytes on Unix.

We decode the bytes ourselves because ncurses drops clicks that arrive together, and passes on the
letters of any sequence that it does not know, which would then be played as keys.

What the Esc byte means depends on what follows it:

    Esc, then a pause        the Esc key
    Esc [ or Esc O           a sequence: an arrow, a click, the start of a paste
    Esc Esc [                a sequence with Alt held
    Esc P, ], _ or ^         a *reply*: text for some program that asked the terminal a question
    Esc, then a character    that character with Alt (Option on a Mac) held

Replies are thrown away, and so is a sequence that we do not know.

A slow link can split a sequence anywhere, even after its Esc has been reported as a key. So
whatever could carry a sequence on, within a second, does. An opener typed just after Esc then takes
some keys with it, but no letter is played that nobody typed: Left is Esc O D, and D digs.
"""

from __future__ import annotations

import codecs
import curses
import time
from collections import deque
from collections.abc import Mapping

from game.view.terminal.input import (
    ARROWS,
    FOCUS,
    FUNCTION_KEYS,
    RESIZE,
    UNKNOWN,
    Button,
    Input,
    Motion,
    Mouse,
    Paste,
    character_name,
)

_ESCAPE = "\x1b"
_ESCAPE_WAIT_SECONDS = 0.025  # an Esc that nothing follows within this time is the Esc key
_REPLY_OPENERS = ("P", "]", "_", "^")
_OPENERS = ("[", "O", *_REPLY_OPENERS)
_PASTE_START = "[200~"
_PASTE_END = b"\x1b[201~"

# A person's Alt-] looks like the start of a reply, and the end of one can be lost.
_LONGEST_LAG_SECONDS = 1.0  # what comes after a longer silence is typed
_LONGEST_REPLY_SECONDS = 3.0
_LONGEST_SEQUENCE = 65_536  # bytes

_MOST_BYTES_PASTED = 10_000  # the rest is read and thrown away
_SECONDS_BETWEEN_KEYSTROKES = 0.05
_MOST_BYTES_IN_KEYSTROKE = 8
_MOST_KEYSTROKES_SWALLOWED = 3  # by a paste whose end was lost

# Ctrl and Alt count as Shift, because some terminals never pass on Shift with an arrow.
_MODIFIED = {
    **{key: f"shift-{arrow}" for arrow in ARROWS for key in (arrow, f"shift-{arrow}")},
    # Terminal.app's Option+Left and Option+Right
    "b": "shift-left",
    "f": "shift-right",
}

_FINAL_LETTERS = {
    "A": "up",
    "B": "down",
    "C": "right",
    "D": "left",
    "H": "home",
    "F": "end",
    "Z": "shift-tab",
    "I": FOCUS,
    "P": "f1",
    "Q": "f2",
    "R": "f3",
    "S": "f4",
    # The terminal rxvt
    "a": "shift-up",
    "b": "shift-down",
    "c": "shift-right",
    "d": "shift-left",
}

# Sequences that end in "~", by their parameter.
_FUNCTION_KEY_NUMBERS = (11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24)
_TILDE_KEYS = {
    "1": "home",
    "3": "delete",
    "4": "end",
    "5": "page-up",
    "6": "page-down",
    "7": "home",
    "8": "end",
    **dict(zip(map(str, _FUNCTION_KEY_NUMBERS), FUNCTION_KEYS, strict=True)),
}

_LINUX_FUNCTION_KEYS = {"[[A": "f1", "[[B": "f2", "[[C": "f3", "[[D": "f4", "[[E": "f5"}

# A mouse report holds three numbers: a code, the column and the row. These are the code's bits.
_BUTTON_BITS = 0b11
_ALT_BIT = 8
_CTRL_BIT = 16
_DRAG_BIT = 32
_WHEEL_BIT = 64
_EXTRA_BUTTON_BIT = 128

_NO_BUTTON = 3  # how the old report says that some button was released
_WHEEL_KEYS = {0: "up", 1: "down"}  # by the button bits


class ByteReader:
    def __init__(self, window: curses.window) -> None:
        self._window = window
        self._decoder = InputDecoder(window.encoding)
        self._ready: deque[Input] = deque()
        window.keypad(False)  # sequences are passed on as they are, and the keypad sends characters

    def read(self, seconds: float) -> Input | None:
        while not self._ready:
            wait = _ESCAPE_WAIT_SECONDS if self._decoder.holds_escape else seconds
            self._window.timeout(int(1000 * wait))
            code = self._window.getch()
            if code == -1:  # the time is up
                self._ready += self._decoder.pause()
                break
            if code > 255:  # a message from curses itself, such as a resize
                return RESIZE if code == curses.KEY_RESIZE else UNKNOWN
            self._ready += self._decoder.feed(code)
        return self._ready.popleft() if self._ready else None


class InputDecoder:
    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        self._characters = codecs.getincrementaldecoder(encoding)("replace")
        self._last_byte_at = 0.0
        self._escapes = 0  # Esc bytes in a row whose meaning is not yet known
        self._follows_escape_key = False  # whether the last byte was reported as the Esc key
        self._sequence = ""  # the unfinished sequence or reply, without its Esc
        self._sequence_began_at = 0.0
        self._sequence_has_alt = False
        self._paste: _UnfinishedPaste | None = None

    @property
    def holds_escape(self) -> bool:
        return self._escapes > 0

    def pause(self) -> list[Input]:
        """Call this when no byte has come for a moment. Return any presses of Esc."""
        if self._escapes:
            self._follows_escape_key = True
        return self._take_escapes(used=0)

    def feed(self, byte: int) -> list[Input]:
        now = time.monotonic()
        silence = now - self._last_byte_at
        self._last_byte_at = now
        if self._paste:
            if not self._paste.is_abandoned_by(byte, silence):
                return self._continue_paste(self._paste, byte, silence)
            self._paste = None

        character = chr(byte)
        may_be_late = self._follows_escape_key and silence <= _LONGEST_LAG_SECONDS
        self._follows_escape_key = False
        if self._sequence and self._is_abandoned_by(character, silence):
            self._sequence = ""

        if self._sequence.startswith(_REPLY_OPENERS):
            return self._continue_reply(byte)
        if character == _ESCAPE:
            self._escapes += 1
            self._sequence = ""
            self._characters.reset()
            return []
        if self._sequence:
            return self._continue_sequence(character)
        if character in _OPENERS and (self._escapes or may_be_late):
            return self._begin_sequence(character)
        text = self._characters.decode(bytes([byte]))  # empty until a character is complete
        if text and self._escapes:  # the last Esc means Alt
            return [*self._take_escapes(used=1), _MODIFIED.get(text.lower(), UNKNOWN)]
        return [character_name(each) for each in text]

    def _take_escapes(self, *, used: int) -> list[Input]:
        """Clear the waiting Esc bytes. The caller takes `used`, and the rest are presses of Esc."""
        presses = max(0, self._escapes - used)
        self._escapes = 0
        return ["escape"] * presses

    def _begin_sequence(self, opener: str) -> list[Input]:
        self._sequence = opener
        self._sequence_began_at = self._last_byte_at
        self._sequence_has_alt = self._escapes > 1 and opener not in _REPLY_OPENERS
        return self._take_escapes(used=2 if self._sequence_has_alt else 1)

    def _is_abandoned_by(self, character: str, silence: float) -> bool:
        """Return whether this character is typed, and no part of the unfinished sequence."""
        if len(self._sequence) >= _LONGEST_SEQUENCE:
            return True
        has_stalled = silence > _LONGEST_LAG_SECONDS
        if self._sequence.startswith(_REPLY_OPENERS):
            age = self._last_byte_at - self._sequence_began_at
            return has_stalled or age > _LONGEST_REPLY_SECONDS
        goes_on_with_numbers = len(self._sequence) > 1 and character in "0123456789;~"
        return has_stalled and not (goes_on_with_numbers or character in "ABCD")  # the arrows

    def _continue_reply(self, byte: int) -> list[Input]:
        """Swallow a byte of a reply, which ends with BEL, or with Esc and a backslash."""
        character = chr(byte)
        follows_escape = self._sequence.endswith(_ESCAPE)
        if follows_escape and character != "\\":  # that Esc began a key, such as an arrow
            self._sequence = ""
            self._escapes = 1
            return self.feed(byte)
        is_end = follows_escape or character == "\a"
        self._sequence = "" if is_end else self._sequence + character
        return []

    def _continue_sequence(self, character: str) -> list[Input]:
        self._sequence += character
        if not _is_complete(self._sequence):
            return []
        sequence, self._sequence = self._sequence, ""
        if sequence == _PASTE_START:
            self._paste = _UnfinishedPaste()
            return []
        event = _meaning_of(sequence)
        if self._sequence_has_alt and isinstance(event, str):
            return [_MODIFIED.get(event, UNKNOWN)]
        return [event] if event else []

    def _continue_paste(self, paste: _UnfinishedPaste, byte: int, silence: float) -> list[Input]:
        paste.add(byte, silence)
        if paste.latest != _PASTE_END:
            return []
        self._paste = None
        text = paste.kept.decode(self._encoding, "replace")
        return [Paste(text.replace("\r\n", "\n").replace("\r", "\n"))]


class _UnfinishedPaste:
    """Until its end mark comes, no byte of a paste is played as a key, even if the link stalls.

    But the mark can be lost, so this watches for typing: after a stall, several short bursts.
    """

    def __init__(self) -> None:
        self.kept = bytearray()
        self.latest = b""  # the last few bytes, which may yet prove to be the end mark
        self._keystrokes = 0
        self._bytes_in_burst = 0

    def is_abandoned_by(self, byte: int, silence: float) -> bool:
        # Esc, a stall and then anything but "[" is no end mark: the player pressed Esc to get out.
        if self.latest.endswith(b"\x1b") and silence > _LONGEST_LAG_SECONDS and chr(byte) != "[":
            return True
        return self._begins_keystroke(silence) and self._keystrokes >= _MOST_KEYSTROKES_SWALLOWED

    def add(self, byte: int, silence: float) -> None:
        if self._begins_keystroke(silence):
            self._keystrokes += 1
            self._bytes_in_burst = 0
        self._bytes_in_burst += 1
        if self._bytes_in_burst > _MOST_BYTES_IN_KEYSTROKE:
            self._keystrokes = 0

        self.latest += bytes([byte])
        if len(self.latest) > len(_PASTE_END):
            if len(self.kept) < _MOST_BYTES_PASTED:
                self.kept.append(self.latest[0])
            self.latest = self.latest[1:]

    def _begins_keystroke(self, silence: float) -> bool:
        return silence > (_SECONDS_BETWEEN_KEYSTROKES if self._keystrokes else _LONGEST_LAG_SECONDS)


# A sequence is "[" or "O", then any parameters (digits and punctuation), then a final character.
# These are the forms of xterm, rxvt, the Linux console and the VT100.


def _is_complete(sequence: str) -> bool:
    if sequence.startswith("[M"):  # the old mouse report: a byte for each of its three numbers
        return len(sequence) == 5
    if sequence.endswith("$"):  # it ends rxvt's "[3$", but not a reply such as "[?2004;1$y"
        return sequence[1:-1].isdecimal()
    return sequence != "[[" and not " " <= sequence[-1] <= "?"


def _meaning_of(sequence: str) -> Input | None:
    if sequence.startswith("[M"):
        code, column, row = (ord(character) - 32 for character in sequence[2:])
        return _mouse_event(code, column, row, released=False)
    if sequence.startswith("[["):
        return _LINUX_FUNCTION_KEYS.get(sequence)

    parameters = sequence[1:-1]
    final = sequence[-1]
    if parameters.startswith("<"):  # the modern mouse report, such as "[<0;11;6M"
        numbers = parameters[1:].split(";")
        if len(numbers) != 3 or not all(each.isdecimal() and len(each) < 6 for each in numbers):
            return None
        code, column, row = map(int, numbers)
        return _mouse_event(code, column, row, released=final == "m")
    if final == "~":
        return _TILDE_KEYS.get(parameters, UNKNOWN)
    if parameters.startswith("1;") and final in "ABCDHF":  # in "[1;2C", the 2 stands for Shift
        key = _FINAL_LETTERS[final]
        return _MODIFIED.get(key, key)
    return _FINAL_LETTERS.get(final) if parameters in ("", "1") else None


def _mouse_event(code: int, column: int, row: int, *, released: bool) -> Input:
    button_number = code & _BUTTON_BITS
    if code >= _EXTRA_BUTTON_BIT:  # such as a mouse's Back button
        return UNKNOWN
    if code & _WHEEL_BIT:
        return UNKNOWN if released else _WHEEL_KEYS.get(button_number, UNKNOWN)

    button = None if button_number == _NO_BUTTON else Button(button_number)
    if code & _DRAG_BIT:
        motion = Motion.DRAG
    elif released or button is None:
        motion = Motion.RELEASE
    else:
        motion = Motion.PRESS
    modified = bool(code & (_CTRL_BIT | _ALT_BIT))
    return Mouse(row - 1, column - 1, button, motion, modified)


# Each build of curses defines different constants, so they are looked up in `vars(curses)`.
Constants = Mapping[str, object]

# Windows may deliver the keypad's KEY_A1 to KEY_C3 in place of the arrows and their neighbours.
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
    names = {}
    for key, constant_names in _KEY_CONSTANTS.items():
        for constant_name in constant_names:
            code = constants.get(constant_name)
            if isinstance(code, int):
                names[code] = key
    return names


class MouseReports:
    """PDCurses, the curses of Windows, reports a held button as pressed after every movement.

    Those presses are dropped. But a release outside the window may never be reported, so a press
    is new if it is both too late and too far from the last report to be a part of the same drag.
    """

    def __init__(self, constants: Constants) -> None:
        self._constants = constants
        self._held: set[Button] = set()
        self._last_report = (0, 0, 0.0)  # its row, column and time

    def events(self, y: int, x: int, state: int) -> list[Input]:
        """Return the events in one report. `state` is its set of BUTTON bits."""
        last_y, last_x, last_at = self._last_report
        now = time.monotonic()
        self._last_report = (y, x, now)
        if now - last_at > 0.3 and (abs(y - last_y) > 1 or abs(x - last_x) > 2):
            self._held.clear()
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


class KeyCodeReader:
    def __init__(self, window: curses.window) -> None:
        self._window = window
        self._mouse = MouseReports(vars(curses))
        self._key_names = key_names(vars(curses))
        self._ready: deque[Input] = deque()
        window.keypad(True)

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
