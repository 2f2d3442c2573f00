"""Rating a layout as a survey of the voyage.

A layout earns points in three stages, each slower than the one before, and goes on to the next
only if it could still be kept: how it looks and plays; whether its turns really need their ideas;
and the exact measures. Each figure is the worth of what stands beside it. The largest go to what
best foretold the model-labelled marks of 125 boards: turns with a trick, new tricks, and leaps.
"""

from functools import lru_cache
from itertools import islice, pairwise

from game.engine.deal_deep import Rating, has_treasures_spread_out
from game.solver.counting import OverBudget
from game.solver.grading import depth
from game.solver.grading.cellsets import first_of
from game.solver.grading.depth import Puzzle
from tools.plans import Plan
from tools.voyage_ideas import Idea, Player, Rival, TrapBlindPlayer, Turn, ideas_of_island

_FEWEST_CLUMPS = (2, 3, 4, 4, 4)  # by island

_PER_TURN = {Idea.SHOWN: -10, Idea.NUMBER: 35, Idea.LINE: 45, Idea.PAIR: 80}
_PER_HARDER_TURN = 130
_PER_IDEA_TURN = 70  # up to the number planned, and again if a rival is stuck there
_FOR_PLANNED_CLIMAX = 250
_FOR_LATE_CLIMAX = 100
_PER_TURN_THAT_NEEDS_TRAPS = 30  # after the opening, and again if it is a snag
_MOST_TRAP_TURNS = 5
_PER_EXACT_TURN = 25
_PER_LINE_NEEDED = 30
_FOR_KEEPING_PROMISES = 100


