"""A game as printed lines, and in words for a screen reader."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from game.engine.session import Session
from game.model import board
from game.model.grid import Cell
from game.model.position import COVERED, LOST, MARKED, SPRUNG, WON, Position
from game.model.words import counted, duration, place
from game.view import figures
from game.view.glyphs import PRINTED

_MOST_CELLS_SPOKEN = 12

_COMPASS = (
    ("above left", "above", "above right"),
    ("left", "", "right"),
    ("below left", "below", "below right"),
)


def board_text(position: Position) -> str:
    grid = position.grid
    label, pitch = len(str(grid.rows - 1)), 3 if grid.cols <= 100 else 4
    lines = [" " * (label + 1) + "".join(f"{col:{pitch}}" for col in range(grid.cols))]
    for row in range(grid.rows):
        texts = (PRINTED.text(position, index) for index in grid.row(row))
        lines.append(f"{row:{label}} " + "".join(text.rjust(pitch) for text in texts))
    return "\n".join(lines)


def status_text(position: Position) -> str:
    stake = figures.stake(len(position.marks)) if position.marks and not position.over else ""
    return (
        f"Score {position.score}{stake}. Treasures {position.treasures_left} left. "
        f"Traps {position.traps_left} left."
    )


def summary(session: Session, width: int | None = None) -> str:
    """The last board, if it fits the width, with the figures and, at the end, the result."""
    position = session.position
    picture = board_text(position)
    lines = [picture] if width is None or picture.index("\n") <= width else []
    if lines and position.over and (legend := PRINTED.ending_legend(position)):
        lines.append(legend)
    lines.append(status_text(position))
    if position.over:
        verdict = "You win!" if position.status == WON else "You lose."
        lines.append(f"{verdict} {figures.score_sum(position)}")
        if session.origin.seed is not None and not session.origin.daily:
            lines.append(f"The board was dealt with --seed {session.origin.seed}.")
    return "\n".join(lines)


def daily_result(session: Session, streak: int) -> str:
    """Lines to paste into a chat. They say nothing of where anything lies."""
    position = session.position
    outcome = "Lost after" if position.status == LOST else "Won in"
    last = "Assisted" if session.assisted else f"Streak {counted(streak, 'day')}"
    return (
        f"Trapsweeper daily {session.origin.daily}\n"
        f"{'$' * len(position.found)}{'-' * position.treasures_left} "
        f"{position.score}/{position.best_score}\n"
        f"{outcome} {duration(session.clock.seconds)}. {last}."
    )


def spoken_cell(position: Position, index: int) -> str:
    state = position.cells[index]
    if state < COVERED:
        return f"{state} with treasure" if index in position.found else str(state)
    if state == SPRUNG:
        return "the trap that you dug"
    content = position.revealed.contents[index] if position.revealed else None
    if state == MARKED:
        return (
            "marked" if content is None else "right mark" if content == board.TRAP else "wrong mark"
        )
    return {board.TRAP: "trap", board.TREASURE: "missed treasure"}.get(content or 0, "covered")


def spoken_opening(position: Position, opened: Sequence[int]) -> str:
    """What a move uncovered: each cell, or for a wide opening where it lies."""
    grid = position.grid
    if len(opened) > _MOST_CELLS_SPOKEN:
        rows, cols = zip(*map(grid.cell, opened), strict=True)
        return f"They lie in rows {min(rows)} to {max(rows)}, columns {min(cols)} to {max(cols)}."
    return " ".join(
        f"{place(grid.cell(index))} is {spoken_cell(position, index)}." for index in sorted(opened)
    )


def spoken_line(position: Position, number: int, *, is_row: bool) -> str:
    """A row or a column, with runs of like cells said once."""
    grid = position.grid
    cells = (
        [(number, col) for col in range(grid.cols)]
        if is_row
        else [(row, number) for row in range(grid.rows)]
    )
    name, other = ("Row", "column") if is_row else ("Column", "row")
    words = [spoken_cell(position, grid.index(cell)) for cell in cells]
    parts = []
    for word, run in groupby(range(len(words)), key=words.__getitem__):
        first, *rest = run
        where = f"{other}s {first} to {rest[-1]}" if rest else f"{other} {first}"
        parts.append(f"{where}: {'each ' * (bool(rest) and word[0].isdigit())}{word}")
    return f"{name} {number}, {'; '.join(parts)}."


def spoken_around(position: Position, cell: Cell) -> str:
    grid = position.grid
    parts = [f"{place(cell)} is {spoken_cell(position, grid.index(cell))}."]
    for row, names in enumerate(_COMPASS, cell[0] - 1):
        for col, name in enumerate(names, cell[1] - 1):
            if name and (row, col) in grid:
                word = spoken_cell(position, grid.index((row, col)))
                parts.append(f"{name.capitalize()}, {row} {col}: {word}.")
    return " ".join(parts)
