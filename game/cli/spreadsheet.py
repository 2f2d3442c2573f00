"""Printing CSV in which no text can run as a formula."""

import csv
import sys
from collections.abc import Iterable, Sequence

from game.model.errors import printable

# A spreadsheet runs text as a formula if it starts with =, +, - or @, or their full-width forms.
_FORMULA_SIGNS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def print_csv(columns: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """Print a header and the rows."""
    csv.writer(sys.stdout, lineterminator="\n").writerow(columns)
    # Text is always quoted, since some spreadsheets would split "a;=1" at `;` and run the "=1".
    writer = csv.writer(sys.stdout, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(map(_safe_for_spreadsheet, row))


def _safe_for_spreadsheet(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text
