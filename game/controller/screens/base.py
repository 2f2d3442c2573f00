"""The base class of every screen: it composes a frame to draw, and answers keys and clicks.

Open screens form a stack, which the main loop in `loop.py` keeps. Only the top one is shown.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from game.controller.game_manager import GameManager
from game.controller.preferences import Preferences, Setting
from game.controller.screens.commands import Command, Keymap, key_label
from game.view.screen.bars import KeyHint
from game.view.screen.frame import Frame, Size
from game.view.screen.theme import THEMES, Look
from game.view.terminal import Abilities
from game.view.terminal.input import Button, Motion, Mouse

_IDLE_REDRAW_SECONDS = 60


class ScreenContext(NamedTuple):
    """What all screens share."""

    manager: GameManager  # owns the current game
    preferences: Preferences
    abilities: Abilities  # the colours and symbols that the terminal can show


class Leave(Enum):
    """The ways to leave a screen."""

    CLOSE = auto()  # back to the screen beneath
    TO_GAME = auto()  # back to the screen at the bottom of the stack
    QUIT = auto()


class Screen(ABC):
    """One screen of the game.

    A subclass adds its commands to `handlers`. A handler takes no arguments and returns where to go
    next: a `Navigation`, which is defined at the end of this file. If a handler raises
    `InputError` or `StoreError`, the loop passes the message to `complain`.
    """

    hides_board = True  # if so, the game's clock stops while this screen is on top
    stays_beneath = True  # if not, a screen that this one opens takes its place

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
        self._pressed_row = None  # cancel any click whose button is still down
        return self.handlers[command]()

    def key_hint(self, command: Command, word: str = "") -> KeyHint:
        """Return a command's item for the bar at the foot of the screen: its key, and a word.

        The word is the command's name by default. A click on the item carries out the command,
        even if the command has no key.
        """
        key = self.keymap.label(command) if self.keymap.has_key(command) else ""
        return KeyHint(key, word or command.value, partial(self.do, command))

    def enter_hint(self, word: str) -> KeyHint:
        """Return the key bar's item for DIG where that means "open" or "next", as in a menu.

        The item names Enter, if Enter is one of DIG's keys, rather than Space.
        """
        hint = self.key_hint(Command.DIG, word)
        key = self.keymap.key_to_go_on
        return hint._replace(key=key_label(key)) if key else hint

    def press(self, key: str) -> Navigation:
        """Carry out the key's command, if it has one on this screen."""
        command = self.keymap.command(key)
        return self.do(command) if command in self.handlers else None

    def paste(self, text: str) -> None:  # noqa: B027
        """Take pasted text. The default is to ignore it, so subclasses need not define this."""

    def mouse(self, event: Mouse, frame: Frame) -> Navigation:
        """Act on clickable text where the left button comes up, if it went down on that row."""
        if event.motion is Motion.PRESS:
            self._pressed_row = event.y if event.button is Button.LEFT else None
        elif event.motion is Motion.RELEASE and event.y == self._pressed_row:
            self._pressed_row = None
            on_click = frame.on_click_at(event.y, event.x)
            if on_click:
                destination: Navigation = on_click()
                return destination
        return None

    def seconds_until_redraw(self) -> float:
        """Return how long the loop may wait for input before it draws this screen again."""
        return _IDLE_REDRAW_SECONDS

    def tick(self) -> bool:
        """Do work that should not delay drawing, such as saving. Return whether to redraw at once.

        The loop calls this after each drawing, and between inputs that arrive together. If this
        returns True or raises, the loop draws and calls it again without reading input. So work
        that fails must not be tried again at the next call, or no key would ever be read.
        """
        return False


# Where to go after a command: a `Screen` to open, a way to `Leave` this one, or None to stay.
Navigation = Screen | Leave | None
