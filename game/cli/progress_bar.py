"""A progress bar on stderr, if that is a terminal."""

from __future__ import annotations

import sys

_WIDTH = 20


class ProgressBar:
    def __init__(self, total: int) -> None:
        self._total = total
        self._text = ""

    def __enter__(self) -> ProgressBar:
        self.show(0)
        return self

    def __exit__(self, *_: object) -> None:
        if self._text:
            print(f"\r{' ' * len(self._text)}\r", end="", file=sys.stderr, flush=True)

    def show(self, done: int) -> None:
        if sys.stderr.isatty():
            bar = "#" * (_WIDTH * done // self._total)
            self._text = f"[{bar:{_WIDTH}}] {100 * done // self._total}% {done}/{self._total}"
            print(f"\r{self._text}", end="", file=sys.stderr, flush=True)
