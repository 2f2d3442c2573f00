"""Rating a layout as a survey of the voyage.

A layout earns points in three stages, each slower than the one before, and goes on to the next
only if it could still be kept: how it looks and plays; whether its turns really need their ideas;
and the exact measures. Each figure is the worth of what stands beside it.
"""

from functools import lru_cache
from itertools import pairwise

from game.engine.deal_deep import Rating, has_treasures_spread_out
from game.solver.counting import OverBudget
from game.solver.grading import depth
from game.solver.grading.cellsets import first_of
from game.solver.grading.depth import Puzzle
from tools.plans import Plan
from tools.voyage_ideas import Idea, Player, Rival, TrapBlindPlayer, Turn, ideas_of_island

_FEWEST_CLUMPS = (2, 3, 4, 4, 4)  # by island

_PER_IDEA_TURN = 110  # up to the number planned, and again if a rival is stuck there
_PER_TURN_THAT_NEEDS_TRAPS = 60  # up to three, after the opening
_PER_EXACT_SNAG = 60  # up to the number planned
_PER_EXACT_TURN = 15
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

    most_for_ideas = _PER_IDEA_TURN * min(
        sum(turn.idea == plan.idea for turn in turns), plan.idea_turns
    )
    score = most_for_ideas + _points_for_looks(puzzle) + _points_for_play(plan, puzzle, turns)
    score -= 100 * guessed.bit_count() + 45 * awry.bit_count()
    most_exact_points = _most_exact_points(plan, puzzle)
    if misplaced:  # it cannot be measured, so it is given what most layouts would get
        score += most_exact_points - 200
        most_exact_points = 0
    if score + most_for_ideas + 3 * _PER_TURN_THAT_NEEDS_TRAPS + most_exact_points < lowest_score:
        return None

    needed = len(turns_that_need(Idea(plan.idea), puzzle, turns))
    score += _PER_IDEA_TURN * min(needed, plan.idea_turns)
    blind = TrapBlindPlayer(puzzle, player.ideas)
    trap_turns = sum(not blind.finds_treasure(turn.opened) for turn in turns[2:])
    score += _PER_TURN_THAT_NEEDS_TRAPS * min(trap_turns, 3)
    if score + most_exact_points < lowest_score:
        return None

    is_wanted = False
    if not misplaced:
        exact_points, keeps_promises = _exact_points(plan, puzzle)
        score += exact_points
        is_wanted = keeps_promises and needed > 0 and routine_digs_at_end(turns) <= 2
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
    return [turn for turn in turns if turn.idea is idea and not rival.finds_treasure(turn.opened)]


def routine_digs_at_end(turns: list[Turn]) -> int:
    digs = 0
    for turn in reversed(turns):
        digs += turn.dug.bit_count()
        if turn.idea is not Idea.SHOWN:
            return digs - 1
    return digs


