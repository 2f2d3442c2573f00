"""Stopping on a signal, but never in the middle of a move or a save."""

from __future__ import annotations

from game.signals import signal

_STOP_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]


class Stopped(BaseException):
    def __init__(self, signal_number: int) -> None:
        super().__init__()
        self.exit_status = 128 + signal_number


class Interrupts:
    """Raises Stopped once. Inside ``with interrupts:`` it waits until the block ends."""

    def __init__(self) -> None:
        self._held = False
        self._pending = 0
        self._stopping = False
        self._earlier = {
            number: signal.signal(number, self._receive)
            for number in _STOP_SIGNALS
            if signal.getsignal(number) != signal.SIG_IGN
        }

    def __enter__(self) -> None:
        self._held = True

    def __exit__(self, *_: object) -> None:
        self._held = False
        if self._pending:
            self._receive(self._pending)

    def restore(self) -> None:
        for number, handler in self._earlier.items():
            signal.signal(number, handler)

    def _receive(self, number: int, *_: object) -> None:
        if self._held:
            self._pending = number
        elif not self._stopping:
            self._stopping = True
            raise Stopped(number)
