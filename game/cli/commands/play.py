"""Playing: on screen, at a line prompt, or from a file of moves."""

from __future__ import annotations

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from shutil import get_terminal_size

from game.cli.arguments import GAME_OPTIONS, add_game_arguments, asked_origin, given, refuse
from game.cli.record_path import check_record_path
from game.cli.scripted import play_moves
from game.controller.bot import run_bot
from game.controller.commentary import daily_result
from game.controller.interrupts import StopOnSignals
from game.controller.keeper import Keeper
from game.controller.lines import LineGame
from game.controller.screens.base import Context, Screen
from game.controller.screens.commands import Keymap
from game.controller.screens.loop import run_screens
from game.controller.screens.play import PlayScreen
from game.controller.screens.replay import ReplayScreen
from game.controller.waiting import patiently
from game.engine.origin import today
from game.engine.session import Session
from game.formats.json_data import event_data, state_data
from game.formats.source import Source
from game.model.errors import InputError
from game.view.glyphs import ASCII, UNICODE
from game.view.terminal import why_unusable
from game.view.text import summary

USAGE = "[COMMAND] [options]"
EXAMPLES = """\
Dig up the treasures without stepping on a trap. No guess is ever needed.

examples:
  trapsweeper                          play; press ? there for the rules
  trapsweeper --board lesson01         learn the logic, in ten short lessons
  trapsweeper --daily                  today's board, the same for everyone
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
    add("--moves", metavar="FILE", help="play a script or a record; - is standard input")
    add("--watch", action="store_true", help="with --moves: play it back on screen")
    add("--json", action="store_true", help="with --moves or --plain: print the state as JSON")
    add("--record", metavar="FILE", help="write the game to a file that --moves replays")


def run(options: Namespace) -> int:
    _check(options)
    if options.moves is not None:
        _play_script(options)
        return 0
    with patiently():
        keeper = _keeper(options)
    with StopOnSignals():
        try:
            on_screen = _play_live(options, keeper)
        finally:
            _close(keeper)
        _take_leave(keeper, on_screen)
    return 0


def _check(options: Namespace) -> None:
    if options.watch:
        refuse(options, ("json", "plain"), "--watch plays back on screen")
        if options.moves is None:
            raise InputError("--watch needs --moves FILE: the script or record to play back")
    if options.moves is not None:
        refuse(options, ("plain",), "--moves takes the moves from a file")
    elif options.json and not options.plain:
        raise InputError("--json needs --moves FILE or --plain")
    if options.resume:
        refuse(options, GAME_OPTIONS, "--resume continues a saved game")
    if options.record is not None:
        check_record_path(options.record, options.board, options.moves)


def _keeper(options: Namespace) -> Keeper:
    origin = asked_origin(options)
    origin.check_dealable()
    stored = not options.json
    keeper = Keeper(origin, autosave=stored, record_path=options.record)
    if options.resume:
        keeper.resume_saved_game()
    elif stored and options.daily == today():
        keeper.start_daily(origin.setup.rules)
    return keeper


def _play_live(options: Namespace, keeper: Keeper) -> bool:
    """Returns whether the game was played on screen."""
    offer = not given(options, "resume", *GAME_OPTIONS)
    first = partial(PlayScreen, offer_saved_game=offer)
    if not options.plain and _run_on_screen(
        options, keeper, first, "Playing in line mode (--plain)"
    ):
        return True
    lines = Source.stdin()
    lines.lenient = True
    if options.json:
        run_bot(keeper, lines)
    else:
        LineGame(keeper, lines).run(offer_saved_game=offer)
    return False


def _run_on_screen(
    options: Namespace, keeper: Keeper, first: Callable[[Context], Screen], otherwise: str
) -> bool:
    """False, with the reason told, if there can be no full screen."""
    if reason := why_unusable():
        print(f"{otherwise}, because {reason}.", file=sys.stderr)
        return False
    from game.view.terminal.window import Window  # curses may be missing

    with Window(colour=not (options.no_color or os.environ.get("NO_COLOR"))) as terminal:
        glyphs = UNICODE if terminal.shows_unicode and not options.ascii else ASCII
        run_screens([first(Context(keeper, Keymap(), glyphs))], terminal)
    return True


def _take_leave(keeper: Keeper, on_screen: bool) -> None:
    session = keeper.session
    if on_screen and session.changes:
        print(_last_screen(session), *daily_result(keeper), sep="\n\n")
    if keeper.can_be_resumed:
        print("Saved. Start with --resume to go on.")


def _close(keeper: Keeper) -> None:
    try:
        with patiently():
            keeper.close()
    finally:
        for notice in keeper.take_notices():
            print(notice, file=sys.stderr)


def _last_screen(session: Session) -> str:
    """What stays in the scrollback. A board that would wrap is left out."""
    return summary(session, width=get_terminal_size().columns)


def _play_script(options: Namespace) -> None:
    with patiently():
        keeper, outcomes = play_moves(options, resume=options.resume, record_path=options.record)
    _close(keeper)
    session = keeper.session
    if options.watch:
        watch = partial(ReplayScreen, record=session.record(), running=True)
        with StopOnSignals():
            if _run_on_screen(options, keeper, watch, "Printing the moves, not playing them back"):
                print(_last_screen(session))
                return
    if options.json:
        print(json.dumps(state_data(session, [event_data(*outcome) for outcome in outcomes])))
    else:
        sys.stdout.writelines(f"{event.move}: {event.message}\n" for _, event in outcomes)
        print(summary(session))
