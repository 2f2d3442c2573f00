"""The SQL that saves games move by move, and keeps their streak entries.

A game is stored as the three parts of its record: the header, which each save rewrites; the
layout, which is final once it is dealt; and the moves, to which each save appends.

Two windows (running copies of the program) can hold the same stored game. The first to save a
move keeps the game. If the other then plays on too, its version is stored as a new game. Either
window could have shown the layout or given help to the other, so both games become assisted.
"""

from __future__ import annotations

import os
import time
from typing import TYPE_CHECKING, NamedTuple

from game.engine.effort import effort_of
from game.engine.origin import Record
from game.formats.record import format_header, format_layout, format_moves
from game.model.move import DIRECTIONS, Action
from game.model.position import Position, Status
from game.model.setup import Rules

if TYPE_CHECKING:
    from sqlite3 import Connection

# The `turn` column orders the games by when they were last played. A value this large can only
# be damage, and is ignored in choosing the next turn: adding 1 to so large a float can do nothing.
_TURN_LIMIT = 2**53

# These only move the cursor or list the moves. A window that did nothing else has not played on.
_IDLE_ACTIONS = frozenset((*DIRECTIONS, Action.HELP))


class StoreSlot(NamedTuple):
    """Which stored game a game in progress is saved as, and how much of it has been saved."""

    game: int = 0  # its id, or 0 before the first save
    token: str = ""  # a random name to check the id by, since a new store uses the same ids again
    moves: int = 0  # how many moves are stored
    dealt: bool = False  # the layout is stored
    assisted: bool = False  # the store holds it as assisted, perhaps because of another window
    record_file: str | None = None  # where it was being recorded, if it was loaded unfinished


class Save(NamedTuple):
    record: Record
    position: Position
    slot: StoreSlot
    counts_for_streak: bool
    board_changed: bool  # by a dig, a mark or the like since the last save
    left_for_another: bool  # the player is switching to another game
    stars: int | None  # of a win, once they are worked out
    record_file: str | None = None


class FirstTry(NamedTuple):
    game: int = 0  # its id, or 0 if there is none
    is_unfinished: bool = False


def save(store: Connection, request: Save) -> StoreSlot:
    """Store whatever is new in a game, and return the slot to give with its next save."""
    slot = _slot_to_write(store, request.record, request.slot)
    if slot is None:
        return request.slot
    record = request.record
    if slot.assisted:
        record = record._replace(assisted=True)
    game_id = _write_row(store, request._replace(record=record, slot=slot))
    if not slot.dealt:  # until there is a board, this stores an empty layout
        layout = format_layout(record.origin.board)
        store.execute("REPLACE INTO layouts (game, text) VALUES (?, ?)", (game_id, layout))
    new_moves = format_moves(record.log[slot.moves :])
    if new_moves:
        store.execute(
            "REPLACE INTO moves (game, first, text) VALUES (?, ?, ?)",
            (game_id, slot.moves, new_moves),
        )

    if request.board_changed:  # so the player has left every other unfinished game for this one
        _mark_left(store, "id != ?", game_id)
    _update_streak(store, game_id)
    if request.left_for_another:
        _mark_left(store, "id = ?", game_id)
    slot = slot._replace(game=game_id, moves=len(record.log), dealt=record.origin.board is not None)
    if request.stars is not None:
        set_stars(store, slot, request.stars)
    return slot


def _slot_to_write(store: Connection, record: Record, slot: StoreSlot) -> StoreSlot | None:
    """Return where to save, or None if there is nothing to add to another window's save."""
    query = "SELECT moves, assisted FROM games WHERE id = ? AND token = ?"
    stored = store.execute(query, (slot.game, slot.token)).fetchone()
    if stored is None:
        return _slot_for_new_game(store, record)
    stored_moves, stored_assisted = stored
    if stored_moves == slot.moves:
        return slot._replace(assisted=bool(stored_assisted))

    # Another window has saved moves since this one last did.
    new_actions = {logged.move.action for logged in record.log[slot.moves :]}
    if new_actions <= _IDLE_ACTIONS:
        # A game can become assisted with no move, as when --record writes its layout to a file.
        if record.assisted:
            mark_assisted_if_unfinished(store, slot.game)
        return None
    # Both windows have played on. The other's game becomes assisted even if it is over, since
    # this window's moves may have been made before it ended, and only saved now.
    _mark_assisted(store, slot.game)
    return _new_slot(assisted=True)


def _slot_for_new_game(store: Connection, record: Record) -> StoreSlot:
    """A second try at a daily is assisted, and so is the first if it is unfinished."""
    origin = record.origin
    if origin.daily:
        first_try = first_daily(store, origin.daily, origin.setup.rules)
        if first_try.game:
            mark_assisted_if_unfinished(store, first_try.game)
            return _new_slot(assisted=True)
    return _new_slot(assisted=False)


def _new_slot(*, assisted: bool) -> StoreSlot:
    return StoreSlot(token=os.urandom(8).hex(), assisted=assisted)


