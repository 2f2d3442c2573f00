"""The `boards` command: list the boards that ship with the game."""

from argparse import ArgumentParser, Namespace

from game.storage.catalog import ShippedBoard, shipped_names

USAGE = ""
EXAMPLES = """\
examples:
  trapsweeper boards
  trapsweeper --board lesson01         play one of them"""


def add_arguments(parser: ArgumentParser) -> None:
    """This command has no arguments."""


def run(options: Namespace) -> int:
    for name in shipped_names():
        board = ShippedBoard(name)
        size = str(board.origin().setup.grid)
        print(f"{name:14}{size:6}{board.title}")
    return 0
