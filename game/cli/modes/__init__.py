"""The ways of playing, each a module loaded by name, and how they open and close a game.

Each has `play(options)`. Those in which a person plays, `screen` and `lines`, also have `drill`.
"""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import import_module
from types import ModuleType

from game.cli.arguments import GAME_OPTIONS, asked_day, asked_origin, given_options, warn
from game.controller.game_manager import GameManager
from game.controller.interrupts import StopOnSignals, report_if_slow
from game.controller.next_game import go_on
from game.engine.origin import fresh_origin, local_today
from game.formats.source import Source
from game.model.errors import printable
from game.model.setup import make_setup


def load_mode(options: Namespace) -> ModuleType:
    if getattr(options, "moves", None) is not None:
        name = "script"
    elif options.json:
        name = "bot"
    else:
        name = "lines" if options.plain or options.quiet or not _has_screen() else "screen"
    return import_module(f"game.cli.modes.{name}")


def _has_screen() -> bool:
    from game.view.terminal import why_unusable

    return why_unusable() is None


def open_game(options: Namespace) -> GameManager:
    is_person = not options.json
    day = asked_day(options, local_today()) if is_person else None
    notices: list[str] = []
    with report_if_slow():
        if day:  # the manager deals it, unless it was begun already
            origin = fresh_origin(make_setup(rules=options.rules))
        else:
            origin = asked_origin(options, notices.append)
            origin.check_dealable()
        manager = GameManager(origin, autosave=is_person, record_path=options.record)
        for notice in notices:
            (manager.tell if is_person else warn)(notice)
        with closing(manager.store):  # so that an error leaves nothing open; it reopens when used
            if options.resume:
                manager.resume_saved_game()
            elif day:
                manager.start_daily(origin.setup.rules, day)
            elif is_person and is_bare_start(options) and not options.record:
                go_on(manager)  # not with --record, which would make an unfinished game assisted
            elif is_person and given_options(options, *GAME_OPTIONS) in ([], ["rules"]):
                logic = manager.store.starting_logic()  # easy for a newcomer
                manager.start(fresh_origin(make_setup(logic=logic, rules=options.rules)))
    return manager


def is_bare_start(options: Namespace) -> bool:
    return not given_options(options, "resume", *GAME_OPTIONS)


def typed_lines() -> Source:
    lines = Source.stdin()
    lines.lenient = True  # or a line of binary data would end the game
    return lines


@contextmanager
def saved_on_exit(manager: GameManager) -> Iterator[None]:
    with StopOnSignals():
        try:
            yield
        finally:
            save_and_record(manager)


def save_and_record(manager: GameManager) -> None:
    try:
        with report_if_slow():
            manager.close()
    finally:
        for notice in manager.take_notices():
            warn(notice)


def say_how_to_go_on(options: Namespace, manager: GameManager) -> None:
    if not manager.can_be_resumed:
        return
    words = ["trapsweeper"]
    if sys.argv[0].endswith(".py"):  # as it was typed: `python3 run.py` or `python3 -m game`
        words = sys.orig_argv[: len(sys.orig_argv) - len(sys.argv) + 1]
    words.append("--resume")
    if manager.record_path:
        words += ["--record", manager.record_path]
    for name in given_options(options, "plain", "quiet", "ascii", "no_color"):
        words.append("--" + name.replace("_", "-"))

    import shlex
    import subprocess

    command = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
    print(f"Saved. To go on: {printable(command)}")
