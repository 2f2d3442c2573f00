"""Fair deals and exact odds beside ms-toollib, call by call; then hints and graded deals.

python3 -m tests.benchmarks.solver [POSITIONS]
"""

import sys
from itertools import islice

import ms_toollib

from game.engine.deal import deal
from game.model.position import COVERED
from game.model.setup import GRADES, PRESETS, make_setup
from game.solver.odds import find_odds
from tests.benchmarks.common import (
    hint_times,
    median_and_p99,
    played,
    print_machine,
    print_table,
    timed,
)

TOLERANCE = 1e-9
DEALS = 2000


def side_by_side(name, ours, theirs):
    (median, p99), (their_median, their_p99) = median_and_p99(ours), median_and_p99(theirs)
    ratios = f"{median / their_median:.2f} / {p99 / their_p99:.2f}"
    return [name, f"{median:.3f} / {p99:.3f}", f"{their_median:.3f} / {their_p99:.3f}", ratios]


def compare_deals(preset):
    setup = make_setup(preset, deal="fair")
    grid, ours, theirs = setup.grid, [], []
    for seed in range(-1, DEALS):
        ours.append(timed(deal, setup, seed, grid.centre)[1])
        theirs.append(
            timed(ms_toollib.laymine_solvable, grid.rows, grid.cols, setup.traps, *grid.centre)[1]
        )
    return side_by_side(f"fair deal, {preset}", ours[1:], theirs[1:])  # the first loads code


def compare_odds(preset, positions, errors):
    ours, theirs = [], []
    for session in islice(played(make_setup(preset, treasures=0, deal="safe")), positions + 1):
        position, grid = session.position, session.position.grid
        rows = ([position.cells[index] for index in grid.row(row)] for row in range(grid.rows))
        view = [[10 if state == COVERED else state for state in row] for row in rows]
        odds, our_time = timed(find_odds, position)
        (chances, _), their_time = timed(ms_toollib.cal_probability_onboard, view, position.traps)
        ours.append(our_time)
        theirs.append(their_time)
        assert odds.exact
        cells = ((grid.cell(index), weight / odds.total) for index, weight in odds.weights.items())
        errors.append(max(abs(chances[row][col] - chance) for (row, col), chance in cells))
    return side_by_side(f"exact odds, {preset}", ours[1:], theirs[1:])


def deal_times(setup):
    starts = [setup.grid.centre, (0, 0)]
    return [timed(deal, setup, seed, starts[seed % 2])[1] for seed in range(DEALS // 2)]


def main(positions=10_000):
    print_machine()
    errors = []
    rows = [compare_deals(preset) for preset in PRESETS]
    rows += [compare_odds(preset, positions, errors) for preset in PRESETS]
    print_table(["median / p99", "ours, ms", "ms-toollib, ms", "ratio"], rows)
    print(f"Largest difference in odds over {len(errors):,} positions: {max(errors):.1e}\n")

    def row(name, times_for):
        return [
            name,
            *("{:.2f} / {:.1f}".format(*median_and_p99(times_for(each))) for each in PRESETS),
        ]

    rows = [
        row(
            "hint, safe deal",
            lambda preset: list(
                islice(hint_times(make_setup(preset, deal="safe")), positions // 2)
            ),
        ),
        row(
            "hint, `--logic hard`",
            lambda preset: list(
                islice(hint_times(make_setup(preset, logic="hard")), positions // 2)
            ),
        ),
        *(
            row(
                f"deal, `--logic {logic}`",
                lambda preset, logic=logic: deal_times(make_setup(preset, logic=logic)),
            )
            for logic in GRADES
        ),
    ]
    print_table(["median / p99, ms", *PRESETS], rows)
    return max(errors) > TOLERANCE


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
