"""Plain text for the odds, the review, the scores and the coach."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from game.engine.coach import CoachReport
from game.engine.review import ReviewedDig, Verdict
from game.engine.standings import AnyStanding, Scores, Standing
from game.model.position import Position
from game.model.words import counted, percent, precise_duration
from game.solver.odds import Odds
from game.solver.proof.sentences import steps_text
from game.view import results
from game.view.legend import printed

_GAMES_LISTED = 3  # in each block of the scores
_ODDS_WIDTH = 5  # of a cell in a table of odds

# What a review's tally calls each kind of dig, in the singular and the plural.
_VERDICT_NOUNS = {
    Verdict.FIRST: ("first dig", "first digs"),
    Verdict.SAFE: ("provably safe", "provably safe"),
    Verdict.FORCED: ("forced guess", "forced guesses"),
    Verdict.GAMBLE: ("gamble", "gambles"),
}
_PROVED_TRAP = ("on a proved trap", "on proved traps")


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
    """Yield the board, with its labels and any totals, and with each weight as a chance."""

    def text(index: int) -> str:
        if index in weights:
            return f"{percent(weights[index], total)}%"
        return printed(position.face(index))

    grid = position.grid
    totals = {line: f"={buried}" for line, buried in position.line_totals.items()}
    label_width = len(str(grid.rows - 1))
    yield " " * label_width + "".join(f"{col:{_ODDS_WIDTH}}" for col in range(grid.cols))
    for row in range(grid.rows):
        cells = "".join(text(index).rjust(_ODDS_WIDTH) for index in grid.row(row))
        yield f"{row:{label_width}}{cells}  {totals.get(('row', row), '')}".rstrip()
    if any(kind == "col" for kind, _ in totals):
        below = (totals.get(("col", col), ".") for col in range(grid.cols))
        yield " " * label_width + "".join(each.rjust(_ODDS_WIDTH) for each in below)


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
        yield results.NO_GAMES
    for index, standing in enumerate(scores.shown_standings):
        if index > 0:
            yield ""
        yield f"{results.standing_name(standing)}: {results.standing_details(standing)}"
        for name, value in _score_rows(standing, scores):
            yield f"  {name:14}{value}"


def _score_rows(standing: AnyStanding, scores: Scores) -> Iterator[tuple[str, str]]:
    for name, value, note in results.figures_of(standing, scores):
        if value:
            yield name, f"{value} ({note})" if note else value
    if isinstance(standing, Standing) and len(standing.best_times) > 1:
        yield "Next fastest", ", ".join(map(precise_duration, standing.best_times[1:]))
    for game in reversed(standing.games[-_GAMES_LISTED:]):
        description = results.game_description(game)
        if game.name:
            description = f"{results.game_name(game)}: {description}"
        yield results.day_of(game), description


def coach_lines(report: CoachReport) -> Iterator[str]:
    for pattern, skill in report.skills.items():
        if skill.tries:
            yield (
                f"{pattern.title_words.capitalize()}: needed {counted(skill.tries, 'time')}, "
                f"missed {skill.missed}, asked about {skill.asked}, "
                f"taking {skill.mean_seconds:.1f} seconds each."
            )
    yield f"{results.coach_advice(report)} Type 'drill' for it."
