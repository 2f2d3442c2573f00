"""What every screen is, and the loop that draws the top one and hands it the input.

There is one thread. Slow work calls back into the loop (see `model/progress.py`), which then shows
a notice and lets the player cancel.
"""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import NamedTuple, TypeVar

from game.controller.game_manager import GameManager
from game.controller.interrupts import uninterrupted
from game.controller.preferences import Preferences, Setting
from game.controller.screens.commands import Command, Keymap, key_label
from game.model.errors import InputError, StoreError, as_sentence
from game.model.progress import call_when_slow
from game.view.screen.bars import KeyHint
from game.view.screen.frame import Canvas, Frame, Size, StyledText
from game.view.screen.theme import THEMES, Look
from game.view.terminal import Abilities, Terminal
from game.view.terminal.input import FOCUS, RESIZE, SUSPEND, Button, Input, Motion, Mouse, Paste

# Inputs that arrive together share one redraw, but a flood of them must not freeze the picture.
_MOST_INPUTS_PER_FRAME = 500

# A press this soon after a screen appears is the second half of a double click. One this soon
# after the window gains focus only raised the window.
_SECONDS_TO_LOOK = 0.4

_Result = TypeVar("_Result")


class ScreenContext(NamedTuple):
    manager: GameManager
    preferences: Preferences
    abilities: Abilities


class Leave(Enum):
    CLOSE = auto()  # back to the screen beneath
    TO_GAME = auto()  # back to the screen at the bottom of the stack
    QUIT = auto()


class Screen(ABC):
    """A subclass adds its commands to `handlers`."""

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


# Where to go after a command. None stays.
Navigation = Screen | Leave | None


class _Cancelled(Exception):
    pass


class ScreenLoop:
    def __init__(self, first: Screen, terminal: Terminal) -> None:
        self.stack = [first]
        self.ignore_presses_until = time.monotonic() + _SECONDS_TO_LOOK
        self._terminal = terminal
        self._manager = first.manager
        self._preferences = first.context.preferences
        self._frame = Canvas(terminal.size()).frame()
        self._typed_ahead: deque[Input] = deque()  # what came during slow work
        self._next_notice_at = 0.0

    @property
    def _screen(self) -> Screen:
        return self.stack[-1]

    def run(self) -> None:
        while self.stack:
            self._terminal.use_mouse(self._preferences.uses_mouse)
            self._frame = self._screen.compose(self._terminal.size())
            self._terminal.draw(self._frame)
            self._pause_or_resume_clock()
            self._attempt(self._manager.save_new_moves)  # only now, since it waits for the disk
            # A tick that fails gives None, and its complaint must be drawn too.
            if self._attempt(self._screen.tick) is False:
                self._handle_input()

    def _handle_input(self) -> None:
        """Wait for input until the next redraw is due, and act on all that has arrived."""
        wait = self._screen.seconds_until_redraw()
        for handled in range(_MOST_INPUTS_PER_FRAME):
            event = self._typed_ahead.popleft() if self._typed_ahead else self._terminal.read(wait)
            if event is None:
                return
            if handled:
                self._attempt(self._screen.tick)
            screen = self._screen
            subject = screen.subject
            self._navigate(self._attempt(partial(self._deliver, event)))
            self._pause_or_resume_clock()
            if not self.stack:
                return
            # A racer restarts by key and clicks at once, so that click is not ignored.
            clicked_away = isinstance(event, Mouse) and screen.subject is not subject
            if event in (FOCUS, SUSPEND) or clicked_away or self._screen is not screen:
                self.ignore_presses_until = time.monotonic() + _SECONDS_TO_LOOK
            wait = 0

    def _deliver(self, event: Input) -> Navigation:
        if isinstance(event, Mouse):
            return self._deliver_mouse(event)
        if isinstance(event, Paste):
            self._screen.paste(event.text)
            return None
        if event == SUSPEND:
            self._manager.session.pause()
            self._manager.save_new_moves()
            self._terminal.suspend()  # returns when the player brings the game back
        # RESIZE drops a click in progress: its release may be missed, or it only raised the window.
        return self._screen.press(RESIZE if event in (SUSPEND, FOCUS) else event)

    def _deliver_mouse(self, event: Mouse) -> Navigation:
        is_too_soon = event.motion is Motion.PRESS and time.monotonic() < self.ignore_presses_until
        if is_too_soon or not self._preferences.uses_mouse:
            return None
        # Keys that came just before may have changed the screen since it was drawn.
        self._frame = self._screen.compose(self._terminal.size())
        return self._screen.mouse(event, self._frame)

    def _navigate(self, destination: Navigation) -> None:
        match destination:
            case Leave.CLOSE:
                self.stack.pop()
            case Leave.TO_GAME:
                del self.stack[1:]
            case Leave.QUIT:
                self.stack.clear()
            case Screen():
                if not self._screen.stays_beneath:
                    self.stack.pop()
                self.stack.append(destination)

    def _pause_or_resume_clock(self) -> None:
        if not self.stack or self._screen.hides_board:
            self._manager.session.pause()
        else:
            self._manager.session.unpause()

    def _attempt(self, work: Callable[[], _Result]) -> _Result | None:
        """Return the result of some work. If it fails or is stopped, say so and return None."""
        try:
            with call_when_slow(self._during_slow_work):
                return work()
        except _Cancelled:
            self._screen.complain("Stopped.")
        except (InputError, StoreError) as error:
            self._screen.complain(as_sentence(error))
        return None

    def _during_slow_work(self) -> None:
        uninterrupted.raise_if_signalled()
        now = time.monotonic()
        if now < self._next_notice_at:
            return
        self._next_notice_at = now + 0.1
        keymap = self._screen.keymap
        dots = "." * (1 + int(3 * now) % 3)
        text = f" Working{dots:3} {keymap.label(Command.CLOSE)} stops it "
        bottom_row = ((0, StyledText(text, self._screen.look.colours.selected)),)
        self._terminal.draw(self._frame._replace(rows=[*self._frame.rows[:-1], bottom_row]))
        while event := self._terminal.read(0):
            if isinstance(event, str) and keymap.command(event) is Command.CLOSE:
                self._typed_ahead.clear()
                raise _Cancelled
            # A press is dropped, since it was aimed at a picture that is about to change.
            if not isinstance(event, Mouse) or event.motion is not Motion.PRESS:
                self._typed_ahead.append(event)
