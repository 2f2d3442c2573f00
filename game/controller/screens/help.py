"""The help page, and the page that hides the board during a pause.

Help differs between the classic rules and a hunt, in which an open cell counts the treasures around
it as well as the traps. A `Face` is what a cell shows, and a `Tile` is a face ready to be drawn.
"""

from collections.abc import Sequence
from typing import NamedTuple

from game.controller import help_text
from game.controller.preferences import Setting
from game.controller.screens.base import Leave, ScreenContext
from game.controller.screens.commands import CLICKS, FAR, Command
from game.controller.screens.pages import PageScreen
from game.model.position import Face, FaceKind
from game.model.setup import Rules
from game.model.words import duration
from game.view.screen import page
from game.view.screen.aids import NO_AIDS, Aids
from game.view.screen.bars import KeyHint
from game.view.screen.frame import Frame, Size, StyledLine, StyledText
from game.view.screen.page import Block, PageLayout, Section
from game.view.screen.theme import shade_at
from game.view.screen.tiles import Tile, chip, label, tile_of

_COVERED = Face(FaceKind.COVERED)
_MARK = Face(FaceKind.MARKED)  # drawn as F, which is what the captions below call it
_ZERO = Face(FaceKind.OPEN)
_ONE = Face(FaceKind.OPEN, traps=1)
_ONE_AND_ONE = Face(FaceKind.OPEN, traps=1, buried=1)  # one trap and one treasure around it


class _Sample(NamedTuple):
    """A face, what it means, and any visual aid that is drawn on it."""

    face: Face
    meaning: str
    aids: Aids = NO_AIDS


class _Guide(NamedTuple):
    """What help says under one set of rules."""

    first_samples: list[_Sample]  # the cells that a player must be able to read
    first_keys: dict[Command, str]  # the commands that are enough to play, and what each does
    example: dict[str, tuple[Face, ...]]  # a small board: each caption and the row beside it
    aids: list[_Sample]
    clicks: dict[str, str]  # descriptions that replace the usual ones in `CLICKS`


_FINISHED = _Sample(_ONE, "a finished number: it needs nothing more", Aids(finished=True))
_OVERMARKED = _Sample(_ONE, "a number with too many marks around it", Aids(overmarked=True))

_GUIDES = {
    Rules.CLASSIC: _Guide(
        first_samples=[_Sample(Face(FaceKind.OPEN, traps=2), "2 traps in the 8 cells around it")],
        first_keys={
            Command.DIG: "dig; on a number with all its marks, dig around it (chord)",
            Command.MARK: "mark a trap",
        },
        example={
            "Each 1 here touches one trap.": (_ZERO, _ONE, _ONE, _ONE),
            "The 1s on the left touch only F, so it is a trap.": (_ZERO, _ONE, _MARK, _COVERED),
            "Now every 1 has its trap, so the rest is safe.": (_ZERO, _ONE, _ONE, _COVERED),
        },
        aids=[_FINISHED, _OVERMARKED],
        clicks={},
    ),
    Rules.HUNT: _Guide(
        first_samples=[
            _Sample(
                Face(FaceKind.OPEN, traps=1, buried=2),
                "1 trap and 2 buried treasures in the 8 cells around it",
            ),
            _Sample(_COVERED, "dull ground: no treasure here, but maybe a trap", Aids(dull=True)),
        ],
        first_keys={
            Command.DIG: "dig where a treasure must be",
            Command.MARK: "mark a trap",
            Command.NOTE: "note: no treasure here",
        },
        example={
            "The 1s on the left touch only F: a trap.": (_ZERO, _ONE, _ONE_AND_ONE, _ONE_AND_ONE),
            "The top right has one treasure beside it,": (_ZERO, _ONE, _MARK, _COVERED),
            "and one cell left for it. Dig there.": (_ZERO, _ONE, _ONE_AND_ONE, _COVERED),
        },
        aids=[
            _FINISHED,
            _OVERMARKED,
            _Sample(_ONE, "a miss: you dug here, and found nothing", Aids(miss=True)),
        ],
        clicks={"Left click": "dig, when the button is released", "Middle click": "a note"},
    ),
}
_GUIDES[Rules.SURVEY] = _GUIDES[Rules.HUNT]

