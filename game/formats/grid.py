"""Finding the rows of a board or a position among the lines of a file.

    Week 3                  a title
    ------                  a drawn line
    # by Ada                a comment
    2 3                     the heading: a size, a count of traps, or both
       A B C                labels
    1  x o o                rows
    2  o o $
    0 1                     a board's closing pair: its start, or a contest's `0 0`

Each line is sorted once, by how it looks beside a typical row. A line that is not plainly something
else is a row, and must be right. So a slip in a row is refused, and never loses that row.
"""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from game.formats.cells import DELIMITERS, DIGITS, LISTED, PACKED, SPACED, Alphabet, Line
from game.formats.margins import column_labels, without_labels
from game.formats.source import UNDECODED, Source
from game.model.errors import InputError, quoted
from game.model.grid import MAX_SIDE, Grid
from game.model.words import counted

SECOND_BOARD = "a second board begins here: keep one board in a file, and moves in another"
SPACE_IS_NO_CELL = "a space is no cell"
DRAWN_OR_ROW = "this could be a drawn line or a row: delete it, or write its cells in another way"

_BLANK_OR_ROW = "this could be a blank line or a row: delete it, or add a size line"

_SPREADSHEET = (",", ";", "\t")  # nobody pads with bars or brackets
_DRAWN = r"[-=_~+:|— ─-╿]+"
_STROKES = r"--|__|:-|[=~+—─-╿]"  # a drawn line has one of these
_DATE = r"\d{1,2}/\d{1,2}/\d{2,4}|\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-.]\d\d?[-.]\d{4}"
_NUMBER = "(?:0|[1-9][0-9]{0,8})"
_TIMES = "[xX\u00d7]"
_NUMBERS = rf"{_NUMBER}(?:(?: ?{_TIMES} ?| ){_NUMBER})?(?: {_NUMBER})?"
_SHORT_NAME = r"(?P<word>[^\W\d_][\w\ufffd]{0,3})\.?(?P<number> #?\d+)?:?"  # Tom, Q3 or No. 5


class Found(NamedTuple):
    rows: list[Line]  # a rectangle of known or empty cells
    heading: Line | None
    closing: Line | None


def find_rows(source: Source, lines: list[Line], alphabet: Alphabet) -> Found:
    """Return the rows, and note in the source each line that is passed over."""
    lines = _with_long_rule(lines, alphabet)
    typical = _TypicalRow(lines, alphabet)
    body, comments, gap = _sort_lines(source, lines, typical)
    if not any(line.cells for line in body):
        kind = "position" if alphabet.is_position else "board"
        raise source.error(None, f"there is no {kind} in it: {alphabet.legend}, one row a line")

    closing = body.pop() if _ends_with_pair(body, alphabet) else None
    heading = body.pop(0) if _begins_with_heading(source, body, alphabet) else None
    size = _size(heading, alphabet)
    if not alphabet.is_position:
        _check_no_second_size(source, body)
    prose = next(filter(typical.is_title, body), None)
    if prose:
        cause = f"{quoted(prose.text.strip())} is no row: put '# ' before a remark"
        raise source.error(prose.number, cause)
    rows, is_labelled = without_labels(source, body, alphabet)
    if gap and typical.empty_fields_are_cells and not (heading or is_labelled):
        raise source.error(gap.number, _BLANK_OR_ROW)
    if not is_labelled:
        rows = _cut_to(rows, size) or _without_padding(source, rows, typical, bool(size))
    if not (size or is_labelled or typical.row.separator == LISTED):
        _check_one_block(source, rows, comments, typical)
    check_rectangle(source, rows, alphabet)
    height, width = len(rows), len(rows[0].cells)
    if heading and size and size != (height, width):
        says = f"the size line says {counted(size[0], 'row')} of {counted(size[1], 'cell')}"
        raise source.error(heading.number, f"{says}, but below it are {height} of {width}")
    return Found(rows, heading, closing)


def numbers_in(line: Line) -> list[int]:
    """Return the numbers of a line such as `8`, `8x8` or `8,8,10`, or [] for any other."""
    if line.separator == LISTED or not re.fullmatch(_NUMBERS, line.words):
        return []
    has_gap = "" in line.unpadded[line.indent :]
    return [] if has_gap else [int(digits) for digits in re.findall("[0-9]+", line.words)]


