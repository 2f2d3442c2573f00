"""The `review` command: judge each dig of a recorded or stored game."""

import json
from argparse import ArgumentParser, Namespace
from contextlib import closing

from game.cli.arguments import add_json_argument, warn
from game.controller.interrupts import report_if_slow
from game.engine.origin import Record
from game.engine.review import review, stars_from_review
from game.formats.json_data import judgement_data
from game.formats.record import read_record
from game.formats.source import Source
from game.model.errors import InputError
from game.storage.store import Store
from game.view.figures import stars_in_words
from game.view.reports import review_lines

USAGE = "[RECORD] [--json]"
EXAMPLES = """\
examples:
  trapsweeper review                   your last finished game
  trapsweeper review game.txt          one written with --record"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="RECORD", help="a file written with --record")
    add_json_argument(parser)


def run(options: Namespace) -> int:
    if options.file is None:
        record = _last_finished_game()
    else:
        with Source.open_or_stdin(options.file) as source:
            record = read_record(source)
    with report_if_slow():
        digs = list(review(record))
        stars = stars_from_review(record, digs)
    if options.json:
        judgements = [judgement_data(dig.judgement) for dig in digs]
        print(json.dumps({"digs": judgements, "stars": stars.earned}))
    else:
        print(*review_lines(digs), f"The game earned {stars_in_words(stars.earned)}.", sep="\n")
    return 0


def _last_finished_game() -> Record:
    with closing(Store(warn)) as store:
        game_ids = store.last_finished()
        if not game_ids:
            raise InputError("there is no finished game to review: play one, or name a record")
        record, _slot = store.load(game_ids[0])
        return record
