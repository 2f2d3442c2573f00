"""The main loop of the full-screen game: draw the top screen, read input, and act on it.

There is one thread. Slow work, such as dealing a huge board, calls back into this loop from time to
time (see `game.model.progress`), so that the loop can show a notice and let the player cancel.
"""

import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from game.controller.interrupts import uninterrupted
from game.controller.screens.base import Leave, Navigation, Screen
from game.controller.screens.commands import Command
from game.model.errors import InputError, as_sentence
from game.model.progress import call_when_slow
from game.storage.errors import StoreError
from game.view.screen.frame import Canvas, Span, StyledText
from game.view.terminal import Terminal
from game.view.terminal.input import RESIZE, SUSPEND, Input, Mouse, Paste

# Inputs that arrive together share one redraw, but a flood of them must not freeze the picture.
_MOST_INPUTS_PER_FRAME = 500

# During slow work, a notice is drawn and the keyboard is checked this often.
_KEYBOARD_CHECK_SECONDS = 0.1
_NOTICE_DOTS = 3  # the dots after "Working" grow from one to this many in each second

_Result = TypeVar("_Result")


class _Cancelled(Exception):
    """The player has stopped slow work."""


class ScreenLoop:
    """Keeps the stack of open screens. Only the top one is drawn and gets input."""

    def __init__(self, first: Screen, terminal: Terminal) -> None:
        self.stack = [first]
        self._terminal = terminal
        self._manager = first.manager
        self._preferences = first.context.preferences
        self._frame = Canvas(terminal.size()).frame()  # the latest picture, blank at first
        self._typed_ahead: deque[Input] = deque()  # input that came during slow work
        self._next_notice_at = 0.0  # a reading of `time.monotonic`

    @property
    def _screen(self) -> Screen:
        return self.stack[-1]

    def run(self) -> None:
        """Run until the last screen closes."""
        while self.stack:
            self._terminal.use_mouse(self._preferences.uses_mouse)
            self._frame = self._screen.compose(self._terminal.size())
            self._terminal.draw(self._frame)
            self._pause_or_resume_clock()
            must_redraw = self._tick()
            if not must_redraw:
                self._handle_input()

    def _handle_input(self) -> None:
        """Wait for input until the next redraw is due, and act on what has arrived."""
        wait = self._screen.seconds_until_redraw()
        for inputs_handled in range(_MOST_INPUTS_PER_FRAME):
            event = self._read(wait)
            if event is None:
                return
            if inputs_handled > 0:
                self._tick()  # the game's screen saves in its tick, so at most one move is unsaved
            self._navigate(self._deliver(event))
            self._pause_or_resume_clock()
            if not self.stack:
                return
            wait = 0  # take only what has arrived already

    def _read(self, seconds: float) -> Input | None:
        if self._typed_ahead:
            return self._typed_ahead.popleft()
        return self._terminal.read(seconds)

    def _tick(self) -> bool:
        """Let the screen do its deferred work. Return whether it must be drawn again."""
        must_redraw = self._attempt(self._screen.tick)
        if must_redraw is None:  # the tick failed or was stopped, so there is a message to show
            return True
        return must_redraw

    def _deliver(self, event: Input) -> Navigation:
        """Give one input to the top screen, and return where it says to go."""
        if isinstance(event, Mouse):
            return self._deliver_mouse(event)
        if isinstance(event, Paste):
            self._attempt(partial(self._screen.paste, event.text))
            return None
        if event == SUSPEND:  # Ctrl-Z
            self._manager.session.pause()
            self._terminal.suspend()  # returns when the player brings the game back
            # Pretend that the window was resized, which makes the board drop any unfinished click:
            # a mouse button may have been released meanwhile, unseen.
            event = RESIZE
        return self._attempt(partial(self._screen.press, event))

    def _deliver_mouse(self, event: Mouse) -> Navigation:
        if not self._preferences.uses_mouse:
            return None
        # Keys that came just before may have changed the screen since it was drawn.
        self._frame = self._screen.compose(self._terminal.size())
        return self._attempt(partial(self._screen.mouse, event, self._frame))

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
        """Stop the game's clock if the board is hidden, and start it again if not."""
        is_hidden = not self.stack or self._screen.hides_board
        if is_hidden:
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
        """Show that work is going on, and let the player stop it."""
        uninterrupted.raise_if_signalled()  # raises if a signal, such as Ctrl-C, has come
        if time.monotonic() >= self._next_notice_at:
            self._next_notice_at = time.monotonic() + _KEYBOARD_CHECK_SECONDS
            self._draw_working_notice()
            self._read_ahead()

    def _draw_working_notice(self) -> None:
        dot_count = 1 + int(_NOTICE_DOTS * time.monotonic()) % _NOTICE_DOTS
        dots = ("." * dot_count).ljust(_NOTICE_DOTS)
        key = self._screen.keymap.label(Command.CLOSE)
        text = f" Working{dots} {key} stops it "
        notice = StyledText(text, self._screen.look.colours.selected)
        span: Span = (0, notice)  # from the first column
        bottom_row = (span,)
        rows = [*self._frame.rows[:-1], bottom_row]
        self._terminal.draw(self._frame._replace(rows=rows))

    def _read_ahead(self) -> None:
        """Queue any waiting input. If a key means CLOSE, empty the queue and raise `_Cancelled`."""
        while True:
            event = self._terminal.read(0)
            if event is None:
                return
            if isinstance(event, str) and self._screen.keymap.command(event) is Command.CLOSE:
                self._typed_ahead.clear()
                raise _Cancelled
            self._typed_ahead.append(event)