_KEYS_FOR_ANY_RULES = {
    Command.HINT: "a hint, if you are stuck",
    Command.NEW: "the menu: games and lessons",
}

_MOVES = (Command.UP, Command.LEFT, Command.DOWN, Command.RIGHT)
_FAR_MOVES = (Command.FAR_UP, Command.FAR_LEFT, Command.FAR_DOWN, Command.FAR_RIGHT)

# Every command, under its heading. Commands that belong together share a row.
_KEY_GROUPS: dict[str, dict[tuple[Command, ...], str]] = {
    "Moving": {
        _MOVES: "up, left, down, right",
        _FAR_MOVES: f"the same, by {FAR} cells",
        (Command.HOME, Command.END): "to the row's ends",
        (Command.PAGE_UP, Command.PAGE_DOWN): "a page up, down",
        (Command.NEXT, Command.PREVIOUS): "to unfinished places",
    },
    "Playing": {
        (Command.DIG,): "dig",
        (Command.MARK,): "mark a trap, or all around a number",
        (Command.NOTE,): "pencil note",
        (Command.UNDO, Command.REDO): "undo, redo",
        (Command.TYPE,): "type a move, or resign",
        (Command.PAUSE,): "pause",
        (Command.CLOSE,): "close, or stop work",
        (Command.HELP,): "help",
        (Command.QUIT,): "save and quit",
    },
    "Hints": {
        (Command.HINT,): "a nudge, then the proof",
        (Command.MORE,): "more of a long message",
        (Command.BACK,): "a step back in a proof",
        (Command.MARK_PROVED,): "mark the proved traps",
        (Command.ODDS,): "each cell's chance of a trap",
    },
    "Games": {
        (Command.NEW,): "the menu",
        (Command.RESTART,): "a new game like this one",
        (Command.RETRY,): "retry this board",
        (Command.CONTINUE,): "continue a game",
        (Command.REVIEW,): "review a finished game",
        (Command.FASTER,): "replay faster",
        (Command.SLOWER,): "replay slower",
        (Command.EXPORT,): "write a replay to a file",
        (Command.SCORES, Command.HISTORY, Command.COACH): "records, history, coach",
        (Command.SETTINGS,): "settings",
    },
}

# A row of help that lists all four keys of a set shows the set's name in their place.
_ARROW_SETS = {
    "Arrows": {"Up", "Left", "Down", "Right"},
    "Shift-arrows": {"Shift-Up", "Shift-Left", "Shift-Down", "Shift-Right"},
}

_TILE_WIDTH = 5
_WIDTH_FOR_TWO_COLUMNS = 76
_LEFT_COLUMN_WIDTH = 38
_COLUMN_GAP = 2

_SWAPPED_CLICKS = {"Left click": "Right click", "Right click": "Left click"}


