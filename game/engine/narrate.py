"""The sentence that answers each move."""

from game.model.move import USAGE, Action, Move, usage_table
from game.model.position import MARK_POINTS, TREASURE_POINTS, FaceKind, Position, Status
from game.model.words import cell_text, counted, listed, percent
from game.solver.odds import Odds

UNFAIR_DEAL = (
    "No fair board was found for these counts, so this deal is safe instead: it may need a guess."
)

NOW_ASSISTED = "The game is now assisted, and sets no record."

FIRST_DIG_NOTE = " The first dig is safe all the same."

_CELLS_NAMED, _SAFE_CELLS_NAMED = 12, 60


def dig_message(position: Position, move: Move, changed: list[int]) -> str:
    assert move.cell is not None
    grid, where = position.grid, cell_text(move.cell)
    if position.status is Status.LOST:
        traps = [
            cell_text(grid.cell(index))
            for index in changed
            if position.face(index).kind is FaceKind.TRAP_DUG
        ]
        if move.action is Action.DIG:
            return f"{where} is a trap. You lose."
        hit = "a trap" if len(traps) == 1 else "traps"
        return f"A mark beside {where} was wrong: the chord hit {hit} at {listed(traps)}. You lose."

    index = grid.index(move.cell)
    if move.action is Action.CHORD:
        parts = [f"Dug around {where}, which opened {counted(len(changed), 'cell')}."]
    else:
        number = position.face(index).traps
        beside = counted(number, "trap") if number else "no trap"
        if position.rules.counts_treasure:
            buried = position.face(index).buried
            beside += f" and {counted(buried, 'buried treasure') if buried else 'no treasure'}"
        parts = [f"{where} is safe, with {beside} beside it."]
        if len(changed) > 1:
            parts.append(f"{counted(len(changed), 'cell')} opened.")
    if found := len(position.found.intersection(changed)):
        what = "Treasure" if found == 1 else f"{found} treasures"
        parts.insert(0, f"{what}! +{found * TREASURE_POINTS} points.")
    elif index in position.misses:
        parts.insert(0, f"A miss! -{position.rules.miss_points} points.")
    if position.status is Status.WON:
        goal = "was the last treasure" if position.treasures else "was the last safe cell"
        parts.append(f"That {goal}. You win!")
    return " ".join(parts + reminder(position))


def reminder(position: Position) -> list[str]:
    """A win marks nothing for the player, so they are told while there is still time."""
    if position.is_over or position.treasures_left != 1 or not position.traps_left:
        return []
    return [f"One treasure left: mark the traps you know first, for {MARK_POINTS} points each."]


def mark_message(position: Position, move: Move) -> str:
    assert move.cell is not None
    done = "Marked {} as a trap." if move.action is Action.MARK else "Took the mark off {}."
    return (
        f"{done.format(cell_text(move.cell))} You have {counted(position.traps_left, 'mark')} left."
    )


def note_message(position: Position, index: int) -> str:
    done = "Put a note on" if index in position.notes else "Took the note off"
    return f"{done} {cell_text(position.grid.cell(index))}."


def odds_message(position: Position, odds: Odds) -> str:
    note = "." if odds.exact else ", not exact: 0% and 100% are sure."
    text = f"Chance of a trap{note} {_chances(position, odds.weights, odds.total)}"
    if odds.treasure_weights is not None:
        text += f" Chance of treasure{note} {_chances(position, odds.treasure_weights, odds.total)}"
    return text


def _chances(position: Position, weights: dict[int, int], total: int) -> str:
    by_risk: dict[int, list[int]] = {}
    for index in sorted(weights):
        by_risk.setdefault(percent(weights[index], total), []).append(index)
    parts = []
    commonest = max(by_risk, key=lambda risk: len(by_risk[risk]))
    rest = by_risk.pop(commonest) if commonest and len(by_risk[commonest]) > _CELLS_NAMED else []
    for risk, indexes in sorted(by_risk.items()):
        most = _CELLS_NAMED if risk else _SAFE_CELLS_NAMED
        names = [cell_text(position.grid.cell(index)) for index in indexes[:most]]
        if len(indexes) > most:
            names.append(f"{len(indexes) - most} more")
        parts.append(f"It is {risk}% at {listed(names)}.")
    if rest:
        parts.append(
            f"It is {commonest}% at {'the other' if by_risk else 'all'} {len(rest)} covered cells."
        )
    return " ".join(parts)


def help_message() -> str:
    moves = "; ".join(f"{written}: {does}" for written, does in usage_table(USAGE))
    return f"Moves, where R C is a row and a column, from 0. {moves}."
