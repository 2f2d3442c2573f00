"""The values of all options, and the game that they ask for."""

from __future__ import annotations

import os
from collections.abc import Sequence

from game.engine.origin import Origin, daily_origin, fresh_origin
from game.model.errors import InputError
from game.model.setup import make_setup
from game.storage.catalog import load_origin

DEAL_OPTIONS = ("preset", "size", "traps", "treasures", "deal", "logic", "seed")
GAME_OPTIONS = ("board", "daily", *DEAL_OPTIONS)


class Options:
    """What argparse fills in. The values here stand for options that were not given."""

    board: str | None = None
    preset: str | None = None
    size: tuple[int, int] | None = None
    traps: int | None = None
    treasures: int | None = None
    deal: str | None = None
    logic: str | None = None
    seed: int | None = None
    daily: str | None = None
    moves: str | None = None
    record: str | None = None
    watch = plain = json = resume = ascii = no_color = False

    # Those of single commands.
    file: str | None = None
    location: Sequence[str] = ()
    radius = count = 1
    all = False
    start: Sequence[int] | None = None
    games = 1000
    jobs: int | None = None

    @property
    def colour(self) -> bool:
        return not (self.no_color or os.environ.get("NO_COLOR"))

    def given(self, *names: str) -> list[str]:
        values = ((name, getattr(self, name)) for name in names)
        return [name for name, value in values if value is not None and value is not False]

    def refuse(self, others: Sequence[str], because: str) -> None:
        if clash := self.given(*others):
            raise InputError(f"{because}, so it cannot go with --{clash[0]}")

    def origin(self) -> Origin:
        if self.board is not None:
            self.refuse(("daily", *DEAL_OPTIONS), "--board gives the whole layout")
            return load_origin(self.board)
        if self.daily is not None:
            self.refuse(DEAL_OPTIONS, "--daily is the same board for everyone")
            return daily_origin(self.daily)
        setup = make_setup(
            self.preset, self.size, self.traps, self.treasures, self.deal, self.logic
        )
        return fresh_origin(setup, self.seed)
