"""The `sweep` command. Its prompts and answers are fixed, word for word."""

import os
from argparse import ArgumentParser, Namespace

from game.cli.arguments import BOARD_HELP, positive_number
from game.cli.status import BAD_INPUT
from game.formats.board.detect import read_layout, read_layouts
from game.formats.move_text import cell_from, words_of
from game.formats.source import STDIN, MissingFile, Source
from game.model.board import Board, counts_within
from game.model.errors import InputError, quoted
from game.storage.catalog import open_board

USAGE = "[FILE [ROW COL]] [--radius K] [--all]"
EXAMPLES = """\
examples:
  trapsweeper sweep                    ask for the file and the location
  trapsweeper sweep mines4 0 1
  trapsweeper sweep mines8 --all --radius 2"""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help=BOARD_HELP)
    add("location", nargs="*", default=(), metavar="ROW COL", help="the cell, counting from 0")
    add(
        "--radius",
        type=positive_number,
        default=1,
        metavar="K",
        help="count within K cells (default 1)",
    )
    add("--all", action="store_true", help="print the count of every cell")


def run(options: Namespace) -> int:
    if options.all and options.location:
        raise InputError("--all prints every cell, so it cannot go with a location")
    if options.file == STDIN and not (options.all or options.location):
        raise InputError("with the board on standard input, give ROW COL or --all as well")
    answers = Source.stdin()
    name = options.file
    if name is None:
        name = _ask("Name of mine file: ", answers).strip()
        name = name if os.path.exists(name) else name.strip("\"'")  # as a dropped file is pasted
    try:
        source = open_board(name, allow_stdin=options.file == STDIN)
    except MissingFile:
        print("This file does not exist!")
        return BAD_INPUT
    with source:
        if options.all:
            _print_fields(read_layouts(source), options.radius)
            return 0
        board = read_layout(source)

    typed = " ".join(options.location) or _ask("Location to sweep: ", answers)
    cell = cell_from(words_of(typed))
    if cell is None:
        raise InputError(f"{quoted(typed)} is not a location: write a row and a column, as in 0 1")
    if cell not in board.grid:
        print("This location does not exist!")
        return BAD_INPUT
    if board.is_trap(*cell):
        print("Boom!")
    else:
        where = "adjacent to" if options.radius == 1 else f"within {options.radius} squares of"
        print(f"{board.count(*cell, options.radius)} mines {where} this location")
    return 0


def _ask(prompt: str, answers: Source) -> str:
    print(prompt, end="", flush=True)
    for _, line in answers:
        return line
    raise InputError(f"the input ended before '{prompt.rstrip(': ')}' was answered")


def _print_fields(boards: list[Board], radius: int) -> None:
    for number, board in enumerate(boards, 1):
        if len(boards) > 1:
            print(f"\nField #{number}:" if number > 1 else "Field #1:")
        _print_all(board, radius)


def _print_all(board: Board, radius: int) -> None:
    for row, counts in zip(board.layout, counts_within(board, radius), strict=True):
        cells = (
            "*" if kind == "x" else str(count) for kind, count in zip(row, counts, strict=True)
        )
        print(("" if radius == 1 else " ").join(cells))
