"""Printed reports: odds, a review and scores."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from game.model.position import LOST, MARK_POINTS, TREASURE_POINTS, WON, Position
from game.model.words import counted, duration, listed, percent, precise_duration
from game.review import VERDICTS, ReviewedDig
from game.solver.odds import Odds
from game.view.glyphs import PRINTED, Glyphs

if TYPE_CHECKING:
    from game.storage.scores import Result, Scores, Standing

_GAMES_CHARTED = 24
_GAMES_LISTED = 3
_LETTERS = {WON: "W", LOST: "L"}


def odds_table(position: Position, odds: Odds) -> str:
    def text(index: int) -> str:
        if index in odds.weights:
            return f"{percent(odds.weights[index], odds.total)}%"
        treasure, glyph, _ = PRINTED.cell(position, index)
        return "$" * treasure + glyph

    grid = position.grid
    label = len(str(grid.rows - 1))
    lines = [
        "Chance of a trap:" if odds.exact else "Chance of a trap, not exact (0% and 100% are sure):"
    ]
    lines.append(" " * label + "".join(f"{col:5}" for col in range(grid.cols)))
    for row in range(grid.rows):
        lines.append(f"{row:{label}}" + "".join(text(index).rjust(5) for index in grid.row(row)))
    return "\n".join(lines)


def dig_report(dig: ReviewedDig) -> str:
    judgement = dig.judgement
    text = f"'{judgement.move}' {judgement.sentence()}"
    if dig.hit_trap:
        text += " It hit a trap."
    return f"{text} {judgement.better.text}" if judgement.better else text


def review_lines(digs: Iterable[ReviewedDig]) -> Iterator[str]:
    verdicts: Counter[str] = Counter()
    for number, dig in enumerate(digs, 1):
        verdicts[dig.judgement.verdict] += 1
        yield f"{number}. {dig_report(dig)}"
    tally = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in VERDICTS if verdicts[verdict])
    yield f"{counted(verdicts.total(), 'dig')}: {tally}." if verdicts else "No dig was made."


def score_lines(scores: Scores, glyphs: Glyphs) -> Iterator[str]:
    if not scores.standings:
        yield "No finished games yet. Play one, and it will be here."
    for number, standing in enumerate(scores.standings):
        if number:
            yield ""
        yield from _standing_lines(standing, glyphs)
    if scores.dailies_won:
        yield ""
        yield f"Daily: {scores.dailies_won} won, streak {counted(scores.daily_streak, 'day')}"


def _standing_lines(standing: Standing, glyphs: Glyphs) -> Iterator[str]:
    rows, cols, traps, treasures, deal = standing.kind
    played = len(standing.results)
    yield f"{rows}x{cols}, {counted(traps, 'trap')}, {counted(treasures, 'treasure')}, {deal} deal"
    assisted = f", {standing.assisted} assisted" if standing.assisted else ""
    yield f"  Won          {standing.won} of {played} ({percent(standing.won, played)}%){assisted}"
    yield f"  Streak       {standing.streak} (best {standing.best_streak})"
    if standing.best_times:
        yield f"  Best times   {', '.join(map(precise_duration, standing.best_times))}"
    if standing.best_scores:
        yield f"  Best scores  {', '.join(map(str, standing.best_scores))}"
    recent = standing.results[-_GAMES_CHARTED:]
    best, top = TREASURE_POINTS * treasures + MARK_POINTS * traps or 1, len(glyphs.bars) - 1
    yield f"  Scores       {''.join(glyphs.bars[result[1] * top // best] for result in recent)}"
    yield f"  Results      {''.join(_LETTERS.get(result[0], '-') for result in recent)}"
    for result in reversed(recent[-_GAMES_LISTED:]):
        yield f"  {_result_line(result)}"


def _result_line(result: Result) -> str:
    status, score, seconds, assisted, played, daily = result
    notes = [word for word, applies in (("daily", daily), ("assisted", assisted)) if applies]
    return (
        f"{time.strftime('%Y-%m-%d', time.localtime(played))}   "
        f"{status if status in (WON, LOST) else 'left'}, {score} points, {duration(seconds)}"
        f"{f' ({listed(notes)})' if notes else ''}"
    )
