"""The help page, and the page that hides the board during a pause."""

from game.controller.preferences import Setting
from game.controller.screens.base import Leave, ScreenContext
from game.controller.screens.commands import BINDINGS, CLICKS, Command
from game.controller.screens.pages import PageScreen
from game.model.move import USAGE, usage_table
from game.model.position import MARK_POINTS, TREASURE_POINTS, Face, FaceKind
from game.model.setup import Rules
from game.model.words import duration
from game.view import figures
from game.view.legend import MEANINGS
from game.view.screen import page
from game.view.screen.bars import KeyHint
from game.view.screen.frame import StyledLine, StyledText
from game.view.screen.tiles import chip, label, tile_of

_RULES = (
    "Dig a covered cell. A trap loses the game. Any other cell opens, and a 0 opens its "
    "neighbours for you. Mark the cells that you know to be traps. Once a number has all its "
    "marks, dig the number itself to open the rest around it: that is a chord.",
    "The last treasure wins the game. With no treasures, open every safe cell. A treasure "
    f"scores {TREASURE_POINTS}. A right mark scores {MARK_POINTS} when the game ends, so mark "
    "before you finish.",
    "In a hunt, a second number counts the treasures still buried around a cell. A dig that finds "
    f"none costs {Rules.HUNT.miss_points} points, and there is no chord.",
    "A fair deal never needs a guess. If you are stuck, ask for a hint, or take the lessons in the "
    "menu. Hints, odds and undoing a dig make a game assisted: it then sets no record.",
    "At the end, 3BV is the fewest digs that would open every safe cell, and how many of them you "
    "did. Efficiency sets those against the clicks that you took.",
)

_COVERED = Face(FaceKind.COVERED)
_MARK = Face(FaceKind.MARKED)
_ZERO = Face(FaceKind.OPEN)
_ONE = _ZERO._replace(traps=1)
_ONE_WITH_TREASURE = _ONE._replace(treasure=True)

# A small board that shows how to reason. Each of its rows has a caption.
_EXAMPLE_BOARD = (
    (_ZERO, _ONE, _ONE, _ONE),
    (_ZERO, _ONE, _MARK, _COVERED),
    (_ZERO, _ONE, _ONE_WITH_TREASURE, _COVERED),
)
_EXAMPLE_CAPTIONS = (
    "A 1 has one trap beside it.",
    "F marks the only cell it can be.",
    "So the rest are safe to dig.",
)
_EXAMPLE_TILE_WIDTH = 3
_WIDTH_FOR_CAPTIONS_BESIDE = 50
_LEGEND_TILE_WIDTH = 5

_SWAPPED_CLICKS = {"Left click": "Right click", "Right click": "Left click"}


class HelpScreen(PageScreen):
    """Shows the goal, an example, the rules, the keys in force, the symbols and typed moves."""

    title = "Help"

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self.handlers |= dict.fromkeys((Command.HELP, Command.DIG), lambda: Leave.CLOSE)
        self._lines_by_width: dict[int, list[StyledLine]] = {}

    def lines(self, width: int) -> list[StyledLine]:
        if width not in self._lines_by_width:  # wrapping it all at each key would slow scrolling
            self._lines_by_width[width] = self._all_sections(width)
        return self._lines_by_width[width]

    def _all_sections(self, width: int) -> list[StyledLine]:
        return [
            *page.paragraph(figures.goal(self.manager.session.position), width),
            [],
            *self._example(width),
            *page.heading("Rules", self.look),
            *self._rules(width),
            *page.heading("Keys", self.look),
            *self._keys(width),
            *page.heading("The board", self.look),
            *self._legend(width),
            *page.heading("Typed moves", self.look),
            *page.paragraph("R C is the row, then the column, both from 0.", width),
            *page.table(usage_table(USAGE), width),
        ]

    def _example(self, width: int) -> list[StyledLine]:
        """Return the example board, with its captions beside it or, if narrow, below it."""
        rows = [self._example_row(row) for row in range(len(_EXAMPLE_BOARD))]
        if width < _WIDTH_FOR_CAPTIONS_BESIDE:
            return [*rows, *page.paragraph(" ".join(_EXAMPLE_CAPTIONS), width)]
        return [
            [*row, StyledText(f"  {caption}")]
            for row, caption in zip(rows, _EXAMPLE_CAPTIONS, strict=True)
        ]

    def _example_row(self, row: int) -> StyledLine:
        line: list[StyledText] = []
        for col, face in enumerate(_EXAMPLE_BOARD[row]):
            shade = (row + col) % 2  # tiles alternate like a chessboard
            tile = tile_of(face, self.look, _EXAMPLE_TILE_WIDTH, shade)
            line += label(tile, _EXAMPLE_TILE_WIDTH)
        return line

    def _rules(self, width: int) -> list[StyledLine]:
        lines: list[StyledLine] = []
        for paragraph in _RULES:
            if lines:
                lines.append([])
            lines += page.paragraph(paragraph, width)
        return lines

    def _keys(self, width: int) -> list[StyledLine]:
        keys = [(self.keymap.labels(command), BINDINGS[command].does) for command in Command]
        return page.table([*keys, *self._clicks()], width)

    def _clicks(self) -> list[tuple[str, str]]:
        """Return what each click does, as the mouse is set."""
        preferences = self.context.preferences
        if not preferences.uses_mouse:
            return []
        if preferences.swaps_buttons:
            return [(_SWAPPED_CLICKS.get(click, click), does) for click, does in CLICKS]
        return list(CLICKS)

    def _legend(self, width: int) -> list[StyledLine]:
        entries = [
            (chip(tile_of(face, self.look, _LEGEND_TILE_WIDTH)), meaning)
            for face, meaning in MEANINGS.items()
        ]
        return page.table(entries, width)


class PauseScreen(PageScreen):
    """Hides the board. As on every page, the game's clock stops meanwhile."""

    title = "Paused"

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self.handlers |= dict.fromkeys((Command.PAUSE, Command.DIG), lambda: Leave.CLOSE)

    def own_keys(self) -> list[KeyHint]:
        return [self.key_hint(Command.PAUSE, "play on")]

    def lines(self, width: int) -> list[StyledLine]:
        state = "The clock is stopped"
        if self.context.preferences.is_on(Setting.CLOCK):
            state += f" at {duration(self.manager.session.clock.seconds)}"
        key = self.keymap.label(Command.PAUSE)
        return page.paragraph(f"{state}. Press {key} to play on.", width)
