"""A screen composes frames, and maps commands to its methods."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from game.controller.game_manager import GameManager
from game.controller.preferences import Preferences, Setting
from game.controller.screens.commands import Command, Keymap
from game.view.screen.bars import KeyHint
from game.view.screen.frame import Frame, Size
from game.view.screen.theme import THEMES, Look
from game.view.terminal import Abilities
from game.view.terminal.input import Button, Motion, Mouse


class ScreenContext(NamedTuple):
    """What all screens share."""

    manager: GameManager
    preferences: Preferences
    abilities: Abilities


class Leave(Enum):
    CLOSE = auto()  # back to the screen beneath
    TO_GAME = auto()  # back to the first screen
    QUIT = auto()


class Screen(ABC):
    hides_board = True  # and so stops the game's clock
    stays_beneath = True  # a screen that it opens

    def __init__(self, context: ScreenContext) -> None:
        self.context = context
        self.manager = context.manager
        self.handlers: dict[Command, Callable[[], Navigation]] = {
            Command.CLOSE: lambda: Leave.CLOSE,
            Command.QUIT: lambda: Leave.QUIT,
        }
        self._pressed_row: int | None = None

    @property
    def keymap(self) -> Keymap:
        return self.context.preferences.keymap

    @property
    def look(self) -> Look:
        tier, symbols = self.context.abilities
        return Look(THEMES[self.context.preferences.values[Setting.THEME]][tier], symbols)

    @abstractmethod
    def compose(self, size: Size) -> Frame: ...

    @abstractmethod
    def complain(self, message: str) -> None:
        """Show why a command could not be carried out."""

    def do(self, command: Command) -> Navigation:
        return self.handlers[command]()

    def key_hint(self, command: Command, word: str = "") -> KeyHint:
        return KeyHint(self.keymap.label(command), word or command.value, partial(self.do, command))

    def press(self, key: str) -> Navigation:
        command = self.keymap.command(key)
        return self.do(command) if command in self.handlers else None

    def paste(self, text: str) -> None:  # noqa: B027
        """Take pasted text. Only a prompt has a use for it, so the default is to ignore it."""

    def mouse(self, event: Mouse, frame: Frame) -> Navigation:
        """Text that has a target acts when the left button is released on it."""
        if event.motion is Motion.PRESS:
            self._pressed_row = event.y if event.button is Button.LEFT else None
        elif event.motion is Motion.RELEASE and event.y == self._pressed_row:
            self._pressed_row = None
            if target := frame.target_at(event.y, event.x):
                outcome: Navigation = target()
                return outcome
        return None

    def seconds_until_redraw(self) -> float:
        """Seconds until the picture changes by itself."""
        return 60

    def tick(self) -> bool:
        """Do what was put off until after drawing. True if there is more to show."""
        return False


# Where a handler says to go: to a screen that opens over this one, away, or nowhere.
Navigation = Screen | Leave | None
