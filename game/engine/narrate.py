"""The messages that tell the player what each move did.

In a *hunt*, an open cell counts the treasures around it as well as the traps, and a safe dig that
finds no treasure is a *miss*. A *chord* digs all the unmarked cells around a number. A *cascade* is
the opening of the cells around each 0 that is uncovered.

A `Cell` is a row and a column. An *index* names a cell by its offset in the board's flat array.
"""

from collections import defaultdict
from collections.abc import Sequence

from game.model.grid import Cell
from game.model.move import USAGE, Action, Move, usage_table
from game.model.position import COVERED, TREASURE_POINTS, FaceKind, Position, Status
from game.model.words import cell_text, counted, listed, percent
from game.solver.counting.loads import TRAP_LOAD, TREASURE_LOAD
from game.solver.odds import Odds, find_odds
from game.solver.one_clue import HuntOneClueSolver

# A "fair" board never needs a guess. A "safe" deal promises only that the first dig is no trap.
UNFAIR_DEAL = (
    "No fair board was found for these counts, so this deal is safe instead: it may need a guess."
)

NOW_ASSISTED = "The game is now assisted, and sets no record."

# Added after the odds, which do not know that the deal keeps the first dig safe.
FIRST_DIG_IS_SAFE = " The first dig is safe all the same."

# A list of cells names at most this many, and counts the rest.
_MOST_CELLS_NAMED = 12
_MOST_ZERO_CHANCES_NAMED = 60  # for the list of cells whose chance is 0%, in the odds
_MOST_TREASURES_NAMED = 4

# The "reminder" urges the player to mark traps before a dig that may win. It is given only with at
# most this many treasures left.
_FEW_TREASURES = 5

# The reminder comes unasked, so it must not keep the player waiting.
_REMINDER_STEPS = 20_000  # the most work that the solver may spend on the odds for a reminder
_LARGEST_AREA_FOR_ODDS = 500  # cells; a larger board's reminder reads one number at a time


def dig_message(position: Position, move: Move, dug: list[int]) -> str:
    """Describe a dig or chord that has just uncovered the cells in `dug`."""
    assert move.cell is not None
    where = cell_text(move.cell)
    status = position.status
    if status is Status.LOST:
        return _loss_message(position, move.action, where, dug)

    index = position.grid.index(move.cell)
    found = sorted(position.found.intersection(dug))
    sentences = []
    if found:
        what = "Treasure" if len(found) == 1 else f"{len(found)} treasures"
        sentences.append(f"{what}! +{len(found) * TREASURE_POINTS} points.")
    elif index in position.misses:
        sentences.append(f"A miss! -{position.rules.miss_points} points.")
    # The reminder comes early, since a small window shows only the start of a long message.
    sentences += reminder(position, ask_solver=bool(found))

    if move.action is Action.CHORD:
        sentences.append(f"Dug around {where}, which opened {counted(len(dug), 'cell')}.")
    else:
        sentences.append(f"{where} is safe, with {_what_is_beside(position, index)} beside it.")
        if len(dug) > 1:
            sentences.append(f"{len(dug)} cells opened.")

    if found and found != [index]:  # a cascade or a chord found treasure in some other cell
        subject = "The treasure was" if len(found) == 1 else "The treasures were"
        sentences.append(f"{subject} at {_cell_list(position, found, _MOST_TREASURES_NAMED)}.")
    if status is Status.WON:
        goal = "treasure" if position.treasures else "safe cell"
        sentences.append(f"That was the last {goal}. You win!")
    return " ".join(sentences)


def _loss_message(position: Position, action: Action, where: str, dug: list[int]) -> str:
    if action is Action.DIG:
        return f"{where} is a trap. You lose."
    traps = [index for index in dug if position.face(index).kind is FaceKind.TRAP_DUG]
    what = "a trap" if len(traps) == 1 else "traps"
    cells = _cell_list(position, traps, _MOST_CELLS_NAMED)
    return f"A mark beside {where} was wrong: the chord hit {what} at {cells}. You lose."


def _what_is_beside(position: Position, index: int) -> str:
    """Return an open cell's number in words, or both its numbers in a hunt."""
    face = position.face(index)
    traps = counted(face.traps, "trap") if face.traps else "no trap"
    if not position.rules.counts_treasure:
        return traps
    if face.buried:
        return f"{traps} and {counted(face.buried, 'buried treasure')}"
    if face.dug_up:
        return f"{traps} and no treasure left"
    return f"{traps} and no treasure"


def _cell_list(position: Position, indexes: Sequence[int], most: int) -> str:
    """Return a list such as "0 1, 2 2 and 5 more", which names at most `most` cells."""
    names = [cell_text(position.grid.cell(index)) for index in indexes[:most]]
    if len(indexes) > most:
        names.append(f"{len(indexes) - most} more")
    return listed(names)


