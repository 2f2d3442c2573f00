"""Saving games move by move, and finding them again.

A game is stored as the three parts of its record: the header, which each save rewrites,
the layout, which is written once, and the moves, to which each save appends.
"""

from __future__ import annotations

import os
import time
from sqlite3 import Connection

from game.engine.session import Session
from game.formats.record import read_record
from game.formats.record_writer import format_header, format_layout, format_moves
from game.formats.source import Source
from game.storage.database import Database


class Slot:
    """Where a game stands in the store, and how much of it is there."""

    def __init__(self, game: int = 0, token: str = "", moves: int = 0, dealt: bool = False) -> None:
        self.game = game  # 0 until the first save
        self.token = token  # tells it from a game with the same id in a store begun anew
        self.moves = moves
        self.dealt = dealt


def save(database: Database, session: Session, slot: Slot, *, left: bool = False) -> Slot:
    """`left` says that the player is leaving this game for another."""

    def write(connection: Connection) -> Slot:
        claimed = _claim(connection, session, slot)
        return _write(connection, session, claimed, left) if claimed else slot

    return database.write(write)


def _claim(connection: Connection, session: Session, slot: Slot) -> Slot | None:
    """Where to write, given what other windows have done. None if there is nothing to add."""
    query = "SELECT moves, assisted FROM games WHERE id = ? AND token = ?"
    if stored := connection.execute(query, (slot.game, slot.token)).fetchone():
        moves, assisted = stored
        if moves == slot.moves:
            session.assisted |= bool(assisted)
            return slot
        if len(session.log) == slot.moves:
            return None
        # Both windows have played on from one save. Both games are kept, but this one could
        # have been played with the other's board in sight.
        session.assisted = True
    if connection.execute(
        "SELECT 1 FROM games WHERE daily = ?", (session.origin.daily,)
    ).fetchone():
        session.assisted = True  # not the day's first try after all
    return Slot(token=os.urandom(8).hex())


def _write(connection: Connection, session: Session, slot: Slot, left: bool) -> Slot:
    origin, position = session.origin, session.position
    row = {
        "id": slot.game or None,
        "token": slot.token,
        "turn": connection.execute("SELECT coalesce(max(turn), 0) + 1 FROM games").fetchone()[0],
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
        "seconds": round(session.clock.seconds, 3),
        "assisted": session.assisted,
        "moves": len(session.log),
        "header": format_header(session, origin),
    }
    statement = f"REPLACE INTO games ({', '.join(row)}) VALUES (:{', :'.join(row)})"
    game = connection.execute(statement, row).lastrowid or slot.game
    if not slot.dealt:
        connection.execute(
            "REPLACE INTO layouts VALUES (?, ?)", (game, format_layout(origin.board))
        )
    if moves := format_moves(session.log[slot.moves :]):
        connection.execute("INSERT INTO moves VALUES (?, ?, ?)", (game, slot.moves, moves))
    return Slot(game, slot.token, len(session.log), origin.board is not None)


def unfinished(database: Database) -> list[int]:
    """Latest first."""
    query = "SELECT id FROM games WHERE status = 'playing' ORDER BY turn DESC"
    return database.read(lambda store: [game for (game,) in store.execute(query)], [])


def last_finished(database: Database) -> int | None:
    query = "SELECT id FROM games WHERE status != 'playing' ORDER BY turn DESC LIMIT 1"
    row = database.read(lambda store: store.execute(query).fetchone(), None)
    return row[0] if row else None


def first_daily(database: Database, day: str) -> tuple[int, str] | None:
    """The first try at a day's board, and its status."""
    query = "SELECT id, status FROM games WHERE daily = ? ORDER BY id LIMIT 1"
    return database.read(lambda store: store.execute(query, (day,)).fetchone(), None)


def load(database: Database, game: int) -> tuple[Session, Slot]:
    """A stored game, with its clock stopped."""

    def fetch(connection: Connection) -> tuple[str, str]:
        row = connection.execute(
            "SELECT token, header || text FROM games JOIN layouts ON game = id WHERE id = ?",
            (game,),
        ).fetchone()
        moves = connection.execute("SELECT text FROM moves WHERE game = ? ORDER BY first", (game,))
        return (row[0], row[1] + "".join(str(text) for (text,) in moves)) if row else ("", "")

    token, text = database.read(fetch, ("", ""))
    session = read_record(Source.of_text(text, f"{database.path} (game {game})")).restore()
    return session, Slot(game, token, len(session.log), session.origin.board is not None)


def mark_assisted(database: Database, game: int) -> None:
    """For a game whose layout was given away through a copy or a retry of it."""
    update = "UPDATE games SET assisted = 1, header = replace(header, ?, ?) WHERE id = ?"
    values = ("\nassisted no\n", "\nassisted yes\n", game)
    database.write(lambda store: store.execute(f"{update} AND status = 'playing'", values))
