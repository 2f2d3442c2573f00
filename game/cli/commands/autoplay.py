"""The `autoplay` command: let the solver play many games, and report how it did."""

import json
import time
from argparse import ArgumentParser, Namespace
from contextlib import closing
from functools import partial

from game.cli.arguments import (
    add_game_arguments,
    add_json_argument,
    asked_origin,
    positive_number,
    warn,
)
from game.cli.output import ProgressBar
from game.cli.workers import map_in_workers, usable_cores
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
    totals = _play_in_batches(first, games, options.jobs or usable_cores())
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
    jobs = min(jobs, (games + size - 1) // size)

    totals = AutoplayTotals()
    results = map_in_workers(partial(play_games, first), batches, jobs)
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
