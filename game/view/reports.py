"""Printed reports: odds, a review and scores."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator

from game.engine.review import Judgement, ReviewedDig, Verdict
from game.engine.standings import Played, Scores, Standing
from game.model.errors import printable
from game.model.position import Position, Status, best_score
from game.model.words import counted, duration, percent, precise_duration
from game.solver.odds import Odds
from game.view.glyphs import PRINTED, Glyphs

FIGURES_COLUMN = 15

_GAMES_CHARTED = 20
_GAMES_LISTED = 3
_LETTERS = {Status.WON: "W", Status.LOST: "L"}


def odds_table(position: Position, odds: Odds) -> str:
    def text(index: int) -> str:
        if index in odds.weights:
            return f"{percent(odds.weights[index], odds.total)}%"
        return PRINTED.text(position.face(index))

    grid = position.grid
    label = len(str(grid.rows - 1))
    lines = [
        "Chance of a trap:" if odds.exact else "Chance of a trap, not exact (0% and 100% are sure):"
    ]
    lines.append(" " * label + "".join(f"{col:5}" for col in range(grid.cols)))
    for row in range(grid.rows):
        lines.append(f"{row:{label}}" + "".join(text(index).rjust(5) for index in grid.row(row)))
    return "\n".join(lines)


def judgement_text(judgement: Judgement, hit_trap: bool = False) -> str:
    text = f"'{judgement.move}' {judgement.sentence()}"
    if hit_trap and judgement.risk < 1:
        text += " It hit a trap."
    return f"{text} {judgement.better.text}" if judgement.better else text


def review_lines(digs: Iterable[ReviewedDig]) -> Iterator[str]:
    verdicts: Counter[Verdict] = Counter()
    for number, dig in enumerate(digs, 1):
        verdicts[dig.judgement.verdict] += 1
        yield f"{number}. {judgement_text(dig.judgement, dig.hit_trap)}"
    tally = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in Verdict if verdicts[verdict])
    yield f"{counted(verdicts.total(), 'dig')}: {tally}." if verdicts else "No dig was made."


def score_lines(scores: Scores, glyphs: Glyphs) -> Iterator[str]:
    if not scores.standings:
        yield "No finished games yet. Play one, and it will be here."
    for number, standing in enumerate(scores.standings):
        if number:
            yield ""
        yield from _standing_lines(standing, glyphs)
    if scores.daily.won:
        yield ""
        yield f"Daily: {scores.daily.won} won, streak {counted(scores.daily.streak, 'day')}"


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
