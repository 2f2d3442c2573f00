"""Saving games move by move, and finding them again.

A game is stored as the three parts of its record: the header, which each save rewrites,
the layout, which is written once, and the moves, to which each save appends.
"""

from __future__ import annotations

import os
import time
from typing import TYPE_CHECKING, NamedTuple

from game.engine.record import Record
from game.formats.record import format_header, format_layout, format_moves
from game.model.position import Position

if TYPE_CHECKING:
    from sqlite3 import Connection


class Slot(NamedTuple):
    """Where a game stands in the store, and how much of it is there."""

    game: int = 0  # 0 until the first save
    token: str = ""  # tells it from a game with the same id in a store begun anew
    moves: int = 0
    dealt: bool = False
    seen_elsewhere: bool = False  # another window may have shown this board


def save(store: Connection, record: Record, position: Position, slot: Slot, left: bool) -> Slot:
    """`left` says that the player is leaving this game for another."""
    claimed = _claim(store, record, slot)
    if claimed is None:
        return slot
    if claimed.seen_elsewhere:
        record = record._replace(assisted=True)
    origin = record.origin
    row = {
        "id": claimed.game or None,
        "token": claimed.token,
        "turn": store.execute("SELECT coalesce(max(turn), 0) + 1 FROM games").fetchone()[0],
        "played": time.time(),
        "rows": position.grid.rows,
        "cols": position.grid.cols,
        "traps": position.traps,
        "treasures": position.treasures,
        "deal": origin.deal,
        "daily": origin.daily,
        "name": origin.name,
        "status": position.status,
        "abandoned": left and not position.over,
        "score": position.score,
        "seconds": round(record.seconds, 3),
        "assisted": record.assisted,
        "moves": len(record.log),
        "header": format_header(record),
    }
    statement = f"REPLACE INTO games ({', '.join(row)}) VALUES (:{', :'.join(row)})"
    game = store.execute(statement, row).lastrowid or claimed.game
    if not claimed.dealt:
        store.execute("REPLACE INTO layouts VALUES (?, ?)", (game, format_layout(origin.board)))
    if moves := format_moves(record.log[claimed.moves :]):
        store.execute("INSERT INTO moves VALUES (?, ?, ?)", (game, claimed.moves, moves))
    return claimed._replace(game=game, moves=len(record.log), dealt=origin.board is not None)


def _claim(store: Connection, record: Record, slot: Slot) -> Slot | None:
    """Where to write, given what other windows have done. None if there is nothing to add."""
    query = "SELECT moves, assisted FROM games WHERE id = ? AND token = ?"
    if stored := store.execute(query, (slot.game, slot.token)).fetchone():
        moves, assisted = stored
        if moves == slot.moves:
            return slot._replace(seen_elsewhere=bool(assisted))
        if len(record.log) == slot.moves:
            return None
    # If two windows have played on from one save, or begun the same daily, both games are kept.
    # But this one could have been played with the other's board in sight.
    tried = store.execute("SELECT 1 FROM games WHERE daily = ?", (record.origin.daily,)).fetchone()
    return Slot(token=os.urandom(8).hex(), seen_elsewhere=bool(stored or tried))


def unfinished(store: Connection) -> list[int]:
    """Latest first."""
    query = "SELECT id FROM games WHERE status = 'playing' ORDER BY turn DESC"
    return [game for (game,) in store.execute(query)]


def last_finished(store: Connection) -> list[int]:
    query = "SELECT id FROM games WHERE status != 'playing' ORDER BY turn DESC LIMIT 1"
    return [game for (game,) in store.execute(query)]


def first_daily(store: Connection, day: str) -> tuple[int, bool]:
    """The first try at a day's board, or 0, and whether it is unfinished."""
    query = "SELECT id, status = 'playing' FROM games WHERE daily = ? ORDER BY id LIMIT 1"
    game, is_unfinished = store.execute(query, (day,)).fetchone() or (0, False)
    return game, is_unfinished


def fetch(store: Connection, game: int) -> tuple[str, str]:
    """A game's token, and the text of its record."""
    query = "SELECT token, header || text FROM games JOIN layouts ON game = id WHERE id = ?"
    row = store.execute(query, (game,)).fetchone()
    moves = store.execute("SELECT text FROM moves WHERE game = ? ORDER BY first", (game,))
    return (row[0], row[1] + "".join(str(text) for (text,) in moves)) if row else ("", "")


def mark_assisted(store: Connection, game: int) -> None:
    """For a game whose layout was given away through a copy or a retry of it."""
    store.execute(
        "UPDATE games SET assisted = 1, header = replace(header, ?, ?)"
        " WHERE id = ? AND status = 'playing'",
        ("\nassisted no\n", "\nassisted yes\n", game),
    )
