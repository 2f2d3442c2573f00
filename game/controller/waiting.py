"""Tells the user that slow work is going on, when the game is not using the full screen."""

import sys
from contextlib import AbstractContextManager

from game.controller.interrupts import uninterrupted
from game.model.progress import call_when_slow


def report_if_slow() -> AbstractContextManager[None]:
    """Return a context manager in which slow work can be stopped by a signal.

    Once the work has taken noticeably long, it checks for a signal at each point where it can stop
    safely. If stderr is a terminal, the first check also prints one line there.
    """
    should_print = sys.stderr.isatty()

    def report() -> None:
        nonlocal should_print
        uninterrupted.raise_if_signalled()  # raises `Stopped` if a signal such as Ctrl-C has come
        if should_print:
            should_print = False
            print("Working. Ctrl-C stops it.", file=sys.stderr, flush=True)

    return call_when_slow(report)
