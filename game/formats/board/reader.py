"""Reading a board in any of the forms that people type and save.

A file that could mean two boards is refused, never guessed at.
"""

from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby, takewhile

from game.formats.board.line import DIGITS, EMPTY_SYMBOLS, PACKED, TRAP_SYMBOLS, Line
from game.formats.board.shape import HASH_IS_NO_CELL, BadLine, Rows, rectangle
from game.formats.move_text import cell_from
from game.formats.source import MIB, Source
from game.model.board import Board
from game.model.errors import InputError, quoted
from game.model.grid import MAX_SIDE

MAX_BYTES = MIB

MOST_LINES = 10 * MAX_SIDE  # more than any board and its titles: stop reading there

_LEGEND = "write x for a trap, o for empty, $ for treasure"
SECOND_BOARD = "a second board begins here: keep one board in a file, and moves in another"
_RULE_OR_ROW = "this could be a drawn line or a row of empty cells: delete it, or add a size line"
_DIGIT_CODES = {"0": "o", "": "o", "1": "x", "2": "$"}


def read_board(source: Source, numbered: Iterable[tuple[int, str]]) -> Board:
    """Read the board in these lines of a source."""
    try:
        board = _BoardText(_lines(numbered)).board()
    except BadLine as bad:
        raise source.error(bad.line.number, bad.cause) from None
    if board is None:
        raise source.error(None, f"there is no board in it: {_LEGEND}, one row a line")
    return board


def _lines(numbered: Iterable[tuple[int, str]]) -> list[Line]:
    lines = []
    filled = 0
    for number, text in numbered:
        if text and not (line := Line(number, text)).is_blank:
            lines.append(line)
            filled += not (line.is_comment or line.is_hollow)
            if filled > MOST_LINES:
                limits = f"{MAX_SIDE} cells a side, and {MAX_BYTES // MIB} MiB for the file"
                raise BadLine(line, f"the board is too large: the limits are {limits}")
    return lines


class _BoardText:
    """The lines of a file, sorted into titles, comments, the start line and the grid."""

    def __init__(self, lines: list[Line]) -> None:
        self.comments = [line for line in lines if line.is_comment]
        self.titles: list[Line] = []
        self.starts: list[Line] = []
        self.body: list[Line] = []
        begun = False
        for line in lines:
            if line.is_comment:
                continue
            if line.is_start and (begun or any(map(str.isdigit, line.words[1:2]))):
                self.starts.append(line)
            elif begun or line.size or not line.unknown_symbol():
                self.body.append(line)
                begun = begun or not line.is_hollow
            else:
                self.titles.append(line)
                self.body.clear()

    def board(self) -> Board | None:
        solid = [line for line in self.body if not line.is_hollow]
        if not solid:
            for line in self.titles + self.comments:
                if len(line.cells) > 1:
                    self._check_not_row(line, len(line.cells), line.separator)
            if all(line.separator == "\t" for line in self.body):
                return None
        try:
            return self._with_start(self._sized_or_not(solid))
        except BadLine:
            heading = list(takewhile(lambda line: line.is_ornament, solid))
            if heading and len(solid) > len(heading) + 1 and solid[len(heading)].size:
                with suppress(BadLine):
                    size_line, *rows = solid[len(heading) :]
                    return self._with_start(self._sized(size_line, rows))
            self._check_for_second_board(solid)
            raise

    def _sized_or_not(self, solid: list[Line]) -> Board:
        if not solid or not (size := solid[0].size):
            return self._unsized(solid)
        first, *others = solid
        try:
            return self._sized(first, others)
        except BadLine:
            if first.unknown_symbol():
                raise
            try:
                return self._unsized(solid)
            except BadLine:
                # Neither reading works: report on the one that was more likely meant.
                row_like = len(first.cells) > 3 or any(
                    len(line.cells) == len(first.cells) for line in others
                )
                gives_width = len(solid[-1].cells) == size[1] != len(first.cells)
                if row_like and not gives_width and others and others[0].has_digits:
                    raise
            raise

    def _sized(self, size_line: Line, solid: list[Line]) -> Board:
        lines = self.body[self.body.index(size_line) + 1 :]
        if solid and solid[-1].may_close:
            try:
                return self._layout(lines[: lines.index(solid[-1])], size_line)
            except BadLine:
                if not _could_be_row(solid[-1], solid):
                    raise
        return self._layout(lines, size_line)

    def _unsized(self, solid: list[Line]) -> Board:
        lines = self.body
        if len(solid) > 1 and solid[-1].may_close and not _could_be_row(solid[-1], solid):
            lines = lines[: lines.index(solid[-1])]
        lines = self._without_underline(lines)
        self._check_one_block(lines)
        self._check_spaces_are_no_cells(lines)
        return self._layout(lines, None)

    def _without_underline(self, lines: list[Line]) -> list[Line]:
        """A line of dashes is a row only if nothing suggests that it was drawn as a rule."""
        others = [line for line in lines if not (line.is_rule or line.is_hollow)]
        empties = EMPTY_SYMBOLS & {cell.lower() for line in others for cell in line.cells}
        title_lengths = {title.number + 1: len(title.text.strip()) for title in self.titles}
        kept = []
        for line in lines:
            if line.is_rule and others:
                out_of_keeping = bool(empties) and line.cells[0] not in empties
                width = len(line.cells)
                shaped_as_row = (width, PACKED) == (len(others[0].cells), others[0].separator)
                if shaped_as_row and (out_of_keeping or title_lengths.get(line.number) == width):
                    raise BadLine(line, _RULE_OR_ROW)
                if out_of_keeping and line.number in title_lengths:
                    continue
            kept.append(line)
        return kept

    def _check_spaces_are_no_cells(self, lines: list[Line]) -> None:
        """Stars among loose spaces are a board with spaces for its empty cells."""
        if all(set(line.text) <= {"*", " "} for line in lines):
            for line in lines:
                if line.text != line.separator.join(line.cells):
                    raise BadLine(line, "a space is no cell: write . for each empty one")

    def _layout(self, lines: list[Line], size_line: Line | None) -> Board:
        for line in lines:
            if symbol := line.unknown_symbol():
                raise BadLine(line, _unknown_symbol_cause(line, symbol, lines[0]))
        rows = rectangle(lines, size_line, after_title=bool(self.titles))
        model = rows[0][0]
        # Above a size line that the rows agree with, nothing can be a row.
        for line in self.comments + self.titles:
            if size_line is None or line.number > size_line.number:
                self._check_not_row(line, len(model.cells), model.separator)
        return _decode(rows)

    def _check_not_row(self, line: Line, width: int, separator: str) -> None:
        if line.resembles_row(width, separator):
            symbol = line.unknown_symbol() or ""
            advice = "a comment, reword it" if line.is_comment else "a title, put '# ' before it"
            raise BadLine(line, f"{_symbol_advice(symbol)} (if this line is {advice})")

    def _check_one_block(self, lines: list[Line]) -> None:
        """With no size line to go by, a gap between two blocks of rows parts two boards."""
        # Comments fill a gap, unless the first block has a heading too.
        headings = self.comments + self.titles
        headed = any(heading.number < line.number for heading in headings for line in lines[:1])
        filled = {
            line.number for line in (*lines, *self.starts, *(() if headed else self.comments))
        }
        blocks: list[list[Line]] = []
        for line in lines:
            between = range(blocks[-1][-1].number + 1, line.number) if blocks else None
            if between is None or not filled.issuperset(between):
                blocks.append([])
            blocks[-1].append(line)
        if len(tall := [block for block in blocks if len(block) > 1]) > 1:
            raise BadLine(tall[1][0], f"{SECOND_BOARD} (if it is all one, add a size line)")

    def _check_for_second_board(self, solid: list[Line]) -> None:
        """After a failure: a size line among rows of letters is the better explanation."""
        runs = [list(run) for _, run in groupby(solid, key=lambda line: line.size is not None)]
        if runs and runs[0][0].size:
            del runs[0]
        if len(runs) > 1 and not any(line.has_digits for line in runs[0]):
            line = runs[1][0]
            is_closing = line.may_close and line is solid[-1]
            if not is_closing and (len(runs) > 2 or len(line.cells) != len(runs[0][0].cells)):
                raise BadLine(line, SECOND_BOARD) from None

    def _with_start(self, board: Board) -> Board:
        if not self.starts:
            return board
        line = self.starts[0]
        if len(self.starts) > 1:
            raise BadLine(self.starts[1], "a second start line: keep one board, and one start")
        rows = [row for row in self.body if not (row.is_hollow or row.size)]
        if later := [row for row in rows if rows[0].number < line.number < row.number]:
            raise BadLine(later[0], SECOND_BOARD)
        cell = cell_from(line.words[1:])
        if cell is None:
            raise BadLine(line, "'start' takes a row and a column, as in 'start 0 2'")
        try:
            return Board(board.grid, board.contents, cell)
        except InputError as error:
            raise BadLine(line, str(error)) from None


