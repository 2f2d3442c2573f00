"""The chance of a trap in every covered cell."""

from collections.abc import Sequence
from typing import NamedTuple

from game.model.position import Position
from game.solver.clues import Reading
from game.solver.counting.budget import Budget, OverBudget
from game.solver.counting.estimate import SCALE, estimate
from game.solver.counting.fronts import Rule
from game.solver.counting.tally import Tally

STEPS = 300_000


class Odds(NamedTuple):
    """Each covered cell's chance is its weight out of `total`."""

    weights: dict[int, int]
    total: int
    exact: bool  # if not they are estimates, but 0 and `total` still mean certain

    def safe(self) -> list[int]:
        return [cell for cell, weight in self.weights.items() if not weight]

    def traps(self) -> list[int]:
        return [cell for cell, weight in self.weights.items() if weight == self.total]


def find_odds(position: Position, steps: int = STEPS) -> Odds:
    reading = Reading(position)
    rules = list(dict.fromkeys(reading.rules().values()))
    odds = odds_from_rules(rules, reading.unknown, position.traps - len(reading.traps), steps)
    odds.weights.update(dict.fromkeys(reading.safe, 0))
    odds.weights.update(dict.fromkeys(reading.traps, odds.total))
    return odds


def odds_from_rules(
    rules: Sequence[Rule], cells: Sequence[int], traps: int, steps: int = STEPS
) -> Odds:
    try:
        tally = Tally(rules, len(cells), traps, Budget(steps))
    except OverBudget:
        return Odds(estimate(rules, cells, traps, steps), SCALE, exact=False)
    weights = dict.fromkeys(cells, tally.loose_weight)
    weights.update(tally.weights)
    return Odds(weights, tally.total, exact=True)


def open_question(position: Position, odds: Odds) -> tuple[list[Rule], list[int], int]:
    """The rules, cells and number of traps that remain once the certain cells are set aside."""
    cells = sorted(cell for cell, weight in odds.weights.items() if 0 < weight < odds.total)
    uncertain, traps = set(cells), set(odds.traps())
    rules: dict[Rule, None] = {}
    for need, around in Reading(position, rounds=0).rules().values():
        if rest := tuple([cell for cell in around if cell in uncertain]):
            rules[need - len(traps.intersection(around)), rest] = None
    return list(rules), cells, position.traps - len(traps)


def risk_of_any(position: Position, odds: Odds, cells: Sequence[int]) -> tuple[int, int]:
    """The chance that any of these cells is a trap, as a numerator and a denominator."""
    doubtful = [cell for cell in cells if odds.weights[cell]]
    if len(doubtful) <= 1 or any(odds.weights[cell] == odds.total for cell in doubtful):
        return max(odds.weights[cell] for cell in cells), odds.total
    rules, uncertain, traps = open_question(position, odds)
    safe = whole = 1
    for cell in doubtful:  # the chance that each is safe, given that those before it are
        odds = odds_from_rules(rules, uncertain, traps)
        safe *= odds.total - odds.weights[cell]
        whole *= odds.total
        if not safe:
            break
        rules.append((0, (cell,)))
    return whole - safe, whole
