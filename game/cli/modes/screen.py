"""Playing on the full screen. Importing this module needs curses."""

import os
from argparse import Namespace
from collections.abc import Callable
from functools import partial

from game.cli.arguments import wants_colour
from game.cli.live import is_bare_start, open_game, saved_on_exit, say_if_resumable
from game.controller.commentary import daily_result
from game.controller.game_manager import GameManager
from game.controller.preferences import Preferences
from game.controller.screens.base import Screen, ScreenContext
from game.controller.screens.drill import DrillScreen
from game.controller.screens.loop import ScreenLoop
from game.controller.screens.play import PlayScreen
from game.engine.drill import DrillRun
from game.engine.session import Session
from game.view.terminal.window import Window
from game.view.text import summary


def play(options: Namespace) -> None:
    manager = open_game(options)
    with saved_on_exit(manager):
        show_screen(options, manager, partial(PlayScreen, bare_start=is_bare_start(options)))
    if manager.session.changes:
        print_last_board(manager.session)
    for daily in manager.dailies.values():
        print("", *daily_result(manager, daily), sep="\n")
    say_if_resumable(manager)


def drill(options: Namespace, manager: GameManager, drills: DrillRun) -> None:
    with saved_on_exit(manager):
        show_screen(options, manager, partial(DrillScreen, run=drills))


def show_screen(
    options: Namespace, manager: GameManager, make_screen: Callable[[ScreenContext], Screen]
) -> None:
    """Take over the terminal, and show a screen until the player quits."""
    preferences = Preferences()
    with Window(colour=wants_colour(options), ascii_only=options.ascii) as window:
        screen = make_screen(ScreenContext(manager, preferences, window.abilities))
        ScreenLoop(screen, window).run()


def print_last_board(session: Session) -> None:
    """Leave the game's figures in the scrollback, with the board unless it would wrap."""
    print(summary(session, width=os.get_terminal_size().columns))
