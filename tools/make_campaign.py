"""Search for a campaign's boards, and write them to its folder in boards/.

    python3 -m tools.make_campaign voyage          all of them
    python3 -m tools.make_campaign voyage 7 21     only these

Each board is the best that a fixed number of annealing steps finds for its plan, so a run gives the
same boards again, for as long as their rating stays as it is. To replace a dull board, give its
plan another seed. A released board must not be replaced, since players' stars are kept by its name.
"""

import sys
from functools import partial
from itertools import islice
from pathlib import Path

from game.engine.campaigns import CAMPAIGNS, Stage
from game.engine.deal import SeededDraws, some_lines
from game.engine.deal_deep import anneal, random_puzzle
from game.model.setup import make_setup
from game.solver.grading.depth import Puzzle
from tools.expedition_rating import as_board, rate_hunt
from tools.plans import PLANS, Plan
from tools.voyage_rating import rate_survey

_BOARDS = Path(__file__).resolve().parents[1] / "boards"
# Each campaign's rater, and its search's patience and heats.
_SEARCHES = {
    "expedition": (rate_hunt, 2000, (1,)),
    "voyage": (rate_survey, 15_000, (5, 4, 3, 2, 1)),
}


def find_puzzle(stage: Stage, plan: Plan) -> tuple[Puzzle, int]:
    """Return the best find and its score. While there is none, take the plan's steps again."""
    campaign = stage.campaign
    setup = make_setup(size=plan.size, traps=plan.traps, treasures=plan.treasures)
    draws = SeededDraws(plan.seed, campaign.name)

    def first_layout() -> Puzzle:
        puzzle = random_puzzle(setup, draws, setup.grid.index(plan.start))
        if campaign.rules.has_lines:
            return puzzle._replace(lines=some_lines(setup.grid, draws))
        return puzzle

    rate, patience, heats = _SEARCHES[campaign.name]
    steps = anneal(first_layout, partial(rate, plan), draws, patience, heats)
    best: tuple[Puzzle, int] | None = None
    while best is None:
        for puzzle, rating in filter(None, islice(steps, plan.steps)):
            if rating.is_wanted and (best is None or rating.score > best[1]):
                best = (puzzle, rating.score)
    return best


def main(name: str, *numbers: str) -> None:
    campaign = next(campaign for campaign in CAMPAIGNS if campaign.name == name)
    for stage in [Stage(campaign, int(number)) for number in numbers] or campaign.stages:
        plan = PLANS[name][stage.number - 1]
        puzzle, score = find_puzzle(stage, plan)
        board = as_board(puzzle, campaign.rules)
        text = f"# {name.capitalize()} {stage.number}: {plan.title}\n{board}"
        (_BOARDS / name / f"{stage.name}.txt").write_text(text, encoding="utf-8", newline="\n")
        print(f"{stage.name}: score {score}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
