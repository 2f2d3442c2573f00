"""The `scores` command."""

from __future__ import annotations

import json
import sys
from argparse import ArgumentParser

from game.cli.arguments import add_json_argument
from game.cli.options import Options
from game.cli.store import open_store
from game.engine.origin import today
from game.formats.json_data import Data
from game.model.position import LOST, WON
from game.storage.scores import KIND, Scores, Standing
from game.view.glyphs import ASCII, UNICODE
from game.view.reports import score_lines

USAGE = "[--json]"
EXAMPLES = """\
examples:
  trapsweeper scores
  trapsweeper scores --json            every finished game, and the records"""


def add_arguments(parser: ArgumentParser) -> None:
    add_json_argument(parser)


def run(options: Options) -> int:
    with open_store() as database:
        scores = Scores(database, today())
    if options.json:
        print(_as_json(scores))
    else:
        unicode = sys.stdout.isatty() and sys.stdout.encoding.lower() == "utf-8"
        print(*score_lines(scores, UNICODE if unicode and not options.ascii else ASCII), sep="\n")
    return 0


def _as_json(scores: Scores) -> str:
    places = {tuple(each.kind.values()): place for place, each in enumerate(scores.standings)}
    # Written out, because with many games a dict for each would take as long as all the rest.
    games = ", ".join(
        f'{{"status": "{WON if game.status == WON else LOST}", "score": {game.score}, '
        f'"seconds": {game.seconds:.3f}, "assisted": {"true" if game.assisted else "false"}, '
        f'"kind": {places[game[: len(KIND)]]}, "ended": {int(game.played)}}}'
        for game in scores.finished
    )
    records = json.dumps([_standing_data(standing) for standing in scores.standings])
    return f'{{"games": [{games}], "records": {records}, "daily_streak": {scores.daily_streak}}}'


def _standing_data(standing: Standing) -> Data:
    return {
        **standing.kind,
        "played": len(standing.results),
        "won": standing.won,
        "streak": standing.streak,
        "best_streak": standing.best_streak,
        "best_times": standing.best_times,
        "best_scores": standing.best_scores,
    }
