"""How the time to review a won hunt grows with the board. Times are CPU time.

python3 -m tests.benchmarks.review
"""

import sys
import time

from game.engine.origin import fresh_origin
from game.engine.review import review
from game.engine.session import Session
from game.model.move import Action, Move
from game.model.setup import make_setup
from game.solver.odds import find_odds
from tests.benchmarks.common import print_machine, print_table

SIDES = (32, 101)  # the second has ten times the cells
SEEDS = range(3)
MOST_RATIO = 15


def won_hunt(side, seed):
    setup = make_setup(size=(side, side), rules="hunt")
    session = Session(fresh_origin(setup, seed))
    session.play(Move(Action.DIG, setup.grid.centre))
    while not session.position.is_over:
        for index in find_odds(session.position).treasures():
            session.play(Move(Action.DIG, setup.grid.cell(index)))
    return session.record()


def review_seconds(record):
    began = time.process_time()
    list(review(record, explain=False))
    return time.process_time() - began


def main():
    print_machine()
    small, large = (
        sum(review_seconds(won_hunt(side, seed)) for seed in SEEDS) / len(SEEDS) for side in SIDES
    )
    header = ["mean seconds", *(f"{side}x{side}" for side in SIDES), "ratio"]
    print_table(header, [["review", f"{small:.3f}", f"{large:.3f}", f"{large / small:.1f}"]])
    return large / small > MOST_RATIO


if __name__ == "__main__":
    sys.exit(main())
