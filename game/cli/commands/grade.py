"""The `grade` command."""

import csv
import json
import os
import sys
from argparse import ArgumentParser, Namespace
from glob import glob

from game.cli.arguments import add_game_arguments, add_json_argument, asked_origin, refuse
from game.cli.progress_bar import ProgressBar
from game.engine.assessment import Assessment, assess
from game.engine.origin import Origin
from game.formats.json_data import Data
from game.formats.record import is_record, read_record
from game.formats.script import MAX_SCRIPT_BYTES, read_script
from game.formats.source import STDIN, Source
from game.model.errors import InputError, printable
from game.storage.catalog import SCRIPT, find_file

USAGE = "[--board BOARD] FILE... [--csv | --json] [options]"
EXAMPLES = """\
examples:
  trapsweeper grade --board week1.txt handed-in/*.txt
  trapsweeper grade records/* --csv > marks.csv"""

_COLUMNS = ("file", *Assessment._fields, "error")
_FORMULA_SIGNS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="a script or a record")
    parser.add_argument("--csv", action="store_true", help="print CSV, for a spreadsheet")
    add_json_argument(parser)
    add_game_arguments(parser)


def run(options: Namespace) -> int:
    if options.csv:
        refuse(options, ("json",), "--csv prints a table")
    if not options.files:
        raise InputError("name the scripts or records to grade, as in 'grade --board B FILE...'")
    if [options.board, *options.files].count(STDIN) > 1:
        raise InputError("standard input can be read only once: name files for the rest")
    origin = asked_origin(options)
    origin.check_dealable()
    paths = [path for name in options.files for path in _expanded(name)]
    rows = []
    with ProgressBar(len(paths)) as bar:
        for path in paths:
            rows.append(_row(path, options, origin))
            bar.show(len(rows))
    if options.json:
        print(*map(json.dumps, rows), sep="\n")
    elif options.csv:
        _print_csv(rows)
    else:
        _print_table(rows)
    return 0


def _expanded(name: str) -> list[str]:
    """Windows's shells leave a `*` to the program."""
    return [name] if os.path.lexists(name) else sorted(glob(name)) or [name]


def _row(path: str, options: Namespace, origin: Origin) -> Data:
    row: Data = dict.fromkeys(_COLUMNS) | {"file": path}
    try:
        return row | _assess_file(path, options, origin)._asdict()
    except InputError as error:
        return row | {"error": str(error)}


def _assess_file(path: str, options: Namespace, origin: Origin) -> Assessment:
    with Source.open_or_stdin(find_file(path, SCRIPT)) as source:
        source.set_limit(MAX_SCRIPT_BYTES, "a moves file")
        if is_record(source):
            record = read_record(source)
            if difference := _difference(record.origin, origin, rules_given=bool(options.rules)):
                raise source.error(None, f"this record was played {difference} than was set")
            return assess(record.origin, (move for move, _ in record.log))
        if not origin.layout_known:
            raise source.error(None, "a script has no board of its own: give --board or --seed")
        return assess(origin, (move for _, move in read_script(source, origin.setup.grid)))


def _difference(played: Origin, task: Origin, *, rules_given: bool) -> str:
    """How a record strays from what the options set. Without a board or a seed, any will do."""
    if (task.layout_known or rules_given) and played.setup.rules is not task.setup.rules:
        return "by other rules"
    if not task.layout_known:
        return ""
    board = played.dealt_board()
    wanted = task.dealt_board(board.start)
    if board.layout != wanted.layout:
        return "on another board"
    return "" if board.start == wanted.start else "from another start"


def _print_csv(rows: list[Data]) -> None:
    def harmless(value: object) -> object:
        if not isinstance(value, str):
            return value
        text = printable(value)
        return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text

    print(",".join(_COLUMNS))
    # Text is always quoted, so that a spreadsheet that splits at `;` finds no formula either.
    writer = csv.writer(sys.stdout, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(harmless, row.values()) for row in rows)


def _print_table(rows: list[Data]) -> None:
    texts = [["" if v is None else printable(str(v)) for v in row.values()] for row in rows]
    table = [list(_COLUMNS), *texts]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for line in table:
        print("  ".join(map(str.ljust, line, widths)).rstrip())
