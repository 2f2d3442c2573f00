"""Draw, read, act: the loop that keeps the stack of screens."""

import time
from collections import deque
from collections.abc import Callable
from functools import partial

from game.controller.interrupts import uninterrupted
from game.controller.screens.base import Leave, Navigation, Screen
from game.controller.screens.commands import Command
from game.model.errors import InputError, as_sentence
from game.model.progress import call_when_slow
from game.storage.errors import StoreError
from game.view.screen.frame import Canvas, StyledText
from game.view.terminal import Terminal
from game.view.terminal.input import SUSPEND, Input, Mouse

# Keys that arrive together are drawn once, but a flood of them must not freeze the picture.
_KEYS_PER_FRAME = 500

_GLANCE_SECONDS = 0.1  # between looks at the keyboard, during slow work


class _Cancelled(Exception):
    pass


class ScreenLoop:
    def __init__(self, first: Screen, terminal: Terminal) -> None:
        self.stack = [first]
        self._terminal = terminal
        self._manager = first.manager
        self._frame = Canvas(terminal.size()).frame()
        self._typed_ahead: deque[Input] = deque()
        self._next_glance = 0.0

    def run(self) -> None:
        """Until the stack is empty."""
        while self.stack:
            self._frame = self.stack[-1].compose(self._terminal.size())
            self._terminal.draw(self._frame)
            self._manager.session.pause(self.stack[-1].hides_board)
            if self._tick():
                continue
            key, keys = self._read(self.stack[-1].seconds_until_redraw()), 0
            while self.stack and key is not None:
                self._tick()  # so that never more than one move is unsaved
                self._act(key)
                keys += 1
                key = self._read(0) if self.stack and keys < _KEYS_PER_FRAME else None

    def _read(self, seconds: float) -> Input | None:
        return self._typed_ahead.popleft() if self._typed_ahead else self._terminal.read(seconds)

    def _tick(self) -> bool:
        return self._attempt(self.stack[-1].tick) is not False

    def _act(self, key: Input) -> None:
        screen, stack = self.stack[-1], self.stack
        outcome = None
        if key == SUSPEND:
            self._manager.session.pause(True)
            self._terminal.suspend()
        elif isinstance(key, Mouse):
            self._frame = screen.compose(self._terminal.size())  # earlier keys may not be drawn yet
            outcome = self._attempt(partial(screen.mouse, key, self._frame))
        else:
            outcome = self._attempt(partial(screen.press, key))
        match outcome:
            case Leave.CLOSE:
                stack.pop()
            case Leave.TO_GAME:
                del stack[1:]
            case Leave.QUIT:
                stack.clear()
            case Screen():
                stack[-1:] = [screen, outcome] if screen.stays_beneath else [outcome]
        self._manager.session.pause(not stack or stack[-1].hides_board)

    def _attempt(self, work: Callable[[], Navigation | bool]) -> Navigation | bool:
        try:
            with call_when_slow(self._show_working):
                return work()
        except _Cancelled:
            self.stack[-1].complain("Stopped.")
        except (InputError, StoreError) as error:
            self.stack[-1].complain(as_sentence(error))
        return None

    def _show_working(self) -> None:
        uninterrupted.let_signal_in()
        if time.monotonic() < self._next_glance:
            return
        self._next_glance = time.monotonic() + _GLANCE_SECONDS
        screen = self.stack[-1]
        dots = "." * (1 + int(3 * time.monotonic()) % 3)
        text = f" Working{dots:3} {screen.keymap.label(Command.CLOSE)} stops it "
        notice = (len(self._frame.rows) - 1, (0, StyledText(text, screen.look.colours.selected)))
        self._terminal.draw(self._frame.overlaid([notice], self._frame.caret))
        while (key := self._terminal.read(0)) is not None:
            if isinstance(key, str) and screen.keymap.command(key) is Command.CLOSE:
                self._typed_ahead.clear()
                raise _Cancelled
            self._typed_ahead.append(key)
