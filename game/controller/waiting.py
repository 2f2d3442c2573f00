"""Tells the user that slow work is going on, where there is no full screen to show it."""

import sys
from contextlib import AbstractContextManager

from game.controller.interrupts import uninterrupted
from game.model.progress import call_when_slow


def report_if_slow() -> AbstractContextManager[None]:
    """Return a context manager in which slow work can be stopped by a signal.

    If stderr is a terminal, slow work also prints one line there.
    """
    should_print = sys.stderr.isatty()

    def report() -> None:
        nonlocal should_print
        uninterrupted.let_signal_in()
        if should_print:
            should_print = False
            print("Working. Ctrl-C stops it.", file=sys.stderr, flush=True)

    return call_when_slow(report)
