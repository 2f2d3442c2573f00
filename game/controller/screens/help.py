"""The help page, and the page that hides the board during a pause.

Help differs between the classic rules and a hunt, in which an open cell counts the treasures around
it as well as the traps. A `Face` is what a cell shows, and a `Tile` is a face ready to be drawn.
"""

from typing import NamedTuple

from game.controller import help_text
from game.controller.preferences import Setting
from game.controller.screens.base import Leave, ScreenContext
from game.controller.screens.commands import BINDINGS, CLICKS, Command
from game.controller.screens.pages import PageScreen
from game.model.position import Face, FaceKind
from game.model.setup import Rules
from game.model.words import duration
from game.view import figures
from game.view.screen import page
from game.view.screen.aids import NO_AIDS, Aids
from game.view.screen.bars import KeyHint
from game.view.screen.frame import BOLD, StyledLine, StyledText, wrap
from game.view.screen.theme import shade_at
from game.view.screen.tiles import Tile, chip, label, tile_of

_COVERED = Face(FaceKind.COVERED)
_MARK = Face(FaceKind.MARKED)  # drawn as F, which is what the captions below call it
_ZERO = Face(FaceKind.OPEN)
_ONE = Face(FaceKind.OPEN, traps=1)
_ONE_AND_ONE = Face(FaceKind.OPEN, traps=1, buried=1)  # one trap and one treasure around it


class _AidExample(NamedTuple):
    """A face with a visual aid drawn on it, and what that aid means."""

    face: Face
    aids: Aids
    meaning: str


class _Guide(NamedTuple):
    """What help says under one set of rules."""

    first_keys: dict[Command, str]  # the commands that are enough to play, and what each does
    example: dict[str, tuple[Face, ...]]  # a small board, from the top: each caption and its row
    aids: list[_AidExample]
    clicks: dict[str, str]  # descriptions that replace the usual ones in `CLICKS`


_FINISHED = _AidExample(_ONE, Aids(finished=True), "a finished number: it needs nothing more")
_OVERMARKED = _AidExample(_ONE, Aids(overmarked=True), "a number with too many marks around it")

_GUIDES = {
    Rules.CLASSIC: _Guide(
        first_keys={
            Command.DIG: "dig; on a number that has all its marks, dig the rest (a chord)",
            Command.MARK: help_text.MARK_DOES,
        },
        example={
            "A 1 has one trap among the 8 cells around it.": (_ZERO, _ONE, _ONE, _ONE),
            "The 1s on the left touch only F, so it is a trap.": (_ZERO, _ONE, _MARK, _COVERED),
            "Now every 1 has its trap, so the rest is safe.": (_ZERO, _ONE, _ONE, _COVERED),
        },
        aids=[_FINISHED, _OVERMARKED],
        clicks={},
    ),
    Rules.HUNT: _Guide(
        first_keys={
            Command.DIG: "dig, where you can prove a treasure",
            Command.MARK: help_text.MARK_DOES,
            Command.NOTE: "note that a cell has no treasure",
        },
        example={
            "The 1s on the left touch only F: a trap.": (_ZERO, _ONE, _ONE_AND_ONE, _ONE_AND_ONE),
            "The top right has one treasure beside it,": (_ZERO, _ONE, _MARK, _COVERED),
            "and one cell left for it. Dig there.": (_ZERO, _ONE, _ONE_AND_ONE, _COVERED),
        },
        aids=[
            _FINISHED,
            _OVERMARKED,
            _AidExample(
                _COVERED, Aids(dull=True), "dull ground: no treasure here, but maybe a trap"
            ),
            _AidExample(_ONE, Aids(miss=True), "a miss: you dug here, and found nothing"),
        ],
        clicks={"Left click": "dig, when the button is released", "Middle click": "a note"},
    ),
}

_KEYS_FOR_ANY_RULES = {
    Command.HINT: "a hint, if you are stuck: a fair board never needs a guess",
    Command.NEW: "the menu: new games, and lessons that teach all this",
}

# What these do is said in a few words, so they share lines.
_CURSOR_COMMANDS = (
    Command.UP,
    Command.DOWN,
    Command.LEFT,
    Command.RIGHT,
    Command.FAR_UP,
    Command.FAR_DOWN,
    Command.FAR_LEFT,
    Command.FAR_RIGHT,
    Command.HOME,
    Command.END,
    Command.PAGE_UP,
    Command.PAGE_DOWN,
)

_TILE_WIDTH = 5
_WIDTH_FOR_CAPTIONS_BESIDE = 72

_SWAPPED_CLICKS = {"Left click": "Right click", "Right click": "Left click"}


