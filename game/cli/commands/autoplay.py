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
from game.cli.progress_bar import ProgressBar
from game.engine.autoplay import AutoplayTotals, play_games
from game.engine.narrate import UNFAIR_DEAL
from game.engine.origin import Origin
from game.formats.json_data import Data
from game.model.words import counted

USAGE = "[--games N] [--jobs N] [--json] [options]"
EXAMPLES = """\
examples:
  trapsweeper autoplay --games 100
  trapsweeper autoplay --preset expert --treasures 0 --deal safe --seed 1"""

_USUAL_GAMES = 1000
_MOST_JOBS = 61  # all that Windows can wait on


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--games",
        type=positive_number,
        metavar="N",
        help=f"how many (default {_USUAL_GAMES}); game i uses seed + i",
    )
    add("--jobs", type=positive_number, metavar="N", help="how many at once (default: one a core)")
    add_json_argument(parser)
    add_game_arguments(parser)


def run(options: Namespace) -> int:
    first = asked_origin(options)
    games = options.games or _USUAL_GAMES
    if first.board:
        if options.games and options.games > 1:
            print("Every game on one board would go the same way: playing once.", file=sys.stderr)
        games = 1
    began = time.monotonic()
    results = AutoplayTotals()
    try:
        with ProgressBar(games) as bar:
            for results in play_games(first, games, min(options.jobs or _cores(), _MOST_JOBS)):
                bar.show(results.games)
    except BrokenExecutor:
        raise OSError("a worker process was killed: try fewer --jobs") from None
    seconds = time.monotonic() - began
    if results.unfair:
        print(f"In {counted(results.unfair, 'game')}: {UNFAIR_DEAL}", file=sys.stderr)
    if options.json:
        print(json.dumps(_data(results, seconds, first)))
    else:
        print(_one_game(results) if first.board else _win_rate(results))
        misses = f" Misses: {results.misses}." if first.setup.rules.miss_points else ""
        mean = f"Mean score: {results.score / games:.1f}"
        score = f"Score: {results.score}" if first.board else mean
        print(f"Guesses: {results.guesses}.{misses} {score}. Time: {seconds:.1f} s.")
    return 0


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def _data(results: AutoplayTotals, seconds: float, first: Origin) -> Data:
    data = {
        "games": results.games,
        "wins": results.wins,
        "guesses": results.guesses,
        "mean_score": results.score / results.games,
        "seconds": round(seconds, 3),
        "interval": None if first.board else [round(end, 6) for end in results.interval()],
    }
    return data | ({"misses": results.misses} if first.setup.rules.miss_points else {})


def _win_rate(results: AutoplayTotals) -> str:
    low, high = results.interval()
    return (
        f"Won {results.wins} of {counted(results.games, 'game')}: "
        f"{results.wins / results.games:.2%} (95% interval {low:.2%} to {high:.2%})."
    )


def _one_game(results: AutoplayTotals) -> str:
    if not results.guesses:
        ending = "won with no guess" if results.wins else "lost at the first dig"
        return f"Played this board once, and {ending}."
    ending = "won by luck" if results.wins else "lost on a guess"
    return f"Played this board once, and {ending}: 'trapsweeper check' shows where logic ends."
