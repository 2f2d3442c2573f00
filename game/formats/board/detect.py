"""Choosing the reader for whatever is given as a board, by how it begins."""

from game.formats.board import foreign
from game.formats.board.code import board_of_code, is_board_code
from game.formats.board.reader import read_board
from game.formats.cells import read_json_object
from game.formats.grid import SECOND_BOARD
from game.formats.record import is_record, read_record
from game.formats.source import MIB, NumberedLines, Source, without_comments
from game.model.board import Board
from game.model.errors import InputError

TRY_ANALYSE = "for a half-played position, use 'trapsweeper analyse'"


def read_any_board(source: Source) -> Board:
    (board,) = read_any_boards(source, allow_several=False)
    return board


def read_any_boards(source: Source, *, allow_several: bool = True) -> list[Board]:
    """Read the one board in a source, or all those of a programming contest's file."""
    source.set_limit(MIB, "a board file", at_once=False)  # a record or a replay may be larger
    head = source.peek_bytes(foreign.MOST_MBF_BYTES + 1)
    if foreign.is_mbf(head, source.name):
        return [foreign.read_mbf(source, head)]
    if is_record(source):
        return [read_record(source).origin.dealt_board()]
    if source.peek_line().lower().startswith("rawvf_version"):
        return [foreign.read_rawvf(source, source)]
    if source.peek_line().startswith("# MINESWEEPER-BOARD"):
        raise source.error(1, "this is an ms-toollib .board file: keep only the rows under [real]")

    source.set_limit(MIB, "a board file")
    lines = list(source)
    content = without_comments(lines)
    fields = foreign.contest_fields(content)
    if not fields:
        return [_read_text(source, lines, content)]
    if not allow_several:
        number, _ = fields[1][0]
        raise source.error(number, f"{SECOND_BOARD} (only 'sweep --all' reads several)")
    return foreign.read_fields(source, fields)


def _read_text(source: Source, lines: NumberedLines, content: NumberedLines) -> Board:
    """Read one board. `content` is the lines less the blank ones and the comments."""
    number, first = content[0] if content else (None, "")
    data = read_json_object(source, content)
    if is_board_code(first):
        _check_one_code(source, content)
    try:
        if data:
            return foreign.board_of_json(data)
        if is_board_code(first):
            return board_of_code("".join(text for _, text in content))
        if first.startswith("SAVEFILE:"):
            return foreign.board_of_tatham_save(text for _, text in content)
        if len(content) == 1 and foreign.is_game_id(first):
            return foreign.board_of_game_id(first)
    except InputError as error:
        raise source.error(number, str(error)) from None

    if foreign.has_replay_keys(content):
        return foreign.read_rawvf(source, content)
    mbf = foreign.pasted_mbf(content)
    if mbf:
        return foreign.read_mbf(source, mbf)
    try:
        return read_board(source, lines)
    except InputError as error:
        from game.formats.position import looks_like_position

        if looks_like_position(source, lines):
            raise InputError(f"{error} ({TRY_ANALYSE})") from None
        raise


def _check_one_code(source: Source, content: NumberedLines) -> None:
    """Allow a code that an email or a terminal has broken over several lines, but no more."""
    for number, text in content[1:]:
        if is_board_code(text):
            raise source.error(number, SECOND_BOARD)
        if not text.replace("-", "").isalnum():
            raise source.error(number, "more follows the board code: keep one board in a file")
