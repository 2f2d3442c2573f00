"""The `autoplay` command: let the solver play many games, in several processes."""

import json
import multiprocessing
import os
import signal
import sys
import threading
import time
from argparse import ArgumentParser, Namespace
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import closing, contextmanager

from game.cli.arguments import (
    add_game_arguments,
    add_json_argument,
    asked_origin,
    positive_number,
    warn,
)
from game.cli.batch import ProgressBar
from game.controller.interrupts import StopOnSignals, uninterrupted
from game.engine.autoplay import AutoplayTotals, play_games
from game.engine.event import UNFAIR_DEAL
from game.engine.origin import Origin
from game.formats.json_data import Data
from game.model.words import counted

USAGE = "[--games N] [--jobs N] [--json] [options]"
EXAMPLES = """\
examples:
  trapsweeper autoplay --games 100
  trapsweeper autoplay --preset expert --treasures 0 --deal safe --seed 1"""

# The progress bar moves after each batch, which takes roughly as long at any size of board.
_CELLS_IN_A_BATCH = 4000
_MOST_JOBS = 61  # the most workers that ProcessPoolExecutor allows on Windows
_TASKS_AHEAD = 64  # how many tasks may wait for a worker; queueing them all could fill the memory


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--games", type=positive_number, metavar="N", help="how many seeds (default: 1000)")
    add("--jobs", type=positive_number, metavar="N", help="how many at once (default: one a core)")
    add_json_argument(parser)
    add_game_arguments(parser)


def run(options: Namespace) -> int:
    first = asked_origin(options)
    if first.board and (options.games or 1) > 1:
        warn("Every game on one board would go the same way: playing once.")
    games = 1 if first.board else options.games or 1000

    began = time.monotonic()
    totals = _play_in_batches(first, games, options.jobs or _usable_cores())
    seconds = time.monotonic() - began

    if totals.unfair:
        warn(f"In {counted(totals.unfair, 'game')}: {UNFAIR_DEAL}")
    if options.json:
        print(json.dumps(_report_data(totals, seconds, first)))
    else:
        _print_report(totals, seconds, first)
    return 0


def _play_in_batches(first: Origin, games: int, jobs: int) -> AutoplayTotals:
    size = max(1, _CELLS_IN_A_BATCH // first.setup.grid.area)
    # Each batch is a range of offsets from the first seed.
    batches = (range(start, min(start + size, games)) for start in range(0, games, size))
    jobs = min(jobs, (games + size - 1) // size, _MOST_JOBS)

    totals = AutoplayTotals()
    results = _play_in_workers(first, batches, jobs)
    with ProgressBar(games) as bar, closing(results):
        for result in results:
            totals = totals.plus(result)
            bar.show(totals.games)
    return totals


def _report_data(totals: AutoplayTotals, seconds: float, first: Origin) -> Data:
    data = {
        "games": totals.games,
        "wins": totals.wins,
        "guesses": totals.guesses,
        "mean_score": totals.score / totals.games,
        "seconds": round(seconds, 3),
        "interval": None if first.board else [round(end, 6) for end in totals.interval()],
    }
    if first.setup.rules.miss_points:
        data["misses"] = totals.misses
    return data


def _print_report(totals: AutoplayTotals, seconds: float, first: Origin) -> None:
    figures = [f"Guesses: {totals.guesses}."]
    if first.setup.rules.miss_points:
        figures.append(f"Misses: {totals.misses}.")
    if first.board:
        print(f"Played this board once, and {_outcome(totals)}.")
        figures.append(f"Score: {totals.score}.")
    else:
        low, high = totals.interval()
        rate = f"{totals.wins / totals.games:.2%} (95% interval {low:.2%} to {high:.2%})"
        print(f"Won {totals.wins} of {counted(totals.games, 'game')}: {rate}.")
        figures.append(f"Mean score: {totals.score / totals.games:.1f}.")
    print(*figures, f"Time: {seconds:.1f} s.")


def _outcome(one_game: AutoplayTotals) -> str:
    if not one_game.guesses:
        return "won with no guess" if one_game.wins else "lost at the first dig"
    ending = "won by luck" if one_game.wins else "lost on a guess"
    return f"{ending}: 'trapsweeper check' shows where logic ends"


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _play_in_workers(
    first: Origin, batches: Iterable[range], jobs: int
) -> Generator[AutoplayTotals, None, None]:
    """Yield each batch's totals. Closing the generator ends the workers.

    A task must be small when pickled, because Python 3.10 hangs if the workers are killed while the
    pipe to them is full.
    """
    if jobs == 1:
        yield from (play_games(first, batch) for batch in batches)
        return
    with _worker_pool(jobs) as pool:
        pending: deque[Future[AutoplayTotals]] = deque()
        for batch in batches:
            with _signals_deferred():
                pending.append(pool.submit(play_games, first, batch))
            if len(pending) > jobs + _TASKS_AHEAD:
                yield pending.popleft().result()
        for future in pending:
            yield future.result()


@contextmanager
def _worker_pool(jobs: int) -> Iterator[ProcessPoolExecutor]:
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
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is left to the parent
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a forked worker has its parent's handler
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(1)
