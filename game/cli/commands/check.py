"""The `check` command: say whether a board can be won with no guess."""

import json
from argparse import ArgumentParser, Namespace

from game.cli.arguments import (
    BOARD_HELP,
    RULES_HELP,
    add_json_argument,
    add_start_argument,
    asked_start,
    board_origin,
)
from game.controller.waiting import report_if_slow
from game.engine.check import check_board
from game.formats.json_data import check_data
from game.model.errors import InputError
from game.model.setup import Rules
from game.view.analysis import check_lines

USAGE = "BOARD [--start R C] [--rules classic|hunt] [--json]"
EXAMPLES = """\
examples:
  trapsweeper check island.csv
  trapsweeper check classic --start 0 0 --json"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("board", nargs="?", metavar="BOARD", help=BOARD_HELP)
    add_start_argument(parser, "the board's own, or else the first good one")
    parser.add_argument("--rules", type=str.lower, metavar="|".join(Rules), help=RULES_HELP)
    add_json_argument(parser)


def run(options: Namespace) -> int:
    if options.board is None:
        raise InputError("name the board to check, as in 'trapsweeper check island.txt'")
    origin = board_origin(options)
    with report_if_slow():
        check = check_board(origin.dealt_board(), asked_start(options), origin.setup.rules)
    if options.json:
        print(json.dumps(check_data(check)))
    else:
        print(*check_lines(check, origin.setup.rules), sep="\n")
    return 0
