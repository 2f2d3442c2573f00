"""Playing the file given as --moves."""

from __future__ import annotations

import json
import sys

from game.cli.options import DEAL_OPTIONS, Options
from game.controller.keeper import Keeper
from game.engine.session import Event, Session
from game.formats.json_data import event_data, state_data
from game.formats.record import Record, is_record, read_record
from game.formats.script import MAX_BYTES, read_script
from game.formats.source import Source
from game.model.board import Board
from game.model.errors import InputError
from game.storage.catalog import SCRIPT, find_file
from game.view.text import summary

Outcome = tuple[int, Event]  # a move's line in the file, and what came of it


def play_moves(options: Options) -> tuple[Keeper, list[Outcome]]:
    """Read the whole file, and only then play it. Nothing is printed or written."""
    assert options.moves is not None
    record = None
    with Source.open_or_stdin(find_file(options.moves, SCRIPT)) as source:
        origin = options.origin()  # before the file is waited for, in case an option is wrong
        source.set_limit(MAX_BYTES, "a moves file")
        if is_record(source):
            record = read_record(source)
            _check_record_stands_alone(options, record, origin.board)
        keeper = Keeper(
            record.origin if record else origin, autosave=False, record_path=options.record
        )
        if options.resume:
            keeper.resume_saved_game()
        script = record.moves if record else read_script(source, keeper.session.position.grid)

    session = keeper.session
    session.pause(True)  # a script takes no time, so its record is the same on every run
    outcomes = []
    for scripted in script:
        if scripted.seconds is not None:
            session.clock.set(scripted.seconds)
        try:
            event = session.play(scripted.move)
        except InputError as error:
            raise source.error(scripted.line, str(error)) from None
        # Without the cells dug, which undo and redo could otherwise pile up without end.
        outcomes.append((scripted.line, Event(event.move, event.result, event.message)))
    if record:
        record.finish(session)
    session.origin.check_dealable()
    return keeper, outcomes


def _check_record_stands_alone(options: Options, record: Record, board: Board | None) -> None:
    because = "the --moves file is a record, with a board of its own"
    options.refuse(("resume", "daily", *DEAL_OPTIONS), because)
    if board and board.layout != record.origin.copy().deal_from().layout:
        raise InputError(f"{because}, and --board gives another")


def print_outcome(session: Session, outcomes: list[Outcome], *, as_json: bool) -> None:
    if as_json:
        print(json.dumps(state_data(session, [event_data(*outcome) for outcome in outcomes])))
    else:
        sys.stdout.write("".join(f"{event.move}: {event.message}\n" for _, event in outcomes))
        print(summary(session))
