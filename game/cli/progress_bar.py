"""A progress bar for long commands."""

from __future__ import annotations

import sys

_WIDTH = 20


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
            blanks = " " * len(self._text)
            print(f"\r{blanks}\r", end="", file=sys.stderr, flush=True)

    def show(self, done: int) -> None:
        if not sys.stderr.isatty():
            return
        bar = "#" * (_WIDTH * done // self._total)
        percent = 100 * done // self._total
        self._text = f"[{bar:{_WIDTH}}] {percent}% {done}/{self._total}"
        print(f"\r{self._text}", end="", file=sys.stderr, flush=True)
