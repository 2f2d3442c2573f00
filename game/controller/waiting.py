"""Saying that slow work goes on, where there is no full screen."""

import sys
from contextlib import AbstractContextManager

from game.controller.interrupts import uninterrupted
from game.model.progress import call_when_slow


def report_if_slow() -> AbstractContextManager[None]:
    to_tell = sys.stderr.isatty()

    def report() -> None:
        nonlocal to_tell
        uninterrupted.let_signal_in()
        if to_tell:
            to_tell = False
            print("Working. Ctrl-C stops it.", file=sys.stderr, flush=True)

    return call_when_slow(report)
