"""A stopwatch for one game."""

import time


class Clock:
    def __init__(self) -> None:
        self._banked = 0.0
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def seconds(self) -> float:
        return (
            self._banked if self._since is None else self._banked + time.monotonic() - self._since
        )

    def until_next_second(self) -> float:
        """How long what the clock shows will stay the same; a minute if it is stopped."""
        return 1.002 - self.seconds % 1 if self.running else 60

    def run(self, running: bool) -> None:
        if running != self.running:
            self._banked = self.seconds
            self._since = time.monotonic() if running else None

    def set(self, seconds: float) -> None:
        self._banked = seconds
        if self.running:
            self._since = time.monotonic()
