"""The words for a player's results, which the Progress page and the printed reports share.

A *standing* is the statistics of one category of game, or of the *expedition*, a numbered series
of boards that come with the game. A *fixed* board was given and not dealt at random. A game is
*assisted* if the player had help or could have known the layout.

A game with treasures has stars and a score. Plain Minesweeper has 3BV per second and per click
(efficiency) instead, where 3BV is the fewest digs that clear the board.
"""

import math
import time
from collections.abc import Sequence
from typing import NamedTuple

from game.engine import expedition
from game.engine.coach import FEWEST_GAMES, CoachReport
from game.engine.standings import (
    AnyStanding,
    Category,
    ExpeditionStanding,
    PlayedGame,
    Scores,
    Standing,
)
from game.engine.stars import MOST_STARS
from game.model.errors import printable
from game.model.position import Status
from game.model.setup import Deal, Rules
from game.model.words import counted, duration, percent, precise_duration

NO_GAMES = "No finished games yet. Play one, and it will be here."

_SHORT_SPEED_WIDTH = len("12.50")
_SECONDS_PER_MINUTE = 60
_MINUTES_PER_HOUR = 60


class ResultFigure(NamedTuple):
    """One figure of a standing, such as its best time."""

    name: str
    value: str = ""  # empty while there is none
    note: str = ""  # shown after the value, such as "mean 1:20.50"


def standing_name(standing: AnyStanding) -> str:
    """Return a short name, such as "Hunt 8x8"."""
    return category_name(standing.category) if isinstance(standing, Standing) else "Expedition"


def category_name(category: Category) -> str:
    """Return a short name, such as "Classic 8x8" or "Daily hunt"."""
    is_hunt = category.rules is Rules.HUNT
    if category.daily:
        return "Daily hunt" if is_hunt else "Daily"
    if category.deal is Deal.FIXED:
        name = "Fixed hunt" if is_hunt else "Fixed board"
    elif is_hunt:
        name = "Hunt"
    elif category.treasures:
        name = "Classic"
    else:
        name = "Minesweeper"
    return f"{name} {category.rows}x{category.cols}"


def standing_details(standing: AnyStanding) -> str:
    """Return a subtitle, such as "10 traps, 10 treasures, fair deal"."""
    if isinstance(standing, ExpeditionStanding):
        return "the best stars of each hunt"
    category = standing.category
    parts = [counted(category.traps, "trap")]
    if category.treasures:
        parts.append(counted(category.treasures, "treasure"))
    if category.deal is not Deal.FIXED:
        parts.append(f"{category.deal} deal")
    return ", ".join(parts)


def figures_of(standing: AnyStanding, scores: Scores) -> list[ResultFigure]:
    """Return a standing's figures. Times, scores and 3BV come from unassisted games only."""
    if isinstance(standing, ExpeditionStanding):
        return _expedition_figures(standing)
    category = standing.category
    played = len(standing.games)
    figures = [
        ResultFigure("Won", f"{percent(standing.won, played)}%", f"{standing.won} of {played}")
    ]
    has_bests = category.deal is not Deal.FIXED  # a game on a fixed board is always assisted
    if has_bests:
        figures += [_streak_figure(standing, scores), _time_figure(standing)]
    if category.treasures:
        figures.append(_stars_figure(standing))
    if has_bests and category.treasures:
        figures.append(_score_figure(standing))
    elif has_bests:
        figures += [_speed_figure(standing), _efficiency_figure(standing)]
    return figures


def _expedition_figures(standing: ExpeditionStanding) -> list[ResultFigure]:
    hunts = len(expedition.HUNT_NUMBERS)
    stars = list(standing.stars.values())
    return [
        ResultFigure("Hunts won", str(len(stars)), f"of {hunts}"),
        ResultFigure("Stars", str(sum(stars)), f"of {hunts * MOST_STARS}"),
        ResultFigure("Flawless", str(stars.count(MOST_STARS)), f"of {hunts}"),
    ]


def _streak_figure(standing: Standing, scores: Scores) -> ResultFigure:
    if standing.category.daily:
        daily = scores.daily[standing.category.rules]
        return ResultFigure("Streak", counted(daily.streak, "day"))
    return ResultFigure("Streak", str(standing.streak), f"best {standing.best_streak}")