def reminder(position: Position, *, ask_solver: bool = True) -> list[str]:
    """If the next dig may win, return a list of one sentence that urges marking. If not, [].

    Finding the last treasure wins at once, and a win earns its third star only if every provable
    trap is marked by then. Without `ask_solver`, the reminder is quicker to work out, but is given
    only when just one treasure is left.
    """
    left = position.treasures_left
    if position.is_over or not position.traps_left or not 0 < left <= _FEW_TREASURES:
        return []
    advice = "mark the traps you know before you dig"
    may_win = left == 1
    if ask_solver and position.rules.counts_treasure:
        traps, treasures = _quickly_proved(position)
        may_win = may_win or any(_may_cascade(position, index, traps) for index in treasures)
        # Only the counts are compared. Comparing the cells would reveal which marks are right.
        if len(traps) > len(position.marks):
            advice = "more traps can be worked out, so mark them before you dig"
    if not may_win:
        return []
    if left == 1:
        return [f"One treasure left: {advice}."]
    return [f"{left} treasures left, and a 0 could uncover them all: {advice}."]


def _quickly_proved(position: Position) -> tuple[set[int], list[int]]:
    """Return the traps and the treasures of a hunt that can be proved with little work."""
    if position.grid.area > _LARGEST_AREA_FOR_ODDS:
        sure = HuntOneClueSolver(position).sure  # the proved cells, by what they hold
        return set(sure[TRAP_LOAD]), sure[TREASURE_LOAD]
    odds = find_odds(position, _REMINDER_STEPS)
    return set(odds.traps()), odds.treasures()


def _may_cascade(position: Position, index: int, proved_traps: set[int]) -> bool:
    """Return whether digging a cell might open others too.

    The cell must have covered neighbours, and could be a 0 only if no proved trap is beside it.
    """
    has_covered_neighbours = bool(position.neighbours_in_state(index, COVERED))
    return has_covered_neighbours and proved_traps.isdisjoint(position.grid.neighbours(index))


def mark_message(position: Position, move: Move) -> str:
    """Describe a mark or unmark that has just been played."""
    assert move.cell is not None
    if move.action is Action.MARK:
        return marks_message(position, [move.cell])
    marks_left = counted(position.traps_left, "mark")
    return f"Took the mark off {cell_text(move.cell)}. You have {marks_left} left."


def marks_message(position: Position, cells: Sequence[Cell]) -> str:
    """Describe the marks that have just been put on these cells."""
    where = listed([cell_text(cell) for cell in cells])
    what = "a trap" if len(cells) == 1 else "traps"
    return f"Marked {where} as {what}. You have {counted(position.traps_left, 'mark')} left."


def note_message(position: Position, index: int) -> str:
    """Describe a note that has just been put on this cell or taken off it."""
    where = cell_text(position.grid.cell(index))
    if index not in position.notes:
        return f"Took the note off {where}."
    if position.rules.counts_treasure:
        return f"Put a note on {where}: no treasure here."
    return f"Put a note on {where}."


def odds_message(position: Position, odds: Odds) -> str:
    """Describe each covered cell's chance of a trap and, in a hunt, its chance of treasure."""
    caveat = "" if odds.exact else ", not exact: 0% and 100% are sure"
    text = f"Chance of a trap{caveat}. {_chances(position, odds.weights, odds.total)}"
    if odds.treasure_weights is not None:
        chances = _chances(position, odds.treasure_weights, odds.total)
        text += f" Chance of treasure{caveat}. {chances}"
    return text


def _chances(position: Position, weights: dict[int, int], total: int) -> str:
    """Return a sentence for each percentage, naming the cells that have that chance.

    A cell's chance is its weight divided by `total`.
    """
    by_chance: defaultdict[int, list[int]] = defaultdict(list)
    for index in sorted(weights):
        by_chance[percent(weights[index], total)].append(index)

    # If the largest group is too long to name, a last sentence just counts its cells. The group at
    # 0% is never treated so, since the player needs to know which cells are ruled out.
    commonest = max(by_chance, key=lambda chance: len(by_chance[chance]))
    unnamed = 0
    if commonest > 0 and len(by_chance[commonest]) > _MOST_CELLS_NAMED:
        unnamed = len(by_chance.pop(commonest))

    sentences = []
    for chance, indexes in sorted(by_chance.items()):
        most = _MOST_CELLS_NAMED if chance > 0 else _MOST_ZERO_CHANCES_NAMED
        sentences.append(f"It is {chance}% at {_cell_list(position, indexes, most)}.")
    if unnamed:
        which = "the other" if by_chance else "all"
        sentences.append(f"It is {commonest}% at {which} {unnamed} covered cells.")
    return " ".join(sentences)


def help_message() -> str:
    """List the moves."""
    moves = "; ".join(f"{usage}: {description}" for usage, description in usage_table(USAGE))
    return f"Moves, where R C is a row and a column, from 0. {moves}."
