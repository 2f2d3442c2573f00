"""Playing the file given as --moves back on screen. Importing this module needs curses."""

from argparse import Namespace
from functools import partial

from game.cli.live import close_game
from game.cli.modes.screen import print_last_board, show_screen
from game.cli.scripted import play_moves
from game.controller.interrupts import StopOnSignals
from game.controller.screens.replay import ReplayScreen
from game.controller.waiting import report_if_slow


def play(options: Namespace) -> None:
    with report_if_slow():
        manager, _ = play_moves(options, resume=options.resume, record_path=options.record)
    close_game(manager)  # every move is already played; the screen only shows them
    replay = partial(ReplayScreen, record=manager.session.record(), watching=True)
    with StopOnSignals():
        show_screen(options, manager, replay)
    print_last_board(manager.session)