class _TypicalRow:
    """How most of the rows are written. A doubtful line is held against this."""

    def __init__(self, lines: list[Line], alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        rows = [line for line in lines if self._is_mostly_cells(line)]
        undrawn = [line for line in rows if not _is_drawn(line)]
        # If all else is a size and a start, the lines of dashes are rows of empty cells.
        if len(undrawn) > 2 or not all(map(numbers_in, undrawn)):
            rows = undrawn
        shapes = Counter((line.separator, len(line.cells)) for line in rows)

        def likeness(line: Line) -> tuple[int, bool, int]:
            return shapes[line.separator, len(line.cells)], not numbers_in(line), len(line.filled)

        self.row = max(reversed(rows or lines), key=likeness, default=Line(0, "", "", [], PACKED))
        self.used = {cell for line in rows for cell in line.cells}
        self.empty_fields_are_cells = self.used.isdisjoint(alphabet.blanks)
        self.width = self.width_of(self.row)

    def _is_mostly_cells(self, line: Line) -> bool:
        filled = line.filled
        return 2 * sum(map(self.alphabet.knows, filled)) > len(filled)

    def width_of(self, line: Line) -> int:
        is_padded = line.separator in DELIMITERS and not self.empty_fields_are_cells
        return len(line.filled if is_padded else line.cells)

    def is_as_wide(self, line: Line) -> bool:
        return self.width_of(line) == self.width

    def has_same_shape(self, line: Line) -> bool:
        return line.separator == self.row.separator and self.is_as_wide(line)

    def may_be(self, line: Line) -> bool:
        """Return whether a line may be a row, even with a word or a `#` in it."""
        filled = len(line.filled)
        known = sum(cell == "#" or self.alphabet.knows(cell) for cell in line.filled)
        is_mostly_known = 2 * known > filled
        if line.indent == 1 and 1 < filled == len(self.row.cells) - 1:
            return True  # headings such as `,left,right` may have a column of labels below them
        if self.has_same_shape(line):
            has_word_a_field = len(line.words.split()) == filled > 1  # as `Bomb,Bomb,Gold` has
            return is_mostly_known or (has_word_a_field and line.separator in DELIMITERS)
        is_near = line.separator == self.row.separator and abs(filled - self.width) <= 2
        return known == filled > 1 or (is_near and is_mostly_known and known > 2)

    def begins(self, line: Line) -> bool:
        """Return whether a line begins with a whole row, as `x o o  top` does."""
        if self.row.separator == PACKED:
            first = list(line.text.split()[0]) if line.words else []
        else:
            first = line.filled[: self.width]
        return len(first) == self.width > 1 and all(map(self.alphabet.knows, first))

    def is_comment(self, line: Line) -> bool:
        if not line.words.startswith("#") or line.label or self.begins(line):
            return False
        if self.alphabet.finds_word(line.words):
            return line.separator == SPACED or not self.may_be(line)
        if self.alphabet.knows("#"):
            is_like_a_row = self._is_mostly_cells(line) or self.has_same_shape(line)
            return line.separator == SPACED and not is_like_a_row
        return not (self.has_same_shape(line) and self.may_be(line))

    def is_title(self, line: Line) -> bool:
        if line.separator == LISTED or column_labels(line):
            return False
        if re.fullmatch(_DATE, line.words):
            return not self.has_same_shape(line)
        if self.may_be(line) or self.begins(line):
            return False
        words = line.words.split()
        if len(words) > 5 and sum(len(word) > 1 for word in words) <= 2:
            return False  # single characters are cells or labels, with a slip among them
        return self.alphabet.finds_word(line.words) or self._is_short_name(line)

    def _is_short_name(self, line: Line) -> bool:
        name = re.fullmatch(_SHORT_NAME, line.words)
        if not name or not self.alphabet.other_letters(name["word"]):
            return False
        if self.empty_fields_are_cells and self.row.separator in DELIMITERS:
            return self.row.separator not in line.text  # `xq,,,` is a row with a slip
        if name["number"] and len(name["word"]) > 1 and not self.alphabet.knows(line.words[0]):
            return True
        return abs(len(line.words) - len(self.row.words)) > 1

    def may_be_spaces(self, line: Line) -> bool:
        """Return whether a line of spaces may be meant as a row, as many games draw their 0s."""
        blanks_are_likely = self.alphabet.is_position or self.empty_fields_are_cells
        return blanks_are_likely and self.has_same_shape(line)


def _is_drawn(line: Line) -> bool:
    if line.separator in (SPACED, *_SPREADSHEET) and not {"-", "_"}.isdisjoint(line.cells):
        return False  # `- -- -` is a row with a slip
    return bool(re.fullmatch(_DRAWN, line.words) and re.search(_STROKES, line.words))


def _with_long_rule(lines: list[Line], alphabet: Alphabet) -> list[Line]:
    """Make a Markdown table's second line, `| - | - |`, a drawn line, unless `-` is a cell here."""
    table = [line for line in lines if line.separator == "|"]
    if len(table) < 3 or set(table[1].cells) != {"-"}:
        return lines
    header, rule, *rows = table
    used = {cell for line in (header, *rows) for cell in line.cells}
    is_under_heading = column_labels(header) or not header.filled
    if "-" not in used and (is_under_heading or not used.isdisjoint(alphabet.blanks)):
        return [line._replace(words="---") if line is rule else line for line in lines]
    return lines


def _sort_lines(
    source: Source, lines: list[Line], typical: _TypicalRow
) -> tuple[list[Line], set[int], Line | None]:
    """Return the lines from the heading to the closing pair, and the numbers of the comments.

    The last value is the first of any lines of only separators that were dropped from the top.
    """
    body: list[Line] = []
    comments = set()
    title = None
    first = None  # the first line of the body that is more than separators
    for line in lines:
        if not line.cells or (" " in line.cells and not typical.may_be_spaces(line)):
            continue
        if _is_drawn(line) and not _is_row_of_dashes(source, line, title, typical):
            source.passed_over[line.number] = line.text
            if not first and not typical.empty_fields_are_cells:
                body.clear()  # the empty header of a Markdown table
        elif typical.is_comment(line):
            comments.add(line.number)
        elif not first and typical.is_title(line):
            source.passed_over[line.number] = line.text
            title = line
            body.clear()
        else:
            body.append(line)
            first = first or (line if line.filled else None)
    if first is None:
        return body, comments, None

    is_padding = first.separator in _SPREADSHEET and not typical.empty_fields_are_cells
    is_size = is_padding and numbers_in(first) and not typical.alphabet.is_position
    gap = body[0] if (title or is_size) and first is not body[0] else None
    if gap:
        del body[: body.index(first)]
    # Labels and brackets show where the rows end, so sentences may follow them.
    if first.label or first.separator == LISTED or column_labels(first):
        while body[-1] is not first and typical.is_title(body[-1]):
            sentence = body.pop()
            source.passed_over[sentence.number] = sentence.text
    return body, comments, gap


def _is_row_of_dashes(source: Source, line: Line, title: Line | None, typical: _TypicalRow) -> bool:
    """Return whether a drawn line is a packed row of `-` or `_`. Raise if it could be either."""
    alphabet = typical.alphabet
    if typical.row.separator != PACKED or not all(map(alphabet.knows, line.cells)):
        return False
    is_in_use = typical.used.issuperset(line.cells)
    is_under_title = title is not None and title.number + 1 == line.number
    underlines = is_under_title and title and len(title.words) == len(line.words)
    if not typical.is_as_wide(line):
        return is_in_use and not underlines and abs(len(line.cells) - typical.width) == 1
    may_be_only_blanks = typical.empty_fields_are_cells or alphabet.is_position
    if underlines or not (is_in_use or (may_be_only_blanks and not is_under_title)):
        raise source.error(line.number, DRAWN_OR_ROW)
    return True


def _size(heading: Line | None, alphabet: Alphabet) -> tuple[int, int] | None:
    """Return the rows and columns that a line may state. In a position, one number is a count."""
    match numbers_in(heading) if heading else []:
        case [side] if not alphabet.is_position:
            return side, side
        case [height, width, *_]:
            return height, width
    return None


def _ends_with_pair(body: list[Line], alphabet: Alphabet) -> bool:
    """Return whether a board's last line is two numbers that are no row."""
    *above, last = body
    if alphabet.is_position or not above or len(numbers_in(last)) != 2:
        return False
    if re.search(_TIMES, last.words):  # such as 1x1, which is no start
        return False
    size = _size(body[0], alphabet)
    if _cut_to(body[1:], size):
        return False
    if _cut_to(above[1:], size):
        return True
    # No size line decides, so below narrow rows of digits it is a row too.
    is_narrow = len(above[-1].cells) <= len(last.cells) + 1
    has_digits = any(line.has_digits for line in above[1:] or above)
    return not (is_narrow and has_digits and last.separator == above[-1].separator)


def _begins_with_heading(source: Source, body: list[Line], alphabet: Alphabet) -> bool:
    """A board's first line is its size if the rest fits. A position's is a row if it may be one."""
    first, *rest = body
    numbers = numbers_in(first)
    if not numbers or not rest:
        return False
    typical = _TypicalRow(rest, alphabet)
    if first.indent > typical.row.indent:
        return False
    size = _size(first, alphabet)
    fits = bool(_cut_to(rest, size))
    may_be_row = typical.is_as_wide(first) and all(map(alphabet.knows, first.filled))
    is_nothing_else = not may_be_row and not column_labels(first)
    if not alphabet.is_position:
        return fits or (is_nothing_else and (len(numbers) > 1 or 0 < numbers[0] <= MAX_SIDE))

    is_padded = typical.empty_fields_are_cells and "" in first.cells
    if may_be_row and is_padded and size == (len(rest), typical.width):
        advice = f"write a size as {size[0]}x{size[1]}, or ? for each covered cell"
        raise source.error(first.number, f"this could be a size or a row: {advice}")
    has_the_only_digits = size and DIGITS.isdisjoint(typical.used)
    if may_be_row and (first.separator == typical.row.separator or has_the_only_digits):
        return False
    if size:
        return size[0] > 1 and (fits or is_nothing_else)
    is_too_many_traps = numbers[0] > len(rest) * typical.width
    return not (is_too_many_traps and len(first.cells) >= typical.width - 1)


def _cut_to(rows: list[Line], size: tuple[int, int] | None) -> list[Line] | None:
    """Return the rows without the empty fields beyond a size, or None if they do not fit it."""
    if size is None:
        return None
    height, width = size
    inside, below = rows[:height], rows[height:]
    if len(inside) < height or any(row.filled or row.separator == LISTED for row in below):
        return None
    if any(len(row.cells) < width or any(row.cells[width:]) for row in inside):
        return None
    return [row._replace(cells=row.cells[:width]) for row in inside]


def _without_padding(
    source: Source, rows: list[Line], typical: _TypicalRow, is_sized: bool
) -> list[Line]:
    """Drop a spreadsheet's empty fields from around rows that have a symbol in every cell."""
    fielded = [row for row in rows if row.separator in _SPREADSHEET and row.filled]
    inside = [row for row in rows if row.separator not in _SPREADSHEET or row.filled]
    if typical.empty_fields_are_cells or typical.row.separator == LISTED or not inside:
        return rows
    inside = rows[rows.index(inside[0]) : rows.index(inside[-1]) + 1]
    left = min((row.indent for row in fielded), default=0)
    right = max((len(row.unpadded) for row in fielded), default=0)
    has_margin = left > 0 or any(len(row.cells) > right for row in fielded)
    # In a position, a line of separators that is just as wide as a row may be 0s.
    is_in_doubt = typical.alphabet.is_position and not is_sized
    if not has_margin and (len(inside) == len(rows) or is_in_doubt):
        return rows
    for row in fielded:
        if len(row.filled) < right - left:
            cause = "a cell is empty or missing here, so the outer empty fields could be cells"
            raise source.error(row.number, f"{cause}: fill it in, or add a size line")
    return [
        row._replace(cells=row.cells[left:right]) if row.separator in _SPREADSHEET else row
        for row in inside
    ]


def _check_one_block(
    source: Source, rows: list[Line], comments: set[int], typical: _TypicalRow
) -> None:
    """Refuse what may be two grids: blocks of several rows, with a gap or a comment above each."""
    has_title = min([*comments, *source.passed_over, rows[0].number]) < rows[0].number
    blocks = [rows[:1]]
    for above, row in pairwise(rows):
        if not row.filled and not typical.empty_fields_are_cells and row.separator != "|":
            raise source.error(row.number, _BLANK_OR_ROW)
        between = range(above.number + 1, row.number)
        if between and (has_title or not comments.issuperset(between)):
            blocks.append([])
        blocks[-1].append(row)
    tall = [block for block in blocks if len(block) > 1]
    if len(tall) > 1:
        raise source.error(tall[1][0].number, SECOND_BOARD)


def _check_no_second_size(source: Source, body: list[Line]) -> None:
    """Refuse a line of numbers, such as a size or a move, below a board's rows of symbols."""
    for above, line in pairwise(body):
        if above.has_digits:
            return
        is_numbers = len(numbers_in(line)) > 1 and not column_labels(line)
        if is_numbers and len(line.cells) != len(above.cells):
            raise source.error(line.number, SECOND_BOARD)


def check_rectangle(source: Source, rows: list[Line], alphabet: Alphabet) -> None:
    widths = Counter(len(row.cells) for row in rows)
    width = max(widths, key=widths.__getitem__, default=0)
    for row in rows:
        for cell in dict.fromkeys(row.filled):
            if not alphabet.knows(cell):
                advice = " (if this line is a title, put '# ' before it)" if row is rows[0] else ""
                raise source.error(row.number, unknown_symbol(cell, alphabet) + advice)
        if len(row.cells) != width:
            cause = f"{counted(len(row.cells), 'cell')} where the other rows have {width}"
            raise source.error(row.number, cause)
    try:
        Grid(len(rows), width)
    except InputError as error:
        raise source.error(rows[-1].number if rows else None, str(error)) from None


def unknown_symbol(cell: str, alphabet: Alphabet) -> str:
    if UNDECODED in cell:
        return "this line is not in UTF-8: save the file as UTF-8"
    if cell == " ":
        return f"{SPACE_IS_NO_CELL}: {alphabet.legend}"
    if cell in ("t", "T") and not alphabet.is_position:
        return f"{quoted(cell)} could be a trap or a treasure: write x or $"
    return f"unknown symbol {quoted(cell)}: {alphabet.legend}"
