"""Playing on the full screen. Importing this module needs curses."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.cli.arguments import wants_colour
from game.cli.modes import is_bare_start, open_game, saved_on_exit, say_how_to_go_on
from game.controller.commentary import keeps_score
from game.controller.game_manager import GameManager
from game.controller.preferences import Preferences
from game.controller.screens.base import Screen, ScreenContext, ScreenLoop
from game.controller.screens.play import PlayScreen
from game.engine.session import Session
from game.view.screen.theme import Symbols
from game.view.terminal.window import Window

if TYPE_CHECKING:
    from game.engine.drill import DrillRun


def play(options: Namespace) -> None:
    manager = open_game(options)
    with saved_on_exit(manager):
        make_screen = partial(PlayScreen, bare_start=is_bare_start(options))
        symbols = show_screen(options, manager, make_screen)
    # A daily's board might be pasted into a chat along with its result, and give the layout away.
    would_spoil_daily = bool(manager.finished_dailies and manager.session.origin.daily)
    if manager.session.change_count and not would_spoil_daily:
        print_last_board(manager.session)
    for daily in manager.finished_dailies.values():
        from game.controller.ending import daily_result

        print("", *daily_result(manager, daily, symbols), sep="\n")
    say_how_to_go_on(options, manager)


def drill(options: Namespace, manager: GameManager, drills: DrillRun) -> None:
    from game.controller.screens.drill import DrillScreen

    with saved_on_exit(manager):
        show_screen(options, manager, partial(DrillScreen, drills=drills))


def show_screen(
    options: Namespace, manager: GameManager, make_screen: Callable[[ScreenContext], Screen]
) -> Symbols:
    """Show a screen until the player quits. Return the symbols that the terminal can show."""
    preferences = Preferences()
    with Window(colour=wants_colour(options), ascii_only=options.ascii) as window:
        screen = make_screen(ScreenContext(manager, preferences, window.abilities))
        ScreenLoop(screen, window).run()
    return window.abilities.symbols


def print_last_board(session: Session) -> None:
    from game.view.text import parting_lines, seed_lines

    width = os.get_terminal_size().columns
    lines = list(parting_lines(session.position, width, with_score=keeps_score(session)))
    if session.position.is_over:
        from game.controller.ending import LONGEST_CODE, code_to_show

        code = code_to_show(session, LONGEST_CODE)
        if code:
            lines.append(f"To play this board again: --board {code}")
        lines += seed_lines(session.origin)
    print(*lines, sep="\n")
