"""What each escape sequence means, in the forms of xterm, rxvt, the Linux console and the VT100.

A sequence is written here without its leading Esc. It is "[" or "O", then any parameters (digits
and punctuation), then one final character. So "[1;2C" is Shift with the right arrow.

A mouse report has two forms. The modern one is "[<code;column;row" and then "M", or "m" for a
release. The old one is "[M" and then one character for each of the same three numbers.
"""

from game.view.terminal.input import UNKNOWN, Button, Input, Motion, Mouse

_PARAMETER_CHARACTERS = "0123456789:;<=>?"

_ARROW_LETTERS = {"A": "up", "B": "down", "C": "right", "D": "left"}
_FINAL_LETTERS = _ARROW_LETTERS | {
    "H": "home",
    "F": "end",
    "Z": "shift-tab",
    "P": "f1",
    "Q": "f2",
    "R": "f3",
    "S": "f4",
    # The terminal rxvt
    "a": "shift-up",
    "b": "shift-down",
    "c": "shift-right",
    "d": "shift-left",
    # The keypad
    "M": "enter",
    "k": "+",
    "m": "-",
}

# Sequences that end in "~", by their parameter.
_TILDE_KEYS = {
    "1": "home",
    "3": "backspace",  # Delete
    "4": "end",
    "5": "page-up",
    "6": "page-down",
    "7": "home",
    "8": "end",
    "11": "f1",
    "12": "f2",
    "13": "f3",
    "14": "f4",
    "15": "f5",
    "17": "f6",
    "18": "f7",
    "19": "f8",
    "20": "f9",
    "21": "f10",
    "23": "f11",
    "24": "f12",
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
_WHEEL_KEYS = {0: "up", 1: "down"}  # the wheel counts as these keys, by its button bits
_NUMBERS_IN_REPORT = 3
_OLD_REPORT_OFFSET = 32  # the old report sends each number as one byte, with this added


def decode_sequence(sequence: str) -> Input | None:
    """Return what the characters after an Esc mean, or None if more are still to come."""
    if sequence in ("[", "O", "[["):  # only a beginning
        return None
    if sequence.startswith("[M"):
        return _old_mouse_report(sequence.removeprefix("[M"))
    if sequence.startswith("[["):
        return _LINUX_FUNCTION_KEYS.get(sequence, UNKNOWN)

    parameters = sequence[1:-1]
    final = sequence[-1]
    if final in _PARAMETER_CHARACTERS:
        return None
    if parameters.startswith("<"):
        return _modern_mouse_report(parameters.removeprefix("<"), released=final == "m")
    if final == "~":
        return _TILDE_KEYS.get(parameters, UNKNOWN)

    has_modifier = ";" in parameters  # as in "[1;2C", where the 2 stands for Shift
    if has_modifier and final in _ARROW_LETTERS:
        # Ctrl and Alt count as Shift, because some terminals never pass on Shift with an arrow.
        return f"shift-{_ARROW_LETTERS[final]}"
    if has_modifier or parameters in ("", "1"):  # 1 is the default, so "[1P" is the same as "[P"
        return _FINAL_LETTERS.get(final, UNKNOWN)
    return UNKNOWN


def _old_mouse_report(report: str) -> Input | None:
    """Decode the three characters of an old report, or return None if some are still to come."""
    if len(report) < _NUMBERS_IN_REPORT:
        return None
    code, column, row = (ord(character) - _OLD_REPORT_OFFSET for character in report)
    return _mouse_event(code, column, row, released=False)


def _modern_mouse_report(report: str, *, released: bool) -> Input:
    """Decode the three numbers of a modern report, such as "0;11;6"."""
    numbers = report.split(";")
    if len(numbers) != _NUMBERS_IN_REPORT or not all(map(str.isdecimal, numbers)):
        return UNKNOWN
    code, column, row = map(int, numbers)
    return _mouse_event(code, column, row, released=released)


def _mouse_event(code: int, column: int, row: int, *, released: bool) -> Input:
    """Return the event for a report's numbers. The column and row count from 1."""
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
