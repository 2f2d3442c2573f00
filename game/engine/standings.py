"""Best results, streaks and other statistics, worked out from the stored games."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta
from heapq import nlargest, nsmallest
from typing import NamedTuple

from game.engine.origin import Origin
from game.model.position import Status
from game.model.setup import Deal, Rules

_BEST_KEPT = 3
_FINISHED = (Status.WON, Status.LOST)


class Category(NamedTuple):
    """A kind of game. Results are compared only within one category."""

    rows: int
    cols: int
    traps: int
    treasures: int
    deal: Deal
    daily: bool
    rules: Rules


def category_of(origin: Origin) -> Category:
    """Return the category of a game that began this way."""
    setup = origin.setup
    return Category(
        setup.grid.rows,
        setup.grid.cols,
        setup.traps,
        setup.treasures,
        origin.deal,
        bool(origin.daily),
        setup.rules,
    )


class PlayedGame(NamedTuple):
    """The summary of one stored game."""

    id: int
    category: Category
    status: Status  # PLAYING if it was left unfinished
    score: int
    seconds: float
    assisted: bool
    when: float  # it was last played, in Unix time
    daily: str | None  # the day, if it is a daily
    name: str | None  # the name of its board, if that is a shipped one


class Standing:
    """The statistics of one category. A game that was left for another counts as not won."""

    def __init__(self, games: Sequence[PlayedGame], outcomes: Sequence[bool]) -> None:
        """Both lists come oldest first. An outcome of True extends the streak; False ends it."""
        self.games = games
        self.category = games[0].category
        self.assisted = sum(1 for game in games if game.assisted)

        won = _with_status(games, Status.WON)
        finished = won + _with_status(games, Status.LOST)
        self.won = len(won)
        times = [game.seconds for game in won if not game.assisted]
        scores = [game.score for game in finished if not game.assisted]
        self.best_times = nsmallest(_BEST_KEPT, times)
        self.best_scores = nlargest(_BEST_KEPT, scores)

        self.streak = 0
        self.best_streak = 0
        for extends in outcomes:
            self.streak = self.streak + 1 if extends else 0
            if self.streak > self.best_streak:
                self.best_streak = self.streak


def _with_status(games: Sequence[PlayedGame], status: Status) -> list[PlayedGame]:
    return [game for game in games if game.status is status]


class DailyStanding(NamedTuple):
    """How many dailies the player has won, in all and in a row."""

    won: int = 0
    streak: int = 0  # days in a row, up to today or yesterday


def daily_standing(days_won: Collection[str], today: str) -> DailyStanding:
    """Return the standing for these days, which are written as YYYY-MM-DD."""
    day = date.fromisoformat(today)
    if today not in days_won:  # today's can still be won, so the streak is not over yet
        day -= timedelta(days=1)
    streak = 0
    while day.isoformat() in days_won:
        streak += 1
        day -= timedelta(days=1)
    return DailyStanding(len(days_won), streak)


class Scores:
    """Everything on the scores page: a standing for each category, and for each daily."""

    def __init__(
        self,
        games: Sequence[PlayedGame],
        outcomes: Mapping[Category, Sequence[bool]],
        daily: Mapping[Rules, DailyStanding],
    ) -> None:
        """`games` and each category's `outcomes` are as `Standing` takes them."""
        self._games = games
        by_category: defaultdict[Category, list[PlayedGame]] = defaultdict(list)
        for game in games:
            by_category[game.category].append(game)
        self.standings = [
            Standing(by_category[category], outcomes.get(category, ()))
            for category in sorted(by_category)
        ]
        self.daily = daily

    @property
    def finished(self) -> list[PlayedGame]:
        """The games that were won or lost, oldest first."""
        return [game for game in self._games if game.status in _FINISHED]

    def latest_first(self) -> list[Standing]:
        """Return the standings, with the most recently played first.

        Lessons and other fixed boards go last, since their many sizes would bury the rest.
        """
        return sorted(
            self.standings,
            key=lambda each: (each.category.deal is Deal.FIXED, -each.games[-1].when),
        )


class Bests(NamedTuple):
    """The best unassisted results in a category. All but the score come from wins only."""

    seconds: float | None = None
    score: int | None = None
    speed: float | None = None  # 3BV a second
    efficiency: float | None = None
