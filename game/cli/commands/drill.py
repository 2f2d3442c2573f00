"""The `drill` command: play drills, or print them as JSON."""

import json
from argparse import ArgumentParser, Namespace

from game.cli.arguments import add_json_argument, positive_number, refuse_if_given, whole_number
from game.cli.modes import load_mode
from game.controller.game_manager import GameManager
from game.controller.interrupts import report_if_slow
from game.engine.drill import DrillRun, deal_drill
from game.engine.origin import fresh_origin, new_seed
from game.formats.json_data import drill_data
from game.model.errors import InputError
from game.model.setup import make_setup, parse_choice
from game.solver.proof.patterns import Pattern

USAGE = "[PATTERN] [options]"
EXAMPLES = f"""\
patterns: {", ".join(Pattern)}

examples:
  trapsweeper drill                    practise your weakest pattern
  trapsweeper drill 1-2-1
  trapsweeper drill chain --seed 1 --json --count 20"""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("pattern", nargs="?", type=str.lower, metavar="PATTERN", help="by default, your weakest")
    add("--seed", type=whole_number, metavar="N", help="the first drill's seed; each next adds 1")
    add("--plain", action="store_true", help="line mode, for screen readers and pipes")
    add("--quiet", action="store_true", help="line mode; print the board only on request")
    add_json_argument(parser)
    add("--count", type=positive_number, metavar="N", help="with --json: how many to print")


def run(options: Namespace) -> int:
    pattern = parse_choice("pattern", options.pattern, tuple(Pattern))
    if options.json:
        refuse_if_given(options, ("plain", "quiet"), because="--json prints the drills")
    elif options.count:
        raise InputError("--count needs --json: played drills go on until you stop")
    seed = new_seed() if options.seed is None else options.seed

    # Drills need only the manager's store, so its game is never played.
    manager = GameManager(fresh_origin(make_setup()), autosave=not options.json)
    if pattern is None:
        with report_if_slow():
            pattern = manager.store.weakest_pattern()

    if options.json:
        manager.close()
        for offset in range(options.count or 1):
            print(json.dumps(drill_data(deal_drill(pattern, seed + offset))))
    else:
        load_mode(options).drill(options, manager, DrillRun(pattern, seed))
    return 0
