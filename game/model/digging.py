"""What digging, marking and chording do to a position, and how to take them back."""

from __future__ import annotations

from collections.abc import Sequence

from game.model.board import TRAP, TREASURE, Board
from game.model.position import COVERED, LOST, MARKED, PLAYING, SPRUNG, WON, Position
from game.model.words import counted, place


def refusal(position: Position, action: str, index: int) -> str | None:
    """Why a dig, mark, unmark or chord can do nothing here; None if it can."""
    state = position.cells[index]
    where = place(position.grid.cell(index))
    if action == "chord":
        return _chord_refusal(position, index, where)
    if action == "unmark":
        return None if state == MARKED else f"{where} is not marked."
    if state == MARKED:
        if action == "dig":
            return f"{where} is marked as a trap. Unmark it before you dig."
        return f"{where} is already marked."
    if state != COVERED:
        return f"{where} is already open."
    if action == "mark" and not position.traps_left:
        return "No marks left: there are only as many marks as traps."
    return None


def _chord_refusal(position: Position, index: int, where: str) -> str | None:
    number = position.cells[index]
    if number >= COVERED:
        return f"{where} is not open. A chord starts from an open number."
    if not position.around(index, COVERED):
        return f"Nothing is left to dig around {where}."
    marks = len(position.around(index, MARKED))
    if marks != number:
        return (
            f"The {number} at {where} has {counted(marks, 'mark')} around it. "
            f"Digging the rest takes exactly {number}."
        )
    return None


def targets(position: Position, action: str, index: int) -> list[int]:
    """The cells that a dig or a chord digs, before any 0 spreads."""
    return position.around(index, COVERED) if action == "chord" else [index]


def dig(position: Position, board: Board, indexes: list[int]) -> list[int]:
    """Dig covered cells, let 0s spread, and settle the game. Returns every cell changed."""
    cells, contents, numbers = position.cells, board.contents, board.numbers
    offsets = position.grid.offsets
    sprung = [index for index in indexes if contents[index] == TRAP]
    opened = [index for index in indexes if contents[index] != TRAP]
    for index in sprung:
        cells[index] = SPRUNG
    for index in opened:
        cells[index] = numbers[index]
    for index in opened:  # grows as 0s spread
        if not numbers[index]:
            for step in offsets:
                near = index + step
                if cells[near] == COVERED:
                    cells[near] = numbers[near]
                    opened.append(near)
    position.opened += len(opened)
    position.found.update(index for index in opened if contents[index] == TREASURE)
    if sprung:
        finish(position, board, LOST)
    elif _goal_reached(position):
        finish(position, board, WON)
    return sprung + opened


def _goal_reached(position: Position) -> bool:
    if position.treasures:
        return not position.treasures_left
    return position.opened == position.grid.area - position.traps


def cover(position: Position, indexes: Sequence[int]) -> None:
    """Take back the dig that changed these cells."""
    for index in indexes:
        position.opened -= position.cells[index] != SPRUNG
        position.cells[index] = COVERED
    position.found.difference_update(indexes)
    position.status, position.revealed = PLAYING, None


def toggle_mark(position: Position, index: int) -> None:
    position.marks ^= {index}
    position.cells[index] = MARKED if index in position.marks else COVERED


def finish(position: Position, board: Board, status: str) -> None:
    position.status, position.revealed = status, board
