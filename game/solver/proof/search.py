"""Searches for the argument that proves a fact with the least effort for the reader.

The search works like Dijkstra's search for a shortest path. A deduction joins a queue once its
premises are known. Its *cost* there is its own effort plus the effort of all the deductions behind
its premises, each counted once. The cheapest are taken first, and their conclusions let more join
the queue, until one proves a *goal*, a fact that was asked for.

Some facts have no such direct argument. For those the search supposes the opposite, and looks in
the same way for the cheapest contradiction. This is called a refutation:

    A 1 touches only a and b, a second 1 only b and c, and a third only a, c and d.
    Suppose that a is a trap. Then b is safe, so c is a trap, and the third 1 has two traps.
    So a is safe.

If no contradiction is found, the search keeps its supposition and adds a second, about each cell in
turn. Whenever it refutes the second, the opposite becomes a new fact to go on with.
"""

from __future__ import annotations

import copy
import heapq
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import count
from math import inf

from game.model.progress import allow_cancel
from game.solver.counting import Budget, OverBudget
from game.solver.counting.fronts import ALL_CONTENTS, EMPTY_LOAD, TREASURE_LOAD
from game.solver.proof.clues import TOTAL, Clue, Fact, Layers, sums_of_two
from game.solver.proof.deductions import (
    LEAST_PAIR_EFFORT,
    LEAST_SUM_EFFORT,
    Deduction,
    Elimination,
    Refutation,
    Tally,
    Unexplained,
    effort_of,
    group_tallies,
    one_clue_tallies,
    overlap_tallies,
    pruned,
    with_fewest_premises,
)

_MOST_INNER_SUPPOSITIONS = 2  # how deeply they may nest inside the first supposition
_SUPPOSING_BUDGET = 40_000  # clues looked at, in all the suppositions for one goal


def direct_argument(layers: Layers, goals: Sequence[Fact]) -> list[Deduction] | None:
    """Return the easiest argument that supposes nothing, if any. Earlier goals win ties."""
    argument = _Search(layers).argument_for(goals)
    effort = effort_of(argument) if argument else inf
    clues = layers.get(TREASURE_LOAD, [])
    if effort > LEAST_SUM_EFFORT and any(clue.is_line for clue in clues):
        # Lines cross the board, so a sum of two clues often does what would take a supposition.
        with_sums = layers | {TREASURE_LOAD: clues + sums_of_two(clues)}
        return _Search(with_sums).argument_for(goals, effort - 1) or argument
    return argument


def argument_by_supposing(
    layers: Layers, goal: Fact, most_effort: float = inf
) -> list[Deduction] | None:
    """Return an argument that supposes only the opposite of the goal, if one is easy enough."""
    search = _Search(layers)
    search.suppose(goal.opposite())
    contradiction = search.argument_for(goals=(), most_effort=most_effort)
    if contradiction is None:
        return None
    return _as_refutation(goal, contradiction)


def best_argument(layers: Layers, goal: Fact) -> list[Deduction]:
    """Return an argument for a goal that these clues are known to prove.

    If every method fails, the argument says that the opposite of the goal cannot fit, but not why.
    """
    direct = direct_argument(layers, [goal])
    if direct:
        supposing = argument_by_supposing(layers, goal, effort_of(direct))
        if supposing and effort_of(supposing) < effort_of(direct):
            return supposing
        return direct
    budget = Budget(_SUPPOSING_BUDGET)
    with suppress(OverBudget):
        for depth in range(_MOST_INNER_SUPPOSITIONS + 1):
            search = _Search(layers)
            search.suppose(goal.opposite())
            contradiction = search.contradiction(depth, budget)
            if contradiction:
                return _as_refutation(goal, contradiction)
    unexplained = Deduction(Unexplained(tuple(layers[goal.content])))
    return _as_refutation(goal, [unexplained])


