"""Records and statistics, worked out from the games that were played."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta
from heapq import nlargest, nsmallest
from typing import NamedTuple

from game.engine.origin import Origin
from game.model.position import Status
from game.model.setup import Deal, Rules

_BEST_KEPT = 3


class Category(NamedTuple):
    """Games are compared only within one of these."""

    rows: int
    cols: int
    traps: int
    treasures: int
    deal: Deal
    daily: bool
    rules: Rules


def category_of(origin: Origin) -> Category:
    setup, grid = origin.setup, origin.setup.grid
    return Category(
        grid.rows,
        grid.cols,
        setup.traps,
        setup.treasures,
        origin.deal,
        bool(origin.daily),
        setup.rules,
    )


class PlayedGame(NamedTuple):
    """One stored game."""

    id: int
    category: Category
    status: Status
    score: int
    seconds: float
    assisted: bool
    when: float  # in Unix time
    daily: str | None
    name: str | None


class Standing:
    """The games of one category, oldest first. One left for another game counts as not won."""

    def __init__(self, games: Sequence[PlayedGame], outcomes: Sequence[bool]) -> None:
        self.games = games
        self.category = games[0].category
        won = [game for game in games if game.status is Status.WON]
        self.won = len(won)
        self.assisted = sum(game.assisted for game in games)
        self.best_times = nsmallest(_BEST_KEPT, (game.seconds for game in won if not game.assisted))
        ended = (game for game in games if game.status is not Status.PLAYING)
        self.best_scores = nlargest(_BEST_KEPT, (game.score for game in ended if not game.assisted))
        self.streak = self.best_streak = 0
        for extends in outcomes:
            self.streak = self.streak + 1 if extends else 0
            self.best_streak = max(self.best_streak, self.streak)


class DailyStanding(NamedTuple):
    won: int = 0
    streak: int = 0  # days in a row, up to today or yesterday


def daily_standing(days_won: Collection[str], today: str) -> DailyStanding:
    last = date.fromisoformat(today) - timedelta(days=0 if today in days_won else 1)
    streak = 0
    while (last - timedelta(days=streak)).isoformat() in days_won:
        streak += 1
    return DailyStanding(len(days_won), streak)


class Scores:
    def __init__(
        self,
        games: Sequence[PlayedGame],
        outcomes: Mapping[Category, Sequence[bool]],
        daily: Mapping[Rules, DailyStanding],
    ) -> None:
        """`outcomes` says, in order, whether each thing that befell a streak extended it."""
        self.finished = [game for game in games if game.status is not Status.PLAYING]
        by_category: dict[Category, list[PlayedGame]] = {}
        for game in games:
            by_category.setdefault(game.category, []).append(game)
        self.standings = [
            Standing(by_category[category], outcomes.get(category, ()))
            for category in sorted(by_category)
        ]
        self.daily = daily

    def latest_first(self) -> list[Standing]:
        """But with lessons and other fixed boards last, so that they do not bury the rest."""
        return sorted(
            self.standings,
            key=lambda each: (each.category.deal is Deal.FIXED, -each.games[-1].when),
        )


class Bests(NamedTuple):
    seconds: float | None = None
    score: int | None = None
    speed: float | None = None  # 3BV a second
    efficiency: float | None = None
