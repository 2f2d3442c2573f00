"""The `deal` command: print new boards or their codes, or write each to a file of its own."""

import json
import os
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from game.cli.arguments import (
    add_game_arguments,
    add_json_argument,
    add_start_argument,
    asked_origin,
    asked_start,
    positive_number,
    refuse_if_given,
    warn,
)
from game.cli.batch import print_csv
from game.controller.interrupts import report_if_slow
from game.engine.event import UNFAIR_DEAL
from game.engine.origin import Origin
from game.formats.board_code import board_code
from game.formats.class_list import name_key, read_class_list
from game.formats.json_data import board_data
from game.formats.source import Source
from game.model.errors import InputError, printable, quoted
from game.model.grid import Cell
from game.model.setup import make_setup
from game.model.words import cell_text, listed
from game.storage.catalog import BOARD_EXTENSION

USAGE = "[--count N | --names FILE] [--out DIR] [options]"
EXAMPLES = """\
examples:
  trapsweeper deal --seed 7 > board.txt
  trapsweeper deal --logic easy --seed 1 --count 30 --json
  trapsweeper deal --logic easy --names class.txt --out week1 > codes.csv
  trapsweeper deal --board island.txt --code
  trapsweeper deal --board sheet.csv   print a board file in the standard form"""

# With --out, every board is held until all are written. Printed boards need no limit.
_MOST_FILES = 100_000
_MOST_CELLS = 50_000_000
_LONGEST_SEED_IN_NAME = 110  # characters


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_start_argument(parser, "the centre")
    add("--count", type=positive_number, metavar="N", help="how many; each takes the next seed")
    add("--code", action="store_true", help="print each one's code, which hides its layout")
    add("--out", metavar="DIR", help="write each to a new file there, with its seed and grade")
    add("--names", metavar="FILE", help="with --out: a board for each name, and CSV of the codes")
    add_json_argument(parser)
    add_game_arguments(parser)


def run(options: Namespace) -> int:
    start = asked_start(options)
    if options.names is not None:
        refuse_if_given(options, ("count",), "--names deals one board for each name")
        if options.out is None:
            raise InputError("--names needs --out DIR: the folder for the boards")
    first = asked_origin(options)
    count = options.count or 1
    if first.board and (start or count > 1):
        cause = "--board and --daily give one board"
        raise InputError(f"{cause}, so they cannot go with --start or --count")

    if options.out is not None:
        _deal_to_folder(options, first, start, _file_names(options.names, first, count))
        return 0
    for offset, origin in enumerate(_deal_boards(first, count, start)):
        board = origin.dealt_board()
        if options.json:
            code = {"code": board_code(board)} if options.code else {}
            print(json.dumps(board_data(origin) | code))
        elif options.code:
            print(board_code(board))
        else:
            print(f"\n{board}" if offset else board, end="")
    return 0


def _deal_boards(first: Origin, count: int, start: Cell | None) -> Iterator[Origin]:
    has_warned = False
    for offset in range(count):
        with report_if_slow():
            origin = first.later(offset).dealt(start)
        if origin.fell_back and not has_warned:
            warn(UNFAIR_DEAL)
            has_warned = True
        yield origin


