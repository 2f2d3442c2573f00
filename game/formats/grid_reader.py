"""The grid reader, which turns lines of text into a rectangle of tokens.

A token is the text in one cell's place. Boards (hidden layouts) and positions (what a player sees)
are both read here. The caller gives an `Alphabet`, which says which tokens are cells, and a
function that says what they mean. The steps have a module each:

- `grid_list` finds the rows of a program's list, if there is one;
- `grid_decorations` removes quote marks, brackets and the like, and reads the names of emoji;
- `grid_line` splits each line into tokens, and recognises comments and a table's drawn lines;
- `grid_labels` removes row and column labels, and `grid_wrong_labels` finds misnumbered ones;
- `grid_heading` reads the *heading*, which gives a count of traps or is a *size line*;
- `grid_shape` removes a spreadsheet's padding, and refuses ragged rows;
- `grid_titles` tells a *title*, which is any other text above the rows, from a mistyped row.

Every line ends up in a `TokenGrid`: as a row, as the heading, or as a line that was passed over.
Some text can be taken in two ways: `2 2` is a size or a row, and `0 1 2` is labels or cells. The
reader then tries both ways in a fixed order, and keeps the first that makes sense.
"""

from collections.abc import Callable
from contextlib import suppress
from itertools import dropwhile, pairwise
from typing import Generic, NamedTuple, TypeVar

from game.formats.grid_heading import Heading, Size, read_heading
from game.formats.grid_labels import LabelledGrid, find_labels, is_label_alone
from game.formats.grid_line import (
    DIGITS,
    Alphabet,
    GridError,
    Line,
    LineKind,
    content_lines,
    filled_lines,
    lines_above,
    lines_below,
)
from game.formats.grid_list import find_row_list
from game.formats.grid_shape import (
    check_rectangle,
    empty_table_header,
    size_mismatch,
    sized_rows,
    unsized_rows,
)
from game.formats.grid_titles import (
    could_be_row,
    has_word,
    is_dashes,
    is_drawn,
    is_ornament,
    is_sentence,
)
from game.formats.grid_wrong_labels import find_wrong_labels
from game.formats.source import UNDECODED
from game.model.errors import quoted
from game.model.words import counted

Meaning = TypeVar("Meaning")  # what the caller makes of the grid, such as a board

DRAWN_OR_ROW = "this could be a drawn line or a row: delete it, or add a size line"
SPACE_IS_NO_CELL = "a space is no cell: write a symbol for each cell"

_STRAY_ROW = "this row's label is missing, or does not follow from the one above"
_HEADING_OR_ROW = (
    "this could be a row, or the size or count of traps: "
    "write it as the other rows are written, or delete it and give --traps N"
)
_NOT_UTF_8 = "a character here is not in UTF-8: save the file as UTF-8"

_MOST_DIGITS_IN_USUAL_COUNT = 2  # as in 99 traps
_MOST_TOKENS_IN_USUAL_HEADING = 3  # rows, columns and traps


class TokenGrid(NamedTuple):
    """A rectangle of tokens, and what became of the other lines."""

    rows: list[Line]
    heading: Heading | None
    passed_over: list[Line]  # titles, comments, column labels, table rules and blank lines
    has_side_margin: bool  # whether empty fields beside the rows were taken for padding


def read_grid(
    lines: list[Line], alphabet: Alphabet, interpret: Callable[[TokenGrid], Meaning]
) -> Meaning:
    """Find the grid in the lines, and return what `interpret` makes of it.

    `interpret` raises `GridError` for a grid that makes no sense. Any other way to take the
    lines is then tried. If none works, the error of the likeliest way is raised.
    """
    return _GridReader(lines, alphabet, interpret).read()


