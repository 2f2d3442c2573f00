"""Playing in line mode: with --plain or --quiet, or if the terminal cannot show the full screen."""

import io
import sys
from argparse import Namespace
from contextlib import suppress

from game.cli.modes import (
    is_bare_start,
    open_game,
    saved_on_exit,
    say_how_to_go_on,
    typed_lines,
)
from game.controller.game_manager import GameManager
from game.controller.lines.dialogue import Ask, LineDrill
from game.controller.lines.game import LineGame
from game.controller.preferences import Preferences, Setting
from game.engine.drill import DrillRun
from game.view.terminal import why_unusable


def play(options: Namespace) -> None:
    manager = open_game(options)
    with saved_on_exit(manager):
        preferences = _preferences(options)
        LineGame(
            manager,
            _way_to_ask(manager),
            quiet=options.quiet or preferences.is_on(Setting.QUIET),
            ask_first=preferences.is_on(Setting.ASK_FIRST),
            bare_start=is_bare_start(options),
        ).converse()
    say_how_to_go_on(options, manager)


def drill(options: Namespace, manager: GameManager, drills: DrillRun) -> None:
    with saved_on_exit(manager):
        quiet = _preferences(options).is_on(Setting.QUIET) or options.quiet
        LineDrill(manager, _way_to_ask(manager), quiet=quiet, drills=drills).converse()


def _preferences(options: Namespace) -> Preferences:
    """Read the settings. Say what is wrong in them, and why line mode is used if it is unasked."""
    if not (options.plain or options.quiet):
        print(f"Playing in line mode (--plain), because {why_unusable()}.", file=sys.stderr)
    preferences = Preferences()
    for complaint in preferences.complaints:
        print(complaint, file=sys.stderr)
    return preferences


def _way_to_ask(manager: GameManager) -> Ask:
    """Return a way to read lines that saves the game whenever it has to wait for one.

    So lines that arrive together share one save. A pipe is read as a file is, in any encoding.
    """

    def save() -> None:
        manager.save_new_moves()
        for notice in manager.take_notices():
            print(notice, flush=True)

    def ask_at_terminal(prompt: str) -> str:
        save()
        return input(prompt)

    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.isatty() and sys.stdout.isatty():
        sys.stdin.reconfigure(errors="replace")
        with suppress(ImportError):  # Windows has none, but its console edits lines by itself
            import readline  # noqa: F401 (importing it gives `input` line editing and history)
        return ask_at_terminal

    lines = typed_lines()
    lines.before_waiting = save

    def ask(prompt: str) -> str:
        print(prompt, end="", flush=True)
        for _number, line in lines:
            return line
        raise EOFError

    return ask
