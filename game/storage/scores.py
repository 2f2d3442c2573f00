"""Records and statistics, worked out from the stored games."""

from __future__ import annotations

from collections.abc import Collection
from datetime import date, timedelta
from heapq import nlargest, nsmallest
from sqlite3 import Connection

from game.model.position import PLAYING, WON
from game.session import Session
from game.storage.database import Database

# Rows, columns, traps, treasures and deal: games are compared only within one kind.
Kind = tuple[int, int, int, int, str]

# Status, score, seconds, whether assisted, when last played, and the day of a daily.
Result = tuple[str, int, float, bool, float, "str | None"]

_BEST_KEPT = 3


class Standing:
    """The games of one kind, oldest first. One left for another game counts as not won."""

    def __init__(self, kind: Kind, results: list[Result]) -> None:
        self.kind = kind
        self.results = results
        self.won = sum(result[0] == WON for result in results)
        self.assisted = sum(result[3] for result in results)
        counting = [result for result in results if not result[3] and result[0] != PLAYING]
        self.best_times = nsmallest(_BEST_KEPT, (each[2] for each in counting if each[0] == WON))
        self.best_scores = nlargest(_BEST_KEPT, (each[1] for each in counting))
        self.streak = self.best_streak = 0
        for result in results:
            self.streak = self.streak + 1 if result[0] == WON and not result[3] else 0
            self.best_streak = max(self.best_streak, self.streak)


class Scores:
    def __init__(self, games: list[tuple[Kind, Result]], today: str) -> None:
        if games and games[-1][1][0] == PLAYING:
            games.pop()  # the latest game has not been left for another
        self.finished = [game for game in games if game[1][0] != PLAYING]
        by_kind: dict[Kind, list[Result]] = {}
        for kind, result in games:
            by_kind.setdefault(kind, []).append(result)
        self.standings = [Standing(kind, by_kind[kind]) for kind in sorted(by_kind)]
        days = {each[5] for _, each in games if each[5] and each[0] == WON and not each[3]}
        self.dailies_won = len(days)
        self.daily_streak = _streak(days, today)


def read_scores(database: Database, today: str) -> Scores:
    def fetch(connection: Connection) -> list[tuple[Kind, Result]]:
        rows = connection.execute(
            "SELECT rows, cols, traps, treasures, deal,"
            " status, score, seconds, assisted, played, daily FROM games ORDER BY turn"
        )
        return [(row[:5], row[5:]) for row in rows]

    return Scores(database.read(fetch, []), today)


def previous_bests(
    database: Database, session: Session, game: int
) -> tuple[float | None, int | None]:
    """The best time and the best score among the other games of this one's kind."""
    position = session.position
    query = (
        "SELECT min(CASE status WHEN 'won' THEN seconds END), max(score) FROM games"
        " WHERE rows = ? AND cols = ? AND traps = ? AND treasures = ? AND deal = ?"
        " AND NOT assisted AND status != 'playing' AND id != ?"
    )
    kind = (position.grid.rows, position.grid.cols, position.traps, position.treasures)
    values = (*kind, session.origin.deal, game)
    return database.read(
        lambda connection: connection.execute(query, values).fetchone(), (None, None)
    )


def daily_streak(database: Database, today: str) -> int:
    query = "SELECT daily FROM games WHERE daily IS NOT NULL AND status = 'won' AND NOT assisted"
    days: list[str] = database.read(
        lambda connection: [day for (day,) in connection.execute(query)], []
    )
    return _streak(set(days), today)


def _streak(days_won: Collection[str], today: str) -> int:
    """Days in a row. Today's board may still be to play, so the run may end yesterday."""
    day = date.fromisoformat(today) - timedelta(days=today not in days_won)
    length = 0
    while (day - timedelta(days=length)).isoformat() in days_won:
        length += 1
    return length
