"""Analysing a position that a user typed or pasted, with no board behind it.

It is first checked for a *clash*: a set of clues that cannot all be true, as a slip in typing can
leave. For example, with two covered cells, a and b:

    1 a b 0     If the board is said to have 2 traps, that count clashes with the 0.

We first test all the clues together. If they clash, we *narrow* the clash: we drop every clue that
it can do without, so that the user has a few numbers to check rather than the whole board.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import permutations
from math import ceil
from operator import itemgetter
from typing import NamedTuple

from game.model.errors import ImpossiblePosition, OptionError
from game.model.grid import Cell
from game.model.position import COVERED, MARKED, Position
from game.model.setup import Deal
from game.model.words import cell_text, counted, listed
from game.solver.counting import Budget, OverBudget
from game.solver.counting.fronts import Front, split_into_fronts
from game.solver.counting.layout_counter import counted_pieces
from game.solver.hint import Hint, find_hint
from game.solver.odds import COUNTING_BUDGET_STEPS, Odds, find_odds
from game.solver.open_sides import SIDES, Widened, sides_named
from game.solver.proof.clues import TOTAL, Cells, Clue, clues_by_cell

# `counted_pieces` gives one front at most a quarter of a budget. These budgets are four times the
# budget for finding odds, so that a front can have as many steps here as the odds would give it.
_CHECKING_STEPS = 4 * COUNTING_BUDGET_STEPS
_NARROWING_STEPS = 4 * COUNTING_BUDGET_STEPS


class Analysis(NamedTuple):
    position: Position
    odds: Odds  # with no count of traps, they show only which cells are certain
    hint: Hint | None
    open_sides: tuple[str, ...] = ()

    @property
    def wrong_marks(self) -> set[int]:
        return self.position.marks.intersection(self.odds.safe())


def analyse_position(
    position: Position,
    is_whole: bool = True,
    other_count: int | None = None,
    *,
    open_sides: str | Iterable[str] | None = None,
) -> Analysis:
    """Raise ImpossiblePosition for a clash.

    `other_count` is the count of all the traps if the position's own is only of those left.
    """
    assumed = () if is_whole else SIDES
    sides = assumed if open_sides is None else sides_named(open_sides)
    if sides:
        return _analyse_part(position, sides)
    if other_count is None:
        return _analyse_whole(position)

    other = Position.showing(position.faces(), other_count)
    if _find_clash(other):
        return _analyse_whole(position)
    if _find_clash(position):
        return _analyse_whole(other)
    analysis = _analyse_whole(position)
    if set(analysis.odds.safe()) != set(find_odds(other).safe()):
        raise OptionError(
            f"{position.traps} could be all the traps, or those left beside the marks: "
            f"give `traps` {position.traps}, or write '{position.traps} mines left'"
        )
    return analysis


def more_if_whole(analysis: Analysis) -> tuple[set[int], set[int]]:
    """Return the further safe cells and traps that a part would have, were its edges walls."""
    odds = analysis.odds if _find_clash(analysis.position) else find_odds(analysis.position)
    return {*odds.safe()} - {*analysis.odds.safe()}, {*odds.traps()} - {*analysis.odds.traps()}


def _analyse_whole(position: Position) -> Analysis:
    _refuse_clash(position, position.grid.cell)
    odds = find_odds(position)
    return Analysis(position, odds, _hint(position, odds))


def _analyse_part(position: Position, open_sides: tuple[str, ...]) -> Analysis:
    part = Position.showing(position.faces(), traps=None)  # some traps may lie outside it
    widened = Widened(part, open_sides)
    _refuse_clash(widened.position, widened.cell_in_part)
    odds = widened.without_unseen(find_odds(widened.position))
    hint = _hint(widened.position, odds)
    if hint:
        hint = widened.hint_in_part(hint)
    return Analysis(part, widened.odds_in_part(odds), hint, open_sides)


def _hint(position: Position, odds: Odds) -> Hint | None:
    """Return a safe dig, or else the best guess if there is a count of traps, or else None."""
    only_traps_left = len(odds.traps()) == len(odds.weights)
    can_guess = position.traps_are_counted and not only_traps_left
    if odds.safe() or can_guess:
        # Deal.FIXED keeps the hint from assuming that the first dig will be made safe.
        return find_hint(position, odds, Deal.FIXED, (0, 0))
    return None


def _refuse_clash(position: Position, cell_at: Callable[[int], Cell]) -> None:
    """`cell_at` turns an index into the cell to name."""
    clash = _find_clash(position)
    if not clash:
        return
    numbers = [clue for clue in clash if clue.at != TOTAL]
    names = [f"the {clue.number} at {cell_text(cell_at(clue.at))}" for clue in numbers]
    if len(names) > 20:
        names = [f"{len(names)} numbers, from {names[0]} to {names[-1]},"]
    if any(clue.at == TOTAL for clue in clash):
        names.append(f"the count of {counted(position.traps, 'trap')}")
    if len(clash) == 1:
        cause = f"{names[0]} is too high for {counted(len(clash[0].cells), 'covered cell')}"
    else:
        cause = f"{listed(names)} cannot {'both' if len(clash) == 2 else 'all'} be true"
    raise ImpossiblePosition(f"no layout fits this position: {cause}")


def _find_clash(position: Position) -> list[Clue]:
    """Return `[]` if none is found within the budget. The count of traps is blamed last."""
    covered = Cells(
        index for index, state in enumerate(position.cells) if state in (COVERED, MARKED)
    )
    numbers = _number_clues(position, covered)
    clash = _clash_among(numbers)
    if not clash and position.traps_are_counted:
        clash = _clash_among([Clue(TOTAL, position.traps, covered), *numbers])
    return clash


def _number_clues(position: Position, covered: Cells) -> list[Clue]:
    # `OneClueSolver` cannot supply these, since it assumes that no numbers clash.
    clues = []
    for index, state in enumerate(position.cells):
        if state < COVERED:  # it is open, and its state is its number
            around = covered & {index + offset for offset in position.grid.offsets}  # neighbours
            if around or state > 0:
                clues.append(Clue(index, state, around))
    return clues


def _clash_among(clues: list[Clue]) -> list[Clue]:
    # A budget of 0 steps allows no counting. Most clashes show without any, and are much quicker to
    # narrow without it too. Counting may then show that even fewer of the clues clash.
    if _contradict(clues, Budget(steps=0)):
        clues = _narrowed(clues, counting=False)
    if _contradict(clues, Budget(_CHECKING_STEPS)):
        return _narrowed(clues, counting=True)
    return []


def _narrowed(clues: list[Clue], *, counting: bool) -> list[Clue]:
    """Try dropping each half of the clues, then each quarter, and so on down to single clues.

    If the budget runs out, what is left is still a clash, but may have clues to spare.
    """
    budget = Budget(_NARROWING_STEPS)
    drop_count = len(clues)  # how many clues are dropped at a time
    with suppress(OverBudget):
        while drop_count > 1:
            drop_count = ceil(min(drop_count, len(clues)) / 2)
            for start in reversed(range(0, len(clues), drop_count)):
                fewer = clues[:start] + clues[start + drop_count :]
                budget.spend(sum(1 + len(clue.cells) for clue in fewer))  # for the cheap tests
                if _contradict(fewer, budget if counting else Budget(steps=0)):
                    clues = fewer
    return clues


def _contradict(clues: Sequence[Clue], budget: Budget) -> bool:
    """Return True if the clues certainly cannot all be true. False may mean "too hard to tell".

    The cheap tests come first: one clue at a time, and then pairs. Then we count the layouts of
    each front, as far as the budget allows. Last, the count of traps must be one that the fronts
    and the other cells can make up.
    """
    remaining = _after_one_clue_logic(clues)
    if remaining is None:
        return True
    total = remaining.pop(TOTAL, None)
    numbers = list(remaining.values())
    if _some_pair_clashes(numbers):
        return True

    fronts = split_into_fronts([(clue.need, clue.cells) for clue in numbers])
    traps_by_front = []
    for front in sorted(fronts, key=lambda front: front.size):
        possible_traps = _possible_traps(front, budget)
        if not possible_traps:
            return True
        traps_by_front.append(possible_traps)
    if total is None:
        return False
    cells_outside = len(total.cells) - sum(front.size for front in fronts)
    return not _can_make_up(total.need, traps_by_front, cells_outside)


def _after_one_clue_logic(clues: Sequence[Clue]) -> dict[int, Clue] | None:
    """Settle the cells that single clues decide, and return what each clue says of the rest.

    The result is keyed by each clue's `at`. It is None if some clue can no longer be true.
    """
    touching = clues_by_cell(clues)
    needs = {clue.at: clue.need for clue in clues}
    unknown = {clue.at: set(clue.cells) for clue in clues}
    to_check = list(needs)
    while to_check:
        index = to_check.pop()
        need = needs[index]
        cells = list(unknown[index])
        if not 0 <= need <= len(cells):
            return None
        if 0 < need < len(cells):
            continue
        are_traps = need > 0
        for cell in cells:
            for clue in touching[cell]:
                unknown[clue.at].remove(cell)
                if are_traps:
                    needs[clue.at] -= 1
                to_check.append(clue.at)
    return {
        index: Clue(index, needs[index], Cells(cells)) for index, cells in unknown.items() if cells
    }


def _some_pair_clashes(clues: Sequence[Clue]) -> bool:
    """Return whether one clue needs more traps than an overlapping clue allows it.

    The shared cells hold at most `other.need` traps, so the rest of `one.need` must fit in the
    unshared cells of `one`. Counting would find such a clash too, but a front may be too large.
    """
    return any(
        one.need - other.need > len(one.cells - other.cells)
        for touching in clues_by_cell(clues).values()
        for one, other in permutations(touching, 2)
    )


def _possible_traps(front: Front, budget: Budget) -> Sequence[int]:
    """Return the counts of traps that a front may hold. There are none if its numbers clash.

    If the front is too hard to count, the result may include some counts that are impossible.
    """
    with suppress(OverBudget):
        for piece in counted_pieces(front, budget):
            trap_counts = list(piece.ways)  # `ways` maps a count of traps to a count of layouts
            if not trap_counts:
                return []
            if piece is front:  # it was counted whole
                return trap_counts
    return _range_of_traps(front)


def _range_of_traps(front: Front) -> range:
    """Return a range that includes every count of traps that a front can hold, without counting.

    We pick numbers (the front's `constraints`) that share no cell. Their cells hold exactly the
    sum of their needs, and each of the front's other cells adds at most one.
    """
    taken: set[int] = set()
    fewest = 0
    highest_need_first = sorted(front.constraints, key=itemgetter(0), reverse=True)
    for need, cells in highest_need_first:
        if taken.isdisjoint(cells):
            taken.update(cells)
            fewest += need
    most = fewest + front.size - len(taken)
    return range(fewest, most + 1)


def _can_make_up(total: int, traps_by_front: list[Sequence[int]], cells_outside: int) -> bool:
    possible = 1  # bit N is set if the fronts so far can hold N traps between them
    for trap_counts in traps_by_front:
        with_front = 0
        for traps in trap_counts:
            with_front |= possible << traps
        possible = with_front
    on_fronts = range(max(0, total - cells_outside), total + 1)
    return any((possible >> traps) & 1 for traps in on_fronts)
