"""Answers keys that have no command, and keeps a player who expects WASD from digging with `d`."""

from game.controller.screens.commands import Command, Keymap, key_label
from game.view.terminal.input import RESIZE, UNKNOWN

_ANY_NON_ASCII_KEY = "non-ascii"  # all such keys count as one, to be explained only once


class UnboundKeys:
    """Sees every key before the game screen does, and remembers which keys it has explained."""

    def __init__(self) -> None:
        self._explained: set[str] = set()
        # Set when the player presses an unbound w or a while d is a key that digs. The keys s and
        # d are then held back, until some other key gives a command.
        self._suspects_wasd = False

    def remark(self, key: str, keymap: Keymap) -> str | None:
        """Return what to say instead of acting on the key, or None to act on it as usual."""
        key = key.lower()
        command = keymap.command(key)
        if key in ("w", "a") and command is None:
            self._suspects_wasd = keymap.command("d") is Command.DIG
            return f"{key} does not move the cursor. {_wasd_advice(keymap)}"
        if key in ("s", "d") and self._suspects_wasd:
            held_back = f"{key} means '{command}' here, and is held back until another key."
            return f"{held_back} {_wasd_advice(keymap)}"
        if command is not None:
            self._suspects_wasd = False
            return None
        if key in (RESIZE, UNKNOWN):  # a resized window, or input with no name: not a key press
            return None
        return self._explain_once(key, keymap)

    def _explain_once(self, key: str, keymap: Keymap) -> str | None:
        """Return a sentence that says that the key does nothing, or None if that has been said."""
        is_non_ascii = len(key) == 1 and not key.isascii()
        subject = _ANY_NON_ASCII_KEY if is_non_ascii else key
        if subject in self._explained:
            return None
        self._explained.add(subject)
        if is_non_ascii:
            return "That key does nothing here: the game's keys are on a Latin keyboard layout."
        help_key = keymap.label(Command.HELP)
        return f"{key_label(key)} does nothing here. Press {help_key} for the keys."


def _wasd_advice(keymap: Keymap) -> str:
    settings_key = keymap.label(Command.SETTINGS)
    return f"To move with w a s d, press {settings_key} and set Key preset to wasd."
