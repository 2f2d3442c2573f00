"""Answering keys that mean nothing, once each, and keeping a WASD player from digging."""

from game.controller.screens.commands import Command, Keymap, key_label
from game.view.terminal.input import RESIZE, UNKNOWN


class UnboundKeys:
    def __init__(self) -> None:
        self._told: set[str] = set()
        self._suspects_wasd = False

    def remark(self, key: str, keymap: Keymap) -> str | None:
        """What to say instead of obeying a key, if anything."""
        key, command = key.lower(), keymap.command(key)
        preset = (
            f"To move with w a s d, press {keymap.label(Command.SETTINGS)} and set Keys to wasd."
        )
        if key in ("w", "a") and not command:
            self._suspects_wasd = keymap.command("d") is Command.DIG
            return f"{key} does not move the cursor. {preset}"
        if self._suspects_wasd and key in ("d", "s"):
            return f"{key} means '{command}' here, and is held back until another key. {preset}"
        if command or key in (RESIZE, UNKNOWN):
            self._suspects_wasd &= command is None
            return None
        is_foreign = len(key) == 1 and not key.isascii()
        kind = "foreign" if is_foreign else key
        if kind in self._told:
            return None
        self._told.add(kind)
        if is_foreign:
            return "That key does nothing here: the game's keys are on a Latin keyboard layout."
        return (
            f"{key_label(key)} does nothing here. Press {keymap.label(Command.HELP)} for the keys."
        )
