"""Names for keys and clicks, whatever codes a terminal sends for them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple


class Click(NamedTuple):
    y: int
    x: int
    left: bool


# A printable character stands for itself. Any other key has a name.
Input = str | Click

RESIZE, SUSPEND, UNKNOWN, NON_ASCII = "resize", "suspend", "unknown", "non-ascii"

_CHARACTERS = {
    8: "backspace", 9: "tab", 10: "enter", 12: RESIZE, 13: "enter", 27: "escape",
    32: "space", 127: "backspace",
}  # fmt: skip

# The keypad names are those under which Windows may deliver the same keys.
_CURSES_NAMES = {
    "up": ("KEY_UP", "KEY_A2"),
    "down": ("KEY_DOWN", "KEY_C2"),
    "left": ("KEY_LEFT", "KEY_B1"),
    "right": ("KEY_RIGHT", "KEY_B3"),
    "home": ("KEY_HOME", "KEY_A1"),
    "end": ("KEY_END", "KEY_C1"),
    "page-up": ("KEY_PPAGE", "KEY_A3"),
    "page-down": ("KEY_NPAGE", "KEY_C3"),
    "enter": ("KEY_ENTER", "PADENTER"),
    "backspace": ("KEY_BACKSPACE", "KEY_DC"),
    "shift-tab": ("KEY_BTAB",),
    "f1": ("KEY_F1",),
    RESIZE: ("KEY_RESIZE",),
}

# Escape sequences, in the forms of xterm, rxvt, the Linux console and the VT100.
_FINAL_LETTERS = {
    "A": "up", "B": "down", "C": "right", "D": "left",
    "H": "home", "F": "end", "P": "f1", "Z": "shift-tab", "M": "enter",
}  # fmt: skip
_TILDE_CODES = {
    "1": "home", "7": "home", "4": "end", "8": "end",
    "3": "backspace", "5": "page-up", "6": "page-down", "11": "f1",
}  # fmt: skip


def key_names(constants: Mapping[str, object]) -> dict[int, str]:
    """Names by key code, given the constants of this system's curses."""
    names = dict(_CHARACTERS)
    for name, aliases in _CURSES_NAMES.items():
        names |= {code: name for alias in aliases if isinstance(code := constants.get(alias), int)}
    return names


def decode_sequence(sequence: str) -> Input | None:
    """What the characters after an Esc mean, or None if more are to come."""
    if sequence.startswith("[M"):  # the old mouse report: a byte each for button, column and row
        return _mouse(*(ord(char) - 32 for char in sequence[2:])) if len(sequence) == 5 else None
    if sequence.startswith("[["):  # the Linux console's function keys
        return None if len(sequence) < 3 else "f1" if sequence[2] == "A" else UNKNOWN
    inside, final = sequence[1:-1], sequence[-1]
    if not "@" <= final <= "~":
        return None
    if inside.startswith("<"):
        numbers = inside[1:].split(";")
        pressed = final == "M" and len(numbers) == 3 and all(map(str.isdecimal, numbers))
        return _mouse(*map(int, numbers)) if pressed else UNKNOWN
    return _TILDE_CODES.get(inside, UNKNOWN) if final == "~" else _FINAL_LETTERS.get(final, UNKNOWN)


def _mouse(button: int, column: int, row: int) -> Input:
    if button in (0, 2):
        return Click(row - 1, column - 1, left=button == 0)
    return {64: "up", 65: "down"}.get(button, UNKNOWN)
