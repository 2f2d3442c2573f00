"""Saving games move by move, and finding them again.

A game is stored as the three parts of its record: the header, which each save rewrites,
the layout, which is written once, and the moves, to which each save appends.
"""

from __future__ import annotations

import os
import time
from typing import TYPE_CHECKING, NamedTuple

from game.engine.effort import effort_of
from game.engine.record import Record
from game.formats.record import format_header, format_layout, format_moves
from game.model.position import Position, Status
from game.model.setup import Rules, Setup, make_setup

if TYPE_CHECKING:
    from sqlite3 import Connection


class StoreSlot(NamedTuple):
    """Where a game stands in the store, and how much of it is there."""

    game: int = 0  # 0 until the first save
    token: str = ""  # tells it from a game with the same id in a store begun anew
    moves: int = 0
    dealt: bool = False
    seen_elsewhere: bool = False  # another window may have shown this board


class Save(NamedTuple):
    record: Record
    position: Position
    slot: StoreSlot
    counts_for_streak: bool  # towards a streak
    played_on: bool  # the board has changed: only that moves a game to the front
    left: bool  # for another game


def save(store: Connection, game: Save) -> StoreSlot:
    slot = _claim(store, game.record, game.slot)
    if slot is None:
        return game.slot
    record = game.record._replace(assisted=game.record.assisted or slot.seen_elsewhere)
    row = _row(game._replace(record=record, slot=slot))
    if game.played_on or not slot.game:
        # A damaged turn is passed over, or it would stop every later save.
        query = f"SELECT coalesce(max(turn), 0) + 1 FROM games WHERE turn < {1 << 53}"
        row |= {"turn": store.execute(query).fetchone()[0], "played": time.time(), "abandoned": 0}
    if slot.game:
        changes = ", ".join(f"{column} = :{column}" for column in row)
        store.execute(f"UPDATE games SET {changes} WHERE id = {slot.game}", row)
    else:
        statement = f"INSERT INTO games ({', '.join(row)}) VALUES (:{', :'.join(row)})"
        slot = slot._replace(game=store.execute(statement, row).lastrowid or 0)
    if not slot.dealt:
        layout = format_layout(record.origin.board)
        store.execute("REPLACE INTO layouts VALUES (?, ?)", (slot.game, layout))
    if moves := format_moves(record.log[slot.moves :]):
        store.execute("REPLACE INTO moves VALUES (?, ?, ?)", (slot.game, slot.moves, moves))
    if game.played_on:
        _leave(store, "id != ?", slot.game)
    _settle_streak(store, slot.game)
    if game.left:
        _leave(store, "id = ?", slot.game)
    return slot._replace(moves=len(record.log), dealt=record.origin.board is not None)


def _row(game: Save) -> dict[str, object]:
    record, position, origin = game.record, game.position, game.record.origin
    row: dict[str, object] = {
        "token": game.slot.token,
        "rows": position.grid.rows,
        "cols": position.grid.cols,
        "traps": position.traps,
        "treasures": position.treasures,
        "deal": origin.deal,
        "rules": position.rules,
        "daily": origin.daily,
        "name": origin.name,
        "status": position.status,
        "score": position.score,
        "seconds": round(record.seconds, 3),
        "assisted": record.assisted,
        "moves": len(record.log),
        "header": format_header(record),
    }
    if game.counts_for_streak and not game.slot.seen_elsewhere:
        row["counts"] = True
    if position.is_over:
        effort = effort_of(record, position)
        row |= {"bv": effort.solved, "clicks": effort.clicks}
    return row


def _claim(store: Connection, record: Record, slot: StoreSlot) -> StoreSlot | None:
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
    day = record.origin.daily
    tried = day and first_daily(store, day, record.origin.setup.rules)[0]
    return StoreSlot(token=os.urandom(8).hex(), seen_elsewhere=bool(stored or tried))


def _leave(store: Connection, which: str, game: int) -> None:
    """Note that these games, where unfinished, have been left for another."""
    left = f"status = 'playing' AND NOT abandoned AND {which}"
    store.execute(
        "INSERT INTO streaks (game, outcome)"
        f" SELECT id, 'left' FROM games WHERE {left} AND counts AND NOT assisted",
        (game,),
    )
    store.execute(f"UPDATE games SET abandoned = 1 WHERE {left}", (game,))


def _settle_streak(store: Connection, game: int) -> None:
    """Note what a game has come to. A win mends its having been left; nothing mends a break."""
    query = "SELECT status, assisted FROM games WHERE id = ? AND counts"
    status, assisted = store.execute(query, (game,)).fetchone() or (Status.PLAYING, False)
    if assisted or status == Status.LOST:
        outcome, mended = "broken", "won"
    elif status == Status.WON:
        outcome, mended = "won", "left"
    else:
        return
    query = "SELECT 1 FROM streaks WHERE game = ? AND outcome IN (?, 'broken')"
    if not store.execute(query, (game, outcome)).fetchone():
        store.execute("DELETE FROM streaks WHERE game = ? AND outcome = ?", (game, mended))
        store.execute("INSERT INTO streaks (game, outcome) VALUES (?, ?)", (game, outcome))


def unfinished(store: Connection) -> list[int]:
    """Latest first."""
    query = "SELECT id FROM games WHERE status = 'playing' AND moves ORDER BY turn DESC"
    return [game for (game,) in store.execute(query)]


def last_finished(store: Connection, count: int) -> list[int]:
    query = "SELECT id FROM games WHERE status != 'playing' ORDER BY turn DESC LIMIT ?"
    return [game for (game,) in store.execute(query, (count,))]


def first_daily(store: Connection, day: str, rules: Rules) -> tuple[int, bool]:
    """The first try at a day's board, or 0, and whether it is unfinished."""
    query = "SELECT id, status = 'playing' FROM games WHERE daily = ? AND rules = ? ORDER BY id"
    game, is_unfinished = store.execute(query, (day, rules)).fetchone() or (0, False)
    return game, is_unfinished


def fetch(store: Connection, game: int) -> tuple[str, str]:
    """A game's token, and the text of its record."""
    query = "SELECT token, header || text FROM games JOIN layouts ON game = id WHERE id = ?"
    token, head = store.execute(query, (game,)).fetchone() or ("", "")
    moves = store.execute("SELECT text FROM moves WHERE game = ? ORDER BY first", (game,))
    return str(token), str(head) + "".join(str(text) for (text,) in moves)


def mark_assisted(store: Connection, game: int) -> None:
    """For a game whose layout was given away through a copy or a retry of it."""
    store.execute(
        "UPDATE games SET assisted = 1, header = replace(header, ?, ?)"
        " WHERE id = ? AND status = 'playing'",
        ("\nassisted no\n", "\nassisted yes\n", game),
    )
    _settle_streak(store, game)


def remember_choice(store: Connection, setup: Setup) -> None:
    grid = setup.grid
    names = (name or "-" for name in (setup.deal, setup.logic, setup.rules))
    options = (grid.rows, grid.cols, *names, setup.traps, setup.treasures)
    store.execute("REPLACE INTO choice VALUES (1, ?)", (" ".join(map(str, options)),))


def last_choice(store: Connection) -> Setup | None:
    (options,) = store.execute("SELECT options FROM choice").fetchone() or ("",)
    try:
        rows, cols, *names, traps, treasures = str(options).split()
        deal, logic, rules = (None if name == "-" else name for name in names)
        size = (int(rows), int(cols))
        return make_setup(None, size, int(traps), int(treasures), deal, logic, rules)
    except ValueError:
        return None
