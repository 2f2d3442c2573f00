"""A game as plain data: how it began, and the moves since."""

from __future__ import annotations

import math
import os
import time
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from game.engine.campaigns import Stage, stage_of
from game.engine.deal import deal
from game.model.board import Board
from game.model.errors import integer
from game.model.grid import Cell
from game.model.move import Move
from game.model.setup import Deal, Grade, Rules, Setup, make_setup

# The logic of each day's board, from Monday to Sunday. A date's board must never change.
_DAILY_LOGIC = {
    Rules.CLASSIC: (None,) * 7,
    Rules.HUNT: ("easy", "easy", "medium", "medium", "medium", "hard", "hard"),
    Rules.SURVEY: ("easy", "medium", "medium", "hard", "hard", "deep", "deep"),
}

_SEED_BYTES = 5  # short enough to type, and exact as a JSON number in any language


class Origin(NamedTuple):
    """A game's board, or what is needed to deal it, and where it came from."""

    setup: Setup  # what the player asked for
    deal: Deal  # the kind of deal made; before the deal, the kind expected
    seed: int | None = None
    layout_known: bool = True  # the player could have known the layout, so no best result is set
    board: Board | None = None  # None until it is dealt
    grade: Grade | None = None  # how hard a fair board is
    pre_opened: bool = False  # the board's `start` cell, if any, is dug before play begins
    name: str | None = None  # of a shipped board
    daily: str | None = None  # the day as YYYY-MM-DD, if this is a daily

    @property
    def stage(self) -> Stage | None:
        """The board's place in a campaign, if it is played by that campaign's rules."""
        stage = stage_of(self.name)
        return stage if stage and stage.campaign.rules is self.setup.rules else None

    @property
    def is_secret(self) -> bool:
        """Whether the board is meant to be tried again, so that a loss must not show it."""
        return bool(stage_of(self.name) or (self.board and self.board.from_code))

    @property
    def fell_back(self) -> bool:
        """Whether the player chose no deal, and the default of a fair board could not be met."""
        return self.setup.deal is None and self.deal is not Deal.FAIR

    @property
    def given_dig(self) -> Cell | None:
        return self.board.start if self.pre_opened and self.board else None

    def later(self, games: int) -> Origin:
        """Return the origin that comes `games` later in a series, by adding to the seed, if any."""
        if self.seed is None:
            return self
        return self._replace(seed=self.seed + games)

    def dealt(self, first_dig: Cell | None = None) -> Origin:
        """Return this origin with a board, dealt if need be around `first_dig` or the centre."""
        if self.board:
            return self
        assert self.seed is not None
        made = deal(self.setup, self.seed, first_dig or self.setup.grid.centre)
        return self._replace(board=made.board, deal=made.deal, grade=made.grade)

    def dealt_board(self, first_dig: Cell | None = None) -> Board:
        board = self.dealt(first_dig).board
        assert board
        return board

    def check_dealable(self) -> None:
        """Raise now, not at the first dig, if a fair board was demanded and none is found."""
        if self.setup.deal is Deal.FAIR and not self.setup.is_always_dealable:
            self.dealt()

    def retry(self) -> Origin:
        """Return the origin for playing the same board again, with its start cell already dug.

        If no board is dealt yet, return the origin of a new game with the same setup.
        """
        if self.board is None:
            # A secret seed is not reused, since one game would then reveal the other.
            seed = self.seed if self.layout_known else None
            return fresh_origin(self.setup, seed)
        return self._replace(layout_known=True, pre_opened=True)


class LoggedMove(NamedTuple):
    move: Move
    seconds: float  # on the game's clock


class Record(NamedTuple):
    """How a game began and every move since, plus the state that a replay cannot work out."""

    origin: Origin
    log: Sequence[LoggedMove]  # shared with a game in progress, so that a save need not copy it
    seconds: float  # on the game's clock when the record was taken
    cursor: Cell
    assisted: bool


def fresh_origin(setup: Setup, seed: int | None = None) -> Origin:
    """Return the origin of a game that is yet to be dealt, from `seed` or else a secret seed."""
    default_deal = Deal.FAIR if setup.has_room_to_be_fair else Deal.SAFE
    expected = setup.deal or default_deal
    if seed is None:
        return Origin(setup, expected, new_seed(), layout_known=False)
    return Origin(setup, expected, integer("seed", seed), layout_known=True)


def fixed_origin(board: Board, name: str | None = None, rules: str | None = None) -> Origin:
    """Return the origin of a game on a given board, by its own rules unless others are given."""
    board = board.under(rules)
    setup = Setup(board.grid, board.traps, board.treasures, Deal.FIXED, rules=Rules(board.rules))
    return Origin(setup, Deal.FIXED, board=board, pre_opened=True, name=name)


def daily_origin(day: str, rules: Rules = Rules.CLASSIC, *, first_try: bool = False) -> Origin:
    """Return the origin of the daily for a day written as YYYY-MM-DD, with its board dealt.

    The layout counts as known to the player, unless this game is their `first_try` at it.
    """
    logic = _DAILY_LOGIC[rules][date.fromisoformat(day).weekday()]
    setup = make_setup(deal=Deal.FAIR, logic=logic, rules=rules)
    seed = int(day.replace("-", ""))
    origin = Origin(setup, Deal.FAIR, seed, layout_known=not first_try, pre_opened=True, daily=day)
    return origin.dealt()


def local_today() -> str:
    """Return the date where the player is, as YYYY-MM-DD. It decides a person's daily."""
    return time.strftime("%Y-%m-%d", time.localtime(time.time()))


def utc_today() -> str:
    """Return the date in UTC, as YYYY-MM-DD. It decides a script's daily, in every time zone."""
    return time.strftime("%Y-%m-%d", time.gmtime(time.time()))


def time_until_tomorrow() -> float:
    now = time.time()
    tomorrow = date.fromtimestamp(now) + timedelta(days=1)
    midnight = datetime.combine(tomorrow, datetime.min.time())
    return midnight.timestamp() - now


def hours_and_minutes_until_tomorrow() -> tuple[int, int]:
    return divmod(math.ceil(time_until_tomorrow() / 60), 60)


def new_seed() -> int:
    return int.from_bytes(os.urandom(_SEED_BYTES), "big")
