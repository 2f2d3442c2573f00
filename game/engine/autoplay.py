"""Letting the solver play whole games."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from math import sqrt
from typing import NamedTuple

from game.engine.origin import Origin
from game.engine.session import Session
from game.model.move import Action, Move
from game.model.position import FaceKind, Position, Status
from game.solver.counting.loads import TRAP_LOAD, TREASURE_LOAD
from game.solver.guess import best_guess
from game.solver.hint import opening_cell
from game.solver.odds import find_odds
from game.solver.one_clue import HuntOneClueSolver, OneClueSolver, proved_by_number

# A batch is about this many cells, so that progress shows at any size.
_BATCH_CELLS = 4000
_BATCHES_AHEAD = 64

_SMALL_BOARD = 2000


class AutoplayTotals(NamedTuple):
    games: int = 0
    wins: int = 0
    guesses: int = 0
    score: int = 0
    unfair: int = 0  # games that were to be fair, and were dealt safe instead
    misses: int = 0

    def plus(self, other: AutoplayTotals) -> AutoplayTotals:
        return AutoplayTotals(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval of the win rate, which holds up at 0% and 100% too."""
        z, rate = 1.959964, self.wins / self.games
        spread = z * z / self.games
        middle = rate + spread / 2
        half = sqrt(spread * rate * (1 - rate) + spread * spread / 4)
        return max(0.0, (middle - half) / (1 + spread)), min(1.0, (middle + half) / (1 + spread))


def play_game(origin: Origin) -> AutoplayTotals:
    """Play as the hints would, without the words: what is provably safe, else the best guess.

    All the safe cells are dug at once. The order cannot change where a guess is needed.
    """
    session = Session(origin)
    position = session.position
    guesses = 0
    if not position.is_over and (opening := opening_cell(position, origin.deal)):
        session.play(Move(Action.DIG, opening))
    while not position.is_over:
        safe, traps = _plainly_settled(position)
        if not safe:
            odds = find_odds(position)
            safe, traps = odds.treasures() or odds.safe(), odds.traps()
            if not safe:
                safe = [best_guess(position, odds)]
                traps = [index for index in traps if index not in safe]  # if all are traps
                guesses += bool(position.opened)
            elif position.rules.miss_points and not odds.treasures():
                safe = [min(odds.richest(safe))]
        changed = _mark_and_dig(session, traps, safe)
        if position.grid.area > _SMALL_BOARD and not position.rules.miss_points:
            _follow_up(session, changed)
    won = position.status is Status.WON
    return AutoplayTotals(
        1, won, guesses, position.score, session.origin.fell_back, len(position.misses)
    )


def _plainly_settled(position: Position) -> tuple[list[int], list[int]]:
    """The cells to dig and the cells to mark, by one clue at a time."""
    if position.rules.counts_treasure:
        sure = HuntOneClueSolver(position).sure
        return sure[TREASURE_LOAD], sure[TRAP_LOAD]
    reading = OneClueSolver(position)
    return reading.safe, reading.traps


def _mark_and_dig(session: Session, traps: Sequence[int], safe: Sequence[int]) -> list[int]:
    """Returns the cells changed."""
    position = session.position
    changed = [index for index in traps if index not in position.marks]
    for index in changed:
        session.play(Move(Action.MARK, position.grid.cell(index)))
    for index in safe:
        if position.face(index).kind is FaceKind.COVERED and not position.is_over:
            changed += session.play(Move(Action.DIG, position.grid.cell(index))).dug
    return changed


def _follow_up(session: Session, changed: list[int]) -> None:
    """Go on from the numbers beside what has changed, since reading a large board whole for
    each step would cost the cube of its side."""
    position = session.position
    steps = (0, *position.grid.offsets)
    while changed and not position.is_over:
        numbers = sorted({index + step for index in changed for step in steps})
        changed = []
        for number in numbers:
            safe, traps = proved_by_number(position, number, position.marks)
            if safe or traps:
                changed += _mark_and_dig(session, traps, safe)


def play_games(first: Origin, games: int, jobs: int) -> Iterator[AutoplayTotals]:
    """Play games with consecutive seeds, and give the running totals."""
    size = max(1, _BATCH_CELLS // first.setup.grid.area)
    batches = (range(start, min(start + size, games)) for start in range(0, games, size))
    totals = AutoplayTotals()
    for results in _play_batches(first, batches, min(jobs, -(-games // size))):
        totals = totals.plus(results)
        yield totals


def _play_batches(first: Origin, batches: Iterator[range], jobs: int) -> Iterator[AutoplayTotals]:
    if jobs == 1:
        yield from (_play_batch(first, batch) for batch in batches)
        return
    pool = ProcessPoolExecutor(jobs, initializer=_serve_parent)
    try:
        waiting = []
        for batch in batches:
            with _ctrl_c_held_back():
                waiting.append(pool.submit(_play_batch, first, batch))
            if len(waiting) > jobs + _BATCHES_AHEAD:
                yield waiting.pop(0).result()
        for future in waiting:
            yield future.result()
    finally:
        for worker in multiprocessing.active_children():
            worker.terminate()  # or one long game would hold up Ctrl-C
        pool.shutdown(cancel_futures=True)


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Python swallows a Ctrl-C that arrives while it forks a worker."""
    if sys.platform == "win32":
        yield
        return
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


def _play_batch(first: Origin, numbers: range) -> AutoplayTotals:
    totals = AutoplayTotals()
    for number in numbers:
        totals = totals.plus(play_game(first.later(number)))
    return totals
