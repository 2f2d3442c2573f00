"""Playing the file given as --moves back on screen. Importing this module needs curses."""

from argparse import Namespace
from functools import partial

from game.cli.modes.screen import print_last_board, show_screen
from game.cli.modes.script import play_and_record
from game.controller.interrupts import StopOnSignals
from game.controller.screens.replay import ReplayScreen


def play(options: Namespace) -> None:
    """Play the whole file, and then show its moves one by one."""
    notices: list[str] = []
    manager = play_and_record(options, notices.append).manager
    for notice in notices:
        manager.tell(notice)
    replay = partial(ReplayScreen, record=manager.session.record(), watching=True)
    with StopOnSignals():
        show_screen(options, manager, replay)
    print_last_board(manager.session)