def _write_row(store: Connection, request: Save) -> int:
    """Return the game's id."""
    game_id = request.slot.game
    row = _columns(request)
    if request.board_changed or not game_id:
        query = "SELECT coalesce(max(turn), 0) + 1 FROM games WHERE turn < ?"
        (next_turn,) = store.execute(query, (_TURN_LIMIT,)).fetchone()
        row.update(turn=next_turn, played=time.time(), abandoned=False)
    if game_id:
        assignments = ", ".join(f"{column} = :{column}" for column in row)
        store.execute(f"UPDATE games SET {assignments} WHERE id = :id", {**row, "id": game_id})
        return game_id
    columns = ", ".join(row)
    placeholders = ", ".join(f":{column}" for column in row)
    new_id = store.execute(f"INSERT INTO games ({columns}) VALUES ({placeholders})", row).lastrowid
    assert new_id is not None
    return new_id


def _columns(request: Save) -> dict[str, object]:
    """A column that is left out keeps its value."""
    record = request.record
    position = request.position
    row: dict[str, object] = {
        "token": request.slot.token,
        "rows": position.grid.rows,
        "cols": position.grid.cols,
        "traps": position.traps,
        "treasures": position.treasures,
        "deal": record.origin.deal,
        "rules": position.rules,
        "logic": None if record.origin.daily else record.origin.setup.logic,
        "daily": record.origin.daily,
        "name": record.origin.name,
        "status": position.status,
        "score": position.score,
        "seconds": round(record.seconds, 3),
        "assisted": record.assisted,
        "moves": len(record.log),
        "header": format_header(record),
    }
    # A game cannot begin to count for the streak once the store holds it as assisted.
    if request.counts_for_streak and not request.slot.assisted:
        row["counts"] = True
    if request.record_file:
        row["record_file"] = stored_path(request.record_file)
    if position.is_over:
        effort = effort_of(record, position)
        row.update(bv=effort.solved, clicks=effort.clicks)
    if request.board_changed:
        row["stars"] = None  # they were for an earlier result
    return row


def set_stars(store: Connection, slot: StoreSlot, stars: int) -> None:
    """Do nothing if another window has played on in the game since."""
    store.execute(
        "UPDATE games SET stars = :stars, best_stars = max(best_stars, :stars)"
        " WHERE id = :game AND token = :token AND moves = :moves",
        {**slot._asdict(), "stars": stars},
    )


def _mark_left(store: Connection, id_condition: str, game_id: int) -> None:
    """Abandon the unfinished games that `id_condition` picks. Its `?` stands for `game_id`.

    A `left` entry ends the streak, unless its game is later resumed and won.
    """
    newly_left = f"status = 'playing' AND NOT abandoned AND {id_condition}"
    store.execute(
        "INSERT INTO streaks (game, outcome)"
        f" SELECT id, 'left' FROM games WHERE {newly_left} AND counts AND NOT assisted",
        (game_id,),
    )
    store.execute(f"UPDATE games SET abandoned = 1 WHERE {newly_left}", (game_id,))


def _update_streak(store: Connection, game_id: int) -> None:
    query = "SELECT status, assisted FROM games WHERE id = ? AND counts"
    status, assisted = store.execute(query, (game_id,)).fetchone() or (None, False)
    if assisted or status == Status.LOST:
        _add_streak_entry(store, game_id, "broken", replacing="won")
    elif status == Status.WON:
        _add_streak_entry(store, game_id, "won", replacing="left")


def _add_streak_entry(store: Connection, game_id: int, outcome: str, *, replacing: str) -> None:
    """A game has each outcome at most once, and `broken` is final."""
    query = "SELECT 1 FROM streaks WHERE game = ? AND outcome IN (?, 'broken')"
    is_settled = store.execute(query, (game_id, outcome)).fetchone()
    if not is_settled:
        store.execute("DELETE FROM streaks WHERE game = ? AND outcome = ?", (game_id, replacing))
        store.execute("INSERT INTO streaks (game, outcome) VALUES (?, ?)", (game_id, outcome))


def mark_assisted_if_unfinished(store: Connection, game_id: int) -> None:
    query = "SELECT 1 FROM games WHERE id = ? AND status = 'playing'"
    if store.execute(query, (game_id,)).fetchone():
        _mark_assisted(store, game_id)


def _mark_assisted(store: Connection, game_id: int) -> None:
    store.execute(
        "UPDATE games SET assisted = 1, header = replace(header, ?, ?) WHERE id = ?",
        ("\nassisted no\n", "\nassisted yes\n", game_id),
    )
    _update_streak(store, game_id)


def first_daily(store: Connection, day: str, rules: Rules) -> FirstTry:
    query = "SELECT id, status = 'playing' FROM games WHERE daily = ? AND rules = ? ORDER BY id"
    return FirstTry(*store.execute(query, (day, rules)).fetchone() or ())


def fetch(store: Connection, game_id: int) -> tuple[str, StoreSlot]:
    """Return the text of a game's record, which is empty if it is missing, and its slot."""
    query = """
        SELECT header || text, token, CASE status WHEN 'playing' THEN CAST(record_file AS BLOB) END
        FROM games JOIN layouts ON game = id WHERE id = ?
    """
    start, token, path = store.execute(query, (game_id,)).fetchone() or ("", "", None)
    moves = store.execute("SELECT text FROM moves WHERE game = ? ORDER BY first", (game_id,))
    slot = StoreSlot(game_id, str(token), record_file=os.fsdecode(path) if path else None)
    # In a damaged row these may not be text, and the record's reader will then say so.
    return str(start) + "".join(str(text) for (text,) in moves), slot


def stored_path(path: str | None) -> bytes | None:
    return os.fsencode(os.path.abspath(path)) if path else None
