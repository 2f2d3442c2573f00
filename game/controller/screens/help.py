"""Help, and the pause."""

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

_OPEN, _COVERED, _MARK = (Face(kind) for kind in (FaceKind.OPEN, FaceKind.COVERED, FaceKind.MARKED))
_ONE = _OPEN._replace(traps=1)
_PICTURE = (
    ((_OPEN, _ONE, _ONE, _ONE), "A 1 has one trap beside it."),
    ((_OPEN, _ONE, _MARK, _COVERED), "F marks the only cell it can be."),
    ((_OPEN, _ONE, _ONE._replace(treasure=True), _COVERED), "So the rest are safe to dig."),
)
_TILE_WIDTH = 3


class HelpScreen(PageScreen):
    title = "Help"

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self.handlers |= dict.fromkeys((Command.HELP, Command.DIG), lambda: Leave.CLOSE)

    def lines(self, width: int) -> list[StyledLine]:
        look = self.look
        lines = [*page.paragraph(figures.goal(self.manager.session.position), width), []]
        lines += self._picture(width) + page.heading("Rules", look)
        for rule in _RULES:
            lines += [*page.paragraph(rule, width), []]
        keys = [(self.keymap.labels(command), BINDINGS[command].does) for command in Command]
        lines[-1:] = page.heading("Keys", look) + page.table([*keys, *CLICKS], width)
        faces = [(chip(tile_of(face, look, 5)), meaning) for face, meaning in MEANINGS.items()]
        lines += page.heading("The board", look) + page.table(faces, width)
        lines += page.heading("Typed moves", look)
        lines += page.paragraph("R C is the row, then the column, both from 0.", width)
        return lines + page.table(usage_table(USAGE), width)

    def _picture(self, width: int) -> list[StyledLine]:
        rows = [
            [
                run
                for col, face in enumerate(faces)
                for run in label(
                    tile_of(face, self.look, _TILE_WIDTH, (row + col) % 2), _TILE_WIDTH
                )
            ]
            for row, (faces, _) in enumerate(_PICTURE)
        ]
        captions = [caption for _, caption in _PICTURE]
        if width < 50:
            return [*rows, *page.paragraph(" ".join(captions), width)]
        return [
            [*row, StyledText(f"  {caption}")] for row, caption in zip(rows, captions, strict=True)
        ]


class PauseScreen(PageScreen):
    title = "Paused"

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self.handlers |= dict.fromkeys((Command.PAUSE, Command.DIG), lambda: Leave.CLOSE)

    def own_keys(self) -> list[KeyHint]:
        return [self.key_hint(Command.PAUSE, "play on")]

    def lines(self, width: int) -> list[StyledLine]:
        stopped, key = (
            duration(self.manager.session.clock.seconds),
            self.keymap.label(Command.PAUSE),
        )
        return page.paragraph(f"The clock is stopped at {stopped}. Press {key} to play on.", width)
