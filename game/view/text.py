"""A game as printed text: its board, its figures and its result."""

from game.engine.session import Session
from game.model.position import Position, Status
from game.model.words import counted, duration
from game.view import figures
from game.view.legend import ending_legend, printed
from game.view.variants import variant_of


def board_text(position: Position) -> str:
    """Return the board as lines of text, with its row and column numbers."""
    grid = position.grid
    label_width = len(str(grid.rows - 1))
    heading_width = len(f" {grid.cols - 1}")
    cell_width = max(variant_of(position.rules).printed_width, heading_width)
    headings = "".join(f"{col:{cell_width}}" for col in range(grid.cols))
    lines = [f"{'':{label_width}} {headings}"]
    for row, faces in enumerate(position.faces()):
        cells = "".join(printed(face).rjust(cell_width) for face in faces)
        lines.append(f"{row:{label_width}} {cells}")
    return "\n".join(lines)


def status_text(position: Position) -> str:
    """Return one line with the score, and the treasures and traps that are left."""
    score = f"Score {position.score}"
    if position.points_at_stake:
        score += f" (+{position.points_at_stake} if your marks hold)"
    return f"{score}. Treasures {position.treasures_left} left. Traps {position.traps_left} left."


def summary(session: Session, width: int | None = None) -> str:
    """Return the board (if it fits the width), the figures and, at the end, the result."""
    position = session.position
    lines = []
    board = board_text(position)
    board_width = board.index("\n")
    if width is None or board_width <= width:
        lines.append(board)
        legend = ending_legend(position) if position.is_over else []
        if legend:
            entries = ", ".join(f"{printed(face)} {name}" for face, name in legend)
            lines.append(f"Key: {entries}.")
    lines.append(status_text(position))
    if position.is_over:
        verdict = "You win!" if position.status is Status.WON else "You lose."
        lines.append(f"{verdict} {figures.score_sum(position)}")
        if session.origin.seed is not None and not session.origin.daily:
            lines.append(f"The board was dealt with --seed {session.origin.seed}.")
    return "\n".join(lines)


def daily_share_text(session: Session, story: str, streak: int) -> str:
    """Return a daily game's result, to paste into a chat. It gives away nothing of the layout."""
    position = session.position
    kind = " ".join(["daily", *variant_of(position.rules).tags])
    treasures = "$" * len(position.found) + "-" * position.treasures_left
    outcome = "Lost after" if position.status is Status.LOST else "Won in"
    standing = "Assisted" if session.assisted else f"Streak {counted(streak, 'day')}"
    return (
        f"Trapsweeper {kind} {session.origin.daily}\n"
        f"{treasures} {position.score}/{position.best_score}\n"
        f"{outcome} {duration(session.clock.seconds)}. {standing}.\n"
        f"{story}"
    )
