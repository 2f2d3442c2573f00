"""The `hint` command."""

import json
import sys
from argparse import ArgumentParser, Namespace

from game.cli.arguments import (
    add_game_arguments,
    add_json_argument,
    asked_origin,
)
from game.cli.scripted import play_moves
from game.controller.waiting import report_if_slow
from game.engine.session import Session
from game.formats.board.detect import TRY_ANALYSE
from game.formats.json_data import advice_data
from game.view.reports import odds_table

USAGE = "[--board FILE] [--moves FILE] [--json] [options]"
EXAMPLES = """\
examples:
  trapsweeper hint --board lesson05
  echo 'dig 4 4' | trapsweeper hint --seed 1 --moves - --json"""

_NOTHING_OPEN = f"Nothing is open yet: hint reads a board as its hidden layout ({TRY_ANALYSE})."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--moves", metavar="FILE", help="a script or record that leads to the position"
    )
    add_json_argument(parser)
    add_game_arguments(parser)


def run(options: Namespace) -> int:
    with report_if_slow():
        if options.moves is None:
            session = Session(asked_origin(options))
            session.origin.check_dealable()
        else:
            session = play_moves(options)[0].session
        position, odds = session.position, session.odds()
        hint = None if position.is_over else session.hint()
    if not position.opened and not position.is_over:
        print(_NOTHING_OPEN, file=sys.stderr)
    if options.json:
        print(json.dumps(advice_data(position, odds, hint)))
    else:
        print(odds_table(position, odds))
        print(f"{hint.text}\nNext move: {hint.move}" if hint else "The game is over.")
    return 0
