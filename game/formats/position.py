"""Reading a half-played position, as any Minesweeper prints it or a person types it.

The grid reader finds the rows, and `position_symbols` says what their tokens mean. This module
adds the count of traps, and the forms whose rows need no finding: JSON, lists and `.mine` files.
"""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from game.formats.grid_line import (
    MAX_BYTES,
    PACKED,
    GridError,
    Line,
    LineKind,
    filled_lines,
    split_lines,
    split_tokens,
)
from game.formats.grid_reader import TokenGrid, read_grid
from game.formats.grid_shape import check_rectangle, without_margin
from game.formats.json_text import is_json, read_json
from game.formats.position_symbols import (
    ANY_PROGRAM,
    COVERED,
    MARKED,
    MINE_FILE,
    PRINTED_BOARD,
    Dialect,
    alphabet_of,
    faces_of,
    find_covered_symbol,
)
from game.formats.record import is_record
from game.formats.source import Numbered, Source
from game.formats.unsupported import is_toollib_board
from game.model.errors import InputError, wrong_type
from game.model.position import Face, Position
from game.model.words import counted

_MINE_HEADER = re.compile(r"([0-9]{1,9})x([0-9]{1,9})x([0-9]{1,9})")  # width, height, mines

# What a printed board shows for a trap once the game is over. The player did not mark these.
_REVEALED_TRAPS = ("*", "X")


class _CountLine(NamedTuple):
    """A way to give the count of traps in words, on a line above or below the rows."""

    pattern: re.Pattern[str]  # matches from the start of the line; group 1 is the count
    leaves_out_marks: bool
    dialect: Dialect = ANY_PROGRAM


_COUNT_LINES = (
    _CountLine(
        re.compile(r"Score .*Traps (-?[0-9]{1,9}) left"),
        leaves_out_marks=True,
        dialect=PRINTED_BOARD,
    ),
)


class _StatedCount(NamedTuple):
    line_number: int
    traps: int
    form: _CountLine


class PositionText(NamedTuple):
    """A position that was read from text, and the lines of that text which were not used."""

    position: Position
    passed_over: Numbered


def read_position(source: Source, traps: int | None = None, covered: str | None = None) -> Position:
    """Read a position. `traps` and `covered`, if given, win over what the text says."""
    return read_position_text(source, traps, covered).position


def read_position_text(source: Source, traps: int | None, covered: str | None) -> PositionText:
    """Read a position as `read_position` does, and say which lines were passed over."""
    source.set_limit(MAX_BYTES, "a position")
    if is_record(source):
        raise source.error(1, "this is a record: give it to 'trapsweeper hint --moves'")
    return _read_lines(source, list(source), traps, covered)


def position_of_rows(rows: object, traps: int | None, covered: str | None) -> Position:
    """Return the position in a program's rows, each a string or a list of cells."""
    try:
        return _position(_faces(_listed_rows(rows, covered), ANY_PROGRAM, covered), traps)
    except GridError as error:
        raise Source.of_text("", "<rows>").error(error.line_number, error.cause) from None


def looks_like_position(source: Source, lines: Numbered) -> bool:
    """Return whether the lines can be read as a position with both numbers and covered cells."""
    try:
        position = _read_lines(source, lines, 0, None).position
    except InputError:
        return False
    faces = {face for row in position.faces() for face in row}
    return COVERED in faces and any(face.traps for face in faces)


def _read_lines(
    source: Source, lines: Numbered, traps: int | None, covered: str | None
) -> PositionText:
    if is_toollib_board(lines):
        cause = "this is an ms-toollib .board file: keep only the rows under [view]"
        raise source.error(1, f"{cause}, and give --covered U")
    try:
        if is_json(lines):
            return PositionText(_read_json(source, lines, traps, covered), [])
        if covered == " ":
            return PositionText(_read_spaces_as_covered(lines, traps), [])
        return _read_mine_file(lines, traps, covered) or _read_grid(lines, traps, covered)
    except GridError as error:
        raise source.error(error.line_number, error.cause) from None


def _read_grid(numbered: Numbered, traps: int | None, covered: str | None) -> PositionText:
    """Read rows that may have titles, labels and a count of traps around them."""
    stated = _find_count_in_words(numbered)
    dialect = stated.form.dialect if stated else ANY_PROGRAM
    alphabet = alphabet_of(dialect, covered)
    others = [line for line in numbered if stated is None or line[0] != stated.line_number]

    def interpret(grid: TokenGrid) -> tuple[TokenGrid, list[list[Face]]]:
        return grid, _faces(grid.rows, dialect, covered)

    grid, faces = read_grid(split_lines(others, alphabet), alphabet, interpret)
    passed_over = {line.number for line in grid.passed_over}
    heading = grid.heading
    if traps is not None:
        if heading and heading.size is None and heading.traps != traps:
            passed_over.add(heading.line.number)
    elif stated:
        traps = stated.traps
        if stated.form.leaves_out_marks:
            traps += _count_marks(grid.rows, faces)
    elif heading:
        traps = heading.traps
        if heading.size is None and traps == len(faces) == len(faces[0]):
            cause = f"{traps} could be the size or the count of traps: give --traps N"
            raise GridError(heading.line, cause)
    unused = [(number, text) for number, text in numbered if number in passed_over]
    return PositionText(_position(faces, traps), unused)


