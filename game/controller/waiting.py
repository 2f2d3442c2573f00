"""A sign of life from slow work, when the game is not using the full screen."""

import sys
from contextlib import AbstractContextManager

from game.controller.interrupts import uninterrupted
from game.model.progress import call_when_slow


def report_if_slow() -> AbstractContextManager[None]:
    """Return a block in which slow work says so once at a terminal, and stops on a signal."""
    should_print = sys.stderr.isatty()

    def report() -> None:
        nonlocal should_print
        uninterrupted.raise_if_signalled()
        if should_print:
            should_print = False
            print("Working. Ctrl-C stops it.", file=sys.stderr, flush=True)

    return call_when_slow(report)
