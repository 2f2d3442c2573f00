"""The `scores` command: print the player's best results and statistics."""

import json
from argparse import ArgumentParser, Namespace

from game.cli.arguments import add_json_argument
from game.cli.store import open_store
from game.engine.origin import local_today, utc_today
from game.formats.json_data import scores_data
from game.view.reports import score_lines

USAGE = "[--json]"
EXAMPLES = """\
examples:
  trapsweeper scores
  trapsweeper scores --json            every finished game, and the records"""


def add_arguments(parser: ArgumentParser) -> None:
    add_json_argument(parser)


def run(options: Namespace) -> int:
    """Print the scores, and return the exit status."""
    # The streak of daily boards depends on the date. JSON uses UTC, so that all scripts agree.
    today = utc_today() if options.json else local_today()
    with open_store() as store:
        scores = store.scores(today)
    if options.json:
        print(json.dumps(scores_data(scores)))
    else:
        print(*score_lines(scores), sep="\n")
    return 0
