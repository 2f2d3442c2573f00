"""The chance of a trap in every covered cell."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from game.model.errors import ImpossiblePosition
from game.model.position import Position
from game.solver.counting.budget import Budget, OverBudget
from game.solver.counting.estimate import SCALE, estimate
from game.solver.counting.fronts import Constraint, split_into_fronts
from game.solver.counting.layout_counter import LayoutCounter
from game.solver.counting.loads import TRAP_LOAD, TREASURE_LOAD, WITH_TREASURES
from game.solver.one_clue import HuntOneClueSolver, OneClueSolver
from game.solver.proof.layers import Layers
from game.solver.proof.steps import TOTAL, Cells, Clue

COUNTING_BUDGET = 300_000


class Odds(NamedTuple):
    """Each covered cell's chance is its weight out of `total`."""

    weights: dict[int, int]
    total: int
    exact: bool  # if not they are estimates, but 0 and `total` still mean certain
    treasure_weights: dict[int, int] | None = None  # where the rules count treasures

    def safe(self) -> list[int]:
        return [cell for cell, weight in self.weights.items() if not weight]

    def traps(self) -> list[int]:
        return [cell for cell, weight in self.weights.items() if weight == self.total]

    def treasures(self) -> list[int]:
        weights = self.treasure_weights or {}
        return [cell for cell, weight in weights.items() if weight == self.total]

    def richest(self, cells: Collection[int]) -> Collection[int]:
        """Those of some cells that are likeliest to hold treasure, as far as can be told."""
        if (weights := self.treasure_weights) is None:
            return cells
        most = max(weights[cell] for cell in cells)
        return [cell for cell in cells if weights[cell] == most]


def find_odds(position: Position, steps: int = COUNTING_BUDGET) -> Odds:
    if position.rules.counts_treasure:
        return _hunt_odds(position, steps)
    reading = OneClueSolver(position)
    rules = list(dict.fromkeys(reading.constraints().values()))
    if position.traps_are_counted:
        odds = odds_from_constraints(
            rules, reading.unknown, position.traps - len(reading.traps), steps
        )
    else:
        odds = _certainties(rules, reading.unknown, steps)
    odds.weights.update(dict.fromkeys(reading.safe, 0))
    odds.weights.update(dict.fromkeys(reading.traps, odds.total))
    return odds


def odds_from_constraints(
    rules: Sequence[Constraint], cells: Sequence[int], traps: int, steps: int = COUNTING_BUDGET
) -> Odds:
    try:
        tally = LayoutCounter(rules, len(cells), traps, Budget(steps))
    except OverBudget:
        return Odds(estimate(rules, cells, traps, steps), SCALE, exact=False)
    if not tally.total:
        raise ImpossiblePosition("no layout fits these numbers and this count of traps")
    return Odds(tally.weigh(cells), tally.total, exact=True)


def _certainties(rules: Sequence[Constraint], cells: Sequence[int], steps: int) -> Odds:
    """Without the count of traps there are no odds, so every cell in doubt is given evens."""
    weights, budget = dict.fromkeys(cells, SCALE // 2), Budget(steps)
    try:
        for front in split_into_fronts(rules):
            ways = front.count(budget)
            trapped_in: dict[int, int] = {}
            front.weigh_cells(dict.fromkeys(ways, 1), trapped_in)
            sure = {0: 0, sum(ways.values()): SCALE}
            weights |= {cell: sure[some] for cell, some in trapped_in.items() if some in sure}
    except OverBudget:
        return Odds(estimate(rules, cells, len(cells) // 2, steps), SCALE, exact=False)
    return Odds(weights, SCALE, exact=True)


def _hunt_odds(position: Position, steps: int) -> Odds:
    reading = HuntOneClueSolver(position)
    rules = list(dict.fromkeys(reading.constraints().values()))
    load = position.traps + TREASURE_LOAD * position.treasures_left
    load -= sum(kind * len(cells) for kind, cells in reading.sure.items())
    try:
        tally = LayoutCounter(rules, len(reading.unknown), load, Budget(steps), WITH_TREASURES)
        total, exact = tally.total, True
        weights = {kind: tally.weigh(reading.unknown, kind) for kind in (TRAP_LOAD, TREASURE_LOAD)}
    except OverBudget:
        total, exact = SCALE, False
        weights = _estimate_by_layers(rules, reading.unknown, load, steps)
    for kind, layer in weights.items():
        for content, cells in reading.sure.items():
            layer.update(dict.fromkeys(cells, total if content == kind else 0))
    return Odds(weights[TRAP_LOAD], total, exact, weights[TREASURE_LOAD])


def _estimate_by_layers(
    rules: Sequence[Constraint], cells: Sequence[int], load: int, steps: int
) -> dict[int, dict[int, int]]:
    """Settle what one or two clues can, and then weigh traps and treasures each on their own."""
    clues = [Clue(at, need, Cells(around)) for at, (need, around) in enumerate(rules, TOTAL + 1)]
    layers = Layers([*clues, Clue(TOTAL, load, Cells(cells))])
    while layers.advance():
        pass
    weights = {}
    for kind in (TRAP_LOAD, TREASURE_LOAD):
        left = {clue.at: (clue.need, sorted(clue.cells)) for clue in layers.clues[kind]}
        count, unsure = left.pop(TOTAL, (0, []))
        answers = {cell: each for (of, cell), each in layers.answers.items() if of == kind}
        weights[kind] = estimate(list(left.values()), unsure, count, steps // 4)
        weights[kind] |= {cell: SCALE if each.holds else 0 for cell, each in answers.items()}
    weights[TRAP_LOAD] |= {
        cell: 0 for cell, weight in weights[TREASURE_LOAD].items() if weight == SCALE
    }
    return weights


def undecided_part(position: Position, odds: Odds) -> tuple[list[Constraint], list[int], int]:
    """The rules, cells and number of traps that remain once the certain cells are set aside."""
    cells = sorted(cell for cell, weight in odds.weights.items() if 0 < weight < odds.total)
    uncertain, traps = set(cells), set(odds.traps())
    rules: dict[Constraint, None] = {}
    for need, around in OneClueSolver(position, rounds=0).constraints().values():
        if rest := tuple([cell for cell in around if cell in uncertain]):
            rules[need - len(traps.intersection(around)), rest] = None
    return list(rules), cells, position.traps - len(traps)


def risk_of_any(position: Position, odds: Odds, cells: Sequence[int]) -> tuple[int, int]:
    """The chance that any of these cells is a trap, as a numerator and a denominator."""
    doubtful = [cell for cell in cells if odds.weights[cell]]
    if len(doubtful) <= 1 or any(odds.weights[cell] == odds.total for cell in doubtful):
        return max(odds.weights[cell] for cell in cells), odds.total
    rules, uncertain, traps = undecided_part(position, odds)
    safe = whole = 1
    for cell in doubtful:  # the chance that each is safe, given that those before it are
        odds = odds_from_constraints(rules, uncertain, traps)
        safe *= odds.total - odds.weights[cell]
        whole *= odds.total
        if not safe:
            break
        rules.append((0, (cell,)))
    return whole - safe, whole
