"""Printed reports: odds, a review, scores and the coach."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from game.engine.coach import CoachReport
from game.engine.review import ReviewedDig, Verdict
from game.engine.standings import Kind, Scores, Standing
from game.model.position import Position
from game.model.words import counted, percent, precise_duration
from game.solver.odds import Odds
from game.solver.proof.sentences import steps_text
from game.view import results
from game.view.legend import printed

DRILL_TASK = "Dig a cell that is provably safe."

_GAMES_LISTED = 3
_ODDS_WIDTH = 5  # of a cell in a table of odds
_NAME_WIDTH = 14  # of a figure's name in the scores
_VERDICT_NAMES = {  # singular and plural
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
    kinds: Counter[tuple[str, str]] = Counter()
    for turn, dig in enumerate(digs, 1):
        judgement = dig.judgement
        names = _PROVED_TRAP if judgement.was_sure_to_lose else _VERDICT_NAMES[judgement.verdict]
        kinds[names] += 1
        if judgement.verdict is not Verdict.SAFE or judgement.miss:
            yield f"Dig {turn} was '{judgement.move}'. {steps_text(dig.steps)}"
    if not kinds:
        yield "No dig was made."
        return
    tally = ", ".join(
        counted(kinds[names], *names)
        for names in (*_VERDICT_NAMES.values(), _PROVED_TRAP)
        if kinds[names]
    )
    yield f"{counted(kinds.total(), 'dig')}: {tally}."


def score_lines(scores: Scores) -> Iterator[str]:
    """Yield a block of lines for each kind of game, the last played first. They can be spoken."""
    if not scores.kinds:
        yield results.NO_GAMES
    for blocks_before, kind in enumerate(scores.kinds):
        if blocks_before:
            yield ""
        yield f"{results.kind_name(kind)}: {results.kind_details(kind)}"
        for name, value in _score_rows(kind, scores):
            yield f"  {name:{_NAME_WIDTH}}{value}"


def _score_rows(kind: Kind, scores: Scores) -> Iterator[tuple[str, str]]:
    for name, value, note in results.figures_of(kind, scores):
        if value:
            yield name, f"{value} ({note})" if note else value
    if isinstance(kind, Standing) and len(kind.best_times) > 1:
        yield "Next fastest", ", ".join(map(precise_duration, kind.best_times[1:]))
    for game in reversed(kind.games[-_GAMES_LISTED:]):
        description = results.game_description(game)
        if game.name:
            description = f"{results.game_name(game)}: {description}"
        yield results.day_of(game), description


def coach_lines(report: CoachReport) -> Iterator[str]:
    """Yield a line for each pattern that the player has needed, and then the advice."""
    for pattern, skill in report.skills.items():
        if skill.needed:
            yield (
                f"{pattern.title_words.capitalize()}: needed {counted(skill.needed, 'time')}, "
                f"missed {skill.missed}, asked about {skill.asked}, "
                f"taking {skill.pace:.1f} seconds."
            )
    yield f"{results.coach_advice(report)} Type 'drill' for it."
