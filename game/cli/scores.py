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
from game.storage.scores import Kind, Result, Standing, read_scores
from game.view.glyphs import ASCII, UNICODE
from game.view.json_data import Data
from game.view.reports import score_lines

USAGE = "[--json]"
EXAMPLES = """\
examples:
  trapsweeper scores
  trapsweeper scores --json            every finished game, and the records"""

_KIND_KEYS = ("rows", "cols", "traps", "treasures", "deal")


def add_arguments(parser: ArgumentParser) -> None:
    add_json_argument(parser)


def run(options: Options) -> int:
    with open_store() as database:
        scores = read_scores(database, today())
    if options.json:
        data = {
            "games": [_game_data(*game) for game in scores.finished],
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


def _game_data(kind: Kind, result: Result) -> Data:
    status, score, seconds, assisted, played, daily = result
    return {
        "status": status,
        "score": score,
        "seconds": seconds,
        "assisted": bool(assisted),
        **dict(zip(_KIND_KEYS, kind, strict=True)),
        "daily": daily,
        "played": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(played)),
    }


def _standing_data(standing: Standing) -> Data:
    return {
        **dict(zip(_KIND_KEYS, standing.kind, strict=True)),
        "played": len(standing.results),
        "won": standing.won,
        "streak": standing.streak,
        "best_streak": standing.best_streak,
        "best_times": standing.best_times,
        "best_scores": standing.best_scores,
    }
