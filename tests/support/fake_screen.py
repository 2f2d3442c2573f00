"""The real screen loop and modes, on a terminal that is a grid of characters."""

from contextlib import suppress

from game.controller.keeper import Keeper
from game.controller.screens.base import Context
from game.controller.screens.commands import Keymap
from game.controller.screens.loop import run_screens
from game.controller.screens.play import PlayScreen
from game.engine.origin import fixed_origin
from game.view.glyphs import ASCII
from game.view.terminal.input import Click
from tests.support.games import board_of


class _OutOfKeys(Exception):
    pass


class FakeScreen:
    def __init__(self, first, size=(24, 80)):
        self.stack = [first]
        self.keeper = first.context.keeper
        self.height, self.width = size
        self.press()

    def press(self, *keys):
        """Press named keys. After a quit, the stack is empty."""
        self._keys = list(keys)
        self._waited = False
        with suppress(_OutOfKeys):
            run_screens(self.stack, self)
        return self

    def type(self, line):
        return self.press(":", *(char.replace(" ", "space") for char in line), "enter")

    def click(self, text, left=True):
        """Click the last character of the first place where this text stands."""
        y = next(y for y, line in enumerate(self.lines) if text in line)
        return self.press(Click(y, self.lines[y].index(text) + len(text) - 1, left=left))

    def resize(self, height, width):
        self.height, self.width = height, width
        return self.press("resize")

    @property
    def lines(self):
        return ["".join(char for char, _ in row) for row in self.cells]

    @property
    def words(self):
        return " ".join(" ".join(self.lines).split())

    def styled(self, style):
        return "".join(char for row in self.cells for char, look in row if look == style)

    # What the loop asks of a terminal.

    def size(self):
        return self.height, self.width

    def draw(self, frame):
        self.cells = [[(" ", "plain")] * self.width for _ in range(self.height)]
        self.caret, self.clipped = frame.caret, False
        for y, x, text, style in (*frame.spans, *frame.moving):
            assert y >= 0
            for offset, char in enumerate(text, x):
                if y < self.height and 0 <= offset < self.width:
                    self.cells[y][offset] = (char, style)
                elif char != " ":
                    self.clipped = True

    def read(self, seconds):
        if not seconds:
            return None
        if self._keys:
            return self._keys.pop(0)
        if self._waited:
            raise _OutOfKeys
        self._waited = True
        return None

    def suspend(self):
        self.while_suspended()


def context_of(origin):
    if isinstance(origin, str):
        origin = fixed_origin(board_of(origin))
    return Context(Keeper(origin, autosave=True), Keymap(), ASCII)


def screen_of(origin, size=(24, 80), **options):
    """A game on screen. The origin may be given as rows."""
    return FakeScreen(PlayScreen(context_of(origin), **options), size)
