"""Making a rectangle of rows, by deciding which empty fields are cells and which are padding.

A spreadsheet pads a grid with empty fields on every side, but an empty field can also be a cell,
as in `x,,x`. A size line (`ROWS COLS` above the grid) says which. Without one, the outer empty
fields are padding if every cell inside them is written out, as in `,x,o,x,`. Otherwise they are
cells. Fields that could be either are refused. Examples are a margin in a table drawn with `|`, and
a line such as `,,` that is as wide as the written-out rows of a position (a half-played game).

`Line` (a line split into tokens, one for each field) and `Alphabet` are in grid_line.py.
"""

from collections import Counter

from game.formats.grid_heading import Size
from game.formats.grid_line import (
    BAR,
    Alphabet,
    GridError,
    Line,
    LineKind,
    content_lines,
    filled_lines,
    too_large,
)
from game.model.grid import MAX_SIDE
from game.model.words import counted

_BLANK_OR_ROW = (
    "this could be a blank line or a row of empty fields: "
    "delete it, write a symbol in each cell, or add a size line"
)
_MARGIN_OR_COLUMN = (
    "the empty fields at the side could be a margin or cells: "
    "delete them, write a symbol in each, or add a size line"
)


def unsized_rows(lines: list[Line], alphabet: Alphabet, *, after_title: bool) -> list[Line]:
    """Return the rows of a grid that has no size line.

    `after_title` says that a title stands above the lines, so a first `,,,` may be a blank line.
    """
    kept = _without_stray_separators(lines, alphabet)
    written_out = _written_out_rows(kept, alphabet)
    rows = written_out or kept
    row_numbers = {row.number for row in rows}
    for line in lines:
        if line.number not in row_numbers and _could_be_blank_row(line, rows[0], alphabet):
            raise GridError(line, _BLANK_OR_ROW)
    if written_out:
        _check_padding(kept, written_out)
        return written_out
    if after_title and rows[0].has_only_separators:
        raise GridError(rows[0], _BLANK_OR_ROW)
    check_rectangle(rows, alphabet)
    return rows


def _could_be_blank_row(line: Line, row: Line, alphabet: Alphabet) -> bool:
    """Return whether a line of only separators may be a row of blank cells, and not padding."""
    if line.separator == "\t" and row.separator != "\t":
        return False  # it is only white space
    if line.separator == BAR and line.width == row.width > 1:
        return True  # no spreadsheet pads with bars
    # `|   |` above `|121|` has just one field, but its frame is as long as the row's.
    is_in_same_frame = line.separator == BAR and len(line.text) == len(row.text)
    return alphabet.doubts_blank_lines and (line.width == row.width or is_in_same_frame)


def _check_padding(lines: list[Line], rows: list[Line]) -> None:
    """Raise unless what was trimmed from `lines` to leave `rows` is a spreadsheet's margin."""
    for line in lines:
        if line.has_only_separators and rows[0].number < line.number < rows[-1].number:
            raise GridError(line, _BLANK_OR_ROW)
    for line in filled_lines(lines):
        if line.separator == BAR and line.width > rows[0].width:
            raise GridError(line, _MARGIN_OR_COLUMN)


def empty_table_header(lines: list[Line]) -> Line | None:
    """Return the `| | |` above a Markdown table's `|---|---|`, or None.

    If the table has blank cells elsewhere too, `| | |` is a row of blank cells and not a header.
    """
    rules = [line for line in lines if line.kind is LineKind.TABLE_RULE and BAR in line.text]
    if len(rules) != 1:
        return None  # Markdown has just one rule, whereas a drawn table has one below each row
    rule = rules[0]
    barred = [line for line in content_lines(lines) if line.separator == BAR]
    if not barred:
        return None
    first, *others = barred
    is_empty_header = first.has_only_separators and first.number == rule.number - 1
    has_blank_cells = any("" in line.tokens for line in others)
    return first if is_empty_header and not has_blank_cells else None


def sized_rows(lines: list[Line], size_line: Line, size: Size, alphabet: Alphabet) -> list[Line]:
    """Return the rows below a size line, which must agree with it."""
    lines = _without_stray_separators(lines, alphabet)
    written_out = _written_out_rows(lines, alphabet)
    if _has_size(written_out, size):
        return written_out
    cropped = _cropped_rows(lines, size_line, size)
    if _has_size(cropped, size):
        return cropped
    # Neither fits. Blame a ragged row if there is one, and otherwise the size line.
    rows = written_out or cropped
    check_rectangle(rows, alphabet, stated_width=size.width)
    raise size_mismatch(size_line, size, rows)


