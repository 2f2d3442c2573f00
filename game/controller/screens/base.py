"""A mode is one screen, with the keys that work on it."""

from __future__ import annotations

from collections.abc import Sequence

from game.controller.screens.commands import Binding
from game.view.screen.frame import Frame, Size
from game.view.terminal.input import Click


class Mode:
    """Subclasses list their BINDINGS, and have a method for each action, which gets the key."""

    BINDINGS: Sequence[Binding] = ()

    def __init__(self) -> None:
        self.next: Mode | None = self  # the mode to go on in; None ends the program
        self._actions = {
            key: getattr(self, binding.action) for binding in self.BINDINGS for key in binding.keys
        }

    def compose(self, size: Size) -> Frame:
        raise NotImplementedError

    def press(self, key: str) -> None:
        if action := self._actions.get(key := key.lower()):
            action(key)

    def click(self, click: Click) -> None:
        """The mouse does nothing unless a mode says so."""

    def patience(self) -> float:
        """Seconds until the picture changes by itself."""
        return 60

    def tick(self) -> None:
        """Let time pass."""

    def settle(self) -> bool:
        """Do the slow work that was put off until after drawing. True if there is more to show."""
        return False

    def set_hidden(self, hidden: bool) -> None:
        """The mode has gone out of the player's sight, or come back."""

    def quit(self, _key: str) -> None:
        self.next = None
