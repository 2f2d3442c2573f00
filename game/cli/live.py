"""Playing with a person: on screen if there can be one, and else in line mode."""

import sys
from argparse import Namespace
from collections.abc import Callable

from game.cli.arguments import wants_colour
from game.controller.game_manager import GameManager
from game.controller.interrupts import StopOnSignals
from game.controller.lines.dialogue import Dialogue
from game.controller.preferences import Preferences, Setting
from game.controller.screens.base import Screen, ScreenContext
from game.controller.screens.loop import ScreenLoop
from game.controller.waiting import report_if_slow
from game.formats.source import Source
from game.view.terminal import why_unusable


def play_live(
    options: Namespace,
    manager: GameManager,
    first_screen: Callable[[ScreenContext], Screen],
    dialogue: Callable[[Source, bool, Preferences], Dialogue],
) -> bool:
    """Returns whether it was on screen. A dialogue is told whether to be quiet."""
    preferences = Preferences()
    with StopOnSignals():
        try:
            if not (options.plain or options.quiet):
                if not (reason := why_unusable()):
                    show_screens(options, manager, preferences, first_screen)
                    return True
                print(f"Playing in line mode (--plain), because {reason}.", file=sys.stderr)
            for complaint in preferences.complaints:
                print(complaint, file=sys.stderr)
            quiet = options.quiet or preferences.is_on(Setting.QUIET)
            dialogue(typed_lines(), quiet, preferences).converse()
            return False
        finally:
            close(manager)


def show_screens(
    options: Namespace,
    manager: GameManager,
    preferences: Preferences,
    first: Callable[[ScreenContext], Screen],
) -> None:
    from game.view.terminal.window import Window  # curses may be missing

    with Window(colour=wants_colour(options), ascii_only=options.ascii) as window:
        ScreenLoop(first(ScreenContext(manager, preferences, window.abilities)), window).run()


def typed_lines() -> Source:
    lines = Source.stdin()
    lines.lenient = True
    return lines


def close(manager: GameManager) -> None:
    try:
        with report_if_slow():
            manager.close()
    finally:
        for notice in manager.take_notices():
            print(notice, file=sys.stderr)
