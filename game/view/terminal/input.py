"""What a player can send to the game: keys, mouse events and pastes.

A key is a string. A visible character stands for itself, and any other key has a name, such as
"space" or "shift-up". The mouse wheel arrives as the keys "up" and "down".
"""

from enum import Enum, auto
from string import ascii_lowercase
from typing import NamedTuple


class Button(Enum):
    """The values are those of a terminal's mouse report."""

    LEFT = 0
    MIDDLE = 1
    RIGHT = 2


class Motion(Enum):
    PRESS = auto()
    DRAG = auto()  # with a button down
    RELEASE = auto()


class Mouse(NamedTuple):
    y: int  # from 0
    x: int
    button: Button | None  # an old terminal does not say which button was released
    motion: Motion
    modified: bool = False  # whether Ctrl or Alt was held


class Paste(NamedTuple):
    text: str


Input = str | Mouse | Paste

# These are delivered as keys are, but no command can be bound to them.
RESIZE = "resize"  # the screen must be drawn afresh
SUSPEND = "suspend"  # Ctrl-Z
FOCUS = "focus"  # the window has come to the front, perhaps by the click that follows
UNKNOWN = "unknown"  # a key that has no name here

ARROWS = ("up", "down", "left", "right")
FUNCTION_KEYS = tuple(f"f{number}" for number in range(1, 13))

# Ctrl-A to Ctrl-Z send the codes 1 to 26. A few of those go by other names, such as "tab".
_CONTROL_KEYS = {chr(code): f"ctrl-{letter}" for code, letter in enumerate(ascii_lowercase, 1)}
_CHARACTER_NAMES = _CONTROL_KEYS | {
    "\b": "backspace",
    "\t": "tab",
    "\n": "enter",
    "\f": RESIZE,  # Ctrl-L redraws the screen
    "\r": "enter",
    "\x1b": "escape",
    " ": "space",
    "\x7f": "backspace",
}

# The named keys that a command can be bound to. Ctrl-C and Ctrl-Z send signals, not characters.
KEY_NAMES = frozenset(
    {
        *_CHARACTER_NAMES.values(),
        *ARROWS,
        *(f"shift-{arrow}" for arrow in ARROWS),
        *("home", "end", "page-up", "page-down", "shift-tab", "delete"),
        *FUNCTION_KEYS,
    }
    - {RESIZE, "ctrl-c", "ctrl-z"}
)


def character_name(character: str) -> str:
    if character in _CHARACTER_NAMES:
        return _CHARACTER_NAMES[character]
    return character if character.isprintable() else UNKNOWN
