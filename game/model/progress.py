"""Letting whoever waits for long work show that it goes on, and stop it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

NOTICEABLE_SECONDS = 0.2

_watcher: ContextVar[tuple[float, Callable[[], object]] | None] = ContextVar(
    "watcher", default=None
)


def checkpoint() -> None:
    """Long work calls this often, and only where an exception would leave nothing half done."""
    if (watcher := _watcher.get()) and time.monotonic() >= watcher[0]:
        watcher[1]()


@contextmanager
def call_when_slow(report: Callable[[], object]) -> Iterator[None]:
    """Once this block has run noticeably long, each checkpoint calls `report`, which may raise."""
    token = _watcher.set((time.monotonic() + NOTICEABLE_SECONDS, report))
    try:
        yield
    finally:
        _watcher.reset(token)
