"""Reading a half-played position, as any Minesweeper prints it or a person types it.

Programs disagree: `.`, `-`, `x` and `#` each mean covered in one and something else in another. So
one symbol is chosen to mean covered, and the rest keep their meanings in `_FACES`.

Throughout, `traps` and `covered` are the count and the symbol that the user gave, or None.
"""

import re
from collections.abc import Iterable, Mapping
from itertools import pairwise, product
from typing import Any, NamedTuple

from game.formats.cells import (
    BOMBS,
    LISTED,
    PACKED,
    SQUARES,
    Alphabet,
    Line,
    cell_of,
    read_json_object,
    split_cells,
    split_lines,
    undecorated,
)
from game.formats.grid import DRAWN_OR_ROW, check_rectangle, find_rows, numbers_in, unknown_symbol
from game.formats.margins import Count, take_counts
from game.formats.record import is_record
from game.formats.source import MIB, NumberedLines, Source, without_comments
from game.model.errors import InputError, quoted, wrong_type
from game.model.position import Face, FaceKind, Position
from game.model.words import counted

_COVERED = Face(FaceKind.COVERED)
_MARKED = Face(FaceKind.MARKED)
_ZERO = Face(FaceKind.OPEN, 0)

# Of those that a position uses, the earliest means covered.
_COVERED_SYMBOLS = (*"?HhUu❓❔", *SQUARES, *"#x_-.", "-1")
_FACES = {
    **{str(traps): Face(FaceKind.OPEN, traps) for traps in range(9)},
    **{f"${traps}": Face(FaceKind.OPEN, traps, treasure=True) for traps in range(9)},
    **dict.fromkeys(".-_·", _ZERO),
    **dict.fromkeys("FfMmXx*!#🚩⚑⚐⛳" + BOMBS, _MARKED),
}

# What some forms add to those, or mean otherwise. The first of each is its covered cell.
_MINE_FILE = {"H": _COVERED, "h": _COVERED, **dict.fromkeys("?OI", _MARKED)}
_OBSERVATION = {"-1": _COVERED, "9": _MARKED}  # of our Gymnasium environment: 9 was dug
_PRINTED = {  # our own printed board, with its notes, and with `1+3` for traps and treasures
    **dict.fromkeys(map("".join, product(("", "$"), ("#", "?", "?s", "?a", "?b", "?c"))), _COVERED),
    **{
        f"{cell}+{gold}": _FACES[cell] for cell in _FACES if cell[-1].isdigit() for gold in range(9)
    },
    "$!": _MARKED,
}
_OUR_FIGURES = r"(?:Score|\d+ cells? to open).*Traps (-?[0-9]{1,9}) left"

_LEGEND = "write 0 to 8, ? for covered and F for a mark, or name the covered symbol with --covered"


class Pasted(NamedTuple):
    position: Position
    is_whole: bool  # the text shows that it is a whole board, and no part of one
    other_count: int | None = None  # all the traps, if the stated count is only those left


def read_pasted(source: Source, traps: int | None = None, covered: str | None = None) -> Pasted:
    source.set_limit(MIB, "a position")
    if is_record(source):
        raise source.error(1, "this is a record: give it to 'trapsweeper hint --moves'")
    if source.peek_line().startswith("# MINESWEEPER-BOARD"):
        cause = "this is an ms-toollib .board file: keep only the rows under [view]"
        raise source.error(1, f"{cause}, and give --covered U")
    return _Reader(source, traps, covered).read_text(list(source))


def pasted_rows(rows: object, traps: int | None = None, covered: str | None = None) -> Pasted:
    """Return the position in a program's rows, each a string or a list of cells."""
    return _Reader(Source.of_text("", "<rows>"), traps, covered).read_rows(rows)


def looks_like_position(source: Source, texts: NumberedLines) -> bool:
    try:
        position = _Reader(source, traps=0, covered=None).read_text(texts).position
    except InputError:
        return False
    faces = {face for row in position.faces() for face in row}
    return _COVERED in faces and any(face.traps for face in faces)


