"""Records and statistics, worked out from the stored games."""

from __future__ import annotations

from datetime import date, timedelta
from heapq import nlargest, nsmallest
from sqlite3 import Connection
from typing import NamedTuple

from game.engine.session import Session
from game.model.position import PLAYING, WON
from game.storage.database import Database

_BEST_KEPT = 3


class Result(NamedTuple):
    """One stored game. The fields are columns of the store."""

    rows: int
    cols: int
    traps: int
    treasures: int
    deal: str
    status: str
    score: int
    seconds: float
    assisted: int
    played: float
    daily: str | None
    abandoned: int
    name: str | None


# Games are compared only with those that agree in these fields, the first of a Result.
KIND = Result._fields[:5]


class Standing:
    """The games of one kind, oldest first. One left for another game counts as not won."""

    def __init__(self, results: list[Result]) -> None:
        self.results = results
        self.kind = dict(zip(KIND, results[0], strict=False))
        self.won = sum(game.status == WON for game in results)
        self.assisted = sum(game.assisted for game in results)
        counting = [game for game in results if not game.assisted and game.status != PLAYING]
        times = (game.seconds for game in counting if game.status == WON)
        self.best_times = nsmallest(_BEST_KEPT, times)
        self.best_scores = nlargest(_BEST_KEPT, (game.score for game in counting))
        runs = bytes(game.status == WON and not game.assisted for game in results).split(b"\0")
        self.streak, self.best_streak = len(runs[-1]), max(map(len, runs))


class Scores:
    def __init__(self, database: Database, today: str) -> None:
        games: list[Result] = database.read(_all_results, [])
        if games and games[-1].status == PLAYING and not games[-1].abandoned:
            games.pop()  # the latest game has not been left for another
        self.finished = [game for game in games if game.status != PLAYING]
        by_kind: dict[tuple[object, ...], list[Result]] = {}
        for game in games:
            by_kind.setdefault(game[: len(KIND)], []).append(game)
        self.standings = [Standing(by_kind[kind]) for kind in sorted(by_kind)]
        self.dailies_won, self.daily_streak = daily_standing(database, today)


def _all_results(connection: Connection) -> list[Result]:
    query = f"SELECT {', '.join(Result._fields)} FROM games ORDER BY turn"
    return list(map(Result._make, connection.execute(query)))


def previous_bests(
    database: Database, session: Session, game: int
) -> tuple[float | None, int | None]:
    """The best time and the best score among the other games of this one's kind."""
    position, grid = session.position, session.position.grid
    query = (
        "SELECT min(CASE status WHEN 'won' THEN seconds END), max(score) FROM games"
        f" WHERE ({', '.join(KIND)}) = (?, ?, ?, ?, ?)"
        " AND NOT assisted AND status != 'playing' AND id != ?"
    )
    values = (grid.rows, grid.cols, position.traps, position.treasures, session.origin.deal, game)
    return database.read(lambda store: store.execute(query, values).fetchone(), (None, None))


def daily_standing(database: Database, today: str) -> tuple[int, int]:
    """How many days' boards were won, and how many in a row up to today or yesterday."""
    days = _column(database, "daily", "status = 'won' AND NOT assisted")
    last = date.fromisoformat(today) - timedelta(days=today not in days)
    streak = 0
    while (last - timedelta(days=streak)).isoformat() in days:
        streak += 1
    return len(days), streak


def shipped_boards_won(database: Database) -> set[str]:
    return _column(database, "name", "status = 'won'")


def _column(database: Database, column: str, condition: str) -> set[str]:
    query = f"SELECT {column} FROM games WHERE {column} IS NOT NULL AND {condition}"
    return database.read(lambda store: {value for (value,) in store.execute(query)}, set())