def _points_for_looks(puzzle: Puzzle) -> int:
    """Reward treasure that is scattered as if by chance, with no place where it is a good bet."""
    sets = puzzle.sets
    treasures = puzzle.treasures
    count = treasures.bit_count()
    clumps = [clump.bit_count() for clump in sets.clumps(treasures)]
    points = 45 * min(len(clumps), 3 * count // 5) - 30 * max(0, max(clumps) - 3)
    far_from_all = sets.everything & ~sets.grow(treasures | puzzle.opening)
    points -= 16 * max(0, far_from_all.bit_count() - sets.grid.area // 12)

    totals = [(sets.lines[line] & treasures).bit_count() for line in puzzle.lines]
    points -= 60 * max(0, totals.count(0) - 1) + 40 * max(0, max(totals) - 3)
    rows, cols = (
        sum(sets.lines[line] for line in puzzle.lines if line[0] == kind) for kind in ("row", "col")
    )
    points -= 40 * max(0, (treasures & rows & cols).bit_count() - (count + 1) // 3)
    return points - 40 * max(0, count // 5 - (treasures & ~(rows | cols)).bit_count())


def _points_for_play(plan: Plan, puzzle: Puzzle, turns: list[Turn]) -> int:
    grow = puzzle.sets.grow
    count = plan.treasures

    def left(turn: Turn) -> int:
        return (puzzle.treasures & ~turn.opened).bit_count()

    points = 50 * len(turns)

    # Leaps: early, late and far.
    leaps = [turn for turn in turns if turn.dug & ~grow(turn.opened)]
    points += 50 * min(len(leaps), max(2, (count + 1) // 3))
    points += 60 * any(count - left(turn) <= count // 4 for turn in leaps)
    points += 40 * any(left(turn) <= 3 for turn in leaps)
    points += 30 * any(turn.dug & ~grow(grow(turn.opened)) for turn in leaps)

    # Snags that each take one insight, with easier digs between, and a climax near the end.
    snags = [turn for turn in turns if turn.effort and left(turn) > 1]
    points += 60 * min(len(snags), plan.snags) - 50 * max(0, len(snags) - plan.snags - 1)
    points += 60 * len({turn.idea for turn in snags} - {Idea.PAIR})
    points -= sum(50 * max(0, turn.effort - 2) + 20 * (turn.effort - 1) for turn in snags)
    shown = sum(turn.dug.bit_count() for turn in turns if turn.idea is Idea.SHOWN)
    points -= 45 * max(0, shown - count // 5)
    points -= 45 * sum(one.idea is other.idea is Idea.SHOWN for one, other in pairwise(turns))
    points -= 50 * routine_digs_at_end(turns)
    with_idea = [turn for turn in turns if turn.idea == plan.idea]
    points += 60 * any(2 * left(turn) > count for turn in with_idea)
    points += 80 * any(2 <= left(turn) <= 2 + count // 5 for turn in with_idea)
    points += 40 * any(turn in leaps for turn in with_idea)

    # An opening that is no plain Minesweeper, and some traps that fall only at the end.
    points += sum(50 * (turn.idea >= Idea.LINE) for turn in turns[:2])
    for turn in turns[:1]:
        points -= 50 * (turn.idea is Idea.SHOWN)
        points -= 20 * max(0, (puzzle.traps ^ turn.unproved_traps).bit_count() - 2)
    for turn in turns[-2:-1]:
        points += 12 * min(turn.unproved_traps.bit_count(), 4)

    for turn in with_idea[: plan.idea_turns]:
        points += 15 * min(_promising_places(puzzle, turn), 3)
        points += 25 * (not _best_bet(puzzle, turn) & turn.dug)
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
    points = _PER_EXACT_SNAG * plan.snags + _PER_EXACT_TURN * plan.treasures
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
    points = _PER_EXACT_SNAG * min(depth.snags_in(turns), plan.snags) + _PER_EXACT_TURN * len(turns)
    for line in puzzle.lines:
        without = puzzle._replace(lines=tuple(other for other in puzzle.lines if other != line))
        points += _PER_LINE_NEEDED * (not Player(without, ideas_of_island(plan.idea)).wins())
    return points + _FOR_KEEPING_PROMISES * keeps_promises, keeps_promises


def climax_of(puzzle: Puzzle, idea: Idea) -> tuple[object, ...]:
    """Describe the last turn that needs the idea, in a way that turning the board leaves alone."""
    rival = Rival(puzzle, lacking=idea)
    turns = Player(puzzle, ideas_of_island(idea)).play()
    *_, turn = (turn for turn in turns if not rival.finds_treasure(turn.opened))
    if turn.key:
        clues = list(turn.key.clues)
    else:  # the covered cells of each line that gave way, and those of them that are safe
        lines = [puzzle.sets.lines[line] & ~turn.opened for line in puzzle.lines]
        clues = [part for line in lines if line & turn.dug for part in (line, line & ~puzzle.traps)]
    sizes = sorted(((clue & puzzle.treasures).bit_count(), clue.bit_count()) for clue in clues)
    is_leap = bool(turn.dug & ~puzzle.sets.grow(turn.opened))
    treasures_left = (puzzle.treasures & ~turn.opened).bit_count()
    return idea, is_leap, turn.dug.bit_count(), treasures_left, *sizes