class _Reader:
    def __init__(self, source: Source, traps: int | None, covered: str | None) -> None:
        self._source = source
        self._traps = traps
        self._covered = covered and undecorated(covered)
        blanks = set(_COVERED_SYMBOLS)
        if self._covered is not None:
            blanks = {self._covered.strip(), self._covered.strip().swapcase()} - {""}
        symbols = {cell.lower() for cell in (*_FACES, *_PRINTED, *_COVERED_SYMBOLS, *blanks)}
        self._alphabet = Alphabet(frozenset(symbols), frozenset(blanks), _LEGEND, is_position=True)

    def read_text(self, texts: NumberedLines) -> Pasted:
        data = read_json_object(self._source, texts)
        if data:
            return self._read_state(data, line_number=texts[0][0])
        if self._covered == " " and not any("[" in text for _, text in texts):
            return self._read_spaces_as_covered(texts)
        return self._read_mine_file(texts) or self._read_grid(texts)

    def read_rows(self, rows: object, line_number: int | None = None) -> Pasted:
        lines = []
        for number, row in enumerate(self._trap_plane(rows), 1):
            if isinstance(row, str) and self._covered != " ":
                cells, _ = split_cells(undecorated(row), self._alphabet)
            else:
                cells = [cell_of(undecorated(str(cell))) for cell in _items(row)]
            lines.append(Line(line_number or number, "", "", cells, LISTED))
        dialect = self._dialect(lines)
        return self._pasted(self._faces(lines, dialect), is_whole=dialect is _OBSERVATION)

    def _trap_plane(self, value: object) -> list[Any]:
        """Return the rows or, of an observation with planes for the treasures too, the first."""
        rows = [row if isinstance(row, str) else _items(row) for row in _items(value)]
        first = rows[0][0] if rows and rows[0] else ""
        if len(rows) < 2 or isinstance(first, str) or not isinstance(first, Iterable):
            return rows
        traps, treasures = (
            [cell == -1 for row in plane for cell in _items(row)] for plane in rows[:2]
        )
        if traps != treasures:
            raise self._source.error(None, "these are two positions, not a hunt's planes: give one")
        return list(rows[0])

    def _read_state(self, data: dict[str, Any], line_number: int) -> Pasted:
        grid, traps = data.get("grid"), data.get("traps")
        has_rows = isinstance(grid, list) and all(isinstance(row, str | list) for row in grid)
        if not has_rows or not (traps is None or (type(traps) is int and traps >= 0)):
            cause = 'this JSON needs a "grid" of rows, and 0 or more for any "traps"'
            raise self._source.error(line_number, cause)
        if self._traps is None:
            self._traps = traps
        pasted = self.read_rows(grid, line_number)
        return pasted._replace(is_whole=pasted.is_whole or data.get("open") == [])

    def _read_spaces_as_covered(self, texts: NumberedLines) -> Pasted:
        """Read text in which every line is a row, and every character a cell."""
        for (above, _), (number, _) in pairwise(texts):
            if number > above + 1:
                cause = "an empty line above could be a row: fill it with spaces, or delete it"
                raise self._source.error(number, cause)
        rows = [Line(number, text, "", [*map(str.strip, text)], PACKED) for number, text in texts]
        return self._pasted(self._faces(rows, {}), is_whole=False)

    def _read_mine_file(self, texts: NumberedLines) -> Pasted | None:
        """Read `WIDTHxHEIGHTxMINES` and the rows below it, or return None for any other text."""
        content = without_comments(texts)
        number, first = content[0] if content else (0, "")
        header = re.fullmatch(r"([0-9]{1,9})x([0-9]{1,9})x([0-9]{1,9})", first)
        if not header:
            return None
        width, height, mines = map(int, header.groups())
        lines = split_lines(self._source, content[1:], self._alphabet)
        rows = [line for line in lines if line.filled]
        widths = {len(row.cells) for row in rows}
        if len(rows) == height and width in widths:
            return self._pasted(self._faces(rows, _MINE_FILE), is_whole=True, totals=[mines])
        if widths == {len(first)} and not any("H" in row.cells for row in rows):
            return None  # `1x2x1` is a row, with x for covered
        cause = f"a .mine file with this first line has {counted(height, 'row')} of {width} cells"
        raise self._source.error(number, cause)

    def _read_grid(self, texts: NumberedLines) -> Pasted:
        counts, lines = take_counts(split_lines(self._source, texts, self._alphabet))
        figures = [(line, re.match(_OUR_FIGURES, line.words)) for line in lines]
        for line, left in figures:
            if left:  # any earlier figures are from earlier in the game
                counts = [Count(line, int(left[1]), may_be_total=False, may_be_left=True)]
        is_printed = any(left for _, left in figures)
        lines = [_without_totals(line) for line, left in figures if not left]
        alphabet = self._alphabet
        if self._dialect(lines) is _OBSERVATION:
            alphabet = alphabet._replace(symbols=alphabet.symbols | {"9"})

        rows, heading, _ = find_rows(self._source, lines, alphabet)
        faces = self._faces(rows, _PRINTED if is_printed else self._dialect(rows))
        marks = sum(row.count(_MARKED) for row in faces)
        if is_printed:  # the traps that the end of a game shows are not the player's marks
            marks -= sum(row.cells.count(symbol) for row in rows for symbol in "*X")

        numbers = numbers_in(heading) if heading else []
        if heading and len(numbers) != 2:
            if numbers != [len(rows)] or len(rows) != len(rows[0].cells):
                counts.append(Count(heading, numbers[-1], may_be_total=True, may_be_left=False))
            elif not counts and self._traps is None:
                cause = f"{numbers[0]} could be the size or the count of traps: give --traps N"
                raise self._source.error(heading.number, cause)
        is_whole = bool(heading) or self._dialect(rows) is _OBSERVATION
        return self._pasted(faces, is_whole, self._agreed_totals(counts, marks))

    def _agreed_totals(self, counts: list[Count], marks: int) -> list[int]:
        """Return the counts of all the traps that every stated count allows: none, one or two."""
        agreed: set[int] = set()
        for count in sorted(counts, key=lambda count: count.line.number):
            totals = {total for total in count.totals(marks) if total >= 0}
            number = count.line.number
            if self._traps is not None:
                if self._traps not in totals:
                    self._source.passed_over[number] = count.line.text
            elif not totals:
                raise self._source.error(number, "the count of traps must be 0 or more")
            elif agreed and agreed.isdisjoint(totals):
                cause = f"this makes {counted(min(totals), 'trap')}, but a line above makes"
                raise self._source.error(number, f"{cause} {min(agreed)}: give --traps N")
            agreed = agreed & totals or totals
        return sorted(agreed)

    def _pasted(
        self, faces: list[list[Face]], is_whole: bool, totals: Iterable[int] = ()
    ) -> Pasted:
        if self._traps is not None and self._traps < 0:
            raise InputError("the count of traps must be 0 or more")
        stated = totals if self._traps is None else [self._traps]
        traps, other_count, *_ = *stated, None, None
        return Pasted(Position.showing(faces, traps), is_whole or traps is not None, other_count)

    def _dialect(self, lines: list[Line]) -> Mapping[str, Face]:
        """Return the further symbols of the form that the cells themselves give away."""
        if any(line.separator == LISTED and "-1" in line.cells for line in lines):
            return _OBSERVATION
        ours = _PRINTED.keys() - {"#", "?"}
        return _PRINTED if any(not ours.isdisjoint(line.cells) for line in lines) else {}

    def _faces(self, rows: list[Line], dialect: Mapping[str, Face]) -> list[list[Face]]:
        symbols = self._alphabet.symbols | {cell.lower() for cell in dialect}
        check_rectangle(self._source, rows, self._alphabet._replace(symbols=symbols))
        used = {cell for row in rows for cell in row.cells}
        if self._covered is not None:
            covered = self._covered.strip()
        elif dialect:
            covered = next(iter(dialect))
        else:
            covered = next((symbol for symbol in _COVERED_SYMBOLS if symbol in used), "")
        faces = {covered.swapcase(): _COVERED, **_FACES, **dialect, covered: _COVERED}
        other_squares = used.intersection(SQUARES) - {covered}
        if self._covered in used and len(other_squares) == 1:
            faces[other_squares.pop()] = _ZERO

        for row in rows:
            for cell in dict.fromkeys(row.cells):
                if cell not in faces:
                    raise self._source.error(row.number, self._why_no_face(cell, covered))
        # In play no row of 0s touches a covered cell, and to take a drawn line for one is fatal.
        for above, below in pairwise(rows):
            for dashes, beside in ((above, below), (below, above)):
                is_drawn = re.search("[-_]{3}", dashes.text) and set(dashes.cells) in ({"-"}, {"_"})
                if is_drawn and covered in beside.cells and covered not in dashes.cells:
                    raise self._source.error(dashes.number, DRAWN_OR_ROW)
        return [[faces[cell] for cell in row.cells] for row in rows]

    def _why_no_face(self, cell: str, covered: str) -> str:
        if not cell:
            return f"an empty field could be a 0 or covered: write 0 or {quoted(covered)} there"
        if cell not in _COVERED_SYMBOLS:
            return unknown_symbol(cell, self._alphabet)
        cause = f"both {quoted(covered)} and {quoted(cell)} could mean covered: use one of them"
        if cell in SQUARES:
            return f"{cause}, or name the covered one with --covered, and the other is a 0"
        return cause


def _without_totals(line: Line) -> Line:
    """Drop what a printed survey has in its margins: `=2` after a row, and a last line of them."""
    if re.fullmatch(r"(?:\. )*=\d+(?: \.| =\d+)*", line.words):
        return line._replace(words="", cells=[])
    if line.cells and re.fullmatch(r"=\d+", line.cells[-1]):
        return line._replace(cells=line.cells[:-1])
    return line


def _items(value: object) -> list[Any]:
    if isinstance(value, bytes | dict) or not isinstance(value, Iterable):
        raise wrong_type("text_or_rows", "a string or a list of rows", value)  # as the API calls it
    return list(value)