class _GridReader(Generic[Meaning]):
    """One call of `read_grid`. The *body* is the lines from the heading or the first row on."""

    def __init__(
        self, lines: list[Line], alphabet: Alphabet, interpret: Callable[[TokenGrid], Meaning]
    ) -> None:
        self.lines = lines
        self.alphabet = alphabet
        self.interpret = interpret
        self.comments = [line for line in lines if line.kind is LineKind.COMMENT]
        self.titles, self.body = _split_off_titles(content_lines(lines), alphabet)

    def read(self) -> Meaning:
        listed = [line for line in self.lines if line.kind is LineKind.LISTED]
        if listed:
            return self._read_listed(listed)
        wrong_labels = find_wrong_labels(self.lines, self.alphabet)
        if wrong_labels and wrong_labels.is_certain:
            raise wrong_labels.error
        try:
            return self._read_with_or_without_labels()
        except GridError:
            if wrong_labels:
                raise wrong_labels.error from None
            raise

    def _read_with_or_without_labels(self) -> Meaning:
        labelled = find_labels(self.lines, self.alphabet)
        if labelled is None:
            return self._read_unlabelled()
        if not labelled.is_certain:
            with suppress(GridError):
                return self._read_unlabelled()
        return self._read_labelled(labelled)

    def _read_listed(self, listed: list[Line]) -> Meaning:
        """Read a list such as [[1, 2], [3, 4]]. Code or prose may stand around it, but no rows."""
        rows = [row._replace(kind=LineKind.CONTENT) for row in listed]
        if not any(row.tokens for row in rows):
            raise GridError(None, self.alphabet.no_grid_message)
        for row in rows:
            if self.alphabet.unknown_tokens(row):
                raise GridError(row, self._explain_unknown_token(row))
        for line in filled_lines(self.lines):  # these do not include the listed rows
            is_another_list = find_row_list([(line.number, line.text)]) is not None
            is_code_or_prose = has_word(line, self.alphabet)
            if (
                is_another_list
                or not is_code_or_prose
                or could_be_row(line, rows[0], self.alphabet)
            ):
                raise GridError(line, "this line is outside the list of rows: delete it")
        return self._interpret_rows(rows, heading=None)

    def _read_unlabelled(self) -> Meaning:
        self._check_there_are_rows()
        try:
            return self._read_body(self._without_underline())
        except GridError:
            # An ornament (a year, a date or an underline) is made of cell symbols, so it may have
            # been taken for a row. It is not a row if a size line that fits the rows follows it.
            heading = self._size_line_below_ornaments()
            if heading:
                with suppress(GridError):
                    return self._read_rows(lines_below(heading.line, self.body), heading)
            raise

    def _size_line_below_ornaments(self) -> Heading | None:
        """Return the size line, if the body is some ornaments, a size line and some more lines."""
        filled = filled_lines(self.body)
        rest = list(dropwhile(is_ornament, filled))
        if len(rest) == len(filled) or len(rest) < 2:
            return None
        heading = read_heading(rest[0], self.alphabet)
        return heading if heading and heading.size else None

    def _read_body(self, body: list[Line]) -> Meaning:
        """Read the lines below the titles. The first is the heading if the others agree with it."""
        filled = filled_lines(body)
        heading = read_heading(filled[0], self.alphabet) if filled else None
        if heading is None:
            return self._read_rows(body, heading=None)
        below = lines_below(heading.line, body)
        if self.alphabet.lone_number_is_count and _is_first_row(heading, below, self.alphabet):
            return self._read_rows(body, heading=None)
        try:
            meaning = self._read_rows(below, heading)
        except GridError as heading_error:
            if self.alphabet.unknown_tokens(heading.line):
                raise  # the line cannot be a row instead
            try:
                return self._read_rows(body, heading=None)
            except GridError:
                if _was_likely_meant_as_row(heading, filled_lines(below)):
                    raise  # the error from reading it as a row
                raise heading_error from None
        if self.alphabet.lone_number_is_count and _may_be_only_numbers(heading, below):
            raise GridError(heading.line, _HEADING_OR_ROW)
        return meaning

    def _read_rows(self, lines: list[Line], heading: Heading | None) -> Meaning:
        """Read lines that are all rows or padding."""
        self._check_symbols(lines)
        if heading and heading.size:
            rows = sized_rows(lines, heading.line, heading.size, self.alphabet)
            # The rows agree with the size line, so the lines above it need no check.
            self._check_no_rows_among(lines_below(heading.line, self.comments), rows[0])
        else:
            self._check_one_block(lines)
            table_header = empty_table_header(self.lines)
            lines = [line for line in lines if line is not table_header]
            if not lines:
                raise GridError(None, self.alphabet.no_grid_message)
            after_title = bool(self.titles) and heading is None
            rows = unsized_rows(lines, self.alphabet, after_title=after_title)
            self._check_no_rows_among(self._titles_to_check() + self.comments, rows[0])
            self._check_no_rows_of_spaces(rows)
        return self._interpret_rows(rows, heading)

    def _read_labelled(self, labelled: LabelledGrid) -> Meaning:
        """Read a grid that was found by its labels, and check the lines above and below it."""
        top = labelled.header or labelled.rows[0]
        rows = labelled.rows
        bottom = labelled.footer or (rows[-1] if rows else top)
        for line in filled_lines(lines_below(bottom, self.lines)):
            self._check_text_below(line, rows)
        if not rows:
            raise GridError(None, self.alphabet.no_grid_message)
        self._check_symbols(rows)
        for row in rows:
            if row.width != labelled.width:
                cause = f"{counted(row.width, 'cell')} where there should be {labelled.width}"
                raise GridError(row, f"{cause}: make every row as long")
        self._check_no_rows_among(lines_below(top, self.comments), rows[0])
        if labelled.header is None:
            self._check_no_rows_among(lines_above(top, self._titles_to_check()), rows[0])

        heading = self._heading_above(top)
        if heading is None or heading.size is None:
            self._check_one_block(rows)
        elif heading.size != Size(len(rows), labelled.width):
            raise size_mismatch(heading.line, heading.size, rows)
        return self._interpret_rows(rows, heading)

    def _interpret_rows(self, rows: list[Line], heading: Heading | None) -> Meaning:
        """Check that the rows make a rectangle, and return what `interpret` makes of them."""
        stated_width = heading.size.width if heading and heading.size else None
        check_rectangle(rows, self.alphabet, stated_width)
        used = {row.number for row in rows}
        if heading:
            used.add(heading.line.number)
        passed_over = [line for line in self.lines if line.number not in used]
        empty_fields = {line.number: line.tokens.count("") for line in self.lines}
        has_side_margin = any(empty_fields[row.number] and all(row.tokens) for row in rows)
        rows = [row.with_blank_cells_empty() for row in rows]
        return self.interpret(TokenGrid(rows, heading, passed_over, has_side_margin))

    def _heading_above(self, top: Line) -> Heading | None:
        """Return the heading above a labelled grid, if any. Refuse two, as one may be a row."""
        if self.alphabet.expects_labels:
            return None  # any text may stand above such a grid, so numbers there mean nothing
        above = lines_above(top, filled_lines(self.lines))
        readings = [read_heading(line, self.alphabet) for line in above if not is_ornament(line)]
        headings = [heading for heading in readings if heading]
        if len(headings) > 1:
            raise GridError(headings[1].line, _STRAY_ROW)
        if headings and is_label_alone(headings[0].line):
            raise GridError(headings[0].line, SPACE_IS_NO_CELL)
        return headings[0] if headings else None

    def _without_underline(self) -> list[Line]:
        """Return the body without its first line, if that is dashes that underline the title."""
        if not (self.titles and self.body):
            return self.body
        first, *rest = self.body
        if _is_underline(first, self.titles[-1], filled_lines(rest), self.alphabet):
            return rest
        return self.body

    def _titles_to_check(self) -> list[Line]:
        """Return the titles that might be mistyped rows: all but those that are surely drawn."""
        worded = {title.number for title in self.titles if has_word(title, self.alphabet)}
        to_check = []
        for title in self.titles:
            is_beside_words = title.number - 1 in worded or title.number + 1 in worded
            sets_off_words = is_drawn(title) and is_beside_words  # as `=====` under `Week 1` does
            has_only_strokes = set(title.text.strip()) <= set(self.alphabet.strokes)
            if not (sets_off_words or has_only_strokes):
                to_check.append(title)
        return to_check

    def _check_there_are_rows(self) -> None:
        """Refuse text that has no rows. Lines such as `,,,` count as rows of empty fields."""
        if filled_lines(self.body):
            return
        # If a title looks like a row with a typo, naming the typo helps more than "no grid" does.
        # There is no true row to compare the title with, so the title stands in for one.
        for line in self.titles + self.comments:
            if line.width > 1 and not is_drawn(line):
                self._check_no_rows_among([line], row=line)
        has_visible_separator = any(line.separator != "\t" for line in self.body)
        if not has_visible_separator:
            raise GridError(None, self.alphabet.no_grid_message)

    def _check_symbols(self, rows: list[Line]) -> None:
        """Refuse the first of the rows that has a token which is not a cell."""
        for row in rows:
            if not self.alphabet.unknown_tokens(row):
                continue
            if is_sentence(row, self.alphabet):
                raise _not_a_row(row)
            if row.width == rows[0].width or could_be_row(row, rows[0], self.alphabet):
                raise GridError(row, self._explain_unknown_token(row))
            raise _not_a_row(row)

    def _check_no_rows_among(self, lines: list[Line], row: Line) -> None:
        """Refuse the first of these titles or comments that could be a mistyped row like `row`."""
        for line in lines:
            if could_be_row(line, row, self.alphabet):
                if line.kind is LineKind.COMMENT:
                    advice = "if this line is a comment, reword it"
                else:
                    advice = "if this line is a title, delete it or put '# Title: ' before it"
                raise GridError(line, f"{self._explain_unknown_token(line)} ({advice})")

    def _check_text_below(self, line: Line, rows: list[Line]) -> None:
        """Refuse a line below the last labelled row, unless it is a border or allowed prose."""
        if rows and is_dashes(line) and line.width > rows[-1].width + 1:
            return  # it is too long for a row, even with a label
        if not has_word(line, self.alphabet):
            raise GridError(line, _STRAY_ROW)
        if not self.alphabet.allows_text_below:
            raise _not_a_row(line)
        if rows:
            row = rows[-1]
            with_label = row.with_tokens(["0", *row.tokens])  # any label would do
            if any(could_be_row(line, each, self.alphabet) for each in (row, with_label)):
                raise GridError(line, _STRAY_ROW)

    def _check_no_rows_of_spaces(self, rows: list[Line]) -> None:
        """Refuse a line of spaces as long as a row, if spaces may be meant as blank cells."""
        if not self.alphabet.uses_blank_symbol(rows):
            lengths = {len(row.text) for row in rows}
        elif self.alphabet.doubts_blank_lines:
            # Rows that end in several spaces do not count: a terminal may pad all lines alike.
            lengths = {len(row.text) for row in rows if not row.text.endswith("   ")}
        else:
            return
        for line in self.lines:
            is_beside_rows = rows[0].number - 1 <= line.number <= rows[-1].number + 1
            if line.kind is LineKind.SPACES and is_beside_rows and len(line.text) in lengths:
                raise GridError(line, f"{SPACE_IS_NO_CELL}, or delete this line")

    def _check_one_block(self, rows: list[Line]) -> None:
        """Refuse two blocks of several rows each with a gap between them: they are two grids."""
        has_title = any(line.number < rows[0].number for line in self.titles + self.comments)
        kinds = {line.number: line.kind for line in self.lines}
        blocks = [[rows[0]]]
        for above, row in pairwise(rows):
            between = [kinds.get(number) for number in range(above.number + 1, row.number)]
            if _is_gap(between, has_title=has_title):
                blocks.append([])
            blocks[-1].append(row)
        tall_blocks = [block for block in blocks if len(block) > 1]
        if len(tall_blocks) > 1:
            cause = f"a second {self.alphabet.name} begins here: keep one in a file"
            raise GridError(tall_blocks[1][0], f"{cause} (if it is all one, add a size line)")

    def _explain_unknown_token(self, line: Line) -> str:
        token = next(iter(self.alphabet.unknown_tokens(line)), line.text.strip())
        if UNDECODED in token:
            return _NOT_UTF_8
        return self.alphabet.explain_symbol(token)


