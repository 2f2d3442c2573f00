"""The `review` command."""

import json
from argparse import ArgumentParser, Namespace

from game.cli.arguments import add_json_argument
from game.cli.store import open_store
from game.controller.waiting import report_if_slow
from game.engine.record import Record
from game.engine.review import review
from game.formats.json_data import judgement_data
from game.formats.record import read_record
from game.formats.source import Source
from game.model.errors import InputError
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
    game = _last_finished() if options.file is None else _recorded(options.file)
    with report_if_slow():
        digs = list(review(game))
    if options.json:
        print(json.dumps({"digs": [judgement_data(dig.judgement) for dig in digs]}))
    else:
        for line in review_lines(digs):
            print(line)
    return 0


def _recorded(path: str) -> Record:
    with Source.open_or_stdin(path) as source:
        return read_record(source)


def _last_finished() -> Record:
    with open_store() as store:
        if games := store.last_finished():
            return store.load(games[0])[0]
    raise InputError("there is no finished game to review: play one, or name a record")
