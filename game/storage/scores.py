"""Reading results from the store."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from game.engine.origin import Origin
from game.engine.standings import Bests, Category, Played
from game.model.position import Status
from game.model.setup import Deal

if TYPE_CHECKING:
    from sqlite3 import Connection

_STATUSES = {status.value: status for status in Status}


@cache
def _category(rows: int, cols: int, traps: int, treasures: int, deal: str) -> Category:
    return Category(rows, cols, traps, treasures, Deal(deal))


def played(store: Connection) -> list[Played]:
    """Oldest first, without the latest game if it has been neither finished nor left."""
    rows = store.execute(
        "SELECT status, score, seconds, assisted, played, daily, name,"
        " rows, cols, traps, treasures, deal FROM games"
        " WHERE status != 'playing' OR abandoned OR turn < (SELECT max(turn) FROM games)"
        " ORDER BY turn"
    )
    return [
        Played(_category(*kind), _STATUSES[status], score, seconds, bool(assisted), when, day, name)
        for status, score, seconds, assisted, when, day, name, *kind in rows
    ]


def bests(store: Connection, origin: Origin, besides: int) -> Bests:
    """Among the other games of this one's category."""
    setup = origin.setup
    query = (
        "SELECT min(CASE status WHEN 'won' THEN seconds END), max(score) FROM games"
        " WHERE (rows, cols, traps, treasures, deal) = (?, ?, ?, ?, ?)"
        " AND NOT assisted AND status != 'playing' AND id != ?"
    )
    values = (setup.grid.rows, setup.grid.cols, setup.traps, setup.treasures, origin.deal, besides)
    return Bests(*store.execute(query, values).fetchone())


def dailies_won(store: Connection) -> set[str]:
    query = "SELECT daily FROM games WHERE daily IS NOT NULL AND status = 'won' AND NOT assisted"
    return {day for (day,) in store.execute(query)}


def shipped_boards_won(store: Connection) -> set[str]:
    query = "SELECT name FROM games WHERE name IS NOT NULL AND status = 'won'"
    return {name for (name,) in store.execute(query)}