class HelpScreen(PageScreen):
    """Explains the game in play. Its first page is enough to play, and the rest is for look-up."""

    title = "Help"

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self.handlers |= dict.fromkeys((Command.HELP, Command.DIG), lambda: Leave.CLOSE)
        self._position = self.manager.session.position
        self._guide = _GUIDES[self._position.rules]
        self._sections_by_width: dict[int, list[Section]] = {}

    def scroll(self, steps: int) -> None:
        """Turn whole pages, so that none begins or ends in the middle of a section."""
        pages = max(1, abs(steps) // self.page_height)
        direction = 1 if steps > 0 else -1
        super().scroll(direction * pages * self.page_height)

    def compose(self, size: Size) -> Frame:
        page_number = self.first_shown // self.page_height  # a resize keeps this page number
        self.page_height = PageLayout.of(size).body.height
        self.first_shown = page_number * self.page_height
        return super().compose(size)

    def lines(self, width: int) -> list[StyledLine]:
        if width not in self._sections_by_width:  # wrapping it all at each key would be slow
            self._sections_by_width[width] = self._sections(width)
        return page.paginated(self._sections_by_width[width], self.page_height)

    def _sections(self, width: int) -> list[Section]:
        """Return all of help. The first three sections, the basics, fit a 40x16 window."""
        sections = [
            [page.paragraph(help_text.how_it_ends(self._position), width)],
            self._legend(self._guide.first_samples, width),
            self._first_keys(width),
            [self._example(width)],
            [page.paragraph(help_text.scoring(self._position), width)],
            page.titled("The board", self._legend(self._other_samples(), width), self.look),
        ]
        if self.context.preferences.uses_mouse:
            sections.append(page.titled("The mouse", page.table(self._clicks(), width), self.look))
        return sections + self._all_keys(width)

    def _first_keys(self, width: int) -> Section:
        descriptions = self._guide.first_keys | _KEYS_FOR_ANY_RULES
        keys = [
            (self.keymap.label(command), description)
            for command, description in descriptions.items()
            if self.keymap.has_key(command)
        ]
        cursor_keys = (self.keymap.cursor_keys_label, "move")  # such as "Arrows"
        return page.table([cursor_keys, *keys], width)

    def _tile(self, face: Face, shade: int = 0, aids: Aids = NO_AIDS) -> Tile:
        """Return a face's tile. `shade` is 0 or 1, and alternates as on a chessboard."""
        has_treasure_numbers = self._position.rules.counts_treasure
        return tile_of(face, self.look, _TILE_WIDTH, shade, has_treasure_numbers, aids)

    def _example(self, width: int) -> Block:
        """Return the example board, with its captions beside it or, if narrow, below it."""
        example = self._guide.example
        captions = list(example)
        rows = [self._example_row(row, faces) for row, faces in enumerate(example.values())]
        if width < _WIDTH_FOR_TWO_COLUMNS:
            return [*rows, *page.paragraph(" ".join(captions), width)]
        return [
            [*row, StyledText(f"  {caption}")] for row, caption in zip(rows, captions, strict=True)
        ]

    def _example_row(self, row: int, faces: tuple[Face, ...]) -> StyledLine:
        line: list[StyledText] = []
        for col, face in enumerate(faces):
            line += label(self._tile(face, shade_at(row, col)), _TILE_WIDTH)
        return line

    def _other_samples(self) -> list[_Sample]:
        meanings = help_text.meanings(self._position)
        del meanings[_COVERED]  # plain ground needs no explaining
        return [_Sample(face, meaning) for face, meaning in meanings.items()] + self._guide.aids

    def _legend(self, samples: Sequence[_Sample], width: int) -> Section:
        """Return a table of these cells, each drawn small beside its meaning."""
        rows = [(chip(self._tile(face, aids=aids)), meaning) for face, meaning, aids in samples]
        return page.table(rows, width)

    def _all_keys(self, width: int) -> list[Section]:
        """Return a section for each group of keys or, if there is room, one with two columns."""
        titles = list(_KEY_GROUPS)
        if width < _WIDTH_FOR_TWO_COLUMNS:
            return [self._key_groups([title], width)[0] for title in titles]
        half = len(titles) // 2
        right_start = _LEFT_COLUMN_WIDTH + _COLUMN_GAP
        left = page.stacked(self._key_groups(titles[:half], _LEFT_COLUMN_WIDTH))
        right = page.stacked(self._key_groups(titles[half:], width - right_start))
        return [page.side_by_side(left, right, right_start)]

    def _key_groups(self, titles: Sequence[str], width: int) -> list[Section]:
        """Return a section for each of these groups, cut from one table so that they line up."""
        rows = [
            (self._keys_label(commands), does)
            for title in titles
            for commands, does in _KEY_GROUPS[title].items()
        ]
        blocks = iter(page.table(rows, width))
        return [
            page.titled(title, [next(blocks) for _ in _KEY_GROUPS[title]], self.look)
            for title in titles
        ]

    def _keys_label(self, commands: Sequence[Command]) -> str:
        """Return all the keys of these commands, such as "u y" or "Arrows k h j l"."""
        labels = " ".join(self.keymap.labels(command) for command in commands).split()
        for name, arrows in _ARROW_SETS.items():
            if arrows <= set(labels):
                labels = [name, *(key for key in labels if key not in arrows)]
        return " ".join(labels)

    def _clicks(self) -> list[tuple[str, str]]:
        """Return each click and what it does, following the player's settings for the mouse."""
        preferences = self.context.preferences
        clicks = dict(CLICKS) | self._guide.clicks
        if preferences.swaps_buttons:
            return [(_SWAPPED_CLICKS.get(click, click), does) for click, does in clicks.items()]
        return list(clicks.items())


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
