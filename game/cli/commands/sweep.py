"""The `sweep` command: count the mines around a cell of a board file.

Programs rely on its exact words: "mine" for a trap, "location" for a cell and "field" for a board.
"""

import os
from argparse import ArgumentParser, Namespace

from game.cli import BAD_INPUT
from game.cli.arguments import BOARD_HELP, positive_number, warn
from game.formats.any_board import read_any_board, read_any_boards
from game.formats.move_text import cell_from, words_of
from game.formats.source import STDIN, MissingFile, Source
from game.model.board import Board, counts_within
from game.model.errors import InputError, quoted
from game.model.grid import Cell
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
    add("--radius", type=positive_number, default=1, metavar="K", help="count within K cells")
    add("--all", action="store_true", help="print the count of every cell")


def run(options: Namespace) -> int:
    if options.all and options.location:
        raise InputError("--all prints every cell, so it cannot go with a location")
    if options.file == STDIN and not (options.all or options.location):
        raise InputError("with the board on standard input, give ROW COL or --all as well")
    typed_lines = Source.stdin()
    name = _ask_for_file(typed_lines) if options.file is None else options.file
    try:
        source = open_board(name, allow_stdin=options.file == STDIN)
    except MissingFile:
        print("This file does not exist!")
        return BAD_INPUT
    with source:
        boards = read_any_boards(source) if options.all else [read_any_board(source)]
    warn(source.notice)
    if options.all:
        _print_boards(boards, options.radius)
        return 0

    (board,) = boards
    typed = " ".join(options.location)
    cell = _location(typed) if typed else _ask_for_location(typed_lines)
    if cell not in board.grid:
        print("This location does not exist!")
        return BAD_INPUT
    where = "adjacent to" if options.radius == 1 else f"within {options.radius} squares of"
    count = board.count(*cell, options.radius)
    print("Boom!" if board.is_trap(*cell) else f"{count} mines {where} this location")
    return 0


def _ask(prompt: str, typed_lines: Source) -> str:
    print(prompt, end="", flush=True)
    try:
        _line_number, line = next(typed_lines)
    except StopIteration:
        raise InputError(f"the input ended before '{prompt.rstrip(': ')}' was answered") from None
    return line


def _ask_for_file(typed_lines: Source) -> str:
    name = _ask("Name of mine file: ", typed_lines).strip()
    if os.path.exists(name):
        return name
    return name.strip("\"'")  # a terminal quotes the name of a file that is dropped on it


def _ask_for_location(typed_lines: Source) -> Cell:
    while True:
        typed = _ask("Location to sweep: ", typed_lines)
        try:
            return _location(typed)
        except InputError as error:
            warn(str(error))


def _location(typed: str) -> Cell:
    cell = cell_from(words_of(typed))
    if cell is None:
        raise InputError(f"{quoted(typed)} is not a location: write a row and a column, as in 0 1")
    return cell


def _print_boards(boards: list[Board], radius: int) -> None:
    gap = "" if radius == 1 else " "  # beyond radius 1, a count may have several digits
    for number, board in enumerate(boards, 1):
        if number > 1:
            print()
        if len(boards) > 1:
            print(f"Field #{number}:")
        for symbols, counts in zip(board.layout, counts_within(board, radius), strict=True):
            cells = zip(symbols, counts, strict=True)
            print(gap.join("*" if symbol == "x" else str(count) for symbol, count in cells))
