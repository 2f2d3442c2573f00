"""What digging, marking and chording do to a position, and how to take them back."""

from collections.abc import Sequence

from game.model.board import TRAP, TREASURE, Board
from game.model.move import Action, Move
from game.model.position import COVERED, MARKED, TRAP_DUG, Position, Status
from game.model.words import cell_text, counted


def dig_refusal(position: Position, index: int) -> str | None:
    """Why a dig can do nothing here, or None if it can. The other refusals are alike."""
    state = position.cells[index]
    if state == COVERED:
        return None
    if state == MARKED:
        return f"{_where(position, index)} is marked as a trap. Unmark it before you dig."
    return f"{_where(position, index)} is already open."


def mark_refusal(position: Position, index: int) -> str | None:
    state = position.cells[index]
    if state != COVERED:
        return f"{_where(position, index)} is already {'marked' if state == MARKED else 'open'}."
    return None if position.traps_left else "No marks left: there are only as many marks as traps."


def unmark_refusal(position: Position, index: int) -> str | None:
    return None if index in position.marks else f"{_where(position, index)} is not marked."


def chord_refusal(position: Position, index: int) -> str | None:
    number, where = position.cells[index], _where(position, index)
    if not position.rules.allows_chord:
        return f"There is no chord in a {position.rules}: dig only where the treasure is."
    if number >= COVERED:
        return f"{where} is not open. A chord starts from an open number."
    if not position.neighbours_in_state(index, COVERED):
        return f"Nothing is left to dig around {where}."
    marks = len(position.neighbours_in_state(index, MARKED))
    if marks != number:
        return (
            f"The {number} at {where} has {counted(marks, 'mark')} around it. "
            f"It needs exactly {number} before you can dig the rest."
        )
    return None


def note_refusal(position: Position, index: int) -> str | None:
    return (
        None if position.cells[index] >= COVERED else f"{_where(position, index)} is already open."
    )


def _where(position: Position, index: int) -> str:
    return cell_text(position.grid.cell(index))


def targets(position: Position, move: Move) -> list[int]:
    """The cells that a move would dig, before any 0 spreads."""
    if move.cell is None or position.is_over:
        return []
    index = position.grid.index(move.cell)
    if move.action is Action.DIG and not dig_refusal(position, index):
        return [index]
    if move.action is Action.CHORD and not chord_refusal(position, index):
        return position.neighbours_in_state(index, COVERED)
    return []


def dig(position: Position, board: Board, indexes: list[int]) -> list[int]:
    """Dig covered cells, let 0s spread, and settle the game. Returns every cell changed."""
    cells, contents, numbers = position.cells, board.contents, board.numbers
    offsets = position.grid.offsets
    sprung = [index for index in indexes if contents[index] == TRAP]
    opened = [index for index in indexes if contents[index] != TRAP]
    for index in sprung:
        cells[index] = TRAP_DUG
    for index in opened:
        cells[index] = numbers[index]
    for index in opened:  # grows as 0s spread
        if not numbers[index]:
            for step in offsets:
                near = index + step
                if cells[near] == COVERED:
                    cells[near] = numbers[near]
                    opened.append(near)
    found = [index for index in opened if contents[index] == TREASURE]
    if position.rules.miss_points and position.opened and opened and not found:
        position.misses.add(opened[0])
    if position.rules.counts_treasure:
        for index in opened:
            position.treasure_numbers[index] = board.treasure_numbers[index]
    position.opened += len(opened)
    position.found.update(found)
    if sprung:
        finish(position, board, Status.LOST)
    elif _goal_reached(position):
        finish(position, board, Status.WON)
    return sprung + opened


def _goal_reached(position: Position) -> bool:
    if position.treasures:
        return not position.treasures_left
    return not position.safe_left


def cover(position: Position, indexes: Sequence[int]) -> None:
    """Take back the dig that changed these cells."""
    for index in indexes:
        position.opened -= position.cells[index] != TRAP_DUG
        position.cells[index], position.treasure_numbers[index] = COVERED, 0
    position.found.difference_update(indexes)
    position.misses.difference_update(indexes)
    position.status, position.revealed = Status.PLAYING, None


def toggle_mark(position: Position, index: int) -> None:
    position.marks ^= {index}
    position.cells[index] = MARKED if index in position.marks else COVERED


def toggle_note(position: Position, index: int) -> None:
    position.notes ^= {index}


def finish(position: Position, board: Board, status: Status) -> None:
    position.status, position.revealed = status, board
