"""Playing: on screen, at a line prompt, or from a file of moves."""

from __future__ import annotations

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from functools import partial

from game.cli.arguments import GAME_OPTIONS, add_game_arguments, asked_origin, given, refuse
from game.cli.live import close, play_live, show_screens, typed_lines
from game.cli.record_path import check_record_path
from game.cli.scripted import play_moves
from game.controller.bot import run_bot
from game.controller.commentary import daily_result
from game.controller.game_manager import GameManager
from game.controller.interrupts import StopOnSignals
from game.controller.lines.game import LineGame
from game.controller.preferences import Preferences, Setting
from game.controller.screens.play import PlayScreen
from game.controller.screens.replay import ReplayScreen
from game.controller.waiting import report_if_slow
from game.engine.origin import today
from game.engine.session import Session
from game.formats.json_data import event_data, state_data
from game.formats.source import Source
from game.model.errors import InputError
from game.view.terminal import why_unusable
from game.view.text import summary

USAGE = "[COMMAND] [options]"
EXAMPLES = """\
Dig up the treasures without stepping on a trap. No guess is ever needed.

examples:
  trapsweeper                          play; press ? there for the rules
  trapsweeper --board lesson01         learn the logic, in ten short lessons
  trapsweeper --daily                  today's board, the same for everyone
  trapsweeper --rules hunt             find the treasure by logic too
  trapsweeper --preset expert --logic hard
  trapsweeper --resume                 go on with your last game
  trapsweeper --plain                  play in words, with a screen reader
  trapsweeper --board classic --moves classic.moves
  trapsweeper --seed 1 --plain --json  let a program play"""


def add_arguments(parser: ArgumentParser) -> None:
    add_game_arguments(parser)
    add = parser.add_argument_group("how to play it").add_argument
    add("--resume", action="store_true", help="continue the latest unfinished game")
    add("--plain", action="store_true", help="line mode, for screen readers and pipes")
    add("--quiet", action="store_true", help="line mode, with no board printed unasked")
    add("--moves", metavar="FILE", help="play a script or a record; - is standard input")
    add("--watch", action="store_true", help="with --moves: play it back on screen")
    add("--json", action="store_true", help="with --moves or --plain: print the state as JSON")
    add("--record", metavar="FILE", help="write the game to a file that --moves replays")


def run(options: Namespace) -> int:
    _check(options)
    if options.moves is not None:
        _play_script(options)
        return 0
    with report_if_slow():
        manager = _manager(options)
    if options.json:
        with StopOnSignals():
            try:
                run_bot(manager, typed_lines())
            finally:
                close(manager)
        return 0
    bare = not given(options, "resume", *GAME_OPTIONS)

    def dialogue(lines: Source, quiet: bool, preferences: Preferences) -> LineGame:
        ask_first = preferences.is_on(Setting.ASK_FIRST)
        return LineGame(manager, lines, quiet=quiet, ask_first=ask_first, bare_start=bare)

    on_screen = play_live(options, manager, partial(PlayScreen, bare_start=bare), dialogue)
    if on_screen and manager.session.changes:
        print(_last_screen(manager.session))
    if on_screen:
        for daily in manager.dailies.values():
            print("", *daily_result(manager, daily), sep="\n")
    if manager.can_be_resumed:
        print("Saved. Start with --resume to go on.")
    return 0


def _check(options: Namespace) -> None:
    if options.watch:
        refuse(options, ("json", "plain", "quiet"), "--watch plays back on screen")
        if options.moves is None:
            raise InputError("--watch needs --moves FILE: the script or record to play back")
    if options.moves is not None:
        refuse(options, ("plain", "quiet"), "--moves takes the moves from a file")
    elif options.json and not options.plain:
        raise InputError("--json needs --moves FILE or --plain")
    if options.json:
        refuse(options, ("quiet",), "--json prints the whole state")
    if options.resume:
        refuse(options, GAME_OPTIONS, "--resume continues a saved game")
    if options.record is not None:
        check_record_path(options.record, options.board, options.moves)


def _manager(options: Namespace) -> GameManager:
    origin = asked_origin(options)
    origin.check_dealable()
    stored = not options.json
    manager = GameManager(origin, autosave=stored, record_path=options.record)
    with closing(manager.store):  # in case this fails; it opens again when it is needed
        if options.resume:
            manager.resume_saved_game()
        elif stored and options.daily == today():
            manager.start_daily(origin.setup.rules)
    return manager


def _last_screen(session: Session) -> str:
    """What stays in the scrollback. A board that would wrap is left out."""
    return summary(session, width=os.get_terminal_size().columns)


def _play_script(options: Namespace) -> None:
    with report_if_slow():
        manager, outcomes = play_moves(options, resume=options.resume, record_path=options.record)
    close(manager)
    session = manager.session
    if options.watch:
        if not (reason := why_unusable()):
            watch = partial(ReplayScreen, record=session.record(), watching=True)
            with StopOnSignals():
                show_screens(options, manager, Preferences(), watch)
            print(_last_screen(session))
            return
        print(f"Printing the moves, not playing them back, because {reason}.", file=sys.stderr)
    if options.json:
        print(json.dumps(state_data(session, [event_data(*outcome) for outcome in outcomes])))
    else:
        sys.stdout.writelines(f"{event.move}: {event.message}\n" for _, event in outcomes)
        print(summary(session))
