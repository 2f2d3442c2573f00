"""Playing the file given as --moves."""

from argparse import Namespace
from contextlib import closing

from game.cli.arguments import DEAL_OPTIONS, asked_origin, refuse
from game.controller.game_manager import GameManager
from game.engine.event import Event
from game.engine.record import Record
from game.formats.record import is_record, read_numbered_record
from game.formats.script import MAX_SCRIPT_BYTES, read_script
from game.formats.source import Source
from game.model.board import Board
from game.model.errors import InputError
from game.model.progress import checkpoint
from game.storage.catalog import SCRIPT, find_file

PlayedLine = tuple[int, Event]  # a move's line in the file, and what came of it


def play_moves(
    options: Namespace, *, resume: bool = False, record_path: str | None = None
) -> tuple[GameManager, list[PlayedLine]]:
    """Read the whole file, and only then play it. Nothing is printed or written."""
    record = None
    with Source.open_or_stdin(find_file(options.moves, SCRIPT)) as source:
        origin = asked_origin(options)  # before the file is waited for, in case an option is wrong
        source.set_limit(MAX_SCRIPT_BYTES, "a moves file")
        if is_record(source):
            record, lines = read_numbered_record(source)
            _check_record_stands_alone(options, record, origin.board)
        manager = GameManager(
            record.origin if record else origin, autosave=False, record_path=record_path
        )
        if resume:
            with closing(manager.store):
                manager.resume_saved_game()
        session = manager.session  # left paused: a script's record is the same on every run
        if record:
            script = [(line, *logged) for line, logged in zip(lines, record.log, strict=True)]
        else:
            moves = read_script(source, session.position.grid)
            script = [(line, move, session.clock.seconds) for line, move in moves]

    outcomes = []
    for line, move, seconds in script:
        checkpoint()
        session.clock.set(seconds)
        try:
            event = session.play(move)
        except InputError as error:
            raise source.error(line, str(error)) from None
        # Without the cells dug, which undo and redo could otherwise pile up without end.
        outcomes.append((line, Event(event.move, event.result, event.message)))
    if record:
        session.end_as(record)
    session.origin.check_dealable()
    return manager, outcomes


def _check_record_stands_alone(options: Namespace, record: Record, board: Board | None) -> None:
    because = "the file of moves is a record, with a board of its own"
    refuse(options, ("resume", "daily", *DEAL_OPTIONS), because)
    if options.rules not in (None, record.origin.setup.rules):
        raise InputError(f"{because}, played by other rules than --rules {options.rules}")
    if board and board.layout != record.origin.dealt_board().layout:
        raise InputError(f"{because}, and --board gives another")
