"""The `review` command."""

from __future__ import annotations

import json
from argparse import ArgumentParser

from game.cli.arguments import add_json_argument
from game.cli.options import Options
from game.cli.store import open_store
from game.engine.review import review
from game.engine.session import Session
from game.formats.json_data import judgement_data
from game.formats.record import read_record
from game.formats.source import Source
from game.model.errors import InputError
from game.storage.games import last_finished, load
from game.view.reports import review_lines

USAGE = "[RECORD] [--json]"
EXAMPLES = """\
examples:
  trapsweeper review                   your last finished game
  trapsweeper review game.txt          one written with --record"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="RECORD", help="a file written with --record")
    add_json_argument(parser)


def run(options: Options) -> int:
    game = _last_finished() if options.file is None else _recorded(options.file)
    digs = review(game, explain=not options.json)
    if options.json:
        print(json.dumps({"digs": [judgement_data(dig.judgement) for dig in digs]}))
    else:
        for line in review_lines(digs):
            print(line)
    return 0


def _recorded(path: str) -> Session:
    with Source.open_or_stdin(path) as source:
        return read_record(source).restore()


def _last_finished() -> Session:
    with open_store() as database:
        if game := last_finished(database):
            return load(database, game)[0]
    raise InputError("there is no finished game to review: play one, or name a record")
