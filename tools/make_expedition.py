"""Search for the expedition's fifty hunts, and write them to boards/expedition/.

    python3 -m tools.make_expedition          all fifty
    python3 -m tools.make_expedition 7 31     only these

Each hunt is the best that a fixed number of annealing steps finds for its line of `PLANS`, so a run
gives the same boards again, for as long as the hints stay as they are. To replace a dull hunt,
give its line another seed.
"""

import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from game.engine.annealing import Rating, anneal, random_puzzle
from game.engine.dealing import SeededDraws
from game.engine.expedition import hunt_name
from game.model.setup import make_setup
from game.solver.grading.depth import Puzzle
from tools.expedition_plans import PLANS, Plan
from tools.expedition_rating import ExpeditionRater, as_board

FOLDER = Path(__file__).resolve().parents[1] / "boards" / "expedition"

_PATIENCE = 2000  # steps with no new best score, after which the search begins again


def find_hunt(plan: Plan) -> tuple[Puzzle, int]:
    """Return the best hunt for a plan, and its score.

    The search takes the plan's number of steps, and as many again each time that it has no hunt.
    """
    steps = _search_steps(plan)
    best: tuple[Puzzle, int] | None = None
    while best is None:
        for puzzle, rating in filter(None, islice(steps, plan.steps)):
            if rating.is_wanted and (best is None or rating.score > best[1]):
                best = (puzzle, rating.score)
    return best


def _search_steps(plan: Plan) -> Iterator[tuple[Puzzle, Rating] | None]:
    setup = make_setup(size=plan.size, traps=plan.traps, treasures=plan.treasures, rules="hunt")
    draws = SeededDraws(plan.seed, "expedition")
    rater = ExpeditionRater(plan)
    start = setup.grid.index(plan.start)
    return anneal(lambda: random_puzzle(setup, draws, start), rater.rate, draws, _PATIENCE)


def main(arguments: list[str]) -> None:
    numbers = [int(argument) for argument in arguments] or range(1, len(PLANS) + 1)
    FOLDER.mkdir(exist_ok=True)
    for number in numbers:
        plan = PLANS[number - 1]
        puzzle, score = find_hunt(plan)
        path = FOLDER / f"{hunt_name(number)}.txt"
        text = f"# Expedition {number}: {plan.title}\n{as_board(puzzle)}"
        path.write_text(text, encoding="utf-8", newline="\n")
        print(f"{path.name}: score {score}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
