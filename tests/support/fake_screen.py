"""The real loop and screens, run on a terminal that is only a grid of characters."""

from contextlib import suppress

from game.controller.game_manager import GameManager
from game.controller.preferences import Preferences
from game.controller.screens.base import ScreenContext, ScreenLoop
from game.controller.screens.play import PlayScreen
from game.engine.origin import fixed_origin, fresh_origin
from game.model.setup import make_setup
from game.view.screen.frame import PLAIN
from game.view.screen.theme import ASCII, UNICODE, Tier
from game.view.screen.tiles import pieces_of
from game.view.terminal import Abilities
from game.view.terminal.input import Button, Motion, Mouse
from tests.support.games import board_of

BARE = Abilities(Tier.NONE, ASCII)
RICH = Abilities(Tier.MANY, UNICODE)

# A dig at 0 0 opens two rows, the second all 1s. A proof with two of them finds the treasure.
WALL = "ooooo/ooooo/xo$xo"


class _OutOfKeys(Exception):
    """Raised to leave the loop when it waits for a key that the test has not given yet."""


class FakeScreen:
    """A terminal that a test types into and reads from. Methods that act return it, to chain."""

    def __init__(self, first, size=(24, 80)):
        self.height, self.width = size
        self.manager = first.manager
        self.during_work = []  # keys that arrive while the game is busy
        self.while_suspended = lambda: None
        self._loop = ScreenLoop(first, self)
        self.stack = self._loop.stack  # empty after a quit
        self.press()

    @property
    def session(self):
        return self.manager.session

    @property
    def top(self):
        """The screen that is showing."""
        return self.stack[-1]

    @property
    def colours(self):
        return self.top.look.colours

    # Acting.

    def press(self, *keys, at_once=False):
        """Send keys or mouse events. A frame is drawn after each, unless they come `at_once`."""
        self._keys = list(keys)
        self._at_once = at_once
        self._has_idled = False
        with suppress(_OutOfKeys):
            self._loop.run()
        return self

    def type(self, *lines):
        """Enter each line at the `:` prompt."""
        for line in lines:
            self.press(":", *(char.replace(" ", "space") for char in line), "enter", at_once=True)
        return self

    def mouse(self, where, motion, button=Button.LEFT, modified=False):
        self._loop.ignore_presses_until = 0.0  # a person looks at a new screen before clicking
        return self.press(Mouse(*self.place_of(where), button, motion, modified))

    def click(self, where, button=Button.LEFT, modified=False):
        self._loop.ignore_presses_until = 0.0  # a person looks at a new screen before clicking
        y, x = self.place_of(where)
        down = Mouse(y, x, button, Motion.PRESS, modified)
        return self.press(down, down._replace(motion=Motion.RELEASE))

    def resize(self, height, width):
        self.height, self.width = height, width
        return self.press("resize")

    # Reading.

    def place_of(self, where):
        """Return the (y, x) of a cell's middle, or of the last character of some text."""
        if isinstance(where, str):
            y = next(y for y, line in enumerate(self.lines) if where in line)
            return y, self.lines[y].index(where) + len(where) - 1
        return self.top.view.board.middle_of(where)

    @property
    def lines(self):
        return ["".join(char for char, _ in row) for row in self.cells]

    @property
    def words(self):
        """All that is on the screen, with single spaces between the words."""
        return " ".join(" ".join(self.lines).split())

    @property
    def said(self):
        """The whole message, unwrapped."""
        paragraphs = self.top.scene().message
        texts = ["".join(piece.text for piece in paragraph.pieces) for paragraph in paragraphs]
        return " ".join(" ".join(texts).split())

    @property
    def figures(self):
        """The values of the score, the counts and the results, by their names."""
        scene = self.top.scene()
        return {figure.name: figure.value for figure in (*scene.figures, *scene.results)}

    @property
    def goals(self):
        """The text of the star goals."""
        return "".join(piece.text for goal in self.top.scene().goals for piece in goal)

    @property
    def moves(self):
        """The log of the game, as text."""
        return [str(logged.move) for logged in self.session.log]

    def picture_at(self, cell):
        """Return the tile that is drawn large at a cell, or None if the cell is drawn as text."""
        board = self.top.view.board
        return board.tiles[cell] if board.painter.picture(board.tiles[cell]) else None

    def style_at(self, where):
        if not isinstance(where, str) and self.picture_at(where):
            return self.picture_at(where).style
        y, x = self.place_of(where)
        _, style = self.cells[y][x]
        return style

    def text_at(self, cell):
        """Return what a cell's tile says, with any cursor, however large it is drawn."""
        board = self.top.view.board
        y, _ = self.place_of(cell)
        view = self.top.view
        text = "".join(char for x, char in enumerate(self.lines[y]) if view.cell_at(y, x) == cell)
        if not board.painter.has_edges:
            return text.strip()
        pieces = pieces_of(board.tiles[cell], board.painter.look, width=9)
        said = "".join(piece.text for piece in pieces)
        return f"[{said}]" if text.startswith("[") else said

    # What the loop asks of a terminal.

    def size(self):
        return self.height, self.width

    def draw(self, frame):
        self.frame = frame
        self.caret = frame.caret
        self.clipped = False  # whether any text fell outside the window
        self.cells = [[(" ", PLAIN)] * self.width for _ in range(self.height)]
        for y, spans in enumerate(frame.rows):
            for left, piece in spans:
                for x, char in enumerate(piece.text, left):
                    if 0 <= x < self.width:
                        self.cells[y][x] = (char, piece.style)
                    elif char != " ":
                        self.clipped = True

    def read(self, seconds):
        if not seconds:
            return self._read_without_waiting()
        if self._keys:
            return self._keys.pop(0)
        if self._has_idled:
            raise _OutOfKeys
        self._has_idled = True  # one more turn of the loop, as when the clock ticks
        return None

    def _read_without_waiting(self):
        if self.during_work and "Working" in self.words:
            return self.during_work.pop(0)
        if self._at_once and self._keys:
            return self._keys.pop(0)
        return None

    def use_mouse(self, wanted):
        pass

    def suspend(self):
        self.while_suspended()


def dealt(seed=3, **options):
    """Return the origin of a game with these options. With a seed of None, it is unassisted."""
    return fresh_origin(make_setup(**options), seed)


def context_of(origin, abilities=RICH):
    """Return what screens share, for an origin or for a layout such as "xo/o$"."""
    if isinstance(origin, str):
        origin = fixed_origin(board_of(origin))
    return ScreenContext(GameManager(origin, autosave=True), Preferences(), abilities)


def screen_of(origin, size=(24, 80), abilities=RICH, **options):
    """Return a fake terminal that shows the game screen."""
    return FakeScreen(PlayScreen(context_of(origin, abilities), **options), size)
