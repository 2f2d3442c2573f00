"""Playing the script or record given as --moves, and printing or showing what came of it."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import NamedTuple

from game.cli.arguments import DEAL_OPTIONS, asked_origin, refuse_if_given, warn
from game.cli.modes import save_and_record
from game.controller.game_manager import GameManager
from game.controller.interrupts import StopOnSignals, report_if_slow
from game.engine.event import Event
from game.engine.origin import Origin
from game.engine.session import Session
from game.formats.json_data import event_data, state_data
from game.formats.record import is_record, read_numbered_record
from game.formats.script import MAX_SCRIPT_BYTES, read_script
from game.formats.source import Source
from game.model.errors import InputError
from game.model.move import Move
from game.model.progress import allow_cancel
from game.storage.catalog import SCRIPT_EXTENSION, find_file
from game.view.text import summary


class PlayedFile(NamedTuple):
    manager: GameManager
    events: dict[int, Event]  # by the line of each move


def play(options: Namespace) -> None:
    if options.watch:
        from game.view.terminal import why_unusable

        cause = why_unusable()
        if cause is None:
            _watch(options)
            return
    manager, events = _play_and_record(options, warn)
    if options.watch:
        warn(f"Printing the moves, not playing them back, because {cause}.")
    if options.json:
        events_data = [event_data(line, event) for line, event in events.items()]
        print(json.dumps(state_data(manager.session, events_data)))
    else:
        sys.stdout.writelines(f"{event.move}: {event.message}\n" for event in events.values())
        print(summary(manager.session))


def _watch(options: Namespace) -> None:
    from game.cli.modes.screen import print_last_board, show_screen
    from game.controller.screens.replay import ReplayScreen

    notices: list[str] = []
    manager, _events = _play_and_record(options, notices.append)
    for notice in notices:
        manager.tell(notice)
    replay = partial(ReplayScreen, record=manager.session.record(), watching=True)
    with StopOnSignals():
        show_screen(options, manager, replay)
    print_last_board(manager.session)


def _play_and_record(options: Namespace, notify: Callable[[str], object]) -> PlayedFile:
    with report_if_slow():
        played = play_moves(
            options, resume=options.resume, record_path=options.record, notify=notify
        )
    save_and_record(played.manager)
    return played


def play_moves(
    options: Namespace,
    *,
    resume: bool = False,
    record_path: str | None = None,
    notify: Callable[[str], object] = warn,
) -> PlayedFile:
    """The whole file is read first, so that a bad line is refused before any move."""
    notices: list[str] = []
    with Source.open_or_stdin(find_file(options.moves, SCRIPT_EXTENSION)) as source:
        origin = asked_origin(options, notices.append)  # before any wait for standard input
        source.set_limit(MAX_SCRIPT_BYTES, "a moves file")
        if is_record(source):
            record, line_numbers = read_numbered_record(source, cancellable=True)
            _check_options_fit_record(options, origin, record.origin)
            manager = GameManager(record.origin, autosave=False, record_path=record_path)
            events = {}
            for line, (move, seconds) in zip(line_numbers, record.log, strict=True):
                manager.session.clock.set(seconds)
                events[line] = _play_line(manager.session, move, source, line)
            manager.session.end_as(record)
        else:
            manager = GameManager(origin, autosave=False, record_path=record_path)
            if resume:
                with closing(manager.store):
                    manager.resume_saved_game()
            session = manager.session
            script = read_script(source, session.position.grid)
            events = {line: _play_line(session, move, source, line) for line, move in script}
    # Options that no board can meet fail at the first dig, but the file may have had no dig.
    manager.session.origin.check_dealable()
    for notice in filter(None, (*notices, source.notice)):
        notify(notice)
    return PlayedFile(manager, events)


def _play_line(session: Session, move: Move, source: Source, line: int) -> Event:
    allow_cancel()
    try:
        event = session.play(move)
    except InputError as error:
        raise source.error(line, error.for_command_line()) from None
    # Every event is kept, and a large dig that is undone and redone often would fill the memory.
    return event._replace(dug=()) if event.dug else event


def _check_options_fit_record(options: Namespace, asked: Origin, played: Origin) -> None:
    because = "the file of moves is a record, with a board of its own"
    refuse_if_given(options, ("resume", "daily", *DEAL_OPTIONS), because)
    if options.rules not in (None, played.setup.rules):
        raise InputError(f"{because}, played by other rules than --rules {options.rules}")
    if asked.board and asked.board.layout != played.dealt_board().layout:
        raise InputError(f"{because}, and --board gives another")
