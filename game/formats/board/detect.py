"""Choosing the reader for whatever is given as a board.

To add a text format, write a module with a function that recognises it and one that reads it,
and list the pair in `_OTHER_FORMATS`.
"""

from game.formats.board import contest, json_board, mbf, rawvf, tatham
from game.formats.board.code import is_board_code, read_board_code
from game.formats.board.reader import SECOND_BOARD, read_board
from game.formats.grid_line import MAX_GRID_BYTES
from game.formats.json_text import is_json
from game.formats.position import looks_like_position
from game.formats.record import is_record, read_record
from game.formats.source import NumberedLines, Source, without_comments
from game.formats.unsupported import is_toollib_board
from game.model.board import Board
from game.model.errors import InputError
from game.model.setup import Rules

TRY_ANALYSE = "for a half-played position, use 'trapsweeper analyse'"

# These are tried only on text that is not a grid, so none can change how a grid is read.
_OTHER_FORMATS = (
    (is_json, json_board.read_json_board),
    (tatham.is_tatham, tatham.read_tatham),
    (rawvf.has_replay_keys, rawvf.read_rawvf),  # for a replay that lacks its usual first line
    (mbf.is_hex, mbf.read_hex),
)


def read_any_board(source: Source) -> Board:
    """Read the one board in a source, whatever its format."""
    board, _ = read_board_and_rules(source)
    return board


def read_board_and_rules(source: Source) -> tuple[Board, Rules | None]:
    """Read the one board in a source, and its rules if it is a board code."""
    (board,), _ = _read_boards(source, allow_several=False)
    return board, Rules(board.rules)


def read_any_boards(source: Source) -> list[Board]:
    """Read the one board in a source, or all those of a programming contest's file."""
    boards, _ = _read_boards(source, allow_several=True)
    return boards


def _read_boards(source: Source, *, allow_several: bool) -> tuple[list[Board], Rules | None]:
    """Return the boards in a source, and the rules if it is a board code."""
    source.set_provisional_limit(MAX_GRID_BYTES, "a board file")
    board = _read_by_beginning(source)
    if board:
        return [board], None

    source.set_limit(MAX_GRID_BYTES, "a board file")
    lines = list(source)
    try:
        return [_read_text(source, lines)], None
    except InputError as error:
        text_error = error

    if _begins_with_code(lines):
        board, rules = _read_code(source, without_comments(lines))
        return [board], rules
    contest_boards = contest.split_boards(lines)
    if not contest_boards:
        raise _best_explanation(source, lines, text_error)
    if not allow_several:
        _, second, *_ = contest_boards
        raise source.error(second.line_number, f"{SECOND_BOARD} (only 'sweep --all' reads several)")
    return [contest.read_one_board(source, each) for each in contest_boards], None


def _read_by_beginning(source: Source) -> Board | None:
    """Read a format that must be recognised before the source is read whole, or return None.

    An MBF file is binary. A record (our own saved game) or a RAWVF replay (another program's) may
    be larger than a board file, and sets its own limit on the size.
    """
    head = source.peek_bytes(mbf.MAX_BYTES + 1)  # the extra byte shows if it is too long for an MBF
    if mbf.is_mbf(head, source.name):
        return mbf.read_mbf(source, head)
    if is_record(source):
        return read_record(source).origin.dealt_board()
    if rawvf.has_signature(source):
        return rawvf.read_rawvf(source, all_lines=iter(source))
    return None


def _read_text(source: Source, lines: NumberedLines) -> Board:
    """Read a grid, or else one of the `_OTHER_FORMATS`. If none fits, raise the grid's error."""
    try:
        return read_board(source, lines)
    except InputError:
        for is_format, read_format in _OTHER_FORMATS:
            if is_format(lines):
                return read_format(source, lines)
        raise


def _begins_with_code(lines: NumberedLines) -> bool:
    """Return whether the first line that is not a comment is meant as a board code."""
    texts = (text for _, text in without_comments(lines))
    return is_board_code(next(texts, ""))


def _read_code(source: Source, lines: NumberedLines) -> tuple[Board, Rules]:
    """Read a board code, which an email or a terminal may have broken over several lines."""
    for number, text in lines[1:]:
        if is_board_code(text):
            raise source.error(number, SECOND_BOARD)
        if not text.replace("-", "").isalnum():
            raise source.error(number, "more follows the board code: keep one board in a file")
    try:
        return read_board_code("".join(text for _, text in lines))
    except InputError as error:
        first_line_number, _ = lines[0]
        raise source.error(first_line_number, str(error)) from None


def _best_explanation(source: Source, lines: NumberedLines, error: InputError) -> InputError:
    """Return an error that says what the text is, if we can tell, or else `error` itself."""
    if is_toollib_board(lines):
        cause = "this is an ms-toollib .board file: keep only the rows under [real]"
        return source.error(1, cause)
    if looks_like_position(source, lines):
        return InputError(f"{error} ({TRY_ANALYSE})")
    return error
