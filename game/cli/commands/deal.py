"""The `deal` command: print new boards or their codes, or write each to a file of its own.

Each board is held as an `Origin`: how a game begins, with its board, seed and rules. A board's code
is one word that --board turns back into the board.
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Iterable, Iterator

from game.cli.arguments import (
    add_game_arguments,
    add_json_argument,
    add_start_argument,
    asked_origin,
    asked_start,
    positive_number,
    refuse_if_given,
)
from game.cli.dealt_files import check_folder, dealt_rules, seeded_names, write_boards
from game.cli.spreadsheet import print_csv
from game.controller.waiting import report_if_slow
from game.engine.event import UNFAIR_DEAL
from game.engine.origin import Origin
from game.formats.board.code import board_code
from game.formats.class_list import read_class_list
from game.formats.json_data import Data, board_data
from game.formats.source import STDIN, Source
from game.model.errors import InputError, printable
from game.model.grid import Cell
from game.model.setup import Deal
from game.model.words import listed

USAGE = "[--count N | --names FILE] [--out DIR] [options]"
EXAMPLES = """\
examples:
  trapsweeper deal --seed 7 > board.txt
  trapsweeper deal --logic easy --seed 1 --count 30 --json
  trapsweeper deal --logic easy --names class.txt --out week1 > codes.csv
  trapsweeper deal --board island.txt --code
  trapsweeper deal --board sheet.csv   print a board file in the standard form"""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_start_argument(parser, "the centre")
    add(
        "--count",
        type=positive_number,
        metavar="N",
        help="how many boards; the seed goes up by 1 for each",
    )
    add("--code", action="store_true", help="print each one's code, which hides its layout")
    add("--out", metavar="DIR", help="write each to a new file there, with its seed and grade")
    add("--names", metavar="FILE", help="with --out: a board for each name, and CSV of the codes")
    add_json_argument(parser)
    add_game_arguments(parser)


def run(options: Namespace) -> int:
    _refuse_contradictions(options)
    if options.board and (options.code or options.names):
        # Codes will be printed, and a code includes the rules. So take them from the board's file.
        options.rules = options.rules or dealt_rules(options.board)
    first = asked_origin(options)
    count = options.count or 1
    has_one_board = first.board is not None  # from --board or --daily
    if has_one_board and (options.start or count > 1):
        raise InputError(
            "--board and --daily give one board, so they cannot go with --start or --count"
        )
    if options.out is None:
        _print_boards(options, _deal_boards(first, count, asked_start(options)))
    else:
        names = seeded_names(first, count) if options.names is None else _read_names(options.names)
        _deal_to_folder(options, first, names)
    return 0


def _refuse_contradictions(options: Namespace) -> None:
    if options.start and options.deal == Deal.RANDOM:
        raise InputError("a random deal has no safe start, so it cannot go with --start")
    if options.names is None:
        return
    refuse_if_given(options, ("count",), "--names deals one board for each name")
    if options.out is None:
        raise InputError("--names needs --out DIR: the folder for the boards")
    if options.names == options.board == STDIN:
        raise InputError("--board and --names cannot both read standard input: name a file")


def _read_names(path: str) -> list[str]:
    with Source.open_or_stdin(path) as source:
        return read_class_list(source)


def _print_boards(options: Namespace, origins: Iterable[Origin]) -> None:
    for offset, origin in enumerate(origins):
        if options.json:
            print(json.dumps(_json_data(origin, with_code=options.code)))
        elif options.code:
            print(_code(origin))
        else:
            if offset > 0:
                print()
            print(origin.board, end="")


def _deal_to_folder(options: Namespace, first: Origin, names: list[str]) -> None:
    """Write a board for each name, and then print what was written."""
    check_folder(options.out, names)
    boards = dict(zip(names, _deal_boards(first, len(names), asked_start(options)), strict=True))
    paths = write_boards(options.out, boards)
    if first.board is None:  # with --board or --daily, sharing one board is what was asked for
        _warn_of_repeats(boards)

    is_class = options.names is not None  # the names are those of a class of pupils
    if is_class and not options.json:
        print_csv(("name", "code"), ((name, _code(origin)) for name, origin in boards.items()))
        return
    for path, (name, origin) in zip(paths, boards.items(), strict=True):
        if options.json:
            data = _json_data(origin, with_code=options.code or is_class) | {"file": path}
            if is_class:
                data["name"] = name
            print(json.dumps(data))
        else:
            print(_code(origin) if options.code else printable(path))


def _warn_of_repeats(boards: dict[str, Origin]) -> None:
    """Say which names got the same board. At a small size, two seeds can deal the same board."""
    names_by_code: dict[str, list[str]] = defaultdict(list)
    for name, origin in boards.items():
        names_by_code[_code(origin)].append(printable(name))
    groups = [names for names in names_by_code.values() if len(names) > 1]
    for names in groups:
        print(f"{listed(names)} have the same board.", file=sys.stderr)
    if groups:
        print("For boards that all differ, deal again with a larger --size.", file=sys.stderr)


def _code(origin: Origin) -> str:
    return board_code(origin.dealt_board(), origin.setup.rules)


def _json_data(origin: Origin, *, with_code: bool) -> Data:
    data = board_data(origin)
    if with_code:
        data["code"] = _code(origin)
    return data


def _deal_boards(first: Origin, count: int, start: Cell | None) -> Iterator[Origin]:
    """Yield dealt games with consecutive seeds. Warn once if no guess-free board was found."""
    has_warned = False
    for offset in range(count):
        with report_if_slow():
            origin = first.later(offset).dealt(start)
        if origin.fell_back and not has_warned:
            print(UNFAIR_DEAL, file=sys.stderr)
            has_warned = True
        yield origin
