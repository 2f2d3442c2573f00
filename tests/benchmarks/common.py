"""Timing, tables and sample games that the benchmarks share."""

import platform
import statistics
import time
from itertools import count
from pathlib import Path

from game.engine.origin import fresh_origin
from game.engine.session import Session
from game.model.move import Action, Move
from game.solver.hint import find_hint
from game.solver.odds import find_odds


def timed(work, *arguments):
    """Call `work`, and return its result and the milliseconds that it took."""
    began = time.perf_counter()
    result = work(*arguments)
    return result, 1000 * (time.perf_counter() - began)


def median_and_p99(values):
    return statistics.median(values), sorted(values)[int(0.99 * len(values))]


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()


def print_machine():
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    models = [line.partition(": ")[2] for line in lines if line.startswith("model name")]
    print(f"{len(models)} x {models[0] if models else '?'}, Python {platform.python_version()}\n")


def played(setup):
    """Play game after game by the hints, and yield the session before each dig but the first."""
    for seed in count():
        session = Session(fresh_origin(setup, seed))
        session.play(session.hint().move)
        while not session.position.is_over:
            yield session
            session.play(Move(Action.DIG, session.hint().cell))


def hint_times(setup):
    """Yield, without end, the milliseconds that each hint takes, its odds included."""

    def hint(session):
        find_hint(
            session.position, find_odds(session.position), session.origin.deal, session.cursor
        )

    return (timed(hint, session)[1] for session in played(setup))
