"""Choosing the reader for whatever is given as a board.

The forms of `board.reader` come first, so that no other can change how one of those is read.
"""

from game.formats.board import contest, course, json_board, mbf, rawvf, sheet, tatham
from game.formats.board.reader import MAX_BYTES, MOST_LINES, SECOND_BOARD, read_board
from game.formats.json_text import is_json
from game.formats.position import TOOLLIB_SIGNATURE, looks_like_position
from game.formats.record import is_record, read_record
from game.formats.source import Numbered, Source
from game.model.board import Board
from game.model.errors import InputError
from game.model.grid import MAX_SIDE

TRY_ANALYSE = "for a half-played position, use 'trapsweeper analyse'"

_LONGEST_ROW = 16 * MAX_SIDE  # of words, each in quotes
_READERS = (
    (is_json, json_board.read_dealt),
    (tatham.is_tatham, tatham.read_tatham),
    (rawvf.is_rawvf, rawvf.read_rawvf),
    (mbf.is_hex, mbf.read_hex),
)


def read_layout(source: Source) -> Board:
    return read_layouts(source, several=False)[0]


def read_layouts(source: Source, *, several: bool = True) -> list[Board]:
    """The one board of a file, or each field of a contest's."""
    source.limit = (MAX_BYTES, "a board file")  # until its beginning says what it is
    if mbf.is_mbf(data := source.first_bytes(mbf.MAX_BYTES + 1), source.name):
        return [mbf.read_mbf(source, data)]
    if is_record(source):
        return [read_record(source).origin.dealt_board()]
    if rawvf.has_signature(source):
        return [rawvf.read_rawvf(source, source)]
    source.set_limit(MAX_BYTES, "a board file")
    lines = list(source)
    try:
        return [_read_text(source, lines)]
    except InputError as error:
        if (fields := contest.fields_of(lines)) and several:
            return [contest.read_field(source, field) for field in fields]
        if fields:
            cause = f"{SECOND_BOARD} (only 'sweep --all' reads several)"
            raise source.error(fields[1][0][0], cause) from None
        if lines and lines[0][1].startswith(TOOLLIB_SIGNATURE):
            cause = "this is an ms-toollib .board file: keep only the rows under [real]"
            raise source.error(1, cause) from None
        if looks_like_position(source, lines):
            raise InputError(f"{error} ({TRY_ANALYSE})") from None
        raise


def _read_text(source: Source, lines: Numbered) -> Board:
    try:
        return read_board(source, lines)
    except InputError as error:
        refusal = error
    for has_signature, read in _READERS:
        if has_signature(lines):
            return read(source, lines)
    if len(lines) > MOST_LINES or any(len(text) > _LONGEST_ROW for _, text in lines):
        raise refusal
    return course.read_course(source, sheet.plain_lines(source, lines))
