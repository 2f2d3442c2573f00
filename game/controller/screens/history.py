"""The page that lists the games played, latest first. Any of them can be replayed."""

from functools import partial

from game.controller.screens.base import Navigation, ScreenContext
from game.controller.screens.list_screen import ListScreen, MenuRow
from game.controller.screens.replay import ReplayScreen
from game.engine.standings import PlayedGame
from game.model.position import Status
from game.view import reports
from game.view.screen import page
from game.view.screen.frame import StyledLine


class HistoryScreen(ListScreen):
    title = "History"
    verb = "replay"
    label_width = 15

    def __init__(self, context: ScreenContext) -> None:
        super().__init__(context)
        self._rows = [
            MenuRow(
                f"{reports.day_of(game)} {reports.outcome_of(game)}",
                reports.game_note(game),
                partial(self._replay, game),
            )
            for game in reversed(self.manager.store.played())
        ]

    def rows(self) -> list[MenuRow]:
        return self._rows

    def lines(self, width: int) -> list[StyledLine]:
        return [] if self._rows else page.paragraph(reports.NO_GAMES, width)

    def _replay(self, game: PlayedGame) -> Navigation:
        record, _ = self.manager.store.load(game.id)
        unfinished_id = game.id if game.status is Status.PLAYING else 0
        return ReplayScreen(self.context, record, unfinished=unfinished_id)
