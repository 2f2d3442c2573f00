"""The chance of a trap, and in a hunt of a treasure, in every covered cell.

First, one_clue.py settles the cells that a single number decides. Each clue then leaves a
constraint on the unknown cells, and counting/ counts the layouts that meet them all. If that would
take too long, the odds are estimated instead.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from game.model.errors import ImpossiblePosition
from game.model.grid import Cell
from game.model.position import COVERED, MARKED, FaceKind, Position
from game.solver.counting import Budget, OverBudget
from game.solver.counting.fronts import (
    TRAP_LOAD,
    TRAPS_ONLY,
    TREASURE_LOAD,
    WITH_TREASURES,
    Constraint,
    CountingTables,
    split_into_fronts,
)
from game.solver.counting.layout_counter import SCALE, LayoutCounter, estimate
from game.solver.counting.survey_counter import SurveyCounter
from game.solver.one_clue import HuntOneClueSolver, OneClueSolver
from game.solver.proof.clues import TOTAL, read_clues, settle_layers, split_into_layers

COUNTING_BUDGET_STEPS = 300_000  # for the odds of one position
_SURVEY_BUDGETS = 20  # a survey is small, so it can be given enough to be exact unless crowded
SURVEY_BUDGET_STEPS = _SURVEY_BUDGETS * COUNTING_BUDGET_STEPS


class Odds(NamedTuple):
    """The weights of every covered or marked cell, out of `total`.

    `exact` says that the counting was finished, so that every certain cell was found. If it is
    false the chances are estimates, but a weight of 0 or `total` is still certain.
    """

    weights: dict[int, int]  # for a trap
    total: int
    exact: bool
    treasure_weights: dict[int, int] | None = None  # only in a hunt

    def safe(self) -> list[int]:
        return [cell for cell, weight in self.weights.items() if weight == 0]

    def traps(self) -> list[int]:
        return [cell for cell, weight in self.weights.items() if weight == self.total]

    def treasures(self) -> list[int]:
        if self.treasure_weights is None:
            return []
        return [cell for cell, weight in self.treasure_weights.items() if weight == self.total]

    def richest(self, cells: Collection[int]) -> Collection[int]:
        """Return those of the cells that are likeliest to hold treasure: outside a hunt, all."""
        weights = self.treasure_weights
        if weights is None:
            return cells
        most = max(weights[cell] for cell in cells)
        return [cell for cell in cells if weights[cell] == most]


def find_odds(position: Position, steps: int = COUNTING_BUDGET_STEPS) -> Odds:
    if position.rules.counts_treasure:
        return _hunt_odds(position, steps)
    solved = OneClueSolver(position)
    constraints = list(dict.fromkeys(solved.constraints().values()))
    if position.traps_are_counted:
        traps_left = position.traps - len(solved.traps)
        odds = odds_from_constraints(constraints, solved.unknown, traps_left, steps)
    else:
        odds = _odds_without_total(constraints, solved.unknown, steps)
    weights = odds.weights
    for cell in solved.safe:
        weights[cell] = 0
    for cell in solved.traps:
        weights[cell] = odds.total
    return odds


def odds_from_constraints(
    constraints: Sequence[Constraint],
    cells: Sequence[int],
    traps: int,
    steps: int = COUNTING_BUDGET_STEPS,
) -> Odds:
    """Return the odds for cells that hold `traps` traps in all, and meet these constraints."""
    try:
        counter = LayoutCounter(constraints, len(cells), traps, Budget(steps))
    except OverBudget:
        return Odds(estimate(constraints, cells, traps, steps), SCALE, exact=False)
    _check_some_layout_fits(counter.total)
    return Odds(counter.weigh(cells), counter.total, exact=True)


def survey_odds(
    numbers: Sequence[Constraint],
    lines: Sequence[Constraint],
    cells: Sequence[int],
    load: int,
    steps: int = SURVEY_BUDGET_STEPS,
) -> Odds:
    """Return the exact odds for cells that hold `load` in all, or raise OverBudget.

    Each line is a count of treasures and its cells. With no lines, these are a hunt's odds.
    """
    if lines:
        survey = SurveyCounter(numbers, lines, (load, cells), Budget(steps))
        _check_some_layout_fits(survey.total)
        traps, treasures = survey.weigh()
        return Odds(traps, survey.total, True, treasures)
    numbers = [number for number in dict.fromkeys(numbers) if number[1]]
    hunt = LayoutCounter(numbers, len(cells), load, Budget(steps), WITH_TREASURES)
    _check_some_layout_fits(hunt.total)
    return Odds(hunt.weigh(cells), hunt.total, True, hunt.weigh(cells, TREASURE_LOAD))


def _check_some_layout_fits(layouts: int) -> None:
    if not layouts:
        raise ImpossiblePosition("no layout fits these numbers and this count of traps")


def hunt_clues(position: Position, solved: HuntOneClueSolver) -> dict[int, Constraint]:
    """Return what each number, each line and the total say of the unknown cells, by their `at`."""
    clues = solved.constraints()
    treasures = set(solved.sure[TREASURE_LOAD])
    unknown = set(solved.unknown)
    for line, buried in position.line_totals.items():
        cells = position.grid.line(line)
        if not unknown.isdisjoint(cells):
            load = TREASURE_LOAD * (buried - len(treasures.intersection(cells)))
            clues[~position.grid.lines.index(line)] = (load, sorted(unknown.intersection(cells)))
    traps_left = position.traps - len(solved.sure[TRAP_LOAD])
    treasures_left = position.treasures_left - len(treasures)
    clues[TOTAL] = (traps_left + TREASURE_LOAD * treasures_left, solved.unknown)
    return clues


def _hunt_odds(position: Position, steps: int) -> Odds:
    solved = HuntOneClueSolver(position)
    clues = hunt_clues(position, solved)
    numbers = [clue for at, clue in clues.items() if at > TOTAL]
    lines = [(load // TREASURE_LOAD, cells) for at, (load, cells) in clues.items() if at < TOTAL]
    if lines:
        steps *= _SURVEY_BUDGETS
    try:
        odds = survey_odds(numbers, lines, solved.unknown, clues[TOTAL][0], steps)
    except OverBudget:
        odds = _estimate_hunt(clues, steps)
    assert odds.treasure_weights is not None
    for content, cells in solved.sure.items():
        for weights, wanted in ((odds.weights, TRAP_LOAD), (odds.treasure_weights, TREASURE_LOAD)):
            weights.update(dict.fromkeys(cells, odds.total if content == wanted else 0))
    return odds


def _estimate_hunt(clues: dict[int, Constraint], steps: int) -> Odds:
    """Settle what one or two clues decide, and then estimate traps and treasures separately."""
    layers, facts = settle_layers(split_into_layers(read_clues(clues)))
    weights = {}
    for content in (TRAP_LOAD, TREASURE_LOAD):
        left = {clue.at: (clue.need, tuple(sorted(clue.cells))) for clue in layers[content]}
        count, unknown = left.pop(TOTAL)
        constraints = [(need, cells) for need, cells in dict.fromkeys(left.values()) if cells]
        weights[content] = estimate(constraints, unknown, count, steps // 4)
    for content, cell, has_content in facts:
        if content in weights:
            weights[content][cell] = SCALE if has_content else 0
    odds = Odds(weights[TRAP_LOAD], SCALE, False, weights[TREASURE_LOAD])
    odds.weights.update(dict.fromkeys(odds.treasures(), 0))
    return odds


def _odds_without_total(
    constraints: Sequence[Constraint], cells: Sequence[int], steps: int
) -> Odds:
    """Return odds in which only the certainties mean anything. Some layout must fit."""
    try:
        odds = _certainties(constraints, Budget(steps), TRAPS_ONLY)
    except OverBudget:
        # The estimate finds the same certain cells whatever count of traps it is given, unless
        # the count says that no cell is a trap, or that every cell is.
        return Odds(estimate(constraints, cells, len(cells) // 2, steps), SCALE, exact=False)
    return Odds(dict.fromkeys(cells, SCALE // 2) | odds.weights, SCALE, exact=True)


def certainties_near(position: Position, cell: Cell, radius: int) -> Odds:
    """Return odds for just those cells that the numbers within `radius` of a cell make certain.

    The work does not grow with the board. It may raise OverBudget.
    """
    row, col = cell
    top, left = position.grid.nearest(row - radius, col - radius)
    bottom, right = position.grid.nearest(row + radius, col + radius)
    constraints = []
    for each_row in range(top, bottom + 1):
        for index in position.grid.row(each_row)[left : right + 1]:
            face = position.face(index)
            if face.kind is FaceKind.OPEN:
                cells = position.neighbours_in_state(index, COVERED)
                cells += position.neighbours_in_state(index, MARKED)
                if cells:
                    constraints.append((face.traps + TREASURE_LOAD * face.buried, cells))
    tables = WITH_TREASURES if position.rules.counts_treasure else TRAPS_ONLY
    return _certainties(constraints, Budget(COUNTING_BUDGET_STEPS), tables)


def _certainties(constraints: Sequence[Constraint], budget: Budget, tables: CountingTables) -> Odds:
    """With no total, a cell is certain if all the layouts of its own front agree on it."""
    certain: dict[int, dict[int, int]] = {TRAP_LOAD: {}, TREASURE_LOAD: {}}
    for front in split_into_fronts(constraints):
        ways = front.count(budget, tables)
        layouts = sum(ways.values())
        for content in certain.keys() & tables.contents:
            for cell, weight in front.weigh_cells(dict.fromkeys(ways, 1), content).items():
                if weight in (0, layouts):
                    certain[content][cell] = SCALE if weight else 0
    return Odds(certain[TRAP_LOAD], SCALE, False, certain[TREASURE_LOAD])


def undecided_part(position: Position, odds: Odds) -> tuple[list[Constraint], list[int], int]:
    """Return the constraints, the cells and the count of traps that the odds leave in doubt."""
    undecided = {cell for cell, weight in odds.weights.items() if 0 < weight < odds.total}
    traps = set(odds.traps())
    constraints: list[Constraint] = []
    for number, around in OneClueSolver(position, rounds=0).constraints().values():
        cells = tuple([cell for cell in around if cell in undecided])
        if cells:
            constraints.append((number - len(traps.intersection(around)), cells))
    return list(dict.fromkeys(constraints)), sorted(undecided), position.traps - len(traps)


def risk_of_any(position: Position, odds: Odds, cells: Sequence[int]) -> tuple[int, int]:
    """Return the chance that a chord over these cells hits a trap, as numerator and denominator.

    Their chances depend on each other. So we take the cells in turn, find the chance that each is
    safe if the earlier cells are safe, and multiply those chances.
    """
    risky = [cell for cell in cells if odds.weights[cell] > 0]
    highest = max(odds.weights[cell] for cell in cells)
    if len(risky) <= 1 or highest == odds.total:
        return highest, odds.total

    constraints, undecided, traps = undecided_part(position, odds)
    all_safe = 1  # the numerator of the chance that the cells so far are all safe
    denominator = 1
    for cell in risky:
        so_far = odds_from_constraints(constraints, undecided, traps)
        all_safe *= so_far.total - so_far.weights[cell]
        denominator *= so_far.total
        if all_safe == 0:
            break
        constraints.append((0, (cell,)))  # from here on, suppose that this cell has 0 traps
    return denominator - all_safe, denominator
