"""The page of records and streaks. It shows one kind of game at a time."""

from functools import partial

from game.controller.screens.base import Leave, ScreenContext
from game.controller.screens.commands import Command
from game.controller.screens.history import HistoryScreen
from game.controller.screens.pages import PageScreen
from game.engine.origin import local_today
from game.view import reports
from game.view.screen import page
from game.view.screen.bars import KeyHint
from game.view.screen.frame import BOLD, StyledLine, StyledText


class ScoresScreen(PageScreen):
    title = "Scores"

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._scores = self.manager.store.scores(local_today())
        self._standings = self._scores.latest_first()
        self._shown = 0  # an index into the standings, of which each kind of game has one
        self.handlers |= {
            Command.LEFT: partial(self._step_kind, -1),
            Command.RIGHT: partial(self._step_kind, 1),
            Command.HISTORY: partial(HistoryScreen, context),
            Command.SCORES: lambda: Leave.CLOSE,
            Command.DIG: lambda: Leave.CLOSE,
        }

    def own_keys(self) -> list[KeyHint]:
        keys = []
        if len(self._standings) > 1:
            keys.append(self.key_hint(Command.RIGHT, "next kind"))
        return [*keys, self.key_hint(Command.HISTORY)]

    def lines(self, width: int) -> list[StyledLine]:
        if not self._standings:
            return page.paragraph(reports.NO_GAMES, width)
        standing = self._standings[self._shown]
        colours = self.look.colours
        figures = reports.standing_figures(standing, self._scores, self.look.symbols.bars)
        styled_figures = [(name, self._styled_figure(name, value)) for name, value in figures]

        lines = page.paragraph(reports.category_name(standing.category), width, colours.gold)
        if len(self._standings) > 1:
            lines.append(self._pager())
        return [
            *lines,
            [],
            *page.table(styled_figures, width, colours.dim),
            *page.heading("Latest", self.look),
            *page.table(reports.latest_games(standing), width, colours.dim),
        ]

    def _styled_figure(self, name: str, value: str) -> StyledLine:
        """Return a figure in bold or, if it is the row of wins and losses, in their colours."""
        if name != reports.RUN_OF_RESULTS:
            return [StyledText(value, BOLD)]
        colours = self.look.colours
        styles = {"W": colours.win, "L": colours.loss}
        return [StyledText(letter, styles.get(letter, colours.dim)) for letter in value]

    def _pager(self) -> StyledLine:
        """Return a line such as "< 2 of 5 >", whose arrows can be clicked."""
        dim = self.look.colours.dim
        _up, _down, left, right = self.look.symbols.arrows
        return [
            StyledText(f"{left} ", dim, partial(self._step_kind, -1)),
            StyledText(f"{self._shown + 1} of {len(self._standings)}", dim),
            StyledText(f" {right}", dim, partial(self._step_kind, 1)),
        ]

    def _step_kind(self, step: int) -> None:
        if self._standings:
            self._shown = (self._shown + step) % len(self._standings)