def _has_size(rows: list[Line], size: Size) -> bool:
    return len(rows) == size.height and {row.width for row in rows} == {size.width}


def trim_padding(tokens: list[str], keep: int = 0) -> list[str]:
    """Remove empty fields from the end of a row, but keep at least `keep` tokens."""
    end = len(tokens)
    while end > keep and not tokens[end - 1]:
        end -= 1
    return tokens[:end]


def check_rectangle(rows: list[Line], alphabet: Alphabet, stated_width: int | None = None) -> None:
    """Refuse a row whose width is in doubt, is over the size limit or is not that of the others."""
    _check_remarks(rows, alphabet, stated_width)
    widths = Counter(row.width for row in rows)
    # The stated width wins if any row has it. Otherwise the commonest does.
    usual_width = max(widths, key=lambda width: (width == stated_width, widths[width]), default=0)
    for row_index, row in enumerate(rows):
        if row.width > MAX_SIDE or row_index >= MAX_SIDE:
            raise too_large(row, alphabet)
        if row.width != usual_width:
            cause = f"{counted(row.width, 'cell')} where the other rows have {usual_width}"
            raise GridError(row, f"{cause}: make every row as long")


def _check_remarks(rows: list[Line], alphabet: Alphabet, stated_width: int | None) -> None:
    """Refuse a row such as `x o # o`, in which `#` may begin a remark or be meant as a cell.

    The row is accepted if its width up to the `#` matches the size line, or a row not in doubt.
    """
    sure_widths = {row.width for row in rows if not row.remark_may_be_cells}
    for row in rows:
        if row.remark_may_be_cells and row.width != stated_width and row.width not in sure_widths:
            raise GridError(row, alphabet.explain_symbol("#"))


def size_mismatch(size_line: Line, size: Size, rows: list[Line]) -> GridError:
    """Return the error for a size line that the rows do not agree with."""
    height, width = size
    if max(size) > MAX_SIDE:
        cause = f"{height}x{width} is over the limit of {MAX_SIDE} cells a side"
        return GridError(size_line, cause)
    if not rows:
        return GridError(size_line, "a size line, but no rows follow it")
    if height != len(rows):
        cause = f"the size line says {counted(height, 'row')}, but the board has {len(rows)}"
    else:
        cause = f"the size line says {counted(width, 'column')}, but the board has {rows[0].width}"
    return GridError(size_line, f"{cause}: write '{len(rows)} {rows[0].width}', or mend the rows")


def _without_stray_separators(lines: list[Line], alphabet: Alphabet) -> list[Line]:
    """Remove lines of only a separator that no row uses, such as a lone tab."""
    filled = filled_lines(lines)
    if not filled:
        return lines
    in_use = {line.separator for line in filled}
    if alphabet.doubts_blank_lines and not alphabet.uses_blank_symbol(filled):
        # Under `1 2 1`, the line `,,` may be a row of covered cells, though no row has commas.
        return [line for line in lines if line.separator in in_use or line.width == filled[0].width]
    return [line for line in lines if line.separator in in_use]


def _written_out_rows(lines: list[Line], alphabet: Alphabet) -> list[Line]:
    """Return the rows without their padding, or [] unless every cell is written out.

    Cells are written out if blank ones have a symbol, such as `o`, and only the padding is empty.
    """
    filled = filled_lines(lines)
    if not alphabet.uses_blank_symbol(filled):
        return []
    common_margin = min(line.margin for line in filled)
    # A spreadsheet makes all its lines equally wide, so uneven tabs were typed as indentation.
    is_indented_by_tabs = filled[0].separator == "\t" and len({line.width for line in filled}) > 1
    rows = []
    for line in filled:
        margin = line.margin if is_indented_by_tabs else common_margin
        rows.append(line.with_tokens(trim_padding(line.tokens[margin:])))
    if all(all(row.tokens) and row.width == rows[0].width for row in rows):
        return rows
    return []


def _cropped_rows(lines: list[Line], size_line: Line, size: Size) -> list[Line]:
    """Return the rows without the empty fields and lines that lie outside the stated size."""
    height, width = size
    margin = min(line.margin for line in [size_line, *lines])
    rows = [line.with_tokens(trim_padding(line.tokens[margin:], keep=width)) for line in lines]
    while len(rows) > height and rows[-1].has_only_separators:
        rows.pop()
    if lines and not lines[-1].has_only_separators:
        # With no padding below, any spare lines are a gap under the size line.
        empty_at_top = rows.index(filled_lines(rows)[0])
        spare = max(0, len(rows) - height)
        gap = min(empty_at_top, spare)
        return rows[gap:]
    return rows
