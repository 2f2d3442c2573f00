"""Reading and playing the file given as --moves, which is a script or a record.

A script is a list of moves. A record, which --record writes, also has its own board and times.
"""

from argparse import Namespace
from contextlib import closing
from typing import NamedTuple

from game.cli.arguments import DEAL_OPTIONS, asked_origin, refuse_if_given
from game.cli.open_and_close import save_and_record
from game.controller.game_manager import GameManager
from game.controller.waiting import report_if_slow
from game.engine.event import Event
from game.engine.origin import Origin, Record
from game.engine.session import Session
from game.formats.record import is_record, read_numbered_record
from game.formats.script import MAX_SCRIPT_BYTES, read_script
from game.formats.source import Source
from game.model.errors import InputError
from game.model.move import Move
from game.model.progress import allow_cancel
from game.storage.catalog import SCRIPT_EXTENSION, find_file

EventsByLine = dict[int, Event]  # what came of the move on each line of the file


class PlayedFile(NamedTuple):
    """A file of moves that has been played to its end."""

    manager: GameManager  # holds the game as the last move left it
    events: EventsByLine


def play_and_record(options: Namespace) -> PlayedFile:
    """Play the --moves file, obeying --resume, and write the --record file if one is asked for."""
    with report_if_slow():
        played = play_moves(options, resume=options.resume, record_path=options.record)
    save_and_record(played.manager)
    return played


def play_moves(
    options: Namespace, *, resume: bool = False, record_path: str | None = None
) -> PlayedFile:
    """Play the --moves file. The game is not saved, and `record_path` is not yet written.

    The whole file is read first, so that a bad line is refused before any move. With `resume`, a
    script continues a copy of the saved game. The clock is never started, so a script gives the
    same record on every run.
    """
    with Source.open_or_stdin(find_file(options.moves, SCRIPT_EXTENSION)) as source:
        origin = asked_origin(options)  # refuse a wrong option before waiting for standard input
        source.set_limit(MAX_SCRIPT_BYTES, "a moves file")
        if is_record(source):
            record, line_numbers = read_numbered_record(source, report_progress=True)
            _check_options_fit_record(options, origin, record)
            manager = GameManager(record.origin, autosave=False, record_path=record_path)
            events = _play_record(manager.session, record, line_numbers, source)
        else:
            manager = GameManager(origin, autosave=False, record_path=record_path)
            if resume:
                with closing(manager.store):
                    manager.resume_saved_game()
            events = _play_script(manager.session, source)
        # Options that no board can meet fail at the first dig, but the file may have had no dig.
        manager.session.origin.check_dealable()
    return PlayedFile(manager, events)


def _play_script(session: Session, source: Source) -> EventsByLine:
    script = read_script(source, session.position.grid)
    return {line: _play_line(session, move, source, line) for line, move in script}


def _play_record(
    session: Session, record: Record, line_numbers: list[int], source: Source
) -> EventsByLine:
    events = {}
    for line, (move, seconds) in zip(line_numbers, record.log, strict=True):
        session.clock.set(seconds)
        events[line] = _play_line(session, move, source, line)
    session.end_as(record)  # the record also holds what no move sets, such as the final time
    return events


def _play_line(session: Session, move: Move, source: Source, line: int) -> Event:
    allow_cancel()  # lets a long file show progress, or be interrupted
    try:
        event = session.play(move)
    except InputError as error:
        raise source.error(line, error.for_command_line()) from None
    # Every event is kept, so drop its list of dug cells: a large dig that is undone and redone
    # many times would fill the memory.
    return event._replace(dug=()) if event.dug else event


def _check_options_fit_record(options: Namespace, asked: Origin, record: Record) -> None:
    """Raise if the options ask for another game than the one in the record."""
    because = "the file of moves is a record, with a board of its own"
    refuse_if_given(options, ("resume", "daily", *DEAL_OPTIONS), because)
    if options.rules not in (None, record.origin.setup.rules):
        raise InputError(f"{because}, played by other rules than --rules {options.rules}")
    if asked.board and asked.board.layout != record.origin.dealt_board().layout:
        raise InputError(f"{because}, and --board gives another")
