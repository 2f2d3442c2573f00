"""The chance of a trap, and in a hunt of a treasure, in every covered cell.

In a *hunt*, open cells count the treasures around them as well as the traps.

A *layout* says what each covered cell holds. We take every layout that fits the open numbers and
the board's totals as equally likely, so a cell's chance is the share of those layouts that put a
trap in it.

First, one_clue.py settles the cells that a single number decides. Each number then leaves a
*constraint* on the cells that are still unknown: "these cells hold this load". A *load* is a count
of traps, or in a hunt of traps and treasures packed in one int. `LayoutCounter` counts the layouts
that meet the constraints. If that would take too long, the odds are estimated instead.

Cells are indexes throughout (see game/model/grid.py).
"""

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
from game.solver.proof.layers import LayerSolver
from game.solver.proof.steps import TOTAL, Cells, Clue

COUNTING_BUDGET_STEPS = 300_000  # for the odds of one position

# If a hunt is too hard to count exactly, its traps and its treasures are estimated separately. Each
# estimate gets a quarter of the steps that the exact count was allowed.
_HUNT_ESTIMATE_DIVISOR = 4

# If the count of traps is unknown, every uncertain cell gets this weight, which is not a chance.
_UNCERTAIN = SCALE // 2


class Odds(NamedTuple):
    """The chances for every covered or marked cell. Each is the cell's weight divided by `total`.

    `exact` says that the counting was finished, so that every certain cell was found. If it is
    false the chances are estimates, but a weight of 0 or `total` is still certain.
    """

    weights: dict[int, int]  # for a trap
    total: int
    exact: bool
    treasure_weights: dict[int, int] | None = None  # only in a hunt

    def safe(self) -> list[int]:
        """Return the cells that are certainly not traps."""
        return [cell for cell, weight in self.weights.items() if weight == 0]

    def traps(self) -> list[int]:
        """Return the cells that are certainly traps."""
        return [cell for cell, weight in self.weights.items() if weight == self.total]

    def treasures(self) -> list[int]:
        """Return the cells that certainly hold treasure. Outside a hunt there are none."""
        if self.treasure_weights is None:
            return []
        return [cell for cell, weight in self.treasure_weights.items() if weight == self.total]

    def richest(self, cells: Collection[int]) -> Collection[int]:
        """Return the cells, of those given, that are likeliest to hold treasure.

        Outside a hunt there are no odds of treasure, so all of them are returned.
        """
        weights = self.treasure_weights
        if weights is None:
            return cells
        most = max(weights[cell] for cell in cells)
        return [cell for cell in cells if weights[cell] == most]


def find_odds(position: Position, steps: int = COUNTING_BUDGET_STEPS) -> Odds:
    """Return a position's odds. They are exact if counting takes no more than `steps` steps."""
    if position.rules.counts_treasure:
        return _hunt_odds(position, steps)
    solved = OneClueSolver(position)
    constraints = _distinct_constraints(solved)
    if position.traps_are_counted:
        traps_left = position.traps - len(solved.traps)
        odds = odds_from_constraints(constraints, solved.unknown, traps_left, steps)
    else:
        odds = _odds_without_trap_count(constraints, solved.unknown, steps)
    odds.weights.update(dict.fromkeys(solved.safe, 0))
    odds.weights.update(dict.fromkeys(solved.traps, odds.total))
    return odds


def odds_from_constraints(
    constraints: Sequence[Constraint],
    cells: Sequence[int],
    traps: int,
    steps: int = COUNTING_BUDGET_STEPS,
) -> Odds:
    """Return the odds for cells that hold `traps` traps in all, and meet these constraints.

    Raise ImpossiblePosition if it turns out that no layout does.
    """
    try:
        counter = LayoutCounter(constraints, len(cells), traps, Budget(steps))
    except OverBudget:
        return Odds(estimate(constraints, cells, traps, steps), SCALE, exact=False)
    _check_some_layout_fits(counter)
    return Odds(counter.weigh(cells), counter.total, exact=True)


def _check_some_layout_fits(counter: LayoutCounter) -> None:
    if not counter.total:
        raise ImpossiblePosition("no layout fits these numbers and this count of traps")


def _distinct_constraints(solved: OneClueSolver | HuntOneClueSolver) -> list[Constraint]:
    """Return the constraints in reading order, leaving out any that repeats an earlier one."""
    return list(dict.fromkeys(solved.constraints().values()))


def _odds_without_trap_count(
    constraints: Sequence[Constraint], cells: Sequence[int], steps: int
) -> Odds:
    """Return odds for a position whose count of traps is unknown. Only certainties mean anything.

    With no count, nothing ties one front (a set of cells linked by constraints) to another. A cell
    is certain if all the layouts of its own front agree on it. Some layout must fit the numbers.
    """
    weights = dict.fromkeys(cells, _UNCERTAIN)
    budget = Budget(steps)
    try:
        for front in split_into_fronts(constraints):
            layouts_by_trap_count = front.count(budget)
            layouts = sum(layouts_by_trap_count.values())
            each_counted_once = dict.fromkeys(layouts_by_trap_count, 1)
            for cell, layouts_with_trap in front.weigh_cells(worth=each_counted_once).items():
                if layouts_with_trap == layouts:
                    weights[cell] = SCALE
                elif layouts_with_trap == 0:
                    weights[cell] = 0
    except OverBudget:
        # The estimate needs a count of traps. It finds the same certain cells whatever the count,
        # unless the count says that no cell is a trap, or that every cell is.
        made_up_traps = len(cells) // 2
        return Odds(estimate(constraints, cells, made_up_traps, steps), SCALE, exact=False)
    return Odds(weights, SCALE, exact=True)


