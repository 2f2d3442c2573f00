"""Printed reports: odds, a review, scores and the coach."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from game.engine.coach import FEWEST_GAMES, CoachReport
from game.engine.review import ReviewedDig, Verdict
from game.engine.standings import Category, PlayedGame, Scores, Standing
from game.model.errors import printable
from game.model.position import Position, Status, best_score
from game.model.setup import Deal
from game.model.words import counted, duration, percent, precise_duration
from game.solver.odds import Odds
from game.solver.proof.sentences import steps_text
from game.view.legend import printed
from game.view.screen.theme import ASCII
from game.view.variants import variant_of

NO_GAMES = "No finished games yet. Play one, and it will be here."
DRILL_TASK = "Dig a cell that is provably safe."
RUN_OF_RESULTS = "Won or lost"

_GAMES_CHARTED = 20
_GAMES_LISTED = 3
_ODDS_WIDTH = 5  # of a cell in a table of odds
_NAME_WIDTH = 13  # of a figure's name in the scores
_VERDICT_NAMES = {  # singular and plural
    Verdict.FIRST: ("first dig", "first digs"),
    Verdict.SAFE: ("provably safe", "provably safe"),
    Verdict.FORCED: ("forced guess", "forced guesses"),
    Verdict.GAMBLE: ("gamble", "gambles"),
}
_RESULT_LETTERS = {Status.WON: "W", Status.LOST: "L"}


def odds_table(position: Position, odds: Odds) -> str:
    """Return the board with each covered cell's chance of a trap, and of treasure if known."""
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

    grid = position.grid
    label_width = len(str(grid.rows - 1))
    yield " " * label_width + "".join(f"{col:{_ODDS_WIDTH}}" for col in range(grid.cols))
    for row in range(grid.rows):
        cells = "".join(text(index).rjust(_ODDS_WIDTH) for index in grid.row(row))
        yield f"{row:{label_width}}{cells}"


def review_lines(digs: Iterable[ReviewedDig]) -> Iterator[str]:
    """Yield a line for each dig that was a miss or not provably safe, and then a tally."""
    verdicts: Counter[Verdict] = Counter()
    for turn, dig in enumerate(digs, 1):
        judgement = dig.judgement
        verdicts[judgement.verdict] += 1
        if judgement.verdict is not Verdict.SAFE or judgement.miss:
            yield f"Dig {turn} was '{judgement.move}'. {steps_text(dig.steps)}"
    if not verdicts:
        yield "No dig was made."
        return
    tally = ", ".join(
        counted(verdicts[verdict], *names)
        for verdict, names in _VERDICT_NAMES.items()
        if verdicts[verdict]
    )
    yield f"{counted(verdicts.total(), 'dig')}: {tally}."


def score_lines(scores: Scores, bars: str = ASCII.bars) -> Iterator[str]:
    """Yield a block of lines for each kind of game, the last played first."""
    if not scores.standings:
        yield NO_GAMES
    for blocks_before, standing in enumerate(scores.latest_first()):
        if blocks_before:
            yield ""
        yield category_name(standing.category)
        for name, value in (*standing_figures(standing, scores, bars), *latest_games(standing)):
            yield f"  {name:{_NAME_WIDTH}}{value}"


def category_name(category: Category) -> str:
    parts = [
        f"{category.rows}x{category.cols}",
        counted(category.traps, "trap"),
        counted(category.treasures, "treasure"),
        "daily" if category.daily else f"{category.deal} deal",
        *variant_of(category.rules).tags,
    ]
    return ", ".join(parts)


def standing_figures(standing: Standing, scores: Scores, bars: str) -> Iterator[tuple[str, str]]:
    """Yield the name and value of each figure for one kind of game. `bars` draw its chart."""
    category = standing.category
    played = len(standing.games)
    assisted = f", {standing.assisted} assisted" if standing.assisted else ""
    yield "Won", f"{standing.won} of {played} ({percent(standing.won, played)}%){assisted}"
    if category.daily:
        yield "Streak", counted(scores.daily[category.rules].streak, "day")
    elif category.deal is not Deal.FIXED:
        yield "Streak", f"{standing.streak} (best {standing.best_streak})"
    if standing.best_times:
        yield "Best times", ", ".join(map(precise_duration, standing.best_times))
    if standing.best_scores:
        yield "Best scores", ", ".join(map(str, standing.best_scores))
    recent = standing.games[-_GAMES_CHARTED:]
    best = best_score(category.traps, category.treasures)
    yield "Last scores", "".join(_bar(game.score, best, bars) for game in recent)
    yield RUN_OF_RESULTS, "".join(_RESULT_LETTERS.get(game.status, "-") for game in recent)


def _bar(score: int, best: int, bars: str) -> str:
    """Return the bar whose height shows a score as a share of the best possible."""
    tallest = len(bars) - 1
    height = score * tallest // max(1, best)
    return bars[max(0, min(tallest, height))]


def latest_games(standing: Standing) -> list[tuple[str, str]]:
    """Return the day and a description of the last few games, the latest first."""
    latest = reversed(standing.games[-_GAMES_LISTED:])
    return [(day_of(game), f"{outcome_of(game)}, {game_note(game)}") for game in latest]


def day_of(game: PlayedGame) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(game.when))


def outcome_of(game: PlayedGame) -> str:
    return "left" if game.status is Status.PLAYING else game.status.value


def game_note(game: PlayedGame) -> str:
    """Return a short description of a game: its board, time, score and kind."""
    category = game.category
    board = printable(game.name) if game.name else f"{category.rows}x{category.cols}"
    parts = [board, duration(game.seconds), f"{game.score} points"]
    if category.daily:
        parts.append("daily")
    parts += variant_of(category.rules).tags
    if game.assisted:
        parts.append("assisted")
    return ", ".join(parts)


def coach_advice(report: CoachReport) -> str:
    """Return a sentence or two that name the pattern to practise."""
    weakest = report.weakest.title_words
    if not report.has_enough:
        return (
            f"Too few games to judge by: finish {FEWEST_GAMES} that are not hunts, or do drills. "
            f"A good start is {weakest}."
        )
    studied = f"{counted(report.games, 'game')} and {counted(report.drills, 'drill')}"
    return f"From your last {studied}, the one to practise is {weakest}."


def coach_lines(report: CoachReport) -> Iterator[str]:
    """Yield a line for each pattern that the player has needed, and then the advice."""
    for pattern, skill in report.skills.items():
        if skill.needed:
            yield (
                f"{pattern.title_words.capitalize()}: needed {counted(skill.needed, 'time')}, "
                f"missed {skill.missed}, asked about {skill.asked}, "
                f"taking {skill.pace:.1f} seconds."
            )
    yield f"{coach_advice(report)} Type 'drill' for it."