def _file_names(class_list: str | None, first: Origin, count: int) -> list[str]:
    """Return the students' names, or else names that sort in the order of their seeds."""
    if class_list is not None:
        with Source.open_or_stdin(class_list) as source:
            names = read_class_list(source)
        warn(source.notice)
        return names
    if first.seed is None:
        return ["board"]
    most = min(_MOST_FILES, _MOST_CELLS // first.setup.grid.area)
    if count > most:
        raise InputError(f"--count: with --out, the limit is {most:,} boards of this size")
    seeds = range(first.seed, first.seed + count)
    digits = len(str(seeds[-1]))
    if max(digits, len(str(first.seed))) > _LONGEST_SEED_IN_NAME:
        raise InputError("with --out, a file is named after its seed, so give a shorter --seed")
    return [f"board-{seed}" if seed < 0 else f"board-{seed:0{digits}}" for seed in seeds]


def _deal_to_folder(
    options: Namespace, first: Origin, start: Cell | None, names: list[str]
) -> None:
    _check_folder(options.out, names)
    paths = [os.path.join(options.out, name + BOARD_EXTENSION) for name in names]
    origins = list(_deal_boards(first, len(names), start))
    _write_all_or_none(paths, origins)
    codes = [board_code(origin.dealt_board()) for origin in origins]
    if first.board is None:
        _warn_of_repeats(names, codes)

    is_class = options.names is not None
    if options.json:
        for origin, code, path, name in zip(origins, codes, paths, names, strict=True):
            data = board_data(origin) | ({"code": code} if options.code or is_class else {})
            print(json.dumps(data | {"file": path} | ({"name": name} if is_class else {})))
    elif is_class:
        print_csv(("name", "code"), zip(names, codes, strict=True))
    else:
        print(*(codes if options.code else map(printable, paths)), sep="\n")


def _check_folder(folder: str, names: list[str]) -> None:
    """Raise unless boards of these names can be new files in the folder, which need not exist."""
    option = f"--out {printable(folder)}"
    if not folder or (os.path.lexists(folder) and not os.path.isdir(folder)):
        raise InputError(f"{option}: give the name of a folder")
    taken = {name_key(file): file for file in (os.listdir(folder) if os.path.isdir(folder) else [])}
    for name in names:
        if file := taken.get(name_key(name + BOARD_EXTENSION)):
            raise InputError(f"{option}: {printable(file)} is there already: choose another folder")
        try:
            os.fsencode(name)
        except UnicodeEncodeError:
            raise InputError(f"{quoted(name)} cannot name a file: use a UTF-8 locale") from None


def _write_all_or_none(paths: list[str], origins: list[Origin]) -> None:
    os.makedirs(os.path.dirname(paths[0]), exist_ok=True)
    created = []
    try:
        for path, origin in zip(paths, origins, strict=True):
            with open(path, "x", encoding="utf-8", newline="\n") as file:
                created.append(path)
                file.write(f"# {_comment(origin)}\n{origin.board}")
    except BaseException as error:  # Ctrl-C too
        for written in created:
            with suppress(OSError):
                os.remove(written)
        if isinstance(error, OSError):
            error.filename = path
        raise


def _warn_of_repeats(names: list[str], codes: list[str]) -> None:
    """At a small size, two seeds can deal the same board."""
    names_by_code = defaultdict(list)
    for name, code in zip(names, codes, strict=True):
        names_by_code[code].append(printable(name))
    groups = [group for group in names_by_code.values() if len(group) > 1]
    for group in groups:
        warn(f"{listed(group)} have the same board.")
    if groups:
        warn("For boards that all differ, deal again with a larger --size.")


def _comment(origin: Origin) -> str:
    board = origin.dealt_board()
    grade = origin.grade or "none without a start"
    if board.start and not origin.grade:
        from game.engine.check import logic_from

        with report_if_slow():
            grade = logic_from(board, board.start) or "needs a guess"
    if origin.seed is None:
        return f"Trapsweeper board. Logic grade: {grade}."
    again = " ".join(["trapsweeper deal", *_dealing_options(origin)])
    return f"Dealt with seed {origin.seed}. Logic grade: {grade}. To deal it again: {again}"


def _dealing_options(origin: Origin) -> Iterator[str]:
    setup = origin.setup
    default = make_setup()
    if setup.rules is not default.rules:
        yield f"--rules {setup.rules}"
    if origin.daily:
        yield f"--daily {origin.daily}"
        return
    if setup.preset is None:
        yield f"--size {setup.grid} --traps {setup.traps} --treasures {setup.treasures}"
    elif setup.preset != default.preset:
        yield f"--preset {setup.preset}"
    if setup.logic:
        yield f"--logic {setup.logic}"
    elif setup.deal:
        yield f"--deal {setup.deal}"
    yield f"--seed {origin.seed}"
    if start := origin.dealt_board().start:
        yield f"--start {cell_text(start)}"
