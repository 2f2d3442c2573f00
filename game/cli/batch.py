"""For commands that work on many things: lists of files, a progress bar, CSV and tables."""

from __future__ import annotations

import csv
import io
import os
import stat
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from glob import glob

from game.formats.source import STDIN
from game.model.errors import InputError, printable
from game.storage.catalog import find_file
from game.view.screen.frame import display_width

# A spreadsheet runs text as a formula if it starts with =, +, - or @, or their full-width forms.
_FORMULA_SIGNS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")

# How the names of hidden and temporary files begin, in lower case. Office programs use "~$".
_CLUTTER = (".", "~$", "thumbs.db", "desktop.ini")


def expand_paths(names: Sequence[str], extension: str, *, subfolders: bool = False) -> list[str]:
    """Return the names, with each folder or pattern replaced by the files that it stands for.

    The name of a shipped file with this extension is kept, even if a folder has that name too.
    So is a name that stands for no file, so that the attempt to read it says why.
    """
    paths = []
    for name in names:
        if name == STDIN or find_file(name, extension) != name:
            paths.append(name)
            continue
        # The shells of Windows leave `*.txt` to the program.
        for path in [name] if os.path.lexists(name) else sorted(glob(name)) or [name]:
            paths += files_in(path, subfolders=subfolders) or [path]
    return paths


def files_in(folder: str, *, subfolders: bool = False) -> list[str]:
    """Return a folder's files from A to Z, less hidden ones, or none if it is no folder."""
    paths = []
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if subfolders and not name.startswith(_CLUTTER)]
        wanted = [name for name in files if not name.lower().startswith(_CLUTTER)]
        paths += [os.path.join(parent, name) for name in wanted]
    return sorted(filter(os.path.isfile, paths), key=lambda path: (path.casefold(), path))


def refuse_repeated_stdin(names: Sequence[str | None]) -> None:
    if names.count(STDIN) > 1:
        raise InputError("standard input can be read only once: name files for the rest")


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
