"""The `deal` command: print new boards, or write each to a file of its own."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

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
from game.model.grid import Cell
from game.model.setup import Deal, Rules

USAGE = "[--start R C] [--count N] [--out DIR] [--json] [options]"
EXAMPLES = """\
examples:
  trapsweeper deal --seed 7 > board.txt
  trapsweeper deal --logic easy --seed 1 --count 30 --json
  trapsweeper deal --logic easy --count 30 --out class
  trapsweeper deal --board sheet.csv   print a board file in the standard form"""

_LONGEST_FILE_NAME = 120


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
    if options.out is not None:
        _check_folder(options.out, first, options.count)

    for offset, origin in enumerate(_deal_boards(first, options.count, asked_start(options))):
        if options.out is not None:
            path = _write_board(options.out, origin)
            data = board_data(origin) | {"file": path}
            print(json.dumps(data) if options.json else printable(path))
        elif options.json:
            print(json.dumps(board_data(origin)))
        else:
            if offset > 0:
                print()
            print(origin.board, end="")
    return 0


def _deal_boards(first: Origin, count: int, start: Cell | None) -> Iterator[Origin]:
    """Yield dealt games with consecutive seeds. Warn once if any could not be made fair."""
    has_warned = False
    for offset in range(count):
        with report_if_slow():
            origin = first.later(offset).dealt(start)
        if origin.fell_back and not has_warned:
            print(UNFAIR_DEAL, file=sys.stderr)
            has_warned = True
        yield origin


def _file_name(origin: Origin) -> str:
    return "board.txt" if origin.seed is None else f"board-{origin.seed}.txt"


def _check_folder(folder: str, first: Origin, count: int) -> None:
    """Raise before any board is written if one of them could not be."""
    option = f"--out {printable(folder)}"
    if not folder or (os.path.lexists(folder) and not os.path.isdir(folder)):
        raise InputError(f"{option}: give the name of a folder")
    if len(_file_name(first.later(count))) > _LONGEST_FILE_NAME:
        raise InputError(f"{option}: a file is named after its seed, so give a shorter --seed")
    if not os.path.isdir(folder):
        return
    taken = set(os.listdir(folder))
    for offset in range(count):
        name = _file_name(first.later(offset))
        if name in taken:
            raise InputError(f"{option}: {name} is there already: choose another folder or --seed")


def _write_board(folder: str, origin: Origin) -> str:
    """Write a board to a new file in the folder, and return its path. Leave no partial file."""
    text = f"# {_comment(origin)}\n{origin.board}"
    os.makedirs(folder, exist_ok=True)
    path = os.path.join(folder, _file_name(origin))
    # Opened outside the `try`, so that a file which was there before is never removed.
    file = open(path, "x", encoding="utf-8", newline="\n")  # noqa: SIM115
    try:
        with file:
            file.write(text)
    except OSError as error:
        os.remove(path)
        raise OSError(error.errno, error.strerror, path) from None
    return path


def _comment(origin: Origin) -> str:
    """Return the first line of a board's file, which gives its seed and its grade."""
    title = "Trapsweeper board" if origin.seed is None else f"Dealt with seed {origin.seed}"
    comment = f"{title}. Logic grade: {_grade_text(origin)}."
    if origin.setup.rules is not Rules.CLASSIC:
        comment += f" Play it with --rules {origin.setup.rules}."
    return comment


def _grade_text(origin: Origin) -> str:
    board = origin.dealt_board()
    if not board.start:
        return "none without a start"
    if origin.grade:
        return origin.grade
    with report_if_slow():
        return logic_from(board, board.start, origin.setup.rules) or "needs a guess"
