"""Pages that cover the board, and so stop the clock: help, scores and the pause."""

from __future__ import annotations

from game.controller.screens.base import Mode
from game.controller.screens.commands import ARROWS, QUIT, Binding, key_table
from game.controller.screens.play import PlayMode
from game.engine.origin import today
from game.model.move import MOVES
from game.model.position import MARK_POINTS, TREASURE_POINTS
from game.model.words import duration
from game.storage.scores import Scores
from game.view import figures
from game.view.reports import FIGURES_COLUMN, score_lines
from game.view.screen import page
from game.view.screen.frame import PLAIN, STRONG, Frame, Size, text_column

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


class PageMode(Mode):
    TITLE = ""
    BINDINGS: tuple[Binding, ...] = (
        Binding("up down j k page-up page-down space home end", "scroll", "Arrows", "scroll"),
        Binding("escape enter ? f1 s", "close", "Esc", "back"),
        QUIT,
    )

    def __init__(self, game: PlayMode) -> None:
        super().__init__()
        self.game = game
        self.top = 0
        self._room = 1
        game.set_hidden(True)

    def lines(self, width: int) -> list[page.Line]:
        raise NotImplementedError

    def compose(self, size: Size) -> Frame:
        lines, self._room = self.lines(text_column(size[1])[1]), page.body_height(size)
        self.top = max(0, min(self.top, len(lines) - self._room))
        keys = [binding.hint for binding in self.BINDINGS]
        return page.compose_page(self.TITLE, lines, self.top, keys, size)

    def scroll(self, key: str) -> None:
        far = 1 << 20
        steps = {"up": -1, "down": 1, "page-up": -self._room, "home": -far, "end": far}
        self.top = max(0, self.top + steps.get(ARROWS.get(key, key), self._room))

    def close(self, _key: str) -> None:
        self.game.set_hidden(False)
        self.next = self.game


class HelpMode(PageMode):
    TITLE = "Help"

    def lines(self, width: int) -> list[page.Line]:
        lines = page.paragraph(figures.goal(self.game.session.position), width)
        lines += page.heading("Rules")
        for rule in _RULES:
            lines += [*page.paragraph(rule, width), ("", PLAIN)]
        lines[-1:] = page.heading("Keys") + page.table(key_table(), width)
        lines += page.heading("The board") + page.table(self.game.glyphs.legend(), width)
        lines += page.heading("Typed moves")
        lines += page.paragraph("R C is the row, then the column, both from 0.", width)
        moves = [(f"{name} {follows}", does) for name, follows, _, does in MOVES]
        return lines + page.table(moves, width)


class ScoresMode(PageMode):
    TITLE = "Scores"

    def __init__(self, game: PlayMode) -> None:
        super().__init__(game)
        self._column = FIGURES_COLUMN
        scores = game.keeper.store.attempt(lambda database: Scores(database, today()), None)
        self._text = list(score_lines(scores, game.glyphs)) if scores else ["They cannot be read."]

    def lines(self, width: int) -> list[page.Line]:
        return [
            (part, PLAIN if line.startswith(" ") else STRONG)
            for line in self._text
            for part, _ in page.hanging(line, self._column * line.startswith(" "), width)
        ]


class PauseMode(PageMode):
    TITLE = "Paused"
    BINDINGS = (Binding("p escape space enter", "close", "p", "play on"), QUIT)

    def lines(self, width: int) -> list[page.Line]:
        stopped = duration(self.game.session.clock.seconds)
        return page.paragraph(f"The clock is stopped at {stopped}. Press p to play on.", width)