def _hunt_odds(position: Position, steps: int) -> Odds:
    """Return the odds of a trap and of a treasure, from both kinds of number and both totals."""
    solved = HuntOneClueSolver(position)
    constraints = _distinct_constraints(solved)
    traps_left = position.traps - len(solved.sure[TRAP_LOAD])
    treasures_left = position.treasures_left - len(solved.sure[TREASURE_LOAD])
    load = traps_left * TRAP_LOAD + treasures_left * TREASURE_LOAD
    unknown = solved.unknown
    try:
        counter = LayoutCounter(constraints, len(unknown), load, Budget(steps), WITH_TREASURES)
    except OverBudget:
        trap_weights, treasure_weights = _estimate_hunt(constraints, unknown, load, steps)
        total = SCALE
        exact = False
    else:
        _check_some_layout_fits(counter)
        trap_weights = counter.weigh(unknown, TRAP_LOAD)
        treasure_weights = counter.weigh(unknown, TREASURE_LOAD)
        total = counter.total
        exact = True
    for content, cells in solved.sure.items():  # the cells that single numbers settled
        trap_weights.update(dict.fromkeys(cells, total if content == TRAP_LOAD else 0))
        treasure_weights.update(dict.fromkeys(cells, total if content == TREASURE_LOAD else 0))
    return Odds(trap_weights, total, exact, treasure_weights)


def _estimate_hunt(
    constraints: Sequence[Constraint], cells: Sequence[int], load: int, steps: int
) -> tuple[dict[int, int], dict[int, int]]:
    """Return estimated weights for traps and for treasures, out of SCALE.

    A cell's *content* is a trap, a treasure or nothing. `LayerSolver` treats a hunt as one
    yes-or-no puzzle, or *layer*, for each content, and settles the cells that follow from one or
    two constraints at a time. The rest of each layer is then estimated on its own.
    """
    # `LayerSolver` takes each constraint as a `Clue`, which needs a unique id, `at`. The id TOTAL
    # is kept for the clue that counts the whole board, so the other ids start just above it.
    clues = [
        Clue(at, its_load, Cells(its_cells))
        for at, (its_load, its_cells) in enumerate(constraints, start=TOTAL + 1)
    ]
    layers = LayerSolver([*clues, Clue(TOTAL, load, Cells(cells))])
    steps_per_layer = steps // _HUNT_ESTIMATE_DIVISOR
    traps = _estimate_layer(layers, TRAP_LOAD, steps_per_layer)
    treasures = _estimate_layer(layers, TREASURE_LOAD, steps_per_layer)
    for cell, weight in treasures.items():
        if weight == SCALE:  # a certain treasure must be among the safe cells too
            traps[cell] = 0
    return traps, treasures


def _estimate_layer(layers: LayerSolver, content: int, steps: int) -> dict[int, int]:
    """Return each cell's estimated chance, out of SCALE, of having this content."""
    constraints = {clue.at: (clue.need, sorted(clue.cells)) for clue in layers.clues[content]}
    # The clue for the whole board is missing if every cell is settled.
    count, unknown = constraints.pop(TOTAL, (0, []))
    weights = estimate(list(constraints.values()), unknown, count, steps)
    for cell, has_content in layers.decided[content].items():
        weights[cell] = SCALE if has_content else 0
    return weights


class UndecidedPart(NamedTuple):
    """What is left of a position once its certainly safe cells and certain traps are set aside."""

    constraints: list[Constraint]
    cells: list[int]  # in reading order
    traps: int  # among those cells


def undecided_part(position: Position, odds: Odds) -> UndecidedPart:
    """Return the part of a position that its odds leave in doubt, going by trap numbers alone."""
    undecided = {cell for cell, weight in odds.weights.items() if 0 < weight < odds.total}
    traps = set(odds.traps())
    constraints: list[Constraint] = []
    # With `rounds=0` nothing is deduced, so each constraint is a number and its covered neighbours.
    for number, around in OneClueSolver(position, rounds=0).constraints().values():
        cells = tuple([cell for cell in around if cell in undecided])
        if cells:
            need = number - len(traps.intersection(around))
            constraints.append((need, cells))
    distinct = list(dict.fromkeys(constraints))
    return UndecidedPart(distinct, sorted(undecided), position.traps - len(traps))


def risk_of_any(position: Position, odds: Odds, cells: Sequence[int]) -> tuple[int, int]:
    """Return the chance that any of these cells is a trap, as a numerator and a denominator.

    This is the risk of a chord, which digs several cells at once. Their chances depend on each
    other. So we take the cells in turn, find the chance that each is safe if the earlier cells are
    safe, and multiply those chances. Treasure numbers are ignored, because a hunt has no chords.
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
