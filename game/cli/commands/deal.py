"""The `deal` command."""

import json
import os
import re
import sys
from argparse import ArgumentParser, Namespace

from game.cli.arguments import (
    add_game_arguments,
    add_json_argument,
    add_start_argument,
    asked_origin,
    asked_start,
    positive_number,
)
from game.controller.waiting import report_if_slow
from game.engine.check import logic_from
from game.engine.narrate import UNFAIR_DEAL
from game.engine.origin import Origin
from game.formats.json_data import board_data
from game.model.errors import InputError, printable
from game.model.setup import Deal, Rules

USAGE = "[--start R C] [--count N] [--out DIR] [--json] [options]"
EXAMPLES = """\
examples:
  trapsweeper deal --seed 7 > board.txt
  trapsweeper deal --logic easy --seed 1 --count 30 --json
  trapsweeper deal --logic easy --count 30 --out class
  trapsweeper deal --board sheet.csv   print a board file in the standard form"""

_LONGEST_NAME = 120


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_start_argument(parser, "the centre")
    add(
        "--count",
        type=positive_number,
        default=1,
        metavar="N",
        help="how many; board i uses seed + i",
    )
    add("--out", metavar="DIR", help="write each to a new file there, with its seed and grade")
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
    start = asked_start(options)
    if options.out is not None:
        _check_folder(options.out, first, options.count)
    warned = False
    for number in range(options.count):
        with report_if_slow():
            origin = first.later(number).dealt(start)
        if origin.fell_back and not warned:
            warned = True
            print(UNFAIR_DEAL, file=sys.stderr)
        if options.out is not None:
            path = _write(options.out, origin)
            data = board_data(origin) | {"file": path}
            print(json.dumps(data) if options.json else printable(path))
        elif options.json:
            print(json.dumps(board_data(origin)))
        else:
            print(f"\n{origin.board}" if number else origin.board, end="")
    return 0


def _file_name(seed: int | None) -> str:
    return "board.txt" if seed is None else f"board-{seed}.txt"


def _check_folder(folder: str, first: Origin, count: int) -> None:
    """Refuse now, so that no set of boards is left half written."""
    option = f"--out {printable(folder)}"
    if not folder or (os.path.lexists(folder) and not os.path.isdir(folder)):
        raise InputError(f"{option}: give the name of a folder")
    if len(_file_name(first.later(count).seed)) > _LONGEST_NAME:
        raise InputError(f"{option}: a file is named after its seed, so give a shorter --seed")
    for name in sorted(os.listdir(folder)) if os.path.isdir(folder) else ():
        digits = re.search(r"-(-?[0-9]+)", name)
        number = int(digits[1]) - (first.seed or 0) if digits else 0
        if 0 <= number < count and name == _file_name(first.later(number).seed):
            raise InputError(f"{option}: {name} is there already: choose another folder or --seed")


def _write(folder: str, origin: Origin) -> str:
    text = f"# {_comment(origin)}\n{origin.board}"
    os.makedirs(folder, exist_ok=True)
    path = os.path.join(folder, _file_name(origin.seed))
    stream = open(path, "x", encoding="utf-8", newline="\n")  # noqa: SIM115
    try:
        with stream:
            stream.write(text)
    except OSError as error:
        os.remove(path)
        raise OSError(error.errno, error.strerror, path) from None
    return path


def _comment(origin: Origin) -> str:
    board, rules = origin.dealt_board(), origin.setup.rules
    if board.start:
        with report_if_slow():
            grade = origin.grade or logic_from(board, board.start, rules) or "needs a guess"
    else:
        grade = "none without a start"
    seed = "Trapsweeper board" if origin.seed is None else f"Dealt with seed {origin.seed}"
    how = "" if rules is Rules.CLASSIC else f" Play it with --rules {rules}."
    return f"{seed}. Logic grade: {grade}.{how}"
