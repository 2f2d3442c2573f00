"""Printed reports: odds, a review, scores and the coach."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from game.engine.coach import FEWEST_GAMES, CoachReport
from game.engine.review import ReviewedDig, Verdict
from game.engine.standings import Category, PlayedGame, Scores, Standing
from game.model.errors import printable
from game.model.position import Position, Status, best_score
from game.model.setup import Deal, Rules
from game.model.words import counted, duration, percent, precise_duration
from game.solver.odds import Odds
from game.solver.proof.sentences import steps_text
from game.view.legend import printed
from game.view.screen.theme import ASCII

NO_GAMES = "No finished games yet. Play one, and it will be here."
DRILL_TASK = "Dig a cell that is provably safe."
RUN_OF_RESULTS = "Won or lost"

_GAMES_CHARTED = 20
_GAMES_LISTED = 3
_TALLIED = {
    Verdict.FIRST: ("first dig", "first digs"),
    Verdict.SAFE: ("provably safe", "provably safe"),
    Verdict.FORCED: ("forced guess", "forced guesses"),
    Verdict.GAMBLE: ("gamble", "gambles"),
}
_LETTERS = {Status.WON: "W", Status.LOST: "L"}


def odds_table(position: Position, odds: Odds) -> str:
    note = ":" if odds.exact else ", not exact (0% and 100% are sure):"
    lines = [f"Chance of a trap{note}", *_chances(position, odds.weights, odds.total)]
    if odds.treasure_weights is not None:
        lines += [
            f"Chance of treasure{note}",
            *_chances(position, odds.treasure_weights, odds.total),
        ]
    return "\n".join(lines)


def _chances(position: Position, weights: Mapping[int, int], total: int) -> Iterator[str]:
    def text(index: int) -> str:
        if index in weights:
            return f"{percent(weights[index], total)}%"
        return printed(position.face(index))

    grid = position.grid
    label = len(str(grid.rows - 1))
    yield " " * label + "".join(f"{col:5}" for col in range(grid.cols))
    for row in range(grid.rows):
        yield f"{row:{label}}" + "".join(text(index).rjust(5) for index in grid.row(row))


def review_lines(digs: Iterable[ReviewedDig]) -> Iterator[str]:
    """A line for each dig that is worth a look, and one that counts them all."""
    verdicts: Counter[Verdict] = Counter()
    for number, dig in enumerate(digs, 1):
        verdicts[dig.judgement.verdict] += 1
        if dig.judgement.verdict is not Verdict.SAFE or dig.judgement.miss:
            yield f"Dig {number} was '{dig.judgement.move}'. {steps_text(dig.steps)}"
    tally = ", ".join(
        counted(verdicts[verdict], *names)
        for verdict, names in _TALLIED.items()
        if verdicts[verdict]
    )
    yield f"{counted(verdicts.total(), 'dig')}: {tally}." if verdicts else "No dig was made."


def score_lines(scores: Scores, bars: str = ASCII.bars) -> Iterator[str]:
    if not scores.standings:
        yield NO_GAMES
    for number, standing in enumerate(scores.latest_first()):
        if number:
            yield ""
        yield category_name(standing.category)
        for name, value in (*standing_figures(standing, scores, bars), *latest_games(standing)):
            yield f"  {name:13}{value}"


def category_name(category: Category) -> str:
    counts = f"{counted(category.traps, 'trap')}, {counted(category.treasures, 'treasure')}"
    kind = "daily" if category.daily else f"{category.deal} deal"
    rules = "" if category.rules is Rules.CLASSIC else f", {category.rules}"
    return f"{category.rows}x{category.cols}, {counts}, {kind}{rules}"


def standing_figures(standing: Standing, scores: Scores, bars: str) -> Iterator[tuple[str, str]]:
    category, recent, played = (
        standing.category,
        standing.games[-_GAMES_CHARTED:],
        len(standing.games),
    )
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
    best, top = best_score(category.traps, category.treasures) or 1, len(bars) - 1
    yield (
        "Last scores",
        "".join(bars[max(0, min(top, each.score * top // best))] for each in recent),
    )
    yield RUN_OF_RESULTS, "".join(_LETTERS.get(each.status, "-") for each in recent)


def latest_games(standing: Standing) -> list[tuple[str, str]]:
    latest = reversed(standing.games[-_GAMES_LISTED:])
    return [(day_of(game), f"{outcome_of(game)}, {game_note(game)}") for game in latest]


def day_of(game: PlayedGame) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(game.when))


def outcome_of(game: PlayedGame) -> str:
    return game.status.value if game.status in _LETTERS else "left"


def game_note(game: PlayedGame) -> str:
    kind = game.category
    tags = (
        printable(game.name) if game.name else f"{kind.rows}x{kind.cols}",
        duration(game.seconds),
        f"{game.score} points",
        kind.daily and "daily",
        kind.rules is not Rules.CLASSIC and kind.rules.value,
        game.assisted and "assisted",
    )
    return ", ".join(tag for tag in tags if tag)


def coach_advice(report: CoachReport) -> str:
    if not report.has_enough:
        return (
            f"Too few games to judge by: finish {FEWEST_GAMES} that are not hunts, or do drills. "
            f"A good start is {report.weakest.title_words}."
        )
    studied = f"{counted(report.games, 'game')} and {counted(report.drills, 'drill')}"
    return f"From your last {studied}, the one to practise is {report.weakest.title_words}."


def coach_lines(report: CoachReport) -> Iterator[str]:
    for pattern, (needed, missed, asked, _) in report.skills.items():
        if needed:
            yield (
                f"{pattern.title_words.capitalize()}: needed {counted(needed, 'time')}, missed "
                f"{missed}, asked about {asked}, taking {report.skills[pattern].pace:.1f} seconds."
            )
    yield f"{coach_advice(report)} Type 'drill' for it."
