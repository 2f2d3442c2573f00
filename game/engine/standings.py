"""Best results, streaks and other statistics, worked out from the stored games."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta
from functools import cached_property
from heapq import nlargest, nsmallest
from typing import NamedTuple

from game.engine.campaigns import Campaign, Stage, stage_of
from game.engine.origin import Origin
from game.model.position import Status
from game.model.setup import Deal, Logic, Rules

_BEST_TIMES_KEPT = 10
_BEST_SCORES_KEPT = 3
_FINISHED = (Status.WON, Status.LOST)


class Category(NamedTuple):
    """What games must have in common for their results to be compared."""

    rows: int
    cols: int
    traps: int
    treasures: int
    deal: Deal
    daily: bool
    rules: Rules
    logic: Logic | None = None  # as asked for; the dailies stay together, whatever their weekday's


def category_of(origin: Origin) -> Category:
    setup = origin.setup
    return Category(
        setup.grid.rows,
        setup.grid.cols,
        setup.traps,
        setup.treasures,
        origin.deal,
        bool(origin.daily),
        setup.rules,
        None if origin.daily else setup.logic,
    )


class PlayedGame(NamedTuple):
    id: int
    category: Category
    status: Status  # PLAYING if it was left unfinished
    score: int
    seconds: float
    assisted: bool
    when: float  # the time that it was last played, in Unix time
    daily: str | None  # the day, if it is a daily
    name: str | None  # of a shipped board
    moves: int
    stars: int | None  # None if it was not won, or none is stored
    # These two are None if the game is unfinished, or was stored by release 1.0.
    bv_solved: int | None  # how much of the board's 3BV the player solved
    clicks: int | None  # digs, chords, marks and unmarks

    @property
    def speed(self) -> float | None:
        return self.bv_solved / self.seconds if self.bv_solved and self.seconds else None

    @property
    def efficiency(self) -> float | None:
        return self.bv_solved / self.clicks if self.bv_solved and self.clicks else None

    @property
    def stage(self) -> Stage | None:
        stage = stage_of(self.name)
        return stage if stage and stage.campaign.rules is self.category.rules else None


class Standing:
    """A game that was abandoned counts as played and not won."""

    def __init__(self, games: Sequence[PlayedGame], outcomes: Sequence[bool]) -> None:
        """Both lists come oldest first.

        `outcomes` is what the streak is counted from: True extends the streak, and False ends it.
        """
        self.games = games
        self.category = games[0].category
        self.wins = [game for game in games if game.status is Status.WON]
        self.won = len(self.wins)
        self.unassisted_wins = [game for game in self.wins if not game.assisted]
        self.times = [game.seconds for game in self.unassisted_wins]
        self.scores = [
            game.score for game in games if game.status in _FINISHED and not game.assisted
        ]
        self.best_times = nsmallest(_BEST_TIMES_KEPT, self.times)
        self.best_scores = nlargest(_BEST_SCORES_KEPT, self.scores)
        self.streak = 0
        self.best_streak = 0
        for extends in outcomes:
            self.streak = self.streak + 1 if extends else 0
            self.best_streak = max(self.best_streak, self.streak)


class CampaignStanding(NamedTuple):
    campaign: Campaign
    games: Sequence[PlayedGame]  # every try at any of its boards, oldest first
    stars: Mapping[str, int]  # the most earned on each board that is won, by its name


AnyStanding = Standing | CampaignStanding


def stars_won(campaign: Campaign, stars: Mapping[str, int]) -> list[int]:
    return [stars[stage.name] for stage in campaign.stages if stage.name in stars]


class DailyStanding(NamedTuple):
    won: int = 0
    streak: int = 0  # days in a row, up to today or yesterday


def daily_standing(days_won: Collection[str], today: str, *, can_win_today: bool) -> DailyStanding:
    day = date.fromisoformat(today)
    if can_win_today:  # today's daily is still open to win, so count back from yesterday
        day -= timedelta(days=1)
    streak = 0
    while day.isoformat() in days_won:
        streak += 1
        day -= timedelta(days=1)
    return DailyStanding(len(days_won), streak)


class Scores:
    """All the player's results.

    `finished` and `standings` are for JSON output. A person is shown `history` and
    `shown_standings`, which leave out lessons and games that were abandoned after one move.
    """

    def __init__(
        self,
        games: Sequence[PlayedGame],
        outcomes: Mapping[Category, Sequence[bool]],
        daily: Mapping[Rules, DailyStanding],
        campaign_stars: Mapping[str, int],
        lessons: Collection[str],
    ) -> None:
        """`games` come oldest first, and so do each category's `outcomes` (see `Standing`)."""
        self.games = games
        self.outcomes = outcomes
        self.daily = daily
        self.campaign_stars = campaign_stars
        self.lessons = lessons

    @property
    def finished(self) -> list[PlayedGame]:
        return [game for game in self.games if game.status in _FINISHED]

    @cached_property
    def standings(self) -> list[Standing]:
        return sorted(
            self._standings_of(self.games),
            key=lambda standing: (*standing.category[:-1], standing.category.logic or ""),
        )

    @cached_property
    def history(self) -> list[PlayedGame]:
        return [
            game
            for game in self.games
            if game.name not in self.lessons and (game.moves > 1 or game.status in _FINISHED)
        ]

    @cached_property
    def shown_standings(self) -> list[AnyStanding]:
        """The last played come first, but fixed boards, which set no records, come last."""
        by_campaign: defaultdict[Campaign, list[PlayedGame]] = defaultdict(list)
        others = []
        for game in self.history:
            if game.stage:
                by_campaign[game.stage.campaign].append(game)
            else:
                others.append(game)
        standings: list[AnyStanding] = [*self._standings_of(others)]
        for campaign, games in by_campaign.items():
            standings.append(CampaignStanding(campaign, games, self.campaign_stars))
        return sorted(standings, key=_order_shown)

    def _standings_of(self, games: Sequence[PlayedGame]) -> list[Standing]:
        by_category: defaultdict[Category, list[PlayedGame]] = defaultdict(list)
        for game in games:
            by_category[game.category].append(game)
        return [
            Standing(its_games, self.outcomes.get(category, ()))
            for category, its_games in by_category.items()
        ]


def _order_shown(standing: AnyStanding) -> tuple[bool, float]:
    is_fixed_board = isinstance(standing, Standing) and standing.category.deal is Deal.FIXED
    return is_fixed_board, -standing.games[-1].when


class Bests(NamedTuple):
    """The best unassisted results in a category. All but the score come from wins only."""

    seconds: float | None = None
    score: int | None = None
    speed: float | None = None  # 3BV a second
    efficiency: float | None = None  # 3BV a click
