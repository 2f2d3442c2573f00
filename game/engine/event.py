"""Events: what the game reports back for each move, and the messages that tell the player."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from game.model.grid import Cell
from game.model.move import USAGE, Action, Move, Note, usage_table
from game.model.position import TREASURE_POINTS, FaceKind, Position, Status
from game.model.words import TextEnum, cell_text, counted, listed, listed_at_most, percent

if TYPE_CHECKING:
    from game.solver.odds import Odds

UNFAIR_DEAL = (
    "No fair board was found for these counts, so this deal is safe instead: it may need a guess."
)
NOW_ASSISTED = "The game is now assisted, and sets no record."
FIRST_DIG_IS_SAFE = " The first dig is safe all the same."  # said after the odds, which ignore that

# A list of cells names at most this many, and counts the rest.
_MOST_CELLS_NAMED = 12
_MOST_ZERO_CHANCES_NAMED = 60
_MOST_TREASURES_NAMED = 4


class Result(TextEnum):
    """What a move did. The values appear in JSON."""

    OPENED = "opened"
    TREASURE = "treasure"
    TRAP = "trap"
    MARKED = "marked"
    UNMARKED = "unmarked"
    NOTED = "noted"  # a pencil note was put on a cell, or taken off
    MOVED = "moved"  # the cursor moved
    UNDONE = "undone"
    REDONE = "redone"
    ANSWERED = "answered"  # the move was hint, odds, help or quit, so it only gets a message
    RESIGNED = "resigned"
    IGNORED = "ignored"


_NO_CHANGE = frozenset((Result.NOTED, Result.MOVED, Result.ANSWERED, Result.IGNORED))


class Event(NamedTuple):
    move: Move
    result: Result
    message: str
    dug: Sequence[int] = ()  # the index of every cell that the move uncovered

    @property
    def changed_board(self) -> bool:
        """Whether the move changed the cells, the marks or the status. A note does not count."""
        return self.result not in _NO_CHANGE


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
    sentences += reminder(position)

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
    return listed_at_most([cell_text(position.grid.cell(index)) for index in indexes], most)


def reminder(position: Position) -> list[str]:
    """Return the third star's fair warning if it is due, as a list of one sentence or none."""
    if position.is_over or position.treasures_left != 1 or not position.traps_left:
        return []
    return ["One treasure left: mark the traps you know before you dig."]


def mark_message(position: Position, move: Move) -> str:
    assert move.cell is not None
    if move.action is Action.MARK:
        return marks_message(position, [move.cell])
    marks_left = counted(position.traps_left, "mark")
    return f"Took the mark off {cell_text(move.cell)}. You have {marks_left} left."


def marks_message(position: Position, cells: Sequence[Cell]) -> str:
    where = listed([cell_text(cell) for cell in cells])
    what = "a trap" if len(cells) == 1 else "traps"
    return f"Marked {where} as {what}. You have {counted(position.traps_left, 'mark')} left."


def note_message(position: Position, index: int) -> str:
    where = cell_text(position.grid.cell(index))
    note = position.notes.get(index)
    if note is None:
        return f"Took the note off {where}."
    if note is Note.SAFE:
        return f"Noted {where} as safe."
    if note is not Note.PLAIN:
        return f"Put {where} in group {note}."
    if position.rules.counts_treasure:
        return f"Put a note on {where}: no treasure here."
    return f"Put a note on {where}."


def odds_message(position: Position, odds: Odds) -> str:
    caveat = "" if odds.exact else ", not exact: 0% and 100% are sure"
    text = f"Chance of a trap{caveat}. {_chances(position, odds.weights, odds.total)}"
    if odds.treasure_weights is not None:
        chances = _chances(position, odds.treasure_weights, odds.total)
        text += f" Chance of treasure{caveat}. {chances}"
    return text


def _chances(position: Position, weights: dict[int, int], total: int) -> str:
    """Return a sentence for each percentage, naming the cells that have that chance."""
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
    moves = "; ".join(f"{usage}: {description}" for usage, description in usage_table(USAGE))
    return f"Moves, where R C is a row and a column, from 0. {moves}."
