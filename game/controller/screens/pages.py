"""Pages that cover the board, and so stop the clock: help, scores and the pause."""

import sys
from abc import abstractmethod

from game.controller.screens.base import Context, Screen
from game.controller.screens.commands import Command
from game.engine.origin import today
from game.model.move import USAGE, usage_table
from game.model.position import MARK_POINTS, TREASURE_POINTS
from game.model.words import duration
from game.view import figures
from game.view.reports import FIGURES_COLUMN, score_lines
from game.view.screen import page
from game.view.screen.frame import PLAIN, STRONG, Frame, KeyHint, Size, text_column

_RULES = (
    "Dig a covered cell. A trap loses the game. Any other cell opens and shows how many of the 8 "
    "cells around it are traps. Treasures are not counted. A 0 opens its neighbours for you.",
    "Mark the cells that you know to be traps. Once a number has all its marks, dig the number "
    "itself to open the rest around it: that is a chord. If a mark was wrong, it loses.",
    "The last treasure wins the game. With no treasures, open every safe cell. A treasure "
    f"scores {TREASURE_POINTS}. A right mark scores {MARK_POINTS} when the game ends, so mark "
    "before you finish.",
    "A fair deal never needs a guess. If you are stuck, ask for a hint, or take the lessons in the "
    "new-game menu. Hints, odds and undoing a dig make a game assisted: it then sets no record.",
)


_CLICKS = [("Left click", "dig or chord"), ("Right click", "mark or unmark")]


class PageScreen(Screen):
    title = ""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.top = 0
        self._room = 1
        self.handlers |= {
            Command.UP: lambda: self._scroll(-1),
            Command.DOWN: lambda: self._scroll(1),
            Command.PAGE_UP: lambda: self._scroll(-self._room),
            Command.PAGE_DOWN: lambda: self._scroll(self._room),
            Command.HOME: lambda: self._scroll(-self.top),
            Command.END: lambda: self._scroll(sys.maxsize),
        }
        for command in (Command.DIG, Command.HELP, Command.SCORES, Command.PAUSE):
            self.handlers[command] = self.handlers[Command.CLOSE]

    @abstractmethod
    def lines(self, width: int) -> list[page.Line]: ...

    def keys(self) -> list[KeyHint]:
        hint = self.keymap.hint
        return [("Arrows", "scroll"), hint(Command.CLOSE, "back"), hint(Command.QUIT)]

    def compose(self, size: Size) -> Frame:
        lines, self._room = self.lines(text_column(size[1])[1]), page.body_height(size)
        self.top = max(0, min(self.top, len(lines) - self._room))
        return page.compose_page(self.title, lines, self.top, self.keys(), size)

    def _scroll(self, lines: int) -> None:
        self.top = max(0, self.top + lines)


class HelpScreen(PageScreen):
    title = "Help"

    def lines(self, width: int) -> list[page.Line]:
        lines = page.paragraph(figures.goal(self.context.keeper.session.position), width)
        lines += page.heading("Rules")
        for rule in _RULES:
            lines += [*page.paragraph(rule, width), ("", PLAIN)]
        lines[-1:] = page.heading("Keys") + page.table(self.keymap.table() + _CLICKS, width)
        lines += page.heading("The board") + page.table(self.context.glyphs.legend(), width)
        lines += page.heading("Typed moves")
        lines += page.paragraph("R C is the row, then the column, both from 0.", width)
        return lines + page.table(usage_table(USAGE), width)


class ScoresScreen(PageScreen):
    title = "Scores"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._text = list(score_lines(context.keeper.store.scores(today()), context.glyphs))

    def lines(self, width: int) -> list[page.Line]:
        return [
            (part, PLAIN if line.startswith(" ") else STRONG)
            for line in self._text
            for part, _ in page.hanging(line, FIGURES_COLUMN if line.startswith(" ") else 0, width)
        ]


class PauseScreen(PageScreen):
    title = "Paused"

    def keys(self) -> list[KeyHint]:
        return [self.keymap.hint(Command.PAUSE, "play on"), self.keymap.hint(Command.QUIT)]

    def lines(self, width: int) -> list[page.Line]:
        stopped = duration(self.context.keeper.session.clock.seconds)
        key = self.keymap.label(Command.PAUSE)
        return page.paragraph(f"The clock is stopped at {stopped}. Press {key} to play on.", width)
