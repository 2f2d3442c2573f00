"""The real loop and screens, on a terminal that is a grid of characters."""

from contextlib import suppress

from game.controller.game_manager import GameManager
from game.controller.preferences import Preferences
from game.controller.screens.base import ScreenContext
from game.controller.screens.loop import ScreenLoop
from game.controller.screens.play import PlayScreen
from game.engine.origin import fixed_origin, fresh_origin
from game.model.setup import make_setup
from game.view.screen.frame import PLAIN
from game.view.screen.theme import ASCII, UNICODE, Tier
from game.view.terminal import Abilities
from game.view.terminal.input import Button, Motion, Mouse
from tests.support.games import board_of

BARE, RICH = Abilities(Tier.NONE, ASCII), Abilities(Tier.MANY, UNICODE)
WALL = "ooooo/ooooo/xo$xo"


class _OutOfKeys(Exception):
    pass


class FakeScreen:
    def __init__(self, first, size=(24, 80)):
        self.height, self.width = size
        self.manager = first.manager
        self.during_work = []  # keys that arrive while the game is busy
        self._loop = ScreenLoop(first, self)
        self.stack = self._loop.stack
        self.press()

    @property
    def session(self):
        return self.manager.session

    @property
    def colours(self):
        return self.stack[-1].look.colours

    def press(self, *keys):
        """Press named keys. After a quit, the stack is empty."""
        self._keys = list(keys)
        self._waited = False
        with suppress(_OutOfKeys):
            self._loop.run()
        return self

    def type(self, *lines):
        for line in lines:
            self.press(":", *(char.replace(" ", "space") for char in line), "enter")
        return self

    def place_of(self, where):
        """A cell's middle, or the end of the first place where some text stands."""
        if isinstance(where, str):
            y = next(y for y, line in enumerate(self.lines) if where in line)
            return y, self.lines[y].index(where) + len(where) - 1
        view = self.stack[-1].view
        places = [
            (y, x)
            for y in range(self.height)
            for x in range(self.width)
            if view.cell_at(y, x) == where
        ]
        rows, cols = (sorted(set(axis)) for axis in zip(*places, strict=True))
        return rows[
            len(rows) // 2 if self.stack[-1].look.has_seams else (len(rows) - 1) // 2
        ], cols[len(cols) // 2]

    def mouse(self, where, motion, button=Button.LEFT, modified=False):
        return self.press(Mouse(*self.place_of(where), button, motion, modified))

    def click(self, where, button=Button.LEFT, modified=False):
        at = self.place_of(where)
        return self.press(
            *(Mouse(*at, button, motion, modified) for motion in (Motion.PRESS, Motion.RELEASE))
        )

    def resize(self, height, width):
        self.height, self.width = height, width
        return self.press("resize")

    @property
    def lines(self):
        return ["".join(char for char, _ in row) for row in self.cells]

    @property
    def words(self):
        return " ".join(" ".join(self.lines).split())

    @property
    def said(self):
        """The whole message, unwrapped."""
        paragraphs = self.stack[-1].scene().message
        return " ".join(
            " ".join("".join(run.text for run in each.line) for each in paragraphs).split()
        )

    def style_at(self, where):
        y, x = self.place_of(where)
        return self.cells[y][x][1]

    def text_at(self, cell):
        y, _ = self.place_of(cell)
        view = self.stack[-1].view
        return "".join(
            char for at, char in enumerate(self.lines[y]) if view.cell_at(y, at) == cell
        ).strip()

    # What the loop asks of a terminal.

    def size(self):
        return self.height, self.width

    def draw(self, frame):
        self.cells = [[(" ", PLAIN)] * self.width for _ in range(self.height)]
        self.caret, self.clipped = frame.caret, False
        for y, row in enumerate(frame.rows):
            for x, run in row:
                for offset, char in enumerate(run.text, x):
                    if 0 <= offset < self.width:
                        self.cells[y][offset] = (char, run.style)
                    elif char != " ":
                        self.clipped = True

    def read(self, seconds):
        if not seconds:
            is_busy = self.during_work and "Working" in self.words
            return self.during_work.pop(0) if is_busy else None
        if self._keys:
            return self._keys.pop(0)
        if self._waited:
            raise _OutOfKeys
        self._waited = True
        return None

    def suspend(self):
        self.while_suspended()


def dealt(seed=3, **options):
    return fresh_origin(make_setup(**options), seed)


def context_of(origin, abilities=RICH):
    """The origin may be given as rows."""
    if isinstance(origin, str):
        origin = fixed_origin(board_of(origin))
    return ScreenContext(GameManager(origin, autosave=True), Preferences(), abilities)


def screen_of(origin, size=(24, 80), abilities=RICH, **options):
    return FakeScreen(PlayScreen(context_of(origin, abilities), **options), size)
