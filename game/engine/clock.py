"""The stopwatch that times a game or a drill."""

import time

_SECONDS_TO_WAIT_WHEN_STOPPED = 60.0
_MARGIN_SECONDS = 0.002  # so that a wait ends just after the second changes, never just before


class Clock:
    """A stopwatch. It begins stopped, at 0."""

    def __init__(self) -> None:
        self._earlier_seconds = 0.0  # the reading when it was last started, stopped or set
        self._started_at: float | None = None  # None while it is stopped

    @property
    def running(self) -> bool:
        return self._started_at is not None

    @property
    def seconds(self) -> float:
        if self._started_at is None:
            return self._earlier_seconds
        return self._earlier_seconds + time.monotonic() - self._started_at

    def until_next_second(self) -> float:
        """Return how long a display may wait before the reading reaches its next whole second.

        A stopped clock's reading never changes, so the wait is then a minute.
        """
        if not self.running:
            return _SECONDS_TO_WAIT_WHEN_STOPPED
        return 1 - (self.seconds % 1) + _MARGIN_SECONDS

    def start(self) -> None:
        """Go on from the present reading. This does nothing to a clock that is running."""
        if not self.running:
            self._started_at = time.monotonic()

    def stop(self) -> None:
        """Hold the present reading."""
        self._earlier_seconds = self.seconds
        self._started_at = None

    def set(self, seconds: float) -> None:
        """Change the reading, without starting or stopping the clock."""
        self._earlier_seconds = seconds
        if self._started_at is not None:
            self._started_at = time.monotonic()
