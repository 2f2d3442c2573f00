"""Printed reports: odds, a review and scores."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from game.engine.review import ReviewedDig, Verdict
from game.engine.standings import Played, Scores, Standing
from game.model.errors import printable
from game.model.position import Position, Status, best_score
from game.model.words import counted, duration, percent, precise_duration
from game.solver.odds import Odds
from game.solver.proof.sentences import joined
from game.view.glyphs import PRINTED, Glyphs

FIGURES_COLUMN = 15

_GAMES_CHARTED = 20
_GAMES_LISTED = 3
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
        return PRINTED.text(position.face(index))

    grid = position.grid
    label = len(str(grid.rows - 1))
    yield " " * label + "".join(f"{col:5}" for col in range(grid.cols))
    for row in range(grid.rows):
        yield f"{row:{label}}" + "".join(text(index).rjust(5) for index in grid.row(row))


def review_lines(digs: Iterable[ReviewedDig]) -> Iterator[str]:
    """A line for each dig that is worth a look, and one for all the safe ones."""
    verdicts: Counter[Verdict] = Counter()
    plain = 0
    for number, dig in enumerate(digs, 1):
        verdicts[dig.judgement.verdict] += 1
        if dig.judgement.verdict is Verdict.SAFE and not dig.judgement.miss:
            plain += 1
        else:
            yield f"Dig {number} was '{dig.judgement.move}'. {joined(dig.steps)}"
    if plain:
        yield f"{counted(plain, 'dig')} {'was' if plain == 1 else 'were'} provably safe."
    tally = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in Verdict if verdicts[verdict])
    yield f"{counted(verdicts.total(), 'dig')}: {tally}." if verdicts else "No dig was made."


def score_lines(scores: Scores, glyphs: Glyphs) -> Iterator[str]:
    if not scores.standings:
        yield "No finished games yet. Play one, and it will be here."
    for number, standing in enumerate(scores.standings):
        if number:
            yield ""
        yield from _standing_lines(standing, glyphs)
    for rules, (won, streak) in scores.daily.items():
        if won:
            yield ""
            yield f"Daily, {rules}: {won} won, streak {counted(streak, 'day')}"


def _standing_lines(standing: Standing, glyphs: Glyphs) -> Iterator[str]:
    recent, played = standing.games[-_GAMES_CHARTED:], len(standing.games)
    game = standing.category
    kind = "daily" if game.daily else f"{game.deal} deal"
    counts = f"{counted(game.traps, 'trap')}, {counted(game.treasures, 'treasure')}"
    yield f"{game.rows}x{game.cols}, {counts}, {kind}"
    assisted = f", {standing.assisted} assisted" if standing.assisted else ""
    yield f"  Won          {standing.won} of {played} ({percent(standing.won, played)}%){assisted}"
    yield f"  Streak       {standing.streak} (best {standing.best_streak})"
    if standing.best_times:
        yield f"  Best times   {', '.join(map(precise_duration, standing.best_times))}"
    if standing.best_scores:
        yield f"  Best scores  {', '.join(map(str, standing.best_scores))}"
    best, top = best_score(game.traps, game.treasures) or 1, len(glyphs.bars) - 1
    yield f"  Last scores  {''.join(glyphs.bars[each.score * top // best] for each in recent)}"
    letters = "".join(_LETTERS.get(each.status, "-") for each in recent)
    yield f"  Won or lost  {letters}{' (- is left)' if '-' in letters else ''}"
    for each in reversed(recent[-_GAMES_LISTED:]):
        yield f"  {_result_line(each)}"


def _result_line(game: Played) -> str:
    tags = (
        game.name and printable(game.name),
        game.daily and "daily",
        game.assisted and "assisted",
    )
    notes = "".join(f", {tag}" for tag in tags if tag)
    return (
        f"{time.strftime('%Y-%m-%d', time.localtime(game.when))}   "
        f"{game.status if game.status in _LETTERS else 'left'}, {game.score} points, "
        f"{duration(game.seconds)}{notes}"
    )
