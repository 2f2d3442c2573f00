"""A screen composes frames, and maps commands to its methods."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from game.controller.keeper import Keeper
from game.controller.screens.commands import Command, Keymap
from game.view.glyphs import Glyphs
from game.view.screen.frame import Frame, Size
from game.view.terminal.input import Click


class Context(NamedTuple):
    """What all screens share."""

    keeper: Keeper
    keymap: Keymap
    glyphs: Glyphs


class Leave(Enum):
    CLOSE = auto()  # back to the screen beneath
    QUIT = auto()


class Screen(ABC):
    hides_board = True  # and so stops the clock
    stays_beneath = True  # a screen that it opens

    def __init__(self, context: Context) -> None:
        self.context = context
        self.keymap = context.keymap
        self.handlers: dict[Command, Callable[[], Outcome]] = {
            Command.CLOSE: lambda: Leave.CLOSE,
            Command.QUIT: lambda: Leave.QUIT,
        }

    @abstractmethod
    def compose(self, size: Size) -> Frame: ...

    def press(self, key: str) -> Outcome:
        command = self.keymap.command(key)
        return self.handlers[command]() if command in self.handlers else None

    def click(self, click: Click) -> Outcome:
        return None

    def patience(self) -> float:
        """Seconds until the picture changes by itself."""
        return 60

    def tick(self) -> bool:
        """Do what was put off until after drawing. True if there is more to show."""
        return False


# Where a handler says to go: to a screen that opens over this one, away, or nowhere.
Outcome = Screen | Leave | None
