"""Reading a half-played position, as any Minesweeper prints it or a person types it.

grid_reader.py finds the rows and splits them into tokens. position_symbols.py turns each token into
a *face*, which is what a cell shows, by a *dialect*, which is one program's set of symbols. This
module adds the count of traps, and the forms that need no search for rows: JSON, lists and `.mine`.

Throughout, `traps` is the count of traps that the user gave and `covered` is the user's symbol for
a covered cell. Either is None if it was not given.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from game.formats.count_line import find_counts, without_counts
from game.formats.grid_decorations import undecorated
from game.formats.grid_heading import Heading
from game.formats.grid_line import (
    MAX_GRID_BYTES,
    MAX_LINES,
    PACKED,
    GridError,
    Line,
    filled_lines,
    listed_line,
    split_lines,
)
from game.formats.grid_list import ListedRow, find_row_list, token_of
from game.formats.grid_reader import TokenGrid, read_grid
from game.formats.grid_shape import check_rectangle
from game.formats.json_text import is_json, read_json
from game.formats.position_symbols import (
    ANY_PROGRAM,
    COVERED,
    MARKED,
    MINE_FILE,
    PRINTED_BOARD,
    Dialect,
    alphabet_of,
    dialect_of_list,
    faces_of,
)
from game.formats.record import is_record
from game.formats.source import NumberedLines, Source, error_at
from game.formats.unsupported import is_toollib_board
from game.model.errors import InputError, wrong_type
from game.model.position import Face, Position
from game.model.words import counted

_MINE_HEADER = r"([0-9]{1,9})x([0-9]{1,9})x([0-9]{1,9})"  # width, height, mines

# What a printed board shows for a trap once the game is over. The player did not mark these.
_REVEALED_TRAPS = ("*", "X")

# Under the hunt's rules, an observation of our Gymnasium environment (game/gym.py) is two grids,
# called planes. The first has the numbers that count traps, and the second those for treasures.
_HUNT_PLANES = 2

_NEGATIVE_COUNT = "the count of traps must be 0 or more"


class PositionText(NamedTuple):
    """A position that was read from text, and the lines of that text which were not used."""

    position: Position
    passed_over: NumberedLines
    has_side_margin: bool = False  # whether empty fields beside the rows were passed over too


def read_position(source: Source, traps: int | None = None, covered: str | None = None) -> Position:
    """Read a position. `traps` and `covered`, if given, win over what the text says."""
    return read_position_text(source, traps, covered).position


def read_position_text(source: Source, traps: int | None, covered: str | None) -> PositionText:
    """Read a position as `read_position` does, and say which lines were passed over."""
    source.set_limit(MAX_GRID_BYTES, "a position")
    if is_record(source):
        raise source.error(1, "this is a record: give it to 'trapsweeper hint --moves'")
    return _read_lines(source, list(source), traps, _as_token(covered))


def position_of_rows(rows: object, traps: int | None, covered: str | None) -> Position:
    """Return the position in a program's rows, each a string or a list of cells.

    They may be an observation of our Gymnasium environment, which has -1 for a covered cell.
    """
    covered = _as_token(covered)
    try:
        return _listed_position(_listed_rows(rows, covered), traps, covered)
    except GridError as error:
        raise error_at("<rows>", error.line_number, error.cause) from None


def looks_like_position(source: Source, lines: NumberedLines) -> bool:
    """Return whether the lines can be read as a position with both numbers and covered cells."""
    try:
        # Any count of traps will do. Giving one stops the count in the text from being checked.
        position = _read_lines(source, lines, traps=0, covered=None).position
    except InputError:
        return False
    faces = {face for row in position.faces() for face in row}
    return COVERED in faces and any(face.traps for face in faces)


def _as_token(symbol: str | None) -> str | None:
    """Return the token that a symbol such as `:blue_square:` is read as."""
    if symbol is None:
        return None
    return undecorated(symbol) or symbol


def _read_lines(
    source: Source, lines: NumberedLines, traps: int | None, covered: str | None
) -> PositionText:
    """Read a position in whichever form the lines have."""
    if is_toollib_board(lines):
        cause = "this is an ms-toollib .board file: keep only the rows under [view]"
        raise source.error(1, f"{cause}, and give --covered U")
    try:
        if is_json(lines):
            return PositionText(_read_json(source, lines, traps, covered), [])
        if covered == " " and not find_row_list(lines):
            return PositionText(_read_spaces_as_covered(lines, traps), [])
        return _read_mine_file(lines, traps, covered) or _read_grid(lines, traps, covered)
    except GridError as error:
        raise source.error(error.line_number, error.cause) from None


def _read_grid(numbered: NumberedLines, traps: int | None, covered: str | None) -> PositionText:
    """Read rows that may have titles, labels and a count of traps around them."""
    # Only the end is searched, as a file may be huge. Trapsweeper prints its count below the rows.
    counts = find_counts(numbered[-MAX_LINES:])
    our_counts = [stated for stated in counts if stated.is_ours]
    if our_counts:
        counts = our_counts[-1:]  # any others are from earlier in the game
    dialect = PRINTED_BOARD if our_counts else ANY_PROGRAM
    lines = split_lines(without_counts(numbered, counts), alphabet_of(dialect, covered))
    if not our_counts:
        dialect = dialect_of_list(lines)  # this can be told only from the split lines

    def interpret(grid: TokenGrid) -> tuple[TokenGrid, list[list[Face]]]:
        return grid, _faces(grid.rows, dialect, covered)

    grid, faces = read_grid(lines, alphabet_of(dialect, covered), interpret)
    marks = _count_marks(grid.rows, faces, dialect)
    totals = {stated.line_number: stated.total(marks) for stated in counts}
    unused = {line.number for line in grid.passed_over}
    if traps is None:
        traps = _agreed_count(totals, grid.heading, faces)
    else:
        unused |= _overridden_lines(totals, grid.heading, traps)
    passed_over = _visible_lines(numbered, unused)
    return PositionText(_position(faces, traps), passed_over, grid.has_side_margin)


def _visible_lines(lines: NumberedLines, line_numbers: set[int]) -> NumberedLines:
    """Return the lines with these line numbers, except any that are only white space."""
    return [(number, text) for number, text in lines if number in line_numbers and text.strip()]


def _overridden_lines(
    totals_in_words: dict[int, int], heading: Heading | None, traps: int
) -> set[int]:
    """Return the numbers of the lines that give nothing but a count that differs from `traps`."""
    numbers = {number for number, total in totals_in_words.items() if total != traps}
    if heading and heading.size is None and heading.traps != traps:
        numbers.add(heading.line.number)
    return numbers


def _agreed_count(
    totals_in_words: dict[int, int], heading: Heading | None, faces: list[list[Face]]
) -> int | None:
    """Return the count of traps that the text states, if any. Raise if its lines disagree.

    `totals_in_words` has the count from each line such as `Mines: 10`, by line number.
    """
    totals = dict(totals_in_words)
    if heading and heading.traps is not None:
        # A lone `3` above three rows of three is taken for the size, if another line has the count.
        could_be_size = heading.size is None and heading.traps == len(faces) == len(faces[0])
        if not could_be_size:
            totals[heading.line.number] = heading.traps
        elif not totals_in_words:
            cause = f"{heading.traps} could be the size or the count of traps: give --traps N"
            raise GridError(heading.line, cause)
    if not totals:
        return None
    first_line = min(totals)
    first_total = totals[first_line]
    for number, total in sorted(totals.items()):
        if total < 0:
            raise GridError(number, _NEGATIVE_COUNT)
        if total != first_total:
            cause = (
                f"this makes {counted(total, 'trap')}, but line {first_line} makes {first_total}"
            )
            raise GridError(number, f"{cause}: give --traps N")
    return first_total


def _count_marks(rows: list[Line], faces: list[list[Face]], dialect: Dialect) -> int:
    """Count the cells that the player marked."""
    marks = sum(row.count(MARKED) for row in faces)
    if dialect is PRINTED_BOARD:
        marks -= sum(row.tokens.count(symbol) for row in rows for symbol in _REVEALED_TRAPS)
    return marks


def _read_mine_file(
    lines: NumberedLines, traps: int | None, covered: str | None
) -> PositionText | None:
    """Read `WIDTHxHEIGHTxMINES` and the packed rows below it. Return None for any other text."""
    split = split_lines(lines, alphabet_of(MINE_FILE, covered))
    filled = filled_lines(split)
    match = re.fullmatch(_MINE_HEADER, filled[0].text.strip()) if filled else None
    if match is None:
        return None
    width, height, mines = map(int, match.groups())
    header, *rows = filled
    widths = {row.width for row in rows}
    if len(rows) == height and width in widths:
        faces = _faces([row.with_blank_cells_empty() for row in rows], MINE_FILE, covered)
        unused = {line.number for line in split} - {line.number for line in filled}
        position = _position(faces, mines if traps is None else traps)
        return PositionText(position, _visible_lines(lines, unused))
    has_covered_cell = any(MINE_FILE.covered in row.tokens for row in rows)
    if widths == {header.width} and not has_covered_cell:
        return None  # a first line such as `1x2x1` is a row, with x for covered
    cause = f"a .mine file with this first line has {counted(height, 'row')} of {width} cells"
    raise GridError(header, cause)


def _read_spaces_as_covered(lines: NumberedLines, traps: int | None) -> Position:
    """Read text in which every line is a row, and every character a cell."""
    rows = [Line(number, text, [cell.strip() for cell in text], PACKED) for number, text in lines]
    for above, row in pairwise(rows):
        if row.number > above.number + 1:
            cause = "an empty line above this row could be a row: fill it with spaces, or delete it"
            raise GridError(row, cause)
    return _position(_faces(rows, ANY_PROGRAM, covered=" "), traps)


def _read_json(
    source: Source, lines: NumberedLines, traps: int | None, covered: str | None
) -> Position:
    """Read a game's JSON state, or a JSON list of rows."""
    data = read_json(source, lines)
    first_line, _ = lines[0]
    if not isinstance(data, dict):
        data = {"grid": data}
    stated_traps = data.get("traps")
    traps_are_valid = stated_traps is None or type(stated_traps) is int  # a bool will not do
    if not isinstance(data.get("grid"), list) or not traps_are_valid:
        cause = 'this JSON needs a "grid" of rows, and a number for any "traps"'
        raise source.error(first_line, cause)
    try:
        rows = [row._replace(number=first_line) for row in _listed_rows(data["grid"], covered)]
    except InputError:
        raise source.error(first_line, 'each row of "grid" must be a string or a list') from None
    if traps is None and stated_traps is not None:
        if stated_traps < 0:
            raise source.error(first_line, _NEGATIVE_COUNT)
        traps = stated_traps
    return _listed_position(rows, traps, covered)


