"""The `check` command: say whether each board can be won with no guess."""

import json
import sys
from argparse import ArgumentParser, Namespace

from game.cli.arguments import (
    BOARD_HELP,
    RULES_HELP,
    add_json_argument,
    add_start_argument,
    asked_rules,
    asked_start,
)
from game.cli.file_lists import expand_paths, refuse_repeated_stdin
from game.cli.status import BAD_INPUT
from game.controller.waiting import report_if_slow
from game.engine.check import BoardCheck, check_board
from game.formats.json_data import check_data
from game.model.errors import InputError, printable
from game.model.grid import Cell
from game.model.setup import Rules
from game.storage.catalog import BOARD_EXTENSION, load_origin
from game.view.analysis import check_lines

USAGE = "BOARD... [--start R C] [--rules classic|hunt] [--json]"
EXAMPLES = """\
examples:
  trapsweeper check island.csv
  trapsweeper check classic --start 0 0 --json
  trapsweeper check week1              every board in that folder"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("boards", nargs="*", metavar="BOARD", help=BOARD_HELP)
    add_start_argument(parser, "the board's own, or else the first good one")
    parser.add_argument("--rules", type=str.lower, metavar="|".join(Rules), help=RULES_HELP)
    add_json_argument(parser)


def run(options: Namespace) -> int:
    if not options.boards:
        raise InputError("name the board to check, as in 'trapsweeper check island.txt'")
    refuse_repeated_stdin(options.boards)
    rules_asked = asked_rules(options)
    names = expand_paths(options.boards, BOARD_EXTENSION)
    is_one_named_board = len(names) == 1 and names == options.boards  # not a folder or a pattern
    if not is_one_named_board:
        return _check_several(names, rules_asked, options)

    check, rules = _check(names[0], rules_asked, asked_start(options))
    if options.json:
        print(json.dumps(check_data(check, rules)))
    else:
        print(*check_lines(check, rules), sep="\n")
    return 0


def _check(name: str, rules_asked: Rules | None, start: Cell | None) -> tuple[BoardCheck, Rules]:
    """Check a board. Return the result and the rules used: `rules_asked`, or else the board's."""
    origin = load_origin(name, rules_asked, allow_stdin=True)
    rules = origin.setup.rules
    with report_if_slow():
        return check_board(origin.dealt_board(), start, rules), rules


def _check_several(names: list[str], rules_asked: Rules | None, options: Namespace) -> int:
    """Print each board's check under its name, and return the exit status.

    A board that cannot be checked is reported, and the rest are still checked.
    """
    status = 0
    for offset, name in enumerate(names):
        if not options.json:
            if offset > 0:
                print()
            print(f"{printable(name)}:", flush=True)
        try:
            check, rules = _check(name, rules_asked, asked_start(options))
        except InputError as error:
            status = BAD_INPUT
            print(error.for_command_line(), file=sys.stderr)
            if options.json:
                print(json.dumps({"file": name, "error": error.for_command_line()}))
            continue
        if options.json:
            print(json.dumps({"file": name, **check_data(check, rules), "error": None}))
        else:
            print(*check_lines(check, rules), sep="\n")
    return status
