"""The games that were played. Any of them opens in the replay."""

from functools import partial

from game.controller.screens.base import Context, Outcome
from game.controller.screens.pages import ListScreen, Row
from game.controller.screens.replay import ReplayScreen
from game.engine.standings import Played
from game.model.position import Status
from game.view import reports
from game.view.screen import page
from game.view.screen.frame import Line


class HistoryScreen(ListScreen):
    title = "History"
    verb = "replay"
    label_width = 15

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._rows = [
            Row(
                f"{reports.day_of(game)} {reports.outcome_of(game)}",
                reports.game_note(game),
                partial(self._replay, game),
            )
            for game in reversed(self.keeper.store.played())
        ]

    def rows(self) -> list[Row]:
        return self._rows

    def lines(self, width: int) -> list[Line]:
        return [] if self._rows else page.paragraph(reports.NO_GAMES, width)

    def _replay(self, game: Played) -> Outcome:
        record, _ = self.keeper.store.load(game.id)
        return ReplayScreen(
            self.context, record, unfinished=game.id if game.status is Status.PLAYING else 0
        )
