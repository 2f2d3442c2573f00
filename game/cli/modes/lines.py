"""Playing in line mode, in which the player types commands and the game prints its answers.

It is used with --plain or --quiet, or if the terminal cannot show the full screen.
"""

import sys
from argparse import Namespace

from game.cli.open_and_close import (
    is_bare_start,
    open_game,
    saved_on_exit,
    say_if_resumable,
    typed_lines,
)
from game.controller.game_manager import GameManager
from game.controller.lines.drill import LineDrill
from game.controller.lines.game import LineGame
from game.controller.preferences import Preferences, Setting
from game.engine.drill import DrillRun
from game.view.terminal import why_unusable


def play(options: Namespace) -> None:
    manager = open_game(options)
    with saved_on_exit(manager):
        preferences = Preferences()
        _print_warnings(options, preferences)
        LineGame(
            manager,
            typed_lines(),
            quiet=_is_quiet(options, preferences),
            ask_first=preferences.is_on(Setting.ASK_FIRST),
            bare_start=is_bare_start(options),
        ).converse()
    say_if_resumable(manager)


def drill(options: Namespace, manager: GameManager, drills: DrillRun) -> None:
    """Let the player answer drills: small positions in which to practise a pattern."""
    with saved_on_exit(manager):
        preferences = Preferences()
        _print_warnings(options, preferences)
        quiet = _is_quiet(options, preferences)
        LineDrill(manager, typed_lines(), quiet=quiet, drills=drills).converse()


def _print_warnings(options: Namespace, preferences: Preferences) -> None:
    """Print why line mode is used, unless it was asked for, and any problems in the settings."""
    if not (options.plain or options.quiet):
        print(f"Playing in line mode (--plain), because {why_unusable()}.", file=sys.stderr)
    for complaint in preferences.complaints:
        print(complaint, file=sys.stderr)


def _is_quiet(options: Namespace, preferences: Preferences) -> bool:
    return options.quiet or preferences.is_on(Setting.QUIET)
