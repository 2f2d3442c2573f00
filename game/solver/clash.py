"""Finding out that no layout fits a position, and which of its numbers are to blame."""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from itertools import permutations
from operator import or_

from game.model.position import COVERED, MARKED, Position
from game.solver.counting.budget import Budget, OverBudget
from game.solver.counting.estimate import counted_pieces
from game.solver.counting.fronts import Front, split_into_fronts
from game.solver.odds import COUNTING_BUDGET
from game.solver.proof.steps import TOTAL, Cells, Clue, clues_by_cell

_CHECKING_STEPS = (
    4 * COUNTING_BUDGET
)  # of which one front may take a quarter, as much as the odds get
_BLAMING_STEPS = 4 * COUNTING_BUDGET


def find_clash(position: Position) -> list[Clue]:
    """A few clues that cannot all be true. None, if a layout fits or it is too hard to tell."""
    numbers, total = _clues(position)
    for clues in (numbers, total + numbers) if total else (numbers,):
        if _contradict(clues, Budget(0)):  # most need no counting, and are then quick to narrow
            clues = _fewest(clues, counting=False)
        if _contradict(clues, Budget(_CHECKING_STEPS)):
            return _fewest(clues, counting=True)
    return []


def _clues(position: Position) -> tuple[list[Clue], list[Clue]]:
    """Unlike `Reading`, this trusts no number to have room for its traps."""
    cells, offsets = position.cells, position.grid.offsets
    covered = Cells(index for index, state in enumerate(cells) if state in (COVERED, MARKED))
    numbers = [
        Clue(at, state, around)
        for at, state in enumerate(cells)
        if state < COVERED and ((around := covered & {at + step for step in offsets}) or state)
    ]
    return numbers, [Clue(TOTAL, position.traps, covered)] if position.traps_are_counted else []


def _contradict(clues: Sequence[Clue], budget: Budget) -> bool:
    if (left := _after_one_clue_logic(clues)) is None:
        return True
    total = left.pop(TOTAL, None)
    if _some_pair_clashes(list(left.values())):
        return True
    fronts = split_into_fronts([(clue.need, clue.cells) for clue in left.values()])
    loads = 1  # bit N is set if the fronts so far can hold N traps
    for front in sorted(fronts, key=lambda front: front.size):
        with suppress(OverBudget):
            if not all(piece.ways for piece in counted_pieces(front, budget)):
                return True
        loads = reduce(or_, (loads << more for more in front.ways or _rough_loads(front)), 0)
    if total is None:
        return False
    loose = len(total.cells) - sum(front.size for front in fronts)
    return not (loads & (2 << total.need) - 1) >> max(0, total.need - loose)


def _some_pair_clashes(clues: Sequence[Clue]) -> bool:
    """Counting finds these too, but a front may be too large to count."""
    return any(
        one.need - other.need > len(one.cells - other.cells)
        for touching in clues_by_cell(clues).values()
        for one, other in permutations(touching, 2)
    )


def _rough_loads(front: Front) -> range:
    """Bounds on the traps of a front that is too large to count, from rules that share no cell."""
    taken: set[int] = set()
    fewest = 0
    for need, cells in sorted(front.rules, key=lambda rule: -rule[0]):
        if taken.isdisjoint(cells):
            taken.update(cells)
            fewest += need
    return range(fewest, fewest + front.size - len(taken) + 1)


def _after_one_clue_logic(clues: Sequence[Clue]) -> dict[int, Clue] | None:
    """What the clues still say then, or None if one of them is broken on the way."""
    touching = clues_by_cell(clues)
    needs = {clue.at: clue.need for clue in clues}
    unknown = {clue.at: set(clue.cells) for clue in clues}
    waiting = list(needs)
    while waiting:
        need, cells = needs[at := waiting.pop()], unknown[at]
        if not 0 <= need <= len(cells):
            return None
        for cell in list(cells) if need in (0, len(cells)) else ():
            for clue in touching[cell]:
                unknown[clue.at].remove(cell)
                needs[clue.at] -= bool(need)
                waiting.append(clue.at)
    return {at: Clue(at, needs[at], Cells(cells)) for at, cells in unknown.items() if cells}


def _fewest(clues: list[Clue], *, counting: bool) -> list[Clue]:
    """Drop what the clash can do without: halves first, and single clues last."""
    budget, size = Budget(_BLAMING_STEPS), len(clues)
    with suppress(OverBudget):
        while size > 1:
            size = -(-min(size, len(clues)) // 2)
            for at in reversed(range(0, len(clues), size)):
                fewer = clues[:at] + clues[at + size :]
                budget.spend(sum(1 + len(clue.cells) for clue in fewer))
                if _contradict(fewer, budget if counting else Budget(0)):
                    clues = fewer
    return clues
