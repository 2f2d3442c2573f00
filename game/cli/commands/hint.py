"""The `hint` command: print the odds and the best move on a board, after any moves."""

import json
from argparse import ArgumentParser, Namespace

from game.cli.arguments import add_game_arguments, add_json_argument, asked_origin, warn
from game.cli.modes.script import play_moves
from game.controller.interrupts import report_if_slow
from game.engine.session import Session
from game.formats.any_board import TRY_ANALYSE
from game.formats.json_data import advice_data
from game.view.reports import odds_table

USAGE = "[--board FILE] [--moves FILE] [--json] [options]"
EXAMPLES = """\
examples:
  trapsweeper hint --board lesson05
  echo 'dig 4 4' | trapsweeper hint --seed 1 --moves - --json"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--moves", metavar="FILE", help="a script or record to play first")
    add_json_argument(parser)
    add_game_arguments(parser)


def run(options: Namespace) -> int:
    with report_if_slow():
        if options.moves is None:
            session = Session(asked_origin(options))
            session.origin.check_dealable()
        else:
            session = play_moves(options).manager.session
        position = session.position
        odds = session.odds()
        hint = None if position.is_over else session.hint()
    if not position.opened and not position.is_over:
        warn(f"Nothing is open yet: hint reads a board as its hidden layout ({TRY_ANALYSE}).")

    if options.json:
        print(json.dumps(advice_data(position, odds, hint)))
        return 0
    print(odds_table(position, odds))
    if hint:
        print(hint.text)
        print(f"Next move: {hint.move}")
    else:
        print("The game is over.")
    return 0
