"""A game as printed text: its board, its score and counts, and its result."""

from collections.abc import Callable, Iterable, Iterator

from game.engine.origin import Origin
from game.engine.session import Session
from game.model.position import Position, Status
from game.model.words import counted, duration
from game.view import figures
from game.view.figures import ending_legend, printed, variant_of


def board_text(position: Position) -> str:
    width = label_and_cell_widths(position)[1]
    return "\n".join(grid_lines(position, lambda index: printed(position.face(index)), width))


def grid_lines(
    position: Position, text_at: Callable[[int], str], width: int, gap: str = " "
) -> Iterator[str]:
    """Yield each cell's text, with the row and column numbers and, in a survey, the totals.

          0    1    2
    0     0  1+1    #  =2
    1     #    #    #
         =1    .   =0
    """
    grid = position.grid
    label_width = len(str(grid.rows - 1))
    totals = {line: f"={total}" for line, total in position.line_totals.items()}

    def line(label: str, texts: Iterable[str]) -> str:
        return label.rjust(label_width) + gap + "".join(text.rjust(width) for text in texts)

    yield line("", map(str, range(grid.cols)))
    for row in range(grid.rows):
        cells = line(str(row), map(text_at, grid.row(row)))
        yield f"{cells}  {totals.get(('row', row), '')}".rstrip()
    if any(kind == "col" for kind, _ in totals):
        yield line("", (totals.get(("col", col), ".") for col in range(grid.cols)))


def label_and_cell_widths(position: Position) -> tuple[int, int]:
    grid = position.grid
    widest_cell = "$1+1" if position.rules.counts_treasure else "$1"
    return len(str(grid.rows - 1)), 1 + max(len(widest_cell), len(str(grid.cols - 1)))


def heading_line(position: Position) -> str:
    label_width, cell_width = label_and_cell_widths(position)
    headings = "".join(f"{col:{cell_width}}" for col in range(position.grid.cols))
    return f"{'':{label_width}} {headings}"


def counts_text(position: Position, *, with_score: bool) -> str:
    traps = f"Traps {position.traps_left} left."
    if not position.treasures and not with_score:
        return f"{counted(position.safe_left, 'cell')} to open. {traps}"
    counts = f"Treasures {position.treasures_left} left. {traps}"
    if not with_score:
        return counts
    points = position.points_at_stake
    at_stake = f" (+{points} if your marks hold)" if points else ""
    return f"Score {position.score}{at_stake}. {counts}"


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
    lines = [board_with_key(position), counts_text(position, with_score=True)]
    if position.is_over:
        lines.append(f"{_verdict(position)} {figures.score_sum(position)}")
        lines += seed_lines(session.origin)
    return "\n".join(lines)


def parting_lines(position: Position, width: int, *, with_score: bool) -> Iterator[str]:
    """Yield what a person is left with after quitting: the board if it fits, and the result."""
    if max(map(len, board_text(position).splitlines())) <= width:
        yield board_with_key(position)
    if not position.is_over:
        yield counts_text(position, with_score=with_score)
    else:
        yield f"{_verdict(position)} Score {position.score}." if with_score else _verdict(position)


def _verdict(position: Position) -> str:
    return "You win!" if position.status is Status.WON else "You lose."


def seed_lines(origin: Origin) -> list[str]:
    """Return a line with the seed that deals a finished game's board again, if there is one."""
    if origin.seed is None or origin.daily:
        return []
    return [f"The board was dealt with --seed {origin.seed}."]


def daily_share_lines(session: Session, stars: str, how_played: str, streak: int) -> list[str]:
    """Return a daily's result, to paste into a chat. It gives away no cell."""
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
