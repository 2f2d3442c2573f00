"""The words for a player's results, which the Progress page and the printed scores share."""

import math
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.engine.coach import FEWEST_GAMES, CoachReport
from game.engine.standings import (
    AnyStanding,
    CampaignStanding,
    Category,
    PlayedGame,
    Scores,
    stars_won,
)
from game.model.errors import printable
from game.model.position import MOST_STARS, Status
from game.model.setup import Deal
from game.model.words import counted, duration, percent, precise_duration
from game.view.variants import variant_of

NO_GAMES = "No finished games yet. Play one, and it will be here."


class ResultFigure(NamedTuple):
    name: str
    value: str = ""  # empty while there is none
    note: str = ""  # such as "mean 1:20.50"


def standing_name(standing: AnyStanding) -> str:
    if isinstance(standing, CampaignStanding):
        return standing.campaign.name.title()
    return _category_name(standing.category)


def _category_name(category: Category) -> str:
    """Return a short name, such as "Classic 8x8" or "Daily hunt"."""
    tags = " ".join(variant_of(category.rules).tags)
    if category.daily:
        return f"Daily {tags}".strip()
    if category.deal is Deal.FIXED:
        name = f"Fixed {tags or 'board'}"
    else:
        name = category.rules.title() if category.treasures else "Minesweeper"
    return f"{name} {category.rows}x{category.cols}"


def standing_details(standing: AnyStanding) -> str:
    if isinstance(standing, CampaignStanding):
        return f"the best stars of each {standing.campaign.rules}"
    return category_details(standing.category)


def category_details(category: Category) -> str:
    """Return what else sets a category apart, such as "hard logic, 10 traps, 10 treasures"."""
    parts = []
    if category.deal is Deal.FAIR and not category.daily:
        parts.append(f"{category.logic or 'any'} logic")
    elif category.deal is not Deal.FIXED:
        parts.append(f"{category.deal} deal")
    parts.append(counted(category.traps, "trap"))
    if category.treasures:
        parts.append(counted(category.treasures, "treasure"))
    return ", ".join(parts)


def figures_of(standing: AnyStanding, scores: Scores) -> list[ResultFigure]:
    if isinstance(standing, CampaignStanding):
        return _campaign_figures(standing)
    category = standing.category
    played = len(standing.games)
    won = ResultFigure("Won", f"{percent(standing.won, played)}%", f"{standing.won} of {played}")
    earned = [game.stars for game in standing.wins if game.stars]
    stars = ResultFigure("Stars")
    if earned:
        stars = ResultFigure("Stars", str(sum(earned)), f"{_mean(earned):.1f} a win")
    if category.deal is Deal.FIXED:  # such a game is always assisted, so it has no bests
        return [won, stars] if category.treasures else [won]

    streak = ResultFigure("Streak", str(standing.streak), f"best {standing.best_streak}")
    if category.daily:
        streak = ResultFigure("Streak", counted(scores.daily[category.rules].streak, "day"))
    figures = [won, streak, _best("Best time", standing.times, precise_duration, min)]
    if category.treasures:
        return [*figures, stars, _best("Top score", standing.scores, "{:.0f}".format)]
    speeds = [game.speed for game in standing.unassisted_wins if game.speed]
    efficiencies = [game.efficiency for game in standing.unassisted_wins if game.efficiency]
    return [
        *figures,
        _best("Top 3BV/s", speeds, "{:.2f}".format),
        _best("Efficiency", efficiencies, "{:.0%}".format),
    ]


def _campaign_figures(standing: CampaignStanding) -> list[ResultFigure]:
    campaign = standing.campaign
    boards = len(campaign.stages)
    stars = stars_won(campaign, standing.stars)
    return [
        ResultFigure(f"{campaign.rules.title()}s won", str(len(stars)), f"of {boards}"),
        ResultFigure("Stars", str(sum(stars)), f"of {boards * MOST_STARS}"),
        ResultFigure("Flawless", str(stars.count(MOST_STARS)), f"of {boards}"),
    ]


def _best(
    name: str,
    values: Sequence[float],
    in_words: Callable[[float], str],
    best_of: Callable[[Sequence[float]], float] = max,
) -> ResultFigure:
    if not values:
        return ResultFigure(name)
    return ResultFigure(name, in_words(best_of(values)), f"mean {in_words(_mean(values))}")


def _mean(values: Sequence[float]) -> float:
    return math.fsum(values) / len(values)  # the statistics module is slow to load


def short_duration(seconds: float) -> str:
    """Return a time as "2:05". An hour or more is written as "1h02", to fit a column."""
    hours, minutes = divmod(int(seconds) // 60, 60)
    return f"{hours}h{minutes:02}" if hours else duration(seconds)


def short_speed(speed: float) -> str:
    return f"{speed:.2f}" if speed < 99 else f"{speed:.0f}"


def day_of(game: PlayedGame) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(game.when))


def short_day_of(game: PlayedGame) -> str:
    """Return when the game was last played, as "Dec 25" or, if in another year, as "2024"."""
    when = time.localtime(game.when)
    is_this_year = when.tm_year == time.localtime(time.time()).tm_year
    return time.strftime("%b %d" if is_this_year else "%Y", when)


def outcome_of(game: PlayedGame) -> str:
    return "left" if game.status is Status.PLAYING else game.status.value


def game_name(game: PlayedGame) -> str:
    if game.stage:
        return f"{game.stage.campaign.name.title()} {game.stage.number}"
    return printable(game.name) if game.name else _category_name(game.category)


def shows_assisted(game: PlayedGame) -> bool:
    """On a fixed board it goes without saying."""
    return game.assisted and game.category.deal is not Deal.FIXED


def shows_score(game: PlayedGame) -> bool:
    """A campaign has only stars. After a loss, a score would tell how many marks were right."""
    return bool(game.category.treasures) and not game.stage


def game_description(game: PlayedGame) -> str:
    """Return a game's result and figures, such as "won, 1:42.07, 2 stars, 125 points"."""
    parts = [outcome_of(game), precise_duration(game.seconds)]
    if game.category.treasures:
        if game.stars:
            parts.append(counted(game.stars, "star"))
        if shows_score(game):
            parts.append(f"{game.score} points")
    elif game.status is Status.WON:
        if game.speed:
            parts.append(f"{game.speed:.2f} 3BV/s")
        if game.efficiency:
            parts.append(f"{game.efficiency:.0%} efficiency")
    if shows_assisted(game):
        parts.append("assisted")
    return ", ".join(parts)


def coach_advice(report: CoachReport) -> str:
    weakest = report.weakest.title_words
    if not report.has_enough:
        return f"Too little to judge by yet: finish {FEWEST_GAMES} games, or drill {weakest}."
    studied = counted(report.games, "game")
    if report.drills:
        studied += f" and {counted(report.drills, 'drill')}"
    return f"From your last {studied}, the one to practise is {weakest}."