def rate_survey(plan: Plan, puzzle: Puzzle, lowest_score: int) -> Rating | None:
    sets = puzzle.sets
    opening = puzzle.opening
    is_too_open = opening.bit_count() > max(9, sets.grid.area // 4)
    if is_too_open or not has_treasures_spread_out(puzzle, opening):
        return None
    player = Player(puzzle, ideas_of_island(plan.idea))
    turns, guessed = _play_to_the_end(player)
    awry = player.unproved_traps | (puzzle.treasures & sets.zeros(puzzle.traps))
    misplaced = guessed | awry

    idea_turns = sum(turn.idea == plan.idea for turn in turns)
    most_for_ideas = _PER_IDEA_TURN * min(idea_turns, plan.idea_turns)
    score = most_for_ideas - 150 * guessed.bit_count() - 45 * awry.bit_count()
    score += _points_for_looks(puzzle) + _points_for_thought(plan, puzzle, turns)
    score += _points_for_leaps(plan, puzzle, turns) + _points_for_traps(puzzle, turns)
    most_exact_points = _most_exact_points(plan, puzzle)
    if misplaced:  # it cannot be measured, so it is given what most layouts would get
        score += most_exact_points - 250
        most_exact_points = 0
    most_for_needs = most_for_ideas + _FOR_LATE_CLIMAX
    most_for_needs += 2 * _PER_TURN_THAT_NEEDS_TRAPS * _MOST_TRAP_TURNS
    most_for_needs += _FOR_PLANNED_CLIMAX * any(turn.story == plan.climax for turn in turns)
    if score + most_for_needs + most_exact_points < lowest_score:
        return None

    needed = turns_that_need(Idea(plan.idea), puzzle, turns)
    has_climax = any(turn.story == plan.climax for turn in needed[-1:])
    score += _PER_IDEA_TURN * min(len(needed), plan.idea_turns)
    score += _FOR_PLANNED_CLIMAX * has_climax
    score += _FOR_LATE_CLIMAX * any(turn.left <= 4 for turn in needed)
    blind = TrapBlindPlayer(puzzle, player.ideas)
    trap_turns = (turn for turn in turns[1:] if not blind.finds_treasure(turn.opened))
    for turn in islice(trap_turns, _MOST_TRAP_TURNS):
        score += _PER_TURN_THAT_NEEDS_TRAPS * (2 if turn.effort else 1)
    if score + most_exact_points < lowest_score:
        return None

    is_wanted = False
    if not misplaced:
        exact_points, keeps_promises = _exact_points(plan, puzzle)
        score += exact_points
        is_wanted = keeps_promises and has_climax and routine_digs_at_end(turns) <= 2
    return Rating(score, is_wanted, misplaced, sets.grow(player.opened) ^ player.opened)


def _play_to_the_end(player: Player) -> tuple[list[Turn], int]:
    """Play until one treasure is left. Return the turns, and the treasures that had to be guessed.

    To play on past a guess lets the search mend an early turn and keep the good ones after it.
    """
    turns = player.play()
    guessed = 0
    while not player.proved_treasures():
        guess = first_of(player.buried)
        guessed |= guess
        if guess == player.buried:
            break
        player.dig(guess)
        turns += player.play()
    player.dig(player.buried ^ first_of(player.buried))
    player.learn_all()
    return turns, guessed


def turns_that_need(idea: Idea, puzzle: Puzzle, turns: list[Turn]) -> list[Turn]:
    rival = Rival(puzzle, lacking=idea)
    with_idea = [turn for turn in turns if turn.idea is idea and turn.left > 1]
    return [turn for turn in with_idea if not rival.finds_treasure(turn.opened)]


def routine_digs_at_end(turns: list[Turn]) -> int:
    """Count the digs after the last trick, other than one that finds only the last treasure."""
    digs = 0
    for turn in reversed(turns):
        if turn.tricks and turn.left > 1:
            break
        digs += turn.dug.bit_count()
    return digs


def _points_for_looks(puzzle: Puzzle) -> int:
    """Reward treasure that is scattered as if by chance, with no place where it is a good bet."""
    sets = puzzle.sets
    treasures = puzzle.treasures
    count = treasures.bit_count()
    clumps = [clump.bit_count() for clump in sets.clumps(treasures)]
    points = 45 * min(len(clumps), 3 * count // 5) - 30 * max(0, max(clumps) - 3)
    far_from_all = sets.everything & ~sets.grow(treasures | puzzle.opening)
    points -= 22 * max(0, far_from_all.bit_count() - sets.grid.area // 16)

    totals = [(sets.lines[line] & treasures).bit_count() for line in puzzle.lines]
    points -= 60 * max(0, totals.count(0) - 1) + 40 * max(0, max(totals) - 3)
    rows, cols = (
        sum(sets.lines[line] for line in puzzle.lines if line[0] == kind) for kind in ("row", "col")
    )
    points -= 40 * max(0, (treasures & rows & cols).bit_count() - (count + 1) // 3)
    return points - 40 * max(0, count // 5 - (treasures & ~(rows | cols)).bit_count())


def _points_for_thought(plan: Plan, puzzle: Puzzle, turns: list[Turn]) -> int:
    """Reward one new insight at most turns, from the first to the last."""
    points = sum(_PER_TURN.get(turn.idea, _PER_HARDER_TURN) for turn in turns)
    points -= 40 * sum(turn.idea is Idea.SHOWN for turn in turns[:2])
    points += 50 * sum(turn.idea > Idea.PAIR for turn in turns[:2])
    points -= 35 * sum(not (one.effort or other.effort) for one, other in pairwise(turns))
    points -= 60 * routine_digs_at_end(turns)

    snags = [turn for turn in turns if turn.effort and turn.left > 1]
    points -= 120 * max(0, len(snags) - plan.snags)
    points += 90 * len({turn.tricks[-1] for turn in snags if turn.tricks})
    points -= sum(20 * (turn.effort - 1) + 40 * max(0, turn.effort - 2) for turn in snags)

    with_idea = [turn for turn in turns if turn.idea == plan.idea]
    points += 50 * any(2 * turn.left > plan.treasures for turn in with_idea)
    for turn in with_idea[: plan.idea_turns]:
        points += 15 * min(_promising_places(puzzle, turn), 3)
        points += 25 * (not _best_bet(puzzle, turn) & turn.dug)
    return points


def _points_for_leaps(plan: Plan, puzzle: Puzzle, turns: list[Turn]) -> int:
    """Reward leaps that are early, late and far."""
    grow = puzzle.sets.grow
    leaps = [turn for turn in turns if turn.leaps]
    points = 55 * len(leaps)
    points += 50 * any(4 * turn.left >= 3 * plan.treasures for turn in leaps)
    points += 50 * any(turn.left <= 3 for turn in leaps)
    return points + 30 * any(turn.leaps & ~grow(grow(turn.opened)) for turn in leaps)


def _points_for_traps(puzzle: Puzzle, turns: list[Turn]) -> int:
    """Reward traps that fall all through the game, and a first riddle that only the end solves."""
    unproved = [turn.unproved_traps.bit_count() for turn in turns]
    points = 20 * sum(before > after for before, after in pairwise(unproved))
    for at_first in unproved[:1]:
        points -= 25 * max(0, puzzle.traps.bit_count() - at_first - 2)
    for turn in turns[-2:-1]:
        points += 60 * bool(turn.unproved_traps & puzzle.sets.grow(puzzle.opening))
        points -= 20 * max(0, turn.unproved_traps.bit_count() - 5)
    return points


def _promising_places(puzzle: Puzzle, turn: Turn) -> int:
    """Count the separate clues that have only a cell or two to spare, and yet do not give way."""
    taken = turn.dug
    places = 0
    for clue in turn.clues:
        if not (clue & taken) and (clue & ~puzzle.treasures).bit_count() <= 2:
            taken |= clue
            places += 1
    return places


def _best_bet(puzzle: Puzzle, turn: Turn) -> int:
    """Return the cell that a guesser would dig: the one that its clues seem to want most."""
    appeal = [0] * puzzle.sets.grid.length
    for clue in turn.clues:
        for index in puzzle.sets.members(clue):
            appeal[index] += 100 * (clue & puzzle.treasures).bit_count() // clue.bit_count()
    return 1 << appeal.index(max(appeal))


def _most_exact_points(plan: Plan, puzzle: Puzzle) -> int:
    points = _PER_EXACT_TURN * plan.treasures
    return points + _PER_LINE_NEEDED * len(puzzle.lines) + _FOR_KEEPING_PROMISES


@lru_cache(maxsize=10_000)  # the search often comes back to a layout
def _exact_points(plan: Plan, puzzle: Puzzle) -> tuple[int, bool]:
    """Return the points, and whether the layout keeps every promise of its island."""
    try:
        turns = depth.hunt_turns(puzzle)
        keeps_promises = (
            depth.snags_in(turns) >= plan.idea - 1
            and depth.leaps_in(puzzle, turns) >= min(plan.idea, 2)
            and len(puzzle.sets.clumps(puzzle.treasures)) >= _FEWEST_CLUMPS[plan.idea - 1]
            and depth.needs_lines(puzzle)
        )
    except OverBudget:
        return 0, False
    points = _PER_EXACT_TURN * len(turns)
    for line in puzzle.lines:
        without = puzzle._replace(lines=tuple(other for other in puzzle.lines if other != line))
        points += _PER_LINE_NEEDED * (not Player(without, ideas_of_island(plan.idea)).wins())
    return points + _FOR_KEEPING_PROMISES * keeps_promises, keeps_promises
