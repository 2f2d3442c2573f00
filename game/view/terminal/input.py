"""Names for keys and clicks, whatever codes a terminal sends for them."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple


class Button(Enum):
    LEFT = 0
    MIDDLE = 1
    RIGHT = 2


class Motion(Enum):
    PRESS = auto()
    DRAG = auto()
    RELEASE = auto()


class Mouse(NamedTuple):
    y: int
    x: int
    button: Button | None  # an old terminal does not say which was released
    motion: Motion
    modified: bool = False  # with Ctrl or Alt held


# A printable character stands for itself. Any other key has a name.
Input = str | Mouse

RESIZE, SUSPEND, UNKNOWN = "resize", "suspend", "unknown"

CHARACTERS = {code: f"ctrl-{chr(code + 96)}" for code in range(1, 27)} | {
    8: "backspace", 9: "tab", 10: "enter", 12: RESIZE, 13: "enter", 27: "escape",
    32: "space", 127: "backspace",
}  # fmt: skip

# The keypad names are those under which Windows may deliver the same keys.
_CURSES_NAMES = {
    "up": ("KEY_UP", "KEY_A2"),
    "down": ("KEY_DOWN", "KEY_C2"),
    "left": ("KEY_LEFT", "KEY_B1"),
    "right": ("KEY_RIGHT", "KEY_B3"),
    "shift-up": ("KEY_SR", "KEY_SUP", "CTL_UP"),
    "shift-down": ("KEY_SF", "KEY_SDOWN", "CTL_DOWN"),
    "shift-left": ("KEY_SLEFT", "CTL_LEFT"),
    "shift-right": ("KEY_SRIGHT", "CTL_RIGHT"),
    "home": ("KEY_HOME", "KEY_A1"),
    "end": ("KEY_END", "KEY_C1"),
    "page-up": ("KEY_PPAGE", "KEY_A3"),
    "page-down": ("KEY_NPAGE", "KEY_C3"),
    "enter": ("KEY_ENTER", "PADENTER"),
    "backspace": ("KEY_BACKSPACE", "KEY_DC"),
    "shift-tab": ("KEY_BTAB",),
    "+": ("PADPLUS",),
    "-": ("PADMINUS",),
    **{f"f{number}": (f"KEY_F{number}",) for number in range(1, 5)},
    RESIZE: ("KEY_RESIZE",),
}

KEY_NAMES = frozenset((*CHARACTERS.values(), *_CURSES_NAMES)) - {RESIZE, "ctrl-c", "ctrl-z"}

# Escape sequences, in the forms of xterm, rxvt, the Linux console and the VT100.
_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}
_FINAL_LETTERS = {
    **_ARROWS, **{letter.lower(): f"shift-{name}" for letter, name in _ARROWS.items()},
    "H": "home", "F": "end", "Z": "shift-tab", "M": "enter", "k": "+", "m": "-",
    "P": "f1", "Q": "f2", "R": "f3", "S": "f4",
}  # fmt: skip
_TILDE_CODES = {
    "1": "home", "7": "home", "4": "end", "8": "end", "3": "backspace", "5": "page-up",
    "6": "page-down", "11": "f1", "12": "f2", "13": "f3", "14": "f4",
}  # fmt: skip

# The parts of a mouse report's first number.
_BUTTON, _CTRL_OR_ALT, _DRAGGED, _WHEEL = 3, 8 | 16, 32, 64


def key_names(constants: Mapping[str, object]) -> dict[int, str]:
    """Names by the code of a function key, given the constants of this system's curses."""
    return {
        code: name
        for name, aliases in _CURSES_NAMES.items()
        for alias in aliases
        if isinstance(code := constants.get(alias), int)
    }


def character_name(character: str) -> str:
    return CHARACTERS.get(ord(character), character if character.isprintable() else UNKNOWN)


def decode_sequence(sequence: str) -> Input | None:
    """What the characters after an Esc mean, or None if more are to come."""
    if sequence.startswith("[M"):  # the old mouse report: a byte each for button, column and row
        report = [ord(char) - 32 for char in sequence[2:]]
        return _mouse(report[0], report[1], report[2]) if len(report) == 3 else None
    if sequence.startswith("[["):  # the Linux console's function keys
        return (
            None
            if len(sequence) < 3
            else {"A": "f1", "B": "f2", "C": "f3", "D": "f4"}.get(sequence[2], UNKNOWN)
        )
    inside, final = sequence[1:-1], sequence[-1]
    if not "@" <= final <= "~":
        return None
    if inside.startswith("<"):
        numbers = inside[1:].split(";")
        if len(numbers) != 3 or not all(map(str.isdecimal, numbers)):
            return UNKNOWN
        code, column, row = map(int, numbers)
        return _mouse(code, column, row, released=final == "m")
    if final in _ARROWS and ";" in inside:  # Ctrl and Alt too, since some terminals keep Shift
        return f"shift-{_ARROWS[final]}"
    if final == "~":
        return _TILDE_CODES.get(inside, UNKNOWN)
    return _FINAL_LETTERS.get(final, UNKNOWN) if inside in ("", "1") or ";" in inside else UNKNOWN


def _mouse(code: int, column: int, row: int, released: bool = False) -> Input:
    number = code & _BUTTON
    if code >= _WHEEL:
        return (
            ("up", "down")[number] if number < 2 and code < 2 * _WHEEL and not released else UNKNOWN
        )
    button = Button(number) if number < len(Button) else None
    motion = Motion.RELEASE if released or button is None else Motion.PRESS
    return Mouse(
        row - 1,
        column - 1,
        button,
        Motion.DRAG if code & _DRAGGED else motion,
        bool(code & _CTRL_OR_ALT),
    )


def curses_mouse(y: int, x: int, state: int, constants: Mapping[str, object]) -> list[Input]:
    """The same from curses's own report, in which a click may be whole, or the second of two."""

    def has(*names: str) -> bool:
        return any(isinstance(bits := constants.get(name), int) and state & bits for name in names)

    events: list[Input] = []
    modified = has("BUTTON_CTRL", "BUTTON_ALT")
    for button in Button:
        name = f"BUTTON{button.value + 1}_"
        whole = has(f"{name}CLICKED", f"{name}DOUBLE_CLICKED", f"{name}TRIPLE_CLICKED")
        for motion, report in ((Motion.PRESS, "PRESSED"), (Motion.RELEASE, "RELEASED")):
            if whole or has(name + report):
                events.append(Mouse(y, x, button, motion, modified))
    wheel = ["up"] if has("BUTTON4_PRESSED") else ["down"] if has("BUTTON5_PRESSED") else []
    return [*events, *wheel] or [UNKNOWN]