def _listed_position(rows: list[Line], traps: int | None, covered: str | None) -> Position:
    """Return the position in the rows that `_listed_rows` made."""
    return _position(_faces(rows, dialect_of_list(rows), covered), traps)


def _listed_rows(rows: object, covered: str | None) -> list[Line]:
    """Split a program's rows into tokens. Every one is a row: none is a title or a count."""
    alphabet = alphabet_of(ANY_PROGRAM, covered)
    # Each row is made a list, since it may be an iterator and is looped over twice.
    listed = [row if isinstance(row, str) else list(_items(row)) for row in _items(rows)]
    lines = []
    for number, row in enumerate(_trap_plane(listed), 1):
        cells = row if isinstance(row, str) else [token_of(cell) for cell in _items(row)]
        lines.append(listed_line(ListedRow(number, cells), alphabet))
    return lines


def _trap_plane(rows: Sequence[Sequence[object]]) -> Sequence[object]:
    """Return the first plane if the rows are really a hunt's observation, or else the rows."""
    items = [item for row in rows for item in row]
    are_planes = all(isinstance(item, Iterable) and not isinstance(item, str) for item in items)
    if len(rows) != _HUNT_PLANES or not items or not are_planes:
        return rows
    trap_plane, treasure_plane = rows
    if _which_are_covered(trap_plane) != _which_are_covered(treasure_plane):
        raise GridError(None, "these are two positions, and not a hunt's two planes: give one")
    return trap_plane


def _which_are_covered(plane: Sequence[object]) -> list[bool]:
    return [token_of(cell) == "-1" for row in plane for cell in _items(row)]


def _items(value: object) -> Iterable[object]:
    """Return a value that can be looped over as rows or cells, or raise InputError."""
    if isinstance(value, bytes | dict) or not isinstance(value, Iterable):
        # The message names the parameter of the API's `analyse`.
        raise wrong_type("text_or_rows", "a string or a list of rows", value)
    return value


def _faces(rows: list[Line], dialect: Dialect, covered: str | None) -> list[list[Face]]:
    """Return the faces of rows of tokens, which must make a rectangle."""
    alphabet = alphabet_of(dialect, covered)
    if not any(row.tokens for row in rows):
        raise GridError(None, alphabet.no_grid_message)
    check_rectangle(rows, alphabet)
    return faces_of(rows, dialect, covered)


def _position(faces: list[list[Face]], traps: int | None) -> Position:
    if traps is not None and traps < 0:
        raise InputError(_NEGATIVE_COUNT)
    return Position.showing(faces, traps)