class HelpScreen(PageScreen):
    """Explains the game in play. Its first page is enough to play, and the rest is for look-up."""

    title = "Help"

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self.handlers |= dict.fromkeys((Command.HELP, Command.DIG), lambda: Leave.CLOSE)
        self._position = self.manager.session.position
        self._guide = _GUIDES[self._position.rules]
        self._lines_by_width: dict[int, list[StyledLine]] = {}

    def lines(self, width: int) -> list[StyledLine]:
        if width not in self._lines_by_width:  # wrapping it all at each key would slow scrolling
            self._lines_by_width[width] = self._first_page(width) + self._reference(width)
        return self._lines_by_width[width]

    def _first_page(self, width: int) -> list[StyledLine]:
        """Return what is needed to play. The keys come early, so that a short window shows them."""
        descriptions = self._guide.first_keys | _KEYS_FOR_ANY_RULES
        keys = [
            (self.keymap.label(command), description)
            for command, description in descriptions.items()
            if self.keymap.has_key(command)
        ]
        cursor_keys = (self.keymap.cursor_keys_label, "move")  # such as "Arrows"
        return [
            *page.paragraph(figures.goal(self._position), width),
            [],
            *page.table([cursor_keys, *keys], width),
            [],
            *self._example(width),
            [],
            *page.paragraph(help_text.rewards(self._position), width),
        ]

    def _reference(self, width: int) -> list[StyledLine]:
        return [
            *page.heading("The board", self.look),
            *self._legend(width),
            *page.heading("All the keys", self.look),
            *self._cursor_keys(width),
            [],
            *page.table([*self._other_keys(), *self._clicks()], width),
            *page.heading("Typed moves", self.look),
            *page.paragraph(self._typed_moves(), width),
        ]

    def _tile(self, face: Face, shade: int = 0, aids: Aids = NO_AIDS) -> Tile:
        """Return a face's tile. `shade` is 0 or 1, and alternates as on a chessboard."""
        has_treasure_numbers = self._position.rules.counts_treasure
        return tile_of(face, self.look, _TILE_WIDTH, shade, has_treasure_numbers, aids)

    def _example(self, width: int) -> list[StyledLine]:
        """Return the example board, with its captions beside it or, if narrow, below it."""
        example = self._guide.example
        captions = list(example)
        rows = [self._example_row(row, faces) for row, faces in enumerate(example.values())]
        if width < _WIDTH_FOR_CAPTIONS_BESIDE:
            return [*rows, *page.paragraph(" ".join(captions), width)]
        return [
            [*row, StyledText(f"  {caption}")] for row, caption in zip(rows, captions, strict=True)
        ]

    def _example_row(self, row: int, faces: tuple[Face, ...]) -> StyledLine:
        line: list[StyledText] = []
        for col, face in enumerate(faces):
            line += label(self._tile(face, shade_at(row, col)), _TILE_WIDTH)
        return line

    def _legend(self, width: int) -> list[StyledLine]:
        """Return a table of what a cell can look like, each drawn small beside its meaning."""
        meanings = help_text.meanings(self._position)
        entries = [(self._tile(face), meaning) for face, meaning in meanings.items()]
        entries += [
            (self._tile(face, aids=aids), meaning) for face, aids, meaning in self._guide.aids
        ]
        return page.table([(chip(tile), meaning) for tile, meaning in entries], width)

    def _cursor_keys(self, width: int) -> list[StyledLine]:
        """Return the cursor's keys as one paragraph."""
        line = []
        for command in _CURSOR_COMMANDS:
            line.append(StyledText(self.keymap.labels(command), BOLD, unbreakable=True))
            line.append(StyledText(f" {BINDINGS[command].does}.", unbreakable=True))
            line.append(StyledText(" "))
        return wrap(line, width)

    def _other_keys(self) -> list[tuple[str, str]]:
        descriptions = {command: BINDINGS[command].does for command in Command}
        if not self._position.rules.allows_chord:  # the usual description speaks of chords
            descriptions[Command.DIG] = "dig; after a game, go on"
        others = (command for command in Command if command not in _CURSOR_COMMANDS)
        return [(self.keymap.labels(command), descriptions[command]) for command in others]

    def _clicks(self) -> list[tuple[str, str]]:
        """Return each click and what it does, following the player's settings for the mouse."""
        preferences = self.context.preferences
        if not preferences.uses_mouse:
            return []
        clicks = dict(CLICKS) | self._guide.clicks
        if preferences.swaps_buttons:
            return [(_SWAPPED_CLICKS.get(click, click), does) for click, does in clicks.items()]
        return list(clicks.items())

    def _typed_moves(self) -> str:
        moves = ", ".join(usage for usage, _ in help_text.moves(self._position))
        key = self.keymap.label(Command.TYPE)
        return f"Press {key} and type one of these. R C is a row and a column, from 0: {moves}."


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
