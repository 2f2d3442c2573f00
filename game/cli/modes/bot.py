"""Playing with a program, through --plain --json."""

from argparse import Namespace

from game.cli.live import open_game, saved_on_exit, typed_lines
from game.controller.bot import run_bot


def play(options: Namespace) -> None:
    manager = open_game(options)
    with saved_on_exit(manager):
        run_bot(manager, typed_lines())
