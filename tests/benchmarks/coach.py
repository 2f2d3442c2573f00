"""Hunts and drills: how long they take to deal and to hint, and where the treasure lies.

python3 -m tests.benchmarks.coach [DEALS]
"""

import sys
from itertools import islice

from game.engine.deal import deal
from game.engine.drill import deal_drill
from game.model.board import IS_TRAP, IS_TREASURE
from game.model.setup import GRADES, PRESETS, make_setup
from game.solver.grading.cellsets import cell_sets
from game.solver.proof.patterns import Pattern
from tests.benchmarks.common import hint_times, median_and_p99, print_machine, print_table, timed


def shown(times):
    return "{:.1f} / {:.0f}".format(*median_and_p99(times))


def tell(boards):
    """How much likelier treasure is in a safe cell beside the opening than in any covered safe
    cell, and how many treasures lie there."""
    beside = there = covered = treasures = 0
    for board in boards:
        sets = cell_sets(board.grid)
        traps, gold = (sets.from_flags(board.contents.translate(t)) for t in (IS_TRAP, IS_TREASURE))
        opening = sets.spread(1 << board.grid.index(board.start), ~sets.grow(traps))
        safe = sets.everything & ~traps & ~opening
        ring = safe & sets.grow(opening)
        beside, there = beside + ring.bit_count(), there + (ring & gold).bit_count()
        covered, treasures = covered + safe.bit_count(), treasures + board.treasures
    return f"{there / beside / (treasures / covered):.2f} ({there / len(boards):.1f})"


def main(deals=300):
    print_machine()
    times, tells = [], []
    for logic in (None, *GRADES):
        name = f"`--logic {logic}`" if logic else "default"
        times.append([f"deal, {name}"])
        tells.append([name])
        for preset in PRESETS:
            setup = make_setup(preset, deal="fair", logic=logic, rules="hunt")
            starts = [setup.grid.centre, (0, 0)]
            count = deals // 10 if logic == "hard" and preset != "classic" else deals
            runs = [timed(deal, setup, seed, starts[seed % 2]) for seed in range(count)]
            times[-1].append(shown([milliseconds for _, milliseconds in runs]))
            tells[-1].append(tell([dealt.board for dealt, _ in runs]))
    hints = (hint_times(make_setup(preset, rules="hunt")) for preset in PRESETS)
    times.append(["hint, default", *(shown(list(islice(each, 3 * deals))) for each in hints)])
    print_table(["a hunt: median / p99, ms", *PRESETS], times)
    print_table(["tell (treasures beside the opening)", *PRESETS], tells)
    drills = ([timed(deal_drill, pattern, seed)[1] for seed in range(deals)] for pattern in Pattern)
    print_table(["a drill", *Pattern], [["median / p99, ms", *map(shown, drills)]])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
