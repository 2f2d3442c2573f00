"""The `grade` command: play each script or record, and print a row of figures for it."""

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
# A spreadsheet runs text that starts with one of these, in their full-width forms too.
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

    paths = [path for name in options.files for path in _matching_paths(name)]
    rows = []
    with ProgressBar(len(paths)) as bar:
        for path in paths:
            rows.append(_row(path, options, origin))
            bar.show(len(rows))

    if options.json:
        for row in rows:
            print(json.dumps(row))
    elif options.csv:
        _print_csv(rows)
    else:
        _print_table(rows)
    return 0


def _matching_paths(name: str) -> list[str]:
    """Expand a name such as `*.txt`, which the shells of Windows leave to the program."""
    if os.path.lexists(name):
        return [name]
    return sorted(glob(name)) or [name]


def _row(path: str, options: Namespace, task: Origin) -> Data:
    """Return a file's row: its figures, or the error that kept it from being played."""
    row: Data = dict.fromkeys(_COLUMNS)
    row["file"] = path
    try:
        row.update(_assess_file(path, options, task)._asdict())
    except InputError as error:
        row["error"] = error.for_command_line()
    return row


def _assess_file(path: str, options: Namespace, task: Origin) -> Assessment:
    """Play a script on the board of `task`, the game that the options set, or replay a record."""
    with Source.open_or_stdin(find_file(path, SCRIPT)) as source:
        source.set_limit(MAX_SCRIPT_BYTES, "a moves file")
        if is_record(source):
            record = read_record(source)
            difference = _difference(record.origin, task, rules_given=bool(options.rules))
            if difference:
                raise source.error(None, f"this record was played {difference} than was set")
            return assess(record.origin, (move for move, _ in record.log))
        if not task.layout_known:
            raise source.error(None, "a script has no board of its own: give --board or --seed")
        return assess(task, (move for _, move in read_script(source, task.setup.grid)))


def _difference(played: Origin, task: Origin, *, rules_given: bool) -> str | None:
    """Return how a record's game differs from the task, in words, or None if it does not.

    A task with no board and no seed accepts a game on any board.
    """
    sets_board = task.layout_known
    if (sets_board or rules_given) and played.setup.rules is not task.setup.rules:
        return "by other rules"
    if not sets_board:
        return None
    board = played.dealt_board()
    wanted = task.dealt_board(board.start)
    if board.layout != wanted.layout:
        return "on another board"
    if board.start != wanted.start:
        return "from another start"
    return None


def _print_csv(rows: list[Data]) -> None:
    csv.writer(sys.stdout, lineterminator="\n").writerow(_COLUMNS)
    # Text is always quoted, so that a spreadsheet that splits at `;` finds no formula either.
    writer = csv.writer(sys.stdout, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(map(_safe_for_spreadsheet, row.values()))


def _safe_for_spreadsheet(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text


def _print_table(rows: list[Data]) -> None:
    table = [list(_COLUMNS)]
    for row in rows:
        table.append(["" if value is None else printable(str(value)) for value in row.values()])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for texts in table:
        padded = [text.ljust(width) for text, width in zip(texts, widths, strict=True)]
        print("  ".join(padded).rstrip())
