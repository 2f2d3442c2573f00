"""Stopping on a signal, but never in the middle of a move or a save."""

import signal

_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


class Stopped(BaseException):
    def __init__(self, signal_number: int) -> None:
        super().__init__()
        self.exit_status = 128 + signal_number


class _Gate:
    """While a block holds it, a signal waits. A second signal never cuts the last save short."""

    def __init__(self) -> None:
        self.holds = 0
        self.waiting = 0
        self.stopping = 0

    def __enter__(self) -> None:
        self.holds += 1

    def __exit__(self, *_: object) -> None:
        self.holds -= 1
        if self.waiting:
            self.receive(self.waiting)

    def let_signal_in(self) -> None:
        """For slow work that can safely stop here, even on the way out."""
        if number := self.waiting or self.stopping:
            self.stopping = number
            raise Stopped(number)

    def receive(self, number: int, *_: object) -> None:
        self.waiting = number if self.holds else 0
        if not self.holds and not self.stopping:
            self.stopping = number
            raise Stopped(number)


uninterrupted = _Gate()


class StopOnSignals:
    """Inside this block, Ctrl-C, SIGTERM and a closed terminal raise Stopped."""

    def __enter__(self) -> None:
        numbers = (getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name))
        self._earlier = {
            number: signal.signal(number, uninterrupted.receive)
            for number in numbers
            if signal.getsignal(number) != signal.SIG_IGN
        }

    def __exit__(self, *_: object) -> None:
        for number, handler in self._earlier.items():
            signal.signal(number, handler)
        uninterrupted.stopping = uninterrupted.waiting = 0
