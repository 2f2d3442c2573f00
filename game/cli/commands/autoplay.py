"""The `autoplay` command."""

import json
import os
import sys
import time
from argparse import ArgumentParser, Namespace
from concurrent.futures import BrokenExecutor

from game.cli.arguments import (
    add_game_arguments,
    add_json_argument,
    asked_origin,
    positive_number,
)
from game.engine.autoplay import Results, play_games
from game.engine.narrate import UNFAIR_DEAL
from game.model.setup import Rules
from game.model.words import counted

USAGE = "[--games N] [--jobs N] [--json] [options]"
EXAMPLES = """\
examples:
  trapsweeper autoplay --games 100
  trapsweeper autoplay --preset expert --treasures 0 --deal safe --seed 1"""

_BAR_WIDTH = 20
_MOST_JOBS = 61  # all that Windows can wait on


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--games",
        type=positive_number,
        metavar="N",
        default=1000,
        help="how many (default %(default)s); game i uses seed + i",
    )
    add("--jobs", type=positive_number, metavar="N", help="how many at once (default: one a core)")
    add_json_argument(parser)
    add_game_arguments(parser)


def run(options: Namespace) -> int:
    first = asked_origin(options)
    began = time.monotonic()
    results = Results()
    bar = ""
    try:
        if sys.stderr.isatty():
            print(bar := _bar(0, options.games), end="", file=sys.stderr, flush=True)
        for results in play_games(first, options.games, min(options.jobs or _cores(), _MOST_JOBS)):
            if sys.stderr.isatty():
                bar = _bar(results.games, options.games)
                print(f"\r{bar}", end="", file=sys.stderr, flush=True)
    except BrokenExecutor:
        raise OSError("a worker process was killed: try fewer --jobs") from None
    finally:
        if bar:
            print(f"\r{' ' * len(bar)}\r", end="", file=sys.stderr, flush=True)
    if results.unfair:
        print(f"In {counted(results.unfair, 'game')}: {UNFAIR_DEAL}", file=sys.stderr)
    _report(results, time.monotonic() - began, first.setup.rules, as_json=options.json)
    return 0


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def _bar(done: int, games: int) -> str:
    filled = _BAR_WIDTH * done // games
    return f"[{'#' * filled:{_BAR_WIDTH}}] {100 * done // games}% {done}/{games}"


def _report(results: Results, seconds: float, rules: Rules, *, as_json: bool) -> None:
    mean_score = results.score / results.games
    low, high = results.interval()
    if as_json:
        data = {
            "games": results.games,
            "wins": results.wins,
            "guesses": results.guesses,
            "mean_score": mean_score,
            "seconds": round(seconds, 3),
            "interval": [round(low, 6), round(high, 6)],
        }
        data |= {"misses": results.misses} if rules.miss_points else {}
        print(json.dumps(data))
        return
    print(
        f"Won {results.wins} of {counted(results.games, 'game')}: "
        f"{results.wins / results.games:.2%} (95% interval {low:.2%} to {high:.2%})."
    )
    misses = f" Misses: {results.misses}." if rules.miss_points else ""
    print(
        f"Guesses: {results.guesses}.{misses} Mean score: {mean_score:.1f}. Time: {seconds:.1f} s."
    )
