"""A player's results in words, for Progress and for print; and the printed odds and review."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from game.engine.coach import FEWEST_GAMES, CoachReport
from game.engine.review import ReviewedDig, Verdict
from game.engine.standings import (
    AnyStanding,
    CampaignStanding,
    Category,
    PlayedGame,
    Scores,
    Standing,
    stars_won,
)
from game.model.errors import printable
from game.model.position import MOST_STARS, Position, Status
from game.model.setup import Deal
from game.model.words import counted, duration, percent, precise_duration
from game.solver.odds import Odds
from game.solver.proof.sentences import steps_text
from game.view.figures import printed, variant_of
from game.view.text import grid_lines

NO_GAMES = "No finished games yet. Play one, and it will be here."

_GAMES_LISTED = 3  # in each block of the scores

# What a review's tally calls each kind of dig, in the singular and the plural.
_VERDICT_NOUNS = {
    Verdict.FIRST: ("first dig", "first digs"),
    Verdict.SAFE: ("provably safe", "provably safe"),
    Verdict.FORCED: ("forced guess", "forced guesses"),
    Verdict.GAMBLE: ("gamble", "gambles"),
    Verdict.UNKNOWN: ("too hard to judge", "too hard to judge"),
}
_PROVED_TRAP = ("on a proved trap", "on proved traps")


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
    return f"{speed:.2f}" if speed < 99.995 else f"{speed:.0f}"  # at most five characters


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
    """A campaign shows none, since a loss's score would tell how many marks were right."""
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


def odds_table(position: Position, odds: Odds) -> str:
    caveat = "" if odds.exact else ", not exact (0% and 100% are sure)"
    lines = [f"Chance of a trap{caveat}:"]
    lines += _chance_lines(position, odds.weights, odds.total)
    if odds.treasure_weights is not None:
        lines.append(f"Chance of treasure{caveat}:")
        lines += _chance_lines(position, odds.treasure_weights, odds.total)
    return "\n".join(lines)


def _chance_lines(position: Position, weights: Mapping[int, int], total: int) -> Iterator[str]:
    def text(index: int) -> str:
        if index in weights:
            return f"{percent(weights[index], total)}%"
        return printed(position.face(index))

    return grid_lines(position, text, width=5, gap="")


def review_lines(digs: Iterable[ReviewedDig]) -> Iterator[str]:
    """Yield a line for each dig that is worth a remark, and then a tally of all the digs."""
    counts: Counter[tuple[str, str]] = Counter()
    for turn, dig in enumerate(digs, 1):
        judgement = dig.judgement
        noun = _PROVED_TRAP if judgement.was_sure_to_lose else _VERDICT_NOUNS[judgement.verdict]
        counts[noun] += 1
        if judgement.verdict is not Verdict.SAFE or judgement.miss:
            yield f"Dig {turn} was '{judgement.move}'. {steps_text(dig.steps)}"
    if not counts:
        yield "No dig was made."
        return
    tally = ", ".join(
        counted(counts[noun], *noun)
        for noun in (*_VERDICT_NOUNS.values(), _PROVED_TRAP)
        if counts[noun]
    )
    yield f"{counted(counts.total(), 'dig')}: {tally}."


def score_lines(scores: Scores) -> Iterator[str]:
    """Yield a block of lines for each category of game, in words that suit a screen reader."""
    if not scores.shown_standings:
        yield NO_GAMES
    for index, standing in enumerate(scores.shown_standings):
        if index > 0:
            yield ""
        yield f"{standing_name(standing)}: {standing_details(standing)}"
        for name, value in _score_rows(standing, scores):
            yield f"  {name:14}{value}"


def _score_rows(standing: AnyStanding, scores: Scores) -> Iterator[tuple[str, str]]:
    for name, value, note in figures_of(standing, scores):
        if value:
            yield name, f"{value} ({note})" if note else value
    if isinstance(standing, Standing) and len(standing.best_times) > 1:
        yield "Next fastest", ", ".join(map(precise_duration, standing.best_times[1:]))
    for game in reversed(standing.games[-_GAMES_LISTED:]):
        description = game_description(game)
        if game.name:
            description = f"{game_name(game)}: {description}"
        yield day_of(game), description


def coach_lines(report: CoachReport) -> Iterator[str]:
    for pattern, skill in report.skills.items():
        if skill.tries:
            yield (
                f"{pattern.title_words.capitalize()}: needed {counted(skill.tries, 'time')}, "
                f"missed {skill.missed}, asked about {skill.asked}, "
                f"taking {skill.mean_seconds:.1f} seconds each."
            )
    yield f"{coach_advice(report)} Type 'drill' for it."
