"""The `deal` command."""

import json
import sys
from argparse import ArgumentParser, Namespace

from game.cli.arguments import (
    add_game_arguments,
    add_json_argument,
    asked_origin,
    positive_number,
    whole_number,
)
from game.controller.waiting import patiently
from game.engine.narrate import UNFAIR_DEAL
from game.formats.json_data import board_data
from game.model.errors import InputError
from game.model.setup import Deal

USAGE = "[--start R C] [--count N] [--json] [options]"
EXAMPLES = """\
examples:
  trapsweeper deal --seed 7 > board.txt
  trapsweeper deal --logic easy --seed 1 --count 30 --json
  trapsweeper deal --board sheet.csv   print a board file in the standard form"""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--start",
        nargs=2,
        type=whole_number,
        metavar=("R", "C"),
        help="the first dig (default: the centre)",
    )
    add(
        "--count",
        type=positive_number,
        default=1,
        metavar="N",
        help="how many; board i uses seed + i",
    )
    add_json_argument(parser)
    add_game_arguments(parser)


def run(options: Namespace) -> int:
    first = asked_origin(options)
    if first.board and (options.start or options.count > 1):
        raise InputError(
            "--board and --daily give one board, so they cannot go with --start or --count"
        )
    if options.start and options.deal == Deal.RANDOM:
        raise InputError("a random deal has no safe start, so it cannot go with --start")
    start = (options.start[0], options.start[1]) if options.start else None
    warned = False
    for number in range(options.count):
        with patiently():
            origin = first.later(number).dealt(start)
        if origin.fell_back and not warned:
            warned = True
            print(UNFAIR_DEAL, file=sys.stderr)
        if options.json:
            print(json.dumps(board_data(origin)))
        else:
            print(f"\n{origin.board}" if number else origin.board, end="")
    return 0
