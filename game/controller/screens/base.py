"""The base class of every screen: it composes a frame to draw, and answers keys and clicks."""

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

_IDLE_REDRAW_SECONDS = 60


class ScreenContext(NamedTuple):
    """What all screens share."""

    manager: GameManager
    preferences: Preferences
    abilities: Abilities


class Leave(Enum):
    """The ways to leave a screen."""

    CLOSE = auto()  # back to the screen beneath
    TO_GAME = auto()  # back to the first screen
    QUIT = auto()


class Screen(ABC):
    """One screen of the game.

    A subclass adds its commands to `handlers`. A handler takes no arguments and returns a
    `Navigation`. If it raises `InputError` or `StoreError`, the loop calls `complain`.
    """

    hides_board = True  # whether the game's clock stops while this screen is on top
    stays_beneath = True  # whether it stays open under a screen that it opens

    def __init__(self, context: ScreenContext) -> None:
        self.context = context
        self.manager = context.manager
        self.handlers: dict[Command, Callable[[], Navigation]] = {
            Command.CLOSE: lambda: Leave.CLOSE,
            Command.QUIT: lambda: Leave.QUIT,
        }
        self._pressed_row: int | None = None  # the screen row where the left button went down

    @property
    def keymap(self) -> Keymap:
        return self.context.preferences.keymap

    @property
    def look(self) -> Look:
        """The chosen theme, in the colours and symbols that this terminal can show."""
        theme = THEMES[self.context.preferences.values[Setting.THEME]]
        abilities = self.context.abilities
        return Look(theme[abilities.tier], abilities.symbols)

    @abstractmethod
    def compose(self, size: Size) -> Frame:
        """Return the picture of this screen, for a terminal of this size."""

    @abstractmethod
    def complain(self, message: str) -> None:
        """Show why a command could not be carried out."""

    def do(self, command: Command) -> Navigation:
        """Carry out a command that this screen has a handler for."""
        self._pressed_row = None  # a click that was begun does not outlast a command
        return self.handlers[command]()

    def key_hint(self, command: Command, word: str = "") -> KeyHint:
        """Return a clickable item for the key bar. Its word is the command's name by default.

        A command that has no key shows only its word, which can still be clicked.
        """
        key = self.keymap.label(command) if self.keymap.has_key(command) else ""
        return KeyHint(key, word or command.value, partial(self.do, command))

    def press(self, key: str) -> Navigation:
        """Carry out the key's command, if it has one on this screen."""
        command = self.keymap.command(key)
        return self.do(command) if command in self.handlers else None

    def paste(self, text: str) -> None:  # noqa: B027
        """Take pasted text. Only a prompt has a use for it, so the default is to ignore it."""

    def mouse(self, event: Mouse, frame: Frame) -> Navigation:
        """Act on clickable text, when the left button is pressed on its row and released on it."""
        # If the buttons are swapped, the loop has done that already. Text keeps the left one.
        left_button = Button.RIGHT if self.context.preferences.swaps_buttons else Button.LEFT
        if event.motion is Motion.PRESS:
            self._pressed_row = event.y if event.button is left_button else None
        elif event.motion is Motion.RELEASE and event.y == self._pressed_row:
            self._pressed_row = None
            target = frame.target_at(event.y, event.x)
            if target:
                destination: Navigation = target()
                return destination
        return None

    def seconds_until_redraw(self) -> float:
        """Return how long it is until the picture changes without any input."""
        return _IDLE_REDRAW_SECONDS

    def tick(self) -> bool:
        """Do work that was put off until after drawing. Return whether to draw again at once."""
        return False


# Where to go after a command: to a screen that opens over this one, away, or (None) nowhere.
Navigation = Screen | Leave | None
