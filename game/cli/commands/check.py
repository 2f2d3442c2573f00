"""The `check` command: say whether each board can be won with no guess."""

import json
from argparse import ArgumentParser, Namespace

from game.cli import BAD_INPUT
from game.cli.arguments import (
    BOARD_HELP,
    add_json_argument,
    add_rules_argument,
    add_start_argument,
    asked_rules,
    asked_start,
    warn,
)
from game.cli.batch import expand_paths, refuse_repeated_stdin
from game.controller.interrupts import report_if_slow
from game.engine.check import check_board
from game.formats.json_data import check_data
from game.model.errors import InputError, printable
from game.model.setup import Rules
from game.storage.catalog import BOARD_EXTENSION, load_origin
from game.view.analysis import check_lines

USAGE = "BOARD... [--start R C] [--rules RULES] [--json]"
EXAMPLES = """\
examples:
  trapsweeper check island.csv
  trapsweeper check classic --start 0 0 --json
  trapsweeper check week1              every board in that folder"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("boards", nargs="*", metavar="BOARD", help=BOARD_HELP)
    add_start_argument(parser, "the board's own, or else the first good one")
    add_rules_argument(parser.add_argument)
    add_json_argument(parser)


def run(options: Namespace) -> int:
    if not options.boards:
        raise InputError("name the board to check, as in 'trapsweeper check island.txt'")
    refuse_repeated_stdin(options.boards)
    rules = asked_rules(options)
    names = expand_paths(options.boards, BOARD_EXTENSION)
    if len(names) == 1 and names == options.boards:  # and so no folder or pattern
        _print_check(names[0], rules, options, is_one_of_several=False)
        return 0

    status = 0
    for offset, name in enumerate(names):
        if not options.json:
            if offset > 0:
                print()
            print(f"{printable(name)}:", flush=True)
        try:
            _print_check(name, rules, options, is_one_of_several=True)
        except InputError as error:
            status = BAD_INPUT
            warn(error.for_command_line())
            if options.json:
                print(json.dumps({"file": name, "error": error.for_command_line()}))
    return status


def _print_check(
    name: str, rules: Rules | None, options: Namespace, *, is_one_of_several: bool
) -> None:
    origin = load_origin(name, rules, allow_stdin=True, notify=warn)
    with report_if_slow():
        check = check_board(origin.dealt_board(), asked_start(options))
    if options.json:
        data = check_data(check)
        print(json.dumps({"file": name, **data, "error": None} if is_one_of_several else data))
    else:
        print(*check_lines(check), sep="\n")
