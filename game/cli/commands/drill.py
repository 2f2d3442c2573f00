"""The `drill` command."""

import json
from argparse import ArgumentParser, Namespace
from functools import partial

from game.cli.arguments import add_json_argument, positive_number, refuse, whole_number
from game.cli.live import play_live
from game.controller.game_manager import GameManager
from game.controller.lines.drill import LineDrill
from game.controller.screens.drill import DrillScreen
from game.controller.waiting import report_if_slow
from game.engine.drill import DrillRun, deal_drill
from game.engine.origin import fresh_origin, new_seed
from game.formats.json_data import drill_data
from game.model.errors import InputError
from game.model.setup import choose, make_setup
from game.solver.proof.patterns import Pattern

USAGE = "[PATTERN] [--seed N] [--plain | --json [--count N]]"
EXAMPLES = f"""\
patterns: {", ".join(Pattern)}

examples:
  trapsweeper drill                    practise your weakest pattern
  trapsweeper drill 1-2-1
  trapsweeper drill chain --seed 1 --json --count 20"""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("pattern", nargs="?", type=str.lower, metavar="PATTERN", help="by default, your weakest")
    add("--seed", type=whole_number, metavar="N", help="drill i uses seed + i")
    add("--plain", action="store_true", help="line mode, for screen readers and pipes")
    add("--quiet", action="store_true", help="line mode, with no board printed unasked")
    add_json_argument(parser)
    add("--count", type=positive_number, metavar="N", help="with --json: how many to print")


def run(options: Namespace) -> int:
    pattern = choose("pattern", options.pattern, tuple(Pattern))
    seed = new_seed() if options.seed is None else options.seed
    manager = GameManager(fresh_origin(make_setup()), autosave=not options.json)
    if options.count and not options.json:
        raise InputError("--count needs --json: played drills go on until you stop")
    with report_if_slow():
        pattern = pattern or manager.store.weakest_pattern()
    if options.json:
        refuse(options, ("plain", "quiet"), "--json prints the drills")
        manager.close()
        for number in range(options.count or 1):
            print(json.dumps(drill_data(deal_drill(pattern, seed + number))))
        return 0
    drills = DrillRun(pattern, seed)
    play_live(
        options,
        manager,
        partial(DrillScreen, run=drills),
        lambda lines, quiet, _: LineDrill(manager, lines, quiet=quiet, run=drills),
    )
    return 0
