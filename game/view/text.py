"""A game as printed text: its board, its score and counts, and its result."""

from game.engine.origin import Origin
from game.engine.session import Session
from game.model.position import Position, Status
from game.model.words import counted, duration
from game.view import figures
from game.view.legend import ending_legend, printed
from game.view.variants import variant_of


def board_text(position: Position) -> str:
    """Return the board as lines of text, with its row and column numbers."""
    label_width, cell_width = label_and_cell_widths(position)
    lines = [heading_line(position)]
    for row, faces in enumerate(position.faces()):
        cells = "".join(printed(face).rjust(cell_width) for face in faces)
        lines.append(f"{row:{label_width}} {cells}")
    return "\n".join(lines)


def label_and_cell_widths(position: Position) -> tuple[int, int]:
    """Return the width of a row's number, and that of a cell, on a printed board."""
    grid = position.grid
    label_width = len(str(grid.rows - 1))
    heading_width = len(f" {grid.cols - 1}")
    cell_width = max(variant_of(position.rules).printed_width, heading_width)
    return label_width, cell_width


def heading_line(position: Position) -> str:
    """Return the line of column numbers, which is as wide as the printed board."""
    label_width, cell_width = label_and_cell_widths(position)
    headings = "".join(f"{col:{cell_width}}" for col in range(position.grid.cols))
    return f"{'':{label_width}} {headings}"


def _score_text(position: Position) -> str:
    """Return one line with the score, and the treasures and traps that are left."""
    score = f"Score {position.score}"
    if position.points_at_stake:  # marks score at the end, if they turn out to be right
        score += f" (+{position.points_at_stake} if your marks hold)"
    return f"{score}. Treasures {position.treasures_left} left. Traps {position.traps_left} left."


def counts_text(position: Position) -> str:
    """Return the score and what is left or, with no treasures, the cells and traps left."""
    if position.treasures:
        return _score_text(position)
    return f"{counted(position.safe_left, 'cell')} to open. Traps {position.traps_left} left."


def board_with_key(position: Position) -> str:
    """Return the board and, once the game is over, a line that names the symbols revealed."""
    board = board_text(position)
    legend = ending_legend(position) if position.is_over else []
    if not legend:
        return board
    entries = ", ".join(f"{printed(face)} {name}" for face, name in legend)
    return f"{board}\nKey: {entries}."


def summary(session: Session) -> str:
    """Return what is printed after a file of moves: the board, the counts and any result."""
    position = session.position
    lines = [board_with_key(position), _score_text(position)]
    if position.is_over:
        lines.append(f"{_verdict(position)} {figures.score_sum(position)}")
        lines += seed_lines(session.origin)
    return "\n".join(lines)


def parting_lines(position: Position, width: int) -> list[str]:
    """Return what a person is left with after quitting: the board if it fits, and the result."""
    lines = []
    board_width = len(heading_line(position))
    if board_width <= width:
        lines.append(board_with_key(position))
    if not position.is_over:
        lines.append(counts_text(position))
    elif position.treasures:
        lines.append(f"{_verdict(position)} Score {position.score}.")
    else:
        lines.append(_verdict(position))
    return lines


def _verdict(position: Position) -> str:
    return "You win!" if position.status is Status.WON else "You lose."


def seed_lines(origin: Origin) -> list[str]:
    """Return a line with the seed that deals a finished game's board again, if there is one."""
    if origin.seed is None or origin.daily:
        return []
    return [f"The board was dealt with --seed {origin.seed}."]


def daily_share_lines(session: Session, stars: str, how_played: str, streak: int) -> list[str]:
    """Return the result on the board of the day, to paste into a chat. It gives away no cell.

    `stars` is the rating as text, `how_played` a sentence, and `streak` the days won in a row.
    """
    position = session.position
    kind = " ".join(["daily", *variant_of(position.rules).tags])
    treasure_bar = "$" * len(position.found) + "-" * position.treasures_left
    outcome = "Lost after" if position.status is Status.LOST else "Won in"
    streak_or_help = "Assisted" if session.assisted else f"Streak {counted(streak, 'day')}"
    return [
        f"Trapsweeper {kind} {session.origin.daily}",
        f"{treasure_bar} {stars}",
        f"{outcome} {duration(session.clock.seconds)}. {streak_or_help}.",
        how_played,
    ]
