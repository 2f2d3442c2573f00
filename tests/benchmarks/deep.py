"""How long deep boards and surveys take to deal, and how they compare with the others.

python3 -m tests.benchmarks.deep [DEALS]
"""

import statistics
import sys

from game.engine.check import check_board
from game.engine.deal import deal
from game.model.setup import GRADES, Rules, make_setup
from game.solver.grading.depth import Puzzle
from tests.benchmarks.coach import tell_text
from tests.benchmarks.common import median_and_p99, print_machine, print_table, timed


def clumps_of(board):
    puzzle = Puzzle.of(board)
    return len(puzzle.sets.clumps(puzzle.treasures))


def measure(rules, logic, deals):
    """Deal classic-size boards, half of them from a corner, and return their row of the table."""
    setup = make_setup(deal="fair", logic=logic, rules=rules)
    starts = [setup.grid.centre, (0, 0)]
    results = [timed(deal, setup, seed, starts[seed % 2]) for seed in range(deals)]
    boards = [dealt.board for dealt, _ in results]
    median, p99 = median_and_p99([milliseconds for _, milliseconds in results])
    checks = [check_board(board) for board in boards]
    row = [
        f"{rules}, {logic or 'default'}",
        f"{median:.1f} / {p99:.1f}",
        f"{statistics.mean(check.snags for check in checks):.1f}",
        tell_text(boards),
        f"{statistics.mean(map(clumps_of, boards)):.1f}",
    ]
    if not rules.counts_treasure:
        return [*row, "", ""]
    need_traps = statistics.mean(check.needs_traps for check in checks)
    perfect = statistics.mean(check.perfect for check in checks)
    return [*row, f"{need_traps:.0%}", f"{perfect:.0%}"]


def main(deals=200):
    print_machine()
    header = ["boards", "deal, median / p99, ms", "mean snags", "tell", "clumps"]
    kinds = [(rules, logic) for rules in Rules for logic in (None, "deep")]
    kinds += [(Rules.SURVEY, grade) for grade in GRADES]
    rows = [measure(rules, logic, deals) for rules, logic in kinds]
    print_table([*header, "need the traps", "perfect"], rows)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
