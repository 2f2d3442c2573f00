"""How a game began. With its moves, that is all there is to a game."""

from __future__ import annotations

import os
import time
from datetime import date
from typing import NamedTuple

from game.engine.deal import deal
from game.model.board import Board
from game.model.errors import integer
from game.model.grid import Cell
from game.model.setup import Deal, Grade, Rules, Setup, make_setup

_HUNT_WEEK = (*[Grade.EASY] * 2, *[Grade.MEDIUM] * 3, *[Grade.HARD] * 2)  # from Monday


class Origin(NamedTuple):
    setup: Setup
    deal: Deal  # what it is, or is expected to be until it is dealt
    seed: int | None = None
    layout_known: bool = True  # the player could have known the layout
    board: Board | None = None  # until it is dealt
    grade: Grade | None = None
    pre_opened: bool = False  # the board's start is dug before play begins
    name: str | None = None  # of a shipped board
    daily: str | None = None  # as YYYY-MM-DD

    @property
    def fell_back(self) -> bool:
        """It was to be fair if it could, and was dealt safe instead."""
        return self.setup.deal is None and self.deal is not Deal.FAIR

    def later(self, games: int) -> Origin:
        """A later game of a series, in which each takes the next seed."""
        return self if self.seed is None else self._replace(seed=self.seed + games)

    def dealt(self, first_dig: Cell | None = None) -> Origin:
        """With its board, dealt now if need be: around the first dig, or else the centre."""
        if self.board:
            return self
        assert self.seed is not None
        board, kind, grade = deal(self.setup, self.seed, first_dig or self.setup.grid.centre)
        return self._replace(board=board, deal=kind, grade=grade)

    def dealt_board(self, first_dig: Cell | None = None) -> Board:
        board = self.board or self.dealt(first_dig).board
        assert board
        return board

    def check_dealable(self) -> None:
        """Raise now, not at the first dig, if a fair board was demanded and cannot be had."""
        if self.setup.deal is Deal.FAIR and not self.setup.preset:
            self.dealt()

    def retry(self) -> Origin:
        """The same board again, from its first dig."""
        if self.board is None:
            # With the same seed, each of the two games would give the other away.
            return fresh_origin(self.setup, self.seed if self.layout_known else None)
        return self._replace(layout_known=True, pre_opened=True)


def fresh_origin(setup: Setup, seed: int | None = None) -> Origin:
    expected = setup.deal or (Deal.FAIR if setup.has_room_to_be_fair else Deal.SAFE)
    if seed is None:
        return Origin(setup, expected, new_seed(), layout_known=False)
    return Origin(setup, expected, integer("seed", seed))


def fixed_origin(board: Board, name: str | None = None, rules: Rules = Rules.CLASSIC) -> Origin:
    rules.check(board.treasures)
    setup = Setup(board.grid, board.traps, board.treasures, Deal.FIXED, None, rules)
    return Origin(setup, Deal.FIXED, board=board, pre_opened=True, name=name)


def daily_origin(day: str, rules: Rules = Rules.CLASSIC, *, first_try: bool = False) -> Origin:
    logic = _HUNT_WEEK[date.fromisoformat(day).weekday()] if rules.counts_treasure else None
    setup, seed = make_setup(deal=Deal.FAIR, logic=logic, rules=rules), int(day.replace("-", ""))
    return Origin(
        setup, Deal.FAIR, seed, layout_known=not first_try, pre_opened=True, daily=day
    ).dealt()


def today() -> str:
    return time.strftime("%Y-%m-%d", time.gmtime())


def new_seed() -> int:
    # Five bytes: short enough to type, and exact as a JSON number in any language.
    return int.from_bytes(os.urandom(5), "big")
