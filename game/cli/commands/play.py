"""The command that runs when none is named: it chooses a way of playing from `cli/modes`."""

from argparse import ArgumentParser, Namespace

from game.cli.arguments import GAME_OPTIONS, add_game_arguments, refuse_if_given
from game.cli.modes import load_mode
from game.model.errors import InputError

USAGE = "[COMMAND] [options]"
EXAMPLES = """\
Dig up the treasures without stepping on a trap. No guess is ever needed.

examples:
  trapsweeper                          play, or go on; ? gives the rules
  trapsweeper --board lesson01         learn the logic, in ten short lessons
  trapsweeper --daily                  today's board, the same for everyone
  trapsweeper --rules hunt             find the treasure by logic too
  trapsweeper --rules survey           the same, with row and column totals
  trapsweeper --preset expert --logic hard
  trapsweeper --plain                  play in words, with a screen reader
  trapsweeper --board classic --moves classic.moves
  trapsweeper --seed 1 --plain --json  let a program play"""


def add_arguments(parser: ArgumentParser) -> None:
    add_game_arguments(parser)
    add = parser.add_argument_group("how to play it").add_argument
    add("--resume", action="store_true", help="continue the latest unfinished game")
    add("--plain", action="store_true", help="line mode, for screen readers and pipes")
    add("--quiet", action="store_true", help="line mode; print the board only on request")
    add("--moves", metavar="FILE", help="play a script or a record; - is standard input")
    add("--watch", action="store_true", help="with --moves: play it back on screen")
    add("--json", action="store_true", help="with --moves or --plain: print the state as JSON")
    add("--record", metavar="FILE", help="write the game to a file that --moves replays")


def run(options: Namespace) -> int:
    _refuse_contradictions(options)
    if options.record is not None:
        from game.storage.recorder import check_record_path

        check_record_path(options.record, options.board, options.moves)
    load_mode(options).play(options)
    return 0


def _refuse_contradictions(options: Namespace) -> None:
    if options.watch:
        refuse_if_given(options, ("json", "plain", "quiet"), "--watch plays back on screen")
        if options.moves is None:
            raise InputError("--watch needs --moves FILE: the script or record to play back")
    if options.moves is not None:
        refuse_if_given(options, ("plain", "quiet"), "--moves takes the moves from a file")
    elif options.json and not options.plain:
        raise InputError("--json needs --moves FILE or --plain")
    if options.json:
        refuse_if_given(options, ("quiet",), "--json prints the whole state")
    if options.resume:
        refuse_if_given(options, GAME_OPTIONS, "--resume continues a saved game")
