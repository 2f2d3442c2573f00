"""A way for the user interface to stay alive during slow work, such as dealing a huge board.

The interface wraps the work in `call_when_slow(report)`, and the work calls `allow_cancel()` often.
Once the work has taken noticeably long, each such call runs `report`, which can show progress,
or raise an exception to cancel. No callback has to be passed down through the code in between.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

NOTICEABLE_SECONDS = 0.2


class _Watcher(NamedTuple):
    slow_from: float  # a reading of `time.monotonic`
    report: Callable[[], object]


_watcher: ContextVar[_Watcher | None] = ContextVar("watcher", default=None)


def allow_cancel() -> None:
    """Call the `report` of the innermost `call_when_slow` block, if that block has become slow.

    `report` may raise, so call this only where an exception would leave nothing half done.
    """
    watcher = _watcher.get()
    if watcher is not None and time.monotonic() >= watcher.slow_from:
        watcher.report()


@contextmanager
def call_when_slow(report: Callable[[], object]) -> Iterator[None]:
    """Make `allow_cancel` call `report`, once this block has run for NOTICEABLE_SECONDS."""
    token = _watcher.set(_Watcher(time.monotonic() + NOTICEABLE_SECONDS, report))
    try:
        yield
    finally:
        _watcher.reset(token)