def _time_figure(standing: Standing) -> ResultFigure:
    if not standing.times:
        return ResultFigure("Best time")
    best = precise_duration(standing.best_times[0])
    mean = precise_duration(_mean(standing.times))
    return ResultFigure("Best time", best, f"mean {mean}")


def _stars_figure(standing: Standing) -> ResultFigure:
    stars = [game.stars for game in standing.wins if game.stars]
    if not stars:
        return ResultFigure("Stars")
    return ResultFigure("Stars", str(sum(stars)), f"{_mean(stars):.1f} a win")


def _score_figure(standing: Standing) -> ResultFigure:
    if not standing.scores:
        return ResultFigure("Top score")
    mean = round(_mean(standing.scores))
    return ResultFigure("Top score", str(standing.best_scores[0]), f"mean {mean}")


def _speed_figure(standing: Standing) -> ResultFigure:
    speeds = [game.speed for game in standing.unassisted_wins if game.speed]
    if not speeds:
        return ResultFigure("Top 3BV/s")
    return ResultFigure("Top 3BV/s", f"{max(speeds):.2f}", f"mean {_mean(speeds):.2f}")


def _efficiency_figure(standing: Standing) -> ResultFigure:
    efficiencies = [game.efficiency for game in standing.unassisted_wins if game.efficiency]
    if not efficiencies:
        return ResultFigure("Efficiency")
    return ResultFigure("Efficiency", f"{max(efficiencies):.0%}", f"mean {_mean(efficiencies):.0%}")


def _mean(values: Sequence[float]) -> float:
    return math.fsum(values) / len(values)  # the statistics module is slow to load


def short_duration(seconds: float) -> str:
    """Return a time as "2:05". An hour or more is written as "1h02", to fit a column."""
    hours, minutes = divmod(int(seconds) // _SECONDS_PER_MINUTE, _MINUTES_PER_HOUR)
    return f"{hours}h{minutes:02}" if hours else duration(seconds)


def short_speed(speed: float) -> str:
    """Return a speed with two decimals, or with none if those would not fit a column."""
    text = f"{speed:.2f}"
    return text if len(text) <= _SHORT_SPEED_WIDTH else f"{speed:.0f}"


def day_of(game: PlayedGame) -> str:
    """Return the local date on which the game was last played."""
    return time.strftime("%Y-%m-%d", time.localtime(game.when))


def short_day_of(game: PlayedGame) -> str:
    """Return when the game was last played, as "Dec 25" or, if in another year, as "2024"."""
    when = time.localtime(game.when)
    is_this_year = when.tm_year == time.localtime(time.time()).tm_year
    return time.strftime("%b %d" if is_this_year else "%Y", when)


def outcome_of(game: PlayedGame) -> str:
    """Return "won", "lost" or, for a game that was abandoned unfinished, "left"."""
    return "left" if game.status is Status.PLAYING else game.status.value


def game_name(game: PlayedGame) -> str:
    """Return a short name for a game's board, or else for its category."""
    if game.expedition_number:
        return f"Expedition {game.expedition_number}"
    return printable(game.name) if game.name else category_name(game.category)


def shows_assisted(game: PlayedGame) -> bool:
    """Return whether to label a game as assisted. On a fixed board that goes without saying."""
    return game.assisted and game.category.deal is not Deal.FIXED


def shows_score(game: PlayedGame) -> bool:
    """Return whether to show a game's score.

    It is hidden for a lost board of the expedition. That board will be tried again, and the score
    would tell how many of the player's marks were on traps.
    """
    return not (game.expedition_number and game.status is Status.LOST)


def game_description(game: PlayedGame) -> str:
    """Return a game's result and figures, such as "won, 1:42, 2 stars, 125 points"."""
    parts = [outcome_of(game), duration(game.seconds)]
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
    """Return a sentence or two that name the pattern to practise."""
    weakest = report.weakest.title_words
    if not report.has_enough:
        return f"Too little to judge by yet: finish {FEWEST_GAMES} games, or drill {weakest}."
    studied = counted(report.games, "game")
    if report.drills:
        studied += f" and {counted(report.drills, 'drill')}"
    return f"From your last {studied}, the one to practise is {weakest}."