def _as_refutation(goal: Fact, contradiction: list[Deduction]) -> list[Deduction]:
    """Return the argument for a goal whose opposite has led to this contradiction.

    Deductions that do not rest on the supposition are true anyway, so they are put before it.
    """
    supposed = goal.opposite()
    true_anyway: list[Deduction] = []
    true_facts: set[Fact] = set()
    inside = []
    for deduction in contradiction:
        if deduction.premises <= true_facts and not deduction.is_contradiction:
            true_anyway.append(deduction)
            true_facts |= deduction.facts_gained
        else:
            inside.append(deduction)
    refutation = Refutation(supposed, tuple(inside))
    return [*true_anyway, Deduction(refutation, frozenset(true_facts), frozenset([goal]))]


class _Search:
    def __init__(self, layers: Layers) -> None:
        # The clues by their content and index: as they were at the start, and as they stand now.
        self._original_clues = {
            content: {clue.at: clue for clue in clues} for content, clues in layers.items()
        }
        self._clues = {content: dict(clues) for content, clues in self._original_clues.items()}
        # For each covered cell, the `at` of every number and line that counts it.
        self._numbers_touching: dict[int, set[int]] = {}
        for clues in layers.values():
            for clue in clues:
                if clue.at != TOTAL:
                    for cell in clue.cells:
                        self._numbers_touching.setdefault(cell, set()).add(clue.at)

        self._taken: list[Deduction] = []  # from the queue, in order
        self._efforts: list[int] = []  # of the deductions taken
        # Each known fact, with all the deductions behind it, as indexes into `_taken`.
        self._known: dict[Fact, frozenset[int]] = {}
        self._queue: list[tuple[int, int, Deduction]] = []  # by cost, and then by serial
        self._serials = count()
        self._tallies_queued: set[tuple[object, ...]] = set()  # their keys, to avoid repeats

        # The clues, as (content, at), that have changed since they were last searched for tallies.
        # The first set is for tallies of one clue, and the second for the slower ones of several.
        self._to_read_alone = {
            (content, at) for content, clues in self._original_clues.items() for at in clues
        }
        self._to_read_in_groups = set(self._to_read_alone)
        self._clues_looked_at = 0  # since the budget was last charged for them

    def suppose(self, fact: Fact) -> None:
        """Take a fact as known, with no deduction behind it."""
        self._update_clues(self._record([fact], behind=frozenset()))

    def argument_for(
        self, goals: Sequence[Fact], most_effort: float = inf
    ) -> list[Deduction] | None:
        """Return the argument for the first goal or contradiction that is reached, or else None.

        With no goals, it looks only for a contradiction. It gives up once every deduction in the
        queue costs more than `most_effort`.
        """
        goal_ranks = {goal: rank for rank, goal in enumerate(goals)}
        while True:
            allow_cancel()
            self._fill_queue()
            if not self._queue or self._queue[0][0] > most_effort:
                return None
            cheapest = self._pop_cheapest()
            ending = _best_ending(cheapest, goal_ranks)
            if ending:
                behind = sorted(self._behind(ending.premises))
                earlier = [self._taken[index] for index in behind]
                return pruned([*earlier, ending])
            self._take(cheapest)

    def contradiction(self, depth: int, budget: Budget) -> list[Deduction] | None:
        """Return an argument that ends in a contradiction, or None if none is found.

        It may make further suppositions of its own, nested up to `depth` deep.
        """
        while True:
            argument = self.argument_for(goals=())
            budget.spend(self._clues_looked_at)
            self._clues_looked_at = 0
            if argument or depth == 0:
                return argument
            for fact in self._facts_worth_supposing():
                self._try_to_refute(fact, depth - 1, budget)
            if not self._queue:  # nothing was refuted, so there is no new fact to go on with
                return None

    def _facts_worth_supposing(self) -> Iterator[Fact]:
        """For each undecided cell beside a number, yield that it has a content, then lacks it."""
        for content, clues in self._clues.items():
            cells = {cell for clue in clues.values() if clue.at != TOTAL for cell in clue.cells}
            # Cells that touch the same numbers behave alike, so one stands for them all.
            alike = {frozenset(self._numbers_touching[cell]): cell for cell in sorted(cells)}
            for cell in alike.values():
                yield Fact(content, cell, has_content=True)
                yield Fact(content, cell, has_content=False)

    def _try_to_refute(self, fact: Fact, depth: int, budget: Budget) -> None:
        """Suppose a fact in a copy of the search. If it is contradicted, queue its opposite."""
        branch = self._copy()
        branch.suppose(fact)
        contradiction = branch.contradiction(depth, budget)
        if contradiction is None:
            return
        argument = pruned(contradiction, given=self._known)
        used = {premise for deduction in argument for premise in deduction.premises}
        premises = frozenset(used & self._known.keys())
        refutation = Refutation(fact, tuple(argument))
        self._enqueue(Deduction(refutation, premises, frozenset([fact.opposite()])))

    def _copy(self) -> _Search:
        """Return a search that knows the same facts, with an empty queue."""
        twin = copy.copy(self)
        twin._clues = {content: dict(clues) for content, clues in self._clues.items()}
        twin._taken = list(self._taken)
        twin._efforts = list(self._efforts)
        twin._known = dict(self._known)
        twin._queue = []
        twin._tallies_queued = set()
        twin._to_read_alone = set()
        twin._to_read_in_groups = set()
        return twin

    def _fill_queue(self) -> None:
        self._clues_looked_at += len(self._to_read_alone)
        for content, at in sorted(self._to_read_alone):
            for tally in one_clue_tallies(content, self._clues[content][at]):
                self._enqueue_tally(tally)
        self._to_read_alone.clear()

        # Tallies of several clues are slow to find, so skip them while anything cheaper is queued.
        if self._queue and self._queue[0][0] < LEAST_PAIR_EFFORT:
            return
        outers = set(self._to_read_in_groups)
        for content, at in self._to_read_in_groups:
            if at != TOTAL:
                outers.update((content, other.at) for other in self._overlapping(content, at))
        self._to_read_in_groups.clear()
        self._clues_looked_at += len(outers)
        for content, at in sorted(outers):
            outer = self._clues[content][at]
            numbers = self._overlapping(content, at)
            tallies = group_tallies(content, outer, numbers)
            # For empty cells, inner numbers that overlap each other would be too hard to follow.
            if at == TOTAL and content != EMPTY_LOAD:
                tallies += overlap_tallies(content, outer, numbers)
            for tally in tallies:
                self._enqueue_tally(tally)

    def _overlapping(self, content: int, at: int) -> list[Clue]:
        clues = self._clues[content]
        if at == TOTAL:
            return [clue for clue in clues.values() if clue.at != TOTAL]
        others = {other for cell in clues[at].cells for other in self._numbers_touching[cell]}
        return [clues[other] for other in sorted(others & clues.keys()) if other != at]

    def _enqueue_tally(self, found: Tally) -> None:
        """Queue the deductions that a tally makes, unless it has been queued before."""
        content = found.content
        is_contradiction = found.is_contradiction
        # Deciding more cells never lets the same clues prove anything new, so the key omits them.
        key = (content, found.proves_present, is_contradiction, *(clue.at for clue in found.clues))
        if key in self._tallies_queued:
            return
        self._tallies_queued.add(key)
        tally, premise_cells = with_fewest_premises(found, self._original_clues[content])
        premises = frozenset(Fact(content, cell, has) for cell, has in premise_cells.items())
        if is_contradiction:
            self._enqueue(Deduction(tally, premises))
            return
        for cells, has_content in tally.conclusions():
            if cells:
                conclusions = frozenset(Fact(content, cell, has_content) for cell in cells)
                self._enqueue(Deduction(tally, premises, conclusions))

    def _enqueue_elimination(self, cell: int) -> None:
        """Queue what follows if two of a cell's contents are ruled out: it has the third.

        If all three are ruled out, the deduction has no conclusion, and so is a contradiction.
        """
        if any(Fact(content, cell, has_content=True) in self._known for content in ALL_CONTENTS):
            return
        denials = [Fact(content, cell, has_content=False) for content in ALL_CONTENTS]
        premises = frozenset(fact for fact in denials if fact in self._known)
        conclusions = frozenset(fact.opposite() for fact in denials if fact not in premises)
        if len(conclusions) <= 1:
            self._enqueue(Deduction(Elimination(cell), premises, conclusions))

    def _enqueue(self, deduction: Deduction) -> None:
        earlier_effort = sum(self._efforts[index] for index in self._behind(deduction.premises))
        waiting = (earlier_effort + deduction.effort, next(self._serials), deduction)
        heapq.heappush(self._queue, waiting)

    def _pop_cheapest(self) -> list[Deduction]:
        """Remove and return all the deductions that tie for the lowest cost."""
        cost = self._queue[0][0]
        cheapest = []
        while self._queue and self._queue[0][0] == cost:
            cheapest.append(heapq.heappop(self._queue)[-1])
        return cheapest

    def _behind(self, facts: Collection[Fact]) -> frozenset[int]:
        """Return the deductions that prove these facts, as indexes into `_taken`."""
        return frozenset[int]().union(*(self._known[fact] for fact in facts))

    def _take(self, deductions: list[Deduction]) -> None:
        new_facts = []
        # A fact is credited to the first deduction that proves it. The deductions with the most
        # conclusions go first, so that later premises rest on few deductions.
        for deduction in sorted(deductions, key=lambda each: -len(each.conclusions)):
            behind = self._behind(deduction.premises) | {len(self._taken)}
            self._taken.append(deduction)
            self._efforts.append(deduction.effort)
            new_facts += self._record(deduction.conclusions, behind)
        self._update_clues(new_facts)

    def _record(self, facts: Collection[Fact], behind: frozenset[int]) -> list[Fact]:
        """Record facts and their consequences, and return those that are new.

        A fact whose opposite is known is left out. No contradiction is lost: the clues behind
        the fact can no longer all be met, and the search finds that when it next reads them.
        """
        new_facts = []
        for fact in facts:
            if fact in self._known or fact.opposite() in self._known:
                continue
            for each in fact.with_consequences():
                if each.content in self._clues and each not in self._known:
                    self._known[each] = behind
                    new_facts.append(each)
        return new_facts

    def _update_clues(self, new_facts: list[Fact]) -> None:
        """Apply new facts to the clues, note which must be read again, and queue eliminations."""
        for content, clues in self._clues.items():
            decided = {fact.cell: fact.has_content for fact in new_facts if fact.content == content}
            changed = {at for cell in decided for at in self._numbers_touching.get(cell, ())}
            if decided and TOTAL in clues:
                changed.add(TOTAL)
            for at in changed & clues.keys():
                clues[at] = clues[at].given(decided)
                self._to_read_alone.add((content, at))
                self._to_read_in_groups.add((content, at))
        for cell in sorted({fact.cell for fact in new_facts}):
            self._enqueue_elimination(cell)


def _best_ending(deductions: list[Deduction], goal_ranks: dict[Fact, int]) -> Deduction | None:
    """Return one of these deductions that ends the search, or None if none does.

    A contradiction is preferred. Failing that, take the deduction that proves the goal of lowest
    rank, and drop its other conclusions.
    """
    endings = {}
    for deduction in deductions:
        if deduction.is_contradiction:
            return deduction
        for fact in deduction.conclusions:
            for goal in goal_ranks.keys() & fact.with_consequences():
                endings[goal] = deduction._replace(conclusions=frozenset([fact]))
    if not endings:
        return None
    best_goal = min(endings, key=lambda goal: goal_ranks[goal])
    return endings[best_goal]
