"""How long hints are, and how often one gives no reason that a player can check.

    python3 -m tests.benchmarks.hints [GAMES]

Fair classic-size games, half from a corner, are played by following the hints. Nothing is marked,
so each hint argues every trap that it needs. Times are CPU time, and include the odds.
"""

import sys
import time
from typing import NamedTuple

import game
from game.model.setup import Rules
from game.solver.proof.explain import NO_REASON
from tests.benchmarks.common import median_and_p99, print_machine, print_table

STEP_RANGES = {
    "1-2": range(1, 3),
    "3-5": range(3, 6),
    "6-10": range(6, 11),
    "11-20": range(11, 21),
    "over 20": range(21, sys.maxsize),
}


class MeasuredHint(NamedTuple):
    steps: int
    lacks_reason: bool
    milliseconds: float


def measure_game(rules, logic, seed):
    start = (0, 0) if seed % 2 else (4, 4)
    played = game.Game(game.deal_board(rules=rules, logic=logic, seed=seed, start=start))
    while played.status == "playing":
        began = time.process_time()
        hint = played.hint()
        milliseconds = 1000 * (time.process_time() - began)
        yield MeasuredHint(len(hint["steps"]), NO_REASON in hint["text"], milliseconds)
        played.play(hint["move"])


def table_row(rules, logic, games):
    hints = [hint for seed in range(games) for hint in measure_game(rules, logic, seed)]
    steps = [hint.steps for hint in hints]
    times = [hint.milliseconds for hint in hints]
    shares = [sum(count in span for count in steps) / len(steps) for span in STEP_RANGES.values()]
    return [
        f"{rules}, {logic}",
        len(hints),
        sum(hint.lacks_reason for hint in hints),
        *(f"{share:.1%}" for share in shares),
        max(steps),
        "{:.1f} / {:.0f} / {:.0f}".format(*median_and_p99(times), max(times)),
    ]


def main(games=300):
    print_machine()
    header = ["games", "hints", "with no reason", *(f"{name} steps" for name in STEP_RANGES)]
    header += ["most steps", "ms: median / p99 / most"]
    rows = [
        table_row(rules, logic, games) for rules in Rules for logic in ("easy", "medium", "hard")
    ]
    print_table(header, rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
