"""The `analyse` command: advice on a half-played position from any Minesweeper."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace

from game.cli.arguments import add_json_argument, wants_colour, whole_number
from game.controller.interrupts import report_if_slow
from game.formats.json_data import analysis_data
from game.formats.position import read_pasted
from game.formats.source import STDIN, Source
from game.model.errors import ImpossiblePosition, OptionError
from game.solver.analysis import analyse_position
from game.solver.open_sides import sides_named
from game.view.analysis import analysis_lines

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
        help="the sides where the board goes on: top,bottom,left,right, all or none "
        "(default: all, unless there is a count of traps or a size)",
    )
    add_json_argument(parser)


def run(options: Namespace) -> int:
    open_sides = sides_named(options.open) if options.open else None
    if options.file == STDIN and sys.stdin and sys.stdin.isatty():
        end = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        print(f"Paste the position, then press {end} on a line of its own.", file=sys.stderr)
    with Source.open_or_stdin(options.file) as source:
        pasted = read_pasted(source, options.traps, options.covered)
    try:
        with report_if_slow():
            analysis = analyse_position(*pasted, open_sides=open_sides)
    except OptionError as error:
        raise source.error(None, error.for_command_line()) from None
    except ImpossiblePosition as error:
        has_walls = pasted.is_whole if open_sides is None else not open_sides
        advice = " (if this is only part of a board, add --open SIDES)" if has_walls else ""
        raise source.error(None, f"{error}{advice}") from None

    stated = pasted.position
    notices = [source.notice] if source.notice else []
    if analysis.open_sides and stated.traps_are_counted:
        notices.append("The count of traps is not used, since some may lie beyond the open sides.")
    elif pasted.other_count is not None:
        meaning = "all the traps" if analysis.position.traps == stated.traps else "those left"
        notices.append(f"The count of {stated.traps} was taken for {meaning}.")
    if options.json:
        for notice in notices:
            print(notice, file=sys.stderr)  # standard output holds the JSON alone
        print(json.dumps(analysis_data(analysis)))
        return 0
    colour = _shows_colour(options)
    with report_if_slow():
        lines = list(analysis_lines(analysis, colour=colour, sides_are_assumed=not options.open))
    print(*notices, *lines, sep="\n")
    return 0


def _shows_colour(options: Namespace) -> bool:
    # On Windows, only Windows Terminal, which sets WT_SESSION, obeys colour codes by default.
    terminal = os.environ.get("TERM") or os.environ.get("WT_SESSION")
    return wants_colour(options) and sys.stdout.isatty() and terminal not in (None, "dumb")
