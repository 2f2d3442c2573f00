"""The `scores` command."""

from __future__ import annotations

import json
import sys
import time
from argparse import ArgumentParser

from game.cli.arguments import add_json_argument
from game.cli.options import Options
from game.cli.store import open_store
from game.origin import today
from game.storage.scores import Result, Scores, Standing
from game.view.glyphs import ASCII, UNICODE
from game.view.json_data import Data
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
        data = {
            "games": [_game_data(game) for game in scores.finished],
            "records": [_standing_data(standing) for standing in scores.standings],
            "daily_streak": scores.daily_streak,
        }
        print(json.dumps(data))
    else:
        unicode = (
            sys.stdout.isatty() and sys.stdout.encoding.lower() == "utf-8" and not options.ascii
        )
        print(*score_lines(scores, UNICODE if unicode else ASCII), sep="\n")
    return 0


def _game_data(game: Result) -> Data:
    return {
        "status": game.status,
        "score": game.score,
        "seconds": game.seconds,
        "assisted": bool(game.assisted),
        "rows": game.rows,
        "cols": game.cols,
        "traps": game.traps,
        "treasures": game.treasures,
        "deal": game.deal,
        "daily": game.daily,
        "played": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(game.played)),
    }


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
