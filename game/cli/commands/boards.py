"""The `boards` command."""

from argparse import ArgumentParser, Namespace

from game.storage.catalog import ShippedBoard, shipped_names

USAGE = ""
EXAMPLES = """\
examples:
  trapsweeper boards
  trapsweeper --board lesson01         play one of them"""


def add_arguments(parser: ArgumentParser) -> None:
    """It has none of its own."""


def run(options: Namespace) -> int:
    for shipped in map(ShippedBoard, shipped_names()):
        print(f"{shipped.name:10}{shipped.origin().setup.grid!s:6}{shipped.title}")
    return 0
