"""Sharing work among several processes, and leaving none of them behind."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from game.controller.interrupts import StopOnSignals, uninterrupted

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

_MOST_JOBS = 61  # the most workers that ProcessPoolExecutor allows on Windows
_TASKS_AHEAD = 64  # how many tasks may wait for a worker; queueing them all could fill the memory


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def map_in_workers(
    work: Callable[[_Task], _Result], tasks: Iterable[_Task], jobs: int
) -> Generator[_Result, None, None]:
    """Yield `work(task)` for each task in order, with up to `jobs` running at once.

    Closing the generator ends the workers. `work` and each task must be small when pickled,
    because Python 3.10 hangs if the workers are killed while the pipe to them is full.
    """
    if jobs == 1:
        yield from map(work, tasks)
        return
    jobs = min(jobs, _MOST_JOBS)
    with _worker_pool(jobs) as pool:
        pending: deque[Future[_Result]] = deque()
        for task in tasks:
            with _signals_deferred():
                pending.append(pool.submit(work, task))
            if len(pending) > jobs + _TASKS_AHEAD:
                yield pending.popleft().result()
        for future in pending:
            yield future.result()


@contextmanager
def _worker_pool(jobs: int) -> Iterator[ProcessPoolExecutor]:
    """Give a pool that is shut down however the block ends, on SIGTERM too."""
    with StopOnSignals():  # turns SIGTERM into an exception, so that the `finally` runs
        pool = ProcessPoolExecutor(jobs, initializer=_prepare_worker)
        try:
            yield pool
        except BrokenExecutor:
            raise OSError("a worker process was killed: try fewer --jobs") from None
        finally:
            for worker in multiprocessing.active_children():
                worker.kill()  # otherwise `shutdown` would wait for its task, even after Ctrl-C
            pool.shutdown(cancel_futures=True)


@contextmanager
def _signals_deferred() -> Iterator[None]:
    """Put off signals while a worker may be starting, since a fork can make Python lose a signal.

    `uninterrupted` holds back this process's response to a signal until the block ends. SIGINT is
    also blocked in the signal mask, which a worker inherits, so that Ctrl-C cannot make a starting
    worker print a traceback.
    """
    with uninterrupted:
        if sys.platform == "win32":
            yield
            return
        earlier_mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, earlier_mask)


def _prepare_worker() -> None:
    """Make a new worker leave Ctrl-C to its parent, and end if its parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a forked worker has its parent's handler
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(1)
