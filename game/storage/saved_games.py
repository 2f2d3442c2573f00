"""Saving games move by move, and finding them again.

A game is stored as the three parts of its record: the header, which each save rewrites,
the layout, which is written once, and the moves, to which each save appends.
"""

from __future__ import annotations

import time
from sqlite3 import Connection

from game.session import Session
from game.storage.database import Database
from game.storage.record_writer import format_header, format_layout, format_moves

UNFINISHED, FINISHED = "status = 'playing'", "status != 'playing'"


class Slot:
    """Where a game stands in the store, and how much of it is there."""

    def __init__(self, game: int = 0, turn: int = 0, moves: int = 0, dealt: bool = False) -> None:
        self.game = game  # 0 until the first save
        self.turn = turn  # every save in the store takes the next number
        self.moves = moves
        self.dealt = dealt


def save(database: Database, session: Session, slot: Slot) -> Slot:
    return database.write(lambda connection: _save(connection, session, slot))


def _save(connection: Connection, session: Session, slot: Slot) -> Slot:
    origin, position = session.origin, session.position
    mine = "SELECT 1 FROM games WHERE id = ? AND turn = ?"
    if slot.game and not connection.execute(mine, (slot.game, slot.turn)).fetchone():
        # Another window has played on from the same save. Both games are kept, but this one
        # could have been played with the other's board in sight.
        taken = connection.execute("SELECT 1 FROM games WHERE id = ?", (slot.game,)).fetchone()
        session.assisted = session.assisted or bool(taken)
        slot = Slot()
    tried = "SELECT 1 FROM games WHERE daily = ?"
    if not slot.game and origin.daily and connection.execute(tried, (origin.daily,)).fetchone():
        session.assisted = True

    turn = connection.execute("SELECT coalesce(max(turn), 0) + 1 FROM games").fetchone()[0]
    cursor = connection.execute(
        "REPLACE INTO games (id, played, rows, cols, traps, treasures, deal, daily, status,"
        " score, seconds, assisted, turn, header)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(slot.game or None, time.time(), position.grid.rows, position.grid.cols),
            *(position.traps, position.treasures, origin.deal, origin.daily, position.status),
            *(position.score, round(session.clock.seconds, 3), session.assisted, turn),
            format_header(session, origin),
        ),
    )
    game = cursor.lastrowid or slot.game
    if not slot.dealt:
        connection.execute(
            "REPLACE INTO layouts VALUES (?, ?)", (game, format_layout(origin.board))
        )
    if moves := format_moves(session.log[slot.moves :]):
        connection.execute("INSERT INTO moves VALUES (?, ?, ?)", (game, slot.moves, moves))
    return Slot(game, turn, len(session.log), origin.board is not None)


def latest(database: Database, condition: str, besides: int = 0) -> int | None:
    """The game played last among the UNFINISHED or the FINISHED."""
    query = f"SELECT id FROM games WHERE {condition} AND id != ? ORDER BY turn DESC LIMIT 1"
    row = database.read(lambda connection: connection.execute(query, (besides,)).fetchone(), None)
    return row[0] if row else None


def first_daily(database: Database, day: str) -> tuple[int, str] | None:
    """The first try at a day's board, and its status."""
    query = "SELECT id, status FROM games WHERE daily = ? ORDER BY id LIMIT 1"
    return database.read(lambda connection: connection.execute(query, (day,)).fetchone(), None)


def load(database: Database, game: int) -> tuple[Session, Slot]:
    """A stored game, with its clock stopped."""
    from game.storage.record import read_record  # not above: saving has no use for the readers
    from game.storage.text import Source

    def fetch(connection: Connection) -> tuple[int, str]:
        row = connection.execute(
            "SELECT turn, header || text FROM games JOIN layouts ON game = id WHERE id = ?", (game,)
        ).fetchone()
        moves = connection.execute("SELECT text FROM moves WHERE game = ? ORDER BY first", (game,))
        return (row[0], row[1] + "".join(str(text) for (text,) in moves)) if row else (0, "")

    turn, text = database.read(fetch, (0, ""))
    session = read_record(Source.of_text(text, f"{database.path} (game {game})")).restore()
    return session, Slot(game, turn, len(session.log), session.origin.board is not None)


def mark_assisted(database: Database, game: int) -> None:
    """For a game whose layout was given away through a copy of it."""
    session, slot = load(database, game)
    session.assisted = True
    save(database, session, slot)
