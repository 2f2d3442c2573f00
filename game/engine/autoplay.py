"""Letting the solver play whole games, and adding up how it did."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import sqrt
from typing import NamedTuple

from game.engine.origin import Origin
from game.engine.session import Session
from game.model.move import Action, Move
from game.model.position import FaceKind, Position, Status
from game.solver.counting.fronts import TRAP_LOAD, TREASURE_LOAD
from game.solver.guess import best_guess
from game.solver.hint import opening_cell
from game.solver.odds import find_odds
from game.solver.one_clue import HuntOneClueSolver, OneClueSolver, proved_by_number

_SMALL_BOARD = 2000  # cells; a larger board is too slow to read in full for every turn
_Z_95 = 1.959964  # 95% of a normal distribution lies within this many standard deviations


class AutoplayTotals(NamedTuple):
    games: int = 0
    wins: int = 0
    guesses: int = 0
    score: int = 0
    unfair: int = 0  # games that may need a guess, because the search for a fair board failed
    misses: int = 0

    def plus(self, other: AutoplayTotals) -> AutoplayTotals:
        return AutoplayTotals(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    def interval(self) -> tuple[float, float]:
        """Return the win rate's 95% confidence interval. Wilson's formula suits 0% and 100% too."""
        rate = self.wins / self.games
        weight = _Z_95**2 / self.games
        middle = (rate + weight / 2) / (1 + weight)
        half_width = sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
        return max(0.0, middle - half_width), min(1.0, middle + half_width)


class _Turn(NamedTuple):
    marks: Sequence[int]
    digs: Sequence[int]
    is_guess: bool = False


def play_games(first: Origin, offsets: Iterable[int]) -> AutoplayTotals:
    totals = AutoplayTotals()
    for offset in offsets:
        totals = totals.plus(play_game(first.later(offset)))
    return totals


def play_game(origin: Origin) -> AutoplayTotals:
    """Play one game as the hints would: dig what is provably safe, or else the best guess.

    Outside a hunt, a turn digs every cell that is proved safe, since the order of safe digs makes
    no difference to whether a guess is needed later.
    """
    session = Session(origin)
    position = session.position
    if not position.is_over:
        first_dig = opening_cell(position, origin.deal)  # None unless the deal makes that dig safe
        if first_dig:
            session.play(Move(Action.DIG, first_dig))

    guesses = 0
    while not position.is_over:
        turn = _turn_by_one_clue(position)
        if not turn.digs:
            turn = _turn_by_odds(position)
        if turn.is_guess and position.opened:  # a first dig is no guess
            guesses += 1
        changed = _play_turn(session, turn)
        # `_follow_up` digs every safe cell that it finds, so it is no use where misses cost points.
        if position.grid.area > _SMALL_BOARD and not position.rules.miss_points:
            _follow_up(session, changed)

    return AutoplayTotals(
        games=1,
        wins=1 if position.status is Status.WON else 0,
        guesses=guesses,
        score=position.score,
        unfair=1 if session.origin.fell_back else 0,
        misses=len(position.misses),
    )


def _turn_by_one_clue(position: Position) -> _Turn:
    """Return what one clue at a time proves. This is much quicker than finding the odds."""
    if position.rules.counts_treasure:
        proved = HuntOneClueSolver(position).sure
        return _Turn(marks=proved[TRAP_LOAD], digs=proved[TREASURE_LOAD])
    solver = OneClueSolver(position)
    return _Turn(marks=solver.traps, digs=solver.safe)


def _turn_by_odds(position: Position) -> _Turn:
    odds = find_odds(position)
    traps = odds.traps()
    treasures = odds.treasures()
    if treasures:
        return _Turn(marks=traps, digs=treasures)
    safe = odds.safe()
    if not safe:
        guess = best_guess(position, odds)
        # On a board of nothing but traps, the guess is a proved trap. A mark would block its dig.
        other_traps = [index for index in traps if index != guess]
        return _Turn(marks=other_traps, digs=[guess], is_guess=True)
    if position.rules.miss_points:
        # Each dig may be a miss, so dig just one cell, with the best chance of a treasure.
        likeliest = odds.richest(safe)
        return _Turn(marks=traps, digs=[min(likeliest)])
    return _Turn(marks=traps, digs=safe)


def _play_turn(session: Session, turn: _Turn) -> list[int]:
    """Play a turn, and return the cells that it marked or opened."""
    position = session.position
    changed = [index for index in turn.marks if index not in position.marks]
    for index in changed:
        session.play(Move(Action.MARK, position.grid.cell(index)))
    for index in turn.digs:
        if position.face(index).kind is FaceKind.COVERED and not position.is_over:
            changed += session.play(Move(Action.DIG, position.grid.cell(index))).dug
    return changed


def _follow_up(session: Session, changed: list[int]) -> None:
    """Keep playing the moves that a single number proves, looking only near the changed cells.

    A turn gains about one ring of cells, so a large board takes many turns. Reading the whole
    board for each of them would be too slow.
    """
    position = session.position
    # Added to an index, these give the cell itself and its neighbours. An index that is off the
    # board does no harm, since it holds no number.
    offsets = (0, *position.grid.offsets)
    while changed and not position.is_over:
        nearby = sorted({index + offset for index in changed for offset in offsets})
        changed = []
        for index in nearby:
            safe, traps = proved_by_number(position, index, position.marks)
            if safe or traps:
                changed += _play_turn(session, _Turn(marks=traps, digs=safe))
