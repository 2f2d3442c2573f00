"""Boards as courses set them: the count of traps in the size line, and a bare start below."""

from itertools import dropwhile

from game.formats.board.line import Line
from game.formats.board.reader import read_board
from game.formats.move_text import cell_from, whole_numbers
from game.formats.source import Numbered, Source
from game.model.board import Board
from game.model.words import counted

_START_ABOVE = (
    "this could be a start, which some courses count from 1 and from the bottom: "
    "delete it, and write 'start R C' below the rows, from 0 and from the top"
)


def read_course(source: Source, numbered: Numbered) -> Board:
    texts = dict(numbered)
    lines = [Line(*each) for each in numbered]
    lines = [line for line in lines if not (line.is_blank or line.is_hollow or line.is_comment)]
    lines = list(dropwhile(_is_title, lines))
    if len(lines) < 2:
        return read_board(source, numbered)
    first, second, last = lines[0], lines[1], lines[-1]
    stated = _size_and_traps(first, second)
    size = stated[:2] if stated else first.size
    has_line_over = size is not None and len(lines) == size[0] + 2
    if size and has_line_over and _is_start_above(second, last, size[1]):
        raise source.error(second.number, _START_ABOVE)
    if _is_start_below(last, lines[-2], has_line_over):
        texts[last.number] = f"start {' '.join(last.words)}"
    if stated:
        texts[first.number] = f"{stated[0]} x {stated[1]}"
    board = read_board(source, list(texts.items()))
    if stated and stated != (found := (board.rows, board.cols, board.traps)):
        says = f"the size line says {stated[0]}x{stated[1]} with {counted(stated[2], 'trap')}"
        has = f"the board has {board.traps}: write '{' '.join(map(str, found))}'"
        raise source.error(first.number, f"{says}, but {has}, or mend the rows")
    return board


def _is_title(line: Line) -> bool:
    return bool(line.unknown_symbol()) and not (line.size or whole_numbers(line.words))


def _size_and_traps(line: Line, below: Line) -> tuple[int, int, int] | None:
    numbers = whole_numbers(line.words)
    if not numbers or len(numbers) != 3 or min(numbers[:2]) < 1 or max(numbers) >= 10**9:
        return None
    is_first_row = len(below.cells) == 3 != numbers[1] and below.has_digits
    return None if is_first_row else (numbers[0], numbers[1], numbers[2])


def _is_start_above(line: Line, last: Line, width: int) -> bool:
    return cell_from(line.words) is not None and len(last.cells) == width != 2


def _is_start_below(line: Line, above: Line, has_line_over: bool) -> bool:
    """Under rows of digits it could be a row cut short, unless the size line says otherwise."""
    could_be_row = above.has_digits and above.separator == line.separator
    is_cell = cell_from(line.words) not in (None, (0, 0))
    return is_cell and (has_line_over or not could_be_row)
