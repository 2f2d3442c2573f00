"""What commands print when they work on many things: CSV, a table and a progress bar."""

from __future__ import annotations

import csv
import io
import os
import stat
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress

from game.model.errors import printable
from game.view.screen.frame import display_width

# A spreadsheet runs text as a formula if it starts with =, +, - or @, or their full-width forms.
_FORMULA_SIGNS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def print_csv(columns: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    with suppress(io.UnsupportedOperation):
        output = os.fstat(sys.stdout.fileno())
        if stat.S_ISREG(output.st_mode) and output.st_size == 0:
            sys.stdout.write("\ufeff")  # without this mark, Excel garbles accents
    csv.writer(sys.stdout, lineterminator="\n").writerow(columns)
    # Text is always quoted, since some spreadsheets would split "a;=1" at `;` and run the "=1".
    writer = csv.writer(sys.stdout, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_never_a_formula, row) for row in rows)


def _never_a_formula(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) else text


def print_table(columns: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    table = [list(columns)]
    table += [["" if value is None else printable(str(value)) for value in row] for row in rows]
    widths = [max(map(display_width, column)) for column in zip(*table, strict=True)]
    for texts in table:
        cells = zip(texts, widths, strict=True)
        print(
            "  ".join(text + " " * (width - display_width(text)) for text, width in cells).rstrip()
        )


class ProgressBar:
    """A bar on stderr, if that is a terminal. It is erased at the end of its `with` block."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._text = ""

    def __enter__(self) -> ProgressBar:
        self.show(0)
        return self

    def __exit__(self, *_: object) -> None:
        if self._text:
            print("", " " * len(self._text), sep="\r", end="\r", file=sys.stderr, flush=True)

    def show(self, done: int) -> None:
        if sys.stderr.isatty():
            percent = 100 * done // self._total
            self._text = f"[{'#' * (percent // 5):20}] {percent}% {done}/{self._total}"
            print(f"\r{self._text}", end="", file=sys.stderr, flush=True)
