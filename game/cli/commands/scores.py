"""The `scores` command: print the player's best results and statistics."""

import json
from argparse import ArgumentParser, Namespace
from contextlib import closing

from game.cli.arguments import add_json_argument, warn
from game.engine.origin import local_today, utc_today
from game.formats.json_data import scores_data
from game.storage.store import Store
from game.view.reports import score_lines

USAGE = "[--json]"
EXAMPLES = """\
examples:
  trapsweeper scores
  trapsweeper scores --json            every finished game, and the records"""


def add_arguments(parser: ArgumentParser) -> None:
    add_json_argument(parser)


def run(options: Namespace) -> int:
    today = utc_today() if options.json else local_today()  # for the streaks of dailies
    with closing(Store(warn)) as store:
        scores = store.scores(today)
    if options.json:
        print(json.dumps(scores_data(scores)))
    else:
        print(*score_lines(scores), sep="\n")
    return 0
