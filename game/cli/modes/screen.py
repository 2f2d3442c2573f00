"""Playing on the full screen. Importing this module needs curses."""

import os
from argparse import Namespace
from collections.abc import Callable
from functools import partial

from game.cli.arguments import wants_colour
from game.cli.open_and_close import is_bare_start, open_game, saved_on_exit, say_if_resumable
from game.controller.commentary import daily_result
from game.controller.ending import code_to_show, position_to_show
from game.controller.game_manager import GameManager
from game.controller.preferences import Preferences
from game.controller.screens.base import Screen, ScreenContext
from game.controller.screens.drill import DrillScreen
from game.controller.screens.ending import stars_to_share
from game.controller.screens.loop import ScreenLoop
from game.controller.screens.play import PlayScreen
from game.engine.drill import DrillRun
from game.engine.session import Session
from game.view.screen.theme import Symbols
from game.view.terminal.window import Window
from game.view.text import parting_lines, seed_lines

_LONGEST_CODE_PRINTED = 240  # characters of a board code; enough for an expert board


def play(options: Namespace) -> None:
    """Play until the player quits. Then print the last board, and any results to share."""
    manager = open_game(options)
    with saved_on_exit(manager):
        make_screen = partial(PlayScreen, bare_start=is_bare_start(options))
        symbols = show_screen(options, manager, make_screen)
    # A daily is the board of the day. Its result is printed for pasting into a chat. Its board is
    # not printed, since the board might be pasted too and give the layout away.
    finished_dailies = list(manager.finished_dailies.values())
    would_spoil_daily = bool(finished_dailies and manager.session.origin.daily)
    was_played = manager.session.change_count > 0
    if was_played and not would_spoil_daily:
        print_last_board(manager.session)
    for daily in finished_dailies:
        print()
        print(*daily_result(manager, daily, write_stars=partial(stars_to_share, symbols)), sep="\n")
    say_if_resumable(manager)


def drill(options: Namespace, manager: GameManager, drills: DrillRun) -> None:
    """Pose drills, small positions that practise one pattern, until the player quits."""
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
    """Print the board (if it fits) and the score. After a finished game, say how to replay it."""
    lines = parting_lines(position_to_show(session), os.get_terminal_size().columns)
    if session.position.is_over:
        code = code_to_show(session, longest=_LONGEST_CODE_PRINTED)
        if code:
            lines.append(f"To play this board again: --board {code}")
        lines += seed_lines(session.origin)
    print(*lines, sep="\n")