def _find_count_in_words(lines: Numbered) -> _StatedCount | None:
    """Return the last line that gives the count of traps in words, if there is one."""
    for number, text in reversed(lines):
        for form in _COUNT_LINES:
            match = form.pattern.match(text.strip())
            if match:
                return _StatedCount(number, int(match[1]), form)
    return None


def _count_marks(rows: list[Line], faces: list[list[Face]]) -> int:
    """Count the cells that the player marked."""
    shown_as_traps = sum(row.count(MARKED) for row in faces)
    revealed = sum(row.tokens.count(symbol) for row in rows for symbol in _REVEALED_TRAPS)
    return shown_as_traps - revealed


def _read_mine_file(lines: Numbered, traps: int | None, covered: str | None) -> PositionText | None:
    """Read `WIDTHxHEIGHTxMINES` and the packed rows below it. Return None for any other text."""
    split = split_lines(lines, alphabet_of(MINE_FILE, covered))
    filled = filled_lines(split)
    match = _MINE_HEADER.fullmatch(filled[0].text.strip()) if filled else None
    if match is None:
        return None
    width, height, mines = map(int, match.groups())
    header, *rows = filled
    widths = {row.width for row in rows}
    if len(rows) == height and width in widths:
        faces = _faces(rows, MINE_FILE, covered)
        comments = [(line.number, line.text) for line in split if line.kind is LineKind.COMMENT]
        return PositionText(_position(faces, mines if traps is None else traps), comments)
    if widths == {header.width} and not any("H" in row.tokens for row in rows):
        return None  # the first line is a row, with x for covered
    cause = f"a .mine file with this first line has {counted(height, 'row')} of {width} cells"
    raise GridError(header, cause)


def _read_spaces_as_covered(lines: Numbered, traps: int | None) -> Position:
    """Read text in which every line is a row, and every character a cell."""
    rows = [Line(number, text, [cell.strip() for cell in text], PACKED) for number, text in lines]
    for above, row in pairwise(rows):
        if row.number > above.number + 1:
            cause = "an empty line above this row could be a row: fill it with spaces, or delete it"
            raise GridError(row, cause)
    return _position(_faces(rows, ANY_PROGRAM, " "), traps)


def _read_json(source: Source, lines: Numbered, traps: int | None, covered: str | None) -> Position:
    """Read a game's JSON state, or a JSON list of rows."""
    data = read_json(source, lines)
    first_line = lines[0][0]
    if not isinstance(data, dict):
        data = {"grid": data}
    stated_traps = data.get("traps")
    is_count = stated_traps is None or type(stated_traps) is int
    if not isinstance(data.get("grid"), list) or not is_count:
        cause = 'this JSON needs a "grid" of rows, and a number for any "traps"'
        raise source.error(first_line, cause)
    try:
        rows = [row._replace(number=first_line) for row in _listed_rows(data["grid"], covered)]
    except InputError:
        raise source.error(first_line, 'each row of "grid" must be a string or a list') from None
    return _position(_faces(rows, ANY_PROGRAM, covered), stated_traps if traps is None else traps)


def _listed_rows(rows: object, covered: str | None) -> list[Line]:
    """Split a program's rows into tokens. Every one is a row: none is a title or a count."""
    alphabet = alphabet_of(ANY_PROGRAM, covered)
    lines = []
    for number, row in enumerate(_items(rows), 1):
        if isinstance(row, str):
            tokens, separator = split_tokens(row, alphabet)
            lines.append(Line(number, row, tokens, separator))
        else:
            tokens = [str(cell).strip() for cell in _items(row)]
            lines.append(Line(number, "", tokens, ","))
    return lines


def _items(value: object) -> Iterable[object]:
    if isinstance(value, bytes | dict) or not isinstance(value, Iterable):
        raise wrong_type("text_or_rows", "a string or a list of rows", value)
    return value


def _faces(rows: list[Line], dialect: Dialect, covered: str | None) -> list[list[Face]]:
    """Return the faces of rows of tokens, which must make a rectangle."""
    alphabet = alphabet_of(dialect, covered)
    symbol = find_covered_symbol(rows, dialect) if covered is None else covered.strip()
    if symbol:
        rows = without_margin(rows)  # an empty field is then no cell
    if not any(row.tokens for row in rows):
        raise GridError(None, alphabet.no_grid_message)
    check_rectangle(rows, alphabet)
    return faces_of(rows, dialect, symbol)


def _position(faces: list[list[Face]], traps: int | None) -> Position:
    if traps is not None and traps < 0:
        raise InputError("the count of traps must be 0 or more")
    return Position.showing(faces, traps)
