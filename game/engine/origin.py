"""How a game began. With its moves, that is all there is to a game."""

from __future__ import annotations

import os
import time

from game.engine.deal import deal
from game.model.board import Board
from game.model.grid import Cell
from game.model.setup import FAIR, FIXED, SAFE, Setup, make_setup


class Origin:
    def __init__(self, setup: Setup, seed: int | None, *, known: bool) -> None:
        self.setup = setup
        self.seed = seed
        self.known = known  # the player could have known the layout
        self.board: Board | None = None  # until it is dealt
        self.deal = setup.deal or (FAIR if setup.has_room_to_be_fair else SAFE)
        self.grade: str | None = None
        self.pre_opened = False  # the board's start is dug before play begins
        self.name: str | None = None  # of a shipped board
        self.daily: str | None = None  # as YYYY-MM-DD

    @property
    def fell_back(self) -> bool:
        """It was to be fair if it could, and was dealt safe instead."""
        return self.setup.deal is None and self.deal != FAIR

    def copy(self) -> Origin:
        twin = Origin(self.setup, self.seed, known=self.known)
        vars(twin).update(vars(self))
        return twin

    def later(self, games: int) -> Origin:
        """A later game of a series, in which each takes the next seed."""
        twin = self.copy()
        if twin.seed is not None:
            twin.seed += games
        return twin

    def deal_from(self, first_dig: Cell | None = None) -> Board:
        """The board, dealt now if need be: around the first dig, or else the centre."""
        if self.board is None:
            assert self.seed is not None
            dealt = deal(self.setup, self.seed, first_dig or self.setup.grid.centre)
            self.board, self.deal, self.grade = dealt.board, dealt.deal, dealt.grade
        return self.board

    def check_dealable(self) -> None:
        """Raise now, not at the first dig, if a fair board was demanded and cannot be had."""
        if self.board is None and self.setup.deal == FAIR and not self.setup.preset:
            self.copy().deal_from()

    def retry(self) -> Origin:
        """The same board again, from its first dig."""
        if self.board is None:
            # With the same seed, each of the two games would give the other away.
            return fresh_origin(self.setup, self.seed if self.known else None)
        again = self.copy()
        again.known = again.pre_opened = True
        return again


def fresh_origin(setup: Setup, seed: int | None = None) -> Origin:
    return Origin(setup, new_seed() if seed is None else seed, known=seed is not None)


def fixed_origin(board: Board, name: str | None = None) -> Origin:
    origin = Origin(Setup(board.grid, board.traps, board.treasures, FIXED), None, known=True)
    origin.board, origin.pre_opened, origin.name = board, True, name
    return origin


def daily_origin(day: str, *, first_try: bool = False) -> Origin:
    origin = Origin(make_setup(deal=FAIR), int(day.replace("-", "")), known=not first_try)
    origin.deal_from()
    origin.pre_opened, origin.daily = True, day
    return origin


def today() -> str:
    return time.strftime("%Y-%m-%d", time.gmtime())


def new_seed() -> int:
    # Five bytes: short enough to type, and exact as a JSON number in any language.
    return int.from_bytes(os.urandom(5), "big")
