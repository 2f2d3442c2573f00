"""Opening and closing a game: the steps that the ways of playing share."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager

from game.cli.arguments import GAME_OPTIONS, asked_origin, given_options
from game.controller.game_manager import GameManager
from game.controller.interrupts import StopOnSignals
from game.controller.waiting import report_if_slow
from game.engine.origin import fresh_origin, local_today
from game.formats.source import Source
from game.model.setup import make_setup


def open_game(options: Namespace) -> GameManager:
    """Return a manager for the game that the options ask for.

    With --json the player is a program, whose games are not saved.
    """
    is_person = not options.json
    chose_at_most_rules = given_options(options, *GAME_OPTIONS) in ([], ["rules"])
    with report_if_slow():
        origin = asked_origin(options, is_person=is_person)
        origin.check_dealable()
        manager = GameManager(origin, autosave=is_person, record_path=options.record)
        # The store is the database of saved games. It is closed after this block, so that an error
        # leaves nothing open, and it reopens when next used.
        with closing(manager.store):
            if options.resume:
                manager.resume_saved_game()
            elif is_person and origin.daily == local_today():  # today's board of the day
                manager.start_daily(origin.setup.rules)
            elif is_person and chose_at_most_rules:
                logic = manager.store.starting_logic()  # the difficulty: easy for a newcomer
                manager.start(fresh_origin(make_setup(logic=logic, rules=options.rules)))
    return manager


def is_bare_start(options: Namespace) -> bool:
    """Return whether the command line chose no game in particular."""
    return not given_options(options, "resume", *GAME_OPTIONS)


def typed_lines() -> Source:
    """Return standard input, set so that a line of binary data does not end the game."""
    lines = Source.stdin()
    lines.lenient = True
    return lines


@contextmanager
def saved_on_exit(manager: GameManager) -> Iterator[None]:
    """Save and record the game however the block ends, on Ctrl-C and other signals too."""
    with StopOnSignals():
        try:
            yield
        finally:
            save_and_record(manager)


def save_and_record(manager: GameManager) -> None:
    """Make the last save, write any --record file, and print the warnings not yet shown.

    The game can still be read afterwards.
    """
    try:
        with report_if_slow():
            manager.close()
    finally:
        for notice in manager.take_notices():
            print(notice, file=sys.stderr)


def say_if_resumable(manager: GameManager) -> None:
    if manager.can_be_resumed:
        print("Saved. Start with --resume to go on.")
