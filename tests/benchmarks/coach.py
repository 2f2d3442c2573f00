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


def median_and_p99_text(milliseconds):
    return "{:.1f} / {:.0f}".format(*median_and_p99(milliseconds))


def tell_text(boards):
    """Return the tell of these boards, and the mean number of treasures beside the first opening.

    The tell is how many times likelier treasure is in a safe cell beside the first opening than
    in the average covered safe cell.
    """
    cells_beside = 0
    treasures_beside = 0
    cells_covered = 0
    for board in boards:
        sets = cell_sets(board.grid)
        traps = sets.from_flags(board.contents.translate(IS_TRAP))
        treasures = sets.from_flags(board.contents.translate(IS_TREASURE))
        opening = sets.cascade(1 << board.grid.index(board.start), sets.zeros(traps))
        covered_safe = sets.everything & ~traps & ~opening
        beside = covered_safe & sets.grow(opening)
        cells_beside += beside.bit_count()
        treasures_beside += (beside & treasures).bit_count()
        cells_covered += covered_safe.bit_count()
    chance_beside = treasures_beside / cells_beside
    chance_anywhere = sum(board.treasures for board in boards) / cells_covered
    return f"{chance_beside / chance_anywhere:.2f} ({treasures_beside / len(boards):.1f})"


def deal_hunts(preset, logic, count):
    """Return fair hunts, begun in turn at the centre and a corner, and each one's milliseconds."""
    setup = make_setup(preset, deal="fair", logic=logic, rules="hunt")
    starts = [setup.grid.centre, (0, 0)]
    results = [timed(deal, setup, seed, starts[seed % 2]) for seed in range(count)]
    return [dealt.board for dealt, _ in results], [milliseconds for _, milliseconds in results]


def measure_hunts(deals):
    time_rows = []
    tell_rows = []
    for logic in (None, *GRADES):
        name = f"`--logic {logic}`" if logic else "default"
        time_row = [f"deal, {name}"]
        tell_row = [name]
        for preset in PRESETS:
            is_slow = logic == "hard" and preset != "classic"
            boards, milliseconds = deal_hunts(preset, logic, deals // 10 if is_slow else deals)
            time_row.append(median_and_p99_text(milliseconds))
            tell_row.append(tell_text(boards))
        time_rows.append(time_row)
        tell_rows.append(tell_row)

    hint_row = ["hint, default"]
    for preset in PRESETS:
        milliseconds = islice(hint_times(make_setup(preset, rules="hunt")), 3 * deals)
        hint_row.append(median_and_p99_text(list(milliseconds)))
    print_table(["a hunt: median / p99, ms", *PRESETS], [*time_rows, hint_row])
    print_table(["tell (treasures beside the opening)", *PRESETS], tell_rows)


def measure_drills(deals):
    row = ["median / p99, ms"]
    for pattern in Pattern:
        milliseconds = [timed(deal_drill, pattern, seed)[1] for seed in range(deals)]
        row.append(median_and_p99_text(milliseconds))
    print_table(["a drill", *Pattern], [row])


def main(deals=300):
    print_machine()
    measure_hunts(deals)
    measure_drills(deals)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
