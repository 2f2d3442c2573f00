"""The `autoplay` command: let the solver play many games, and report how it did."""

import json
import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import closing
from functools import partial

from game.cli.arguments import (
    add_game_arguments,
    add_json_argument,
    asked_origin,
    positive_number,
)
from game.cli.progress_bar import ProgressBar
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

_DEFAULT_GAMES = 1000
# Games are played in batches, and the progress bar moves after each. A batch is measured in cells,
# so that it takes roughly as long at any size of board.
_CELLS_IN_A_BATCH = 4000


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--games",
        type=positive_number,
        metavar="N",
        help=f"how many (default {_DEFAULT_GAMES}); the seed goes up by 1 for each",
    )
    add(
        "--jobs",
        type=positive_number,
        metavar="N",
        help="how many at once (default: one per core)",
    )
    add_json_argument(parser)
    add_game_arguments(parser)


def run(options: Namespace) -> int:
    first = asked_origin(options)  # how the first game begins: its setup, and its seed or board
    games = options.games or _DEFAULT_GAMES
    if first.board:  # --board or --daily gave one board
        if options.games and options.games > 1:
            print("Every game on one board would go the same way: playing once.", file=sys.stderr)
        games = 1

    began = time.monotonic()
    totals = _play_in_batches(first, games, options.jobs or usable_cores())
    seconds = time.monotonic() - began

    if totals.unfair:  # games for which no guess-free board was found
        print(f"In {counted(totals.unfair, 'game')}: {UNFAIR_DEAL}", file=sys.stderr)
    if options.json:
        print(json.dumps(_report_data(totals, seconds, first)))
    else:
        _print_report(totals, seconds, first)
    return 0


def _play_in_batches(first: Origin, games: int, jobs: int) -> AutoplayTotals:
    """Play the games, from `first` on with consecutive seeds, in up to `jobs` processes."""
    batch_size = max(1, _CELLS_IN_A_BATCH // first.setup.grid.area)
    batch_count = (games + batch_size - 1) // batch_size  # rounded up
    starts = range(0, games, batch_size)
    # Each batch is a range of offsets from the first seed.
    batches = (range(start, min(start + batch_size, games)) for start in starts)

    totals = AutoplayTotals()
    results = map_in_workers(partial(play_games, first), batches, min(jobs, batch_count))
    with ProgressBar(games) as bar, closing(results):
        for result in results:
            totals = totals.plus(result)
            bar.show(totals.games)
    return totals


def _report_data(totals: AutoplayTotals, seconds: float, first: Origin) -> Data:
    """Return the report for --json. "interval" is the 95% confidence interval of the win rate."""
    data = {
        "games": totals.games,
        "wins": totals.wins,
        "guesses": totals.guesses,
        "mean_score": totals.score / totals.games,
        "seconds": round(seconds, 3),
        "interval": None if first.board else [round(end, 6) for end in totals.interval()],
    }
    if _counts_misses(first):
        data["misses"] = totals.misses
    return data


def _print_report(totals: AutoplayTotals, seconds: float, first: Origin) -> None:
    figures = [f"Guesses: {totals.guesses}."]
    if _counts_misses(first):
        figures.append(f"Misses: {totals.misses}.")
    if first.board:
        print(f"Played this board once, and {_outcome_text(totals)}.")
        figures.append(f"Score: {totals.score}.")
    else:
        print(_win_rate(totals))
        figures.append(f"Mean score: {totals.score / totals.games:.1f}.")
    print(*figures, f"Time: {seconds:.1f} s.")


def _counts_misses(origin: Origin) -> bool:
    """Return whether the rules charge for a miss: a safe dig that finds no treasure."""
    return origin.setup.rules.miss_points > 0


def _win_rate(totals: AutoplayTotals) -> str:
    low, high = totals.interval()
    return (
        f"Won {totals.wins} of {counted(totals.games, 'game')}: "
        f"{totals.wins / totals.games:.2%} (95% interval {low:.2%} to {high:.2%})."
    )


def _outcome_text(one_game: AutoplayTotals) -> str:
    if not one_game.guesses:
        return "won with no guess" if one_game.wins else "lost at the first dig"
    ending = "won by luck" if one_game.wins else "lost on a guess"
    return f"{ending}: 'trapsweeper check' shows where logic ends"
