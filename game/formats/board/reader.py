"""Reading a board that is written as a grid of text, as people type and save it.

grid_reader.py finds the rows, and the heading: a line above them with their size. This module adds
what only a board has: the start, which is the cell to dig first, and the `0 0` with which a
programming contest ends its input. A file that could mean two boards is refused, never guessed at.

`texts` are lines as they were read, and `lines` have been split into tokens (see grid_line.py). An
alphabet says which tokens are cells: symbols such as `x`, or also words such as `mine`.
"""

import re
from contextlib import suppress
from itertools import groupby

from game.formats.board.symbols import (
    EMPTY_SYMBOLS,
    IN_SYMBOLS,
    IN_WORDS,
    board_of,
    mentions_word,
)
from game.formats.count_line import find_counts, without_counts
from game.formats.grid_heading import read_heading
from game.formats.grid_line import (
    MAX_LINES,
    Alphabet,
    GridError,
    Line,
    LineKind,
    filled_lines,
    split_lines,
)
from game.formats.grid_reader import DRAWN_OR_ROW, SPACE_IS_NO_CELL, TokenGrid, read_grid
from game.formats.grid_titles import is_dashes
from game.formats.move_text import cell_from, words_of
from game.formats.source import NumberedLines, Source
from game.model.board import Board
from game.model.errors import InputError
from game.model.words import counted

SECOND_BOARD = "a second board begins here: keep one board in a file, and moves in another"

_START_ABOVE = (
    "this could be a start, which some courses count from 1 and from the bottom: "
    "delete it, and write 'start R C' below the rows, from 0 and from the top"
)
_SECOND_START = "a second start line: keep one board, and one start"
_END_OF_CONTEST_INPUT = (0, 0)


def read_board(source: Source, texts: NumberedLines) -> Board:
    """Read the board in these numbered lines of a source."""
    is_dealt_hunt = texts and re.match(r"\s*#.*--rules hunt\b", texts[0][1])
    rules = "hunt" if is_dealt_hunt else "classic"
    surveyed = []
    rest = []
    for number, text in texts:
        match words_of(text):
            case ["rules", name]:
                rules = name
            case ["surveyed", *words]:
                kind = "row"
                for word in words:
                    if word.isdecimal():
                        surveyed.append((kind, int(word)))
                    else:
                        kind = word[:3]
            case _:
                rest.append((number, text))
    try:
        board = _read_with_counts(rest)
        return Board(board.grid, board.contents, board.start, rules, surveyed)
    except GridError as error:
        raise source.error(error.line_number, error.cause) from None


def _read_with_counts(texts: NumberedLines) -> Board:
    """Read a board that may have a line such as `Mines: 10` above or below it.

    The line is passed over as a title if possible. Otherwise its count must agree with the board.
    """
    try:
        return _read_in_either_alphabet(texts)
    except GridError:
        counts = find_counts(texts[:MAX_LINES])  # searching all of a huge file would be slow
        if not counts:
            raise
    board = _read_in_either_alphabet(without_counts(texts, counts))
    for stated in counts:
        if stated.traps != board.traps:
            cause = f"this line says {counted(stated.traps, 'trap')}, but there are {board.traps}"
            raise GridError(stated.line_number, cause)
    return board


def _read_in_either_alphabet(texts: NumberedLines) -> Board:
    """Read a board of symbols or else of words. Symbols go first, so `Treasure` can be a title."""
    try:
        return _read_with_start(split_lines(texts, IN_SYMBOLS), IN_SYMBOLS)
    except GridError:
        if not any(mentions_word(text) for _, text in texts):
            raise
    return _read_with_start(split_lines(texts, IN_WORDS), IN_WORDS)


def _read_with_start(lines: list[Line], alphabet: Alphabet) -> Board:
    """Read a board, and its start if a line gives one, as `start R C` or as a last `R C`."""
    starts = _start_lines(lines, alphabet)
    if len(starts) > 1:
        raise GridError(starts[1], _SECOND_START)
    lines = [line for line in lines if line not in starts]
    try:
        board, bare_start = _read_layout_and_bare_start(lines, alphabet)
    except GridError:
        _check_for_start_above(filled_lines(lines), alphabet)
        _check_for_second_board(filled_lines(lines), alphabet)
        raise
    if not starts:
        return _with_start(board, bare_start) if bare_start else board
    if bare_start:
        raise GridError(bare_start, _SECOND_START)
    _check_start_is_outside_rows(starts[0], lines, alphabet)
    return _with_start(board, starts[0])


def _start_lines(lines: list[Line], alphabet: Alphabet) -> list[Line]:
    """Return the lines that begin with `start`, other than a title such as `Start here`."""
    starts = []
    is_below_a_row = False
    for line in filled_lines(lines):
        words = words_of(line.text)
        if _begins_with_start(words):
            has_number = len(words) > 1 and words[1].isdigit()
            if has_number or is_below_a_row:
                starts.append(line)
        elif not is_below_a_row and not alphabet.unknown_tokens(line):
            is_below_a_row = True
    return starts


def _begins_with_start(words: list[str]) -> bool:
    return bool(words) and words[0].rstrip(":") == "start"


