"""Letting a program play, with --plain --json: it sends moves as lines, and reads JSON back."""

from argparse import Namespace

from game.cli.open_and_close import open_game, saved_on_exit, typed_lines
from game.controller.bot import run_bot


def play(options: Namespace) -> None:
    manager = open_game(options)
    with saved_on_exit(manager):
        run_bot(manager, typed_lines())