def _split_off_titles(content: list[Line], alphabet: Alphabet) -> tuple[list[Line], list[Line]]:
    """Return the titles, and the body: all the lines from the first row or heading on."""
    titles = []
    body_start = 0
    for line_index, line in enumerate(content):
        if line.has_only_separators:
            continue
        if not alphabet.unknown_tokens(line) or read_heading(line, alphabet):
            break
        titles.append(line)
        body_start = line_index + 1
    return titles, content[body_start:]


def _is_underline(line: Line, title: Line, rows: list[Line], alphabet: Alphabet) -> bool:
    """Return whether a line between a title and some rows is an underline, and not a row too.

    A dash is also a cell's symbol. Raise if the line is as likely to be a row as an underline.
    """
    if not rows or line.number != title.number + 1 or not is_dashes(line):
        return False
    dash = line.tokens[0]
    rows_use_dashes = any(dash in row.tokens for row in rows)
    last_row = rows[-1]
    if line.is_shaped_like(last_row):
        if not rows_use_dashes and alphabet.uses_blank_symbol(rows):
            raise GridError(line, DRAWN_OR_ROW)
        return False
    is_as_long_as_title = line.width == len(title.text.strip())
    is_one_cell_off = line.separator == last_row.separator and abs(line.width - last_row.width) == 1
    is_ragged_row = rows_use_dashes and is_one_cell_off and not is_as_long_as_title
    return not is_ragged_row