def _read_layout_and_bare_start(lines: list[Line], alphabet: Alphabet) -> tuple[Board, Line | None]:
    """Return the board without its start, and the last line if that is a bare start: just `R C`.

    A last line of two numbers may be a row, a start or a contest's closing `0 0`.
    """
    filled = filled_lines(lines)
    pair = cell_from(words_of(filled[-1].text)) if len(filled) > 1 else None
    if pair is None or filled[-1].remark_may_be_cells:
        return read_grid(lines, alphabet, _board_in), None

    *above, last = filled
    if pair == _END_OF_CONTEST_INPUT:
        is_like_a_row = last.is_shaped_like(above[-1]) and any(line.has_digits for line in above)
        start = None
    else:
        with suppress(GridError):  # it is a row if it can be
            return read_grid(lines, alphabet, _board_in), None
        is_like_a_row = last.separator == above[-1].separator and above[-1].has_digits
        start = last

    without_last = [
        line for line in lines if line.number < last.number or line.kind is LineKind.COMMENT
    ]
    if not is_like_a_row:
        return read_grid(without_last, alphabet, _board_in), start
    try:
        # The last line looks like a row, so only a size line can show that it is something else.
        return read_grid(without_last, alphabet, _sized_board_in), start
    except GridError:
        return read_grid(lines, alphabet, _board_in), None


def _sized_board_in(grid: TokenGrid) -> Board:
    """Return the board in a grid of tokens, which must have a size line."""
    if grid.heading is None:
        raise GridError(grid.rows[-1], "there is no size line")
    return _board_in(grid)


def _board_in(grid: TokenGrid) -> Board:
    """Return the board in a grid of tokens."""
    heading = grid.heading
    if heading is None:
        _check_dashes_are_rows(grid)
        _check_spaces_are_no_cells(grid.rows)
    board = board_of(grid.rows)
    if heading and heading.traps is not None and heading.traps != board.traps:
        says = f"the size line says {board.grid} with {counted(heading.traps, 'trap')}"
        advice = f"write '{board.rows} {board.cols} {board.traps}', or mend the rows"
        raise GridError(heading.line, f"{says}, but the board has {board.traps}: {advice}")
    return board


def _check_dashes_are_rows(grid: TokenGrid) -> None:
    """Refuse a row of dashes that may have been drawn as a divider, or under a title."""
    others = [row for row in grid.rows if not is_dashes(row)]
    if not others:
        return
    empty_symbols = EMPTY_SYMBOLS & {token.lower() for row in others for token in set(row.tokens)}
    titles = filled_lines(grid.passed_over)
    title_lengths = {title.number: len(title.text.strip()) for title in titles}
    for row in grid.rows:
        if is_dashes(row) and row.is_shaped_like(others[0]):
            others_use_another_symbol = bool(empty_symbols) and row.tokens[0] not in empty_symbols
            underlines_title = title_lengths.get(row.number - 1) == row.width
            if others_use_another_symbol or underlines_title:
                raise GridError(row, DRAWN_OR_ROW)


def _check_spaces_are_no_cells(rows: list[Line]) -> None:
    """Refuse unevenly spaced stars, as in `*  * *`: the spaces may be meant as empty cells."""
    if all(row.text and set(row.text) <= {"*", " "} for row in rows):
        for row in rows:
            is_evenly_spaced = row.text == row.separator.join(row.tokens)
            if not is_evenly_spaced:
                raise GridError(row, SPACE_IS_NO_CELL)


def _check_start_is_outside_rows(start: Line, lines: list[Line], alphabet: Alphabet) -> None:
    """Refuse a start line that has rows both above and below it."""
    rows = [
        line
        for line in filled_lines(lines)
        if not alphabet.unknown_tokens(line) and not read_heading(line, alphabet)
    ]
    for row in rows:
        if rows[0].number < start.number < row.number:
            raise GridError(row, SECOND_BOARD)


def _with_start(board: Board, line: Line) -> Board:
    """Return the board with the start that a line gives, as `start R C` or as `R C`."""
    words = words_of(line.text)
    cell = cell_from(words[1:] if _begins_with_start(words) else words)
    if cell is None:
        raise GridError(line, "'start' takes a row and a column, as in 'start 0 2'")
    try:
        return Board(board.grid, board.contents, cell)
    except InputError as error:
        raise GridError(line, str(error)) from None


# The checks below run once reading has failed. They look for a cause that explains it better.


def _check_for_start_above(filled: list[Line], alphabet: Alphabet) -> None:
    """Refuse a line of two numbers that stands between the size line and the rows."""
    for line_index, line in enumerate(filled[:-2]):  # a start and a row must follow it
        heading = read_heading(line, alphabet)
        if heading and heading.size:
            height, width = heading.size
            extra, *rows = filled[line_index + 1 :]
            rows_fit = len(rows) == height and rows[-1].width == width
            if rows_fit and extra.width != width and cell_from(words_of(extra.text)):
                raise GridError(extra, _START_ABOVE) from None
            return


def _check_for_second_board(filled: list[Line], alphabet: Alphabet) -> None:
    """Refuse a size line that comes after rows of letters."""

    def is_size(line: Line) -> bool:
        return read_heading(line, alphabet) is not None

    body = [line for line in filled if is_size(line) or not alphabet.unknown_tokens(line)]
    # The groups are size lines and rows by turns. The first board's own size line is dropped.
    groups = [list(group) for _, group in groupby(body, key=is_size)]
    if groups and is_size(groups[0][0]):
        del groups[0]
    if len(groups) < 2:
        return
    rows, size_lines, *more_rows = groups
    if any(row.has_digits for row in rows):
        return  # then the "size" may be a row too
    if more_rows or len(size_lines) > 1:  # one last line of numbers may be a start instead
        raise GridError(size_lines[0], SECOND_BOARD) from None
