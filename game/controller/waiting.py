"""Saying that slow work goes on, where there is no full screen."""

import sys
from contextlib import AbstractContextManager

from game.controller.interrupts import uninterrupted
from game.model.progress import if_slow


def patiently() -> AbstractContextManager[None]:
    told = False

    def report() -> None:
        nonlocal told
        uninterrupted.let_signal_in()
        if not told and sys.stderr.isatty():
            told = True
            print("Working. Ctrl-C stops it.", file=sys.stderr, flush=True)

    return if_slow(report)
