"""Choosing the reader for whatever is given as a board.

To add a text format, write a module with a function that recognises it and one that reads it,
and list the pair in `_OTHER_FORMATS`.
"""

from game.formats.board import contest, json_board, mbf, rawvf, tatham
from game.formats.board.reader import SECOND_BOARD, read_board
from game.formats.grid_line import MAX_BYTES
from game.formats.json_text import is_json
from game.formats.position import looks_like_position
from game.formats.record import is_record, read_record
from game.formats.source import Numbered, Source
from game.formats.unsupported import is_toollib_board
from game.model.board import Board
from game.model.errors import InputError

TRY_ANALYSE = "for a half-played position, use 'trapsweeper analyse'"

# These are tried only on text that is not a grid, so none can change how a grid is read.
_OTHER_FORMATS = (
    (is_json, json_board.read_json_board),
    (tatham.is_tatham, tatham.read_tatham),
    (rawvf.is_rawvf, rawvf.read_rawvf),
    (mbf.is_hex, mbf.read_hex),
)


def read_layout(source: Source) -> Board:
    """Read the one board in a source, whatever its format."""
    return read_layouts(source, several=False)[0]


def read_layouts(source: Source, *, several: bool = True) -> list[Board]:
    """Read the one board in a source or, if `several` allows it, each field of a contest's file."""
    # Records and replays may be larger, so check the file's size only once they are ruled out.
    source.limit = (MAX_BYTES, "a board file")
    head = source.first_bytes(mbf.MAX_BYTES + 1)
    if mbf.is_mbf(head, source.name):
        return [mbf.read_mbf(source, head)]
    if is_record(source):
        return [read_record(source).origin.dealt_board()]
    if rawvf.has_signature(source):
        return [rawvf.read_rawvf(source, source)]

    source.set_limit(MAX_BYTES, "a board file")
    lines = list(source)
    try:
        return [_read_text(source, lines)]
    except InputError as error:
        fields = contest.split_fields(lines)
        if fields and several:
            return [contest.read_field(source, field) for field in fields]
        raise _best_explanation(source, lines, fields, error) from None


def _read_text(source: Source, lines: Numbered) -> Board:
    try:
        return read_board(source, lines)
    except InputError:
        for is_format, read_format in _OTHER_FORMATS:
            if is_format(lines):
                return read_format(source, lines)
        raise


def _best_explanation(
    source: Source, lines: Numbered, fields: list[Numbered], error: InputError
) -> InputError:
    """Return an error that says what the text is, if we can tell, or else `error` itself."""
    if fields:
        line_number, _ = fields[1][0]
        return source.error(line_number, f"{SECOND_BOARD} (only 'sweep --all' reads several)")
    if is_toollib_board(lines):
        cause = "this is an ms-toollib .board file: keep only the rows under [real]"
        return source.error(1, cause)
    if looks_like_position(source, lines):
        return InputError(f"{error} ({TRY_ANALYSE})")
    return error