def _is_first_row(heading: Heading, below: list[Line], alphabet: Alphabet) -> bool:
    """Return whether what reads as a heading is really the first row of a position.

    A position is mostly digits, so a line of numbers that is shaped like a row is taken for a row.
    """
    line = heading.line
    begins_with_zero = len(line.filled) > 1 and line.filled[0] == "0"  # as no size or count does
    if not below or begins_with_zero:
        return True
    is_like_rows = line.width == below[0].width and any(map(line.is_shaped_like, below))
    if is_like_rows and not _is_padded(line, below, alphabet):
        return True
    if heading.size and line.width == below[0].width != heading.size.width:
        # Read as a size, the line would cut empty fields off the rows. But those fields are
        # covered cells if the rows use no symbol for a covered cell.
        return not alphabet.uses_blank_symbol(below) and all(line.tokens)
    if heading.size or heading.traps is None:
        return False
    # `121` could be a count of traps. With fewer than 121 cells below, it is a ragged row.
    width = below[-1].width
    is_too_many_traps = heading.traps > len(below) * width
    is_long = line.width > _MOST_DIGITS_IN_USUAL_COUNT or line.width >= width - 1
    return is_too_many_traps and is_long and len(line.filled) > 1


def _is_padded(line: Line, below: list[Line], alphabet: Alphabet) -> bool:
    """Return whether a spreadsheet has padded a heading to the width of the rows, as in `10,,,`."""
    if all(line.tokens) or not alphabet.uses_blank_symbol(below):
        return False
    row = filled_lines(below)[0]
    return line.margin <= row.margin and len(line.filled) != len(row.filled)


