"""A way for the user interface to stay alive during slow work, such as dealing a huge board.

The interface wraps the work in `call_when_slow(report)`, and the work calls `allow_cancel()` often.
Once the work has taken noticeably long, each such call runs `report`, which can show progress,
or raise an exception to cancel. No callback has to be passed down through the code in between.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

NOTICEABLE_SECONDS = 0.2

# The reading of `time.monotonic` from which the work is slow, and what to call then.
_watcher: ContextVar[tuple[float, Callable[[], object]] | None] = ContextVar(
    "watcher", default=None
)


def allow_cancel() -> None:
    """Call this only where an exception would leave nothing half done."""
    watcher = _watcher.get()
    if watcher is not None:
        slow_from, report = watcher
        if time.monotonic() >= slow_from:
            report()


@contextmanager
def call_when_slow(report: Callable[[], object]) -> Iterator[None]:
    token = _watcher.set((time.monotonic() + NOTICEABLE_SECONDS, report))
    try:
        yield
    finally:
        _watcher.reset(token)