def _could_be_row(closing: Line, solid: list[Line]) -> bool:
    """Whether a last line '0 0' is in keeping with the rows above it."""
    others = solid[:-1]
    return not others or (
        (len(closing.cells), closing.separator) == (len(others[-1].cells), others[-1].separator)
        and any(line.has_digits for line in others)
    )


def _unknown_symbol_cause(line: Line, symbol: str, first: Line) -> str:
    if len(line.cells) == len(first.cells) or line.resembles_row(len(first.cells), first.separator):
        return _symbol_advice(symbol)
    if line.separator == PACKED and "#" in line.text:
        return HASH_IS_NO_CELL
    return f"{quoted(line.text.strip())} is not a row: put '# ' before it to make it a comment"


def _symbol_advice(symbol: str) -> str:
    if symbol.lower() == "t":
        return f"{quoted(symbol)} could be a trap or a treasure: write x or $"
    if symbol == "#":
        return HASH_IS_NO_CELL
    return f"unknown symbol {quoted(symbol)}: {_LEGEND}"


def _decode(rows: Rows) -> Board:
    if all(cell in DIGITS or not cell for _, cells in rows for cell in cells):
        for line, cells in rows:
            if odd := [cell for cell in cells if cell not in _DIGIT_CODES]:
                cause = "in a board of digits write 0 for empty, 1 for a trap, 2 for treasure"
                raise BadLine(line, f"unknown symbol '{odd[0]}': {cause}")
        return Board.from_layout(
            ["".join(map(_DIGIT_CODES.__getitem__, cells)) for _, cells in rows]
        )

    def kind(cell: str) -> str:
        return "x" if cell.lower() in TRAP_SYMBOLS else "$" if cell == "$" else "o"

    board = Board.from_layout(["".join(map(kind, cells)) for _, cells in rows])
    for row, (line, cells) in enumerate(rows):
        for col, cell in enumerate(cells):
            if cell in DIGITS and int(cell) != (
                count := board.numbers[board.grid.index((row, col))]
            ):
                raise BadLine(
                    line,
                    f"the {cell} in column {col} is not its count of traps, which is {count}: "
                    "write o for an empty cell",
                )
    return board