def _may_be_only_numbers(heading: Heading, below: list[Line]) -> bool:
    """Return whether a heading that the rows fit may instead be a position's one row of numbers.

    `2 3 2` above two rows of `???` is as likely to be a row as to be the size of an unplayed board.
    """
    line = heading.line
    if any(row.has_digits for row in below) or not DIGITS.issuperset(line.filled):
        return False
    is_size_of_one_row = heading.size is not None and heading.size.height == 1
    return is_size_of_one_row or line.width == below[0].width


def _was_likely_meant_as_row(heading: Heading, rows: list[Line]) -> bool:
    """Return whether a line that works neither as a heading nor as a row is more like a row."""
    line = heading.line
    if not rows or not rows[0].has_digits or heading.size is None:
        return False
    if rows[-1].width == heading.size.width and line.width != heading.size.width:
        return False  # it gives the right width, so its height is what is wrong
    is_as_wide_as_a_row = any(row.width == line.width for row in rows)
    return is_as_wide_as_a_row or line.width > _MOST_TOKENS_IN_USUAL_HEADING


def _is_gap(between: list[LineKind | None], *, has_title: bool) -> bool:
    """Return whether lines of these kinds, between two rows, separate two grids.

    None stands for an empty line. `has_title` says that a title or comment is above the first row.
    """
    if None in between or LineKind.SPACES in between:
        return True
    if between.count(LineKind.TABLE_RULE) > 1:
        return True  # one frame ends, and another begins
    return has_title and LineKind.COMMENT in between  # each block has a title of its own


def _not_a_row(line: Line) -> GridError:
    cause = f"{quoted(line.text.strip())} is not a row"
    return GridError(line, f"{cause}: delete it, or put '# ' before it to make it a comment")
