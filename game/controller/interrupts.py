"""Stops the program on a signal, but never in the middle of a move or a save.

The program runs inside `with StopOnSignals():`, where a signal raises `Stopped`. Work that must not
be cut short goes inside `with uninterrupted:`, which delays `Stopped` until the work is done.
"""

import signal
import sys
from contextlib import AbstractContextManager

from game.model.progress import call_when_slow

# Each system has only some of these.
_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


class Stopped(BaseException):
    def __init__(self, signal_number: int) -> None:
        super().__init__()
        self.exit_status = 128 + signal_number  # the shells' convention


class _SignalGate:
    """Only the first signal raises, so that a second cannot cut short the save on the way out."""

    def __init__(self) -> None:
        self._open_blocks = 0
        self._delayed_signal: int | None = None
        self._raised_signal: int | None = None

    def __enter__(self) -> None:
        self._open_blocks += 1

    def __exit__(self, *_: object) -> None:
        self._open_blocks -= 1
        if self._delayed_signal:
            self.handle_signal(self._delayed_signal)

    def handle_signal(self, signal_number: int, *_: object) -> None:
        if self._open_blocks:
            self._delayed_signal = signal_number
            return
        self._delayed_signal = None
        if not self._raised_signal:
            self._raised_signal = signal_number
            raise Stopped(signal_number)

    def raise_if_signalled(self) -> None:
        """For slow work, where it can stop safely: raise even in a block, and even again."""
        signal_number = self._delayed_signal or self._raised_signal
        if signal_number:
            self._raised_signal = signal_number
            raise Stopped(signal_number)

    def forget_signals(self) -> None:
        self._delayed_signal = None
        self._raised_signal = None


uninterrupted = _SignalGate()  # there is only one, since signals belong to the whole process


class StopOnSignals:
    def __enter__(self) -> None:
        signals = [getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name)]
        self._earlier_handlers = {
            signal_number: signal.signal(signal_number, uninterrupted.handle_signal)
            for signal_number in signals
            # A signal that is being ignored, as SIGHUP is under nohup, stays ignored.
            if signal.getsignal(signal_number) != signal.SIG_IGN
        }

    def __exit__(self, *_: object) -> None:
        for signal_number, handler in self._earlier_handlers.items():
            signal.signal(signal_number, handler)
        uninterrupted.forget_signals()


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
