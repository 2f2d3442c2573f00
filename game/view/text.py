"""A game as printed lines."""

from game.engine.session import Session
from game.model.position import Position, Status
from game.model.setup import Rules
from game.model.words import counted, duration
from game.view import figures
from game.view.legend import ending_legend, printed


def board_text(position: Position) -> str:
    grid = position.grid
    label = len(str(grid.rows - 1))
    pitch = 5 if position.rules.counts_treasure else 3 if grid.cols <= 100 else 4
    lines = [" " * (label + 1) + "".join(f"{col:{pitch}}" for col in range(grid.cols))]
    for row, faces in enumerate(position.faces()):
        lines.append(f"{row:{label}} " + "".join(printed(face).rjust(pitch) for face in faces))
    return "\n".join(lines)


def status_text(position: Position) -> str:
    stake = f" (+{position.points_at_stake} if your marks hold)" if position.points_at_stake else ""
    score = f"Score {position.score}{stake}"
    return f"{score}. Treasures {position.treasures_left} left. Traps {position.traps_left} left."


def summary(session: Session, width: int | None = None) -> str:
    """The last board, if it fits the width, with the figures and, at the end, the result."""
    position = session.position
    picture = board_text(position)
    lines = [picture] if width is None or picture.index("\n") <= width else []
    if lines and position.is_over and (legend := ending_legend(position)):
        lines.append(f"Key: {', '.join(f'{printed(face)} {name}' for face, name in legend)}.")
    lines.append(status_text(position))
    if position.is_over:
        verdict = "You win!" if position.status is Status.WON else "You lose."
        lines.append(f"{verdict} {figures.score_sum(position)}")
        if session.origin.seed is not None and not session.origin.daily:
            lines.append(f"The board was dealt with --seed {session.origin.seed}.")
    return "\n".join(lines)


def daily_share_text(session: Session, story: str, streak: int) -> str:
    """Lines to paste into a chat. They say nothing of where anything lies."""
    position = session.position
    daily = "daily" if position.rules is Rules.CLASSIC else f"daily {position.rules}"
    outcome = "Lost after" if position.status is Status.LOST else "Won in"
    last = "Assisted" if session.assisted else f"Streak {counted(streak, 'day')}"
    return (
        f"Trapsweeper {daily} {session.origin.daily}\n"
        f"{'$' * len(position.found)}{'-' * position.treasures_left} "
        f"{position.score}/{position.best_score}\n"
        f"{outcome} {duration(session.clock.seconds)}. {last}.\n{story}"
    )
