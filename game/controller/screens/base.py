"""The base class of every screen: it composes a frame to draw, and answers keys and clicks."""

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


class ScreenContext(NamedTuple):
    """What all screens share."""

    manager: GameManager
    preferences: Preferences
    abilities: Abilities


class Leave(Enum):
    CLOSE = auto()  # back to the screen beneath
    TO_GAME = auto()  # back to the screen at the bottom of the stack
    QUIT = auto()


class Screen(ABC):
    """One screen of the game.

    A subclass adds its commands to `handlers`, each of which returns where to go next. If one
    raises `InputError` or `StoreError`, the loop passes the message to `complain`.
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
        theme = THEMES[self.context.preferences.values[Setting.THEME]]
        abilities = self.context.abilities
        return Look(theme[abilities.tier], abilities.symbols)

    @property
    def subject(self) -> object:
        """What is being shown. A different object means that something new is under the mouse."""
        return self

    @abstractmethod
    def compose(self, size: Size) -> Frame: ...

    @abstractmethod
    def complain(self, message: str) -> None:
        """Show why a command could not be carried out."""

    def do(self, command: Command) -> Navigation:
        self._pressed_row = None  # cancel any click whose button is still down
        return self.handlers[command]()

    def key_hint(self, command: Command, word: str = "") -> KeyHint:
        """Return a command's item for the key bar. It can be clicked even if it has no key."""
        key = self.keymap.label(command) if self.keymap.has_key(command) else ""
        return KeyHint(key, word or command.value, partial(self.do, command))

    def enter_hint(self, word: str) -> KeyHint:
        """Return the key bar's item for DIG where that means "open" or "next", as in a menu."""
        hint = self.key_hint(Command.DIG, word)
        key = self.keymap.key_to_go_on
        return hint._replace(key=key_label(key)) if key else hint

    def press(self, key: str) -> Navigation:
        command = self.keymap.command(key)
        return self.do(command) if command in self.handlers else None

    def paste(self, text: str) -> None:  # noqa: B027
        """Take pasted text, which most screens ignore."""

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
        return 60

    def tick(self) -> bool:
        """Do work that should not delay drawing. Return whether to draw again before any input.

        Work that raises must not be tried again at the next call, or no key would ever be read.
        """
        return False


# Where to go after a command: a `Screen` to open, a way to `Leave` this one, or None to stay.
Navigation = Screen | Leave | None
