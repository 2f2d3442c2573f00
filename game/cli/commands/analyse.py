"""The `analyse` command: advice on a half-played position from any Minesweeper."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace

from game.cli.arguments import add_json_argument, wants_colour, whole_number
from game.controller.waiting import report_if_slow
from game.formats.json_data import analysis_data
from game.formats.position import read_position_text
from game.formats.source import STDIN, Source
from game.model.errors import ImpossiblePosition
from game.solver.analysis import analyse_position
from game.solver.open_sides import sides_named
from game.view.analysis import analysis_lines, passed_over_lines

USAGE = "[FILE] [--traps N] [--open SIDES] [--json] [options]"
EXAMPLES = """\
Digits are open cells, ? is covered and F is a mark. Other symbols work too.

examples:
  trapsweeper analyse --traps 10       then paste the position
  trapsweeper analyse --open top,left  then paste a bottom right corner
  trapsweeper analyse stuck.mine
  trapsweeper analyse stuck.txt --covered o --json"""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", default=STDIN, metavar="FILE", help="default: standard input")
    add("--traps", type=whole_number, metavar="N", help="how many in all, marked ones too")
    add("--covered", metavar="C", help="the symbol for a covered cell (default: detect it)")
    add(
        "--open",
        action="append",
        metavar="SIDES",
        help="for part of a board, the sides that have more: top,bottom,left,right or all",
    )
    add_json_argument(parser)


def run(options: Namespace) -> int:
    open_sides = sides_named(options.open)
    if options.file == STDIN and sys.stdin and sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        print(f"Paste the position, then press {end} on a line of its own.", file=sys.stderr)
    with Source.open_or_stdin(options.file) as source:
        text = read_position_text(source, options.traps, options.covered)
    position = text.position
    try:
        with report_if_slow():
            analysis = analyse_position(position, open_sides=open_sides)
    except ImpossiblePosition as error:
        advice = "" if open_sides else " (if this is only part of a board, add --open SIDES)"
        raise source.error(None, f"{error}{advice}") from None

    notices = passed_over_lines(text.passed_over)  # about the lines of input that were ignored
    if text.has_side_margin:
        notices.append("Passed over the empty fields beside the rows, as a spreadsheet's margin.")
    if open_sides and position.traps_are_counted:
        notices.append("The count of traps is not used, since some may lie beyond the open sides.")
    if options.json:
        for notice in notices:
            print(notice, file=sys.stderr)  # standard output holds the JSON alone
        print(json.dumps(analysis_data(analysis)))
    else:
        print(*notices, *analysis_lines(analysis, colour=_shows_colour(options)), sep="\n")
    return 0


def _shows_colour(options: Namespace) -> bool:
    # On Windows, only Windows Terminal, which sets WT_SESSION, obeys colour codes by default.
    terminal = os.environ.get("TERM") or os.environ.get("WT_SESSION")
    return wants_colour(options) and sys.stdout.isatty() and terminal not in (None, "dumb")
