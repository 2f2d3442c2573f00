"""Records and streaks, a kind of game at a time."""

from functools import partial

from game.controller.screens.base import Leave, ScreenContext
from game.controller.screens.commands import Command
from game.controller.screens.history import HistoryScreen
from game.controller.screens.pages import PageScreen
from game.engine.origin import today
from game.view import reports
from game.view.screen import page
from game.view.screen.bars import KeyHint
from game.view.screen.frame import BOLD, StyledLine, StyledText


class ScoresScreen(PageScreen):
    title = "Scores"

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._scores = self.manager.store.scores(today())
        self._standings = self._scores.latest_first()
        self._shown = 0
        self.handlers |= {
            Command.LEFT: partial(self._turn, -1),
            Command.RIGHT: partial(self._turn, 1),
            Command.HISTORY: partial(HistoryScreen, context),
            Command.SCORES: lambda: Leave.CLOSE,
            Command.DIG: lambda: Leave.CLOSE,
        }

    def own_keys(self) -> list[KeyHint]:
        others = [self.key_hint(Command.RIGHT, "next kind")] if len(self._standings) > 1 else []
        return [*others, self.key_hint(Command.HISTORY)]

    def lines(self, width: int) -> list[StyledLine]:
        if not self._standings:
            return page.paragraph(reports.NO_GAMES, width)
        standing, (colours, symbols) = self._standings[self._shown], self.look
        pager = [
            StyledText(f"{symbols.arrows[2]} ", colours.dim, partial(self._turn, -1)),
            StyledText(f"{self._shown + 1} of {len(self._standings)}", colours.dim),
            StyledText(f" {symbols.arrows[3]}", colours.dim, partial(self._turn, 1)),
        ]
        tints = {"W": colours.win, "L": colours.loss}
        figures: list[tuple[str, StyledLine]] = [
            (
                name,
                [StyledText(letter, tints.get(letter, colours.dim)) for letter in value]
                if name == reports.RUN_OF_RESULTS
                else [StyledText(value, BOLD)],
            )
            for name, value in reports.standing_figures(standing, self._scores, symbols.bars)
        ]
        return [
            *page.paragraph(reports.category_name(standing.category), width, colours.gold),
            *([pager] if len(self._standings) > 1 else []),
            [],
            *page.table(figures, width, colours.dim),
            *page.heading("Latest", self.look),
            *page.table(reports.latest_games(standing), width, colours.dim),
        ]

    def _turn(self, step: int) -> None:
        self._shown = (self._shown + step) % (len(self._standings) or 1)
